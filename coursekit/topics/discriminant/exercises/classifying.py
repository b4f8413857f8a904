"""Exercises for lesson 17: a rule, its stakes and its errors. The working supplies the rest."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from coursekit.data.checks import Floats, Integers
from coursekit.markup.tables import Table
from coursekit.practice.catalogue import kind
from coursekit.practice.coding import Coding
from coursekit.practice.draw import Draw
from coursekit.practice.feedback import Passage
from coursekit.practice.hand_algebra import HOW_TO_INVERT, kind_covariances
from coursekit.practice.hand_numbers import Named, subscript
from coursekit.practice.hand_work import HandWork
from coursekit.practice.task import Mistake, Task
from coursekit.topics.discriminant.working.bayes import determinants, posteriors, weigh
from coursekit.topics.discriminant.working.errors import error_stages
from coursekit.topics.discriminant.working.fisher import (
    decide,
    direction,
    midpoint,
    move_cut,
    score,
)
from coursekit.topics.discriminant.working.pooling import pool_rows
from coursekit.topics.discriminant.working.rule import DIAGNOSES

_NAMES = ["class 1", "class 2"]
_GAPS = np.array([g for g in product(range(-4, 5), repeat=2) if len({0, *map(abs, g)}) == 3])


def _gap(draw: Draw, s: Integers) -> Integers:
    """A gap between two means that neither coincide nor lie absurdly far apart."""
    weights = _GAPS @ np.linalg.inv(s)
    apart = (weights * _GAPS).sum(axis=1).round(6)
    fitting = list(_GAPS[(apart > 2) & (apart < 25) & (np.abs(weights).min(axis=1) > 0.25)])
    draw.require(fitting)
    return draw.choice(fitting)


def _numbers(work: HandWork, pattern: str, values: Sequence[float]) -> list[Named]:
    return [work.number(pattern.format(subscript(k)), x) for k, x in enumerate(values)]


@cache
def _deviations() -> dict[tuple[int, ...], list[Integers]]:
    """Tables of three different small deviations in two variables, by their sums of products."""
    columns = [(a, b, -a - b) for a, b in product(range(-5, 6), repeat=2) if abs(a + b) <= 5]
    tables = defaultdict(list)
    for x, y in product(columns, repeat=2):
        if (x[0], y[0]) < (x[1], y[1]) < (x[2], y[2]):
            table = np.column_stack([x, y])
            tables[tuple((table.T @ table).flat)].append(table)
    return dict(tables)


@cache
def _splits(within: tuple[int, ...]) -> list[tuple[Integers, Integers]]:
    """The pairs of those tables whose sums of products add up to these."""
    tables, pairs = _deviations(), []
    for sums, firsts in tables.items():
        rest = tuple(whole - part for whole, part in zip(within, sums, strict=True))
        pairs += [*product(firsts, tables.get(rest, []))]
    return pairs


@kind(17, "Fisher's direction from the data")
def discriminant_direction(draw: Draw) -> Task:
    s = kind_covariances(draw)
    splits = _splits(tuple((4 * s).flat))
    draw.require(splits)
    first, second = (np.array(draw.shuffled(table)) for table in draw.choice(splits))
    mean, classes = draw.integers(10, 15, 2), [1, 1, 1, 2, 2, 2]
    rows = np.vstack([first + mean, second + mean - _gap(draw, s)])
    work = HandWork("Fisher's direction", DIAGNOSES)
    direction(work, *pool_rows(work, work.given("X₁′", rows[:3].T), work.given("X₂′", rows[3:].T)))
    return work.task(
        Passage(
            "Find the pooled S of these six objects, and Fisher's weights a = S⁻¹(x̄₁ − x̄₂).",
            Table(["class", *classes], [["x₁", *rows[:, 0]], ["x₂", *rows[:, 1]]]),
        ),
        asked=["s₁₁", "s₁₂", "s₂₂", "a₁", "a₂"],
        mistakes=["total_for_pooled", "one_mean_counted", "not_inverted", "subtracted_backwards"],
        hints=[
            "Measure each object from the mean of its own class.",
            "Add up the squares and products of all six deviations, and divide by n₁ + n₂ − 2.",
            HOW_TO_INVERT,
        ],
    )


@kind(17, "The midpoint rule")
def discriminant_midpoint(draw: Draw) -> Task:
    s, mean = kind_covariances(draw), draw.integers(5, 12, 2)
    gap = _gap(draw, s)
    new = mean - gap // 2 + draw.integers(-2, 2, 2)
    lead = np.linalg.solve(s, gap) @ (new - mean + gap / 2)
    draw.require(new.min() > 0 and 0.42 < abs(lead) < 6.02)
    draw.require((new != mean).any() and (new != mean - gap).any())

    work = HandWork("The midpoint rule", DIAGNOSES)
    x1, x2, x0 = work.given("x̄₁", mean), work.given("x̄₂", mean - gap), work.given("x₀", new)
    pooled = work.given("S", s, symmetric=True)
    a = direction(work, x1, x2, pooled)
    m = midpoint(work, a, x1, x2)
    decide(work, score(work, a, x0), m, _NAMES)
    return work.task(
        Passage(
            "S is pooled. Find a = S⁻¹(x̄₁ − x̄₂), the midpoint m, the score y of the new object x₀, "
            "and its class (1 or 2) by the midpoint rule.",
            work.statement(x1, x2, pooled, x0),
        ),
        asked=["a₁", "a₂", "m", "y", "the class"],
        mistakes=["not_inverted", "gap_for_direction", "half_the_gap", "sides_swapped"],
        hints=[
            HOW_TO_INVERT,
            "Score both means with a. The midpoint is halfway between their scores.",
            "The new object goes to the class on whose side of m its score y = a′x₀ falls.",
        ],
    )


@kind(17, "Priors and costs")
def discriminant_stakes(draw: Draw) -> Task:
    tenths, dear = draw.choice([2, 3, 4, 6, 7, 8]), draw.choice([2, 3, 5, 6])
    shares, prices = [tenths / 10, (10 - tenths) / 10], draw.shuffled([1, dear])
    middle = draw.integer(20, 75) / 10
    hundredths = 100 * (10 - tenths) * prices[1] / (tenths * prices[0])
    shift = np.log(hundredths / 100)
    # The logarithm would magnify any rounding of the ratio.
    draw.require(hundredths % 1 == 0 and 0.2 < abs(shift) < 1.9)
    scored = round(middle + shift + draw.choice([-1, 1]) * draw.integer(6, 12) / 10, 1)

    work = HandWork("Priors and costs", DIAGNOSES)
    m, y = work.number("m", middle), work.number("y", scored)
    priors, costs = _numbers(work, "p{}", shares), _numbers(work, "c{}", prices)
    decide(work, y, move_cut(work, m, priors, costs), _NAMES)
    return work.task(
        Passage(
            "A linear rule has the midpoint m, and class 1 scores higher. To put a member of class "
            f"2 in class 1 costs {prices[1]}, and the opposite error costs {prices[0]}. Find the "
            "ratio r of the stakes, the cut m + ln r, and the class (1 or 2) for the score y.",
            work.statement(m, y, *priors),
        ),
        asked=["r", "the cut", "the class"],
        mistakes=["priors_upside_down", "costs_upside_down", "priors_left_out", "sides_swapped"],
        hints=[
            "c₁ is the cost of misplacing a true member of class 1, and c₂ one of class 2.",
            "r = p₂c₂ / (p₁c₁).",
            "Check the direction: the class with the larger p × c must gain ground.",
        ],
    )


@kind(17, "Posterior probabilities")
def discriminant_posterior(draw: Draw) -> Task:
    work = HandWork("Posterior probabilities", DIAGNOSES)
    shares = draw.shuffled(draw.choice([(0.2, 0.3, 0.5), (0.2, 0.4, 0.4), (0.3, 0.3, 0.4)]))
    distances = [fifths / 5 for fifths in draw.shuffled(range(1, 15))[:3]]
    squares, priors = _numbers(work, "d{}²", distances), _numbers(work, "p{}", shares)
    scores = weigh(work, squares, priors, [])
    # A weight below 0.1 keeps too few digits on paper.
    draw.require(min(q.value for q in scores) > -2.2)
    posteriors(work, scores)
    return work.task(
        Passage(
            "Three normal classes share one covariance matrix. An object has these squared "
            "Mahalanobis distances from their means. Find each class's posterior probability.",
            work.statement(*squares),
            work.statement(*priors),
        ),
        asked=["P₁", "P₂", "P₃"],
        mistakes=["priors_left_out", "half_left_out", "distance_added", "not_shared_out"],
        hints=[
            "Each class has the weight w = exp(q), where q = ln p − d² / 2.",
            "Divide each weight by the sum of all three.",
        ],
    )


@kind(17, "The quadratic rule")
def discriminant_quadratic(draw: Draw) -> Task:
    swapped = "It looks as if you chose the smaller q. The larger one wins: −4 is above −6."
    work = HandWork("The quadratic rule", DIAGNOSES | {"sides_swapped": swapped})
    tenths = draw.choice([2, 3, 4, 6, 7, 8])
    own = draw.shuffled([kind_covariances(draw), 2 * kind_covariances(draw)])
    matrices = [work.given(f"S{k}", s, symmetric=True) for k, s in zip("₁₂", own, strict=True)]
    squares = _numbers(work, "d{}²", [draw.integer(4, 30) / 5 for _ in range(2)])
    priors = _numbers(work, "p{}", [tenths / 10, (10 - tenths) / 10])
    q1, q2 = weigh(work, squares, priors, determinants(work, matrices))
    draw.require(0.3 < abs(q1.value - q2.value) < 2.5)
    decide(work, q1, q2, _NAMES)
    return work.task(
        Passage(
            "Each class has its own S, and by it an object lies at the squared distance d². Find "
            "each class's q, which is ln(prior × density) without the term in 2π. Then give the "
            "object's class, 1 or 2. The costs are equal.",
            work.statement(*matrices, *squares, *priors),
        ),
        asked=["q₁", "q₂", "the class"],
        mistakes=["determinant_left_out", "determinant_rewarded", "half_left_out", "sides_swapped"],
        hints=["q = ln p − d² / 2 − ln(det S) / 2.", "The class with the larger q wins."],
    )


@kind(17, "Error rates from a confusion table")
def discriminant_error_rates(draw: Draw) -> Task:
    sizes = draw.shuffled(draw.choice([(20, 30), (10, 40), (40, 60), (20, 80), (25, 75)]))
    twentieths = draw.shuffled([draw.integer(2, 3), draw.integer(8, 9)])
    first, second = (round(size * k / 20) for size, k in zip(sizes, twentieths, strict=True))
    counts = np.array([[sizes[0] - first, first], [second, sizes[1] - second]])
    tenths = draw.choice([1, 2, 8, 9])
    draw.require(first != second and abs(tenths / 10 - sizes[0] / sum(sizes)) > 0.15)
    shares, work = [tenths / 10, (10 - tenths) / 10], HandWork("Error rates", DIAGNOSES)
    error_stages(work, counts, shares, _NAMES)
    return work.task(
        Passage(
            "Find the error rate of this sample, the rates e₁ and e₂ among the members of each "
            f"class, and the expected rate where the priors are {shares[0]} and {shares[1]}.",
            Table(["", "put in 1", "put in 2"], [["truly 1", *counts[0]], ["truly 2", *counts[1]]]),
        ),
        asked=["the error rate", "e₁", "e₂", "the expected rate"],
        mistakes=["share_right", "columns_for_rows", "priors_left_out", "priors_upside_down"],
        hints=[
            "The errors lie off the diagonal. A true class is a row.",
            "The expected rate is p₁e₁ + p₂e₂.",
        ],
    )


@kind(17, "Fisher's rule in NumPy", code=True)
def write_fisher_score(draw: Draw) -> Task:
    def fisher_score(first: Floats, second: Floats, new: Floats) -> float:
        mean1, mean2 = first.mean(axis=0), second.mean(axis=0)
        deviations = np.vstack([first - mean1, second - mean2])
        pooled = deviations.T @ deviations / (len(deviations) - 2)
        a = np.linalg.solve(pooled, mean1 - mean2)
        return a @ (new - (mean1 + mean2) / 2)

    def instead(first: Floats, second: Floats, new: Floats, s: Floats) -> float:
        """The score with another matrix in the place of the pooled S."""
        mean1, mean2 = first.mean(axis=0), second.mean(axis=0)
        return np.linalg.solve(s, mean1 - mean2) @ (new - (mean1 + mean2) / 2)

    inputs = []
    for n1, n2, p in ((3, 4, 2), (6, 3, 2), (4, 7, 3)):
        first, second = draw.integers(3, 9, n1, p), draw.integers(1, 7, n2, p)
        draw.require(np.linalg.det(np.cov(first.T) + np.cov(second.T)) > 1)
        inputs.append((first, second, draw.integers(2, 8, p)))
    wrong = {
        "total_for_pooled": lambda a, b, x: instead(a, b, x, np.cov(np.vstack([a, b]).T)),
        "plain_mean": lambda a, b, x: instead(a, b, x, (np.cov(a.T) + np.cov(b.T)) / 2),
        "gap_for_direction": lambda a, b, x: instead(a, b, x, np.eye(len(x))),
        "subtracted_backwards": lambda a, b, x: fisher_score(b, a, x),
    }
    return Coding(
        question=Passage(
            "Write fisher_score(first, second, new), which gives y − m for a new object. The two "
            "classes are tables with objects in rows. A positive result speaks for the first."
        ),
        answer=fisher_score,
        inputs=inputs,
        mistakes=[Mistake(name, DIAGNOSES[name], answer) for name, answer in wrong.items()],
        hints=[
            "Subtract each class's own mean, and stack the deviations with np.vstack.",
            "np.linalg.solve(pooled, gap) is a. Then y − m is a @ (new − the mean of the means).",
        ],
    )
