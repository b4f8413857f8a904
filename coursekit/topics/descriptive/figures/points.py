"""Scatter plots of objects and their groups."""

import pandas as pd
from matplotlib.axes import Axes

from coursekit.data.checks import TableLike, measurements
from coursekit.data.groupings import GroupingLike, grouping
from coursekit.drawing.fonts import readable
from coursekit.drawing.style import MARKERS, add_legend, as_typed, axes_or_new, group_names
from coursekit.markup.colours import group_colour
from coursekit.markup.labels import shortened_apart

_MOST_LABELLED = 25


def scatter(
    data: TableLike,
    groups: GroupingLike | None = None,
    ax: Axes | None = None,
    *,
    equal: bool = True,
) -> Axes:
    """Plot two columns against each other, with a colour and a shape for each group.

    Both axes have one scale, so that distances look as they are, unless `equal=False`. A few
    objects are labelled.

    >>> scatter(ck.load("seven_points")).get_xlabel()
    'x1'
    """
    table = measurements(data)
    if table.shape[1] != 2:
        raise ValueError(
            f"A scatter plot takes 2 columns, and the table has {table.shape[1]}. "
            "Choose two, as in data.iloc[:, :2]."
        )
    member_of = (
        pd.Series(1, table.index) if groups is None else grouping(groups, "groups", table.index)
    )
    names = group_names(member_of)
    ax = axes_or_new(ax, size=(5.5, 3.8))
    size = 55 if len(table) <= _MOST_LABELLED else 26 if len(table) <= 500 else 6
    handles = []
    for position, name in enumerate(names):
        x, y = table.to_numpy()[(member_of == name).to_numpy()].T
        marker = MARKERS[position % len(MARKERS)]
        handles.append(ax.scatter(x, y, size, color=group_colour(position), marker=marker))
    if len(table) <= _MOST_LABELLED:
        for label, at in zip(shortened_apart(table.index, 14), table.to_numpy(), strict=True):
            ax.annotate(as_typed(label), at, xytext=(5, 5), textcoords="offset points")
    if 1 < len(names) <= len(MARKERS):
        add_legend(ax, handles, names, member_of.name or "group")
    ax.set(xlabel=as_typed(table.columns[0]), ylabel=as_typed(table.columns[1]))
    ax.margins(0.1)
    if equal:
        ax.set_aspect("equal", adjustable="datalim")
    return readable(ax)
