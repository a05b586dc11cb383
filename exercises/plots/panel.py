"""One pair of axes with one variant's values, ready to be drawn."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from ...solutions.errors import ByhandError, listed
from ...solutions.language.value import Array
from ...solutions.language.words import alphabetical
from ...solutions.translation.numbers import local_numbers
from .record import Plot

WIDTH = 540
"""Of every plot and image, in pixels."""

_DATE = re.compile(r"((?:1[89]|2[01])\d\d)(-?)(\d\d)\2(\d\d)")


class Panel(NamedTuple):
    """Every series is of floats, with NaN for what is undefined.

    `group` holds each case's place among the `names`, from 0. If `dated`, `x` holds day numbers.
    """

    kind: str
    series: Mapping[str, Array]
    x_label: str = ""
    y_label: str = ""
    names: Sequence[str] = ()
    dated: bool = False


def fill_panel(
    plot: Plot,
    cells: Callable[[str], Array],
    words: Callable[[str], str],
    shown: Callable[[str], str],
) -> Panel:
    """`cells` gives the value of a formula, and `words` puts the values into a text.

    `shown` translates a group's name, once the groups are in order.
    """

    def label(text: str) -> str:
        return _one_line(words(text))

    def labels_of(texts: Sequence[str]) -> list[str]:
        """A lone `{{ value }}` may hold all the names, as a list."""
        hole = re.fullmatch(r"\{\{([^{}:]*)\}\}", texts[0].strip()) if len(texts) == 1 else None
        if hole and (listing := cells(hole[1].strip())).ndim == 1:
            return [label(f"{{{{ ({hole[1]})[{at + 1}] }}}}") for at in range(len(listing))]
        return list(map(label, texts))

    values = {key: cells(text) for key, text in plot.series.items()}
    names, days = labels_of(plot.names), None
    if "group" in values:
        levels, values["group"] = _grouped(values["group"], labels_of(plot.levels), shown)
        if len(names) not in (0, len(levels)):
            raise ByhandError(f"'names' must have one name for each of {listed(levels)}")
        names = names or levels
    # A line or a smooth curve is a function of x as a number, so it keeps x a number.
    if "y" in values and "x" in values and values.keys().isdisjoint(("line", "x_grid")):
        days = _day_numbers(values["x"])
        values["x"] = values["x"] if days is None else days
    series = {key: _floats(key, value) for key, value in values.items()}
    labels = label(plot.x_label), label(plot.y_label)
    return Panel(plot.kind, series, *labels, names, dated=days is not None)


def _one_line(text: str) -> str:
    """SVG cannot hold control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text).split())


def _floats(key: str, cells: Array) -> Array:
    try:
        numbers = cells.astype(float)
    except (TypeError, ValueError):
        dates = ", or dates such as 2024-03-31 with no 'line'" if key == "x" else ""
        raise ByhandError(f"'{key}' must be numbers{dates}") from None
    # An axis that reached any further would overflow.
    return np.where(np.abs(numbers) < 1e300, numbers, np.nan)


def _grouped(
    cells: Array, named: Sequence[str], shown: Callable[[str], str]
) -> tuple[list[str], Array]:
    """The levels in order, and each case's place among them."""
    if any(isinstance(cell, str) for cell in cells.flat):
        texts = [_one_line(str(cell)) for cell in cells.flat]
        levels = alphabetical(texts)
    else:
        texts = [f"{float(cell):.12g}" for cell in cells.flat]
        levels = sorted(set(texts), key=float)
        shown = local_numbers
    texts, levels, named = (list(map(shown, own)) for own in (texts, levels, named))
    places = {level: place for place, level in enumerate(dict.fromkeys(named or levels))}
    if missing := [level for level in levels if level not in places]:
        raise ByhandError(f"'levels' lacks the group '{missing[0]}'")
    return list(places), np.reshape([places[text] for text in texts], cells.shape)


def _day_numbers(cells: Array) -> Array | None:
    """The day numbers of dates written as 2024-03-31 or 20240331, if every cell is one."""
    days = []
    for cell in cells.flat:
        if not (found := _DATE.fullmatch(str(cell))):
            return None
        try:
            days.append(date(*map(int, found.group(1, 3, 4))).toordinal())
        except ValueError:
            return None
    return np.reshape(days, cells.shape)
