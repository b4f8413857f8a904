"""The working as a whole, and its middle: from the gap to T², F and the decision."""

from functools import partial

from coursekit.markup.text import number
from coursekit.methods.hotelling import Hotelling
from coursekit.methods.significance import ALPHA, Law
from coursekit.practice import hand_algebra as algebra
from coursekit.practice.deciding import decide, from_table, law_alone
from coursekit.practice.formulas import Formula, Given, Step, total
from coursekit.practice.hand_numbers import Cells, Matrix, Named, as_cells, each
from coursekit.practice.hand_work import HandWork, Panel, hand_work, require_small
from coursekit.topics.hotelling.views import (
    SYMBOLS,
    gap_picture,
)
from coursekit.topics.hotelling.working.intervals import add_intervals
from coursekit.topics.hotelling.working.samples import one_sample, two_samples

DIAGNOSES = algebra.DIAGNOSES | {
    "subtracted_backwards": "The sign is reversed. Mind which is taken from which.",
    "plain_mean": "It looks as if you took the plain mean of the two matrices. The larger sample "
    "knows more, so weight each matrix by its n − 1.",
    "weighted_by_n": "It looks as if you weighted the matrices by n. Each weight is n − 1, and "
    "the divisor is their sum.",
    "n_left_out": "It looks as if you left out the sample size. A mean is steadier than one "
    "object, so the same gap counts for more in a larger sample.",
    "both_tables_counted": "It looks as if you counted every row of both tables. Here n is the "
    "number of pairs.",
    "sizes_added": "It looks as if you multiplied by n₁ + n₂. Both means wobble, so the factor "
    "is smaller than either size.",
    "df_too_many": "It looks as if ν is too large. S loses one degree of freedom for each mean "
    "that was estimated.",
    "not_scaled": "It looks as if you took T² and F for the same thing. They differ by a factor "
    "that depends on p and on the sample size.",
    "scaled_upside_down": "It looks as if the factor between T² and F is upside down. F is the "
    "smaller of the two.",
    "wrong_row": "It looks as if you read the row for ν. The second degrees of freedom of F are "
    "fewer than that.",
    "decision_reversed": "The numbers are right, but it is a large F that speaks against the "
    "hypothesis.",
    "variance_for_error": "It looks as if you left out a root. A standard error is in the units "
    "of the variable itself.",
    "root_left_out": "It looks as if you multiplied by the critical T² itself. It is a square, so "
    "take its root.",
    "plain_t": "It looks as if you used the t of a single interval. Bonferroni shares the 5% "
    "among the variables.",
}


@hand_work.register
def hotelling_by_hand(test: Hotelling, intervals: bool = False) -> HandWork:
    """The test as far as its decision or, with `intervals=True`, on to its 95% intervals."""
    require_small(len(test.mean), 2, 2, "variables", "Test two columns, as in data.iloc[:, :2].")
    work = HandWork(f"T², {test.design}", DIAGNOSES)
    hypothesis = work.given(SYMBOLS[test.design][1], test.mean)
    if test.design == "two samples":
        estimate, s, sizes = two_samples(work, test, hypothesis)
    else:
        estimate, s, sizes = one_sample(work, test, hypothesis)
    t2, size = _statistic(work, test, estimate, hypothesis, s, sizes)
    nu, f = scale_to_f(work, t2, sizes, 2, test.law)
    critical = work.number(f"The 5% point of {test.law}", from_table(test.law, ALPHA, f.value))
    decide(work, f, test.law, test.hypothesis, critical)
    if intervals:
        add_intervals(work, test, estimate, s, size, nu, critical)
    return work


def _statistic(
    work: HandWork,
    test: Hotelling,
    estimate: Cells,
    hypothesis: Matrix,
    s: Matrix,
    sizes: list[Named],
) -> tuple[Step, Step | Named]:
    name = SYMBOLS[test.design][0]
    if test.mean.any():
        gaps, rule = each(lambda x, h: x - h, estimate, hypothesis), f"{name} − {hypothesis.name}"
    else:
        gaps, rule = as_cells(estimate), f"{name}, since {hypothesis.name} is 0"
    is_copy = all(isinstance(x, Step | Given) for x in gaps)
    g = work.matrix("g", gaps, routine=is_copy, subtracted_backwards=each(lambda x: -x, gaps))
    work.stage(
        "find the gap",
        "The gap g is the arrow from the hypothesis to the estimate. Its plain length means "
        "little, since it depends on the units.",
        g,
        formula=f"g = {rule}",
        picture=Panel("The gap", partial(gap_picture, test, "gap")),
    )
    det = algebra.determinant(work, s)
    inverse = algebra.inverse(work, s, det)
    work.stage(
        "invert S",
        "S⁻¹ is the ruler. It measures in standard deviations, so a step across the ellipse counts "
        "for more than a step along it.",
        det,
        inverse,
        formula="Swap s₁₁ and s₂₂, change the sign of s₁₂, and divide by det S",
        picture=Panel("1 and 2 standard deviations", partial(gap_picture, test, "rings")),
    )
    d2 = algebra.quadratic_form(work, "g′S⁻¹g", inverse, g, [algebra.divided_last(s, det, g)])
    work.stage(
        "measure the gap",
        "This is the squared Mahalanobis distance. Its root puts the hypothesis about "
        f"{number(max(d2.value, 0) ** 0.5, 3)} standard deviations from the estimate.",
        d2,
        formula="g′S⁻¹g = (S⁻¹)₁₁ g₁² + 2 (S⁻¹)₁₂ g₁ g₂ + (S⁻¹)₂₂ g₂²",
        picture=Panel("Equally far, all round the dashes", partial(gap_picture, test, "distance")),
    )
    text = "A mean wobbles less than one object does. By its own, smaller ruler the gap is longer."
    shrunk = Panel("The spread of a mean, and of one object", partial(gap_picture, test, "shrunk"))
    if test.design == "two samples":
        n1, n2 = sizes
        k = work.step("k", n1 * n2 / (n1 + n2), sizes_added=n1 + n2)
        t2 = work.step("T²", k * d2, n_left_out=d2)
        rule = "T² = k g′S⁻¹g, where k = n₁ n₂ / (n₁ + n₂)"
        work.stage("find T²", text, k, t2, formula=rule, picture=shrunk)
        return t2, k
    (n,) = sizes
    doubled = {"both_tables_counted": 2 * n * d2} if test.design == "paired" else {}
    t2 = work.step("T²", n * d2, (), n_left_out=d2, **doubled)
    work.stage("find T²", text, t2, formula="T² = n g′S⁻¹g", picture=shrunk)
    return t2, n


def scale_to_f(
    work: HandWork, t2: Formula, sizes: list[Named], p: Named | int, law: Law
) -> tuple[Step, Step]:
    """The degrees of freedom ν of S, and then F."""
    n = total(sizes)
    nu = work.step("ν", n - len(sizes), df_too_many=n - 1 if len(sizes) == 2 else n)
    multiple = nu * p / (nu - p + 1)
    f = work.step(
        "F",
        (nu - p + 1) / (nu * p) * t2,
        also=[(nu - p + 1) * t2 / (nu * p), t2 / multiple, 1 / multiple * t2],
        not_scaled=t2,
        scaled_upside_down=multiple * t2,
    )
    count = f"{' + '.join(size.name for size in sizes)} − {len(sizes)}"
    work.stage(
        "turn T² into F",
        "If the hypothesis is true, F varies from sample to sample as this curve shows. It is the "
        f"law {law}: its degrees of freedom are p and ν − p + 1.",
        nu,
        f,
        formula=f"F = (ν − p + 1) / (ν p) × T², where ν = {count} and p = {law.df[0]}",
        picture=law_alone(law, f),
    )
    return nu, f
