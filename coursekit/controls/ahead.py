"""Drawing a control's next pictures while it rests, so that the browser need not wait for them.

The course's JupyterLab extension asks for them, in `ahead.js`. Elsewhere nothing is drawn ahead.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import ipywidgets as ipw

from coursekit.controls.stops import stops_of
from coursekit.markup.html import Html

#: Seconds of drawing: for one reply, which a click may have to wait for, and for one rest.
_FOR_A_REPLY, _FOR_A_REST = 0.02, 1.0
#: So many stops to either side are drawn for every input, and not only for the one in use.
_NEAR = 2
_MOST_CHARACTERS = 10_000_000

#: The value of each input, in the terms in which the browser holds it.
Setting = tuple[Any, ...]


class Ahead:
    """Answers the browser's requests for the pictures around the present setting of a control."""

    def __init__(
        self,
        control: ipw.Box,
        view: ipw.HTML,
        inputs: Sequence[ipw.ValueWidget],
        picture_at: Callable[[Mapping[ipw.ValueWidget, Any]], Html],
    ) -> None:
        self._control, self._view, self._inputs = control, view, inputs
        self._picture_at = picture_at
        #: The length of each picture that the browser has.
        self._sent: dict[Setting, int] = {}
        self._spent = 0.0
        control.add_class("ck-ahead")
        control.on_msg(lambda _, request, __: self._reply(**request))

    def forget(self) -> None:
        """Take back the pictures, since the same settings now give others."""
        if self._sent:
            self._sent.clear()
            self._control.send({"forget": True})

    def _reply(self, in_use: str, has_none: bool, goes_on: bool) -> None:
        if has_none:
            self._sent.clear()
        if sum(self._sent.values()) > _MOST_CHARACTERS:
            self.forget()
        self._spent = self._spent if goes_on else 0
        start, more = time.perf_counter(), False
        # With the picture that is really on show, so that the kernel always has the last word.
        pictures = {tuple(map(_held, self._inputs)): self._view.value}
        for setting, values in self._around(in_use):
            if setting in self._sent:
                continue
            if more := time.perf_counter() - start > _FOR_A_REPLY:
                break
            pictures[setting] = self._picture_at(values)
        self._sent |= {setting: len(picture) for setting, picture in pictures.items()}
        self._spent += time.perf_counter() - start
        self._control.send(
            {
                "view": self._view.model_id,
                "inputs": [widget.model_id for widget in self._inputs],
                "pictures": list(pictures.items()),
                "more": more and self._spent < _FOR_A_REST,
            }
        )

    def _around(self, in_use: str) -> Iterator[tuple[Setting, dict[ipw.ValueWidget, Any]]]:
        """The settings that differ from the present one in one input, the nearest first."""
        present, ways = list(map(_held, self._inputs)), []
        for place, widget in enumerate(self._inputs):
            values = [value for _, value in stops_of(widget)]
            here = values.index(widget.value) if values else 0
            for stop, value in enumerate(values):
                if stop != here and (abs(stop - here) <= _NEAR or widget.model_id == in_use):
                    held = stop if widget.has_trait("index") else value
                    setting = (*present[:place], held, *present[place + 1 :])
                    ways.append((abs(stop - here), stop < here, setting, {widget: value}))
        return (way[2:] for way in sorted(ways, key=lambda way: way[:2]))


def _held(widget: Any) -> Any:
    """The browser knows a menu only by the place of its choice."""
    return widget.index if widget.has_trait("index") else widget.value
