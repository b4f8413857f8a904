"""A stepper with the roles swapped: it asks the student for each choice and each number."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import ipywidgets as ipw

from coursekit.controls.base import Control, answer_box, bar, button, point_at
from coursekit.controls.form import reply_to
from coursekit.drawing.story import MOST_BY_HAND
from coursekit.markup.labels import shortened_apart
from coursekit.practice.forms import Calculation
from coursekit.practice.formulas import Step, walk
from coursekit.practice.record.entries import fingerprint
from coursekit.practice.record.noting import ANY_TURN, Sitting

_SIGNS = {True: "✓", False: "✗", None: "?"}
_LONGEST_LABEL = 40
#: The last word of a turn.
FLAWLESS, TRY_AGAIN = "Not one slip!", "Now try it with no slip and no help."


def require_by_hand(n: int, remedy: str) -> None:
    """Refuse more objects than anyone would work through by hand."""
    if n > MOST_BY_HAND:
        raise ValueError(
            f"Your turn takes at most {MOST_BY_HAND} objects, and there are {n}. "
            f"Keep some of them with {remedy}."
        )


def toggles(options: Mapping[int, str], only_one: bool) -> dict[int, ipw.ToggleButton]:
    """Buttons that stay down. With `only_one`, pressing one lets the others go."""
    # Buttons, since JupyterLab takes keys pressed in a menu as commands to edit the notebook.
    layout = {"width": "auto", "min_width": "44px"}
    made = {key: ipw.ToggleButton(description=text, layout=layout) for key, text in options.items()}

    def pressed(change: dict) -> None:
        change["owner"].icon = "check" if change["new"] else ""
        for other in made.values() if only_one and change["new"] else ():
            other.value = other is change["owner"]

    for toggle in made.values():
        toggle.observe(pressed, "value")
    return made


def pressed_of(buttons: Mapping[int, ipw.ToggleButton]) -> list[int]:
    """The keys of the buttons that are down."""
    return [key for key, toggle in buttons.items() if toggle.value]


@dataclass(frozen=True)
class Numbers:
    """A question that is answered in a row of boxes, one for each number that `task` asks for."""

    task: Calculation
    labels: Sequence[str]
    #: The right numbers as the stepper writes them, and their arithmetic.
    answers: Sequence[str]
    worked: Sequence[str]
    #: Draws the picture with a sentence, some lines, and what is known so far of each number.
    show: Callable[[str, Sequence[str], Sequence[str]], None]
    #: Goes on, once all are right.
    then: Callable[[], None]


@dataclass(frozen=True)
class Pick:
    """A question that is answered by pressing one button. Any of `right` will do, as at a tie."""

    lead: str
    options: Mapping[int, str]
    right: Sequence[int]
    question: str
    #: What "Show me" says of the first right answer, and what is said of any wrong one.
    reason: str
    objection: str
    #: Draws the picture with a sentence and some lines.
    show: Callable[[str, Sequence[str]], None]
    #: Goes on from the answer.
    then: Callable[[int], None]
    #: The arithmetic that "Show me" adds, in place of the lines that stood there.
    worked: Sequence[str] = ()


@dataclass(frozen=True)
class Presses:
    """The buttons with which a question is answered, in rows that each have a word before them."""

    rows: Sequence[tuple[str, Sequence[ipw.ToggleButton]]]
    #: Each right answer, as the positions among `buttons` of those that are down.
    right: Sequence[tuple[int, ...]]

    @property
    def buttons(self) -> list[ipw.ToggleButton]:
        return [toggle for _, row in self.rows for toggle in row]


class YourTurn(Control):
    """Check, Show me and Start again, around one question at a time.

    A subclass asks its first question in `begin`, and each answer leads it to the next.
    """

    #: The kind of exercise for which a turn counts in the student's record.
    kind = ANY_TURN

    def __init__(self) -> None:
        super().__init__("Your turn")
        self.groups: dict[int, ipw.ToggleButton] = {}
        self.cells: list[ipw.Text] = []
        #: What is being asked, or None at the end.
        self.question: Numbers | Presses | None = None
        #: Boxes for the numbers on the way, which appear when a wrong answer has no one cause.
        self.working: dict[str, ipw.Text] = {}
        self.check = button("Check", self.judge, "90px", reads_inputs=True, button_style="primary")
        self.reveal = button("Show me", self.give_away, "100px")
        self.again = button("Start again", self.start_again, "110px")
        self.entries = bar()
        self.arrange(bar(self.entries, bar(self.check, self.reveal, self.again)), self.view)
        self.start_again()

    def begin(self) -> None:
        """Forget any work, and ask the first question."""
        raise NotImplementedError

    def start_again(self) -> None:
        # The first question must not take the keyboard away from the notebook.
        self.slips, self.finished, self._under_way = 0, False, False
        self.begin()
        self._under_way = True
        # The first picture holds the data, and so tells this problem from any other.
        self.sitting = Sitting(self.kind, fingerprint(self.view.value), "turn")

    def judge(self) -> None:
        self._judge()

    def give_away(self) -> None:
        """Fill in the right answer, for the student to look at before going on."""
        self.slips += 1
        self.sitting.help()
        self._give_away()

    def ask(
        self,
        question: Numbers | Presses,
        entries: Sequence[ipw.Widget],
        first: ipw.DOMWidget,
        judge: Callable[[], None],
        give_away: Callable[[], None],
    ) -> None:
        """Put up the inputs of a question, and say what Check and Show me now do."""
        self.question, self.groups, self.cells, self.working = question, {}, [], {}
        self.entries.children = tuple(entries)
        self._judge, self._give_away = judge, give_away
        self.check.disabled = self.reveal.disabled = False
        if self._under_way:
            first.focus()  # whatever had the keyboard is gone

    def ask_to_pick(self, praise: str, pick: Pick, lines: Sequence[str] = ()) -> None:
        """Offer some buttons, of which one is to be pressed."""

        def give_away() -> None:
            self.press(pick.right[0])
            pick.show(f"{pick.reason} Press Check.", pick.worked or lines)

        def judge(picked: list[int]) -> None:
            if not picked:
                pick.show(f"{pick.question} Press one answer above, then Check.", lines)
            elif picked[0] in pick.right:
                pick.then(picked[0])
            else:
                self.slip()
                pick.show(f"✗ {pick.objection}", lines)

        self.ask_to_press(pick.lead, pick.options, [[key] for key in pick.right], judge, give_away)
        pick.show(f"{praise} {pick.question}", lines)

    def ask_to_press(
        self,
        lead: str,
        options: Mapping[int, str],
        right: Sequence[Sequence[int]],
        judge: Callable[[list[int]], None],
        give_away: Callable[[], None],
    ) -> None:
        """Offer some buttons. `judge` gets the keys of those that are down."""
        buttons = toggles(options, only_one=len(right[0]) == 1)
        positions = [tuple(sorted(map(list(options).index, keys))) for keys in right]
        question = Presses([(lead, list(buttons.values()))], positions)
        entries = [ipw.Label(lead), *buttons.values()]
        self.ask(question, entries, entries[1], lambda: judge(pressed_of(buttons)), give_away)
        self.groups = buttons

    def press(self, *keys: int) -> None:
        """Put these buttons down, and let the others go."""
        for key, toggle in self.groups.items():
            toggle.value = key in keys

    def slip(self, mistake: str = "", diagnosis: str = "") -> None:
        """Count a wrong choice, which may be a usual mistake, and take it back."""
        self.slips += 1
        self.sitting.wrong(mistake, diagnosis)
        self.press()

    def ask_for_numbers(self, text: str, numbers: Numbers, lines: Sequence[str] = ()) -> None:
        """Offer a box for each number."""
        # As wide for one answer as for another, so that the boxes hint at none of them.
        width = f"{max(64, 9 * max(map(len, numbers.answers)) + 24)}px"
        labels = shortened_apart(numbers.labels, _LONGEST_LABEL)
        boxes = [answer_box(label, self.judge, width) for label in labels]
        judge, give_away = partial(self._judge_numbers, numbers), partial(self._fill_in, numbers)
        self.ask(numbers, boxes, boxes[0], judge, give_away)
        self.cells = boxes
        numbers.show(text, lines, ["?"] * len(boxes))

    def finish(self) -> str:
        """Take the inputs away, and give a last word on how it went."""
        self.question, self.groups, self.cells, self.entries.children = None, {}, [], ()
        self.finished = self.check.disabled = self.reveal.disabled = True
        self.again.focus()
        if self._under_way:
            self.sitting.helped = bool(self.slips)
            self.sitting.right()
        return TRY_AGAIN if self.slips else FLAWLESS

    def _fill_in(self, numbers: Numbers) -> None:
        self._offer_working([])
        for box, answer in zip(self.cells, numbers.answers, strict=True):
            box.value = answer
            point_at(box, False)
        text = "Follow the arithmetic below, then press Check to go on."
        numbers.show(text, numbers.worked, numbers.answers)

    def _judge_numbers(self, numbers: Numbers) -> None:
        task = numbers.task
        boxes = dict(zip(task.fields, self.cells, strict=True)) | self.working
        typed = {name: box.value.strip() for name, box in boxes.items()}
        answer = [typed[name] for name in task.fields]
        verdict = reply_to(task, answer)
        # Right answers go on, whatever was left in the working.
        if verdict.correct:
            return numbers.then()
        if self.working:
            verdict = reply_to(task, answer, {name: typed[name] for name in self.working})
        if verdict.correct is False and verdict.readable:
            self.slips += 1
            self.sitting.verdict(verdict, task.mistakes, answer)
            if verdict.step in task.fields and not (verdict.mistake or verdict.slip):
                wrong = task.asked[task.fields.index(verdict.step)]
                needed = {step.name for step in walk([wrong]) if isinstance(step, Step)}
                self._offer_working([name for name in task.steps if name in needed])
        for name, box in boxes.items():
            point_at(box, name == verdict.step)
        signs = {name: _SIGNS[verdict.marks.get(name)] for name in boxes}
        lines = [f"{signs[name]} {name} = {text[:24] or '?'}" for name, text in typed.items()]
        known = [
            right if signs[name] == "✓" else signs[name]
            for name, right in zip(task.fields, numbers.answers, strict=True)
        ]
        return numbers.show(repr(verdict), lines, known)

    def _offer_working(self, names: Sequence[str]) -> None:
        self.working = {
            name: self.working.get(name) or answer_box(name, self.judge, "84px") for name in names
        }
        self.entries.children = (*self.cells, *self.working.values())
