"""Forms in which to do exercises without writing code."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as ipw

from coursekit.controls.base import WRAPPING, Control, answer_box, bar, button, point_at
from coursekit.drawing.layout import FULL_WIDTH
from coursekit.markup.html import Html, join
from coursekit.practice.catalogue import exercise
from coursekit.practice.coding import Coding
from coursekit.practice.feedback import Feedback, Passage, Picture
from coursekit.practice.forms import Choice, Grouping
from coursekit.practice.record.file import Record
from coursekit.practice.record.noting import Sitting
from coursekit.practice.record.place import student_record
from coursekit.practice.task import Task

_BOX = "84px"


def reply_to(task: Task, answer: Sequence[Any], working: Any = None) -> Feedback:
    """The verdict on what was typed in boxes. How to write it in Python would only puzzle."""
    feedback = task.check(answer, working=working, record=False)
    return replace(feedback, message=feedback.objection or feedback.message)


def question(task: Task, heading: Picture, in_steps: bool = False) -> Html:
    """A question as a form puts it, with any word that its boxes need."""
    notes = [task.shape] if isinstance(task, Grouping) else []
    if in_steps:
        notes.append(task.working_shape)
    return Passage(heading, task.question, *notes).html


def _in_columns(task: Task) -> dict[str, str]:
    """A layout in which the working reads down each column, or has a line for each merge."""
    grid = {"display": "grid", "grid_gap": "0 20px", "justify_content": "flex-start"}
    if task.steps_are_rows:
        return grid | {"grid_template_columns": "auto auto"}
    names = task.all_fields
    column = 8 * len("".join(names)) // len(names) + 130  # pixels, with the box
    rows = math.ceil(len(names) / max(2, FULL_WIDTH // column))
    return grid | {"grid_auto_flow": "column", "grid_template_rows": f"repeat({rows}, auto)"}


class Form(Control):
    """One problem at a time: boxes for the answer, then Check, Hint, Solution and New problem.

    "Show my working" adds a box for each step on the way.
    """

    #: What the student's record calls this form.
    source = "form"

    def __init__(self, task: Task, record: Record | None = None) -> None:
        super().__init__("Exercise")
        self._record = student_record() if record is None else record
        self.boxes, self.reply = bar(), ipw.HTML()
        self.check = button("Check", self.judge, "90px", reads_inputs=True, button_style="primary")
        self.hint = button("Hint", self.give_hint, "90px")
        self.solution = button("Solution", self.give_solution, "90px")
        self.another = button("New problem", self.move_on, "130px")
        self.working = ipw.ToggleButton(description="Show my working", layout={"width": "160px"})
        self.working.observe(lambda _: self.lay_out(), "value")
        self.buttons = bar(self.check, self.working, self.hint, self.solution, self.another)
        self.arrange(self.view, self.boxes, self.buttons, self.reply)
        self.add_class("ck-form")
        self.pose(task)

    def pose(self, task: Task) -> None:
        if isinstance(task, Coding):
            raise ValueError(
                f"{task.kind!r} asks for a function, so it has no form. "
                f"Use task = ck.exercise({task.kind!r}) and then task.check(your_function)."
            )
        self.task, self._hints = task, dict[Html, None]()
        self.sitting = Sitting(task.kind, str(task.seed), self.source, self._record)
        self.reply.value = ""
        self.inputs: list[ipw.ValueWidget]
        if isinstance(task, Choice):
            style = {"button_width": "56px"}
            self.inputs = [ipw.ToggleButtons(options=list(task.options), value=None, style=style)]
        else:
            width = "220px" if isinstance(task, Grouping) else _BOX
            self.inputs = [answer_box(name, self.judge, width) for name in task.fields]
        for box in self.inputs:
            box.add_class("ck-answer")
        #: The boxes for the working, by the name of each step. They are made when first wanted.
        self.steps: dict[str, ipw.Text] = {}
        self.working.layout.display = None if task.steps else "none"
        self.lay_out()

    def lay_out(self) -> None:
        task, in_steps = self.task, self.working.value and self.task.steps
        boxes = dict(zip(task.fields, self.inputs, strict=True))
        if in_steps:
            width = "150px" if task.steps_are_rows else _BOX
            self.steps = self.steps or {x: answer_box(x, self.judge, width) for x in task.steps}
            boxes |= self.steps
        self.view.value = question(task, self.heading(), bool(in_steps))
        self.boxes.layout = _in_columns(task) if in_steps else WRAPPING
        (self.boxes.add_class if in_steps else self.boxes.remove_class)("ck-steps")
        self.boxes.children = [boxes[name] for name in task.all_fields if name in boxes]

    def heading(self) -> Picture:
        return self.task.heading

    def verdict(self) -> Feedback:
        """The verdict on what the boxes hold, which is neither shown nor recorded."""
        steps = {name: box.value for name, box in self.steps.items() if self.working.value}
        return reply_to(self.task, [box.value for box in self.inputs], steps)

    def judge(self) -> Feedback:
        feedback = self.verdict()
        self.sitting.verdict(feedback, self.task.mistakes, [box.value for box in self.inputs])
        self.reply.value = join(Html(feedback._repr_html_()), *self._hints)
        for name, box in [*zip(self.task.fields, self.inputs, strict=True), *self.steps.items()]:
            point_at(box, name == feedback.step)
        return feedback

    def give_hint(self) -> None:
        self.sitting.help()
        self._hints[self.task.hint().html] = None
        self.reply.value = join(*self._hints)

    def give_solution(self) -> None:
        self.sitting.help()
        self.reply.value = self.task.solution().html

    def move_on(self) -> None:
        self.pose(exercise(self.task.kind))


def practice(kind: str, seed: int | None = None) -> Form:
    """Show a problem in a form, with as many more of the same kind as you like.

    >>> form = practice("single_row", seed=1)
    >>> for box, value in zip(form.inputs, form.task.answer):
    ...     box.value = str(value)
    >>> form.judge()
    ✓ Correct.
    """
    return Form(exercise(kind, seed))
