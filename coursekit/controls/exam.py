"""A mock exam: a paper of problems, of which nothing is said until it is handed in."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as ipw

from coursekit.controls.base import bar, button, with_links
from coursekit.controls.form import Form
from coursekit.markup.html import Html, block, join, tag
from coursekit.markup.tables import Table
from coursekit.markup.text import counted, listing
from coursekit.practice.answers import is_blank
from coursekit.practice.feedback import NOT_ATTEMPTED, Feedback, Passage, Picture
from coursekit.practice.record.file import Record
from coursekit.practice.record.picture import lesson_link
from coursekit.practice.task import Task

SIZES = (3, 6, 9, 12)
_RULES = (
    "The problems are spread over the lessons that you have chosen above, and do not say which "
    "they come from. Work on paper, answer in any order, and change an answer as often as you "
    "like. Nothing is marked until you hand in. Then each right answer earns one mark, and you "
    "are told where the others went wrong."
)


class Question(Form):
    """A form that keeps silent until it is marked. Until then, Enter calls `go_on`."""

    source = "exam"

    def __init__(self, task: Task, record: Record, number: int, go_on: Callable[[], None]) -> None:
        self.number, self._go_on, self.is_open = number, go_on, True
        super().__init__(task, record)
        self.buttons.layout.display = self.another.layout.display = "none"
        self.remove_class("ck-form")  # it stands inside one

    def heading(self) -> Picture:
        text = f"Problem {self.number}"
        return Picture(tag("b", text), text) if self.is_open else super().heading()

    def is_blank(self) -> bool:
        return is_blank([box.value for box in self.inputs])

    def judge(self) -> Feedback:
        if not self.is_open:
            return super().judge()
        self._go_on()
        return NOT_ATTEMPTED

    def mark(self) -> Feedback:
        """Judge the answer, and offer the working, the hints and the solution."""
        self.is_open, self.buttons.layout.display = False, None
        self.lay_out()
        return self.judge()


class Exam(ipw.VBox):
    """Start, then a button for each problem and Hand in, and at last the marks.

    It calls `changed` when a paper is set, marked or put away.
    """

    def __init__(
        self,
        new_paper: Callable[[int], Sequence[Task]],
        record: Record,
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        self._new_paper, self._record, self._changed = new_paper, record, changed
        self.questions: list[Question] = []
        self.verdicts: list[Feedback] = []
        self.size = ipw.ToggleButtons(options=SIZES, value=6, style={"button_width": "48px"})
        self.start = button("Start the exam", self.begin, "150px", button_style="primary")
        self.hand_in = button(
            "Hand in", self._offer, "110px", reads_inputs=True, button_style="primary"
        )
        self.marks = button("Marks", self.show_marks, "90px", button_style="primary")
        self.again = button("Another exam", self.put_away, "140px")
        self.anyway = button("Hand in anyway", self.finish, "150px", reads_inputs=True)
        self.warning = bar()
        self._show_rules()

    def put_away(self) -> None:
        self.questions = []
        self._show_rules()
        self._changed()

    def _show_rules(self) -> None:
        choice = bar(ipw.Label("Problems"), self.size, self.start)
        rules = ipw.HTML(Passage(_RULES).html, layout={"max_width": "760px"})
        self.children: tuple[ipw.Widget, ...] = (rules, choice)

    def begin(self) -> None:
        self.questions = [
            Question(task, self._record, k + 1, partial(self._go_on, k))
            for k, task in enumerate(self._new_paper(self.size.value))
        ]
        self.tabs = [
            button(str(k + 1), partial(self.turn_to, k), "56px", reads_inputs=True)
            for k in range(len(self.questions))
        ]
        self.verdicts, self._began = [], time.time()
        self._top = bar(ipw.Label("Problem"), ipw.HBox(self.tabs), self.hand_in)
        self.turn_to(0)
        self._changed()
        self.questions[0].inputs[0].focus()

    def turn_to(self, place: int) -> None:
        self.warning.children = ()
        self._highlight(place)
        self.children = (self._top, self.warning, self.questions[place])

    def _go_on(self, place: int) -> None:
        """Enter goes to the next problem once every box is filled."""
        empty = [box for box in self.questions[place].inputs if not box.value.strip()]
        if empty:
            empty[0].focus()
        elif place + 1 < len(self.questions):
            self.turn_to(place + 1)
            self.questions[place + 1].inputs[0].focus()
        else:
            self._highlight(place)
            self.hand_in.focus()

    def _highlight(self, place: int | None) -> None:
        for k, (tab, question) in enumerate(zip(self.tabs, self.questions, strict=True)):
            tab.button_style = "info" if k == place else ""
            if self.verdicts:
                tab.icon = "check" if self.verdicts[k] else "times"
            else:
                tab.icon = "" if question.is_blank() else "pencil"

    def _loose_ends(self) -> str:
        """What an invigilator might point out, which tells nothing of right and wrong."""
        empty = [x.number for x in self.questions if not all(box.value for box in x.inputs)]
        remarks = [f"There is an empty answer in problem {listing(empty, 12)}."] if empty else []
        for question in self.questions:
            if not (verdict := question.verdict()).readable:
                remarks.append(f"Problem {question.number} cannot be read: {verdict.message}")
        return "\n".join(remarks[:3])

    def _offer(self) -> None:
        if loose_ends := self._loose_ends():
            remark = ipw.HTML(Feedback(None, loose_ends)._repr_html_())
            self.warning.children = (remark, self.anyway)
        else:
            self.finish()

    def finish(self) -> None:
        """Mark the paper as it stands."""
        if self.verdicts:  # a double click
            return
        self.verdicts = [question.mark() for question in self.questions]
        self.mark_sheet = self._written_marks(round((time.time() - self._began) / 60))
        self._sheet = with_links(self.mark_sheet)
        self._top.children = (*self._top.children[:-1], self.marks, self.again)
        self.show_marks()
        self.marks.focus()
        self._changed()

    def show_marks(self) -> None:
        self._highlight(None)
        self.children = (self._top, self._sheet)

    def _written_marks(self, minutes: int) -> Html:
        rows = [
            [question.number, lesson_link(question.task.kind), int(bool(verdict)), _remark(verdict)]
            for question, verdict in zip(self.questions, self.verdicts, strict=True)
        ]
        total = tag("b", f"{sum(map(bool, self.verdicts))} out of {len(rows)}")
        taken = counted(minutes, "minute") if minutes else "under a minute"
        lead = join(total, f", in {taken}. Press a problem's number to mend it or see it solved.")
        wide = {(0, 1): "width:290px"}
        table = Table(["", "topic", "mark", "remark"], rows, align="left", styles=wide)
        return block(
            tag("div", lead, style="font-size:18px;margin:6px 0"),
            table.grid(
                "font-size:15px;line-height:1.25;table-layout:auto",
                "padding:3px 8px;max-width:none",
            ),
        )


def _remark(verdict: Feedback) -> str:
    return "✓ Correct." if verdict else repr(verdict)
