"""A cause is named only if it explains the whole answer, and the search for it misses no slip."""

import numpy as np
import pytest

from coursekit.practice.feedback import Passage
from coursekit.practice.forms import Calculation
from coursekit.practice.formulas import Number, Product, Step, given, root, total
from coursekit.practice.habits import habits_for
from coursekit.practice.rounding import Run
from coursekit.practice.task import Mistake
from tests.practice.drawn import drawn

WORDS = {"question": Passage("?"), "hints": ["!"]}


@pytest.mark.parametrize("kind", ["average_row", "match_table", "kmeans_sum_of_squares"])
def test_a_method_that_the_other_numbers_contradict_is_not_blamed(kind):
    tried = 0
    for seed in range(6):
        task = drawn(kind, seed)
        for mistake in task.mistakes:
            first, *later = np.flatnonzero(~np.isclose(mistake.answer, task.answer, atol=0.1))
            if later and not mistake.also:
                answer = np.array(task.answer)
                answer[first] = mistake.answer[first]
                verdict = task.check(answer.round(2))
                assert verdict.correct is False and verdict.mistake != mistake.name, seed
                tried += 1
    assert tried > 10


def test_one_misplaced_object_is_pointed_to_and_no_method_is_blamed():
    for seed in range(12):
        task = drawn("kmeans_assign", seed)
        small, large = sorted(task.answer, key=len)
        for moved in large:
            verdict = task.check([[*small, moved], [x for x in large if x != moved]])
            assert (verdict.correct, verdict.mistake) == (False, None)
            assert f"but for object {moved}." in verdict.message


def test_other_ways_and_rare_mistakes_are_named_only_when_no_usual_one_fits():
    x = Step("x", given([40])[0] + 1)
    task = Calculation(
        asked=[x],
        mistakes=[Mistake("usual", "Usual.", instead={x: 70}, also=[{x: 80}])],
        rare_mistakes=[Mistake(f"rare {k}", "Rare.", instead={x: k}) for k in (41, 70, 80, 90)],
        **WORDS,
    )
    assert [task.check(k).mistake for k in (70, 80, 90)] == ["usual", "usual", "rare 90"]
    assert task.check(41).correct is True and task.teaches()


def test_a_rounding_that_is_a_mistakes_number_is_wrong_only_if_that_mistake_gives_the_rest():
    x, y = Step("x", given([1])[0] / 4), Step("y", given([7])[0])
    mistake = Mistake("other", "!", instead={x: 0.3, y: 9})
    task = Calculation(asked=[x, y], mistakes=[mistake], **WORDS)
    assert [task.check([0.3, k]).correct for k in (7, 9)] == [None, False]


def test_a_mistake_is_named_on_another_route_too():
    a, b = given([2, 7])
    scale = Step("the scale", 10)
    x = Step("x", scale * root(a * b), also=[scale * root(a) * root(b)])
    task = Calculation(asked=[x], mistakes=[Mistake("unit", "!", instead={scale: 100})], **WORDS)
    assert task.check(100 * 1.41 * 2.65).mistake == "unit"


@pytest.mark.parametrize("habits", [None, habits_for(2, 3)])
def test_a_run_that_takes_over_results_agrees_with_a_fresh_one(habits):
    rng = np.random.default_rng(0)
    steps = given(rng.uniform(1, 9, 4).round(2))
    for k in range(12):
        a, b, c = (steps[i] for i in rng.integers(len(steps), size=3))
        steps.append(Step(f"step {k}", root(total([a**2, b * c]) / 3)))
    right = Run(habits=habits)
    for step in steps:
        right.carried(step)
    for replaced in steps:
        instead = {replaced: Number(2.345)}
        for step in steps:
            assert np.all(right.but(instead).value(step) == Run(instead, habits).value(step))


def test_a_rough_number_is_put_down_to_a_mistake_only_if_that_gives_two_decimals():
    a, b = given([0.6, 0.7])
    # Exactly 0.22 and 0.64. With each product at one decimal, 0.3 and 0.7.
    x, y = Step("x", a * a - b * 0.2), Step("y", a * a + b * 0.4)
    mistake = Mistake("other", "!", instead={x: 0.3, y: 0.66})
    task = Calculation(asked=[x, y], mistakes=[mistake], **WORDS)
    assert task.check([0.3, 0.7]).correct is None
    assert task.check([0.3, 0.66]).mistake == "other"


@pytest.mark.parametrize(
    "kind",
    ["heywood_case", "enough_factors", "hotelling_decision", "manova_decision", "normal_distance"],
)
def test_a_wrong_decision_is_never_put_down_to_rounding(kind):
    for seed in range(40):
        task = drawn(kind, seed)
        *numbers, decision = task.answer
        verdict = task.check([*(f"{x:.4g}" for x in numbers), 1 - decision])
        assert (verdict.correct, verdict.step) == (False, task.fields[-1]), f"seed {seed}"


def test_right_numbers_in_the_wrong_boxes_are_told_so():
    x = given([3, 7, 20])
    asked = [Step(name, value / 4) for name, value in zip("abc", x, strict=True)]
    task = Calculation(asked=asked, **WORDS)
    assert "in another order" in task.check([0.75, 5, 1.75]).message
    assert "in another order" not in task.check([0.75, 5, 1.85]).message


def test_a_long_product_may_be_rounded_after_each_factor():
    # To three digits, 96 × 13 is 1250, and that times 7 is 8750. Exactly, it is 8736.
    a, b, c, d = given([12, 8, 13, 7])
    task = Calculation(asked=[Step("the product", Product(a, b, c, d))], **WORDS)
    assert [task.check([x]).correct for x in (8736, 8750, 8850)] == [True, True, False]


def test_whoever_rounds_on_the_way_does_not_cut_at_the_end():
    # Exactly, it is 0.2716. With 19.846 as 19.9, it is 6.1 / 22.6 = 0.2699.
    pairs, a, b, n, most = given([26, 42, 43, 91, 42.5])
    chance = Step("E", a * b / n)
    task = Calculation(asked=[Step("the index", (pairs - chance) / (most - chance))], **WORDS)
    assert task.check([0.27]).correct is True
    assert task.check([0.26]).correct is not True
