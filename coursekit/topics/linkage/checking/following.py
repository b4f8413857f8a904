"""Following a student's merges with one method, over every choice that a tie allows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import isclose
from typing import Any, NamedTuple

from coursekit.methods.clustering.engine import TIE
from coursekit.methods.clustering.linkages import LINKAGES
from coursekit.practice.marking import Mark, mark
from coursekit.topics.linkage.checking.claims import Claim, Claims, placed_in
from coursekit.topics.linkage.checking.working import Method, Option, Pair, Paper

#: So many cells are made in search of a trail, and so many in search of a better one.
_MOST_CELLS, _MORE_CELLS = 4000, 600
_FEW_OBJECTS = 6


class TooManyTies(Exception):
    """The choices at ties are too many to try them all."""


class Trail(NamedTuple):
    """How far a method has followed the claims, and the table at that point."""

    paper: Paper
    reached: int = 0
    #: The cell at which the next claim has begun, if it joins more than two groups.
    begun_at: float | None = None
    #: The first claim that might be right, but has too few digits to tell.
    coarse: int | None = None
    #: How many numbers of the last claim's row fit no cell. A trail ends at such a row.
    misfits: int = 0
    #: How many numbers of all its rows are not plainly right.
    rough: int = 0
    #: Whether each habit of rounding can have made all of these merges.
    followers: Any = True

    @property
    def rank(self) -> tuple[int, int, bool, int, int]:
        return self.reached, -self.misfits, self.coarse is None, len(self.paper.joined), -self.rough

    def is_whole(self, claims: Claims) -> bool:
        """Whether it leads to all that the student has written, beyond doubt."""
        return self.reached == len(claims.made) and self.coarse is None and not self.misfits


def follow(
    method: Method, claims: Claims, strict: bool = True, careless_at: int | None = None
) -> Trail:
    """The furthest trail. Unless `strict`, a height may be one that another result gives too.

    Where it is careless, it joins any pair but the nearest.
    """
    trail = _search(method, claims, strict, careless_at, each_order=False)
    if trail.is_whole(claims) or method.name or LINKAGES[method.linkage].picks_one:
        return trail
    # Tied merges give the same table in any order, but not once its rows are rounded.
    with suppress(TooManyTies):
        other = _search(method, claims, strict, careless_at, each_order=True)
        return max(trail, other, key=lambda one: one.rank)
    return trail


def _search(
    method: Method, claims: Claims, strict: bool, careless_at: int | None, each_order: bool
) -> Trail:
    # An answer with too few entries may have put tied merges into one.
    spare = len(method.distances) - 1 - claims.entries
    heights_alone = not spare and not any(claim.members or claim.row for claim in claims.made)
    # No choice at a true tie changes the heights of single linkage, which saves a long search.
    one_way = method.linkage == "single" and heights_alone and len(method.distances) > _FEW_OBJECTS
    best = Trail(method.first_table)
    waiting: list[tuple[Trail, Pair | None]] = [(best, None)]
    seen, cells_made = set(), 0
    while waiting:
        trail, pair = waiting.pop()
        if pair:
            trail = _after(trail, pair, claims)
        paper, reached = trail.paper, trail.reached
        cells_made += len(paper.row) + 1
        if cells_made > (_MORE_CELLS if each_order or best.is_whole(claims) else _MOST_CELLS):
            if best.is_whole(claims):
                break
            if best.coarse is None or each_order:
                raise TooManyTies
            return best._replace(reached=len(claims.made), misfits=0)  # more digits will settle it
        best = max(best, trail, key=lambda one: one.rank)
        if trail.is_whole(claims) and len(paper.joined) == reached + spare and not trail.rough:
            break
        if reached == len(claims.made) or trail.misfits:
            continue
        claim = claims.made[reached]
        options = paper.farther if reached == careless_at else paper.nearest
        onward = list(_onward(trail, claim, options, strict, spare))
        onward.sort(key=lambda way: way[0].coarse is not None)
        if one_way and careless_at is None:
            onward = onward[:1]
        for way, pair in reversed(onward):
            formed = paper.formed | {paper.union(pair)}
            state = (
                way.reached,
                way.coarse is None,
                way.rough,
                formed,
                pair if claim.row else None,
            )
            if each_order or state not in seen:
                seen.add(state)
                waiting.append((way, pair))
    return best


def _after(trail: Trail, pair: Pair, claims: Claims) -> Trail:
    """The trail once a pair has joined, with the new row held against the student's."""
    paper = trail.paper.merged(pair)
    numbers = claims.made[trail.reached - 1].row if trail.reached else ()
    placed = placed_in(paper.row, numbers, paper.may_give, lambda cell: cell.value)
    misfits = sum(not paper.may_give(*x) for x in placed.items())
    results = paper.method.on_paper.results
    marks = (
        mark(x, results(cell), partial(paper.other_results, cell)) for cell, x in placed.items()
    )
    rough = sum(found is not Mark.RIGHT for found in marks)
    return trail._replace(paper=paper, misfits=misfits, rough=trail.rough + rough)


def _onward(
    trail: Trail, claim: Claim, options: Sequence[Option], strict: bool, spare: int
) -> Iterator[tuple[Trail, Pair]]:
    """Each pair that the claim may mean, and where the trail stands once it has joined."""
    paper, reached = trail.paper, trail.reached
    for option in options:
        pair = option.pair
        first, second = (paper.groups[row] for row in pair)
        cell = paper.cells[pair]
        if not (claim.names(first, second) or (claim.members and first | second < claim.members)):
            continue
        if trail.begun_at is not None and not isclose(cell.value, trail.begun_at, rel_tol=TIE):
            continue
        if claim.height is None:
            found = Mark.RIGHT if option.exactly else Mark.WRONG
        else:
            rivals = partial(paper.other_heights, pair) if strict else list
            found = mark(claim.height, option.heights_for(trail.followers), rivals)
        if found is Mark.WRONG:
            continue
        coarse = reached if found is Mark.COARSE and trail.coarse is None else trail.coarse
        followers = trail.followers & option.ways
        if claim.names(first, second):
            yield Trail(paper, reached + 1, None, coarse, 0, trail.rough, followers), pair
        if len(paper.joined) - reached < spare:
            yield Trail(paper, reached, cell.value, coarse, 0, trail.rough, followers), pair
