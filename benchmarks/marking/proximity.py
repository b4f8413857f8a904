"""The pupil's distances and binary coefficients."""

from fractions import Fraction

from benchmarks.marking.describing import products
from benchmarks.marking.pen import Number, Pen, root
from benchmarks.marking.reading import Question


def gaps_of(question: Question, pen: Pen) -> list[Fraction]:
    pairs = zip(pen.copy_all(question.row("x")), pen.copy_all(question.row("y")), strict=True)
    return [pen.write(f"x − y in variable {j}", x - y) for j, (x, y) in enumerate(pairs, 1)]


def distances(question: Question, pen: Pen) -> None:
    gaps = gaps_of(question, pen)
    sizes, power = [abs(gap) for gap in gaps], pen.unless(2, squares_forgotten=1)
    squares = pen.write("the sum of squares", pen.total(size**power for size in sizes))
    pen.write("Euclidean", pen.unless(root(squares), forgotten_root=squares))
    if pen.errs("signs_kept_in_sum", "signs_kept_in_both", "negative_sum"):
        pen.write("city-block", pen.unless(abs(sum(gaps)), negative_sum=-abs(sum(gaps))))
    else:
        pen.write("city-block", pen.total(sizes))
    widest = max(gaps if pen.errs("signs_kept_in_max", "signs_kept_in_both") else sizes)
    pen.write("Chebyshev", pen.unless(widest, negative_max=-widest, min_for_max=min(sizes)))


def minkowski(question: Question, pen: Pen) -> None:
    gaps = gaps_of(question, pen)
    p = pen.unless(int(question.find(r"exponent (\d+)")[0]), variables_for_exponent=len(gaps))
    signed = pen.errs("signs_kept", "negative_sum")
    total = pen.total((gap if signed else abs(gap)) ** p for gap in gaps)
    total = pen.write("the sum of the powers", abs(total) if signed else total)
    distance = root(total, pen.unless(p, square_root=2, forgotten_root=1))
    distance = pen.unless(distance, brackets_missing=total / p, negative_sum=-distance)
    pen.write("the distance", distance)


def standardized_distance(question: Question, pen: Pen) -> None:
    pairs = zip(gaps_of(question, pen), pen.copy_all(question.row("variance")), strict=True)
    terms = []
    for j, (gap, v) in enumerate(pairs, 1):
        unit = pen.unless(
            v, not_standardized=1, gap_over_variance=v**2, square_over_deviation=root(v)
        )
        terms.append(pen.write(f"the squared standardized gap in variable {j}", gap**2 / unit))
    squares = pen.write("the squared distance", pen.total(terms))
    pen.write("the distance", pen.unless(root(squares), forgotten_root=squares))


def mahalanobis(question: Question, pen: Pen) -> None:
    s11, s22, s12 = pen.copy_all(question.numbers(r"(variances .*?)\. "))
    taken = pen.unless(s12**2, products_added=-(s12**2), covariance_not_squared=s12)
    determinant = pen.write("det S", pen.total([s11 * s22, -taken]))
    g1, g2 = gaps_of(question, pen)
    first, middle, last = pen.unless(
        (s22, -2 * s12, s11),
        covariance_ignored=(s22, 0, s11),
        not_inverted=(s11, 2 * s12, s22),
        sign_not_changed=(s22, 2 * s12, s11),
        diagonal_not_swapped=(s11, -2 * s12, s22),
        middle_term_once=(s22, -s12, s11),
    )
    top = pen.total([first * g1**2, middle * g1 * g2, last * g2**2])
    top = pen.write("the numerator (d² × det S)", top)
    bottom = pen.unless(determinant, covariance_ignored=s11 * s22, not_inverted=1, not_divided=1)
    square = pen.write("the squared distance", top / bottom)
    pen.write("the distance", pen.unless(root(square), forgotten_root=square))


def cosine(pen: Pen, x: list[Number], y: list[Number], of: str = "") -> Fraction:
    xy, xx, yy = (
        pen.write(name + of, products(pen, a, b))
        for name, a, b in (("Σxy", x, y), ("Σx²", x, x), ("Σy²", y, y))
    )
    if pen.rounding.any_order and pen.seed % 2:  # as a covariance over two standard deviations
        xy, xx, yy = (total / (len(x) - 1) for total in (xy, xx, yy))
    return xy / pen.unless(pen.jot(root(xx * yy)), forgotten_root=xx * yy)


def centred(pen: Pen, values: list[Number], name: str) -> list[Number]:
    mean = pen.unless(pen.write(name, pen.mean(values)), not_centred=0)
    return [value - mean for value in values]


def shape_distances(question: Question, pen: Pen) -> None:
    x, y = pen.copy_all(question.row("x")), pen.copy_all(question.row("y"))
    plain = pen.write("the cosine", cosine(pen, x, y))
    pen.write("the cosine distance", pen.unless(1 - plain, similarities=plain))
    x, y = centred(pen, x, "the mean of x"), centred(pen, y, "the mean of y")
    r = pen.write("r", cosine(pen, x, y, " of the deviations"))
    pen.write("the correlation distance", pen.unless(1 - r, similarities=r, r_for_distance=r))


def match_table(question: Question, pen: Pen) -> None:
    x, y = ([pen.copy_bit(bit) for bit in question.row(name)] for name in "xy")
    pairs = list(zip(x, y, strict=True))
    a, b, c, d = (pairs.count(pair) for pair in ((1, 1), (1, 0), (0, 1), (0, 0)))
    counts = pen.unless(
        (a, b, c, d),
        b_and_c_swapped=(a, c, b, d),
        zeros_for_ones=(d, c, b, a),
        all_matches_in_a=(a + d, b, c, d),
        totals_for_counts=(a, a + b, a + c, d),
    )
    for name, count in zip("abcd", counts, strict=True):
        pen.write(f"count {name}", count)


def binary_coefficients(question: Question, pen: Pen) -> None:
    match_table(question, pen)
    a, b, c, d = (pen.sheet[f"count {name}"][0] for name in "abcd")
    p = len(question.row("x"))
    ratios = {
        "Simple matching": pen.unless((pen.total([a, d]), p), joint_absences_left_out=(a, p)),
        "Jaccard": pen.unless(
            (a, pen.total([a, b, c])),
            joint_absences_counted=(a + d, p),
            joint_absences_in_divisor=(a, p),
            shared_counted_twice=(a, 2 * a + b + c),
            divisors_swapped=(a, p),
        ),
        "Russell-Rao": (a, pen.unless(p, divisors_swapped=a + b + c)),
    }
    for name, (top, bottom) in ratios.items():
        pen.write(name, pen.unless(top / bottom, distances=1 - top / bottom, not_divided=top))


def four_counts(question: Question, pen: Pen) -> list[Number]:
    return pen.copy_all(question.numbers(rf"\b{name} = (\d+)")[0] for name in "abcd")


def weighted_coefficients(question: Question, pen: Pen) -> None:
    a, b, c, d = four_counts(question, pen)
    unlike = pen.write("the mismatches (b + c)", pen.total([b, c]))
    doubled = pen.unless(2 * unlike, mismatches_not_doubled=unlike, only_b_doubled=2 * b + c)
    shared = pen.unless(a, joint_absences_counted=a + d)
    dice = 2 * shared / pen.total([pen.unless(2 * shared, doubled_above_only=a), unlike])
    sokal = shared / pen.total([shared, doubled])
    pen.write("Dice", pen.unless(dice, weights_swapped=sokal, matches_not_doubled=a / (a + unlike)))
    pen.write("Sokal-Sneath", pen.unless(sokal, weights_swapped=dice))
    alike = pen.unless(pen.total([a, d]), joint_absences_left_out=a)
    alike = pen.write("the matches (a + d)", alike)
    pen.write("Rogers-Tanimoto", alike / pen.total([alike, doubled]))


def phi(question: Question, pen: Pen) -> None:
    a, b, c, d = four_counts(question, pen)
    terms = pen.unless(
        [a * d, -b * c], sign_reversed=[b * c, -a * d], products_added=[a * d, b * c]
    )
    top = pen.write("ad − bc", pen.total(terms))
    totals = pen.unless((a + b) * (c + d) * (a + c) * (b + d), cells_for_totals=a * b * c * d)
    totals = pen.write("the product of the four totals", totals)
    value = pen.write("φ", top / pen.unless(pen.jot(root(totals)), forgotten_root=totals))
    n = pen.unless(question.row("total")[-1], n_left_out=1)
    pen.write("χ²", n * pen.unless(value**2, not_squared=value))


def id_column(question: Question, pen: Pen) -> None:
    first, *others = (pen.copy_all(row) for row in question.body())
    for name, other in zip("BC", others, strict=True):
        signed = [x - y for x, y in zip(first, other, strict=True)]
        named = zip(("tag", "length", "girth"), signed, strict=True)
        sizes = [pen.write(f"|A − {name}| in {column}", abs(gap)) for column, gap in named]
        for start, tag in ((0, "with"), (1, "without")):
            distance = pen.unless(
                pen.total(sizes[start:]),
                signs_kept=abs(sum(signed[start:])),
                euclidean=root(sum(size**2 for size in sizes[start:])),
            )
            pen.write(f"d(A, {name}) {tag} the tag", distance)


def signed_or_absolute(question: Question, pen: Pen) -> None:
    correlations = pen.copy_all(question.triangle()[1].values())
    signed = [pen.unless(1 - r, sign_dropped=1 - abs(r)) for r in correlations]
    absolute = [pen.unless(1 - abs(r), bars_outside=abs(1 - r)) for r in correlations]
    if pen.errs("correlation_as_distance"):
        signed, absolute = correlations, [abs(r) for r in correlations]
    for name, cells in (("1 − r", signed), ("1 − |r|", absolute)):
        pairs = zip(("A and B", "A and C", "B and C"), cells, strict=True)
        least, middle, most = sorted(pen.write(f"{name} for {pair}", d) for pair, d in pairs)
        pen.write(f"first by {name}", least)
        pen.write(f"last by {name}", pen.unless(most, single_for_complete=middle))


SOLVERS = {
    solver.__name__: solver
    for solver in (
        *(distances, minkowski, standardized_distance, mahalanobis, shape_distances),
        *(match_table, binary_coefficients, weighted_coefficients, phi),
        *(id_column, signed_or_absolute),
    )
}
