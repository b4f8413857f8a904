"""The working of a whole tree: a table of formulas that gets a new row at each merge.

A method is a way to fill it in. Other textbooks' conventions and the usual mistakes are methods
too, so one search tells how far any of them can follow a student's merges.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from coursekit.markup.digits import Digits
from coursekit.methods.clustering.engine import TIE
from coursekit.methods.clustering.hierarchy import Hierarchy
from coursekit.methods.clustering.linkages import LINKAGES, Known
from coursekit.methods.proximity.matrices import DistanceMatrix, SimilarityMatrix, as_distances
from coursekit.practice.answers import Written
from coursekit.practice.formulas import Formula, Given, Number, Smallest, Step
from coursekit.practice.habits import Style, habits_for
from coursekit.practice.marking import Mark, mark
from coursekit.practice.rounding import Results, Run
from coursekit.topics.linkage.checking.wrong_rules import (
    WRONG_RULES,
    Update,
    unsquared,
    with_distances,
)

Pair = tuple[int, int]
Group = frozenset[int]


@dataclass(frozen=True, eq=False)
class Method:
    """A way to build a tree, right or wrong, and to report its heights."""

    distances: DistanceMatrix
    digits: Digits
    linkage: str
    update: Update
    name: str = ""
    #: The remark on a convention, or the diagnosis of a mistake.
    words: str = ""
    #: What the first table holds for a distance.
    cell: Callable[[Formula], Formula] = lambda distance: distance
    #: The height that is drawn for a cell, given the height of the merge before.
    height: Callable[[Formula, Formula], Formula] = lambda cell, _: cell

    @cached_property
    def first_table(self) -> "Paper":
        d = self.distances
        pairs = zip(combinations(range(len(d)), 2), d.pairs.tolist(), strict=True)
        cells = {pair: self.cell(Given(distance)) for pair, distance in pairs}
        return Paper(self, {row: frozenset([row]) for row in range(len(d))}, cells)

    @cached_property
    def copied_numbers(self) -> list[float]:
        """The cells and their heights, if the linkage does nothing but copy cells."""
        cells = self.first_table.cells.values() if LINKAGES[self.linkage].picks_one else []
        return [x.value for cell in cells for x in (cell, self.first_table.height(cell))]

    @cached_property
    def on_paper(self) -> Run:
        """The cells of all its tables, in every way of rounding."""
        style = Style.REARRANGED if LINKAGES[self.linkage].needs_euclidean else Style.ALIKE
        return Run(habits=habits_for(self.digits.typed, self.digits.places, style))


class Methods:
    """The methods for one table. They keep their work, so a second answer is checked faster."""

    def __init__(self, table: DistanceMatrix | SimilarityMatrix, tree: Hierarchy) -> None:
        self.tree = tree
        self.own, *self.conventions = _right_methods(table, tree)
        self._table = table
        self._mistaken: dict[Method, list[Method]] = {}

    def mistaken(self, right: Method) -> list[Method]:
        """The usual mistakes that affect a whole tree, when it is drawn by this convention."""
        if right not in self._mistaken:
            self._mistaken[right] = _mistaken_methods(self._table, right)
        return self._mistaken[right]


def _right_methods(table: DistanceMatrix | SimilarityMatrix, tree: Hierarchy) -> list[Method]:
    """The course's own method, and then the conventions of other textbooks."""
    linkage, rule = tree.method, LINKAGES[tree.method]
    own = Method(as_distances(table), tree.digits, linkage, rule.update)
    on_squares = unsquared(rule.update) if rule.needs_euclidean else rule.update

    def convention(name: str, words: str, **changes: Callable) -> Method:
        return replace(own, name=name, words=words, **changes)  # type: ignore[arg-type]

    methods = [
        own,
        convention(
            "half",
            "Your heights are half the distances, which is how biologists draw a tree such as "
            "UPGMA's. This course draws each merge at the whole distance.",
            height=lambda cell, _: cell / 2,
        ),
        convention(
            "squares",
            "You have worked in squared distances, as some textbooks do. This course gives "
            "heights in the distances themselves.",
            cell=lambda distance: distance**2,
            update=on_squares,
        ),
    ]
    if linkage == "ward":
        rises = convention(
            "rise",
            "Your heights are the rises in the sum of squares, as in some textbooks. This course "
            "draws each merge at √(2 × the rise).",
            cell=lambda distance: distance**2 / 2,
            update=on_squares,
        )
        running = (
            "Your heights are the sum of squares within all the groups, as in some textbooks. "
            "This course draws each merge at √(2 × the rise in that sum)."
        )
        total = replace(rises, name="total", words=running, height=lambda cell, last: last + cell)
        methods += [rises, total]
    if isinstance(table, SimilarityMatrix):
        words = "Your heights are similarities, as in many textbooks. This course gives 1 − s."
        methods.append(convention("similarities", words, height=lambda cell, _: 1 - cell))
    return methods


def _mistaken_methods(table: DistanceMatrix | SimilarityMatrix, right: Method) -> list[Method]:
    methods = [
        replace(right, update=rule.update, name=rule.name, words=rule.diagnosis)
        for rule in WRONG_RULES[right.linkage]
    ]
    if isinstance(table, SimilarityMatrix):
        misread = DistanceMatrix.unchecked(table.pairs.clip(min=0), table.index)
        words = (
            "It looks as if you read the similarities as distances, and so joined the pair that "
            "is least alike. Work on 1 − s."
        )
        name = "similarity_as_distance"
        methods.insert(0, Method(misread, right.digits, right.linkage, right.update, name, words))
    return methods


class Option(NamedTuple):
    """A pair that may join next, and the heights that the ways of rounding give it."""

    pair: Pair
    heights: Results
    #: Whether it is the nearest in each habit of rounding.
    ways: Any = True
    #: Whether it might be, had the formula been arranged in another way.
    near_ways: Any = False

    def heights_for(self, followers: Any) -> Results:
        """Its heights, with trust in the habits that have made every merge up to this one."""
        return self.heights.only(self.ways | self.near_ways, self.ways & followers)

    @property
    def exactly(self) -> bool:
        """Whether it may join without any rounding."""
        return bool(np.ravel(self.ways)[0])


@dataclass(eq=False)
class Paper:
    """The table at one stage. A group is known by the row of its first member."""

    method: Method
    groups: dict[int, Group]
    cells: dict[Pair, Formula]
    #: The pairs that have joined, and the height of the last.
    joined: tuple[Pair, ...] = ()
    last_height: Formula = field(default_factory=lambda: Number(0))
    #: The groups that they have formed, which is all that matters of their order.
    formed: frozenset[Group] = frozenset()
    #: The row that the last merge left, in the order of the blackboard.
    row: tuple[Step, ...] = ()
    #: What each new cell was worked out from.
    sources: dict[Formula, Known] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._after: dict[Pair, Paper] = {}
        # Made before any later row, since steps are worked in the order in which they are made.
        name = f"height {len(self.joined) + 1}"
        self.next_height = Step(name, self.height(Smallest(*self.cells.values())))

    @cached_property
    def nearest(self) -> list[Option]:
        """The pairs that are the nearest in some way of rounding, or may be."""
        run, habits = self.method.on_paper, self.method.on_paper.habits
        assert habits is not None
        table = np.empty((len(self.cells), len(habits)))
        for line, cell in enumerate(self.cells.values()):
            table[line] = run.carried(cell)
        smallest = np.fmin.reduce(table)
        # Some round one half down and the next up, as Python does, and so come to other ties.
        smallest = np.fmax(smallest, smallest[habits.halves_up])
        is_nearest = table <= smallest + TIE * np.abs(smallest)
        # Where rounding moves a cell further than it lies from the nearest, either may come first.
        exact = table[:, :1]
        is_near = exact - np.abs(table - exact) < smallest[0]
        is_near &= habits.style is Style.REARRANGED
        found, pairs = [], list(self.cells)
        for line in (is_nearest | is_near).any(axis=1).nonzero()[0]:
            ways, height = is_nearest[line], self.height(self.cells[pairs[line]])
            heights = run.results(height)
            if not ways[0]:  # it is nearest only to someone who sees it rounded
                heights = Results.of(run.carried(height), habits)
            found.append(Option(pairs[line], heights, ways, is_near[line]))
        return sorted(found, key=lambda one: (not one.exactly, one.pair))

    @cached_property
    def farther(self) -> list[Option]:
        """The pairs that someone might join who has overlooked the nearest."""
        nearest, run = {one.pair for one in self.nearest if one.exactly}, self.method.on_paper
        return [
            Option(pair, run.results(self.height(cell)))
            for pair, cell in self.cells.items()
            if pair not in nearest
        ]

    def height(self, cell: Formula) -> Formula:
        """The height of the next merge, if it is made at this cell."""
        return self.method.height(cell, self.last_height)

    def union(self, pair: Pair) -> Group:
        return self.groups[pair[0]] | self.groups[pair[1]]

    def merged(self, pair: Pair) -> "Paper":
        """The table once this pair has joined."""
        if pair not in self._after:
            self._after[pair] = self._merge(pair)
        return self._after[pair]

    def _merge(self, pair: Pair) -> "Paper":
        u, v = pair
        new = self.union(pair)
        others = {w: group for w, group in self.groups.items() if w not in pair}
        cells = {key: cell for key, cell in self.cells.items() if u not in key and v not in key}
        row, labels = [], self.method.distances.labels
        new_name = group_name(new, labels)
        for w in sorted(others, key=lambda w: len(others[w]) == 1):
            from_u, from_v = (self.cells[min(x, w), max(x, w)] for x in pair)
            sizes = (len(self.groups[x]) for x in (u, v, w))
            known = Known(from_u, from_v, self.cells[pair], *sizes)  # type: ignore[arg-type]
            name = f"d({new_name}, {group_name(others[w], labels)})"
            row.append(Step(name, self.method.update(known)))
            cells[min(u, w), max(u, w)] = row[-1]
            self.sources[row[-1]] = known
        groups, height = others | {u: new}, self.height(self.cells[pair])
        joined, formed = (*self.joined, pair), self.formed | {new}
        return Paper(self.method, groups, cells, joined, height, formed, tuple(row), self.sources)

    def may_give(self, cell: Step, written: Written) -> bool:
        """Whether a number may be this cell, in some way of rounding."""
        return mark(written, self.method.on_paper.results(cell)) is not Mark.WRONG

    def other_results(self, cell: Formula) -> Iterator[float]:
        """What a wrong rule would have put in a cell."""
        if known := self.sources.get(cell):
            numbers = with_distances(known, lambda old: old.value)
            with np.errstate(invalid="ignore"):
                yield from [rule.update(numbers) for rule in WRONG_RULES[self.method.linkage]]

    def other_heights(self, pair: Pair) -> list[float]:
        """The heights that a wrong cell or a wrong rule would give in place of this pair's."""
        cells = [*self.cells.values(), *map(Number, self.other_results(self.cells[pair]))]
        if LINKAGES[self.method.linkage].picks_one:
            first, second = (sorted(self.groups[row]) for row in pair)
            between = self.method.distances.to_numpy()[np.ix_(first, second)]
            cells += [self.method.cell(Number(distance)) for distance in between.flat]
        return [self.height(cell).value for cell in cells]


def group_name(group: Group, labels: Sequence[Hashable]) -> str:
    """A group as a student writes it, with all of its members."""
    members = [str(labels[row]) for row in sorted(group)]
    if len(members) == 1:
        return members[0]
    separator = "" if all(len(str(label)) == 1 for label in labels) else ", "
    return f"({separator.join(members)})"


def heights_by(method: Method, careless_at: int | None = None) -> list[float]:
    """The heights that a method gives. Where it is careless, it takes the second nearest pair."""
    paper, heights = method.first_table, []
    while paper.cells:
        by_distance = sorted((cell.value, pair) for pair, cell in paper.cells.items())
        paper = paper.merged(by_distance[len(paper.joined) == careless_at][1])
        heights.append(paper.last_height.value)
    return heights
