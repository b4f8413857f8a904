"""Doing a working again as people do it on paper, in every usual way of rounding at once."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.practice.formulas import Formula, Product, Root, Step
from coursekit.practice.habits import ALL_PLACES, UNDER_ROOT, Habits, Trust


@dataclass(frozen=True)
class Results:
    """The numbers that one step can honestly come to. The first is exact."""

    values: list[float]
    #: The decimals that were kept on the way to each, and the trust in its habit.
    places: list[float]
    trust: list[int]
    #: Whether each may be cut when it is written down, and not only rounded.
    cuts: list[bool]
    habits: Habits

    @classmethod
    def of(cls, value: Any, habits: Habits) -> "Results":
        """From a value for each habit, or from one value on which they all agree."""
        if not isinstance(value, np.ndarray):
            return cls([float(value)], [ALL_PLACES], [Trust.PLAIN], [True], habits)
        columns = (value, habits.places(value[0]), habits.trust_in(value[0]), habits.cuts)
        values, places, trust, cuts = (column.tolist() for column in columns)
        return cls(values, places, trust, cuts, habits)

    def only(self, chosen: Any, trusted: Any) -> "Results":
        """Those of the `chosen` habits, of which only some are `trusted`.

        The exact value stays first, even if it is out of reach.
        """
        if np.all(chosen & trusted):
            return self
        values = self.values * len(self.habits) if len(self.values) == 1 else self.values
        places = np.where(chosen, self.habits.places(values[0]), -np.inf)
        trust = np.where(trusted, self.habits.trust_in(values[0]), Trust.SCANT)
        # A number that nobody has had to round on the way may be cut by anybody.
        cuts = self.habits.cuts | np.equal(values, values[0])
        return Results(values, places.tolist(), trust.tolist(), cuts.tolist(), self.habits)

    def on_another_route(self) -> "Results":
        """These results, for a route that the solution does not take."""
        return replace(self, trust=self.habits.trust_elsewhere[: len(self.values)].tolist())

    def __or__(self, other: "Results") -> "Results":
        both = (self.values + other.values, self.places + other.places, self.trust + other.trust)
        return Results(*both, self.cuts + other.cuts, self.habits)

    def reach(self, low: float, high: float, kept: int, trust: Trust, cut: bool = False) -> bool:
        """Whether work that keeps so many decimals, and has such trust, can end in these bounds.

        With `cut`, only work counts that may end in a cut.
        """
        if low <= self.values[0] < high and self.places[0] >= kept and self.trust[0] >= trust:
            return True
        values, order = self._in_order
        inside = order[bisect_left(values, low) : bisect_left(values, high)]
        return any(
            self.places[k] >= kept and self.trust[k] >= trust and (self.cuts[k] or not cut)
            for k in inside
        )

    def span(self, kept: int, trust: Trust = Trust.ROUGH) -> tuple[float, float]:
        """The least and greatest result of work that keeps so many decimals, with such trust."""

        def first(indices: Iterable[int]) -> float:
            kept_enough = (k for k in indices if self.places[k] >= kept)
            return next((self.values[k] for k in kept_enough if self.trust[k] >= trust), math.nan)

        _, order = self._in_order
        return first(order), first(reversed(order))

    def spread(self, kept: int) -> float:
        """How far from the exact result work can end that keeps so many decimals."""
        return max(0, *(abs(end - self.values[0]) for end in self.span(kept)))

    @cached_property
    def _in_order(self) -> tuple[list[float], list[int]]:
        """The finite values from the least up, and the index of each."""
        values = np.array(self.values)
        order = values.argsort()
        order = order[np.isfinite(values[order])]
        return values[order].tolist(), order.tolist()


class Run:
    """One pass through a working, with some formulas put `instead` of others.

    With `habits` it gives a value for each of them, and without, the exact value.
    """

    def __init__(
        self, instead: Mapping[Any, Formula] | None = None, habits: Habits | None = None
    ) -> None:
        self._instead, self.habits = {} if instead is None else instead, habits
        #: Each formula comes after its parts.
        self._found: dict[Formula, Any] = {}
        self._carried: dict[Formula, Any] = {}
        self._results: dict[Formula, Results] = {}

    def but(self, instead: Mapping[Any, Formula]) -> "Run":
        """A run with some formulas replaced. It takes over every result that they leave alone."""
        assert not self._instead
        run = Run(instead, self.habits)
        run._found, run._carried = self._found.copy(), self._carried.copy()
        changed = set(instead)
        for formula in self._found:
            if formula in changed or not changed.isdisjoint(formula.parts):
                changed.add(formula)
                del run._found[formula]
                run._carried.pop(formula, None)
        run._results = {x: found for x, found in self._results.items() if x not in changed}
        return run

    def value(self, formula: Formula) -> Any:
        """The result of a formula, before it is rounded itself."""
        if formula in self._found:
            return self._found[formula]
        with np.errstate(all="ignore"):
            return self._find(formula)

    def carried(self, formula: Formula) -> Any:
        """The result of a formula, as later steps use it."""
        if formula in self._carried:
            return self._carried[formula]
        with np.errstate(all="ignore"):
            return self._carry(formula)

    def results(self, formula: Formula) -> Results:
        """What each habit makes of a formula."""
        if formula not in self._results:
            assert self.habits is not None
            value = self.value(formula)
            if isinstance(formula, Step) and formula.formula.decides:
                value = np.ravel(value)[0]
            self._results[formula] = Results.of(value, self.habits)
        return self._results[formula]

    def _find(self, formula: Formula) -> Any:
        if formula not in self._found:
            if formula in self._instead:
                self._found[formula] = self._find(self._instead[formula])
            elif isinstance(formula, Step):
                self._found[formula] = self._find(formula.formula)
            elif self.habits is None:
                self._found[formula] = formula.compute(*map(self._find, formula.parts))
            elif isinstance(formula, Root):
                under = self.habits.carry(UNDER_ROOT, self._carry(formula.parts[0]))
                self._found[formula] = formula.compute(under)
            elif isinstance(formula, Product) and len(formula.parts) > 2:
                first, second, *rest = map(self._carry, formula.parts)
                so_far = first * second
                for factor in rest:
                    so_far = self.habits.carry(Product, so_far) * factor
                self._found[formula] = so_far
            else:
                self._found[formula] = formula.compute(*map(self._carry, formula.parts))
        return self._found[formula]

    def _carry(self, formula: Formula) -> Any:
        if self.habits is None:
            return self._find(formula)
        if formula not in self._carried:
            value = self._find(formula)
            if isinstance(formula, Step):
                value = self._carry(self._instead.get(formula, formula.formula))
            self._carried[formula] = self.habits.carry(type(formula), value)
        return self._carried[formula]
