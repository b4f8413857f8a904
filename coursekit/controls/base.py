"""What all controls share: a view that is redrawn in place, and a picture for reading offline."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as ipw

from coursekit.controls.ahead import Ahead
from coursekit.controls.catching_up import act
from coursekit.drawing.layout import still
from coursekit.drawing.story import Story
from coursekit.markup.html import Html, block, escape, tag

# Larger type than Jupyter's own, for the back of a lecture room.
_STYLE = """<style>
.ck-control { --jp-widgets-font-size: 15px; }
.ck-control .widget-html > .widget-html-content { line-height: normal; min-width: 0; }
.ck-control .ck-play button:not(:first-child) { display: none; }
.ck-control .jupyter-button:focus-visible { outline: 2px solid currentColor !important; }
.ck-control .widget-text.ck-box { height: auto; align-items: center; }
.ck-control .widget-text.ck-box .widget-label {
  height: auto; line-height: 1.1; white-space: normal; text-align: right;
}
.ck-control .widget-text.ck-box input { width: 100%; }
.ck-control .widget-text.ck-look-here input { border: 3px dashed #e8590c; }
.ck-steps .ck-answer .widget-label { font-weight: 700; }
.ck-switches .jupyter-button.mod-active { background: rgba(43,127,212,0.55); }
.ck-form { border-left: 4px solid var(--jp-brand-color1); padding: 0 0 4px 12px; }
</style>"""
#: The layout of a row of inputs.
WRAPPING = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "0 10px"}


def bar(*inputs: ipw.Widget) -> ipw.HBox:
    """A row of inputs, which wraps on a narrow screen."""
    for widget in inputs:
        if widget.has_trait("style") and widget.style.has_trait("description_width"):
            widget.style.description_width = "initial"
    return ipw.HBox(inputs, layout=WRAPPING)


def button(
    label: str,
    action: Callable[[], object],
    width: str = "auto",
    reads_inputs: bool = False,
    **traits: Any,
) -> ipw.Button:
    """A button that calls `action`. If that `reads_inputs`, it waits for all that was typed."""
    pressable = ipw.Button(description=label, layout={"width": width}, **traits)
    pressable.on_click(lambda _: act(action, reads_inputs))
    return pressable


def answer_box(label: str, submit: Callable[[], object], width: str) -> ipw.Text:
    """A box to type in, where Enter submits. `width` is that of the box without its label."""
    box = ipw.Text(
        # Jupyter would typeset whatever stands between two dollar signs in one run of text.
        description=escape(label).replace("$", "<span>&#36;</span>"),
        description_allow_html=True,
        layout={"width": "auto", "display": "grid", "grid_template_columns": f"1fr {width}"},
        style={"description_width": "initial"},
    )
    box.add_class("ck-box")

    def heard(_: ipw.Widget, content: dict[str, Any], __: object) -> None:
        # The box sends this message at Enter. Its value alone would not tell Enter from Tab.
        if content.get("event") == "submit":
            act(submit, True)

    box.on_msg(heard)
    return box


def point_at(box: ipw.DOMWidget, wanted: bool = True) -> None:
    """Outline the box that a reply speaks of, or take the outline away."""
    (box.add_class if wanted else box.remove_class)("ck-look-here")


def with_links(markup: Html) -> ipw.Output:
    """Markup whose links open in a tab of JupyterLab. In an HTML widget they reload the page."""
    shown = {"output_type": "display_data", "data": {"text/html": str(markup)}, "metadata": {}}
    return ipw.Output(outputs=(shown,))


class Control(ipw.VBox):
    """Inputs above a view. Read without a kernel, it shows a picture of the view instead."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.view = ipw.HTML(layout={"margin": "0"})
        self._style = ipw.HTML(_STYLE, layout={"display": "none"})
        self.add_class("ck-control")

    def arrange(self, *parts: ipw.Widget) -> None:
        """Stack these parts, one of which is `self.view`."""
        self.children = (self._style, *parts)

    def picture(self) -> Html:
        """What stands in for the control where there is no kernel."""
        return Html(self.view.value)

    def __repr__(self) -> str:
        return f"{self.name} (a control: run this cell in JupyterLab to use it)"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        remark = tag("em", "This is a picture of a control. Run its cell in JupyterLab to use it.")
        picture = block(still(self.picture()), tag("div", remark, class_="ck-offline"))
        return super()._repr_mimebundle_(**options) | {
            "text/plain": repr(self),
            "text/html": picture,
        }


class Explorer(Control):
    """A view that follows its inputs: `draw` gets their values, by name, whenever one changes.

    `rows` lays the inputs out. By default they share one row.
    """

    #: Whether `draw` needs only the values that it is given, and changes nothing.
    draws_any_setting = True

    def __init__(
        self,
        name: str,
        draw: Callable[..., Html],
        inputs: dict[str, ipw.ValueWidget],
        rows: Sequence[ipw.Widget] | None = None,
    ) -> None:
        super().__init__(name)
        self.inputs, self._draw = inputs, draw
        self.arrange(*(rows or [bar(*inputs.values())]), self.view)
        for widget in inputs.values():
            widget.observe(lambda _: self.redraw(), "value")
        if self.draws_any_setting:
            Ahead(self, self.view, list(inputs.values()), self.picture_at)
        self.redraw()

    def redraw(self) -> None:
        self.view.value = self.picture_at({})

    def picture_at(self, values: Mapping[ipw.ValueWidget, Any]) -> Html:
        """The view if some inputs had these values. The inputs stay as they are."""
        return self._draw(**{key: values.get(x, x.value) for key, x in self.inputs.items()})


class Stepper(Control):
    """Back, Next, a slider, play and reset, over the frames of a story.

    Given `new_turn`, it has a switch that puts the control which that makes in place of the steps.
    """

    #: The menus that choose the story, if it has any.
    menus: Sequence[ipw.Dropdown] = ()

    def __init__(
        self,
        name: str,
        story: Story,
        *options: ipw.Widget,
        new_turn: Callable[[], Control] | None = None,
    ) -> None:
        super().__init__(name)
        self.story, self.new_turn = story, new_turn
        self.turn: Control | None = None
        self._turn_begun: Control | None = None
        self.your_turn = ipw.ToggleButton(description="Your turn", layout={"width": "110px"})
        self.your_turn.observe(lambda _: self.tell(self.story), "value")
        self.back = button("Back", lambda: self.move(-1), "80px")
        self.next = button("Next", lambda: self.move(1), "290px", button_style="primary")
        self.reset = button("Reset", self.rewind, "80px")
        # Where the course's extension runs, `steps.js` moves the slider for these three buttons.
        self.back.add_class("ck-back")
        self.next.add_class("ck-next")
        self.reset.add_class("ck-reset").on_msg(self._hear_of_reset)
        self.slider = ipw.IntSlider(description="Step", layout={"flex": "1 1 140px"})
        self.play = ipw.Play(
            interval=1500, max=10**9, tooltip="Play or pause", layout={"width": "48px"}
        )
        self.play.add_class("ck-play")
        # Play is only a metronome. Linking it to the slider would add messages to every click.
        self.play.observe(lambda _: act(self._beat, reads_inputs=True), "value")
        self.slider.observe(lambda _: self.redraw(), "value")
        self.transport = bar(self.back, self.next, self.slider, self.play, self.reset)
        switch = [self.your_turn] if new_turn else []
        self.options = bar(*switch, *options) if options else bar()
        self._bars = [self.options, self.transport]
        if switch and not options:
            # A slide has no room for a row that holds only the switch.
            self.transport.layout.flex = "1 1 600px"
            self._bars = [bar(*switch, self.transport)]
        self._ahead = Ahead(
            self, self.view, [self.slider], lambda values: self.story.frame(values[self.slider])
        )
        self.tell(story)

    @property
    def position(self) -> int:
        return self.slider.value

    def tell(self, story: Story) -> None:
        """Switch to another story, and stay at the same position if it has one.

        A turn belongs to its story. It goes on where it was left, until the story changes.
        """
        if story is not self.story:
            self._turn_begun = None
            self._ahead.forget()
        self.story = story
        self.slider.max = len(story) - 1
        if self.new_turn and self.your_turn.value and not self._turn_begun:
            self._turn_begun = self.new_turn()
        self.turn = self._turn_begun if self.your_turn.value else None
        if self.turn:
            self.play.playing = False
        self.transport.layout.display = "none" if self.turn else None
        self.arrange(*self._bars, self.turn or self.view)
        self.redraw()

    def story_at(self, values: Mapping[ipw.Dropdown, Any]) -> Story:
        """The story if some of the `menus` had these values. The menus stay as they are."""
        return self.story

    def move(self, by: int) -> None:
        self.slider.value += by

    def _beat(self) -> None:
        if self.play.playing:
            self.move(self.play.step)
            self.play.playing = self.position < self.slider.max

    def rewind(self) -> None:
        self.slider.value = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        """All that Reset does besides moving the slider."""
        self.play.playing = False

    def _hear_of_reset(self, _: ipw.Widget, content: dict[str, Any], __: object) -> None:
        if content.get("event") == "rewound":
            self.start_afresh()

    def redraw(self) -> None:
        at_end = self.position == len(self.story) - 1
        self.view.value = self.story.frame(self.position)
        coming = "nothing more" if at_end else self.story.action(self.position + 1)
        # A button's text is never typeset or parsed, so labels in it need no escaping.
        self.next.description = f"Next: {coming}"
        self.next.disabled, self.back.disabled = at_end, self.position == 0

    def picture(self) -> Html:
        return self.turn.picture() if self.turn else self.story.frame(self.story.poster)
