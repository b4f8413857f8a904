"""Choosing the settings of a control's inputs for which a page has room."""

import html
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import ipywidgets as ipw

from coursekit.commands.export.live.parts import remark
from coursekit.controls.stops import MENUS, SWITCHES, stops_of
from coursekit.markup.html import Html
from coursekit.markup.text import listing

#: Every setting is drawn at export, and carried in the page. These bound the time and the size.
_MOST_SETTINGS, _MOST_CHARACTERS = 250, 6_000_000
_FEWEST_STOPS = 3
#: A lesson may name any stop of a short slider, so there are more settings to keep it whole.
_SHORT, _MORE_ROOM = 25, 3.6


@dataclass
class Input:
    """A menu, a slider or a switch. Of its `stops`, the page offers one in every `stride`."""

    widget: Any
    sort: str
    #: What each stop is called, and its value.
    stops: Sequence[tuple[str, Any]]
    stride: int = 1

    def __post_init__(self) -> None:
        values = [value for _, value in self.stops]
        self._start = values.index(self.widget.value) if values else 0

    @property
    def label(self) -> str:
        return html.unescape(re.sub("<[^>]*>", "", self.widget.description))

    @property
    def offered(self) -> list[int]:
        """The positions of the stops that the page has. The start and the ends are among them."""
        every = range(self._start % self.stride, len(self.stops), self.stride)
        inner = (self._roundest_near(k) for k in every if k != self._start)
        return sorted({0, self._start, *inner, len(self.stops) - 1})

    def _roundest_near(self, position: int) -> int:
        first = position - (self.stride - 1) // 2
        near = range(max(first, 0), min(first + self.stride, len(self.stops)))
        digits = {k: len(re.sub(r"\.0*$|(\..*?)0+$", r"\1", self.stops[k][0])) for k in near}
        return min(near, key=lambda k: (digits[k], abs(k - position)))

    def as_data(self) -> dict[str, Any]:
        return {
            "sort": self.sort,
            "label": self.label,
            "stops": [self.stops[k][0] for k in self.offered],
            "start": self.offered.index(self._start),
        }


class Settings:
    """The inputs that move on the page, given how many characters each setting takes."""

    def __init__(self, widgets: Iterable[ipw.ValueWidget], characters: int) -> None:
        inputs = [_as_input(widget) for widget in widgets]
        room = max(1, min(_MOST_SETTINGS, _MOST_CHARACTERS // characters))
        # A row of switches is of use only as a whole.
        switches = [one for one in inputs if one.sort == "switch"]
        others = [[one] for one in inputs if one.sort != "switch" and len(one.stops) > 1]
        fewest, moving = 1, []
        for group in [switches, *others]:  # a control lists its main input first
            if fewest * _fewest(group) <= room:
                fewest *= _fewest(group)
                moving += group
        self.inputs = [one for one in inputs if one in moving]
        self._fixed = [one for one in inputs if one not in moving and len(one.stops) != 1]
        sliders = [one for one in self.inputs if one.sort == "slider"]
        while (count := math.prod(len(one.offered) for one in self.inputs)) > room:
            if max(len(one.offered) for one in sliders) <= _SHORT and count <= _MORE_ROOM * room:
                break
            # The main input keeps twice as many stops as the others.
            max(
                sliders, key=lambda one: (len(one.offered) - 2) / (2 if one is sliders[0] else 1)
            ).stride += 1

    def __iter__(self) -> Iterator[dict[Any, Any]]:
        """Every setting, as the value of each widget. The last input changes fastest."""
        for positions in product(*(one.offered for one in self.inputs)):
            yield {x.widget: x.stops[k][1] for x, k in zip(self.inputs, positions, strict=True)}

    def as_data(self) -> list[dict[str, Any]]:
        return [one.as_data() for one in self.inputs]

    def about_the_rest(self) -> Html:
        """A line on the inputs that stay as they are."""
        names = {
            "the switches" if one.sort == "switch" or not one.label else f"“{one.label}”": None
            for one in self._fixed
        }
        return remark(f"In JupyterLab you can also set {listing(names)}.") if names else Html()


def _fewest(group: Sequence[Input]) -> int:
    """The fewest settings with which these inputs are worth having."""
    return math.prod(
        min(len(x.stops), _FEWEST_STOPS) if x.sort == "slider" else len(x.stops) for x in group
    )


def _as_input(widget: Any) -> Input:
    stops = stops_of(widget)
    if isinstance(widget, SWITCHES):
        return Input(widget, "switch", stops)
    return Input(
        widget, "menu" if isinstance(widget, MENUS) else "slider" if stops else "other", stops
    )
