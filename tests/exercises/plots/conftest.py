import re
from xml.etree import ElementTree

import numpy as np
import pytest
from byhand.exercises.plots import canvas
from byhand.exercises.plots.figure import fill_plot
from byhand.exercises.plots.kinds import KINDS
from byhand.exercises.plots.record import Plot
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox

WORDING = ("alt", "x_label", "y_label", "names", "levels")


class Drawn:
    """A plot of the given values. `lines` are in the units of the data, and boxes in pixels."""

    def __init__(self, kind, **keys):
        values = {}

        def plot(kind, panels=(), **keys):
            wording = {"alt": ""} | {key: keys.pop(key) for key in WORDING if key in keys}
            series = {key: str(id(cells)) for key, cells in keys.items()}
            values.update({series[key]: np.array(keys[key], dtype=object) for key in keys})
            return Plot(kind, series, panels=tuple(plot(**own) for own in panels), **wording)

        self.figure = fill_plot(plot(kind, **keys), values.get, str)
        self.svg = ElementTree.fromstring(canvas.render(self.figure.panels, "svg"))
        self.words = list(self.svg.iterfind(".//{*}text"))
        self.texts = [text.text for text in self.words]
        self.axes = [
            Bbox.from_extents(*np.array(re.findall(r"[\d.]+", path.get("d")), float)[[0, 1, 4, 5]])
            for path in self.svg.iterfind("{*}path")
            if "#1c2430; stroke-width: 0.8" in path.get("style")
        ]
        self.x_ticks, self.y_ticks = self.ticks(self.axes[0])
        panel = self.figure.panels[0]
        self.drawing = KINDS[panel.kind].draw(panel)
        self.lines = [np.column_stack(shape[:2]).tolist() for shape in self.drawing.shapes]

    def ticks(self, axes):
        """The texts just under these axes, and those just left of them."""
        placed = [(float(text.get("x")), float(text.get("y")), text.text) for text in self.words]
        return (
            [text for x, y, text in placed if axes.x0 <= x <= axes.x1 + 4 and 9 < y - axes.y1 < 25],
            [text for x, y, text in placed if axes.containsy(y - 6) and 0 < axes.x0 - x < 9],
        )

    @staticmethod
    def outline(text):
        """The outline of a text's letters, in the widest font that it may be shown in."""
        letters = TextPath((0, 0), text.text, 16, FontProperties(family="DejaVu Sans"))
        before = {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
        angle = float(text.get("transform", "rotate(0").split()[0].removeprefix("rotate("))
        place = Affine2D().translate(-before * letters.vertices[:, 0].max(), 0).scale(1, -1)
        place.rotate_deg(angle).translate(float(text.get("x")), float(text.get("y")))
        return place.transform(letters.vertices[letters.codes != letters.CLOSEPOLY])

    def box(self, text):
        outline = self.outline(text)
        return Bbox([outline.min(axis=0), outline.max(axis=0)])


@pytest.fixture
def drawn():
    return Drawn
