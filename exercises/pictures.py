"""A picture as a few shapes, written out as SVG or PNG.

A class needs hundreds of plots, and matplotlib's axes take 35 ms each, so it only rasterizes.
"""

import io
import threading
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

WIDTH, HEIGHT, FONT_SIZE = 540, 330, 14
INK = "#1c2430"

Point = tuple[float, float]
"""Pixels from the left and from the top."""


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str = INK
    width: float = 1
    dashes: tuple[float, ...] = ()


class Dot(NamedTuple):
    at: Point
    colour: str
    radius: float = 3.5
    filled: bool = True


class Label(NamedTuple):
    """`at` is on the baseline. An `upright` label reads from the bottom up."""

    at: Point
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = INK
    upright: bool = False


Shape = Stroke | Dot | Label

# matplotlib's font cache is not safe for the threads of a server.
_RASTERIZING = threading.Lock()


def as_svg(shapes: Iterable[Shape]) -> bytes:
    size = {"width": str(WIDTH), "height": str(HEIGHT), "viewBox": f"0 0 {WIDTH} {HEIGHT}"}
    font = {"font-family": "Helvetica, Arial, sans-serif", "font-size": str(FONT_SIZE)}
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, **font})
    for shape in shapes:
        if isinstance(shape, Stroke):
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
            line = SubElement(root, "polyline", points=points, fill="none", stroke=shape.colour)
            line.set("stroke-width", str(shape.width))
            if shape.dashes:
                line.set("stroke-dasharray", " ".join(map(str, shape.dashes)))
            continue
        x, y = (f"{position:.1f}" for position in shape.at)
        if isinstance(shape, Dot):
            fill = shape.colour if shape.filled else "none"
            SubElement(
                root, "circle", cx=x, cy=y, r=str(shape.radius), fill=fill, stroke=shape.colour
            )
        else:
            text = SubElement(
                root, "text", {"text-anchor": shape.anchor}, x=x, y=y, fill=shape.colour
            )
            text.text = shape.text
            if shape.upright:
                text.set("transform", f"rotate(-90 {x} {y})")
    return tostring(root, encoding="utf-8")


def as_png(shapes: Iterable[Shape]) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.transforms import Affine2D

    # At 72 dots an inch, matplotlib's points are pixels.
    figure, output = Figure((WIDTH / 72, HEIGHT / 72), 72), io.BytesIO()
    common: dict[str, Any] = {"transform": Affine2D().scale(1, -1).translate(0, HEIGHT)}
    for shape in shapes:
        common["color"] = shape.colour
        if isinstance(shape, Stroke):
            x, y = zip(*shape.points, strict=True)
            dashes = [length / shape.width for length in shape.dashes] or (None, None)
            figure.add_artist(Line2D(x, y, linewidth=shape.width, dashes=dashes, **common))
        elif isinstance(shape, Dot):
            look: dict[str, Any] = {"marker": "o", "fillstyle": "full" if shape.filled else "none"}
            figure.add_artist(
                Line2D(shape.at[:1], shape.at[1:], markersize=2 * shape.radius, **look, **common)
            )
        else:
            side = {"start": "left", "middle": "center", "end": "right"}[shape.anchor]
            turn = {"rotation": 90 * shape.upright, "rotation_mode": "anchor"}
            figure.text(
                *shape.at,
                shape.text,
                ha=side,
                size=FONT_SIZE - 1,
                parse_math=False,
                **turn,
                **common,
            )
    with _RASTERIZING:
        figure.savefig(output, format="png", dpi=72, metadata={"Software": None})
    return output.getvalue()
