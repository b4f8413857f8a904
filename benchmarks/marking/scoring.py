"""Handing the answers in, and counting the verdicts."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any

from benchmarks.marking.answers import Attempt, Pupil
from benchmarks.marking.problems import FAMILIES, Problem
from benchmarks.marking.reading import numbers

WORDS_FOR_SLIPS = {
    "miscopied": ("copied", "read as", "taken as"),
    "sign lost": ("sign",),
    "term left out": ("left out",),
    "digits swapped": ("swapped",),
    "wrong sum": ("came out as", "added"),
}


@dataclass(frozen=True)
class Measure:
    """The share of the answers of one sort that met with one outcome."""

    title: str
    among: str
    outcome: str
    least: float = 0
    most: float = 1

    def target(self, share: float) -> str:
        if (self.least, self.most) == (0, 1):
            return ""
        wanted = f"≥ {self.least:.0%}" if self.least else f"≤ {self.most:.0%}"
        met = "met" if self.least <= share <= self.most else "**missed**"
        return f"{wanted if self.most else 'None'}: {met}"


MEASURES = (
    Measure("Right: accepted", "right", "accepted"),
    Measure("Right: asked for another digit", "right", "asked"),
    Measure("Right: refused", "right", "refused", most=0),
    Measure("Wrong, but rounding inside a step gives it too: accepted", "wrong", "alike"),
    Measure("Wrong, and distinguishable: accepted", "wrong", "accepted", most=0),
    Measure("Wrong: asked for another digit", "wrong", "asked"),
    Measure("Usual mistake: named", "mistake", "named", least=0.95),
    Measure("Slip, with working: located", "slip with working", "located", least=0.95),
    Measure("Slip, no working: named as the cause", "slip", "named"),
    Measure("Slip, no working: any cause offered", "slip", "offered"),
    Measure("Wrong: given a false cause", "wrong", "false cause", most=0.02),
)


def names_the_slip(words: str, attempt: Attempt) -> bool:
    """Whether the words tell of the pupil's slip: its sort, or the very number that it gave."""
    if attempt.pen is None or attempt.pen.slip is None or attempt.pen.slipped is None:
        return False
    before, after = attempt.pen.slipped
    sort = attempt.pen.slip[0]
    told = [abs(number) for number in numbers(words)]

    def mentions(value: Any) -> bool:
        return any(abs(number - abs(value)) <= abs(value) / 200 for number in told)

    same_sort = any(word in words for word in WORDS_FOR_SLIPS[sort])
    if sort in ("sign lost", "term left out"):  # A term is told by its factors, not by its value.
        return same_sort
    return mentions(after) and (same_sort or mentions(before))


class Score:
    """Counts the verdicts, in a column for each family of problems."""

    def __init__(self, families: Sequence[str]) -> None:
        self.columns = [*families, "All"] if len(families) > 1 else list(families)
        self.counts: Counter[tuple[str, str, str]] = Counter()
        self.failures: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.seconds: list[float] = []

    def table(self) -> str:
        lines = [f"| Answers | {' | '.join(self.columns)} | Target |", "|---|"]
        lines[1] += "--:|" * len(self.columns) + "---|"
        for measure in MEASURES:
            cells = []
            for family in self.columns:
                count = self.counts[family, measure.among, measure.outcome]
                total = self.counts[family, measure.among, "all"]
                share = count / total if total else 0
                cells.append(f"{count:,} of {total:,}")
            if not total:
                continue
            cells[-1] += f" ({share:.1%})"
            lines.append(f"| {' | '.join([measure.title, *cells, measure.target(share)])} |")
        return "\n".join(lines)

    def speed(self) -> str:
        usual, slowest = 1000 * median(self.seconds), 1000 * max(self.seconds)
        return f"The median verdict took {usual:,.1f} ms, and the slowest {slowest:,.0f} ms."

    def listing(self, each: int) -> str:
        """The shortest few failures of each sort and topic."""
        lines = []
        for failure, cases in self.failures.items():
            lines.append(f"\n## {failure}: {len(cases)}")
            for topic, count in Counter(topic for topic, _ in cases).most_common():
                texts = sorted((text for name, text in cases if name == topic), key=len)
                lines += [f"- {topic} ({count}): {text}" for text in texts[:each]]
        return "\n".join(lines)

    def mark(
        self,
        problem: Problem,
        attempt: Attempt,
        is_true: Callable[[Any], bool],
        looks_honest: Callable[[Attempt], bool] = lambda _: False,
    ) -> None:
        """Hand one answer in. `is_true` says whether the cause in a verdict is the real one."""
        start = time.process_time()
        verdict = problem.check(attempt.answer, attempt.working)
        self.seconds.append(time.process_time() - start)
        outcomes = {"all", {True: "accepted", None: "asked", False: "refused"}[verdict.correct]}
        if verdict.correct and attempt.sort != "right" and looks_honest(attempt):
            outcomes = {"all", "alike"}
        if verdict.mistake or verdict.slip:
            outcomes |= {"offered", "named" if is_true(verdict) else "false cause"}
        if attempt.first_wrong and verdict.step == attempt.first_wrong:
            outcomes.add("located")

        sort = "slip with working" if attempt.first_wrong else attempt.sort
        for family in (problem.family, "All"):
            for among in [sort] if sort == "right" else [sort, "wrong"]:
                self.counts.update((family, among, outcome) for outcome in outcomes)

        failures = {
            "Right but refused": sort == "right" and "refused" in outcomes,
            "Wrong but accepted": sort != "right" and "accepted" in outcomes,
            "Mistake not named": sort == "mistake" and "named" not in outcomes,
            "Slip not located": sort == "slip with working" and "located" not in outcomes,
            "False cause": sort != "right" and "false cause" in outcomes,
        }
        failures["Slower than a second"] = self.seconds[-1] > 1
        for failure, happened in failures.items():
            if happened:
                self.failures[failure].append((problem.topic, _report(problem, attempt, verdict)))


def pupils_score(problems: Iterable[Problem], right_answers: int) -> Score:
    score = Score(FAMILIES)
    for problem in problems:
        pupil = Pupil(problem)
        for attempt in pupil.attempts(right_answers):
            is_true = partial(_is_true_cause, pupil, attempt)
            score.mark(problem, attempt, is_true, pupil.rounding_gives)
    return score


def _is_true_cause(pupil: Pupil, attempt: Attempt, verdict: Any) -> bool:
    if verdict.mistake:
        return pupil.made(verdict.mistake, attempt)
    return names_the_slip(verdict.slip, attempt)


def _report(problem: Problem, attempt: Attempt, verdict: Any) -> str:
    working = list(attempt.working.values()) if problem.family == "Own tables" else attempt.working
    call = f"{problem.call}{attempt.answer!r}{f', working={working}' if working else ''})"
    place = f", first in {attempt.first_wrong}" if attempt.first_wrong else ""
    said = verdict.mistake or verdict.slip or verdict.message[:140]
    return f"[{attempt.how}{place}] `{call}` → {verdict.correct}, {verdict.step}: {said}"
