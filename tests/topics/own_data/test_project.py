"""Lesson 22 answers each question on a student's own file, and saves only what is on screen."""

import html
from datetime import UTC, datetime
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset

import coursekit as ck
from coursekit.topics.own_data.controls.upload import _control_for
from tests.refresh import NOTEBOOKS

LESSON = nbformat.read(NOTEBOOKS / "22_your_own_project.ipynb", as_version=4)
CELLS = [cell.source for cell in LESSON.cells if cell.cell_type == "code"]
QUESTIONS = ["compare groups", "classify", "predict", "summarize", "find factors", "map"]
SAVED = {"report.html", "result.xlsx", "details.xlsx", "checks.png", "result.png"}
# The sockets of kernels that earlier tests started may be collected at any moment.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error", "ignore::ResourceWarning")]


@pytest.fixture(autouse=True)
def students_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    _control_for.cache_clear()
    with plt.rc_context():
        yield
    _control_for.cache_clear()


def execute(source, names, **choices):
    for name, value in choices.items():
        lines = source.splitlines()
        source = "\n".join(
            f"{name} = {value!r}" if line.startswith(f"{name} = ") else line for line in lines
        )
    exec(source, names)


def run(names=None, until=None, **choices):
    names = {"__name__": "__main__"} if names is None else names
    for source in CELLS:
        execute(source, names, **choices)
        if until is not None and until in source:
            break
    return names


def run_again(names, text, **choices):
    (source,) = [source for source in CELLS if text in source]
    execute(source, names, **choices)


def upload(names, table, file="mine.xlsx"):
    ck.save_table(table, file)
    content = memoryview(Path(file).read_bytes())
    Path(file).unlink()
    sent = {"name": file, "type": "", "size": len(content), "content": content}
    names["reader"].chooser.value = (sent | {"last_modified": datetime.now(UTC)},)


def run_on(table, **choices):
    """Upload the table, make the choices, and run all the cells."""
    names = run(until="reader = ")
    upload(names, table.rename(index="no. {}".format))
    return run(names, **choices)


def failed(checks):
    return " ".join(lead for lead, _ in checks if not lead.startswith("✓"))


def cloud(n=120, p=3, seed=0):
    values = np.random.default_rng(seed).normal(size=(n, p))
    return pd.DataFrame(values, [f"item {i}" for i in range(n)]).add_prefix("x")


def awkward():
    table = (cloud(24, 4) + cloud(24, 1, seed=1).to_numpy()) * [1e-6, 1, 1e6, 1]
    table = table.assign(constant=1, kind=["<i>a</i>", "$b_^$"] * 12)
    table.iloc[[0, 1], 1], table.iloc[2, 3], table.iloc[3, 5] = np.nan, np.nan, None
    return table.set_axis(["$5 or $6_^", "<b>R&D</b>", "group", "=1+1", "n", "class"], axis=1)


def test_the_sample_names_no_path_and_its_labels_do_not_reach_an_upload():
    names = run(until="reader = ")
    assert names["reader"].arguments == {"labels": "penguin"}
    assert str(ck.sample_file().parent) not in names["reader"].view.value
    exec(names["reader"].code, names)
    assert names["data"].shape == (344, 7)
    upload(names, cloud())
    assert names["reader"].arguments == {}
    assert run(names, until="reader = ")["reader"].table.shape == (120, 3)


def test_as_shipped_it_writes_nothing():
    assert len(run()["x"]) == 342
    assert not list(Path().iterdir())


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_question_saves_what_it_shows(question, capsys):
    names = run_on(awkward(), question=question, save=True)
    assert f"mine.xlsx ({question}) as project_1/report.html" in capsys.readouterr().out
    assert {path.name for path in Path("project_1").iterdir()} == SAVED
    page = Path("project_1/report.html").read_text("utf-8")
    assert names["answer"].result._repr_html_() in page and page.count("<img") == 2
    assert all(html.escape(found) in page for _, found in names["answer"].checks)
    assert "&lt;b&gt;R&amp;D" in page and "<b>R&D" not in page and "<i>a" not in page


@pytest.mark.parametrize(
    ("table", "choices", "title"),
    [
        (ck.load("crabs"), {"question": "compare groups", "target": "sex"}, "T²"),
        (cloud(60, 4).assign(site=[1, 2, 3, 4, 5] * 12), {"target": "site"}, "in 5 groups"),
        (ck.load("iris").iloc[:, 3:], {"question": "classify"}, "150 objects in 3 classes"),
        (ck.load("fitness"), {"question": "predict", "target": ["waist", "pulse"]}, "2 responses"),
        (ck.load("baseball"), {"question": "predict"}, "on 1 predictor"),
        (ck.load("coffee_spectra").iloc[::3, :60], {"question": "summarize"}, "59 variables"),
        (ck.load("utilities"), {"question": "find factors"}, "of 8 variables"),
        (
            ck.load("crabs")[::8],
            {"question": "map", "target": "colour", "variables": ["sex", "length"]},
            "25 objects",
        ),
    ],
)
def test_other_tables(table, choices, title):
    assert title in run_on(table, **choices)["answer"].result.report().title
    assert not list(Path().iterdir())


def test_objects_with_no_target_get_an_answer():
    iris = ck.load("iris")
    unknown = iris.index % 25 == 0
    table = iris.assign(species=iris["species"].mask(unknown))
    found = run_on(table, question="classify", until="METHODS = ")["answer"].details[0]
    oracle = LinearDiscriminantAnalysis().fit(iris.iloc[~unknown, :4], iris["species"][~unknown])
    assert found["goes to"].tolist() == oracle.predict(iris.iloc[unknown, :4]).tolist()

    table = cloud(30)
    table.iloc[:2, 2], table.iloc[1, 0] = np.nan, 40
    found = run_on(table, question="predict", until="METHODS = ")["answer"].details[0]
    x = sm.add_constant(table.iloc[:, :2])
    expected = sm.OLS(table["x2"][2:], x[2:]).fit().get_prediction(x[:2]).conf_int(obs=True)
    np.testing.assert_allclose(found[["lower", "upper"]], expected)
    assert found["beyond the data"].tolist() == [False, True]


def test_the_checks_pass_on_data_that_suit_and_name_each_planted_fault():
    names = run(until="def make_map")
    x, noise = cloud(), cloud(p=1, seed=5)["x0"]
    groups = pd.Series(["a", "b"] * 60, x.index)
    is_b = (groups == "b").to_numpy()[:, np.newaxis]
    wild = x.copy()
    wild.iloc[0] = 30
    related = cloud(p=6, seed=3) + 2 * noise.to_numpy()[:, np.newaxis]

    def faults(method, x, y=None):
        checks = names[method](x, y, x[:0]).checks
        plt.close("all")
        return failed(checks)

    def response(values):
        return values.to_frame("y")

    assert faults("compare_groups", x + 3 * is_b, groups) == ""
    assert "one shape" in faults("compare_groups", x * (1 + 2 * is_b), groups)
    assert "is normal" in faults("compare_groups", np.exp(x), groups)
    assert "is wild" in faults("compare_groups", wild, groups)
    assert faults("classify", x + 3 * is_b, groups) == ""
    rules = (ck.discriminant(cloud(seed=seed), groups) for seed in range(40))
    assert sum(not failed([names["beats_guessing"](rule, groups)]) for rule in rules) <= 4
    assert "other kind" in faults("classify", x * (1 + 4 * is_b), groups)
    assert faults("predict", x, response(3 * x["x0"] + noise)) == ""
    assert "beats the mean" in faults("predict", x, response(noise))
    assert "is straight" in faults("predict", x, response((x["x0"] + 2) ** 2 + noise))
    assert "is even" in faults("predict", x, response(9 * x["x0"] + noise * (x["x0"] + 3)))
    assert "steers" in faults("predict", wild, response(3 * x["x0"] + noise))
    assert "repeat" in faults("predict", x.assign(x2=x["x1"] + x["x2"] / 10), response(noise))
    assert faults("summarize", related) == faults("find_factors", related) == ""
    assert "fair summary" in (found := faults("summarize", cloud(p=8))) and "noise" in found
    assert "proper" in faults("find_factors", ck.load("utilities"))
    assert faults("make_map", related[:30]) == ""
    assert "keeps the distances" in faults("make_map", cloud(30, 12))


def test_the_checks_of_a_regression_agree_with_statsmodels():
    names, x = run(until="def make_map"), cloud(40)
    y = x["x0"] + cloud(40, 1, seed=2)["x0"].rename("y")
    fit, oracle = (
        ck.regress(x, y.to_frame("y")),
        sm.OLS(y.to_numpy(), sm.add_constant(x.values)).fit(),
    )
    bend = linear_reset(oracle, power=2, use_f=True).pvalue
    fan = het_breuschpagan(oracle.resid, sm.add_constant(oracle.fittedvalues))[3]
    assert f"p = {bend:.3f}" in names["straight"](fit, x)[1]
    assert f"p = {fan:.3f}" in names["even"](fit)[1]


def test_the_outlier_check_raises_false_alarms_at_its_level():
    no_outlier = run(until="def make_map")["no_outlier"]
    alarms = [no_outlier(cloud(10, 3, seed))[0].startswith("✗") for seed in range(300)]
    assert 0.02 < np.mean(alarms) < 0.09


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"question": "cluster"}, "must be one of"),
        ({"target": "Species"}, "no column 'Species'"),
        ({"question": "predict", "target": "species"}, "must be numbers"),
        ({"question": "classify", "target": "bill_length", "variables": ["sex"]}, "numbers only"),
        ({"question": "find factors", "variables": ["body_mass"]}, "3 or more variables"),
    ],
)
def test_choices_that_do_not_go_together_are_explained(choices, message):
    with pytest.raises(ValueError, match=message):
        run(**choices)


def test_nothing_stale_is_saved_and_nothing_is_overwritten(capsys):
    def save():
        capsys.readouterr()
        run_again(names, "save = False", save=True)
        return capsys.readouterr().out

    names = run_on(ck.load("weather"), question="summarize", save=True)
    first = {path: path.read_bytes() for path in Path("project_1").iterdir()}
    run_again(names, "= prepare(", question="predict")
    assert "Nothing saved" in save()
    run_again(names, "METHODS = ")
    assert "Nothing saved" in save()
    for source in CELLS:
        if source.startswith(("show_", "words = ")):
            execute(source, names)
    assert "(predict) as project_2/report.html" in save()
    assert "Regression of" in Path("project_2/report.html").read_text("utf-8")
    assert all(path.read_bytes() == content for path, content in first.items())

    upload(names, ck.load("utilities"), "second.csv")
    assert "step 1 has read second.csv" in save()
    run_again(names, "= reader.table")
    assert "Nothing saved" in save()
    with pytest.raises(ValueError, match="Run steps 1 and 2 first"):
        run_again(names, "METHODS = ")
    assert not Path("project_3").exists()
