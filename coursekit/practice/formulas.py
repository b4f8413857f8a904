"""Arithmetic that remembers how it was done, so that it can be written out and done again.

Make the numbers of a question with `given`, calculate with them as with any numbers, and name each
result that a student would write down with `Step`.

>>> x, y = given([3, -5])
>>> squares = Step("the sum of squares", x**2 + y**2)
>>> squares.line()
'The sum of squares = 3² + (−5)² = 9 + 25 = 34'
"""

import math
import re
from collections.abc import Container, Iterable, Iterator
from copy import copy
from functools import cached_property, reduce
from itertools import count
from typing import Any, Self

import numpy as np

from coursekit.markup.arithmetic import equation, stated
from coursekit.markup.digits import Digits
from coursekit.markup.text import NumberFormat

# How tightly a written formula holds together. A looser one needs brackets inside a tighter one.
SUM, PRODUCT, POWER, WHOLE = range(4)


class Formula:
    """A number, and the `parts` from which it is worked out."""

    parts: tuple["Formula", ...] = ()
    binding = WHOLE
    #: Whether it picks one of a few outcomes, as a test does. No rounding comes between those.
    decides = False

    def __init__(self, *parts: "Formula | float") -> None:
        self.parts = tuple(map(as_formula, parts))

    def compute(self, *values: Any) -> Any:
        """The result for these values of the parts. They may be arrays, to try many at once."""
        raise NotImplementedError

    def written(self, write: NumberFormat) -> str:
        """The arithmetic, with the numbers filled in."""
        raise NotImplementedError

    @cached_property
    def value(self) -> float:
        """The exact result."""
        with np.errstate(all="ignore"):
            return float(self.compute(*(part.value for part in self.parts)))

    def with_parts(self, parts: Iterable["Formula"]) -> Self:
        """The same operation on other parts."""
        changed = copy(self)
        changed.parts = tuple(parts)
        vars(changed).pop("value", None)
        return changed

    def inside(self, binding: int, write: NumberFormat) -> str:
        """This formula as a part of one that binds so tightly."""
        text = self.written(write)
        return f"({text})" if self.binding < binding or text.startswith("−") else text

    def __add__(self, other: "Formula | float") -> "Formula":
        return Sum(*(self.parts if isinstance(self, Sum) else [self]), other)

    def __radd__(self, other: float) -> "Formula":
        return Sum(other, self)

    def __sub__(self, other: "Formula | float") -> "Formula":
        return self + Negative(other)

    def __rsub__(self, other: float) -> "Formula":
        return Sum(other, Negative(self))

    def __neg__(self) -> "Formula":
        return Negative(self)

    def __mul__(self, other: "Formula | float") -> "Formula":
        return Product(*(self.parts if isinstance(self, Product) else [self]), other)

    def __rmul__(self, other: float) -> "Formula":
        return Product(other, self)

    def __truediv__(self, other: "Formula | float") -> "Formula":
        return Quotient(self, other)

    def __rtruediv__(self, other: float) -> "Formula":
        return Quotient(other, self)

    def __pow__(self, exponent: int) -> "Formula":
        if isinstance(self, Root) and self.degree == exponent:
            return self.parts[0]
        return Power(self, exponent)

    def __abs__(self) -> "Formula":
        return Size(self)

    def __array_ufunc__(self, function: np.ufunc, _: str, *values: Any) -> "Formula":
        """Let formulas pass through the course's own NumPy code, such as the linkage rules."""
        first, *others = map(as_formula, values)
        return _UFUNCS[function](first, *others)


class Number(Formula):
    """A number that belongs to the method, such as the 2 in a mean of two."""

    def __init__(self, value: Any) -> None:
        self.value: Any = value if isinstance(value, np.ndarray) and value.ndim else float(value)

    def compute(self) -> Any:
        return self.value

    def written(self, write: NumberFormat) -> str:
        return f"{self.value:.0f}".replace("-", "−") if self.value % 1 == 0 else write(self.value)


class Given(Number):
    """A number from the question, which a student may miscopy."""

    def written(self, write: NumberFormat) -> str:
        return write(self.value)


class Step(Formula):
    """A result that a student writes down, under a name such as "the mean".

    `also` lists other routes to the same number, since rounding on the way depends on the route.
    """

    _made = count()

    def __init__(self, name: str, formula: Formula | float, also: Iterable[Formula] = ()) -> None:
        super().__init__(formula)
        self.name, self.also = name, tuple(also)
        #: Steps are worked in the order in which they were made.
        self.turn = next(self._made)

    @property
    def formula(self) -> Formula:
        return self.parts[0]

    def compute(self, value: Any) -> Any:
        return value

    def written(self, write: NumberFormat) -> str:
        return write(self.value)

    @cached_property
    def digits(self) -> Digits:
        """How a solution writes the numbers of this step."""
        inside = list(walk([self]))
        numbers = [part.value for part in inside if isinstance(part, Given)]
        choices = [part for part in inside if isinstance(part, Smallest | Largest)]
        compared = [[part.value for part in one.parts] for one in choices]
        return Digits(numbers, compared, more=1, padded=False)

    @property
    def shown(self) -> str:
        """The result, as a solution writes it."""
        return self.digits(self.value)

    def arithmetic(self) -> str:
        """The formula and its result, with the parts worked out in between if they are exact."""
        write, formula = self.digits, self.formula
        sides = [formula.written(write), self.shown]
        if formula.parts and all(write.is_exact(part.value) for part in formula.parts):
            sides.insert(1, formula.with_parts(map(_worked_out, formula.parts)).written(write))
        return equation(*sides)

    def line(self, lead: str | None = None) -> str:
        """The step as a line of a solution, after its name or another `lead`."""
        lead = lead or re.sub("^the ", "The ", self.name)
        if isinstance(self.formula, Number | Step):
            return stated(lead, self.value, self.digits)
        return f"{lead} = {self.arithmetic()}"

    def __repr__(self) -> str:
        return self.line()


class Sum(Formula):
    binding = SUM

    def compute(self, *values: Any) -> Any:
        return sum(values)

    def written(self, write: NumberFormat) -> str:
        terms = [part for part in self.parts if not isinstance(part, OnlyIf) or part.holds]
        texts = [f"({t.written(write)})" if isinstance(t, Sum) else t.written(write) for t in terms]
        signed = (f" − {text[1:]}" if text.startswith("−") else f" + {text}" for text in texts[1:])
        return texts[0] + "".join(signed) if texts else "0"


class Negative(Formula):
    binding = PRODUCT

    def compute(self, value: Any) -> Any:
        return -value

    def written(self, write: NumberFormat) -> str:
        return f"−{self.parts[0].inside(PRODUCT, write)}"


class Product(Formula):
    binding = PRODUCT

    def compute(self, *values: Any) -> Any:
        return math.prod(values)

    def written(self, write: NumberFormat) -> str:
        return " × ".join(part.inside(PRODUCT, write) for part in self.parts)


class Quotient(Formula):
    binding = PRODUCT

    def compute(self, above: Any, below: Any) -> Any:
        return np.divide(above, below)

    def written(self, write: NumberFormat) -> str:
        above, below = self.parts
        top = above.inside(PRODUCT, write) if above.binding == SUM else above.written(write)
        return f"{top} / {below.inside(POWER, write)}"


class Power(Formula):
    binding = POWER

    def __init__(self, base: Formula, exponent: int) -> None:
        super().__init__(base)
        self.exponent = exponent

    def compute(self, base: Any) -> Any:
        return base**self.exponent

    def written(self, write: NumberFormat) -> str:
        raised = {2: "²", 3: "³"}.get(self.exponent, f"^{self.exponent}")
        return self.parts[0].inside(WHOLE, write) + raised


class Root(Formula):
    binding = POWER

    def __init__(self, under: Formula | float, degree: int) -> None:
        super().__init__(under)
        self.degree = degree

    def compute(self, under: Any) -> Any:
        return np.cbrt(under) if self.degree == 3 else np.power(under, 1 / self.degree)

    def written(self, write: NumberFormat) -> str:
        under, sign = self.parts[0].inside(WHOLE, write), {2: "√", 3: "∛"}.get(self.degree)
        return f"{sign}{under}" if sign else f"{under}^(1/{self.degree})"


class Size(Formula):
    def compute(self, value: Any) -> Any:
        return abs(value)

    def written(self, write: NumberFormat) -> str:
        return f"|{self.parts[0].written(write)}|"


class Smallest(Formula):
    binding = POWER

    def compute(self, *values: Any) -> Any:
        return reduce(np.minimum, values)

    def written(self, write: NumberFormat) -> str:
        return f"min({', '.join(part.written(write) for part in self.parts)})"


class Largest(Formula):
    binding = POWER

    def compute(self, *values: Any) -> Any:
        return reduce(np.maximum, values)

    def written(self, write: NumberFormat) -> str:
        return f"max({', '.join(part.written(write) for part in self.parts)})"


class OnlyIf(Formula):
    """A term of a sum that counts only if one number is below another: OnlyIf(term, low, high)."""

    decides = True

    @property
    def holds(self) -> bool:
        return self.parts[1].value < self.parts[2].value

    def compute(self, term: Any, low: Any, high: Any) -> Any:
        return term * (low < high)

    def written(self, write: NumberFormat) -> str:
        return self.parts[0].inside(PRODUCT, write)


def as_formula(value: Formula | float) -> Formula:
    return value if isinstance(value, Formula) else Number(value)


def given(values: Iterable[float]) -> list[Given]:
    """The numbers of a question, ready to calculate with."""
    return [Given(value) for value in values]


def total(terms: Iterable[Formula | float]) -> Formula:
    parts = list(terms)
    return as_formula(parts[0]) if len(parts) == 1 else Sum(*parts)


def mean(terms: Iterable[Formula | float]) -> Formula:
    parts = list(terms)
    return total(parts) if len(parts) == 1 else total(parts) / len(parts)


def root(under: Formula | float, degree: int = 2) -> Formula:
    """The square root, or that of another degree."""
    return Root(under, degree)


def walk(formulas: Iterable[Formula], ends: Container[Formula] = ()) -> Iterator[Formula]:
    """These formulas and all that they are worked out from, as far back as `ends`."""
    seen: set[Formula] = set()
    waiting = list(formulas)
    while waiting:
        if (formula := waiting.pop()) not in seen:
            seen.add(formula)
            waiting += () if formula in ends else formula.parts
            yield formula


def _worked_out(part: Formula) -> Formula:
    if isinstance(part, Negative):
        return Negative(_worked_out(part.parts[0]))
    return part if isinstance(part, Number | Step | OnlyIf) else Given(part.value)


_UFUNCS: dict[np.ufunc, Any] = {
    np.add: Formula.__add__,
    np.subtract: Formula.__sub__,
    np.multiply: Product,
    np.divide: Quotient,
    np.sqrt: root,
    np.absolute: Size,
    np.minimum: Smallest,
    np.maximum: Largest,
}
