"""The pupil's linkages: one new row, and whole trees."""

from fractions import Fraction
from itertools import combinations

from benchmarks.marking.pen import Pen, root
from benchmarks.marking.reading import Distances, Question, members, numbers

ON_SQUARES = ("centroid", "median", "ward")
LINKAGES = ("single", "complete", "average", "weighted", *ON_SQUARES)
MISTAKEN_LINKAGES = {
    "single": {"max_for_min": "complete", "mean_for_extreme": "weighted"},
    "complete": {"min_for_max": "single", "mean_for_extreme": "weighted"},
    "average": {"plain_mean": "weighted", "min_for_max": "single", "max_for_min": "complete"},
    "weighted": {"sizes_weighed": "average", "min_for_max": "single", "max_for_min": "complete"},
    "centroid": {"average_for_centroid": "average"},
    "median": {},
    "ward": {"centroid_for_ward": "centroid"},
}


def new_distance(pen: Pen, linkage: str, d: Distances, u: str, v: str, w: str) -> Fraction:
    """From the union of u and v to w. A group's name has one letter for each member."""
    rule = pen.unless(linkage, **MISTAKEN_LINKAGES[linkage])
    uw, vw = pen.copy(d[frozenset((u, w))]), pen.copy(d[frozenset((v, w))])
    nu, nv, nw = len(u), len(v), len(w)
    if rule in ("single", "complete"):
        return min(uw, vw) if rule == "single" else max(uw, vw)
    if rule in ("average", "weighted") and rule == linkage and pen.errs("summed"):
        return uw + vw
    if rule == "weighted":
        return pen.mean([uw, vw])
    if rule == "average":
        if linkage == "average":
            nu, nv = pen.unless((nu, nv), weights_swapped=(nv, nu))
        divisor = 1 if linkage == "average" and pen.errs("not_divided") else nu + nv
        return pen.total([nu * uw, nv * vw]) / divisor
    weights, divisor = {
        "centroid": ((nu, nv, -Fraction(nu * nv, nu + nv)), nu + nv),
        "median": ((1, 1, -Fraction(1, 2)), 2),
        "ward": ((nu + nw, nv + nw, -nw), nu + nv + nw),
    }[rule]
    power = pen.unless(2, no_squares=1)
    old = (uw, vw, pen.copy(d[frozenset((u, v))]))
    squares = [pen.jot(x**power) if pen.rounding.squares == "all" else x**power for x in old]
    terms = [k * x for k, x in zip(weights, squares, strict=True)]
    # Books put three, two or none of the terms over one line.
    together = 3 - pen.seed % 3 if pen.rounding.any_order else 3
    square = pen.total(terms[:together]) / divisor + sum(x / divisor for x in terms[together:])
    if pen.rounding.squares != "none":
        square = pen.write(f"d²({label(u + v)}, {label(w)})", square)
    return square if power == 1 else root(square)


def label(group: str) -> str:
    return group if len(group) == 1 else f"({''.join(sorted(group))})"


def whole_tree(pen: Pen, linkage: str, groups: list[str], cells: Distances) -> None:
    d = {pair: pen.look_up(cell) for pair, cell in cells.items()}
    overlooked_at = len(groups) // 2 if pen.errs("missed_minimum") else None
    for merge in range(1, len(groups)):
        pairs = {pair: d[frozenset(pair)] for pair in combinations(groups, 2)}
        levels = sorted(set(pairs.values()))
        height = levels[1] if merge == overlooked_at and len(levels) > 1 else levels[0]
        u, v = pen.choose([pair for pair in pairs if pairs[pair] == height])
        pen.write(f"height {merge}", height)
        groups = [group for group in groups if group not in (u, v)]
        row = [pen.jot(new_distance(pen, linkage, d, u, v, w)) for w in groups]
        d.update({frozenset((u + v, w)): new for w, new in zip(groups, row, strict=True)})
        if row:
            pen.sheet[f"row {merge}"] = list(map(Fraction, row))
        groups.append(u + v)


def drawn_tree(question: Question, pen: Pen) -> None:
    (linkage,) = question.find(r"by (\w+) linkage")
    labels, cells = question.triangle()
    if "Similarities" in question.text and not pen.errs("similarity_as_distance"):
        cells = {pair: 1 - similarity for pair, similarity in cells.items()}
    whole_tree(pen, linkage.lower(), labels, cells)


def new_row(question: Question, pen: Pen) -> None:
    linkage, u, v = map(members, question.find(r"In (\w+) linkage, (\S+) and (\S+) join"))
    labels, d = question.triangle()
    for w in labels:
        if w not in (u, v):
            name = f"d({label(u + v)}, {label(w)})"
            distance = new_distance(pen, linkage.lower(), d, u, v, w)
            # Only here: a whole tree that stays in squares is a convention, and no mistake.
            pen.write(name, pen.unless(distance, no_root=distance**2))


def centre_step(question: Question, pen: Pen) -> None:
    (nu, *u), (nv, *v), (_, *w) = (pen.copy_all(question.row(name)) for name in "UVW")
    if "median" in question.prose:
        nu, nv = pen.unless((1, 1), centroid_for_midpoint=(nu, nv))
    else:
        nu, nv = pen.unless((nu, nv), midpoint_for_centroid=(1, 1))
    centre = [pen.write(f"x{j + 1}", pen.total([nu * u[j], nv * v[j]]) / (nu + nv)) for j in (0, 1)]
    gaps = [pen.write(f"(UV) − W in x{j + 1}", centre[j] - w[j]) for j in (0, 1)]
    square = pen.write("the squared distance", pen.total(gap**2 for gap in gaps))
    distance = pen.unless(root(square), no_root=square, cityblock=sum(map(abs, gaps)))
    pen.write("d((UV), W)", distance)


def ward_step(question: Question, pen: Pen) -> None:
    u, v = (pen.copy_all(numbers(part)) for part in question.find(r"U at (.*) and V at (.*?)\. "))
    means, squares = [], []
    for name, group in (("U", u), ("V", v), ("(UV)", u + v)):
        means.append(pen.write(f"the mean of {name}", pen.mean(group)))
        total = pen.total((x - means[-1]) ** 2 for x in group)
        squares.append(pen.write(f"the sum of squares of {name}", total))
    rise = pen.unless(
        pen.total([squares[2], -squares[0], -squares[1]]),
        whole_for_rise=squares[2],
        sizes_left_out=(means[0] - means[1]) ** 2,
    )
    rise = pen.write("the rise", rise)
    pen.write("the height", pen.unless(root(2 * rise), no_doubling=root(rise), no_root=2 * rise))


TREES = [f"{name}_linkage" for name in ("similarity", "tied", *LINKAGES[:4])]
SOLVERS = {
    **dict.fromkeys(TREES, drawn_tree),
    **dict.fromkeys(["single_row", "complete_row", "average_row", "ward_row"], new_row),
    "centroid_step": centre_step,
    "median_step": centre_step,
    "ward_step": ward_step,
}
