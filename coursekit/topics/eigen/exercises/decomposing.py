"""Exercises for lesson 13: taking a 2 × 2 matrix apart, and using the parts."""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from coursekit.data.checks import Floats, Integers
from coursekit.methods.eigen import Eigen, eigen
from coursekit.practice import hand_algebra as algebra
from coursekit.practice.catalogue import kind
from coursekit.practice.coding import Coding
from coursekit.practice.draw import Draw
from coursekit.practice.either_sign import in_either_sign
from coursekit.practice.feedback import Passage
from coursekit.practice.forms import Calculation
from coursekit.practice.formulas import Formula, Number, Step, root
from coursekit.practice.hand_data import hand_covariances
from coursekit.practice.hand_numbers import Matrix, Named, entry_name
from coursekit.practice.hand_work import HandWork
from coursekit.practice.task import Mistake, Task
from coursekit.topics.eigen.working import (
    DIAGNOSES,
    POWERS,
    add_distance,
    add_power,
    eigen_by_hand,
)

_QUADRATIC = "The eigenvalues solve λ² − (tr S) λ + det S = 0."
_ROOTS = "So λ = [tr S ± √((tr S)² − 4 det S)] / 2. Check that they add up to the trace."


@kind(13, "A quadratic form and an inverse")
def form_and_inverse(draw: Draw) -> Task:
    work = HandWork("A 2 × 2 matrix", DIAGNOSES)
    s = work.given("S", algebra.kind_covariances(draw), symmetric=True)
    c = work.given("c", [size * draw.choice([1, -1]) for size in draw.shuffled([1, 2, 3])[:2]])
    form = algebra.quadratic_form(work, "c′Sc", s, c)
    work.stage("multiply out", "", form, formula="c′Sc = s₁₁ c₁² + 2 s₁₂ c₁ c₂ + s₂₂ c₂²")
    det = algebra.determinant(work, s)
    rule = "Swap s₁₁ and s₂₂, change the sign of s₁₂, and divide by det S."
    work.stage("invert S", "", det, algebra.inverse(work, s, det), formula=rule)
    return work.task(
        Passage("Find c′Sc, and the three different entries of S⁻¹.", work.statement(s, c)),
        asked=["c′Sc", "(S⁻¹)₁₁", "(S⁻¹)₁₂", "(S⁻¹)₂₂"],
        hints=["In c′Sc, each entry sᵢⱼ is multiplied by cᵢ cⱼ. There are four entries.", rule],
    )


@kind(13, "The eigenvalues of a 2 × 2 matrix")
def eigenvalues(draw: Draw) -> Task:
    matrix = hand_covariances(draw)
    work = eigen_by_hand(eigen(matrix))
    first, second = work["λ₁"], work["λ₂"]
    draw.require(second.value > 0.5)
    task = work.task(
        Passage("Find the eigenvalues of S, the larger first.", work.statement(*work.givens)),
        asked=["λ₁", "λ₂"],
        mistakes=["sign_in_quadratic", "not_halved"],
        hints=[_QUADRATIC, _ROOTS],
    )
    trace, apart, variances = work["tr S"], work["λ₁ − λ₂"], np.diag(matrix)
    return _with_mistakes(
        task,
        Mistake(
            "sign_of_trace",
            "It looks as if the trace has the wrong sign. The quadratic starts λ² − (tr S) λ.",
            instead={first: (apart - trace) / 2, second: (-trace - apart) / 2},
        ),
        Mistake(
            "diagonal",
            "Those are the diagonal entries. They are the eigenvalues only if s₁₂ is 0.",
            instead={first: variances.max(), second: variances.min()},
        ),
    )


@kind(13, "Both eigenpairs of a 2 × 2 matrix")
def eigenpairs(draw: Draw) -> Task:
    a, b = draw.shuffled(draw.choice([(2, 1), (3, 1), (3, 2), (4, 3)]))
    along = np.array([a, b * draw.choice([1, -1])])
    times = draw.integer(1, 25 // (a**2 + b**2))
    matrix = draw.integer(1, 7) * np.eye(2, dtype=int) + times * np.outer(along, along)
    draw.require(matrix.trace() ** 2 < 1000)  # a longer square invites rounding
    work = eigen_by_hand(eigen(matrix))
    starts = ("λ₁ − s₂₂, s₁₂", "s₁₂, λ₂ − s₁₁") if a > b else ("s₁₂, λ₁ − s₁₁", "λ₂ − s₂₂, s₁₂")
    vectors = [[work[entry_name(name, (i,))] for i in (0, 1)] for name in ("e₁", "e₂")]
    multiples = [_multiples(e, matrix, work[x]) for e, x in zip(vectors, ("λ₁", "λ₂"), strict=True)]
    for e, solutions in zip(vectors, multiples, strict=True):
        lengths = [Step("", root(v[0] ** 2 + v[1] ** 2)) for v in solutions]
        for i, entry in enumerate(e):
            entry.also = tuple(v[i] / size for v, size in zip(solutions, lengths, strict=True))
    entries = [*vectors[0], *vectors[1]]
    task = work.task(
        Passage(
            "Find the eigenvalues of S, the larger first, and their eigenvectors e₁ and e₂. Give "
            "each the length 1. Either sign will do.",
            work.statement(*work.givens),
            f"If you show your working, start from v₁ = ({starts[0]}) and v₂ = ({starts[1]}). "
            "Each is a row of S − λI, swapped and with one sign changed.",
        ),
        asked=["λ₁", "λ₂", *(entry.name for entry in entries)],
        mistakes=["sign_in_quadratic"],
        hints=[
            f"{_QUADRATIC} {_ROOTS}",
            "For each λ, find any v that solves one row of (S − λI)v = 0.",
            "Divide v by its length, √(v₁² + v₂²). Then check that Se = λe.",
        ],
    )

    def mistake(name: str, *ways: list[Formula]) -> Mistake:
        usual, *others = (dict(zip(entries, way, strict=True)) for way in ways)
        return Mistake(name, DIAGNOSES[name], instead=usual, also=others)

    first, second = ([entry.formula for entry in e] for e in vectors)
    swapped = [v + w for v, w in product(_either_sign(second), _either_sign(first))]
    _, *flipped = (v + w for v, w in product(_either_sign(first), _either_sign(second)))
    unscaled = [v + w for pair in product(*multiples) for v, w in product(*map(_either_sign, pair))]

    def in_any_signs(usual: Mistake) -> Mistake:
        """After a wrong eigenvalue, the rule for signs may point either vector the other way."""
        ways = [{**usual.instead, **dict(zip(entries, way, strict=True))} for way in flipped]
        return replace(usual, also=ways)

    task.mistakes = [*map(in_any_signs, task.mistakes)]
    task.rare_mistakes = [*map(in_any_signs, task.rare_mistakes)]
    task = _with_mistakes(
        task, mistake("other_eigenvalue", *swapped), mistake("not_of_length_one", *unscaled)
    )
    return in_either_sign(task, *vectors)


def _multiples(e: list[Step], matrix: Integers, value: Step) -> list[list[Formula]]:
    """The solutions from which students start: in lowest terms, from either row, or with a 1."""
    (s11, s12), (_, s22) = matrix.tolist()
    rows = np.abs([(s12, round(value.value) - s11), (round(value.value) - s22, s12)])
    sizes = [rows[0] / math.gcd(*rows[0]), *rows, *(rows[0] / entry for entry in rows[0])]
    signs = np.sign([entry.value for entry in e])
    return [[Number(x) for x in signs * v] for v in dict.fromkeys(map(tuple, sizes))]


def _either_sign(v: list[Formula]) -> list[list[Formula]]:
    return [v, [-entry for entry in v]]


def _with_mistakes(task: Calculation, *mistakes: Mistake) -> Calculation:
    """Add mistakes that span several steps, in the place of any that have the same names."""
    names = {mistake.name for mistake in mistakes}
    rare = [mistake for mistake in task.rare_mistakes if mistake.name not in names]
    return replace(task, answer=None, mistakes=[*task.mistakes, *mistakes], rare_mistakes=rare)


def _given_pairs(draw: Draw, roots: list[int]) -> tuple[HandWork, Eigen, list[Named], list[Matrix]]:
    """A working that starts from two eigenpairs. The vectors end after one decimal."""
    across, up = draw.shuffled([0.8, 0.6])
    up *= draw.choice([1, -1])
    axes = np.array([[across, -up], [up, across]])
    variances = np.sort(draw.shuffled(roots)[:2])[::-1] ** 2
    work, result = HandWork("Eigenpairs", DIAGNOSES), eigen(axes * variances @ axes.T)
    values = [work.number(name, x) for name, x in zip(("λ₁", "λ₂"), variances, strict=True)]
    columns = zip(("e₁", "e₂"), result.vectors.to_numpy().T.round(9), strict=True)
    return work, result, values, [work.given(name, column) for name, column in columns]


@kind(13, "The square root of a matrix")
def matrix_root(draw: Draw) -> Task:
    exponent = draw.choice([0.5, -0.5])
    roots = [*range(2, 10)] if exponent > 0 else [1, 2, 5, 10]
    work, result, values, vectors = _given_pairs(draw, roots)
    add_power(work, result, values, vectors, exponent)
    # An entry that is 0 to one decimal would hide a mistake.
    draw.require(abs(work["a₁₂"].value) > 0.05)
    name, symbol = POWERS[exponent]
    return work.task(
        Passage(
            f"A matrix S has these eigenvalues and eigenvectors. Find A = {name}.",
            work.statement(values[0], vectors[0], values[1], vectors[1]),
        ),
        asked=["a₁₁", "a₁₂", "a₂₂"],
        hints=[
            f"Keep the eigenvectors, and put {symbol} in the place of each λ.",
            f"A = ({symbol}₁) e₁e₁′ + ({symbol}₂) e₂e₂′.",
            "In row i and column j, ee′ has the product of the entries i and j of e.",
        ],
    )


@kind(13, "A distance by whitening")
def whitened_distance(draw: Draw) -> Task:
    work, result, values, vectors = _given_pairs(draw, [2, 4, 5, 8])
    gap = [5 * size * draw.choice([1, -1]) for size in draw.shuffled([1, 2, 3])[:2]]
    g = work.given("g", gap)
    add_distance(work, result, values, vectors, g)
    # A tiny part would vanish in the rounding of d², and could be left out unnoticed.
    draw.require(all(1 <= abs(work[name].value) <= 5 for name in ("z₁", "z₂")))
    return work.task(
        Passage(
            "S has these eigenvalues and eigenvectors, and g is a gap. How many standard "
            "deviations does g reach along e₁ (z₁) and along e₂ (z₂), with their signs? Find also "
            "its squared Mahalanobis length, d².",
            work.statement(values[0], vectors[0], values[1], vectors[1], g),
        ),
        asked=["z₁", "z₂", "d²"],
        hints=[
            "Turn: the parts of g along the axes are y₁ = e₁′g and y₂ = e₂′g.",
            "Stretch: divide each by the standard deviation of its axis, √λ.",
            "The cloud is now round, so Pythagoras gives d².",
        ],
    )


@kind(13, "A power of a matrix in NumPy", code=True)
def write_matrix_power(draw: Draw) -> Task:
    def power(s: Floats, a: float) -> Floats:
        values, vectors = np.linalg.eigh(s)
        return vectors @ np.diag(values**a) @ vectors.T

    def by_rows(s: Floats, a: float) -> Floats:
        values, vectors = np.linalg.eigh(s)
        return vectors.T @ np.diag(values**a) @ vectors

    def paired_wrongly(s: Floats, a: float) -> Floats:
        values, vectors = np.linalg.eigh(s)
        return vectors @ np.diag(values[::-1] ** a) @ vectors.T

    x = draw.integers(-3, 3, 4, 3)
    larger = x.T @ x + np.diag([1, 2, 3])
    draw.require(larger.all())
    return Coding(
        question=Passage(
            "Write power(s, a), which raises a positive definite matrix s, of any size, to the "
            "power a. Use np.linalg.eigh."
        ),
        answer=power,
        inputs=[(np.array([[8, 2], [2, 5]]), 0.5), (hand_covariances(draw), -1.0), (larger, -0.5)],
        mistakes=[
            Mistake(
                "by_entry",
                "It looks as if you raised each entry to the power. Raise the eigenvalues.",
                lambda s, a: s**a,
            ),
            Mistake(
                "by_rows",
                "It looks as if the transpose is on the wrong side. The eigenvectors are columns.",
                by_rows,
            ),
            Mistake("paired_wrongly", DIAGNOSES["paired_wrongly"], paired_wrongly),
        ],
        hints=[
            "values, vectors = np.linalg.eigh(s) gives the λs, and E with a column for each.",
            "The power is E Λᵃ E′. np.diag(values**a) is Λᵃ, and @ multiplies matrices.",
        ],
    )
