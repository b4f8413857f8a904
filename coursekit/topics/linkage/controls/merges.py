"""The merge stepper."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as ipw

from coursekit.controls.base import Stepper
from coursekit.controls.your_turn import require_by_hand
from coursekit.drawing.points import MOST_LABELLED
from coursekit.drawing.story import MOST_BY_HAND, Story, require_steppable
from coursekit.markup.html import block
from coursekit.methods.clustering.agglomerative import (
    about_missing_linkages,
    agglomerate,
    usable_linkages,
)
from coursekit.methods.clustering.hierarchy import Hierarchy
from coursekit.methods.clustering.linkages import LINKAGES
from coursekit.methods.proximity.matrices import DistanceMatrix, SimilarityMatrix, as_distances
from coursekit.topics.linkage.controls.merge_turn import MergeTurn, choices_with
from coursekit.topics.linkage.views.merges import LOOK, MergeStory, SideBySide, stage_at

_MOST_TIES_OFFERED = 200


class _Side:
    """One tree of the stepper, with the menus that choose its linkage and settle its ties."""

    def __init__(
        self, menu: ipw.Dropdown, grow: Callable[..., Hierarchy], changed: Callable[[], None]
    ) -> None:
        self.linkage, self._grow, self._changed = menu, grow, changed
        self.tie = ipw.Dropdown(description="Tie: join", layout={"width": "260px"})
        self._merge, self._listing = 0, False
        self.forget_choices()
        self.linkage.observe(self._switch_linkage, "value")
        self.tie.observe(self._settle_tie, "value")

    def forget_choices(self) -> None:
        self.choices: dict[int, tuple] = {}
        self.tree = self._grow(self.linkage.value) if self.linkage.value else None

    def offer_ties(self, position: int) -> None:
        """List the pairs that tie at this position's merge, or hide the menu if none do."""
        self._merge, stage = stage_at(position)
        pairs = []
        if self.tree and stage != LOOK:
            step, name = self.tree.steps[self._merge], self.tree.name
            pairs = step.first_candidates(_MOST_TIES_OFFERED)[0]
        self.tie.layout.visibility = "visible" if len(pairs) > 1 else "hidden"
        if len(pairs) > 1 or self.tie.options:
            self._listing = True
            self.tie.options = [(f"{name(u)} and {name(v)}", (u, v)) for u, v in pairs]
            self.tie.value = step.nodes if pairs else None
            self._listing = False

    def _switch_linkage(self, _: object) -> None:
        self.forget_choices()
        self._changed()

    def _settle_tie(self, _: object) -> None:
        if self.tree and not self._listing:
            self.choices = choices_with(self.tree, self.choices, self._merge, self.tie.value)
            self.tree = self._grow(self.linkage.value, self.choices)
            self._changed()


class MergeStepper(Stepper):
    """Steps through one tree, or through two side by side."""

    def __init__(
        self, distances: DistanceMatrix, linkage: str, beside: str | None, assume_euclidean: bool
    ) -> None:
        def grow(name: str, choices: dict[int, tuple] | None = None) -> Hierarchy:
            return agglomerate(distances, name, choose=choices, assume_euclidean=assume_euclidean)

        names = list(LINKAGES) if assume_euclidean else usable_linkages(distances)
        for asked in (linkage, beside or linkage):
            if asked not in names:
                grow(asked)  # which refuses, and gives the reason
        narrow = {"width": "180px"}
        others = [("nothing", ""), *((name, name) for name in names)]
        menus = (
            ipw.Dropdown(options=names, value=linkage, description="Linkage", layout=narrow),
            ipw.Dropdown(
                options=others, value=beside or "", description="Beside it", layout=narrow
            ),
        )
        self.left, self.right = (_Side(menu, grow, self._retell) for menu in menus)
        self.menus, self._grow = menus, grow
        options = [self.left.linkage, self.left.tie, self.right.linkage, self.right.tie]
        if reason := about_missing_linkages(distances, names):
            remark = block(reason, style="font-size:13px;line-height:1.1")
            options.append(ipw.HTML(remark, layout={"flex": "1 1 240px"}))
        new_turn = self._merge_turn if len(distances) <= MOST_BY_HAND else None
        super().__init__("Merge stepper", self._story(), *options, new_turn=new_turn)
        if len(distances) > MOST_LABELLED:
            # Half-step by half-step, the iris flowers would play for eleven minutes.
            self.play.step, self.play.interval = 3, 400

    def redraw(self) -> None:
        super().redraw()
        self.left.offer_ties(self.position)
        self.right.offer_ties(self.position)
        # A hidden menu keeps its place, which would cost a narrow page a whole empty row.
        unused = self.right.tree is None or self.your_turn.value
        self.right.tie.layout.display = "none" if unused else None
        self.right.linkage.layout.visibility = "hidden" if self.turn else "visible"
        if self.turn:
            self.left.tie.layout.visibility = "hidden"

    def story_at(self, values: Mapping[ipw.Dropdown, Any]) -> Story:
        left, right = (values.get(menu, menu.value) for menu in self.menus)
        return _story_of(self._grow(left), self._grow(right) if right else None)

    def start_afresh(self) -> None:
        super().start_afresh()
        if self.left.choices or self.right.choices:
            self.left.forget_choices()
            self.right.forget_choices()
            self._retell()

    def _retell(self) -> None:
        self.tell(self._story())

    def _merge_turn(self) -> MergeTurn:
        assert self.left.tree is not None
        return MergeTurn(self.left.tree)

    def _story(self) -> Story:
        assert self.left.tree is not None
        return _story_of(self.left.tree, self.right.tree)


def _story_of(left: Hierarchy, right: Hierarchy | None) -> Story:
    return MergeStory(left) if right is None else SideBySide(left, right)


def merges(
    table: DistanceMatrix | SimilarityMatrix,
    linkage: str = "single",
    *,
    beside: str | None = None,
    your_turn: bool = False,
    assume_euclidean: bool = False,
) -> MergeStepper:
    """Step through every merge, with the table, the points and the dendrogram moving together.

    `beside` names a second linkage to show next to the first. With `your_turn=True` it starts
    by asking you for each pair and each new row.

    >>> stepper = merges(ck.DistanceMatrix(ck.load("five_objects")), "single")
    >>> stepper.next.click()
    >>> stepper.next.description
    'Next: join 3 and 5'
    """
    distances = as_distances(table)
    require_steppable(len(distances))
    if your_turn:
        require_by_hand(len(distances), "d.select(labels)")
    stepper = MergeStepper(distances, linkage, beside, assume_euclidean)
    stepper.your_turn.value = your_turn
    return stepper
