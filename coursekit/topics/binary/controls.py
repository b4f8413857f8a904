"""The control for binary coefficients."""

import ipywidgets as ipw

from coursekit.controls.base import Explorer, bar
from coursekit.data.checks import TableLike, zeros_and_ones
from coursekit.markup.html import Html
from coursekit.topics.binary.views import bits_view

_MOST_BITS = 12


def flip_bits(pair: TableLike) -> Explorer:
    """Flip the bits of two rows, and watch their four counts and every coefficient.

    >>> "agree on 3 of p = 5" in flip_bits([[1, 0, 0, 1, 1], [1, 1, 0, 1, 0]]).view.value
    True
    """
    table = zeros_and_ones(pair)
    n, p = table.shape
    if n != 2 or p > _MOST_BITS:
        raise ValueError(
            f"flip_bits takes 2 rows of at most {_MOST_BITS} variables, but the table is "
            f"{n} × {p}. Choose a part, as in data.iloc[:2, :{_MOST_BITS}]."
        )
    bits = {
        name: [_bit(value, f"Flip variable {j} of {name}") for j, value in enumerate(line, start=1)]
        for name, line in zip("xy", table.to_numpy(), strict=True)
    }
    absences = ipw.IntSlider(max=95, description="More joint absences", layout={"width": "400px"})

    def draw(absences: int, **on: bool) -> Html:
        x, y = ([int(on[f"{name}{j}"]) for j in range(1, p + 1)] for name in "xy")
        return bits_view(x, y, absences)

    inputs = {f"{name}{j}": bit for name in bits for j, bit in enumerate(bits[name], start=1)}
    lines = [
        ipw.HBox([ipw.Label(f"Flip {name}", layout={"width": "52px"}), *line])
        for name, line in bits.items()
    ]
    rows = [bar(ipw.VBox(lines), absences)]
    return Explorer("Flip the bits", draw, inputs | {"absences": absences}, rows)


def _bit(value: float, tooltip: str) -> ipw.ToggleButton:
    bit = ipw.ToggleButton(bool(value), tooltip=tooltip, layout={"width": "40px"})

    def show(_: object = None) -> None:
        bit.description, bit.button_style = ("1", "primary") if bit.value else ("0", "")

    bit.observe(show, "value")
    show()
    return bit
