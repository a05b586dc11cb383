"""Drawing a plot with matplotlib's renderers, as SVG or PNG."""

import io
import re
import threading
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from math import ceil, cos, radians, sin
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from .layout import PlotLayout, lay_out
from .lettering import FONT_SIZE, LINE, font, width_of
from .panel import WIDTH, Panel
from .shapes import INK, Label, Look, Shape

# At 72 dots an inch, matplotlib's points are pixels.
_DPI = 72
_MARKER_EDGE = 1.3
# These override any matplotlibrc on this computer. Without a salt, the ids in an SVG are random.
_SETTINGS: Any = {
    key: matplotlib.rcParamsDefault[key]
    for key in matplotlib.rcParamsDefault
    if key.startswith(("agg.", "font.", "path.", "svg.", "text."))
} | {"svg.hashsalt": "byhand"}
_NO_METADATA: Any = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
# matplotlib's settings are global, so threads must take turns.
_DRAWING = threading.Lock()


def render(panels: Sequence[Panel], form: str) -> bytes:
    with _DRAWING, matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        # An SVG is shown in the reader's fonts, which may have what matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return (_svg if form == "svg" else _png)(lay_out(panels))


def _draw(renderer: RendererBase, layout: PlotLayout) -> None:
    upwards = Affine2D.from_values(1, 0, 0, -1, 0, layout.height)
    corners = (0, WIDTH, WIDTH, 0), (0, 0, layout.height, layout.height)
    for x, y, look in (Shape(*corners, Look("white", fill="white", width=0)), *layout.shapes):
        path, pen = Path(np.column_stack((x, y))), renderer.new_gc()
        fill = to_rgba(look.fill) if look.fill else None
        pen.set_foreground(look.colour)
        if look.width or (fill and not look.marker):
            pen.set_linewidth(look.width)
            pen.set_dashes(0, [dash * look.width for dash in look.dashes] or None)
            renderer.draw_path(pen, path, upwards, None if look.marker else fill)
        if look.marker:
            pen.set_linewidth(_MARKER_EDGE)
            pen.set_dashes(0, None)
            pen.set_snap(look.marker != "o")
            renderer.draw_markers(pen, *_marker(look.marker, look.size), path, upwards, fill)


@cache
def _marker(name: str, size: float) -> tuple[Path, Transform]:
    style = MarkerStyle(name, fillstyle="full").scaled(size)
    return style.get_path(), style.get_transform()


def _svg(layout: PlotLayout) -> bytes:
    output = io.StringIO()
    renderer = RendererSVG(WIDTH, layout.height, output, metadata=_NO_METADATA)
    _draw(renderer, layout)
    renderer.finalize()
    shapes = _compact(output.getvalue()).removesuffix("</svg>")
    style = f'font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}" fill="{INK}"'
    return f"{shapes}<g {style}>{''.join(map(_svg_text, layout.labels))}</g></svg>".encode()


def _svg_text(label: Label) -> str:
    """Words stay text, anchored so that they keep their place whatever the reader's font."""
    x, y = f"{label.x:.1f}", f"{label.y:.1f}"
    keys = f'x="{x}" y="{y}" text-anchor="{_ANCHORS[label.align]}"'
    keys += f' transform="rotate({-label.angle} {x} {y})"' * bool(label.angle)
    keys += f' font-size="{LINE}" font-weight="bold"' * label.heading
    return f"<text {keys}>{escape(label.text)}</text>"


def _compact(svg: str) -> str:
    """The same picture in half the bytes. A run of points needs its style only once."""
    svg = " ".join(svg[svg.index("<svg") :].replace('pt"', '"').split()).replace("> <", "><")
    svg = re.sub(r"(\.\d\d)\d+", r"\1", svg)
    return re.sub(
        r'(?:<use [^>]*( style="[^"]*")/>)+',
        lambda run: f"<g{run[1]}>{run[0].replace(run[1], '')}</g>",
        svg,
    )


def _png(layout: PlotLayout) -> bytes:
    renderer, output = RendererAgg(WIDTH, layout.height, _DPI), io.BytesIO()
    _draw(renderer, layout)
    image = _image(renderer).convert("RGB")
    for label in layout.labels:
        mask, left, top = _letters(label._replace(x=0, y=0))
        image.paste(INK, (round(label.x) + left, round(label.y) + top), mask)
    # With a palette, a plot is quicker to compress and half the size.
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The palette holds averages, so its white would be a little grey.
    image.putpalette([255 if level > 252 else level for level in image.getpalette() or ()])
    image.save(output, "png", compress_level=3)
    return output.getvalue()


@lru_cache(maxsize=2048)
def _letters(label: Label) -> tuple[Image.Image, int, int]:
    """A label's ink, and where that starts. Most labels recur, and letters are slow to draw."""
    letters, reach = font(label.heading), ceil(width_of(label.text)) + 2 * LINE
    renderer, angle = RendererAgg(2 * reach, 2 * reach, _DPI), radians(label.angle)
    before = label.align * renderer.get_text_width_height_descent(label.text, letters, False)[0]
    x, y = reach - before * cos(angle), reach + before * sin(angle)
    renderer.draw_text(renderer.new_gc(), round(x), round(y), label.text, letters, label.angle)
    mask = _image(renderer).getchannel("A")
    box = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop(box), box[0] - reach, box[1] - reach


def _image(renderer: RendererAgg) -> Image.Image:
    return Image.fromarray(np.asarray(renderer.buffer_rgba()))
