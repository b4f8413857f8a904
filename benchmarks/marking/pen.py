"""The pupil's pen: it rounds what is written down, and may make one mistake or one slip."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import TypeVar

from benchmarks.marking.longhand import Hand, Longhand

Number = Fraction | int
Option = TypeVar("Option")
MODES = ("half up", "Python's round", "cut")
SLIPS = ("miscopied", "sign lost", "term left out", "digits swapped", "wrong sum")


def root(value: Number, degree: int = 2) -> Fraction:
    """Exact where the root is a simple fraction, so that cutting 3 does not give 2.99."""
    if value < 0:
        raise ArithmeticError("the root of a negative number")
    if isinstance(value, Longhand):
        return value.root(lambda plain: root(plain, degree))
    near = Fraction(float(value) ** (1 / degree))
    simple = near.limit_denominator(10**6)
    return simple if simple**degree == value else near


def decimals_of(value: Number) -> int | None:
    """How many decimals write the value exactly, if a few do."""
    return next((places for places in range(9) if 10**places % value.denominator == 0), None)


def rounded(value: Number, places: int, mode: str = "half up") -> Fraction:
    if mode == "Python's round":
        return Fraction(repr(round(float(value), places)))
    unit = Fraction(10) ** -places
    units = math.floor(abs(value) / unit + (Fraction(1, 2) if mode == "half up" else 0))
    return units * unit * (-1 if value < 0 else 1)


def spelled(value: Number, places: int) -> str:
    return f"{Decimal(value.numerator) / value.denominator:.{max(places, 0)}f}"


@dataclass(frozen=True)
class Rounding:
    """One habit of rounding. With neither `decimals` nor `digits`, numbers stay exact."""

    decimals: int | None = None
    digits: int | None = None
    mode: str = "half up"
    every_step: bool = False
    #: Whether the terms of a sum are rounded too, and whether a table is rounded before the work.
    terms: bool = False
    table: bool = False
    #: Which squares are rounded in a centroid, median or Ward formula: "new", "all" or "none".
    squares: str = "new"
    #: The operations whose results are rounded inside a step, and whether their order is free.
    operations: tuple[str, ...] = ()
    any_order: bool = False

    def __str__(self) -> str:
        if self.decimals is None and self.digits is None:
            return "exact"
        kept = f"{self.digits} digits" if self.digits else f"{self.decimals} decimals"
        places = {"the table": self.table, "terms": self.terms, "steps": self.every_step}
        places |= dict.fromkeys(self.operations, True) | {"any order": self.any_order}
        where = ", ".join(place for place, rounds in places.items() if rounds)
        return f"{kept}, {self.mode}, in {where or 'the answer'}"

    def places(self, value: Number) -> int | None:
        if self.digits is None or value == 0:
            return self.decimals
        return self.digits - 1 - math.floor(math.log10(abs(value)))

    def apply(self, value: Number) -> Number:
        value, places = Fraction(value), self.places(value)
        return value if places is None else rounded(value, places, self.mode)

    def text(self, value: Number) -> str:
        places, needed = self.places(value), decimals_of(value)
        if needed is not None and (places is None or needed <= places):
            return spelled(value, needed)
        if places is None:
            return str(value) if value.denominator < 10_000 else repr(float(value))
        return spelled(self.apply(value), places)


EXACT = Rounding()


class Pen:
    """Records the numbers of one attempt by name.

    `slip` is a sort of slip and the number of the chance at which to make it. A first run without
    one counts the chances. A `fitful` pen rounds only some of the steps.
    """

    def __init__(
        self,
        rounding: Rounding = EXACT,
        *,
        mistake: str | None = None,
        slip: tuple[str, int] | None = None,
        seed: int = 0,
        fitful: bool = False,
    ) -> None:
        self.rounding, self.mistake, self.slip, self.fitful = rounding, mistake, slip, fitful
        self.seed, self.luck = seed, Random(seed)
        self.sheet: dict[str, list[Number]] = {}
        #: What the calculator showed for each number that was then rounded.
        self.displays: dict[Number, set[Number]] = defaultdict(set)
        self.cells: set[Number] = set()
        self.groups: list[list[int]] | None = None
        self.chances = dict.fromkeys(SLIPS, 0)
        self.known_mistakes: set[str] = set()
        self.slipped: tuple[Number, Number] | None = None  # The number before and after.
        self.met_tie = False
        self.lost_a_number = False
        order = Random(seed) if rounding.any_order else None
        self._hand = Hand(rounding.operations, self._shortened, order)

    def errs(self, *mistakes: str) -> bool:
        self.known_mistakes.update(mistakes)
        return self.mistake in mistakes

    def unless(self, right: Option, **mistakes: Option) -> Option:
        """The right thing, or what the pen's mistake puts in its place."""
        self.known_mistakes.update(mistakes)
        return mistakes.get(self.mistake or "", right)

    def choose(self, tied: Sequence[Option]) -> Option:
        if len(tied) == 1:
            return tied[0]
        self.met_tie = True
        return self.luck.choice(tied) if self.seed else tied[0]

    def look_up(self, cell: Number) -> Fraction:
        """A cell of a table, as the pupil's own copy has it."""
        self.cells.add(cell)
        return self._held(self._shortened(cell) if self.rounding.table else cell)

    def copy(self, given: Number) -> Number:
        """Take a number from the question."""
        if given and self._slips("miscopied"):
            return self._record(given, self._with_other_digit(given))
        return self._held(given) if self.rounding.operations else self._garbled(given)

    def copy_all(self, given: Iterable[Number]) -> list[Number]:
        return [self.copy(number) for number in given]

    def copy_bit(self, bit: Number) -> Number:
        return self._record(bit, 1 - bit) if self._slips("miscopied") else bit

    def total(self, terms: Iterable[Number]) -> Fraction:
        terms = [self._shortened(term) if self.rounding.terms else term for term in terms]
        result = self._held(sum(terms))
        if len(terms) < 2:
            return result
        for term in terms:
            if term and self._slips("term left out"):
                self._record(term, Fraction(0))
                return result - term
            if term < 0 and self._slips("sign lost"):
                self._record(term, -term)
                return result - 2 * term
        if result and self._slips("wrong sum"):
            size = Fraction(10) ** math.floor(math.log10(abs(result)))
            unit = size if size == 1 else self.luck.choice([size, size / 10])
            if result.denominator == 1:
                unit = max(unit, Fraction(1))
            return Fraction(self._record(result, result + unit * self.luck.choice([-2, -1, 1, 2])))
        return result

    def mean(self, values: Iterable[Number]) -> Fraction:
        values = list(values)
        return self.total(values) / len(values)

    def jot(self, value: Number) -> Fraction:
        """Write a number in the margin, and go on with what was written."""
        held, value = value, self._garbled(Fraction(value))
        short = self._shortened(value)
        self.displays[short].add(value)
        carried = self.rounding.every_step and not (self.fitful and self.luck.random() < 0.5)
        if isinstance(held, Longhand) and not carried:
            return held  # with its factors, which may yet be taken in another order
        return self._held(short if carried else value)

    def write(self, name: str, value: Number) -> Fraction:
        """Write a number that can be handed in."""
        written = self.jot(value)
        self.sheet[name] = [Fraction(written)]
        return written

    def _held(self, value: Number) -> Fraction:
        return Longhand.of(value, self._hand) if self.rounding.operations else Fraction(value)

    def _shortened(self, value: Number) -> Number:
        short = self.rounding.apply(value)
        if value and not short:
            self.lost_a_number = True
        return short

    def _slips(self, sort: str) -> bool:
        self.chances[sort] += 1
        return self.slip == (sort, self.chances[sort])

    def _record(self, before: Number, after: Number) -> Number:
        self.slipped = (before, after)
        return after

    def _text(self, value: Number) -> str:
        places = decimals_of(value)
        if places is not None:
            return spelled(value, places)
        return (Rounding(digits=4) if self.rounding == EXACT else self.rounding).text(value)

    def _garbled(self, value: Number) -> Number:
        if value < 0 and self._slips("sign lost"):
            return self._record(value, -value)
        if self.slip is not None and self.slip[0] != "digits swapped":
            return value
        if self.slip is None and self.rounding != EXACT:
            return value  # Only an exact run is asked for its chances, and spelling is slow.
        text = self._text(value)
        places = _significant_places(text)
        pairs = [(i, j) for i, j in pairwise(places) if text[i] != text[j]]
        if pairs and self._slips("digits swapped"):
            first, second = self.luck.choice(pairs)
            letters = list(text)
            letters[first], letters[second] = text[second], text[first]
            return self._record(Fraction(text), Fraction("".join(letters)))
        return value

    def _with_other_digit(self, value: Number) -> Fraction:
        text = self._text(value)
        place = self.luck.choice(_significant_places(text))
        digit = self.luck.choice([digit for digit in "123456789" if digit != text[place]])
        return Fraction(text[:place] + digit + text[place + 1 :])


def _significant_places(text: str) -> list[int]:
    """Where the first four significant digits stand."""
    start = len(text) - len(text.lstrip("-0."))
    return [place for place in range(start, len(text)) if text[place].isdigit()][:4]
