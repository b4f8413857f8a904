"""Every choice in a cluster analysis, in one control."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

import ipywidgets as ipw
import pandas as pd

from coursekit.controls.base import Explorer, bar, button
from coursekit.data.checks import TableLike, kind_of, labelled, whole_number
from coursekit.markup.html import Html
from coursekit.markup.labels import shortened_apart
from coursekit.markup.text import counted, listing
from coursekit.methods.clustering.hierarchy import Hierarchy
from coursekit.methods.clustering.linkages import LINKAGES
from coursekit.topics.own_data.obstacles import Obstacle, follow
from coursekit.topics.own_data.recipe import GAPS, SCALINGS, Recipe, numeric_columns
from coursekit.topics.own_data.views.group_map import group_map
from coursekit.topics.own_data.views.outcome import HEIGHT, MOST_GROUPS, no_outcome, outcome

_DISTANCES = ["euclidean", "cityblock", "chebyshev", "mahalanobis", "cosine", "correlation"]
_DISTANCES += ["spearman", "hamming", "jaccard", "braycurtis", "gower"]
_FOR_CATEGORIES = {"gaps": "leave them", "distance": "gower", "linkage": "average"}
#: With more cells than this there is a wait, during which the old picture would mislead.
_QUICK_CELLS = 2_000


class Workbench(Explorer):
    """Menus and a list of variables, around the view of what they give."""

    draws_any_setting = False

    def __init__(self, data: pd.DataFrame, k: int, start: tuple[int, ...]) -> None:
        self.data = data
        # Moving the cut needs no new tree, and no new map.
        self._tree_for = lru_cache(maxsize=1)(partial(follow, data=data))
        self._map_for = lru_cache(maxsize=1)(lambda r: group_map(self._tree_for(r), MOST_GROUPS))
        self._changing = False
        #: A button for each way round whatever is in the way.
        self.remedies = bar()
        variables = ipw.SelectMultiple(
            options=_entries(data), value=start, layout={"width": "auto", "height": "340px"}
        )
        most = min(MOST_GROUPS, len(data))
        menus = {
            "gaps": _menu("Gaps", [*GAPS], 195),
            "scaling": _menu("Scaling", [*SCALINGS], 210),
            "distance": _menu("Distance", _DISTANCES, 190),
            "root": ipw.Checkbox(
                description="√d",
                tooltip="Take the square root of every distance",
                indent=False,
                layout={"width": "46px"},
            ),
            "linkage": _menu("Linkage", [*LINKAGES], 160, value="ward"),
            "k": ipw.IntSlider(
                k, 2, most, description="Groups", continuous_update=False, layout={"width": "222px"}
            ),
        }
        numeric = numeric_columns(data)
        if not set(start) <= set(numeric):
            for name, value in _FOR_CATEGORIES.items():
                menus[name].value = value
        super().__init__("Workbench", self._show, {"variables": variables, **menus})
        self.all = button("All numbers", lambda: setattr(variables, "value", numeric))
        advice = ipw.HTML("<b>Variables</b><br>Ctrl-click or ⌘-click adds or removes one.")
        side = ipw.VBox([advice, variables, self.all], layout={"flex": "0 0 204px"})
        main = ipw.VBox(
            [self.view, self.remedies], layout={"flex": "1 1 0", "min_height": f"{HEIGHT}px"}
        )
        self.arrange(bar(*menus.values()), ipw.HBox([side, main], layout={"grid_gap": "14px"}))

    @property
    def recipe(self) -> Recipe:
        chosen = {name: menu.value for name, menu in self.inputs.items() if name != "k"}
        chosen["variables"] = tuple(sorted(chosen["variables"]))
        return Recipe(**chosen)

    @property
    def tree(self) -> Hierarchy:
        """The tree that is shown. If the choices were refused, the error says why."""
        return self._tree_for(self.recipe)

    @property
    def groups(self) -> pd.Series:
        """The groups that are shown."""
        return self.tree.cut(self._k())

    @property
    def code(self) -> str:
        """The lines that are shown."""
        return self.recipe.code(self.data, self.inputs["k"].value)

    def redraw(self) -> None:
        if not self._changing:
            super().redraw()

    def _k(self) -> int:
        k, n = self.inputs["k"].value, self.tree.n
        if k > n:
            reason = f"Dropping leaves {counted(n, 'row')}, which cannot make {k} groups."
            raise Obstacle(reason, {"Cut into 2 groups": {"k": 2}})
        return k

    def _show(self, **_: Any) -> Html:
        self.inputs["scaling"].disabled = self.recipe.distance == "gower"
        self.remedies.children = ()
        if self.data.size > _QUICK_CELLS:
            self.view.value = no_outcome("Working…", "")
        try:
            recipe = self.recipe
            return outcome(self.data, recipe, self.tree, self._map_for(recipe), self._k())
        except Obstacle as obstacle:
            self.remedies.children = [
                button(words, partial(self._change, choices), button_style="primary")
                for words, choices in obstacle.remedies.items()
            ]
            return no_outcome("✗ No tree.", str(obstacle))
        except ValueError as error:  # about the table itself, which no choice here can mend
            return no_outcome("✗ This table cannot be used.", str(error))

    def _change(self, choices: Mapping[str, Any]) -> None:
        """Make several choices, and draw only what they give together."""
        self._changing = True
        for name, value in choices.items():
            self.inputs[name].value = value
        self._changing = False
        self.redraw()


def _entries(data: pd.DataFrame) -> list[tuple[str, int]]:
    """The names for the list, numbered if two of them would look alike."""
    names = [
        name if kind_of(cells) == "number" else f"{name} (text)"
        for name, (_, cells) in zip(shortened_apart(data.columns, 20), data.items(), strict=True)
    ]
    if len(set(names)) < len(names):
        names = [f"{j}: {name}" for j, name in enumerate(names, start=1)]
    return [(name, j) for j, name in enumerate(names)]


def _menu(label: str, options: list[str], width: int, **traits: Any) -> ipw.Dropdown:
    layout = {"width": f"{width}px"}
    return ipw.Dropdown(description=label, options=options, layout=layout, **traits)


def workbench(
    data: TableLike, k: int | None = None, variables: Iterable[Hashable] | None = None
) -> Workbench:
    """Try variables, scalings, distances, linkages and cuts, and see each tree, map and code.

    It starts on `variables`, or else on all the columns of numbers, cut into `k` groups, or else
    into 3. If there are categories among them, it starts on Gower's distance.

    >>> workbench(ck.load("seven_points"), k=2).groups.tolist()
    [1, 2, 2, 1, 1, 2, 2]
    """
    table = labelled(data).copy()
    if len(table) < 2 or table.empty:
        raise ValueError(
            f"Clustering needs at least 2 rows and 1 column, but the table has "
            f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}."
        )
    most = min(MOST_GROUPS, len(table))
    k = min(3, most) if k is None else whole_number(k, "k", 2, most)
    start = numeric_columns(table) or tuple(range(table.shape[1]))
    if variables is not None:
        names = [variables] if isinstance(variables, str) else list(variables)
        offered = table.columns.tolist()
        if unknown := [repr(name) for name in names if name not in offered]:
            raise ValueError(
                f"The table has no column called {listing(unknown, last='or')}. "
                f"It has {listing([repr(name) for name in offered])}."
            )
        start = tuple(j for j, name in enumerate(offered) if name in names)
    return Workbench(table, k, start)
