"""Each kind of plot as one record: the keys that it reads, its check and its drawing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...solutions.translation import translatable
from . import drawing
from .panel import Panel
from .shapes import LOOKS, Drawing

MAX_GROUPS, MAX_BOXES, MAX_BARS = len(LOOKS), 12, 200


class PlotKind(NamedTuple):
    """`misfits` says why a panel's values cannot be drawn. `labels` are the axes' usual titles."""

    needs: tuple[str, ...]
    takes: tuple[str, ...]
    misfits: Callable[[Panel], Iterator[str]]
    draw: Callable[[Panel], Drawing]
    labels: tuple[str, str]


def _misfit_points(panel: Panel) -> Iterator[str]:
    if panel.series["y"].ndim != 1:
        yield "'y' must be a list"
    yield from _misfit_cases(panel, MAX_GROUPS)
    yield from _misfit_fits(panel)


def _misfit_trace(panel: Panel) -> Iterator[str]:
    yield from _misfit_cases(panel, MAX_GROUPS)
    yield from _misfit_fits(panel)


def _misfit_cases(panel: Panel, most_groups: int) -> Iterator[str]:
    series, y = panel.series, panel.series["y"]
    if y.ndim not in (1, 2):
        yield "'y' must be a list"
    for key in ("x", "group"):
        if key in series and series[key].shape != (len(y),):
            yield f"'{key}' and 'y' must be of one length"
    if "group" in series and len(panel.names) > most_groups:
        yield f"there are {len(panel.names)} groups, and at most {most_groups} can be told apart"
    if "mark" in series and (y.ndim > 1 or not np.isin(series["mark"], range(1, len(y) + 1)).all()):
        yield "'mark' must be the number of a case"


def _misfit_fits(panel: Panel) -> Iterator[str]:
    series, groups = panel.series, len(panel.names) if "group" in panel.series else 0
    if "line" in series:
        line = series["line"]
        if line.shape[-1:] != (2,):
            yield "'line' must be [intercept, slope]"
        if line.ndim == 2 and groups not in (0, len(line)):
            yield f"'line' must have a row for each of the {groups} groups"
    if "curve" in series:
        curve = series["curve"]
        if curve.shape[:1] != series.get("x_grid", series["y"]).shape:
            yield "'curve' must be a fitted value for each case, or a formula in x_grid"
        if curve.ndim == 2 and groups not in (0, curve.shape[1]):
            yield f"'curve' must have a column for each of the {groups} groups"


def _misfit_boxes(panel: Panel) -> Iterator[str]:
    yield from _misfit_cases(panel, MAX_BOXES)
    y = panel.series["y"]
    if y.ndim == 2 and ("group" in panel.series or y.shape[1] > MAX_BOXES):
        yield f"'y' must be a list, or with no 'group' a matrix of up to {MAX_BOXES} columns"


def _misfit_sample(panel: Panel, key: str = "y") -> Iterator[str]:
    values = panel.series[key]
    if values.ndim != 1:
        yield f"'{key}' must be a list"
    if np.isnan(values).all():
        yield f"'{key}' is undefined"


def _misfit_quantiles(panel: Panel) -> Iterator[str]:
    yield from _misfit_sample(panel)
    yield from _misfit_cases(panel, 0)


def _misfit_histogram(panel: Panel) -> Iterator[str]:
    yield from _misfit_sample(panel, "x")
    x, width = panel.series["x"], panel.series.get("bin_width")
    if width is not None:
        if width.ndim or not width > 0:
            yield "'bin_width' must be one number above 0"
        if np.nanmax(x) - np.nanmin(x) > MAX_BARS * width:
            yield f"'bin_width' is so small that there would be more than {MAX_BARS} bars"


_EXTRAS = ("line", "cutoff", "mark", "names")
_FITS = ("group", "levels", "curve", *_EXTRAS)

KINDS = {
    "scatter": PlotKind(("x", "y"), _FITS, _misfit_points, drawing.scatter, ("x", "y")),
    "residuals": PlotKind(
        ("x", "y"),
        _FITS,
        _misfit_points,
        drawing.residuals,
        (translatable("Fitted value"), translatable("Residual")),
    ),
    "cases": PlotKind(
        ("y",), ("x", *_EXTRAS), _misfit_points, drawing.stems, (translatable("Case"), "")
    ),
    "trace": PlotKind(
        ("x", "y"),
        _EXTRAS,
        _misfit_trace,
        drawing.trace,
        (translatable("Ridge constant δ"), translatable("Standardized coefficient")),
    ),
    "scree": PlotKind(
        ("y",),
        ("x", *_EXTRAS),
        _misfit_points,
        drawing.scree,
        (translatable("Component"), translatable("Eigenvalue")),
    ),
    "histogram": PlotKind(
        ("x",),
        ("bin_width", "cutoff"),
        _misfit_histogram,
        drawing.histogram,
        ("", translatable("Count")),
    ),
    "box": PlotKind(
        ("y",), ("group", "levels", "names", "cutoff"), _misfit_boxes, drawing.boxes, ("", "")
    ),
    "qq": PlotKind(
        ("y",),
        ("mark",),
        _misfit_quantiles,
        drawing.quantiles,
        (translatable("Normal quantile"), translatable("Value")),
    ),
}
