"""Pictures that were drawn ahead are shown without the kernel, and are never the wrong ones."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL

expect.set_options(timeout=60_000)

SET_UP = """
import time, pathlib
import ipywidgets as ipw, coursekit as ck
from coursekit.controls.base import Explorer

def wait_at_gate(*_):
    while pathlib.Path("gate").exists():
        time.sleep(0.02)

share, unit = ipw.FloatSlider(0.2, min=0, max=1, step=0.1), ipw.Dropdown(options=["kg", "m"])
share.observe(wait_at_gate, "value")
inputs = {"share": share, "unit": unit}
explorer = Explorer("", lambda share, unit: f"<h5>{share:.1f} {unit}</h5>", inputs)
stepper = ck.widgets.merges(ck.DistanceMatrix(ck.load("five_objects")), "single")
stepper.back.on_click(lambda _: time.sleep(0.03))
held = ck.widgets.merges(ck.DistanceMatrix(ck.load("five_objects")), "single")
held.redraw = lambda redraw=held.redraw: (wait_at_gate(), redraw())
"""
LISTEN = f"""() => {PANEL}.sessionContext.iopubMessage.connect((_, {{content}}) => {{
    if (content.data?.content?.more === false) window.allDrawn = true;
}})"""
# The markup of the view as the kernel has it, once that has answered all that was sent.
KERNELS_VIEW = f"""async name => {{
    const {{kernel}} = {PANEL}.sessionContext.session;
    const user_expressions = {{view: `Pretty(${{name}}.view.value)`}};
    const code = 'from IPython.display import Pretty';
    const {{content}} = await kernel.requestExecute({{code, user_expressions}}).done;
    const page = document.createElement('div');
    page.innerHTML = content.user_expressions.view.data['text/plain'];
    return page.innerHTML;
}}"""


@pytest.fixture(scope="module")
def notebook(lab, tmp_path_factory):
    cells = (SET_UP, "(explorer)", "(stepper)", "(held)")
    lab.run_cells(tmp_path_factory.mktemp("ahead"), *cells)
    lab.page.evaluate(LISTEN)
    return lab


@pytest.fixture
def gate(notebook):
    """The kernel gets stuck at the next move, for as long as this file is there."""
    file = notebook.server.folder / "gate"
    yield file
    file.unlink(missing_ok=True)


def point_at(target):
    target.page.evaluate("window.allDrawn = false")
    target.hover()
    target.page.wait_for_function("window.allDrawn")


def test_a_slider_shows_any_of_its_stops_while_the_kernel_is_stuck(notebook, gate):
    control, keys = notebook.output("(explorer)"), notebook.page.keyboard
    point_at(control.get_by_role("slider"))
    gate.touch()
    control.get_by_role("slider").focus()
    for key, shown in (("ArrowRight", "0.3 kg"), ("End", "1.0 kg"), ("ArrowLeft", "0.9 kg")):
        keys.press(key)
        expect(control.locator("h5")).to_have_text(shown)
    # This one was not drawn ahead, so it has to wait.
    control.locator("select").select_option("m")
    gate.unlink()
    expect(control.locator("h5")).to_have_text("0.9 m")


def test_next_shows_its_step_at_once_and_another_linkage_gets_its_own_steps(notebook, gate):
    control = notebook.output("(held)")
    forward = control.get_by_role("button", name="Next:")
    point_at(forward)
    gate.touch()
    forward.click()
    expect(control).to_contain_text("The smallest distance is 2")
    gate.unlink()
    expect(control.get_by_role("slider")).to_have_attribute("aria-valuenow", "1.0")
    control.get_by_label("Linkage").select_option("complete")
    expect(control).to_contain_text("Complete linkage")
    point_at(forward)
    gate.touch()
    forward.click()
    expect(control).to_contain_text("3 and 5 join")
    expect(control).to_contain_text("Complete linkage")


def test_no_move_is_lost_while_the_kernel_is_stuck(notebook, gate):
    control, keys = notebook.output("(held)"), notebook.page.keyboard
    forward, slider = control.get_by_role("button", name="Next:"), control.get_by_role("slider")
    slider.press("End")
    expect(forward).to_be_disabled()
    slider.press("Home")
    expect(forward).to_be_enabled()
    gate.touch()
    forward.click()
    control.get_by_role("button", name="Reset").click()
    forward.focus()
    for key in ("Space", "Enter", "Tab", "ArrowRight", "Shift+Tab", "Enter"):
        keys.press(key)
    gate.unlink()
    notebook.wait_until_idle()
    expect(slider).to_have_attribute("aria-valuenow", "4.0")
    expect(control).to_contain_text("merge 2 of 4")


def test_play_begins_where_the_slider_stands_though_the_kernel_was_stuck(notebook, gate):
    control = notebook.output("(held)")
    gate.touch()
    control.get_by_role("slider").press("End")
    control.get_by_role("button", name="Reset").click()
    control.locator(".ck-play button").first.click()
    gate.unlink()
    expect(control.get_by_role("slider")).to_have_attribute("aria-valuenow", re.compile(r"^[2-9]"))
    control.get_by_role("button", name="Reset").click()
    expect(control.locator(".ck-play .fa-play")).to_be_visible()
    expect(control).to_contain_text("Which two are nearest?")


def test_after_any_hurried_moves_the_view_is_the_kernels(notebook):
    control, luck = notebook.output("(stepper)"), Random(0)
    page, slider = notebook.page, control.get_by_role("slider")
    view = control.locator(".widget-html-content:has(.ck-sentence)")

    def press(name):
        return lambda: control.get_by_role("button", name=name).evaluate("x => x.click()")

    def choose():
        control.get_by_label("Linkage").select_option(luck.choice(["single", "average"]))

    def key(name):
        return lambda: slider.press(name)

    moves = [*[press("Next:")] * 4, press("Back"), press("Back"), press("Reset"), choose]
    moves += [key("ArrowRight"), key("ArrowLeft"), key("End")]
    for _ in range(10):
        for move in luck.choices(moves, k=5):
            move()
            page.wait_for_timeout(luck.choice([0, 0, 20, 130]))
        for _ in range(100):
            page.wait_for_timeout(150)
            if (shown := view.inner_html()) == (wanted := page.evaluate(KERNELS_VIEW, "stepper")):
                break
        assert shown == wanted
