"""Exercises for lesson 20: loadings, what follows from them, their rotation and their test."""

from functools import cache
from itertools import permutations, product

import numpy as np

from coursekit.data.checks import Floats
from coursekit.markup.tables import Table
from coursekit.methods.factors.likelihood import degrees_of_freedom
from coursekit.methods.significance import Law
from coursekit.practice.catalogue import kind
from coursekit.practice.coding import Coding
from coursekit.practice.draw import Draw
from coursekit.practice.feedback import Passage
from coursekit.practice.formulas import Largest, OnlyIf
from coursekit.practice.hand_work import HandWork
from coursekit.practice.task import Mistake, Task
from coursekit.topics.factors.working import pieces
from coursekit.topics.factors.working.pieces import DIAGNOSES

_THREE = "Each correlation is a product of two loadings, so h₁² = ℓ₁² = r₁₂ r₁₃ / r₂₃."
_OTHERS = "For each variable, the correlation that does not involve it goes under the line."
#: Pairs of loadings, in tenths, whose communality is neither tiny nor near 1.
_ROWS = [
    (a, b) for a, b in product(range(3, 10), range(2, 8)) if a != b and 30 < a * a + b * b < 95
]


def _two_factors(draw: Draw, p: int) -> Floats:
    rows = np.array(draw.shuffled(_ROWS)[:p]) / 10
    rows[draw.integer(0, p - 1), 1] *= -1
    return rows


def _implied(loadings: Floats) -> Floats:
    r = (loadings @ loadings.T).round(10)
    np.fill_diagonal(r, 1)
    return r


@kind(20, "One factor from three correlations")
def one_factor(draw: Draw) -> Task:
    loadings = np.array(draw.shuffled([5, 6, 7, 8, 9])[:3]) / 10
    # The first and the largest stay positive, so the question and the rule for signs agree.
    loadings[1 + loadings[1:].argmin()] *= draw.choice([1, -1])
    work = HandWork("One factor", DIAGNOSES)
    r = work.given("R", _implied(loadings[:, np.newaxis]), symmetric=True)
    squares = pieces.communalities_of_three(work, r)
    pieces.loadings_of_three(work, squares, loadings.tolist())
    return work.task(
        Passage(
            "One factor gives these correlations exactly. Find the communalities and the loadings, "
            "taking ℓ₁ as positive.",
            work.statement(r),
        ),
        asked=["h₁²", "h₂²", "h₃²", "ℓ₁", "ℓ₂", "ℓ₃"],
        mistakes=["wrong_divisor", "root_not_taken"],
        hints=[_THREE, _OTHERS, "Take roots, with signs that give R back."],
    )


@cache
def _triples(proper: bool) -> list[tuple[int, int, int]]:
    """Three correlations that data can have, in hundredths, with short communalities."""
    found, sizes = [], {*range(20, 91, 5), *range(24, 91, 6), *range(24, 91, 8)}
    for a, b, c in permutations(sorted(sizes), 3):
        possible = 10**6 + 2 * a * b * c - 100 * (a * a + b * b + c * c) > 10**4
        percents = [a * b / c, a * c / b, b * c / a]
        clear = max(percents) <= 90 if proper else 110 <= max(percents) <= 200
        short = all(x % 1 == 0 and x >= 15 for x in percents)
        if possible and clear and short:
            found.append((a, b, c))
    return found


@kind(20, "A proper solution, or a Heywood case")
def heywood_case(draw: Draw) -> Task:
    a, b, c = np.array(draw.choice(_triples(draw.choice([True, False])))) / 100
    work = HandWork("One factor", DIAGNOSES)
    r = work.given("R", [[1, a, b], [a, 1, c], [b, c, 1]], symmetric=True)
    largest = Largest(*pieces.communalities_of_three(work, r))
    decision = work.step("the decision", OnlyIf(1, largest, 1), heywood_let_pass=1)
    verdict = "below 1: the solution is proper" if decision.value else "above 1: a Heywood case"
    work.stage("decide", "", decision, formula=f"The largest communality is {verdict}.")
    return work.task(
        Passage(
            "Find the communalities with which one factor would give these correlations. Then "
            "decide: write 1 if that is a proper solution, or 0 if it is not.",
            work.statement(r),
        ),
        asked=["h₁²", "h₂²", "h₃²", "the decision"],
        mistakes=["wrong_divisor"] if decision.value else ["wrong_divisor", "heywood_let_pass"],
        hints=[_THREE, _OTHERS, "The uniqueness 1 − h² is a variance. Can it be what you found?"],
    )


@kind(20, "Loadings from eigenvalues")
def principal_loadings(draw: Draw) -> Task:
    roots = np.array([draw.choice([1.6, 1.8, 2]), draw.choice([1.2, 1.3, 1.4, 1.5])])
    entries = np.array([draw.integer(5, 9) / 20, draw.choice([-1, 1]) * draw.integer(3, 5) / 10])
    draw.require(0.4 < ((entries * roots) ** 2).sum() < 0.9 and entries[0] != abs(entries[1]))
    work = HandWork("The principal solution", DIAGNOSES)
    values = [work.number(f"λ{j}", round(x**2, 2)) for j, x in zip("₁₂", roots, strict=True)]
    firsts = [work.number(f"first entry of e{j}", x) for j, x in zip("₁₂", entries, strict=True)]
    row = [pieces.principal_column(work, j, values[j], [firsts[j]])[0] for j in (0, 1)]
    pieces.uniquenesses(work, pieces.communalities(work, [row]))
    return work.task(
        Passage(
            "The R of eight variables has these two largest eigenvalues. In the principal "
            "solution, find the first variable's two loadings, its communality and its uniqueness.",
            work.statement(*values),
            work.statement(*firsts),
        ),
        asked=["ℓ₁₁", "ℓ₁₂", "h₁²", "ψ₁"],
        hints=[
            "A loading is an entry of an eigenvector, times the root of its eigenvalue.",
            "The communality is the sum of the squared loadings, and the uniqueness is the rest.",
        ],
    )


@kind(20, "Communalities and shares")
def communalities(draw: Draw) -> Task:
    work = HandWork("Communalities", DIAGNOSES)
    loadings = work.given("L", _two_factors(draw, 4))
    pieces.uniquenesses(work, pieces.communalities(work, list(loadings)))
    pieces.shares(work, list(loadings))
    return work.task(
        Passage(
            "These are the loadings of four standardized variables on two factors. Find the first "
            "two communalities, the third uniqueness, and F1's share of the total variance.",
            work.statement(loadings),
        ),
        asked=["h₁²", "h₂²", "ψ₃", "share of F1"],
        hints=[
            "A row belongs to a variable: h² is the sum of its squares, and ψ = 1 − h².",
            "A column belongs to a factor. Divide the sum of its squares by the total variance, p.",
        ],
    )


@kind(20, "Residual correlations")
def factor_residuals(draw: Draw) -> Task:
    values = _two_factors(draw, 3)
    gaps = np.triu(0.16 * (2 * draw.integers(0, 1, 3, 3) - 1), 1)
    correlations = (_implied(values) + gaps + gaps.T).round(1)
    draw.require(np.linalg.eigvalsh(correlations)[0] > 0.05 and _implied(values)[0].min() > 0.15)
    work = HandWork("Residuals", DIAGNOSES)
    loadings, r = work.given("L", values), work.given("R", correlations, symmetric=True)
    pieces.residuals(work, list(loadings), {pair: r[pair] for pair in ((0, 1), (0, 2))})
    return work.task(
        Passage(
            "These rows of L and R belong to the first three variables of a larger study. Find the "
            "fitted r₁₂ and r₁₃, and the residual of each.",
            work.statement(loadings, r),
        ),
        asked=["fitted r₁₂", "residual₁₂", "fitted r₁₃", "residual₁₃"],
        hints=[
            "The fitted r₁₂ is ℓ₁₁ ℓ₂₁ + ℓ₁₂ ℓ₂₂: one product for each factor.",
            "A residual is the observed correlation minus the fitted one.",
        ],
    )


@kind(20, "Rotating two factors")
def rotate_loadings(draw: Draw) -> Task:
    cos, sin = draw.shuffled([0.6, 0.8])
    sin *= draw.choice([-1, 1])
    values, turn = _two_factors(draw, 2), np.array([[cos, -sin], [sin, cos]])
    draw.require(np.abs(values @ turn).min() > 0.15)
    work = HandWork("A rotation", DIAGNOSES)
    loadings, t = work.given("L", values), work.given("T", turn)
    for j in (0, 1):
        pieces.turned_column(work, list(loadings), t, j)
    return work.task(
        Passage(
            "These are the loadings of two of the variables. Find their rotated loadings, L* = LT.",
            work.statement(loadings, t),
        ),
        asked=["ℓ*₁₁", "ℓ*₁₂", "ℓ*₂₁", "ℓ*₂₂"],
        hints=[
            "ℓ*₁₂ is the first row of L times the second column of T.",
            "To check your work, see that each row keeps its sum of squares.",
        ],
    )


@kind(20, "Are k factors enough?")
def enough_factors(draw: Draw) -> Task:
    # For these sizes, Bartlett's correction is a whole number or a half.
    p, k = draw.choice([(6, 1), (7, 2), (8, 3), (9, 1), (10, 2)])
    n, df = draw.integer(30, 70), degrees_of_freedom(p, k)
    near = range(df - draw.integer(1, 3), df + 4)[:5]
    table = {count: round(Law("χ²", (count,)).critical(), 2) for count in near}
    aim = table[df] * draw.choice([draw.integer(50, 75), draw.integer(135, 170)]) / 100
    work = HandWork("The test", DIAGNOSES)
    numbers = {"n": n, "p": p, "k": k, "F": round(aim / (n - 6), 2)}
    given = [work.number(name, value) for name, value in numbers.items()]
    lines = pieces.chi_square(work, *given)
    work.stage("find χ²", "", *lines, formula=pieces.TEST_RULE)
    statistic, critical = lines[-1], table[df]
    decision = work.step(
        "the decision",
        OnlyIf(1, critical, statistic),
        decision_reversed=OnlyIf(1, statistic, critical),
    )
    verdict = "above {}: reject" if decision.value else "not above {}: do not reject"
    work.stage("decide", "", decision, formula=f"χ² is {verdict.format(critical)}.")
    return work.task(
        Passage(
            "A likelihood solution leaves the discrepancy F. Find the degrees of freedom and χ², "
            "with Bartlett's correction. Write 1 to reject that k factors are enough, or 0 not to.",
            work.statement(*given),
            Table(["df", *table], [["5% point", *(f"{x:.2f}" for x in table.values())]]),
        ),
        asked=["df", "χ²", "the decision"],
        hints=[f"{pieces.TEST_RULE}.", "A χ² above the table's value means too poor a fit."],
    )


@kind(20, "The principal solution in NumPy", code=True)
def write_uniquenesses(draw: Draw) -> Task:
    def uniquenesses(r: Floats, k: int) -> Floats:
        values, vectors = np.linalg.eigh(r)  # the largest come last
        loadings = vectors[:, -k:] * np.sqrt(values[-k:])
        return 1 - (loadings**2).sum(axis=1)

    def instead(r: Floats, kept: slice, power: float) -> Floats:
        values, vectors = np.linalg.eigh(r)
        return 1 - ((vectors * values**power)[:, kept] ** 2).sum(axis=1)

    return Coding(
        question=Passage(
            "Write uniquenesses(r, k), which gives each variable's uniqueness in the principal "
            "solution with k factors for the correlation matrix r."
        ),
        answer=uniquenesses,
        inputs=[(_implied(_two_factors(draw, p)), k) for p, k in ((3, 1), (4, 2), (5, 2))],
        mistakes=[
            Mistake(
                "root_left_out",
                DIAGNOSES["root_left_out"],
                lambda r, k: instead(r, slice(-k, None), 0),
            ),
            Mistake(
                "lambda_for_root",
                DIAGNOSES["lambda_for_root"],
                lambda r, k: instead(r, slice(-k, None), 1),
            ),
            Mistake(
                "smallest_kept",
                "It looks as if you kept the smallest eigenvalues. eigh puts the largest last.",
                lambda r, k: instead(r, slice(k), 0.5),
            ),
            Mistake(
                "communalities",
                "Those are the communalities. Take them from 1.",
                lambda r, k: 1 - uniquenesses(r, k),
            ),
        ],
        hints=[
            "np.linalg.eigh(r) gives rising eigenvalues, and their eigenvectors as columns.",
            "Multiply the last k columns by √λ. Then sum the squares of each row, with axis=1.",
        ],
    )
