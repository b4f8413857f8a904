"""A hand computation, described once as named steps. All else follows from running it.

Run as it is, it gives the answer and the solution. With each step rounded, it gives the answers
that are right. With one step replaced, it gives a usual mistake or a slip. From the student's own
numbers, it gives the first wrong step, and credit for the work after it.
"""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.markup.digits import Digits
from coursekit.practice.answers import Written
from coursekit.practice.formulas import Formula, Given, Number, Step, as_formula, walk
from coursekit.practice.habits import habits_for
from coursekit.practice.marking import Mark, fits, is_surely, mark, room_for_rounding, shortened
from coursekit.practice.rounding import Results, Run
from coursekit.practice.slips import Slip, single_slips
from coursekit.practice.task import Mistake

#: A student's numbers, by the step that each is for.
Work = Mapping[Step, Written]
#: The search for a slip takes time in the square of the number of steps.
_MOST_STEPS_SEARCHED = 50


class Working:
    """These steps, and all the steps that they need, in the order in which they are worked.

    `digits` is how the given numbers are shown, if the question shows them in a way of its own.
    Workings with steps in common may share one run `on_paper`.
    """

    def __init__(
        self, steps: Iterable[Step], digits: Digits | None = None, on_paper: Run | None = None
    ) -> None:
        inside = list(walk(steps))
        self.steps = _in_order(inside)
        numbers = [x.value for x in inside if isinstance(x, Given)]
        self.digits = digits or Digits(numbers, more=1, padded=False)
        self._exact = Run()
        self._on_paper = on_paper or Run(habits=habits_for(self.digits.typed, self.digits.places))
        self._honest: dict[Step, Results] = {}
        self._runs_of: dict[str, Run] = {}
        if len({step.name for step in self.steps}) < len(self.steps):
            raise ValueError("Each step of a working needs a name of its own.")

    def run(self, instead: Mapping[Any, Formula | float], on_paper: bool = False) -> Run:
        """Work it through with some steps replaced: exactly, or in every way of rounding."""
        right = self._on_paper if on_paper else self._exact
        for step in self.steps:
            right.value(step)
        return right.but({step: as_formula(formula) for step, formula in instead.items()})

    @cached_property
    def _routes(self) -> list[dict[Step, Formula]]:
        return [{step: route} for step in self.steps for route in step.also]

    @cached_property
    def _other_routes(self) -> list[Run]:
        return [self.run(route, on_paper=True) for route in self._routes]

    def honest(self, step: Step) -> Results:
        """Every number that the right method gives for a step, on any route."""
        if step not in self._honest:
            self._honest[step] = self._on_paper.results(step)
            for run in self._other_routes:
                self._honest[step] |= run.results(step).on_another_route()
        return self._honest[step]

    def marks(
        self,
        work: Work,
        mistakes: Sequence[Mistake] = (),
        rivals: Mapping[Step, Callable[[], Iterable[float]]] | None = None,
    ) -> dict[Step, Mark]:
        """Mark each of a student's numbers, in the order of the working."""
        marks: dict[Step, Mark] = {}
        for step in filter(work.__contains__, self.steps):

            def others(step: Step = step) -> list[float]:
                return [*self.rivals(step, mistakes), *(rivals or {}).get(step, list)()]

            marks[step] = mark(work[step], self.honest(step), others)
            if marks[step] is Mark.RIGHT or len(marks) == 1:
                continue
            # A student may round each number in a different way, and go on with what is written.
            earlier = _used_by(step, marks)
            found = {marks[x] for x in earlier}
            if found == {Mark.RIGHT}:
                if any(self.honest(x).values != [work[x].value] for x in earlier):
                    own = mark(work[step], self._from_written(step, work, earlier), others)
                    marks[step] = marks[step] if own is Mark.WRONG else own
            elif Mark.COARSE in found and Mark.WRONG not in found:
                marks[step] = Mark.COARSE  # it cannot be judged before what it rests on
        return marks

    def rivals(self, step: Step, mistakes: Sequence[Mistake]) -> list[float]:
        """What the mistakes give for a step, where the solution's own digits tell them apart."""
        found = (self.mistaken(one).results(step).values[0] for one in mistakes)
        return [x for x in found if math.isfinite(x) and step.digits(x) != step.shown]

    def follows(self, step: Step, work: Work) -> bool:
        """Whether a number is rightly worked out from the student's own earlier ones."""
        earlier = _used_by(step, work)
        if not earlier:
            return False
        if mark(work[step], self._from_written(step, work, earlier)) is not Mark.WRONG:
            return True
        # The student may have gone on with more digits of a wrong number than were written down.
        unseen = np.linspace(-0.5, 0.5, len(self._on_paper.habits or ()))
        blurred = {x: Number(work[x].value + unseen * work[x].last_place) for x in earlier}
        return mark(work[step], self.run(blurred, on_paper=True).results(step)) is not Mark.WRONG

    def _from_written(self, step: Step, work: Work, earlier: Iterable[Step]) -> Results:
        return self.from_numbers(
            step, {x: shortened(work[x], self.honest(x)).value for x in earlier}
        )

    def from_numbers(self, step: Step, earlier: Mapping[Step, float]) -> Results:
        """What a step can honestly come to, on any route, from these numbers for earlier ones."""
        # As given numbers, since whoever rounds those would not keep more digits of these.
        run = self.run({x: Given(value) for x, value in earlier.items()}, on_paper=True)
        results = run.results(step)
        for route in step.also:
            results |= run.results(route).on_another_route()
        return results

    def explains(self, mistake: Mistake, work: Work) -> bool:
        """Whether a mistake leads to every one of a student's numbers."""
        return _gives(self.mistaken(mistake), work)

    def convicts(self, mistake: Mistake, work: Work) -> bool:
        """Whether a mistake gives every number, and to two decimals or three digits at least."""
        run = self.mistaken(mistake)
        return all(is_surely(written, run.results(step)) for step, written in work.items())

    def suspects(self, mistakes: Sequence[Mistake], work: Work) -> list[Mistake]:
        """The mistakes that explain the work as they are usually made, or else in another way."""
        usual = [mistake for mistake in mistakes if self.explains(mistake, work)]
        return usual or [x for x in mistakes if any(_gives(run, work) for run in self.otherwise(x))]

    def slips(self, work: Work, first_wrong: Step) -> list[Slip]:
        """The single slips that lead to every one of a student's numbers, the likeliest first."""
        if len(self.steps) > _MOST_STEPS_SEARCHED:
            return []
        # A slip in a step that is written down rightly would have shown there.
        behind = [x for x in walk([first_wrong.formula], work) if x not in work]
        suspects = _in_order([*behind, first_wrong])
        work = {first_wrong: work[first_wrong], **work}  # most slips fail there, so it goes first
        rooms = {step: room_for_rounding(x, self.honest(step)) for step, x in work.items()}

        def misfit(instead: Mapping[Formula, Formula]) -> Any:
            run = self.run(instead)
            worst = np.where(run.value(first_wrong) == first_wrong.value, np.inf, 0)
            for step, written in work.items():
                worst = np.maximum(worst, np.abs(run.value(step) - written.value) / rooms[step])
                if not np.any(worst <= 1):
                    break
            return worst

        found = {
            (slip.step, slip.words): slip
            for slip in single_slips(suspects, self.digits, misfit)
            if _gives(self.run(slip.instead, on_paper=True), work)
        }
        return list(found.values())

    def otherwise(self, mistake: Mistake) -> Iterator[Run]:
        """The working with a mistake that is made in another way, or on another route."""
        for instead in [*mistake.also, *({**route, **mistake.instead} for route in self._routes)]:
            yield self.run(instead, on_paper=True)

    def mistaken(self, mistake: Mistake) -> Run:
        """The working with a mistake, in every way of rounding."""
        if mistake.name not in self._runs_of:
            self._runs_of[mistake.name] = self.run(mistake.instead, on_paper=True)
        return self._runs_of[mistake.name]


def _in_order(formulas: Iterable[Formula]) -> list[Step]:
    return sorted((x for x in formulas if isinstance(x, Step)), key=lambda x: x.turn)


def _used_by(step: Step, among: Container[Step]) -> list[Step]:
    """The steps from which one is worked out, at any remove."""
    return [x for x in walk([step.formula]) if isinstance(x, Step) and x in among]


def _gives(run: Run, work: Work) -> bool:
    return all(fits(written, run.results(step)) for step, written in work.items())
