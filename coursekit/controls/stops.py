"""The values at which an input can stand."""

import math
from typing import Any

import ipywidgets as ipw

SWITCHES = (ipw.Checkbox, ipw.ToggleButton)
MENUS = (ipw.Dropdown, ipw.ToggleButtons)


def stops_of(widget: Any) -> list[tuple[str, Any]]:
    """What each stop is called, and its value. A box or a range has too many to list, so none.

    >>> stops_of(ipw.IntSlider(min=-1, max=1))
    [('−1', -1), ('0', 0), ('1', 1)]
    """
    if isinstance(widget, SWITCHES):
        return [("off", False), ("on", True)]
    if isinstance(widget, (*MENUS, ipw.SelectionSlider)):
        return [x if isinstance(x, tuple) else (str(x), x) for x in widget.options]
    if not isinstance(widget, ipw.IntSlider | ipw.FloatSlider):
        return []
    count = math.floor((widget.max - widget.min) / widget.step + 1e-9) + 1
    values = [widget.min + k * widget.step for k in range(count)]
    values[min(range(count), key=lambda k: abs(values[k] - widget.value))] = widget.value
    names = (format(value, widget.readout_format).replace("-", "−") for value in values)
    return list(zip(names, values, strict=True))
