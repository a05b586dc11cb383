"""What a plot is made of, and how its parts look."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

INK, ALERT, PALE, GRID = "#1c2430", "#b3261e", "#c9daf0", "#dde1e8"
DASHED = (3.7, 1.6)


class Look(NamedTuple):
    """A line of `width` pixels, with a `marker` of `size` pixels at each point if it names one.

    `dashes` are in widths of the line. `fill` colours the markers, or else the inside of the line.
    """

    colour: str
    marker: str = ""
    fill: str = ""
    dashes: tuple[float, ...] = ()
    width: float = 2
    size: float = 6

    @property
    def line(self) -> "Look":
        return self._replace(marker="", fill="")

    @property
    def points(self) -> "Look":
        return self._replace(width=0)


# Groups differ in their points and dashes as well as their colour, since sheets get printed black.
LOOKS = [
    Look("#1f5499", "o", "#1f5499"),
    Look("#b35900", "s", "", DASHED),
    Look("#17693a", "^", "#17693a", (1, 1.65)),
    Look("#7a3e9d", "D", "", (6.4, 1.6, 1, 1.6)),
    Look("#8c1d40", "x", "", (8, 2)),
    Look("#00687a", "o", "", (4, 1.5, 1, 1.5, 1, 1.5)),
    Look("#5c5c00", "s", "#5c5c00", (1, 3.5)),
    Look("#444444", "v", "", (3, 4)),
]


class Shape(NamedTuple):
    """NaN breaks a line, and infinity stands for the end of an axis."""

    x: ArrayLike
    y: ArrayLike
    look: Look


class Scale(NamedTuple):
    """Where an axis may have ticks: at days, at `names` placed from 1, or at numbers.

    A `unit` other than 0 keeps ticks to its multiples, and none is below `least`. The axis
    `reaches` these values whatever is drawn, and one of `counts` has no margin below 0.
    """

    unit: float = 0
    least: float = -np.inf
    dated: bool = False
    names: Sequence[str] | None = None
    reaches: Sequence[float] = ()
    counts: bool = False


class Drawing(NamedTuple):
    """A panel in the units of its data. Later shapes cover earlier ones.

    `legend` pairs each name with its look, and `cases` has the point of each number to print.
    """

    shapes: Sequence[Shape]
    across: Scale
    up: Scale
    legend: Sequence[tuple[str, Look]] = ()
    cases: Mapping[int, tuple[float, float]] = {}


class Label(NamedTuple):
    """One line of text, whose baseline passes through (x, y), in pixels from the top left.

    `align` is the share of it that comes before that point. `angle` is in degrees, anticlockwise.
    """

    text: str
    x: float
    y: float
    align: float = 0.5
    angle: int = 0
    heading: bool = False
