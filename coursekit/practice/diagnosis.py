"""What a tutor says about wrong work: where it first goes wrong, what is sound, and why.

A cause is named only if it explains every number that the student gave, and no other cause does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from coursekit.markup.text import listing
from coursekit.practice.feedback import Feedback
from coursekit.practice.formulas import Step, walk
from coursekit.practice.marking import Mark, is_surely
from coursekit.practice.slips import Slip
from coursekit.practice.task import Mistake
from coursekit.practice.working import Work, Working

SHOW_WORKING = "Show your working, and the first wrong step can be found."
NO_KNOWN_MISTAKE = "It fits none of the usual mistakes."
SEVERAL_MISTAKES = "More than one mistake gives this."
SHUFFLED = "These are the right numbers in another order. Read the label of each box."
_SIGNS = {Mark.RIGHT: True, Mark.WRONG: False, Mark.FOLLOWS: False, Mark.COARSE: None}


def first_marked(marks: Mapping[Step, Mark], wanted: Mark) -> Step | None:
    return next((step for step, found in marks.items() if found is wanted), None)


def signs(marks: Mapping[Step, Mark]) -> dict[str, bool | None]:
    """The marks as a `Feedback` holds them."""
    return {step.name: _SIGNS[found] for step, found in marks.items()}


def another_digit(name: str, written: object, on_the_way: bool) -> Feedback:
    """The reply to a number that is rounded too far to mark, at the end or `on_the_way` too."""
    if on_the_way:
        ask = f"Keep more digits in {name}, and on the way to it: {written} is too rough"
    else:
        ask = f"Give one more digit of {name}: {written} is rounded too far"
    return Feedback(None, f"{ask} to tell if it is right.", step=name)


def too_coarse(working: Working, step: Step, written: object) -> Feedback:
    """Ask for more digits of a step, and on the way too if rounding there can change it."""
    return another_digit(step.name, written, on_the_way=working.honest(step).spread(kept=0) > 0)


def not_yet(right: Sequence[str], name: str, written: object) -> Feedback:
    """The verdict on a wrong number, after those that are `right`."""
    sound = listing(right) if len(right) <= 3 else f"{len(right)} earlier numbers"
    opening = f"You have {sound} right, but" if right else "Not yet:"
    return Feedback(False, f"{opening} {name} is not {written}.", step=name)


def fault_in(
    working: Working, work: Work, mistakes: Sequence[Mistake], rare: Sequence[Mistake] = ()
) -> Feedback | None:
    """The reply to some numbers, or None if each of them is right."""

    def in_doubt(step: Step, marks: Mapping[Step, Mark]) -> Feedback:
        return replace(too_coarse(working, step, work[step]), marks=signs(marks))

    marks = working.marks(work, mistakes)
    wrong = first_marked(marks, Mark.WRONG)
    if wrong is None:
        coarse = first_marked(marks, Mark.COARSE)
        return None if coarse is None else in_doubt(coarse, marks)

    right = [x.name for x, found in marks.items() if x.turn < wrong.turn and found is Mark.RIGHT]
    suspects = working.suspects(mistakes, work) or working.suspects(rare, work)
    convicted = any(working.convicts(mistake, work) for mistake in suspects)
    if not convicted and Mark.WRONG not in working.marks(work).values():
        # It may be a mistake's number only by rounding, since none is sure to give the others.
        doubts = {x: Mark.COARSE if found is Mark.WRONG else found for x, found in marks.items()}
        return in_doubt(wrong, doubts)
    verdict = not_yet(right, wrong.name, work[wrong])
    if not suspects and _are_shuffled(working, work, marks):
        return replace(verdict, message=f"{verdict.message} {SHUFFLED}", marks=signs(marks))
    reply = cause(working, work, wrong, suspects)
    words = [
        verdict.message,
        reply.message,
        "" if reply.mistake else credit(working, work, marks, wrong),
    ]
    return replace(reply, message=" ".join(filter(None, words)), marks=signs(marks))


def _are_shuffled(working: Working, work: Work, marks: Mapping[Step, Mark]) -> bool:
    """Whether the wrong numbers have only changed places with one another."""
    wrong = [step for step, found in marks.items() if found is not Mark.RIGHT]
    written = sorted((work[step] for step in wrong), key=lambda x: x.value)
    pairs = zip(written, sorted(wrong, key=lambda step: step.value), strict=True)
    return len(wrong) > 1 and all(is_surely(x, working.honest(step)) for x, step in pairs)


def credit(working: Working, work: Work, marks: Mapping[Step, Mark], wrong: Step) -> str:
    """What is sound after the first wrong step."""
    later = {
        step.name: Mark.FOLLOWS if found is Mark.WRONG and working.follows(step, work) else found
        for step, found in marks.items()
        if step.turn > wrong.turn
    }
    follow = [name for name, found in later.items() if found is Mark.FOLLOWS]
    right = [name for name, found in later.items() if found is Mark.RIGHT]
    if follow and Mark.WRONG not in later.values():
        return "From there on, your work is right for your own numbers."
    if follow:
        return f"For your own numbers, you have {listing(follow, 3)} right."
    return f"You have {listing(right, 3)} right." if right else ""


def cause(working: Working, work: Work, wrong: Step, suspects: Sequence[Mistake]) -> Feedback:
    """Why a step is wrong, given the usual mistakes that explain all of the work."""
    if len(suspects) == 1:
        return replace(usual_cause(suspects), step=wrong.name)
    # With every number that the step uses in view, there is no more working to ask for.
    hidden = [x for x in walk([wrong.formula], work) if isinstance(x, Step) and x not in work]
    ask = SHOW_WORKING if hidden else "Work that step again."
    if suspects:
        return replace(usual_cause(suspects, ask), step=wrong.name)
    return replace(_slip_cause(working.slips(work, wrong), wrong, work, ask), step=wrong.name)


def usual_cause(suspects: Sequence[Mistake], ask: str = "") -> Feedback:
    """Name the one usual mistake that fits, or say that several do."""
    if len(suspects) == 1:
        return Feedback(False, suspects[0].diagnosis, suspects[0].name)
    causes = " ".join(f"({k}) {one.diagnosis}" for k, one in enumerate(suspects[:3], start=1))
    return Feedback(False, f"{SEVERAL_MISTAKES} {causes} {ask}")


def _slip_cause(slips: Sequence[Slip], wrong: Step, work: Work, ask: str) -> Feedback:
    if not slips:
        return Feedback(False, f"{NO_KNOWN_MISTAKE} {ask}")
    likeliest, places = slips[0], {slip.step for slip in slips}
    where = "" if likeliest.step is wrong else f", in {likeliest.step.name},"
    if likeliest.common and len(slips) == 1:
        words = f"One slip explains all of your numbers: you get them if{where} {likeliest.words}."
        return Feedback(False, words, slip=likeliest.words)
    if likeliest.common and places == {wrong}:
        words = f"A slip in that one step would explain it: for example, if {likeliest.words}."
    elif likeliest.common:
        words = f"Several slips fit. For one, you would get this if{where} {likeliest.words}."
    elif places == {wrong}:
        words = "It fits none of the usual mistakes, but a slip in that one step would explain it."
    else:
        names = [step.name for step in sorted(places, key=lambda step: step.turn)]
        words = (
            f"It fits none of the usual mistakes. A slip in {listing(names, 3, 'or')} would fit."
        )
    return Feedback(False, f"{words} {ask}")
