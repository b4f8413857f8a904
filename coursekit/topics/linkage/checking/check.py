"""Checking a tree that was built by hand, and finding the first merge that went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import isclose
from typing import Any

from coursekit.methods.clustering.agglomerative import agglomerate
from coursekit.methods.clustering.linkages import LINKAGES
from coursekit.methods.proximity.matrices import DistanceMatrix, SimilarityMatrix, as_distances
from coursekit.practice.answers import Unreadable, Written, is_blank
from coursekit.practice.diagnosis import (
    another_digit,
    cause,
    credit,
    first_marked,
    usual_cause,
)
from coursekit.practice.feedback import NOT_ATTEMPTED, Feedback, unread
from coursekit.practice.marking import Mark, is_surely, is_written_as
from coursekit.practice.record.entries import fingerprint
from coursekit.practice.record.noting import Sitting
from coursekit.practice.task import Mistake
from coursekit.topics.linkage.checking.claims import Claims, answer_shape, read_claims, wrong_count
from coursekit.topics.linkage.checking.following import TooManyTies, Trail, follow
from coursekit.topics.linkage.checking.kinds import KIND_OF_LINKAGE
from coursekit.topics.linkage.checking.retracing import retrace
from coursekit.topics.linkage.checking.working import (
    Method,
    Methods,
    group_name,
)
from coursekit.topics.linkage.checking.wrong_rules import LARGEST_JOINED, MISSED_MINIMUM

MAX_CHECKED = 40


class TreeCheck:
    """The verdict on one answer."""

    def __init__(self, methods: Methods, claims: Claims) -> None:
        self.methods, self.tree, self.claims = methods, methods.tree, claims
        self.has_rows = any(claim.row for claim in claims.made)
        self.joins_ties = claims.entries < self.tree.n - 1

    def verdict(self) -> Feedback:
        """Raises `Unreadable` if the answer has too few merges."""
        try:
            return self._verdict_on(self._furthest_trail())
        except TooManyTies:
            ask = "This table has too many ties to follow from heights alone."
            return Feedback(None, f"{ask} Write each merge as (members, height).")

    def _verdict_on(self, trail: Trail) -> Feedback:
        followed = trail.reached == len(self.claims.made)
        if self.joins_ties:
            all_made = (
                len(trail.paper.joined) - trail.reached == self.tree.n - 1 - self.claims.entries
            )
            has_ties = any(len(step.candidates) > 1 for step in self.tree.steps)
            if not has_ties or (followed and not all_made):
                raise wrong_count(self.claims.entries, self.tree.n)
        if followed and not self.has_rows and trail.coarse is None:
            return self._praise(trail)
        if self.has_rows:
            fault = self._fault_in_steps(trail, self._suspects(trail))
            return self._praise(trail) if fault is None else fault
        suspects = self._suspects(trail)
        merge = trail.reached if not followed or trail.coarse is None else trail.coarse
        name, claim = f"height {merge + 1}", self.claims.made[merge]
        if claim.height is None or (self.joins_ties and not followed):
            return self._fault_in_merge(merge, suspects)
        in_doubt = followed or self._is_honest(trail, claim.height)
        if in_doubt and not self._give_exactly(suspects, name, claim.height):
            return self._another_digit(name, claim.height)
        if followed or (len(suspects) == 1 and claim.members is None):
            return self._fault_in_merge(merge, suspects)
        fault = self._fault_in_steps(trail, suspects)
        assert fault is not None
        return fault

    def _furthest_trail(self) -> Trail:
        # The heights tell the convention, even if a row has a slip.
        merges = self.claims.without_rows()
        best = follow(self.methods.own, merges)
        for method in [] if best.is_whole(merges) else self.methods.conventions:
            trail = follow(method, merges)
            # One height alone could be half or the square of the right one by accident.
            least = 1 if method.name == "similarities" else 2
            if trail.reached >= least and trail.rank[:3] > best.rank[:3]:
                best = trail
        return follow(best.paper.method, self.claims) if self.has_rows else best

    def _praise(self, trail: Trail) -> Feedback:
        made = [claim for claim in self.claims.made if claim.height or claim.members]
        remarks = [trail.paper.method.words]
        if len(trail.paper.joined) > trail.reached:
            remarks.append(
                "You have made one join of merges that tie. This course joins two groups at a "
                "time, and draws the same picture."
            )
        if made and not any(claim.height for claim in made):
            remarks.append("You gave no heights, so only the order is checked.")
        merges = self.tree.n - 1
        if len(made) < self.claims.entries:
            start = f"Right so far. Go on with merge {len(made) + 1} of {self.claims.entries}."
        else:
            start = f"Correct: all {merges} merges." if merges > 2 else "Correct."
        correct = True if len(made) == self.claims.entries else None
        return Feedback(correct, " ".join(filter(None, [start, *remarks])))

    def _fault_in_merge(self, merge: int, mistaken: Sequence[Method]) -> Feedback:
        """The reply where there is no need to retrace the steps, or no way to."""
        claim, suspects = self.claims.made[merge], list(map(_as_mistake, mistaken))
        told = [group_name(claim.members, self.tree.labels)] if claim.members else []
        told += [f"at {claim.height}"] if claim.height else []
        verdict = f"{opening(merge)} merge {merge + 1} is not {' '.join(told)}."
        ask = "Give every merge, with its members and its height."
        if suspects and claim.height is None:
            # Many methods share an order, so the order alone convicts none of them.
            reply = Feedback(False, f"One possible cause: {suspects[0].diagnosis} {ask}")
        else:
            reply = usual_cause(suspects, ask) if suspects else Feedback(False, ask)
        return replace(reply, message=f"{verdict} {reply.message}", step=f"height {merge + 1}")

    def _fault_in_steps(self, trail: Trail, mistaken: Sequence[Method]) -> Feedback | None:
        """The reply from retracing the student's own path, or None if every step of it is right."""
        method = trail.paper.method
        traced = retrace(method, self.claims.made, trail.paper.joined)
        working, work = traced.working(), traced.work
        marks = working.marks(work, rivals=traced.rivals)
        # The trail has seen every choice at a tie, so its word on the heights stands.
        for k, step in enumerate(traced.heights[: trail.reached]):
            if step in marks:
                marks[step] = Mark.COARSE if k == trail.coarse else Mark.RIGHT
        wrong = first_marked(marks, Mark.WRONG) if self.has_rows else traced.heights[trail.reached]
        stages = [(height, *row) for height, row in zip(traced.heights, traced.rows, strict=True)]
        merge = next((k for k, steps in enumerate(stages) if wrong in steps), len(stages))

        misnamed = [k for k in traced.misnamed if k <= merge]
        if misnamed and marks.get(traced.heights[misnamed[0]]) is not Mark.WRONG:
            return Feedback(
                False,
                f"{opening(misnamed[0])} merge {misnamed[0] + 1} has the right height and the "
                "wrong group. Read the row and the column of that cell again, and list every "
                "member.",
                step=f"height {misnamed[0] + 1}",
            )
        if wrong is None:
            coarse = first_marked(marks, Mark.COARSE)
            return None if coarse is None else self._another_digit(coarse.name, work[coarse])

        in_doubt = self.has_rows and self._is_honest(trail, work[wrong])
        if in_doubt and not self._give_exactly(mistaken, wrong.name, work[wrong]):
            return self._another_digit(wrong.name, work[wrong])
        suspects, note = list(map(_as_mistake, mistaken)), ""
        if wrong in traced.heights:
            verdict = f"{opening(merge)} merge {merge + 1} is not at {work[wrong]}."
            in_table = merge in traced.missed
            overlooked = not suspects and _explains(method, self.claims, careless_at=merge)
            if not suspects:
                note = self._observation(method, work[wrong], merge, in_table, overlooked)
            if overlooked:
                suspects = [Mistake("missed_minimum", MISSED_MINIMUM)]
        else:
            verdict = f"{opening(merge + 1)} in row {merge + 1}, {wrong.name} is not {work[wrong]}."
        reply = cause(working, work, wrong, suspects)
        sound = "" if reply.mistake else credit(working, work, marks, wrong)
        words = [verdict, note, reply.message, sound]
        place = wrong.name if wrong in traced.heights else f"row {merge + 1}"
        return replace(reply, message=" ".join(filter(None, words)), step=place)

    def _suspects(self, trail: Trail) -> list[Method]:
        """The mistaken methods that lead to all that the student has written."""
        methods = self.methods.mistaken(trail.paper.method)
        return [method for method in methods if _explains(method, self.claims)]

    def _is_honest(self, trail: Trail, doubted: Written) -> bool:
        """Whether the numbers are honestly rounded, though one is a wrong rule's result too."""
        if any(isclose(x, doubted.value) for x in trail.paper.method.copied_numbers):
            return False
        # Coarse heights may pass for another convention's by accident.
        methods = dict.fromkeys([trail.paper.method, self.methods.own])
        lenient = (follow(method, self.claims, strict=False) for method in methods)
        return any(x.reached == len(self.claims.made) and not x.misfits for x in lenient)

    def _give_exactly(self, methods: Sequence[Method], name: str, written: Written) -> bool:
        """Whether one of the methods gives this very number for a step, and surely the others."""
        for method in methods:
            path = follow(method, self.claims, strict=False).paper.joined
            steps = retrace(method, self.claims.made, path).work
            exact = any(x.name == name and isclose(x.value, written.value) for x in steps)
            if exact and all(is_surely(w, method.on_paper.results(x)) for x, w in steps.items()):
                return True
        return False

    def _another_digit(self, name: str, written: Written) -> Feedback:
        return another_digit(name, written, on_the_way=not LINKAGES[self.tree.method].picks_one)

    def _observation(
        self, method: Method, height: Written, merge: int, in_table: bool, explained: bool
    ) -> str:
        """What can be said for certain about a wrong height, whatever its cause."""
        if method.name:
            return ""
        tree, given = self.tree, self.tree.distances.pairs
        if tree.method == "complete" and in_table and _is_among(height, [given.max()]):
            return LARGEST_JOINED
        if _is_among(height, [tree.heights[k] for k in tree.inversions if k > merge]):
            return "That height comes later. Keep the order of the merges, even where one is lower."
        if explained:
            return ""
        if merge == 0:
            return "The first merge is at the smallest distance in the table, off the diagonal."
        if in_table:
            return "That distance is in the table at this stage, but a smaller one is too."
        if tree.method in ("single", "complete") and _is_among(height, given):
            return "That distance was in the first table, but it is gone by now."
        return ""


def _as_mistake(method: Method) -> Mistake:
    return Mistake(method.name, method.words)


def _explains(method: Method, claims: Claims, careless_at: int | None = None) -> bool:
    try:
        return follow(method, claims, strict=False, careless_at=careless_at).is_whole(claims)
    except TooManyTies:
        return False


def _is_among(height: Written, distances: Iterable[float]) -> bool:
    places = min(max(height.places, 2), 12)
    return any(is_written_as(x, height.value, places, cut=False) for x in distances)


def opening(right: int) -> str:
    openings = {0: "Not yet:", 1: "Merge 1 is right, but", 2: "Merges 1 and 2 are right, but"}
    return openings.get(right, f"Merges 1 to {right} are right, but")


def check_linkage(
    table: DistanceMatrix | SimilarityMatrix,
    linkage: str,
    answer: Any,
    *,
    working: Sequence[Any] | None = None,
    assume_euclidean: bool = False,
    record: bool = True,
) -> Feedback:
    """Check hand work on any table, such as one from a textbook.

    Give the heights in the order of the merges. To have a group checked too, write that merge as
    (members, height). `working` lists the new row after each merge. Every legal choice at a tie is
    accepted, and so are other textbooks' scales for the heights. With `record=False`, the attempt
    is left out of your progress.

    >>> d = ck.DistanceMatrix(ck.load("five_objects"))
    >>> check_linkage(d, "average", [2, 5, 7, 8.17])
    ✓ Correct: all 4 merges.
    >>> check_linkage(d, "average", [2, 5, 7, 8]).mistake
    'plain_mean'
    >>> check_linkage(d, "single", [("35", 2), ({1, 3, 5}, 3), ..., ...])
    ○ Right so far. Go on with merge 3 of 4.
    >>> check_linkage(d, "single", [2, 3, 5, 6], working=[[3, 7, 9]]).step
    'row 1'
    """
    n = len(as_distances(table))
    if n > MAX_CHECKED:
        raise ValueError(
            f"Hand work is checked for at most {MAX_CHECKED} objects, and there are {n:,}. "
            "Compare with ck.agglomerate(table, linkage).heights instead."
        )
    tree = agglomerate(table, linkage, assume_euclidean=assume_euclidean)
    if is_blank(answer) and is_blank(working):
        return NOT_ATTEMPTED
    methods = Methods(table, tree)
    try:
        feedback = TreeCheck(methods, read_claims(answer, tree.labels, working)).verdict()
    except Unreadable as problem:
        return unread(problem, answer_shape(n))
    if record:
        name = fingerprint(tree.distances.pairs.round(9).tolist())
        usual = map(_as_mistake, methods.mistaken(methods.own)) if feedback.mistake else ()
        mistakes = [Mistake("missed_minimum", MISSED_MINIMUM), *usual]
        Sitting(KIND_OF_LINKAGE[tree.method], name, "check").verdict(feedback, mistakes, answer)
    return feedback
