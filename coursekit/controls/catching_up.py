"""Acting on a key or a click only when all that was typed before it has reached Python.

The browser holds back a box's next value until the kernel has answered the last, but it sends
Enter and clicks at once. So on a slow kernel, 0.5 and Enter can arrive as 0, Enter, 0.5.
"""

from collections.abc import Callable
from functools import cache

import ipywidgets as ipw

from coursekit.practice.record.noting import kernel_request

#: Actions that wait, in the order in which they were asked for, each with the number of its call.
_waiting: list[tuple[int, Callable[[], object]]] = []


def act(action: Callable[[], object], reads_inputs: bool) -> None:
    """Do it now, unless it or an earlier action needs what the browser may be holding back."""
    from_browser = kernel_request().get("msg_type") == "comm_msg"
    if from_browser and (reads_inputs or _waiting):
        call = _caller()
        _waiting.append((call.value + 1, action))
        call.value += 1
    else:
        action()


@cache
def _caller() -> ipw.IntText:
    """A number, never shown, which the browser copies to another and so sends back.

    By then it has had the kernel's answers to all earlier messages, and has sent what it held.
    """
    call, echo = ipw.IntText(), ipw.IntText()
    ipw.jsdlink((call, "value"), (echo, "value"))
    echo.observe(lambda change: _catch_up(change["new"]), "value")
    return call


def _catch_up(echoed: int) -> None:
    # They are all taken off first, so that one which fails holds up no later click.
    due = [action for number, action in _waiting if number <= echoed]
    del _waiting[: len(due)]
    for action in due:
        action()
