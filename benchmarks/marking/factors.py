"""The pupil's work on factor analysis."""

from fractions import Fraction

from benchmarks.marking.algebra import Numbers, stated
from benchmarks.marking.hotelling import perhaps_jotted
from benchmarks.marking.pen import Number, Pen, root
from benchmarks.marking.reading import Question


def three_communalities(question: Question, pen: Pen) -> list[Fraction]:
    _, a, b, _, _, c, *_ = question.numbers(r"\nR = (.*)")
    r12, r13, r23 = pen.copy_all([a, b, c])
    orders = {"₁": (r12, r13, r23), "₂": (r12, r23, r13), "₃": (r13, r23, r12)}

    def over(product: Number, divisor: Number) -> Fraction:
        return perhaps_jotted(pen, Fraction(product)) / divisor

    share = pen.unless(lambda h2: h2, loading_for_communality=root)
    return [
        pen.write(f"h{i}²", share(pen.unless(over(x * y, z), wrong_divisor=over(x * z, y))))
        for i, (x, y, z) in orders.items()
    ]


def one_factor(question: Question, pen: Pen) -> None:
    squares = three_communalities(question, pen)
    with_first = question.numbers(r"\nR = (.*)")[:3]
    for i, h2, link in zip("₁₂₃", squares, with_first, strict=True):
        size = h2 if pen.errs("root_not_taken") else root(h2)
        sign = 1 if link > 0 else -1
        pen.write(f"ℓ{i}", size * pen.unless(sign, signs_turned=-sign, sign_not_restored=1))


def heywood_case(question: Question, pen: Pen) -> None:
    squares = three_communalities(question, pen)
    pen.write("the decision", pen.unless(int(max(squares) < 1), heywood_let_pass=1))


def sum_of_squares(pen: Pen, loadings: Numbers) -> Fraction:
    return pen.total(x ** pen.unless(2, not_squared=1) for x in loadings)


def uniqueness(pen: Pen, index: str, row: list[Fraction]) -> None:
    h2 = pen.write(f"h{index}²", sum_of_squares(pen, row))
    pen.write(f"ψ{index}", pen.unless(pen.total([1, -h2]), communality_for_uniqueness=h2))


def principal_loadings(question: Question, pen: Pen) -> None:
    row = []
    for j in "₁₂":
        (value,), (e,) = (
            stated(question, pen, f"λ{j}"),
            stated(question, pen, f"first entry of e{j}"),
        )
        stretch = pen.unless(root(value), root_left_out=1, lambda_for_root=value)
        row.append(pen.write(f"ℓ₁{j}", e * stretch))
    uniqueness(pen, "₁", row)


def rows_of(question: Question, pen: Pen, name: str) -> list[Numbers]:
    entries = stated(question, pen, name)
    return list(zip(entries[::2], entries[1::2], strict=True))


def communalities(question: Question, pen: Pen) -> None:
    rows = rows_of(question, pen, "L")
    columns: list[Numbers] = list(zip(*rows, strict=True))
    for i, numbers in zip("₁₂", pen.unless(rows[:2], columns_for_rows=columns), strict=True):
        pen.write(f"h{i}²", sum_of_squares(pen, numbers))
    uniqueness(pen, "₃", rows[2])
    variance = sum_of_squares(pen, pen.unless(columns[0], rows_for_columns=rows[0]))
    pen.write("share of F1", variance / pen.unless(len(rows), not_divided=1))


def factor_residuals(question: Question, pen: Pen) -> None:
    (a, b), *others = rows_of(question, pen, "L")
    observed = pen.copy_all(question.numbers(r"\nR = (.*)")[1:3])
    for j, (c, d), r in zip("₂₃", others, observed, strict=True):
        terms = pen.unless([a * c, b * d], first_factor_only=[a * c], within_rows=[a * b, c * d])
        fitted = pen.write(f"fitted r₁{j}", pen.total(terms))
        pen.write(f"residual₁{j}", pen.unless(1, subtracted_backwards=-1) * pen.total([r, -fitted]))


def rotate_loadings(question: Question, pen: Pen) -> None:
    rows, t = rows_of(question, pen, "L"), rows_of(question, pen, "T")
    columns: list[Numbers] = list(zip(*t, strict=True))
    axes = pen.unless(columns, t_transposed=t)
    for j, (c, s) in zip("₁₂", axes, strict=True):
        for i, (a, b) in zip("₁₂", rows, strict=True):
            pen.write(f"ℓ*{i}{j}", pen.total([a * c, b * s]))


def enough_factors(question: Question, pen: Pen) -> None:
    (n,), (p,), (k,), (f,) = (stated(question, pen, name) for name in "npkF")
    df = pen.write("df", pen.total([(p - k) ** 2, -p, -k]) / pen.unless(2, not_halved=1))
    correction = pen.unless(Fraction(2 * p + 4 * k + 5, 6), not_corrected=Fraction(0))
    statistic = pen.write("χ²", pen.write("m", pen.total([n, -1, -correction])) * f)
    table = dict(zip(question.row("df"), question.row("5% point"), strict=True))
    # A pupil whose degrees of freedom are not in the table takes the nearest column.
    critical = table[min(table, key=lambda count: abs(count - df))]
    rejects = pen.unless(statistic > critical, decision_reversed=statistic < critical)
    pen.write("the decision", int(rejects))


SOLVERS = {
    solver.__name__: solver
    for solver in (
        *(one_factor, heywood_case, principal_loadings, communalities),
        *(factor_residuals, rotate_loadings, enough_factors),
    )
}
