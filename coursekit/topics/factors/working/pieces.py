"""The steps of a factor analysis, with their usual mistakes. Workings and exercises share them."""

from collections.abc import Sequence

import numpy as np

from coursekit.practice.formulas import Formula, Step, root, total
from coursekit.practice.hand_data import sum_of_products
from coursekit.practice.hand_numbers import Matrix, as_cells, subscript
from coursekit.practice.hand_work import HandWork, Panel

DIAGNOSES = {
    "wrong_divisor": "It looks as if the wrong correlation is under the line. Multiply the two "
    "that involve the variable, and divide by the one that does not.",
    "loading_for_communality": "That is the loading, ℓ. The communality is its square.",
    "root_not_taken": "That is the communality, ℓ². The loading is its root.",
    "signs_turned": "With every sign turned, the loadings fit just as well. But take the signs "
    "that were asked for.",
    "sign_not_restored": "It looks as if you took every root as positive. Two loadings must have "
    "opposite signs if their correlation is negative.",
    "heywood_let_pass": "It looks as if you let a communality above 1 pass. It would leave a "
    "negative variance, so this is a Heywood case.",
    "root_left_out": "It looks as if you left out √λ. An eigenvector has length 1, and must be "
    "stretched by √λ to give loadings.",
    "lambda_for_root": "It looks as if you multiplied by λ. That is a variance: take its root.",
    "columns_for_rows": "It looks as if you summed down a column. A communality belongs to a "
    "variable, so sum the squares along its row.",
    "rows_for_columns": "It looks as if you summed along a row. A share belongs to a factor, so "
    "sum the squares down its column.",
    "not_squared": "It looks as if you did not square the loadings. It is their squares that are "
    "parts of a variance.",
    "communality_for_uniqueness": "That is the communality, h². The uniqueness is what it leaves "
    "of 1.",
    "not_divided": "That is the factor's variance. Divide it by the total variance, which is p.",
    "first_factor_only": "It looks as if you used only the first factor. Each factor adds its own "
    "product of two loadings.",
    "within_rows": "It looks as if you multiplied within each row. Multiply one variable's loading "
    "by the other's, factor by factor.",
    "subtracted_backwards": "It looks as if you subtracted backwards. A residual is the observed "
    "correlation minus the fitted one.",
    "t_transposed": "It looks as if you used the rows of T. Each new loading is a row of L times "
    "a column of T.",
    "not_halved": "It looks as if you did not halve. R is symmetric, so each pair counts once.",
    "not_corrected": "It looks as if you multiplied by n − 1 alone. Bartlett's correction takes "
    "(2p + 4k + 5) / 6 from it.",
    "decision_reversed": "It looks as if the decision is reversed. A large χ² means a poor fit.",
}
#: The rows of L, each with a loading for every factor.
Rows = Sequence[Sequence[Formula]]


def communalities_of_three(work: HandWork, r: Matrix, picture: Panel | None = None) -> list[Step]:
    """The only communalities with which one factor gives three correlations."""
    steps = [
        work.step(
            f"h{subscript(i)}²",
            r[i, j] * r[i, k] / r[j, k],
            wrong_divisor=r[i, j] * r[j, k] / r[i, k],
            loading_for_communality=root(r[i, j] * r[i, k] / r[j, k]),
        )
        for i, j, k in ((0, 1, 2), (1, 0, 2), (2, 0, 1))
    ]
    work.stage(
        "find the communalities",
        "In ℓ₁ℓ₂ × ℓ₁ℓ₃ / (ℓ₂ℓ₃), all but ℓ₁² cancels. That is the share of the first variable's "
        "variance that comes from the factor.",
        *steps,
        formula="h₁² = r₁₂ r₁₃ / r₂₃, and likewise for the others",
        picture=picture,
    )
    return steps


def loadings_of_three(
    work: HandWork, squares: Sequence[Step], signs: Sequence[float], picture: Panel | None = None
) -> None:
    """The roots of the communalities, with these signs."""
    steps = [
        work.step(
            f"ℓ{subscript(i)}",
            root(h2) if sign > 0 else -root(h2),
            also=(),
            root_not_taken=h2 if sign > 0 else -h2,
            signs_turned=-root(h2) if sign > 0 else root(h2),
            **({} if sign > 0 else {"sign_not_restored": root(h2)}),
        )
        for i, (h2, sign) in enumerate(zip(squares, signs, strict=True))
    ]
    work.stage(
        "find the loadings",
        "Multiply any two, and you get their correlation back. Three loadings can match three "
        "correlations exactly, so that is no evidence for the model.",
        *steps,
        formula="ℓ = ±√h². The largest is positive, and ℓᵢ ℓⱼ has the sign of rᵢⱼ",
        picture=picture,
    )


def principal_column(
    work: HandWork, j: int, value: Formula, e: Sequence[Formula], picture: Panel | None = None
) -> Matrix:
    """The loadings on factor j, from its eigenpair."""
    steps = [
        work.step(
            f"ℓ{subscript(i, j)}",
            entry * root(value),
            also=[entry * Step("", root(value))],
            root_left_out=entry,
            lambda_for_root=entry * value,
        )
        for i, entry in enumerate(e)
    ]
    below = subscript(j)
    column = Matrix(f"L{below}", as_cells(steps))
    work.stage(
        f"find the loadings on F{j + 1}",
        f"This is column {j + 1} of L. Each entry is a variable's correlation with F{j + 1}, and "
        f"their squares add up to λ{below}.",
        column if len(steps) > 1 else steps[0],
        formula=f"L{below} = e{below} √λ{below}",
        picture=picture,
    )
    return column


def _squares(numbers: Sequence[Formula]) -> Formula:
    return total(x**2 for x in numbers)


def communalities(work: HandWork, rows: Rows, picture: Panel | None = None) -> list[Step]:
    """The sum of the squares in each row."""
    columns, steps = list(zip(*rows, strict=True)), []
    for i, row in enumerate(rows):
        mistakes = {"not_squared": total(row)}
        if i < len(columns) and len(rows) > 1:
            mistakes["columns_for_rows"] = _squares(columns[i])
        steps.append(work.step(f"h{subscript(i)}²", _squares(row), (), **mistakes))
    work.stage(
        "find the communalities",
        "Each standardized variable has the variance 1. This much of it comes from the factors.",
        *steps,
        formula="h² = the sum of the squares in a row of L",
        picture=picture,
    )
    return steps


def uniquenesses(work: HandWork, squares: Sequence[Step], picture: Panel | None = None) -> None:
    """What each communality leaves of 1."""
    work.stage(
        "find the uniquenesses",
        "The rest of each variance is the variable's own: what it alone measures, and its error.",
        *(
            work.step(f"ψ{subscript(i)}", 1 - h2, communality_for_uniqueness=h2)
            for i, h2 in enumerate(squares)
        ),
        formula="ψ = 1 − h²",
        picture=picture,
    )


def shares(work: HandWork, rows: Rows) -> None:
    """Each factor's share of the total variance."""
    p = len(rows)
    steps = [
        work.step(
            f"share of F{j + 1}",
            _squares(column) / p,
            rows_for_columns=_squares(rows[j]) / p,
            not_squared=total(column) / p,
            not_divided=_squares(column),
        )
        for j, column in enumerate(zip(*rows, strict=True))
    ]
    work.stage(
        "find the shares",
        "Rows belong to variables, and columns to factors. A factor's share is the part of all "
        "the bars that has its colour.",
        *steps,
        formula="share = the sum of the squares in a column of L, over p",
    )


def residuals(
    work: HandWork,
    rows: Rows,
    observed: dict[tuple[int, int], Formula],
    picture: Panel | None = None,
) -> None:
    """The fitted correlation and the residual of each of these pairs of variables."""
    steps = []
    for (i, j), r in observed.items():
        a, b, pair = rows[i], rows[j], subscript(i, j)
        mistakes = {}
        if len(a) == 2:
            mistakes = {"first_factor_only": a[0] * b[0], "within_rows": a[0] * a[1] + b[0] * b[1]}
        fitted = work.step(f"fitted r{pair}", sum_of_products(a, b), (), **mistakes)
        steps += [fitted, work.step(f"residual{pair}", r - fitted, subtracted_backwards=fitted - r)]
    work.stage(
        "find the residuals",
        "A residual is the part of a correlation that the factors miss. The picture has every "
        "pair, and the arithmetic has those that fit worst.",
        *steps,
        formula="fitted rᵢⱼ = row i of L times row j, and residual = rᵢⱼ − that",
        picture=picture,
    )


def turned_column(
    work: HandWork, rows: Rows, t: Matrix, j: int, picture: Panel | None = None
) -> list[Step]:
    """Column j of LT."""
    steps = [
        work.step(
            f"ℓ*{subscript(i, j)}",
            sum_of_products(row, t[:, j]),
            t_transposed=sum_of_products(row, t[j]),
        )
        for i, row in enumerate(rows)
    ]
    work.stage(
        f"turn to the new F{j + 1}",
        f"Column {j + 1} of T is the direction of the new F{j + 1}. The points have not moved: "
        "these are their coordinates along it.",
        *([t] if j == 0 else []),
        *steps,
        formula=f"A new loading is a row of L times column {j + 1} of T",
        picture=picture,
    )
    return steps


def chi_square(
    work: HandWork, n: Formula, p: Formula, k: Formula, discrepancy: Formula
) -> tuple[Step, Step, Step]:
    """The degrees of freedom, Bartlett's multiplier, and the statistic."""
    twice = (p - k) ** 2 - p - k
    df = work.step("df", twice / 2, not_halved=twice)
    m = work.step("m", n - 1 - (2 * p + 4 * k + 5) / 6, not_corrected=n - 1)
    return df, m, work.step("χ²", m * discrepancy)


TEST_RULE = "df = ((p − k)² − p − k) / 2, m = n − 1 − (2p + 4k + 5) / 6, and χ² = m F"


def worst_pairs(residual: np.ndarray, count: int) -> list[tuple[int, int]]:
    """The pairs of variables whose residuals are largest in size, in the order of the matrix."""
    pairs = [(i, j) for i in range(len(residual)) for j in range(i + 1, len(residual))]
    return sorted(sorted(pairs, key=lambda pair: -round(abs(residual[pair]), 6))[:count])
