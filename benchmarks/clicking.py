"""The controls in real JupyterLab and Chromium, beside `interact` with matplotlib."""

import json
import tempfile
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Locator

from benchmarks.measure import Result
from tests.browser.lab import open_lab

SET_UP = """
import io, json, time
import ipywidgets as ipw, matplotlib.pyplot as plt
from scipy.cluster.hierarchy import dendrogram, linkage
import coursekit as ck

DATA = {7: ck.load("seven_points"), 150: ck.load("iris").iloc[:, :4]}

def with_interact(n):
    '''The usual way: a table and a figure, drawn again whenever a slider moves.'''
    d = ck.distance_matrix(DATA[n])
    merges, table = linkage(d.pairs, "average"), d.to_frame().iloc[:7, :7].round(2)
    def draw(step):
        display(table)
        _, (left, right) = plt.subplots(1, 2, figsize=(7, 3))
        left.scatter(*DATA[n].to_numpy()[:, :2].T)
        dendrogram(merges, color_threshold=merges[step % (n - 1), 2], ax=right, no_labels=n > 7)
        plt.show()
        print(f"step {step}")
    slider = ipw.IntSlider()
    forward, reset = ipw.Button(description="Next"), ipw.Button(description="Reset")
    forward.on_click(lambda _: setattr(slider, "value", slider.value + 1))
    reset.on_click(lambda _: setattr(slider, "value", 0))
    return ipw.VBox([forward, reset, ipw.interactive(draw, step=slider)])
"""

RESULTS = """
marks, weather = ck.load("marks"), ck.load("weather")
classes = [ck.Summary([10, 13], [[4, 6], [6, 16]], 5), ck.Summary([13, 12], [[5, 4], [4, 9]], 6)]
"""
WORKINGS = {
    "the merge stepper": "ck.widgets.merges(ck.distance_matrix(DATA[7]))",
    "eigenpairs": "ck.widgets.steps(ck.eigen(ck.covariance(marks)))",
    "a normal law": "ck.widgets.steps(ck.Normal.fit(marks))",
    "T²": "ck.widgets.steps(ck.hotelling(marks, mean=[12, 10]))",
    "MANOVA": "ck.widgets.steps(ck.manova(classes))",
    "a linear rule": "ck.widgets.steps(ck.discriminant(classes))",
    "a regression": "ck.widgets.steps(ck.regress(marks.iloc[:, :1], marks.iloc[:, 1:]))",
    "components": 'ck.widgets.steps(ck.principal_components(marks, "covariance"))',
    "a factor": 'ck.widgets.steps(ck.factor_analysis(weather.iloc[:, :3], 1, "principal"))',
    "a map": "ck.widgets.steps(ck.mds(ck.distance_matrix(marks.head(4))))",
}

LESSONS = """
marks, school = ck.load("marks"), ck.Normal({"test1": 10, "test2": 13}, [[4, 6], [6, 16]])
twelve = ck.load("iris").iloc[::13]
crabs = ck.load("crabs").query("colour == 'orange'")
adelie = ck.load("penguins").query("species == 'Adelie'").dropna()
by_sex = ck.discriminant(adelie[["bill_depth", "body_mass"]], adelie["sex"])
beans = ck.principal_components(ck.load("coffee_spectra").drop(columns="origin"), "covariance")
abilities = ck.Summary(covariance=ck.load("ability_tests"), n=112)
roads = ck.DistanceMatrix(ck.load("european_roads"))
"""
#: The controls of lessons 13 to 21, on the lessons' data or data of that size.
CONTROLS = [
    "line_up(ck.eigen(ck.covariance(marks)))",
    "whiten(marks)",
    "slide_slice(school)",
    "move_hypothesis(ck.hotelling(marks, mean=[12, 10]))",
    'pull_apart(ck.manova(twelve.iloc[:, :2], twelve["species"]))',
    'turn_line(ck.discriminant(crabs[["length", "rear_width"]], crabs["sex"]))',
    "move_prior(by_sex)",
    "move_point(ck.regress([2, 3, 5, 4, 6], marks))",
    'rebuild(beans, of="Ethiopia_01", k=1)',
    "turn_factors(ck.factor_analysis(abilities, 2))",
    'map_steps(ck.mds(roads, "ordinal", start="random", seed=6))',
]

OPENING = """
def open_stepper():
    ck.widgets.merges(ck.distance_matrix(DATA[150]), "average")._repr_mimebundle_()

def save_dendrogram():
    figure, ax = plt.subplots()
    dendrogram(linkage(DATA[150], "average"), ax=ax)
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)

taken = [[], []]
for _ in range(7):
    for work, times in zip((open_stepper, save_dendrogram), taken):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
print(json.dumps(taken))
"""

# Works an input some times, 60 ms apart, and gives the time from the last to the frame that
# follows the last change of the picture. A button is clicked. A slider or a menu goes `by` ±1,
# or the slider's track is clicked `at` a share of its length.
_WORK = """async (input, {times, by, at, drawn, calm}) => {
    const pause = ms => new Promise(done => setTimeout(done, ms));
    const work = () => {
        if (input.matches('button')) return input.click();
        if (input.matches('select')) {
            input.selectedIndex += by;
            return input.dispatchEvent(new Event('change', {bubbles: true}));
        }
        if (at) {
            const track = input.closest('.noUi-base'), box = track.getBoundingClientRect();
            const place = {clientX: box.x + at * box.width, clientY: box.y, bubbles: true};
            return track.dispatchEvent(new MouseEvent('mousedown', {...place, buttons: 1}));
        }
        const key = by > 0 ? 'ArrowRight' : 'ArrowLeft';
        input.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true, cancelable: true}));
    };
    let painted = null, last;
    const note = () => painted = performance.now();
    const afterPaint = () => requestAnimationFrame(() => setTimeout(note));
    const watcher = new MutationObserver(changes => {
        const added = changes.flatMap(change => [...change.addedNodes]);
        if (added.some(node => node.matches?.(drawn) || node.querySelector?.(drawn))) afterPaint();
    });
    watcher.observe(input.closest('.jp-OutputArea'), {childList: true, subtree: true});
    for (let time = 0; time < times; time++) {
        if (time) await pause(60);
        last = performance.now();
        work();
    }
    while (!(painted > last && performance.now() - painted > calm)) {
        if (performance.now() - last > 60000) throw new Error('The picture did not change.');
        await pause(100);
    }
    watcher.disconnect();
    return painted - last;
}"""

_KEYS = [{"by": by} for by in (1, 1, 1, -1, -1, -1, 1, -1)]
_CLICKS = [{"at": at} for at in (0.99, 0.1, 0.7, 0.3, 0.9, 0.2, 0.8, 0.4)]


def _click(output: Locator, drawn: str, times: int = 1) -> float:
    forward = output.locator("button", has_text="Next")
    return forward.evaluate(_WORK, {"times": times, "drawn": drawn, "calm": 1000})


def _burst(output: Locator, drawn: str) -> float:
    output.get_by_role("button", name="Reset").click()
    output.page.wait_for_timeout(1000)
    return _click(output, drawn, 10)


def stepper() -> Iterator[Result]:
    with open_lab() as lab, tempfile.TemporaryDirectory() as folder:
        makers = ('ck.widgets.merges(ck.distance_matrix(DATA[{}]), "average")', "with_interact({})")
        lab.run_cells(
            folder, SET_UP, *(maker.format(n) for n in (7, 150) for maker in makers), OPENING
        )
        for n in (7, 150):
            single, burst = [], []
            for maker, drawn in zip(makers, (".ck-sentence", "img"), strict=True):
                output = lab.output(maker.format(n))
                _click(output, drawn)  # the first click also loads fonts and code
                single.append(median(_click(output, drawn) for _ in range(11)))
                burst.append(median(_burst(output, drawn) for _ in range(3)))
            yield Result(f"Click to paint, {n} objects", "`interact`", *single, 0.3)
            yield Result(f"Last of ten quick clicks to paint, {n} objects", "`interact`", *burst)
            yield Result("The same", "one click of ours", burst[0], single[0], 2)
        printed = "".join(lab.cells()[-1]["outputs"][0]["text"])
        work = "Opening the stepper, 150 objects"
        yield Result(work, "one dendrogram as PNG", *map(median, json.loads(printed)), 1)


def hand_steps() -> Iterator[Result]:
    peer = "with_interact(7)"
    with open_lab() as lab, tempfile.TemporaryDirectory() as folder:
        lab.run_cells(folder, SET_UP, RESULTS, peer, *WORKINGS.values())
        theirs = _one_click(lab.output(peer), "img")
        for name, call in WORKINGS.items():
            ours = _one_click(lab.output(call), ".ck-sentence")
            yield Result(f"Click to paint, {name}", "`interact`", ours, theirs, 0.3)


def _one_click(output: Locator, drawn: str) -> float:
    """The median time of a first step, since some workings have only three."""
    times = []
    for _ in range(6):
        times.append(_click(output, drawn))
        output.get_by_role("button", name="Reset").click()
        output.page.wait_for_timeout(400)
    return median(times[1:])


def controls() -> Iterator[Result]:
    """Each control's slowest slider or menu, beside the same move on the slider of `interact`."""
    peer, calls = "with_interact(7)", [f"ck.widgets.{call}" for call in CONTROLS]
    unprepared = []
    with open_lab() as lab, tempfile.TemporaryDirectory() as folder:
        lab.run_cells(folder, SET_UP, LESSONS, peer, *calls)
        for call in calls:
            # Again for each control, so that any load falls on both.
            theirs = median(_moves(lab.output(peer).locator(".noUi-handle"), "img", _KEYS))
            inputs = lab.output(call).locator(".noUi-handle, select")
            inputs.first.wait_for()
            # Until it is pointed at, a control draws nothing ahead.
            waiting = max(median(_moves(one, "svg", _KEYS)) for one in inputs.all())
            unprepared.append((waiting, theirs))
            ours = max(time for one in inputs.all() for time in _in_use(one))
            lab.page.mouse.move(0, 0)
            work = f"Key press or click to paint, `{call.removeprefix('ck.').partition('(')[0]}`"
            yield Result(work, "`interact`", ours, theirs, 0.3)
    unprepared.sort(key=lambda times: times[0] / times[1])
    for which, place in (("median", len(calls) // 2), ("slowest", -1)):
        work = f"The {which} of them, with nothing drawn ahead"
        yield Result(work, "`interact`", *unprepared[place])


def _in_use(control: Locator) -> Iterator[float]:
    """The median time of a key press and of a click on the track, a second after pointing."""
    control.hover()
    control.page.wait_for_timeout(1000)
    yield median(_moves(control, "svg", _KEYS))
    if control.get_attribute("role") == "slider":
        yield median(_moves(control, "svg", _CLICKS))


def _moves(control: Locator, drawn: str, moves: list[dict[str, Any]]) -> list[float]:
    """The time of each move. The first also loads code, and is left out."""
    once = {"times": 1, "drawn": drawn, "calm": 350}
    return [control.evaluate(_WORK, once | move) for move in moves][1:]
