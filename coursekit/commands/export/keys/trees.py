"""The key to the heights of a tree: they are looked up along every path that a tie allows."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from coursekit.commands.export.keys.key import (
    ALWAYS,
    TYPED,
    Condition,
    Key,
    Suspects,
    among,
    blank,
    equals,
    some,
)
from coursekit.commands.export.keys.listed import Listed, marked, surely
from coursekit.controls.form import reply_to
from coursekit.methods.clustering.linkages import LINKAGES
from coursekit.practice.diagnosis import another_digit
from coursekit.practice.feedback import NOT_ATTEMPTED, Feedback
from coursekit.practice.rounding import Results
from coursekit.practice.task import Mistake
from coursekit.topics.linkage.checking.check import opening
from coursekit.topics.linkage.checking.tasks import TreeTask
from coursekit.topics.linkage.checking.working import Method, Paper, heights_by
from coursekit.topics.linkage.checking.wrong_rules import MISSED_MINIMUM

_Rivals = Callable[[], Iterable[float]]
_Lists = Callable[[Results, _Rivals], Listed]


def tree_key(task: TreeTask) -> Key:
    """Replies in the order of `TreeCheck`: the method that follows the heights furthest decides."""
    key, merges = Key(task.fields), len(task.fields)
    for k in range(merges - 1):
        gap = [*task.answer[:k], "", *task.answer[k + 1 :]]
        key.reply(blank(k) & some(~blank(x) for x in range(k + 1, merges)), reply_to(task, gap))
    key.reply(blank(0), NOT_ATTEMPTED)
    readings = [_Reading(task, method) for method in (task.methods.own, *task.methods.conventions)]
    for reached in range(merges, -1, -1):
        # One height alone could be half or the square of the right one by accident.
        least = {"": 0, "similarities": 1}
        tried = [one for one in readings if reached >= least.get(one.method.name, 2)]
        finished = ALWAYS if reached == merges else blank(reached)
        for one in tried:
            right = one.leads_to(reached, _right)
            if reached:
                heights = [*heights_by(one.method)[:reached], *[""] * (merges - reached)]
                key.reply(right & finished, reply_to(task, heights))
            one.fault(key, right, reached)
        for one in tried if reached else ():
            passable = one.leads_to(reached, _not_wrong)
            for k in range(reached):
                one.fault(key, passable & finished & ~one.leads_to(k + 1, _right), k, ALWAYS)
            one.fault(key, passable, reached)
    return key


def _right(heights: Results, rivals: _Rivals) -> Listed:
    return marked(heights, rivals()).right


def _not_wrong(heights: Results, rivals: _Rivals) -> Listed:
    return marked(heights, rivals()).not_wrong


def _honest(heights: Results, _: _Rivals) -> Listed:
    return marked(heights).right


def _sure(heights: Results, _: _Rivals) -> Listed:
    return surely(heights)


def _possible(heights: Results, _: _Rivals) -> Listed:
    return marked(heights).not_wrong


class _Reading:
    """The heights, read by the course's convention or by another textbook's."""

    def __init__(self, task: TreeTask, method: Method) -> None:
        self.task, self.method = task, method
        self._mistaken = {one: _gives(one, _honest) for one in task.methods.mistaken(method)}
        self._convicted = {one: _gives(one, _sure) for one in self._mistaken}
        self.leads_to = cache(lambda merges, lists: _path(method.first_table, lists, merges))
        self._picks_one = LINKAGES[method.linkage].picks_one
        self._honestly_rounded = _gives(method, _possible) | _gives(task.methods.own, _possible)

    def fault(self, key: Key, when: Condition, merge: int, doubt: Condition | None = None) -> None:
        """Add the replies for a height that is not right."""
        if merge == len(self.task.fields):
            return
        name = self.task.fields[merge]
        exactly = some(
            surely_gives & equals(merge, heights_by(one)[merge])
            for one, surely_gives in self._convicted.items()
        )
        copied = some(equals(merge, x) for x in self.method.copied_numbers)
        doubt = doubt or self._honestly_rounded & ~copied
        key.reply(when & doubt & ~exactly, another_digit(name, TYPED, not self._picks_one))
        usual: Suspects = [(x, Mistake(one.name, one.words)) for one, x in self._mistaken.items()]
        careless = _gives(self.method, _honest, careless_at=merge)
        verdict = f"{opening(merge)} merge {merge + 1} is not at {TYPED}."
        missed = [(careless, Mistake("missed_minimum", MISSED_MINIMUM))]
        key.reply(when, Feedback(False, verdict, step=name), usual, missed)


def _gives(method: Method, lists: _Lists, careless_at: int | None = None) -> Condition:
    """The method gives every height that is filled in."""
    return _path(method.first_table, lists, None, careless_at)


def _path(
    paper: Paper,
    lists: _Lists,
    merges: int | None,
    careless_at: int | None = None,
    followers: Any = True,
) -> Condition:
    """Some choice at the ties gives the heights up to `merges`, or else all that are filled in."""
    k = len(paper.joined)
    if k == merges or not paper.cells:
        return ALWAYS
    onward = some(
        among(k, lists(one.heights_for(followers), partial(paper.other_heights, one.pair)))
        & _path(paper.merged(one.pair), lists, merges, careless_at, followers & one.ways)
        for one in (paper.farther if k == careless_at else paper.nearest)
    )
    return onward | blank(k) if merges is None else onward
