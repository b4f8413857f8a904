"""The one rule by which a number is marked.

It is right if the right method gives it, rounded or cut as on paper, at the end or on the way.
If only rough rounding gives it, or it is too coarse to tell from another, more digits are wanted.
It is wrong otherwise, and also if it is coarsely rounded and exactly some other cell or result.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum

from coursekit.markup.digits import paper_places, places_for
from coursekit.practice.answers import Written
from coursekit.practice.habits import Style, Trust, keeps_enough
from coursekit.practice.rounding import Results

#: A fraction, a root or a calculator's display is compared to so many decimals more than paper has.
_MORE_PLACES = 3
_SAME = 1e-11


class Mark(Enum):
    RIGHT = "right"
    #: Wrong, but rightly worked out from the student's own earlier numbers.
    FOLLOWS = "follows"
    COARSE = "coarse"
    WRONG = "wrong"


def mark(written: Written, honest: Results, rivals: Callable[[], Iterable[float]] = list) -> Mark:
    """Mark one number. `rivals` gives the other cells and results that it might stand for."""
    return _mark(written, honest, rivals, Trust.PLAIN)


def _mark(
    written: Written, honest: Results, rivals: Callable[[], Iterable[float]], trust: Trust
) -> Mark:
    true = honest.values[0]
    if not math.isfinite(true):
        return Mark.WRONG
    full = paper_places(true, honest.habits.typed)
    written = shortened(written, honest)
    shown = written.places

    def is_given(places: int, kept: int, cut: bool, slack: float = 0) -> bool:
        def reached(kept: int, trust: Trust) -> bool:
            ways = ((by_cut, *_bounds(written.value, places, by_cut)) for by_cut in {False, cut})
            return any(honest.reach(a - slack, b + slack, kept, trust, x) for x, a, b in ways)

        if reached(kept, trust):
            return True
        # Rounding inside a step may cost a long number one in its last digit, and no more.
        if shown > max(full, 2, places_for(true, 3)):
            is_close = abs(written.value - true) < 1.5 * 10.0**-shown
            return is_close and reached(kept, Trust.USUAL)
        return reached(max(kept, shown), Trust.USUAL)

    def others() -> list[float]:
        return [x for x in rivals() if not math.isclose(x, true, rel_tol=_SAME)]

    # A longer number has now been rounded twice.
    slack = 10.0 ** -(shown + 1) if shown == finest_places(honest) else 0
    if is_given(max(shown, full), kept=full, cut=True, slack=slack):
        return Mark.RIGHT

    # Python drops the zero of 2.20, so each count of decimals down to those shown is tried.
    for places in range(max(shown, full), shown - 1, -1):
        # Whoever keeps one decimal on the way has no claim to a second one at the end.
        kept = places if places > shown else min(places, full, 2)
        cut = places >= min(2, places_for(true, 3))
        if not is_given(places, kept, cut):
            continue
        low, high = _bounds(written.value, places, cut)
        enough = keeps_enough(true, places, honest.habits.typed)
        # But a bare 0 or 20 is a number of its own, and no rounding of 0.3 or 18.
        if enough or (places >= 0 and (written.value != 0 or shown > 0)):
            near = [x for x in others() if low <= x < high]
            if any(math.isclose(x, written.value, rel_tol=_SAME) for x in near):
                return Mark.WRONG
            return Mark.COARSE if near or not enough else Mark.RIGHT
    if 0 < shown < full and is_written_as(true, written.value, shown):
        return Mark.COARSE
    in_doubt = _may_have_drifted(written.value, shown, full, honest) and not any(
        is_written_as(x, written.value, max(shown, full), cut=False) for x in others()
    )
    return Mark.COARSE if in_doubt else Mark.WRONG


def finest_places(honest: Results) -> int:
    """The decimals to which a longer number is rounded before it is marked."""
    return max(paper_places(honest.values[0], honest.habits.typed), 2) + _MORE_PLACES


def shortened(written: Written, honest: Results) -> Written:
    places = finest_places(honest)
    if written.places <= places:
        return written
    return replace(written, value=round(written.value, places), places=places)


def _may_have_drifted(value: float, shown: int, full: int, honest: Results) -> bool:
    """Whether some way of rounding, however rough, or a mixture of ways, might give a number."""
    true = honest.values[0]
    three_digits = places_for(true, 3)
    # The zeros of 31600 may stand for any digits, but those of 20 and of 0 are meant.
    places = max(shown, min(0, three_digits) if value else places_for(true, 1))
    low, high = _bounds(value, places, cut=places > 0 or places >= three_digits)
    if honest.reach(low, high, min(shown, full, 2), Trust.SCANT):
        return True
    # Few habits keep more than four decimals, so those that keep four speak for finer work.
    kept = min(shown, max(4, three_digits + 1))
    if abs(value) > 0.9 * abs(true) and places_for(value, 3) > three_digits:
        kept -= 1  # three digits of 100.3 have no decimal, but may well come to 99.6
    least, most = _mixtures(honest, kept, shown)
    return low <= most and least < high


def _mixtures(honest: Results, kept: int, shown: int) -> tuple[float, float]:
    """Where work can end that keeps so many decimals, in any order of the operations."""
    rearranged = honest.habits.style is Style.REARRANGED
    # The decimals that suit a small distance leave few digits of its square.
    ends = [*honest.span(kept), *(honest.span(shown, Trust.SCANT) if rearranged else ())]
    ends = [end for end in ends if not math.isnan(end)] or ends
    least, most, true = min(ends), max(ends), honest.values[0]
    room = (most - least) / 2
    if not (rearranged and room > 0):
        return least - room, most + room
    room += 10.0 ** -max(shown, places_for(true, 3))
    of_square = 10.0**-shown / (2 * true) if true**2 > 10.0**-shown else 0
    # Errors of rounding tend to cancel, but those of cutting all lead down.
    return least - 3 * room, most + max(room, of_square)


def fits(written: Written, honest: Results) -> bool:
    """Whether some method, whose results these are, gives a number, be it by rough rounding."""
    if written.places <= 2 and is_written_as(honest.values[0], written.value, 2, cut=False):
        return True
    return _mark(written, honest, list, Trust.ROUGH) is Mark.RIGHT


def is_surely(written: Written, results: Results) -> bool:
    """Whether a number is some method's exact result, to two decimals or three digits at least."""
    exact = results.values[0]
    if not math.isfinite(exact):
        return False
    written = shortened(written, results)
    return is_written_as(exact, written.value, max(written.places, paper_places(exact, None)))


def room_for_rounding(written: Written, honest: Results) -> float:
    """How far rounding may take a number from its exact value, in work much like the honest one."""
    true = honest.values[0]
    places = min(
        written.places, paper_places(true, honest.habits.typed) if math.isfinite(true) else 2
    )
    return 2 * honest.spread(kept=min(places, 2)) + 2 * 10.0**-places


def is_written_as(value: float, written: float, places: int, cut: bool = True) -> bool:
    """Whether a value, rounded or cut at so many decimals, is the number written.

    >>> [is_written_as(x, 8.17, 2) for x in (8.166, 8.174, 8.179, 8.18)]
    [True, True, True, False]
    """
    low, high = _bounds(written, places, cut)
    return bool(low <= value < high)


def _bounds(written: float, places: int, cut: bool = True) -> tuple[float, float]:
    """The least and the greatest value that is written so, once it is rounded or cut."""
    unit = 10.0**-places
    noise = 1e-7 * unit + 1e-14 * abs(written)
    inwards = unit / 2 + noise
    outwards = max(inwards, unit - noise) if cut and written != 0 else inwards
    if written < 0:
        return written - outwards, written + inwards
    return written - inwards, written + outwards
