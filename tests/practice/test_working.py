"""One description of a computation gives its lines, its verdicts and its diagnosis."""

import math
import random

import pytest

from coursekit.markup.arithmetic import evaluate
from coursekit.practice.feedback import Passage
from coursekit.practice.forms import Calculation
from coursekit.practice.formulas import Largest, Step, given, mean, root, total
from coursekit.practice.operations import Log
from coursekit.practice.task import Mistake
from tests.written import false_equations

WORDS = {"question": Passage("?"), "hints": ["!"]}


def one_step(formula):
    return Calculation(asked=[Step("x", formula)], **WORDS)


def spread():
    """The mean 25.5, the variance 119 and s = 10.909 of four numbers."""
    x = given([12, 31, 37, 22])
    centre = Step("the mean", mean(x))
    deviations = [Step(f"d{i}", value - centre) for i, value in enumerate(x, start=1)]
    squares = Step("the squares", total(d**2 for d in deviations))
    variance = Step("the variance", squares / 3)
    mistakes = [
        Mistake("n", "Divided by n.", instead={variance: squares / 4}),
        Mistake("no_root", "No root.", instead={(s := Step("s", root(variance))): variance}),
    ]
    return Calculation(asked=[centre, variance, s], mistakes=mistakes, **WORDS)


def test_the_answer_the_mistakes_and_the_solution_follow_from_the_steps():
    task = spread()
    assert task.answer == pytest.approx([25.5, 119, math.sqrt(119)])
    assert task.mistakes[0].answer == pytest.approx([25.5, 89.25, math.sqrt(89.25)])
    assert task.steps == ["d1", "d2", "d3", "d4", "the squares"]
    assert task.solution().splitlines()[-2:] == [
        "The variance = 357 / 3 = 119",
        "s = √119 ≈ 10.909",
    ]


def test_any_formula_is_written_as_it_is_worked():
    rng = random.Random(0)
    operations = [
        lambda a, b: a + b,
        lambda a, b: a - b,
        lambda a, b: a * b,
        lambda a, b: a / (b**2 + 1),
        lambda a, b: -a,
        lambda a, b: 2 - a**3,
        lambda a, b: root(a**2 + b**2),
        lambda a, b: root(a**2, 3) * b,
        Largest,
    ]

    def formula(depth):
        if depth == 0:
            return given([rng.randint(-99, 99) / 10])[0]
        return rng.choice(operations)(formula(depth - 1), formula(rng.randrange(depth)))

    for _ in range(300):
        step = Step("x", formula(3))
        assert evaluate(step.formula.written(step.digits)) == pytest.approx(step.value, 1e-9, 1e-9)
        assert false_equations(step.line()) == []


@pytest.mark.parametrize(
    ("formula", "right", "wrong"),
    [
        (given([1])[0] / 15, ["1/15", "2/30", 0.07, 0.067, 0.06, "6.7%"], ["1/14", 0.071, 0.08]),
        (root(given([161])[0], 3), [5.44, 5.4, "161^(1/3)", "∛161"], [5.46, 5.45, 5.43, "5.40"]),
        (given([-18])[0] / 73, [-0.25, -0.24, -0.247, "−18/73"], [-0.2555, 0.25, -0.26]),
        (given([41])[0] / 1000, [0.04, 0.041, "4.1%"], [0.05, 0.042]),
        (given([2e-9])[0] / 3, [6.67e-10, "6.7e-10"], [6.8e-10, 0, 6.67e-9]),
        (given([98765431])[0] / 2, [49382715.5, 49382716, 4.94e7], [49382717, 4.95e7]),
    ],
)
def test_only_a_rounding_of_the_result_is_right(formula, right, wrong):
    task = one_step(formula)
    assert [x for x in right if task.check(x).correct is not True] == []
    assert [x for x in wrong if task.check(x).correct is not False] == []


def test_rounding_on_the_way_is_right_however_much_it_grows():
    third = Step("a third", given([1])[0] / 3)
    task = Calculation(asked=[Step("x", 900 * third)], **WORDS)
    # 298 lies between what two and three decimals give. No way of rounding leads above 300.
    verdicts = [task.check(x).correct for x in (300, 297, 299.7, 298, 303)]
    assert verdicts == [True, True, True, None, False]


def test_what_only_scant_rounding_gives_is_asked_for_digits_on_the_way():
    a, b = given([0.64, 0.63])
    task = one_step(a**2 + b**2)  # 0.4096 + 0.3969, or cut at one decimal 0.4 + 0.3
    assert [task.check(x).correct for x in (0.81, 0.7, 0.9)] == [True, None, False]
    assert "on the way" in task.check(0.7).message


def test_rounding_inside_a_step_does_not_vouch_for_digits_that_it_lost():
    xy, xx, yy = given([59, 102, 42])
    task = one_step(xy / (root(xx) * root(yy)))
    # Exactly 0.90142. With roots of 10.10 and 6.48 it is 0.90148, and with 10.0 and 6.48, 0.91049.
    verdicts = [task.check(x).correct for x in ("0.90", 0.9014, 0.9015, 0.9105, 0.9415)]
    assert verdicts == [True, True, True, None, False]


def test_a_logarithm_may_be_rounded_by_itself():
    task = one_step(50 * Log(given([2])[0]))  # 34.66, or 50 × 0.69
    assert [task.check(x).correct for x in (34.66, 34.5, 35.5)] == [True, True, False]


def test_a_large_whole_number_has_no_stray_decimals():
    task = one_step(given([20])[0] ** 2)
    assert [task.check(x).correct for x in ("400.0000", 400.0003)] == [True, False]


def test_no_mixture_of_roundings_is_refused():
    rng = random.Random(0)

    def jot(value):
        return round(value, rng.choice([2, 3, 4, 5]))

    for _ in range(60):
        x = [rng.randint(1, 60) for _ in range(3)]
        centre = Step("the mean", mean(given(x)))
        scaled = Step("the scaled mean", centre / 7)
        task = Calculation(asked=[Step("x", scaled * 9)], **WORDS)
        written = round(jot(jot(sum(x) / 3) / 7) * 9, 2)
        assert task.check(written).correct is not False, (x, written)
        assert task.check(f"{written + 0.5:.2f}").correct is False, (x, written)


def test_another_route_rounds_in_its_own_way():
    a, b = given([2, 7])
    routes = [Step("x", 100 * root(a * b), also=also) for also in ([], [100 * root(a) * root(b)])]
    verdicts = [Calculation(asked=[x], **WORDS).check(100 * 1.41 * 2.65).correct for x in routes]
    assert verdicts == [False, True]


def test_the_first_wrong_step_is_named_and_later_work_gets_credit():
    working = {"d1": -13.5, "d2": 5.5, "d3": 12.5, "d4": -3.5, "the squares": 381}
    verdict = spread().check([25.5, 127, 11.27], working=working)
    assert (verdict.correct, verdict.step, verdict.mistake) == (False, "d3", None)
    assert "From there on, your work is right" in verdict.message
    assert verdict.marks["d2"] is True and verdict.marks["d3"] is False
    twice = spread().check([25.5, 127, 12.27], working=working)
    assert twice.step == "d3" and "From there on" not in twice.message


def test_a_method_is_named_only_if_it_explains_every_number():
    assert spread().check([25.5, 89.25, 9.45]).mistake == "n"
    assert spread().check([25.5, 89.25, 10.91]).mistake is None
    assert spread().check([25.5, 89.25, 9.45], working={"the squares": 267.75}).mistake is None


def test_two_causes_are_both_given_and_neither_is_named():
    x = Step("x", given([4])[0] + 1)
    mistakes = [Mistake(name, f"{name}?", instead={x: 7}) for name in ("this", "that")]
    verdict = Calculation(asked=[x], mistakes=mistakes, **WORDS).check(7)
    assert verdict.mistake is None and "this?" in verdict.message and "that?" in verdict.message


@pytest.mark.parametrize(
    ("x", "left_out", "words"),
    [
        ([12, 31, 37, 22], 11.5**2, "the term 11.5² was left out"),
        ([12, 13, 37, 22], 0, "31 was copied as 13, two digits swapped"),
        ([-12, 31, 37, 22], 0, "12 had the wrong sign"),
    ],
)
def test_a_single_slip_is_found_without_the_working(x, left_out, words):
    variance = (sum((value - sum(x) / 4) ** 2 for value in x) - left_out) / 3
    verdict = spread().check([sum(x) / 4, round(variance, 2), round(variance**0.5, 2)])
    assert verdict.mistake is None and words in verdict.message


def test_a_bare_percentage_is_named():
    assert one_step(given([19])[0] / 20).check(95).mistake == "bare_percentage"
    assert one_step(given([19])[0] / 20).check(90).mistake is None


def test_working_that_was_not_asked_for_is_no_verdict():
    assert "only 'd1'" in spread().check(working={"d9": 1}).message
    assert one_step(given([1])[0] + 1).check(2, working=[1]).readable is False
    assert spread().check(working=[-13.5, ..., ..., ..., ...]).correct is None


def test_a_number_is_not_judged_while_one_that_it_rests_on_is_too_coarse():
    a, b = given([49, 6])
    quotient = Step("q", a / b)
    task = Calculation(asked=[quotient, Step("square", quotient**2)], **WORDS)
    reply = task.check([8, 70])
    assert (reply.correct, reply.step) == (None, "q")
    assert task.check([8.17, 70.5]).correct is False


def test_what_a_solution_shows_is_right_even_if_a_mistake_would_be_shown_alike():
    a, b, tiny = given([0.1234567, 7, 0.0000001])
    step = Step("x", a / b)
    step.digits = lambda value: f"{value:.4g}"
    near = Mistake("near", "Near.", instead={step: a / b + tiny})
    assert Calculation(asked=[step], mistakes=[near], **WORDS).check("0.01764").correct
