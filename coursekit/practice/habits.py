"""The ways in which people round on paper, and how far each of them is trusted."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coursekit.data.checks import Floats
from coursekit.practice.formulas import Given, Power, Product, Quotient, Root, Step
from coursekit.practice.operations import Exp, Log

# What is added to the last digit before the rest is dropped. The tiny part absorbs binary noise.
_HALF_UP, _HALF_DOWN, _CUT = 0.5 + 1e-7, 0.5 - 1e-7, 1e-7
#: A square is often written down before its root is taken, even where it is no step.
UNDER_ROOT = "under a root"
_KEYS = (Root, Log, Exp)
_OPERATIONS = (Product, Power, Quotient, *_KEYS)
_EVERYWHERE = (Step, Given, UNDER_ROOT, *_OPERATIONS)
#: The decimals that someone keeps who never rounds.
ALL_PLACES = 99


class Trust(IntEnum):
    """How far it counts that a habit gives a number. Of so many habits, one may by chance."""

    #: Its very number is in doubt, and not wrong.
    SCANT = 0
    #: So are the numbers between its own and the exact one.
    ROUGH = 1
    #: Its number is right, unless it is written with more digits than are true.
    USUAL = 2
    #: Its number is right, even if it is copied from the calculator.
    PLAIN = 3


class Style(Enum):
    """What the steps of a working are like, which decides how people round in it."""

    MIXED = "mixed"
    #: As the cells of a tree. Whoever rounds inside such steps rounds their results too.
    ALIKE = "alike"
    #: Alike, and by a formula that books arrange in more ways than can be tried.
    REARRANGED = "rearranged"


class _Habit(NamedTuple):
    #: What is rounded: the numbers that are written down, or the results of some operations.
    where: tuple[Any, ...]
    push: float
    trust: Trust
    #: Of decimals, or of `significant` digits.
    digits: int = ALL_PLACES
    significant: bool = False
    #: A number is left as it is, if rounding would leave it fewer digits.
    fewest: int = 1

    @property
    def least(self) -> float:
        """The smallest number that it rounds. Scant work makes even 0.007 into 0.01."""
        units = 10 ** (self.fewest - 1) - (self.push if self.trust is Trust.SCANT else 1e-11)
        return 0 if self.significant else units * 10.0**-self.digits


def _manners(style: Style) -> Iterator[_Habit]:
    """Where people round, and how, whatever the digits that they keep."""
    up, down = [_HALF_UP], [_HALF_DOWN, _CUT]
    keys, operations = (Step, UNDER_ROOT, *_KEYS), (Step, *_OPERATIONS)
    singly: list[tuple[Any, ...]] = [
        (Quotient,),
        _KEYS,
        (Product, Power),
        (Product, Power, Quotient),
    ]
    # In a tree, the table and the squares are written down, as the new rows are.
    tree = style is not Style.MIXED
    # Differences of squares magnify what is rounded off, as much as a slip would.
    steps = Trust.USUAL if style is Style.REARRANGED else Trust.PLAIN
    manners: list[tuple[Sequence[tuple[Any, ...]], list[float], Trust]] = [
        ([(Step,)], up + down, steps),
        ([(Given,)], up, Trust.PLAIN if tree else Trust.USUAL),
        ([(Step, Given)], up, steps if tree else Trust.USUAL),
        ([(Step, *where) if tree else where for where in singly], up, Trust.USUAL),
        ([keys, operations, (Given, *operations)], up, Trust.USUAL),
        ([keys], down, Trust.USUAL if tree else Trust.ROUGH),
        ([operations, (Step, Given)], down, Trust.ROUGH),
        ([_EVERYWHERE], [_HALF_UP, _CUT], Trust.SCANT),
    ]
    for places, pushes, trust in manners:
        yield from (_Habit(where, push, trust) for where, push in product(places, pushes))


def _habits(typed: int | None, shown: int, style: Style) -> Iterator[_Habit]:
    yield _Habit((), _HALF_UP, Trust.PLAIN)
    own = [] if typed is None else [typed, typed + 1, typed + 2]
    for manner in _manners(style):
        yield from (manner._replace(digits=digits, significant=True) for digits in (3, 4))
        for places in sorted({1, 2, 3, 4, shown, *own}):
            # One digit of a square says next to nothing of its root.
            fewest = max(_fewest_digits(places, typed), 2 if style is Style.REARRANGED else 1)
            yield manner._replace(digits=places, fewest=fewest)
            if fewest > 1:
                yield manner._replace(digits=places, fewest=fewest - 1, trust=Trust.SCANT)
    for digits, significant in product((5, 6), (False, True)):
        yield _Habit((Step,), _HALF_UP, Trust.USUAL, digits, significant)


def keeps_enough(value: float, places: int, typed: int | None) -> bool:
    """Whether so many decimals leave enough of a value, when the given numbers have `typed`.

    >>> [keeps_enough(x, places, 0) for x, places in ((8.17, 1), (8.17, 0), (0.067, 2))]
    [True, False, True]
    """
    return places + _whole_digits(value) >= _fewest_digits(places, typed)


def _fewest_digits(places: int, typed: int | None) -> int:
    """Three digits are enough, and so are two that reach past the point.

    One is enough at the decimals of the given numbers, or at two decimals if those are whole.
    """
    if places >= (typed or 2):
        return 1
    return 2 if places >= 1 else 3


def _whole_digits(value: float) -> int:
    """The digits before the point: 2 for 12.5, and −1 for 0.05."""
    return math.floor(math.log10(abs(value) + 1e-300) + 1e-12) + 1 if math.isfinite(value) else 0


class Habits:
    """The ways of rounding, side by side. The first of them never rounds."""

    def __init__(self, typed: int | None, shown: int, style: Style) -> None:
        self.typed, self.style = typed, style
        habits = list(_habits(typed, shown, style))
        self._count = np.array([habit.digits for habit in habits], dtype=float)
        self._significant = np.array([habit.significant for habit in habits], dtype=float)
        self._push = np.array([habit.push for habit in habits])
        self.trust = np.array([habit.trust for habit in habits])
        #: Whether each may cut its result. Whoever rounds on the way rounds at the end too.
        self.cuts = np.array([habit.push == _CUT or not habit.where for habit in habits])
        #: The trust in each on a route that the solution does not take.
        self.trust_elsewhere = np.minimum(
            self.trust, np.where(self._push == _HALF_UP, Trust.USUAL, Trust.ROUGH)
        )
        ways = [habit._replace(trust=Trust.SCANT) for habit in habits]
        upwards = (x._replace(push=_HALF_UP) if x.push == _HALF_DOWN else x for x in ways)
        #: For a habit that rounds halves down, the one that rounds them up. For another, its like.
        self.halves_up = np.array([ways.index(way) for way in upwards])
        least = self._least = np.array([habit.least for habit in habits])
        self._rounds_from: dict[Any, Floats] = {
            kind: np.where([kind in habit.where for habit in habits], least, np.inf)
            for kind in _EVERYWHERE
        }

    def __len__(self) -> int:
        return len(self._count)

    def places(self, value: float) -> Floats:
        """The decimals to which each habit writes a value."""
        return self._count - self._significant * _whole_digits(value)

    def trust_in(self, value: float) -> NDArray[np.int_]:
        """The trust in each habit's result. Nobody rounds only the largest cells of a tree."""
        if self.style is Style.MIXED or value == 0:
            return self.trust
        return np.where(abs(value) < self._least, np.minimum(self.trust, Trust.ROUGH), self.trust)

    def carry(self, kind: type | str, value: Any) -> Any:
        """What each habit goes on with, once a formula of this kind has given this value."""
        least = self._rounds_from.get(kind)
        if least is None or (not isinstance(value, np.ndarray) and self._is_short(kind, value)):
            return value
        size = np.abs(value)
        whole_digits = np.floor(np.log10(size + 1e-300) + 1e-12) + 1
        scale = 10.0 ** (self._count - self._significant * whole_digits)
        rounded = np.copysign(np.floor(size * scale + self._push) / scale, value)
        return np.where(size >= least, rounded, value)

    def _is_short(self, kind: type | str, value: float) -> bool:
        """Whether every habit leaves a number as it is."""
        if value % 1 == 0:
            # A long distance in a table may be rounded, but a year or a wavenumber is not.
            return abs(value) < 1000 or (kind is Given and self.style is Style.MIXED)
        # Beside the whole numbers of a tree's table, 88.5 may well be written as 88.
        is_small = abs(value) < (20 if self.typed == 0 and self.style is not Style.MIXED else 100)
        return is_small and round(float(value), 1) == value


@cache
def habits_for(typed: int | None, shown: int, style: Style = Style.MIXED) -> Habits:
    """The habits of someone whose given numbers have `typed` decimals, and who is shown `shown`."""
    return Habits(typed, shown, style)
