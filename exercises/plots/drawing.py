"""What each kind of plot shows, in the units of its data. Nothing here loads matplotlib."""

from collections.abc import Sequence
from math import ceil, floor, log2, log10
from statistics import NormalDist

import numpy as np

from ...solutions.language.value import Array
from .panel import Panel
from .shapes import ALERT, DASHED, INK, LOOKS, PALE, Drawing, Look, Scale, Shape

_THIN, _SOLID = Look(INK, width=1), Look(INK, fill=PALE, width=1)
_CUTOFF, _RING = Look(ALERT, dashes=DASHED, width=1.5), Look(ALERT, "o", width=0, size=16)
_WHOLE_AXIS = (-np.inf, np.inf)
_ZERO = Shape(_WHOLE_AXIS, (0, 0), _THIN)
_WHISKER_REACH = 1.5


def scatter(panel: Panel, under: Sequence[Shape] = ()) -> Drawing:
    x, y = _positions(panel), panel.series["y"]
    if "group" not in panel.series:
        return _with_extras(panel, [*under, _dots(x, y, LOOKS[0])], [])
    legend = list(zip(panel.names, LOOKS, strict=False))
    members = (panel.series["group"] == place for place in range(len(legend)))
    dots = (_dots(x[own], y[own], look) for own, look in zip(members, LOOKS, strict=False))
    return _with_extras(panel, [*under, *dots], legend)


def residuals(panel: Panel) -> Drawing:
    return scatter(panel, [_ZERO])


def stems(panel: Panel) -> Drawing:
    heights = np.outer(panel.series["y"], [0, 1, np.nan]).ravel()
    return scatter(panel, [Shape(_positions(panel).repeat(3), heights, LOOKS[0].line), _ZERO])


def scree(panel: Panel) -> Drawing:
    return scatter(panel, [Shape(_positions(panel), panel.series["y"], LOOKS[0].line), _ZERO])


def trace(panel: Panel) -> Drawing:
    y, shapes, legend = panel.series["y"], [_ZERO], []
    for place, curve in enumerate(y.reshape(len(y), -1).T):
        look = LOOKS[place % len(LOOKS)]
        shapes.append(Shape(panel.series["x"], curve, look._replace(size=_dot_size(len(y)))))
        legend.append((panel.names[place] if place < len(panel.names) else f"b{place + 1}", look))
    return _with_extras(panel, shapes, legend if legend[1:] or panel.names else [], joined=True)


def histogram(panel: Panel) -> Drawing:
    """A bar counts the values from its left edge up to, but not at, its right edge."""
    x = _defined(panel.series["x"])
    width = float(panel.series.get("bin_width") or _bar_width(x))
    # Rounding keeps 0.3 / 0.1 from falling just short of 3.
    bars = np.floor(np.round(x / width, 9))
    counts = np.bincount((bars - bars.min()).astype(int))
    edges = (bars.min() + np.add.outer(range(len(counts)), [0, 0, 1, 1])) * width
    outline = Shape(edges.ravel(), np.outer(counts, [0, 1, 1, 0]).ravel(), _SOLID)
    cutoffs = (Shape(rule.y, rule.x, rule.look) for rule in _cutoffs(panel))
    return Drawing([outline, *cutoffs], Scale(unit=width), Scale(unit=1, counts=True))


def boxes(panel: Panel) -> Drawing:
    y, names = panel.series["y"], panel.names
    if "group" in panel.series:
        samples = [y[panel.series["group"] == place] for place in range(len(names))]
    else:
        samples = list(y.reshape(len(y), -1).T)
        numbers = [str(place + 1) * (y.ndim > 1) for place in range(len(samples))]
        names = [*names, *numbers[len(names) :]][: len(samples)]
    shapes = [own for at, sample in enumerate(samples, 1) for own in _box(at, _defined(sample))]
    beside = 0.5 if len(samples) > 1 else 1
    across = Scale(names=names, reaches=(1 - beside, len(samples) + beside))
    return Drawing([*shapes, *_cutoffs(panel)], across, _scale_for(y))


def _box(at: int, sample: Array) -> list[Shape]:
    """The quartiles are those of the formula language's `quantile`, so a plot agrees with a key."""
    if not len(sample):
        return []
    lower, median, upper = np.quantile(sample, [0.25, 0.5, 0.75])
    beyond = np.maximum(lower - sample, sample - upper)
    # The slack keeps a value that is exactly on a fence inside it.
    far = beyond > _WHISKER_REACH * (upper - lower) * (1 + 1e-9)
    low, high = min(lower, sample[~far].min()), max(upper, sample[~far].max())
    left, right = at - 0.3, at + 0.3
    return [
        Shape(at + np.array([-0.12, 0.12, 0, 0, -0.12, 0.12]), [low] * 3 + [high] * 3, _THIN),
        Shape([left, right, right, left, left], [lower, lower, upper, upper, lower], _SOLID),
        Shape([left, right], [median] * 2, Look(INK, width=3)),
        _dots(np.full(far.sum(), at), sample[far], LOOKS[0]),
    ]


def quantiles(panel: Panel) -> Drawing:
    """The positions and the line through the quartiles are those of R's qqnorm and qqline."""
    y, normal = panel.series["y"], NormalDist().inv_cdf
    count = len(_defined(y))
    offset = 3 / 8 if count <= 10 else 1 / 2
    x = np.full(len(y), np.nan)
    shares = (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)
    x[np.argsort(y, kind="stable")[:count]] = list(map(normal, shares))
    lower, upper = np.nanquantile(y, [0.25, 0.75])
    line = np.array([(lower + upper) / 2, (upper - lower) / (2 * normal(0.75))])
    return scatter(panel._replace(series={**panel.series, "x": x, "line": line}))


def _with_extras(
    panel: Panel, shapes: list[Shape], legend: list[tuple[str, Look]], *, joined: bool = False
) -> Drawing:
    """Add the fits, cutoffs and rings that any plot of points may have."""
    series, x, y, under = panel.series, _positions(panel), panel.series["y"], []
    for key in ("line", "curve"):
        fits = _fits(panel, key) if key in series else []
        for place, (across, up) in enumerate(fits):
            look = LOOKS[place % len(LOOKS)].line if len(fits) > 1 else Look(INK)
            # A line is dashed beside a curve, so that the two can be told apart.
            look = look._replace(dashes=DASHED) if key == "line" and "curve" in series else look
            under.append(Shape(across, up, look))
            if "group" not in series and not joined and 1 < len(fits) == len(panel.names):
                legend.append((panel.names[place], look))
        joined |= len(fits) > 1 and "group" in series
    if "group" in series and not joined:
        legend = [(name, look.points) for name, look in legend]
    marked = np.ravel(series.get("mark", [])).astype(int)
    rings = [Shape(x[marked - 1], y[marked - 1], _RING)] if len(marked) else []
    return Drawing(
        [*under, *shapes, *_cutoffs(panel), *rings],
        _scale_for(x)._replace(dated=panel.dated) if "x" in series else Scale(unit=1, least=1),
        Scale() if "curve" in series else _scale_for(y),
        legend,
        {int(case): (float(x[case - 1]), float(y[case - 1])) for case in marked},
    )


def _fits(panel: Panel, key: str) -> list[tuple[Array, Array]]:
    """The points along each of a panel's lines, or along each of its curves."""
    series, x, fit = panel.series, _positions(panel), panel.series[key]
    if key == "line":
        return [(_ends(x), start + slope * _ends(x)) for start, slope in fit.reshape(-1, 2)]
    x = series.get("x_grid", x)
    order = np.argsort(x, kind="stable")
    if fit.ndim == 1 and "group" in series and "x_grid" not in series:
        members = (order[series["group"][order] == place] for place in range(len(panel.names)))
        return [(x[own], fit[own]) for own in members]
    return [(x[order], column[order]) for column in fit.reshape(len(x), -1).T]


def _dots(x: Array, y: Array, look: Look) -> Shape:
    return Shape(x, y, look.points._replace(size=_dot_size(len(x))))


def _dot_size(count: int) -> float:
    return 6 if count <= 100 else 4 if count <= 1000 else 2


def _cutoffs(panel: Panel) -> list[Shape]:
    heights = _defined(np.ravel(panel.series.get("cutoff", [])))
    return [Shape(_WHOLE_AXIS, (height, height), _CUTOFF) for height in heights]


def _bar_width(x: Array) -> float:
    """The round width nearest to that of Sturges's rule. Whole numbers get whole widths."""
    wanted = max(np.ptp(x) / ceil(log2(len(x)) + 1) or 1, _scale_for(x).unit)
    widths = (times * 10.0 ** floor(log10(wanted)) for times in (1, 2, 5, 10))
    return min(widths, key=lambda width: abs(log10(width / wanted)))


def _positions(panel: Panel) -> Array:
    return panel.series.get("x", np.arange(1.0, len(panel.series["y"]) + 1))


def _defined(values: Array) -> Array:
    return values[~np.isnan(values)]


def _ends(values: Array) -> Array:
    return np.array([np.fmin.reduce(values), np.fmax.reduce(values)])


def _scale_for(values: Array) -> Scale:
    """Years and counts get no ticks at halves."""
    return Scale(unit=0 if np.any(values % 1 > 0) else 1)
