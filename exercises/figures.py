"""Drawing plots, with matplotlib."""

import io
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from ..solutions.value import Array
from .records import Plot

INK, ACCENT, ALERT = "#1c2430", "#1f5499", "#b3261e"

_STYLE: Any = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.xmargin": 0.07,
    "axes.ymargin": 0.09,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ee",
    # Titles are authors' text, never to be parsed; and the same plot gives the same bytes.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "byhand",
}
_CURVES = (("-", "o"), ("--", "s"), (":", "^"), ("-.", "D"))
_AXES = {
    "scatter": ("x", "y"),
    "residuals": ("Fitted value", "Residual"),
    "cases": ("Case", ""),
    "trace": ("Ridge constant δ", "Standardized coefficient"),
    "scree": ("Component", "Eigenvalue"),
}
# matplotlib's settings are global, and a server draws from several threads.
_DRAWING = threading.Lock()

Format = Literal["svg", "png"]


@lru_cache(maxsize=16)
def _axes(_: tuple[str, ...]) -> Any:
    """Axes for one plot. They serve all its variants, since making them is most of the cost."""
    from matplotlib.figure import Figure as Canvas

    return Canvas(figsize=(5.4, 3.3)).add_axes((0.14, 0.17, 0.84, 0.79))


@dataclass(frozen=True)
class Figure:
    """A plot with one variant's numbers. It is drawn only when it is shown, and then only once."""

    plot: Plot
    series: Mapping[str, Array]
    alt: str
    _images: dict[Format, bytes] = field(default_factory=dict, repr=False, compare=False)

    def image(self, form: Format) -> bytes:
        import matplotlib

        if form not in self._images:
            with _DRAWING, matplotlib.rc_context(_STYLE):
                axes, output = (
                    _axes((repr(self.plot), form, str(len(self.series["y"])))),
                    io.BytesIO(),
                )
                for artist in (*axes.lines, *axes.collections, *axes.texts):
                    artist.remove()
                axes.relim()
                axes.set_prop_cycle(None)
                self._draw(axes)
                axes.autoscale_view()
                stamp = {"Date": None, "Creator": None} if form == "svg" else {"Software": None}
                axes.figure.savefig(output, format=form, dpi=110, metadata=stamp)
            self._images[form] = output.getvalue()
        return self._images[form]

    def _draw(self, axes: Any) -> None:
        kind, y = self.plot.kind, self.series["y"]
        x = self.series.get("x", np.arange(1, len(y) + 1))
        if kind == "trace":
            self._draw_curves(axes, x, y.reshape(len(y), -1))
        else:
            axes.plot(x, y, "o-" if kind == "scree" else "o", color=ACCENT, markersize=5)
        if kind == "cases":
            axes.vlines(x, 0, y, color=ACCENT)
        if "x" not in self.series and len(x) <= 25:
            axes.set_xticks(x)
        if kind != "scatter":
            axes.axhline(0, color=INK, linewidth=0.8)
        if "line" in self.series:
            ends = np.array([x.min(), x.max()])
            axes.plot(ends, self.series["line"][0] + self.series["line"][1] * ends, color=INK)
        for height in self.series.get("cutoff", np.empty(0)).flat:
            axes.axhline(height, color=ALERT, linestyle="--", linewidth=1)
        for case in self.series.get("mark", np.empty(0)).astype(int).flat:
            point = x[case - 1], y[case - 1]
            axes.plot(*point, "o", markersize=11, fillstyle="none", color=ALERT)
            inwards = 12 if point[0] < x.mean() else -12
            axes.annotate(str(case), point, (inwards, -3), textcoords="offset points", ha="center")
        axes.set_xlabel(self.plot.x_label or _AXES[kind][0])
        axes.set_ylabel(self.plot.y_label or _AXES[kind][1])

    def _draw_curves(self, axes: Any, x: Array, curves: Array) -> None:
        for place, curve in enumerate(curves.T):
            dashes, marker = _CURVES[place % len(_CURVES)]
            name = self.plot.names[place] if place < len(self.plot.names) else f"b{place + 1}"
            axes.plot(x, curve, linestyle=dashes, marker=marker, markersize=4, label=name)
        axes.legend(frameon=False, loc="upper right")


def misfit(plot: Plot, series: Mapping[str, Array]) -> str:
    """Why these numbers cannot be drawn as this plot, or nothing."""
    y = series["y"]
    if not 1 <= y.ndim <= 1 + (plot.kind == "trace"):
        return "'y' must be a list"
    if "x" in series and series["x"].shape != (len(y),):
        return "'x' and 'y' must be of one length"
    if "line" in series and series["line"].shape != (2,):
        return "'line' must be [intercept, slope]"
    if "mark" in series and (y.ndim > 1 or not np.isin(series["mark"], range(1, len(y) + 1)).all()):
        return "'mark' must be the number of a case"
    return ""
