"""The numbers of a hand working: matrices of them, and the digits with which each is written."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from coursekit.markup.digits import Digits, equal_but_for_noise, typed_places
from coursekit.markup.text import number
from coursekit.practice.formulas import Formula, Given, Number, Step, Sum, walk

_DIGITS, _MOST_DIGITS = 4, 13
#: A computed number that ends within this many digits is written in full.
_SHORT = 5
#: What is left of a sum is the noise of binary arithmetic, below this share of its terms.
_NOISE = 1e-14
_BELOW = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Named(Given):
    """A single number of the question, under a name such as "n"."""

    def __init__(self, name: str, value: float) -> None:
        super().__init__(value)
        self.name = name


@dataclass(frozen=True, eq=False)
class Matrix:
    """A named vector or matrix of given numbers or of steps.

    A `routine` one is shown without its arithmetic, and "Your turn" does not ask for it.
    """

    name: str
    cells: np.ndarray
    routine: bool = False

    def __getitem__(self, place: Any) -> Any:
        return self.cells[place]

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.cells)

    @property
    def entries(self) -> list[Formula]:
        """Each different cell, row by row. A symmetric matrix has one cell on both sides."""
        return list(dict.fromkeys(self.cells.flat))

    def laid_out(self, write: Callable[[Any], object]) -> list[list[object]]:
        """The rows, with each cell written. A vector stands as a column."""
        return [[write(cell) for cell in row] for row in self.cells.reshape(len(self.cells), -1)]


#: Formulas that can be taken entry by entry, with a name or without.
Cells: TypeAlias = Matrix | np.ndarray


def as_cells(formulas: Any) -> Any:
    """View a matrix, a formula, or a list of formulas or of their rows, as an array."""
    return formulas.cells if isinstance(formulas, Matrix) else np.array(formulas, dtype=object)


def each(function: Callable[..., Formula | float], *matrices: Any) -> np.ndarray:
    """Apply a formula entry by entry.

    >>> x, y = given_matrix("x", [10, 13]), given_matrix("y", [12, 10])
    >>> [cell.value for cell in each(lambda a, b: a - b, x, y)]
    [-2.0, 3.0]
    """
    return np.frompyfunc(function, len(matrices), 1)(*map(as_cells, matrices))


def given_matrix(name: str, values: ArrayLike, symmetric: bool = False) -> Matrix:
    """The numbers of a question, ready to calculate with."""
    numbers = np.asarray(values, dtype=float)
    cells = np.empty(numbers.shape, dtype=object)
    for place in np.ndindex(numbers.shape):
        mirrored = symmetric and place[0] > place[1]
        cells[place] = cells[place[::-1]] if mirrored else Given(numbers[place])
    return Matrix(name, cells)


def subscript(*places: int) -> str:
    """Write places, which Python counts from 0, as a book does.

    >>> subscript(0, 1)
    '₁₂'
    """
    between = "," if max(places) >= 9 else ""
    return between.join(str(place + 1) for place in places).translate(_BELOW)


def entry_name(name: str, place: tuple[int, ...]) -> str:
    """Name one entry of a vector or a matrix.

    >>> entry_name("x̄", (1,)), entry_name("S", (0, 1)), entry_name("S⁻¹", (0, 1))
    ('x̄₂', 's₁₂', '(S⁻¹)₁₂')
    """
    is_one_letter = len(name.replace("\N{COMBINING MACRON}", "")) == 1
    return (name.lower() if is_one_letter else f"({name})") + subscript(*place)


def leaves(formula: Formula) -> Iterator[Formula]:
    """The written numbers that a formula uses directly: steps and given numbers."""
    if isinstance(formula, Step | Given):
        yield formula
    else:
        for part in formula.parts:
            yield from leaves(part)


def with_leaves(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """The same arithmetic on other numbers."""
    if isinstance(formula, Step | Given):
        return change(formula)
    if isinstance(formula, Number):
        return formula
    return formula.with_parts(with_leaves(part, change) for part in formula.parts)


class _CancellingSum(Sum):
    """A sum that is 0 on paper, as 0.1 + 0.2 − 0.3 is, though a computer leaves a trace."""

    def compute(self, *values: Any) -> Any:
        result = sum(values)
        return result * (abs(result) > _NOISE * sum(map(abs, values))) + 0.0


def without_noise(formula: Formula) -> Formula:
    """The same formula, in which terms that cancel leave exactly 0."""
    if isinstance(formula, Step | Number):
        return formula
    parts = [without_noise(part) for part in formula.parts]
    if isinstance(formula, Sum) and _CancellingSum(*parts).value == 0:
        return _CancellingSum(*parts)
    return formula.with_parts(parts)


class Figures(Digits):
    """Writes the numbers of a working that mixes sizes, as S, det S and S⁻¹ do.

    A typed or short number appears in full, and any other with four significant digits. Numbers
    that nearly cancel get as many more as the subtraction loses.

    >>> write, mean = Figures(), Step("the mean", Given(6004) / 3)
    >>> write(mean.value), write(1 / 28), write(1e-14 / 3)
    ('2001', '0.03571', '3.333e−15')
    >>> write.make_room(mean - 2001)
    >>> write(mean.value)
    '2001.333'
    """

    def __init__(self) -> None:
        super().__init__([])
        self._digits: dict[float, int] = {}

    def _keep(self, value: float, digits: int) -> None:
        size = abs(value)
        self._digits[size] = min(max(digits, self._digits.get(size, _DIGITS)), _MOST_DIGITS)

    def keep_if_typed(self, value: float) -> None:
        """Write a given number in full, unless it came from a computer."""
        if typed_places([value]) is not None:
            self._keep(value, _MOST_DIGITS)

    def make_room(self, formula: Formula) -> None:
        """Give the numbers in a formula the digits that its sums need."""
        if isinstance(formula, Step):
            return
        if isinstance(formula, Sum) and formula.value:
            largest = max(abs(part.value) for part in formula.parts)
            lost = int(math.log10(largest / abs(formula.value)))
            # What is shown must be enough to work out those digits, however far back it lies.
            for source in walk([formula]) if lost > 0 else ():
                if isinstance(source, Step | Given):
                    self._keep(source.value, _DIGITS + lost)
        for part in formula.parts:
            self.make_room(part)

    def __call__(self, value: float) -> str:
        digits = self._digits.get(abs(value), _DIGITS)
        if equal_but_for_noise(float(f"{value:.{_SHORT}g}"), value):
            digits = max(digits, _SHORT)
        elif float(f"{value:.{digits}g}") == float(f"{value:.2g}"):
            digits += 1  # 15 would pass for exact, where 14.997 is meant
        # A sliver makes a half round up, as on paper, whichever way binary arithmetic left it.
        return number(value * (1 + _NOISE), digits)

    def rounded(self, value: float) -> float:
        """The number that a reader sees."""
        return float(self(value).replace("−", "-"))

    def is_exact(self, value: float) -> bool:
        return equal_but_for_noise(self.rounded(value), value)
