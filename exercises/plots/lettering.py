"""Measuring and wrapping a plot's words, in pixels."""

import textwrap
from functools import lru_cache
from math import ceil

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from .shapes import Label

FONT_SIZE, LINE = 16, 20
CAPITAL = 12
"""The height of a capital letter or a digit."""

_MOST_LINES = 3


def font(heading: bool = False) -> FontProperties:
    size, weight = (LINE, "bold") if heading else (FONT_SIZE, "normal")
    return FontProperties(family="DejaVu Sans", size=size, weight=weight)


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    """The fonts that browsers and Typst put in this one's place are narrower, so they fit too."""
    measure = text_to_path.get_text_width_height_descent
    return max(measure(line, font(), ismath=False)[0] for line in text.split("\n"))


def height_of(text: str) -> int:
    return LINE * len(text.splitlines())


@lru_cache(maxsize=1024)
def wrapped(text: str, room: float, most_lines: int = _MOST_LINES) -> str:
    """The text in lines that fit. What is too long even so ends in an ellipsis."""
    lines, letters = [text], ceil(len(text) * room / max(1, width_of(text))) + 4
    while max(map(width_of, lines)) > room and (letters := letters - 1) > 1:
        lines = textwrap.wrap(text, letters)
        if lines[most_lines:]:
            lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])[: letters - 1] + "…"]
    return "\n".join(lines)


def lines_from(text: str, x: float, top: float, align: float = 0.5) -> list[Label]:
    lines = enumerate(text.splitlines())
    return [Label(line, x, top + CAPITAL + LINE * at, align) for at, line in lines]
