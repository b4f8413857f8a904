"""The look of the course's figures, and how they are shown and saved."""

from base64 import b64encode
from collections.abc import Hashable, Sequence
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from cycler import cycler
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from coursekit.data.checks import pick
from coursekit.drawing.fonts import add_fonts
from coursekit.files.saving import new_file
from coursekit.markup.colours import GROUP_COLOURS
from coursekit.markup.html import tag
from coursekit.markup.labels import shortened_apart

#: Shapes that tell groups apart where their colours do not.
MARKERS = "os^DvPX*<>ph"
#: The colour of lines that belong to no group.
INK = "#444444"

_STYLE: dict[Any, Any] = {
    "figure.figsize": (7.5, 3.8),
    "figure.constrained_layout.use": True,
    "font.size": 12,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=GROUP_COLOURS),
    "legend.frameon": False,
    "lines.linewidth": 2,
}
# Swaps light for dark and keeps each hue, so that a figure is no white slab in the dark theme.
_DARK_THEME = (
    "<style>[data-jp-theme-light=false] .ck-figure{filter:invert(.933) hue-rotate(180deg)}</style>"
)


def use_style() -> None:
    """Give all later matplotlib figures the course's colours and sizes."""
    plt.rcParams.update(_STYLE)


def axes_or_new(ax: Axes | None, size: tuple[float, float] = (7.5, 3.8)) -> Axes:
    """The axes that the caller gave, or those of a new figure of this size in inches."""
    if ax is None:
        with plt.rc_context(_STYLE):
            _, ax = plt.subplots(figsize=size)
    if not isinstance(ax, Axes):
        raise ValueError(
            f"ax must be one matplotlib Axes, but got {type(ax).__name__}. After "
            "figure, axes = plt.subplots(1, 2), pass ax=axes[0]. Give other arguments by name."
        )
    return ax


def as_typed(label: object) -> str:
    """Keep matplotlib from reading a label like `$5 or $6` as a formula."""
    return str(label).replace("$", r"\$")


def group_names(member_of: pd.Series) -> list[Hashable]:
    """The groups in the order in which every figure hands out its colours and shapes."""
    names = member_of.drop_duplicates().tolist()
    return sorted(names, key=lambda name: (isinstance(name, str), name))


def add_legend(
    ax: Axes, handles: Sequence[Artist], names: Sequence[object], title: object, **placing: Any
) -> None:
    """Name the groups, by default to the right of the axes."""
    if not placing:
        placing = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        # There it takes its width from the axes.
        title, *names = (fill(text, 20) for text in shortened_apart([title, *names], 40))
    # The names go in afterwards, because matplotlib drops any that starts with an underscore.
    legend = ax.legend(handles, [" "] * len(names), title=as_typed(title), frameon=False, **placing)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(as_typed(name))


def show(alt: str, figure: Figure | Axes | None = None) -> None:
    """Show the current figure in a notebook, with `alt` describing it for a screen reader."""
    if not isinstance(alt, str) or not alt.strip():
        raise ValueError('Say what the figure shows, as in show("Two groups of points.").')
    figure = _whole_figure(figure, "show")
    png = BytesIO()
    figure.savefig(png, format="png", dpi=130, metadata={"Software": None})
    plt.close(figure)
    # JupyterLab drops the alt text of a plain image output, so the picture goes out as HTML.
    source = "data:image/png;base64," + b64encode(png.getvalue()).decode()
    width = round(96 * figure.get_figwidth())
    image = tag("img", src=source, alt=alt, width=width, class_="ck-figure")
    display({"text/html": _DARK_THEME + image, "text/plain": f"[Figure: {alt}]"}, raw=True)


def save(path: str | Path, figure: Figure | Axes | None = None, overwrite: bool = False) -> None:
    """Write the current figure as PNG, SVG or PDF. Call it before `show`, which closes it."""
    kind = pick(Path(path).suffix.lower(), {".png": "png", ".svg": "svg", ".pdf": "pdf"}, "ending")
    whole = _whole_figure(figure, "save")
    with new_file(path, overwrite) as temporary:
        whole.savefig(temporary, format=kind, dpi=200)


def _whole_figure(figure: Figure | Axes | None, action: str) -> Any:
    if figure is None and not plt.get_fignums():
        raise ValueError(
            f"There is no figure to {action}. Draw it in the same cell, and call show last, "
            "since it closes the figure."
        )
    whole = plt.gcf() if figure is None else figure.figure
    add_fonts(whole.findobj(Text))  # for a title that the user has added since
    return whole
