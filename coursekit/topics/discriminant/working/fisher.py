"""The linear rule for two classes: the direction, the midpoint, the stakes and the decision."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from coursekit.data.checks import Floats
from coursekit.markup.text import NumberFormat
from coursekit.methods.discriminant.analysis import Discriminant
from coursekit.practice import hand_algebra as algebra
from coursekit.practice.formulas import Formula, Step
from coursekit.practice.hand_data import sum_of_products
from coursekit.practice.hand_lines import Decision
from coursekit.practice.hand_numbers import Matrix, Named, each, without_noise
from coursekit.practice.hand_work import HandWork, Panel
from coursekit.practice.operations import Exp, Log
from coursekit.topics.discriminant.views.classes import class_names, classes_picture
from coursekit.topics.discriminant.working.pooling import means_and_pooled

#: Beyond this, exp overflows a calculator.
_LARGEST_EXPONENT = 230


class ClassOf(Formula):
    """ClassOf(y, cut) is 1 if y is at least the cut, and 2 if it is below."""

    decides = True

    def compute(self, y: Any, cut: Any) -> Any:
        return 1.0 + (y < cut)

    def written(self, write: NumberFormat) -> str:
        return write(self.value)


def jotted(formula: Formula) -> Step:
    """A number that many copy from the calculator, and round, though it is no step of its own."""
    return Step("", formula)


def fisher_stages(work: HandWork, rule: Discriminant, new: Floats | None) -> None:
    """As far as the boundary or, for a new object, on to its class and its probability."""
    picture = partial(classes_picture, rule, new=new)
    x1, x2, s = means_and_pooled(work, rule, new)
    a = direction(work, x1, x2, s, Panel("The gap", partial(picture, "gap")))
    m = midpoint(work, a, x1, x2, Panel("Where a′x = m", partial(picture, "midpoint")))
    priors = [work.number(f"p{k}", p) for k, p in zip("₁₂", rule.priors, strict=True)]
    costs = [work.number(f"c{k}", c) for k, c in zip("₁₂", rule.costs.sum(axis=1), strict=True)]
    cut = m
    if priors[0].value != priors[1].value or costs[0].value != costs[1].value:
        moved = Panel("The boundary, and the midpoint's in dashes", partial(picture, "cut"))
        cut = move_cut(work, m, priors, costs, moved)
    if new is None:
        return
    y = score(work, a, work.given("x₀", new))
    decide(work, y, cut, class_names(rule))
    _probability(work, y, m, priors)


def direction(
    work: HandWork, x1: Matrix, x2: Matrix, s: Matrix, arrow: Panel | None = None
) -> Matrix:
    """Fisher's weights a = S⁻¹(x̄₁ − x̄₂)."""
    g = work.matrix(
        "g", each(lambda a, b: a - b, x1, x2), subtracted_backwards=each(lambda a, b: b - a, x1, x2)
    )
    text = "The gap is the arrow from the second mean to the first. It takes no account of shape."
    work.stage("find the gap", text, g, formula="g = x̄₁ − x̄₂", picture=arrow)
    det = algebra.determinant(work, s)
    inverse = algebra.inverse(work, s, det)
    work.stage(
        "invert S",
        "S⁻¹ plays down the directions in which a class scatters widely.",
        det,
        inverse,
        formula="Swap s₁₁ and s₂₂, change the sign of s₁₂, and divide by det S",
    )
    undivided = [s[1, 1] * g[0] - s[0, 1] * g[1], s[0, 0] * g[1] - s[0, 1] * g[0]]
    a = work.matrix(
        "a",
        algebra.times(inverse, g),
        also=[[weight / det for weight in undivided]],
        gap_for_direction=g,
        weights_not_divided=undivided,
    )
    work.stage(
        "find the direction",
        "These are Fisher's weights. No other combination puts the two means more standard "
        "deviations apart than a′x does.",
        a,
        formula="a = S⁻¹g",
    )
    return a


def midpoint(
    work: HandWork, a: Matrix, x1: Matrix, x2: Matrix, boundary: Panel | None = None
) -> Step:
    """The score that lies halfway between those of the two means."""
    y1, y2 = work.step("ȳ₁", sum_of_products(a, x1)), work.step("ȳ₂", sum_of_products(a, x2))
    m = work.step(
        "m",
        (y1 + y2) / 2,
        also=[sum_of_products(a, each(lambda u, v: (u + v) / 2, x1, x2))],
        sum_for_midpoint=y1 + y2,
        half_the_gap=(y1 - y2) / 2,
    )
    work.stage(
        "find the midpoint",
        "The first class scores higher. The points that score exactly m form a line, which "
        "passes halfway between the two means.",
        y1,
        y2,
        m,
        formula="ȳ₁ = a′x̄₁, ȳ₂ = a′x̄₂, and m is halfway between them",
        picture=boundary,
    )
    return m


def score(work: HandWork, a: Matrix, x0: Matrix) -> Step:
    y = work.step("y", sum_of_products(a, x0))
    text = "One number now stands for the object. It says on which side of the boundary x₀ lies."
    work.stage("score the new object", text, x0, y, formula="y = a′x₀")
    return y


def move_cut(
    work: HandWork,
    m: Formula,
    priors: Sequence[Named],
    costs: Sequence[Named],
    picture: Panel | None = None,
) -> Step:
    """Shift the cut away from the class that is commoner, or dearer to misplace."""
    (p1, p2), (c1, c2) = priors, costs
    ratio = work.step(
        "r",
        p2 * c2 / (p1 * c1),
        also=[p2 / p1 * (c2 / c1)],
        priors_upside_down=p1 * c2 / (p2 * c1),
        costs_upside_down=p2 * c1 / (p1 * c2),
        ratio_upside_down=p1 * c1 / (p2 * c2),
        costs_left_out=p2 / p1,
        priors_left_out=c2 / c1,
    )
    cut = work.step(
        "the cut",
        m + Log(ratio),
        also=[m + jotted(Log(ratio))],
        logarithm_left_out=m + ratio,
        logarithm_to_base_10=m + Log(ratio) / np.log(10),
    )
    work.stage(
        "move the cut",
        "p₁ is the prior of class 1, and c₁ the cost of misplacing one of its members. The class "
        "with the larger p × c gains ground.",
        *(p1, p2, c1, c2, ratio, cut),
        formula="r = p₂c₂ / (p₁c₁), and the cut is m + ln r",
        picture=picture,
    )
    return cut


def decide(work: HandWork, y: Step | Named, cut: Step, names: Sequence[str]) -> None:
    """Hold the score against the cut. A tie goes to the first class."""
    work.write.make_room(y - cut)
    is_first = without_noise(y - cut).value >= 0
    work.step("the class", ClassOf(y, cut), sides_swapped=ClassOf(cut, y))
    side, chosen = ("at least", names[0]) if is_first else ("below", names[1])
    decision = Decision(
        question="Where does the new object go?",
        options=[f"To {name}" for name in names],
        right=0 if is_first else 1,
        reason=f"{y.name} is {work.write(y.value)}, which is {side} {cut.shown}: choose {chosen}.",
        objection="The first class has the higher mean score, so it gets the high scores.",
        uses=[y, cut],
    )
    text = "It names a class, but does not yet say how sure it is."
    formula = f"Choose the first class if {y.name} is at least {cut.name}"
    work.stage("decide", text, decision, formula=formula)


def _probability(work: HandWork, y: Step, m: Step, priors: Sequence[Named]) -> None:
    p1, p2 = priors
    if p1.value == p2.value:
        odds, formula = work.step("L", y - m), "L = y − m"
    else:
        head_start = Log(p1 / p2)
        odds = work.step(
            "L", y - m + head_start, [y - m + jotted(head_start)], priors_left_out=y - m
        )
        formula = "L = y − m + ln(p₁ / p₂)"
    chance = 1 / (1 + Exp(-odds))
    if odds.value < -_LARGEST_EXPONENT:
        chance = Exp(odds) / (1 + Exp(odds))
    first = work.step("P₁", chance, [1 / (1 + jotted(Exp(-odds)))], other_class=1 / (1 + Exp(odds)))
    work.stage(
        "say how sure",
        f"L is the logarithm of the odds on the first class. Its posterior probability is "
        f"{first.value:.1%}, and the second has the rest. Costs play no part in this.",
        *priors,
        odds,
        first,
        formula=f"{formula}, and P₁ = 1 / (1 + exp(−L))",
    )
