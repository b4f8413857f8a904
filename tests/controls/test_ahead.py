"""What a control draws ahead is what it shows when its inputs really move."""

import ipywidgets as ipw
import pytest

import coursekit as ck
from coursekit.controls import ahead
from coursekit.controls.base import Explorer


def ask(control, in_use=None, **request):
    """The kernel's replies to one request of the browser's."""
    replies = []
    control.send = replies.append
    request = {"has_none": False, "goes_on": False} | request
    control._handle_custom_msg({"in_use": in_use and in_use.model_id, **request}, [])
    return replies


def rest(control, in_use=None):
    """All the pictures that come before the kernel has no more."""
    pictures, more = {}, None
    while more is not False:
        (reply,) = ask(control, in_use, goes_on=bool(more))
        pictures, more = pictures | dict(reply["pictures"]), reply["more"]
    return pictures


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(ahead, "_FOR_A_REST", 1000)


@pytest.fixture
def explorer():
    inputs = {"n": ipw.IntSlider(5, max=9), "unit": ipw.Dropdown(options=list("abcd"))}
    return Explorer("", lambda n, unit: f"{n}{unit}", inputs)


def test_the_input_in_use_gets_all_its_stops_and_the_others_their_neighbours(explorer):
    assert set(rest(explorer).values()) == {"3a", "4a", "5a", "6a", "7a", "5b", "5c"}
    later = rest(explorer, explorer.inputs["n"])
    assert later == {(n, 0): f"{n}a" for n in (0, 1, 2, 5, 8, 9)}
    assert (explorer.inputs["n"].value, explorer.view.value) == (5, "5a")


def test_a_browser_that_has_lost_its_pictures_gets_them_again(explorer):
    first = rest(explorer)
    assert rest(explorer) == {(5, 0): "5a"}
    assert dict(ask(explorer, has_none=True)[0]["pictures"]) | rest(explorer) == first


def test_drawing_stops_when_its_time_is_spent_and_memory_is_given_back(explorer, monkeypatch):
    rest(explorer)
    monkeypatch.setattr(ahead, "_MOST_CHARACTERS", 5)
    monkeypatch.setattr(ahead, "_FOR_A_REPLY", -1)
    monkeypatch.setattr(ahead, "_FOR_A_REST", 0)
    forget, reply = ask(explorer)
    assert forget == {"forget": True}
    assert (reply["pictures"], reply["more"]) == ([((5, 0), "5a")], False)


def test_a_bit_that_is_drawn_ahead_is_flipped():
    control = ck.widgets.flip_bits([[1, 0], [1, 1]])
    pictures = rest(control)
    control.inputs["x2"].value = True
    assert pictures[True, True, True, True, 0] == control.view.value


def test_a_steppers_pictures_are_its_steps_until_its_story_changes():
    stepper = ck.widgets.merges(ck.DistanceMatrix(ck.load("five_objects")), "single")
    pictures = rest(stepper, stepper.slider)
    assert len(pictures) == 13
    for (position,), picture in pictures.items():
        stepper.slider.value = position
        assert stepper.view.value == picture
    sent = []
    stepper.send = sent.append
    stepper.left.linkage.value = "complete"
    assert sent == [{"forget": True}]
