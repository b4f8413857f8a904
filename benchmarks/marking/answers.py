"""What the pupil hands in for one problem: right answers, mistakes, slips and near misses."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

from benchmarks.marking.honest import Honest, as_sets, longhand, roundings
from benchmarks.marking.pen import EXACT, MODES, SLIPS, Number, Pen, Rounding, rounded, spelled
from benchmarks.marking.problems import Problem
from benchmarks.marking.trees import ON_SQUARES

Page = dict[str, list[str]]


@dataclass(frozen=True)
class Attempt:
    sort: str  # "right", "mistake", "slip" or "near miss"
    how: str
    answer: Any
    working: dict[str, Any] = field(default_factory=dict)
    pen: Pen | None = None
    first_wrong: str | None = None
    page: Page = field(default_factory=dict)


class Pupil:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.luck = Random(problem.call)
        self.exact = Pen()
        problem.work(self.exact)
        self.habits = roundings(problem.decimals, problem.family == "Own tables")
        if problem.decimals == 0 and problem.family == "Own tables" and min(problem.cells) >= 10:
            whole = product(MODES, (False, True))
            self.habits += [Rounding(0, mode=mode, every_step=every) for mode, every in whole]
        self.honest = Honest(self._honest_runs())

    def attempts(self, right: int) -> Iterator[Attempt]:
        """So many right answers, drawn from all the habits, and the wrong ones."""
        yield from self.right_answers(right)
        yield from self.mistakes()
        yield from self.slips()
        yield from self.near_misses()

    def right_answers(self, count: int) -> Iterator[Attempt]:
        usual = self.luck.sample(self.habits, min(count, len(self.habits)))
        inside = Random(self.problem.call).sample(longhand(self.habits), count // 3)
        for rounding in [EXACT, *usual, *inside]:
            pen = self.run(rounding, seed=self.luck.randrange(3))
            if pen is None or self._reads_as_another_cell(pen) or self._reads_as_a_mistake(pen):
                continue
            as_text, with_working = self.luck.random() < 0.5, self.luck.random() < 0.5
            answer, working = self._hand_in(pen, self._page(pen), as_text)
            yield Attempt("right", str(rounding), answer, working if with_working else {})

    def mistakes(self) -> Iterator[Attempt]:
        for name in self.problem.mistakes or sorted(self.exact.known_mistakes):
            pen = self._careful_run(mistake=name)
            if pen is not None and self._answer_is_wrong(pen, self._page(pen)):
                yield self._wrong("mistake", name, pen, self._page(pen))

    def slips(self) -> Iterator[Attempt]:
        for sort in SLIPS:
            if not self.exact.chances[sort]:
                continue
            pen = self._careful_run(slip=(sort, self.luck.randint(1, self.exact.chances[sort])))
            if pen is None or pen.slipped is None:
                continue
            page = self._page(pen)
            how = f"{sort}: {float(pen.slipped[0]):g} to {float(pen.slipped[1]):g}"
            if self._answer_is_wrong(pen, page):
                yield self._wrong("slip", how, pen, page)
            first_wrong = self._first_wrong(pen, page)
            # A kind of one step has no working, and nothing to locate.
            if first_wrong and len(self.problem.all_fields) > 1:
                yield Attempt("slip", how, *self._hand_in(pen, page), pen, first_wrong, page)

    def near_misses(self) -> Iterator[Attempt]:
        if self.exact.groups is not None:
            groups = [list(group) for group in self.exact.groups]
            source, target = self.luck.sample(groups, 2)
            target.append(source.pop(self.luck.randrange(len(source))))
            if as_sets(groups) not in self.honest.groups:
                yield Attempt("near miss", "an object moved", [group for group in groups if group])
            return
        pen = self._careful_run() or self.exact
        for how in ("the last place", "the next cell", "the next fraction"):
            name = self.luck.choice(self.problem.fields)
            text = self._neighbour(how, pen.sheet[name][0], pen.rounding)
            if text is not None and not self.honest.gives(name, text):
                page = self._page(pen) | {name: [text]}
                yield replace(self._wrong("near miss", f"{how} in {name}", pen, page), pen=None)

    def made(self, mistake: str, attempt: Attempt) -> bool:
        """Whether the attempt is that mistake in every number of its working.

        Losing the sign in ad − bc is the very same act as adding the two products.
        """
        if attempt.pen is None:
            return False
        if attempt.pen.mistake == mistake:
            return True
        other = self.run(attempt.pen.rounding, mistake=mistake)
        return other is not None and (other.sheet, other.groups) == (
            attempt.pen.sheet,
            attempt.pen.groups,
        )

    def rounding_gives(self, attempt: Attempt) -> bool:
        """Whether rounding inside the steps gives each number of a wrong attempt too."""
        return self.exact.groups is None and all(
            self._honest_inside.gives(name, text)
            for name, texts in attempt.page.items()
            for text in texts
        )

    @cached_property
    def _honest_inside(self) -> Honest:
        """Some thousand runs, so it is made only for an attempt that the checker accepts."""
        habits = longhand(self.habits)
        if self.problem.topic in ON_SQUARES:
            habits = [replace(x, squares=way) for x in habits for way in ("new", "all", "none")]
        # A term that is too small to count may well be rounded away.
        runs = [self._worked(Pen(habit)) for habit in habits]
        for seed in range(1, 21):
            runs += [self.run(replace(habit, any_order=True), seed=seed) for habit in habits]
            runs += [self.run(x, seed=seed, fitful=True) for x in self.habits if x.every_step]
        return Honest([*self._honest_runs(), *filter(None, runs)])

    def run(self, rounding: Rounding, **faults: Any) -> Pen | None:
        """None if the work breaks down, or rounds a number away to 0. Nobody hands that in."""
        pen = self._worked(Pen(rounding, **faults))
        return pen if pen and not pen.lost_a_number else None

    def _worked(self, pen: Pen) -> Pen | None:
        try:
            self.problem.work(pen)
        except ArithmeticError:
            return None
        complete = pen.groups is not None or all(name in pen.sheet for name in self.problem.fields)
        return pen if complete else None

    def _careful_run(self, **faults: Any) -> Pen | None:
        """Wrong answers get enough digits for a tutor to tell what happened."""
        decimals = max(2, min(self.problem.decimals or 0, 5) + 1)
        habits = [Rounding(digits=4), Rounding(digits=4, every_step=True)]
        if self.problem.decimals is not None:
            habits += [Rounding(decimals), Rounding(decimals + 1, every_step=True)]
        pen = self.run(self.luck.choice(habits), **faults)
        return pen or self.run(habits[0], **faults)

    def _honest_runs(self) -> Iterator[Pen]:
        """More habits than are handed in, so that an answer called wrong is surely wrong."""
        carried = [habit for habit in self.habits if habit.every_step or habit.table]
        runs = [self.run(habit) for habit in (EXACT, *carried)]
        plain = [habit for habit in carried if not habit.terms and not habit.table]
        runs += [self.run(habit, seed=i + 1, fitful=True) for i, habit in enumerate(plain)]
        if self.problem.topic in ON_SQUARES:
            ways = product([x for x in carried if x.every_step and not x.terms], ("all", "none"))
            runs += [self.run(replace(habit, squares=squares)) for habit, squares in ways]
        if self.exact.met_tie:
            runs += [self.run(EXACT, seed=seed) for seed in range(1, 30)]
        return (pen for pen in runs if pen is not None)

    def _reads_as_another_cell(self, pen: Pen) -> bool:
        """2.2 for 2.24 is wrong by the course's rule if the table also has a 2.2."""
        cells = pen.cells
        if not cells:
            return False
        exact = self.run(EXACT, seed=pen.seed) or self.exact
        return any(
            right in cells and written in cells and written != right
            for name in self.problem.all_fields
            for right, value in zip(exact.sheet[name], pen.sheet[name], strict=True)
            for written in [pen.rounding.apply(value)]
        )

    def _reads_as_a_mistake(self, pen: Pen) -> bool:
        """So is 0.3 for 0.35, if a usual mistake gives exactly 0.3, and all the other numbers."""
        if pen.groups is not None:
            return False
        written = [pen.rounding.apply(pen.sheet[name][0]) for name in self.problem.fields]
        return written in self._mistaken_answers

    @cached_property
    def _mistaken_answers(self) -> list[list[Number]]:
        pens = [self.run(EXACT, mistake=name) for name in sorted(self.exact.known_mistakes)]
        fields = self.problem.fields
        right = [self.exact.sheet[name][0] for name in fields]
        answers = [[pen.sheet[name][0] for name in fields] for pen in pens if pen is not None]
        return [answer for answer in answers if answer != right]

    def _answer_is_wrong(self, pen: Pen, page: Page) -> bool:
        if pen.groups is not None:
            return as_sets(pen.groups) not in self.honest.groups
        return not all(self.honest.gives(name, page[name][0]) for name in self.problem.fields)

    def _first_wrong(self, pen: Pen, page: Page) -> str | None:
        """The first number that the slip changed, if it shows there as wrong."""
        without_slip = self._page(self.run(pen.rounding) or self.exact)
        for name, texts in page.items():
            if texts != without_slip.get(name):
                return None if all(self.honest.gives(name, text) for text in texts) else name
        return "groups" if pen.groups is not None and self._answer_is_wrong(pen, page) else None

    def _neighbour(self, how: str, value: Number, rounding: Rounding) -> str | None:
        if how == "the last place":
            places = max(rounding.places(value) or 0, 0)
            units = self.luck.choice([-5, -3, -2, 2, 3, 5])
            return spelled(rounded(value, places) + Fraction(units, 10**places), places)
        if how == "the next cell":
            others = [cell for cell in self.problem.cells if cell != value]
            return EXACT.text(min(others, key=lambda cell: abs(cell - value)))
        if 1 < value.denominator < 200:
            return f"{value.numerator}/{value.denominator + self.luck.choice([-1, 1])}"
        return None

    def _wrong(self, sort: str, how: str, pen: Pen, page: Page) -> Attempt:
        """An answer without its working."""
        answer = {name: texts for name, texts in page.items() if name in self.problem.fields}
        return Attempt(sort, how, self._hand_in(pen, page)[0], pen=pen, page=answer)

    def _page(self, pen: Pen) -> Page:
        names = [name for name in self.problem.all_fields if name in pen.sheet]
        return {name: [pen.rounding.text(value) for value in pen.sheet[name]] for name in names}

    def _hand_in(self, pen: Pen, page: Page, as_text: bool = True) -> tuple[Any, dict[str, Any]]:
        def entered(texts: list[str], as_list: bool) -> Any:
            if as_text:
                return "; ".join(texts)
            floats = [float(Fraction(text)) for text in texts]
            return floats if as_list or len(floats) > 1 else floats[0]

        working = {
            name: entered(texts, name.startswith("row "))
            for name, texts in page.items()
            if name not in self.problem.fields
        }
        if pen.groups is not None:
            return pen.groups, working
        return entered([page[name][0] for name in self.problem.fields], False), working
