"""The pupil's honest ways of rounding, and the numbers that they give."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from benchmarks.marking.longhand import OPERATIONS
from benchmarks.marking.pen import MODES, Number, Pen, Rounding, rounded


def roundings(decimals: int | None, long_table: bool) -> list[Rounding]:
    """The usual habits, for a question whose numbers have so many decimals."""
    own = [decimals, decimals + 1, decimals + 2] if decimals else []
    kept = [Rounding(decimals=places) for places in sorted({1, 2, 3, 4, *own})]
    kept += [Rounding(digits=3), Rounding(digits=4)]
    ways: list[dict[str, Any]] = [
        {"mode": mode, "every_step": every} for mode, every in product(MODES, (False, True))
    ]
    ways += [{"mode": mode, "every_step": True, "terms": True} for mode in ("half up", "cut")]
    if long_table:
        ways += [{"table": True}, {"table": True, "every_step": True}]
    return [replace(each, **way) for each, way in product(kept, ways)]


def longhand(habits: list[Rounding]) -> list[Rounding]:
    """Those that round to the nearest, once they also round inside each step."""
    plain = [x for x in habits if x.mode == "half up" and not x.terms]
    chosen = [*((one,) for one in OPERATIONS), OPERATIONS[:2], OPERATIONS]
    return [replace(habit, operations=ones) for habit, ones in product(plain, chosen)]


def as_sets(groups: list[list[int]]) -> frozenset[frozenset[int]]:
    return frozenset(frozenset(group) for group in groups if group)


class Honest:
    """All that some honest runs have come to."""

    def __init__(self, runs: Iterable[Pen]) -> None:
        self.numbers: dict[str, set[Number]] = defaultdict(set)
        self.groups: set[frozenset[frozenset[int]]] = set()
        for pen in runs:
            for name, values in pen.sheet.items():
                self.numbers[name].update(values, *(pen.displays[x] for x in values))
            self.groups.add(as_sets(pen.groups or []))

    def gives(self, name: str, text: str) -> bool:
        value, honest = Fraction(text), self.numbers[name]
        if value in honest or "/" in text:
            return value in honest
        places = len(text.partition(".")[2])
        if not places and value:  # 12300 may have three digits.
            places = len(text.rstrip("0")) - len(text) if abs(value) >= 1000 else 0
        near = [number for number in honest if abs(number - value) <= Fraction(10) ** -places]
        return any(rounded(number, places, mode) == value for number in near for mode in MODES)
