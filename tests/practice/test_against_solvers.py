"""Every kind's answer beside a solution that was made from the text of its question alone."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.cluster import hierarchy
from scipy.spatial import distance
from sklearn import metrics
from sklearn.cluster import KMeans

from benchmarks.marking import trees
from benchmarks.marking.constructed import FAMILY, constructed_score
from benchmarks.marking.honest import as_sets
from benchmarks.marking.pen import Pen, Rounding, root
from benchmarks.marking.problems import drawn_problem, own_table, paper_kinds, problems, solvers
from benchmarks.marking.reading import Question
from benchmarks.marking.scoring import pupils_score
from coursekit.practice.feedback import Feedback
from tests.practice.drawn import drawn

SEEDS = range(8)
SOLVERS = solvers()


def floats(numbers):
    return np.array(numbers, dtype=float)


def rows(question, *labels):
    return floats([question.row(label) for label in labels])


def agree(answer, expected):
    if isinstance(answer, list) and isinstance(answer[0], list):
        return as_sets(answer) == as_sets(expected)
    return np.ravel(answer) == pytest.approx(floats(expected).ravel(), abs=1e-9)


def solutions(kind, task):
    """The pupil's work, and where it meets a tie, its work after other choices."""
    for seed in range(20):
        pen = Pen(seed=seed)
        SOLVERS[kind](Question(str(task.question)), pen)
        yield pen
        if not pen.met_tie:
            return


@pytest.mark.parametrize("kind", paper_kinds())
def test_the_answer_is_the_solvers(kind):
    assert kind in SOLVERS, f"Write a solver for {kind!r} in benchmarks/marking, from its question."
    for seed in SEEDS:
        task = drawn(kind, seed)
        found = [
            pen.groups or [pen.sheet[name][0] for name in task.fields]
            for pen in solutions(kind, task)
        ]
        assert any(agree(task.answer, answer) for answer in found), f"seed {seed}"


@pytest.mark.parametrize("kind", sorted(SOLVERS))
def test_the_solver_knows_every_step_and_usual_mistake(kind):
    """Or the benchmark would pass over them in silence."""
    task = drawn(kind, 0)
    pen = next(solutions(kind, task))
    # DIANA may stop before it has used all its steps.
    assert kind == "splinter" or set(task.steps) <= set(pen.sheet)
    assert {
        mistake.name for mistake in (*task.mistakes, *getattr(task, "rare_mistakes", ()))
    } <= pen.known_mistakes


def mean_variance(question):
    x = floats(question.numbers(r"deviation of (.*?)\. "))
    return [x.mean(), x.var(ddof=1), x.std(ddof=1)]


def covariance(question):
    x = floats(question.body())
    return [*x.mean(axis=0), np.cov(x.T)[0, 1]]


def generalized_variance(question):
    s = floats(question.body())
    return [np.trace(s), np.linalg.det(s)]


def standardize(question):
    x = floats(question.numbers(r"the values (.*?)\. "))
    return [x.mean(), x.std(ddof=1), *stats.zscore(x, ddof=1)]


def correlation(question):
    x = floats(question.body()).T
    return [*x.var(axis=1, ddof=1), np.cov(x)[0, 1], np.corrcoef(x)[0, 1]]


def spearman(question):
    x, y = floats(question.body()).T
    return [((stats.rankdata(x) - stats.rankdata(y)) ** 2).sum(), stats.spearmanr(x, y).statistic]


def between_rows(question, *names, **options):
    return [distance.pdist(rows(question, "x", "y"), name, **options)[0] for name in names]


def distances(question):
    return between_rows(question, "euclidean", "cityblock", "chebyshev")


def minkowski(question):
    return between_rows(question, "minkowski", p=int(question.find(r"exponent (\d+)")[0]))


def standardized_distance(question):
    return between_rows(question, "seuclidean", V=floats(question.row("variance")))


def mahalanobis(question):
    s11, s22, s12 = question.numbers(r"(variances .*?)\. ")
    s = floats([[s11, s12], [s12, s22]])
    return [np.linalg.det(s), *between_rows(question, "mahalanobis", VI=np.linalg.inv(s))]


def shape_distances(question):
    return between_rows(question, "cosine", "correlation")


def match_table(question):
    return metrics.confusion_matrix(*rows(question, "x", "y"), labels=[1, 0])


def binary_coefficients(question):
    return 1 - floats(between_rows(question, "hamming", "jaccard", "russellrao"))


def counts(question):
    return [int(question.find(rf"\b{name} = (\d+)")[0]) for name in "abcd"]


def binary_rows(question):
    return np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], counts(question), axis=1).astype(bool)


def weighted_coefficients(question):
    names = ("dice", "sokalsneath", "rogerstanimoto")
    return [1 - distance.pdist(binary_rows(question), name)[0] for name in names]


def phi(question):
    test = stats.chi2_contingency(np.reshape(counts(question), (2, 2)), correction=False)
    return [metrics.matthews_corrcoef(*binary_rows(question)), test.statistic]


def heights(question):
    labels, cells = question.triangle()
    d = floats([cells[frozenset(pair)] for pair in combinations(labels, 2)])
    d = 1 - d if "Similarities" in question.text else d
    return hierarchy.linkage(d, question.find(r"by (\w+) linkage")[0])[:, 2]


def silhouette(question):
    (x,), labels = question.find(r"width of (\w)"), question.lines[0].split()
    groups = re.findall(r"\((\w+)\)", question.prose)
    own = [next(group for group in groups if label in group) for label in labels]
    # The other rows do not enter this object's width.
    d, i = 1 - np.eye(len(labels)), labels.index(x)
    d[i] = d[:, i] = floats(question.row(x))
    return [metrics.silhouette_samples(d, own, metric="precomputed")[i]]


def adjusted_rand(question):
    table = np.array(question.body(), dtype=int)[:, 1:]
    groups, classes = (np.repeat(index.ravel(), table.ravel()) for index in np.indices(table.shape))
    return [metrics.adjusted_rand_score(groups, classes)]


def centres(question):
    return floats([question.numbers(rf"{name} = \((.*?)\)") for name in "AB"])


def kmeans_assign(question):
    nearest = metrics.pairwise_distances_argmin(rows(question, "x1", "x2").T, centres(question))
    return [list(np.flatnonzero(nearest == group) + 1) for group in (0, 1)]


def kmeans_round(question):
    one_round = KMeans(2, init=centres(question), n_init=1, max_iter=1)
    return one_round.fit(rows(question, "x1", "x2").T).cluster_centers_


def kmeans_sum_of_squares(question):
    points, own = rows(question, "x1", "x2").T, np.array(question.cells("group"))
    within = [KMeans(1, n_init=1).fit(points[own == name]).inertia_ for name in "AB"]
    return [*within, sum(within)]


def pearson_distance(question):
    a, b = rows(question, "a", "b")
    return [np.corrcoef(a, b)[0, 1], 1000 * distance.correlation(a, b)]


def spectrum_derivative(question):
    axis, signal = rows(question, "wavenumber", "signal")
    offsets = axis - float(question.find(r"derivative at (\d+)")[0])
    near = np.argsort(abs(offsets))[:3]
    bend, slope, _ = np.polyfit(offsets[near], signal[near], 2)
    return [slope, 2 * bend]


ORACLES = {
    oracle.__name__: oracle
    for oracle in (
        *(mean_variance, covariance, generalized_variance, standardize, correlation, spearman),
        *(distances, minkowski, standardized_distance, mahalanobis, shape_distances),
        *(match_table, binary_coefficients, weighted_coefficients, phi, silhouette, adjusted_rand),
        *(kmeans_assign, kmeans_round, kmeans_sum_of_squares),
        *(pearson_distance, spectrum_derivative),
    )
} | {kind: heights for kind in trees.TREES if kind != "tied_linkage"}


@pytest.mark.parametrize("kind", ORACLES)
def test_the_answer_is_the_librarys(kind):
    for seed in SEEDS:
        task = drawn(kind, seed)
        # The libraries give only the last number of these two.
        answer = task.answer[-1] if kind in ("silhouette", "adjusted_rand") else task.answer
        assert agree(answer, ORACLES[kind](Question(str(task.question)))), f"seed {seed}"


@pytest.mark.parametrize("linkage", trees.LINKAGES)
def test_the_pupils_trees_are_scipys(linkage):
    d = distance.pdist(np.random.default_rng(0).normal(size=(7, 3)))
    square = distance.squareform(d).tolist()
    problem, pen = own_table(linkage, [square[i][:i] for i in range(1, 7)]), Pen()
    problem.work(pen)
    assert agree(hierarchy.linkage(d, linkage)[:, 2], [pen.sheet[name] for name in problem.fields])


@pytest.mark.slow
def test_a_small_run_of_the_benchmark_marks_no_answer_falsely():
    topics = ["covariance", "mahalanobis", "kmeans_assign", "tied_linkage", "average", "ward"]
    score = pupils_score(problems(range(2), tables=2, topics=topics), right_answers=10)
    assert score.counts["All", "right", "all"] > 100
    assert score.counts["All", "wrong", "all"] > 100
    assert not {"Right but refused", "Wrong but accepted"} & set(score.failures)


def test_the_benchmark_faults_a_checker_that_accepts_anything():
    problem = replace(drawn_problem("covariance", 0), check=lambda *_: Feedback(True, "Correct."))
    counts = pupils_score([problem], right_answers=0).counts
    assert counts["All", "wrong", "accepted"] > 0.8 * counts["All", "wrong", "all"] > 5


def test_the_pupil_rounds_the_operations_of_its_habit_and_no_others():
    def worked(*operations):
        x, y, z = Pen(Rounding(2, operations=operations)).copy_all([1, 3, 2])
        return float(root(x / y * z + 1))

    assert worked() == pytest.approx((5 / 3) ** 0.5)
    assert worked("quotients") == pytest.approx(1.66**0.5)
    assert worked("products") == pytest.approx(1.67**0.5)
    assert worked("roots") == 1.29


@pytest.mark.slow
def test_the_answers_that_a_model_worked_from_the_questions_alone():
    score = constructed_score()
    assert score.counts[FAMILY, "right", "accepted"] == score.counts[FAMILY, "right", "all"] > 50
    assert score.counts[FAMILY, "wrong", "refused"] == score.counts[FAMILY, "wrong", "all"] > 100
    assert not {"False cause", "Slip not located"} & set(score.failures)
    # A cause that is only offered, and two that no exercise lists.
    unnamed = {kind for kind, _ in score.failures["Mistake not named"]}
    assert unnamed <= {"splinter", "tied_linkage", "rows_lost"}
