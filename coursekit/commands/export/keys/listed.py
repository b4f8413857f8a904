"""Listing every number that the marking rule accepts, by trying the numbers on it."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from coursekit.markup.digits import places_for
from coursekit.practice.answers import Written
from coursekit.practice.habits import Habits
from coursekit.practice.marking import Mark, finest_places, fits, is_surely, mark
from coursekit.practice.rounding import Results

#: A page's script counts exactly only up to here.
_LARGEST_COUNT = 2**52


@dataclass(frozen=True)
class Listed:
    """Some numbers as they are written, in a row for each count of decimals from `coarsest` on.

    A row counts in units of its last decimal. It says where each run of listed numbers begins, and
    where it has ended: (816, 818) at two decimals lists 8.16 and 8.17. A number with more decimals
    than the last row is rounded to fit it.
    """

    coarsest: int
    rows: tuple[tuple[int, ...], ...]

    def __bool__(self) -> bool:
        return any(self.rows)

    def __neg__(self) -> "Listed":
        return Listed(self.coarsest, tuple(tuple(1 - x for x in row[::-1]) for row in self.rows))

    def with_places(self, places: int) -> list[float]:
        row = self.rows[max(places - self.coarsest, 0)]
        counts = (range(*run) for run in zip(row[::2], row[1::2], strict=True))
        return [round(count * 10.0**-places, places) for run in counts for count in run]

    def as_data(self) -> list[object]:
        """Each row as the gaps between its entries, which take less room."""
        return [self.coarsest, *([b - a for a, b in pairwise((0, *row))] for row in self.rows)]


class Marked(NamedTuple):
    right: Listed
    #: The right numbers, and those that are asked for another digit.
    not_wrong: Listed


def marked(honest: Results, rivals: Iterable[float] = ()) -> Marked:
    """The numbers that `mark` lets pass."""
    return _marked(_frozen(honest), honest.habits, frozenset(rivals))


def fitting(results: Results) -> Listed:
    """The numbers that `fits` puts down to the method with these results."""
    return _fitting(_frozen(results), results.habits)


def surely(results: Results) -> Listed:
    """The numbers that `is_surely` puts down to the method with these results."""
    exact = Results.of(results.values[0], results.habits)
    return tried(lambda x: Mark.RIGHT if is_surely(x, exact) else Mark.WRONG, exact).right


_Frozen = tuple[tuple[float, float, int, bool], ...]


def _frozen(results: Results) -> _Frozen:
    """Each value with the most decimals that lead to it. Many steps then look the same."""
    exact, *rounded = zip(results.values, results.places, results.trust, results.cuts, strict=True)
    finite = sorted(x for x in rounded if math.isfinite(x[0]))
    return (exact, *{(x[0], *x[2:]): x for x in finite}.values())


def _thawed(frozen: _Frozen, habits: Habits) -> Results:
    values, places, trust, cuts = zip(*frozen, strict=True)
    return Results(list(values), list(places), list(trust), list(cuts), habits)


@lru_cache(maxsize=4096)
def _marked(frozen: _Frozen, habits: Habits, rivals: frozenset[float]) -> Marked:
    honest = _thawed(frozen, habits)
    return tried(lambda written: mark(written, honest, lambda: rivals), honest, rivals)


@lru_cache(maxsize=4096)
def _fitting(frozen: _Frozen, habits: Habits) -> Listed:
    results = _thawed(frozen, habits)
    return tried(lambda x: Mark.RIGHT if fits(x, results) else Mark.WRONG, results).right


def tried(
    judge: Callable[[Written], Mark], near: Results, rivals: Iterable[float] = (), shift: int = 0
) -> Marked:
    """The numbers that a judge lets pass. They lie about those of `near`, times 10 ** `shift`.

    Among them, the mark may change at one of the `rivals`.
    """
    true = near.values[0]
    if not math.isfinite(true):
        return Marked(Listed(0, ()), Listed(0, ()))
    values = {value * 10**shift for value in near.values if math.isfinite(value)}
    coarsest = min(0, places_for(max(map(abs, values)), 1) - 1)
    values |= set(filter(math.isfinite, rivals))
    finest = max(0, finest_places(near) - shift)
    rows = [_row(judge, values, places) for places in range(coarsest, finest + 1)]
    return Marked(
        Listed(coarsest, tuple(_runs(row, [Mark.RIGHT]) for row in rows)),
        Listed(coarsest, tuple(_runs(row, [Mark.RIGHT, Mark.COARSE]) for row in rows)),
    )


def _row(judge: Callable[[Written], Mark], values: Iterable[float], places: int) -> dict[int, Mark]:
    """The marks on both sides of every place where the mark changes."""
    found = {-_LARGEST_COUNT: Mark.WRONG, _LARGEST_COUNT: Mark.WRONG}

    def at(count: int) -> Mark:
        if count not in found:
            value = count / 10**places if places > 0 else count * 10**-places
            found[count] = judge(Written(value, places, ""))
        return found[count]

    def search(low: int, high: int) -> None:
        # Most runs are one or two numbers long, so their neighbours are tried before the middle.
        if high - low > 1 and at(low) is not Mark.WRONG:
            at(low := low + 1)
        if high - low > 1 and at(high) is not Mark.WRONG:
            at(high := high - 1)
        if high - low <= 1 or at(low) is at(high) is Mark.WRONG:
            return
        middle = (low + high) // 2
        if not at(low) is at(middle) is at(high):
            search(low, middle)
            search(middle, high)

    below = {math.floor(value * 10**places) for value in values}
    starts = {x + up for x in below for up in (0, 1) if abs(x) < _LARGEST_COUNT - 1}
    for count in starts:
        at(count)
    for low, high in pairwise(sorted(found)):
        search(low, high)
    return found


def _runs(row: dict[int, Mark], wanted: Collection[Mark]) -> tuple[int, ...]:
    return tuple(b for a, b in pairwise(sorted(row)) if (row[a] in wanted) != (row[b] in wanted))
