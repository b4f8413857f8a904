"""The key to a calculation: each of its boxes is looked up in the lists of its own step."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from coursekit.commands.export.keys.key import (
    ALWAYS,
    NEVER,
    TYPED,
    Condition,
    Key,
    Suspects,
    among,
    blank,
    equals,
    every,
    some,
)
from coursekit.commands.export.keys.listed import Listed, fitting, marked, surely, tried
from coursekit.markup.digits import paper_places
from coursekit.practice.answers import Written
from coursekit.practice.diagnosis import not_yet, too_coarse
from coursekit.practice.either_sign import OPPOSITE_SIGN, EitherSign, entries_of
from coursekit.practice.feedback import NOT_ATTEMPTED, Feedback
from coursekit.practice.forms import Calculation, as_share, bare_percentage
from coursekit.practice.formulas import Step, walk
from coursekit.practice.marking import Mark, fits
from coursekit.practice.rounding import Results, Run
from coursekit.practice.task import Mistake

#: So many mixtures of rounded earlier numbers are followed into one box.
_MOST_MIXTURES = 125


def calculation_key(task: Calculation) -> Key:
    """Replies in the order of `Calculation.judge`, with no search for a slip."""
    boxes, key = _Boxes(task), Key(task.fields)
    steps = boxes.steps
    key.reply(every(boxes.blank.values()), NOT_ATTEMPTED)

    percentages = {step: boxes.holds(step, _percentages(boxes.honest[step])) for step in steps}
    meant = every(percentages[x] | boxes.fits(x, boxes.honest[x]) for x in steps)
    for step in task.asked:
        key.reply(percentages[step] & meant, bare_percentage(step.name, TYPED))

    suspects = [*boxes.suspects(task.mistakes), *boxes.suspects(task.rare_mistakes)]
    convicted = some(boxes.convicts(one) for one in (*task.mistakes, *task.rare_mistakes))
    alone, beside_mistakes = _Marks(boxes, []), _Marks(boxes, task.mistakes)
    in_doubt, right = ~convicted & every(alone.passes.values()), beside_mistakes.right
    for k, step in enumerate(steps):
        wrong, earlier = ~beside_mistakes.passes[step], steps[:k]
        key.reply(wrong & in_doubt, too_coarse(task.working, step, TYPED))
        sound = every(right[x] for x in earlier)
        key.reply(wrong & sound, not_yet([x.name for x in earlier], step.name, TYPED), *suspects)
        key.reply(wrong & ~sound, not_yet([], step.name, TYPED), *suspects)
    for step in steps:
        key.reply(~boxes.blank[step] & ~right[step], too_coarse(task.working, step, TYPED))
    for step in task.asked:
        key.reply(boxes.blank[step], Feedback(None, f"Right so far. Go on with {step.name}."))
    key.reply(some(boxes.turned.values()), Feedback(True, f"Correct. {OPPOSITE_SIGN}"))
    key.reply(ALWAYS, Feedback(True, "Correct."))
    return key


class _Boxes:
    """What can be asked about the box of each step."""

    def __init__(self, task: Calculation) -> None:
        self.working, self._box = task.working, {step: k for k, step in enumerate(task.asked)}
        self.steps = [step for step in self.working.steps if step in self._box]
        self.blank = {step: blank(self._box[step]) for step in self.steps}
        self.honest = {step: self.working.honest(step) for step in self.steps}
        #: Whether the vector that a step belongs to is given with the opposite sign.
        self.turned: dict[Step, Condition] = {}
        for vector in task.vectors if isinstance(task, EitherSign) else ():
            lists = {x: -marked(self.honest[x]).not_wrong for x in entries_of(vector)}
            opposite = every(self.blank[x] | among(self._box[x], lists[x]) for x in lists)
            self.turned |= dict.fromkeys(vector, opposite & some(~self.blank[x] for x in lists))
        self.sequels = {step: list(self._from_rounded(step)) for step in self.steps}

    def holds(self, step: Step, numbers: Listed) -> Condition:
        box, turned = self._box[step], self.turned.get(step, NEVER)
        if turned is NEVER:
            return among(box, numbers)
        return (turned & among(box, -numbers)) | (~turned & among(box, numbers))

    def fits(self, step: Step, results: Results) -> Condition:
        """The box is blank, or the method with these results gives its number."""
        return self.blank[step] | self.holds(step, fitting(results))

    def convicts(self, mistake: Mistake) -> Condition:
        run = self.working.mistaken(mistake)
        return every(self.blank[x] | self.holds(x, surely(run.results(x))) for x in self.steps)

    def suspects(self, mistakes: Sequence[Mistake]) -> list[Suspects]:
        """The mistakes as they are usually made, and then as they are made in other ways."""

        def gives(run: Run) -> Condition:
            return every(self.fits(step, run.results(step)) for step in self.steps)

        return [
            [(gives(self.working.mistaken(one)), one) for one in mistakes],
            [(some(map(gives, self.working.otherwise(one))), one) for one in mistakes],
        ]

    def earlier(self, step: Step) -> list[Step]:
        return [x for x in walk([step.formula]) if isinstance(x, Step) and x in self._box]

    def _from_rounded(self, step: Step) -> Iterator[tuple[Condition, Results]]:
        """What a step comes to from earlier boxes that are each rounded in a way of their own."""
        used = set(walk([step.formula], self._box))
        numbers = {x: self._right_numbers(x) for x in self.steps if x in used}
        if math.prod(map(len, numbers.values())) > _MOST_MIXTURES:
            numbers = {x: self._roundings(x) for x in numbers}
        choices = {x: found for x, found in numbers.items() if len(found) > 1}
        mixtures = list(product(*choices.values()))
        if len(mixtures) > _MOST_MIXTURES:
            mixtures = list(zip(*choices.values(), strict=False))
        for values in mixtures if choices else ():
            written = dict(zip(choices, values, strict=True))
            when = every(self._is(x, value) for x, value in written.items())
            yield when, self.working.from_numbers(step, written)

    def _roundings(self, step: Step) -> list[float]:
        usual = paper_places(step.value, self.honest[step].habits.typed)
        return list({round(step.value, usual + more): None for more in (0, 1, 2, -1)})

    def _right_numbers(self, step: Step) -> list[float]:
        usual = paper_places(step.value, self.honest[step].habits.typed)
        right = marked(self.honest[step]).right
        return list({x: None for more in (0, 1, 2, -1) for x in right.with_places(usual + more)})

    def _is(self, step: Step, value: float) -> Condition:
        box, turned = self._box[step], self.turned.get(step, NEVER)
        return (turned & equals(box, -value)) | (~turned & equals(box, value))


class _Marks:
    """The conditions for the marks that `Working.marks` gives, beside some mistakes."""

    def __init__(self, boxes: _Boxes, mistakes: Sequence[Mistake]) -> None:
        self.right: dict[Step, Condition] = {}
        #: The box holds no wrong number, or rests on one that is too coarse to mark.
        self.passes: dict[Step, Condition] = {}
        for step in boxes.steps:
            rivals = boxes.working.rivals(step, mistakes)
            unsettled = some(~boxes.blank[x] & ~self.right[x] for x in boxes.earlier(step))
            ways = [(ALWAYS, boxes.honest[step])]
            ways += [(when & ~unsettled, results) for when, results in boxes.sequels[step]]
            lists = [(when, marked(results, rivals)) for when, results in ways]
            self.right[step] = some(when & boxes.holds(step, x.right) for when, x in lists)
            not_wrong = some(when & boxes.holds(step, x.not_wrong) for when, x in lists)
            self.passes[step] = boxes.blank[step] | not_wrong | unsettled


def _percentages(honest: Results) -> Listed:
    """The ways to write a share as a percentage with no % after it."""

    def judge(written: Written) -> Mark:
        share = as_share(written, honest.values[0])
        return Mark.RIGHT if share and fits(share, honest) else Mark.WRONG

    return tried(judge, honest, shift=2).right if abs(honest.values[0]) <= 1 else Listed(0, ())
