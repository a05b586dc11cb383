"""A whole plot in pixels: its size, and the places of its panels."""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from ...solutions.translation import tr
from .frame import PanelFrame
from .kinds import KINDS
from .lettering import LINE
from .panel import WIDTH, Panel
from .shapes import Label, Shape

_HEIGHT, _PANEL_HEIGHT = 330, 250
# A long legend or long names make a plot taller, once its drawing has shrunk to this share.
_LEAST_DRAWN = 0.65
# Long numbers and titles may leave a drawing no narrower than this, in pixels, beside another.
_LEAST_WIDTH = 90
# More panels than this, one below another, would not fit on a printed page.
_MOST_STACKED = 3


class PlotLayout(NamedTuple):
    height: int
    shapes: list[Shape]
    labels: list[Label]


def lay_out(panels: Sequence[Panel]) -> PlotLayout:
    """Several panels stand two abreast, each under its letter, unless their words need the room."""
    several = len(panels) > 1
    columns, heading, height = (2, LINE, _PANEL_HEIGHT) if several else (1, 0, _HEIGHT)
    frames = [_frame(panel, WIDTH // columns, height) for panel in panels]
    is_narrow = min(frame.drawn_width for frame in frames) < _LEAST_WIDTH
    if is_narrow and 1 < len(panels) <= _MOST_STACKED:
        columns, frames = 1, [_frame(panel, WIDTH, height) for panel in panels]
    margins = heading + max(frame.top + frame.bottom for frame in frames)
    height = max(height, ceil(_LEAST_DRAWN * height + margins))
    whole = PlotLayout(height * ceil(len(panels) / columns), [], [])
    for place, frame in enumerate(frames):
        left, top = WIDTH // columns * (place % columns), height * (place // columns) + heading
        shapes, labels = frame.drawn(height - heading)
        labels += [Label(ascii_uppercase[place], frame.middle, 0, heading=True)] * several
        whole.shapes.extend(Shape(np.add(x, left), np.add(y, top), look) for x, y, look in shapes)
        whole.labels.extend(own._replace(x=own.x + left, y=own.y + top) for own in labels)
    return whole


def _frame(panel: Panel, width: int, height: int) -> PanelFrame:
    kind = KINDS[panel.kind]
    titles = panel.x_label or tr(kind.labels[0]), panel.y_label or tr(kind.labels[1])
    return PanelFrame(kind.draw(panel), titles, width, height)
