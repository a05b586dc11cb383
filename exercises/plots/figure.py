"""A plot with one variant's values, as every format receives it."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal, NamedTuple

import numpy as np

from ...solutions.errors import ByhandError
from ...solutions.language.value import Array
from ...solutions.translation import cached_by_language, tr
from .kinds import KINDS
from .panel import Panel, fill_panel
from .record import Plot


class Figure(NamedTuple):
    """It is drawn only when it is shown, since matplotlib is slow to load."""

    alt: str
    panels: Sequence[Panel] = ()
    picture: bytes = b""

    def image(self, form: Literal["svg", "png"]) -> bytes:
        if self.picture:
            from .pictures import shown

            return shown(self.picture, form)
        return _rendered(_Keyed(pickle.dumps(self.panels), self.panels), form)


@dataclass(frozen=True)
class _Keyed:
    """Panels hold arrays, which have no hash, so their bytes are compared in their place."""

    key: bytes
    panels: Sequence[Panel] = field(compare=False)


@cached_by_language(128)
def _rendered(keyed: _Keyed, form: str) -> bytes:
    """A sheet and its solution show the same plots."""
    from .canvas import render

    return render(keyed.panels, form)


def fill_plot(
    plot: Plot,
    cells: Callable[[str], Array],
    words: Callable[[str], str],
    shown: Callable[[str], str] = str,
) -> Figure:
    """`cells` gives the value of a formula, and `words` puts the values into a text.

    An error's message is a clause, for the caller to say which plot it is about.
    """
    if plot.picture:
        return Figure(words(plot.alt), picture=plot.picture)
    if not plot.panels:
        return Figure(words(plot.alt), [_checked(fill_panel(plot, cells, words, shown))])
    panels, alt = [], [words(plot.alt)]
    for letter, number in zip(ascii_uppercase, _order(plot, cells), strict=False):
        own = plot.panels[number - 1]
        try:
            panels.append(_checked(fill_panel(own, cells, words, shown)))
        except ByhandError as error:
            raise ByhandError(f"in panel {number}, {error.message}") from None
        alt += [f"{tr('Panel {letter}', letter=letter)}: {words(own.alt)}"] if own.alt else []
    return Figure(" ".join(alt), panels)


def _checked(panel: Panel) -> Panel:
    for reason in KINDS[panel.kind].misfits(panel):
        raise ByhandError(reason)
    return panel


def _order(plot: Plot, cells: Callable[[str], Array]) -> list[int]:
    numbers = list(range(1, len(plot.panels) + 1))
    if "order" not in plot.series:
        return numbers
    order = np.ravel(cells(plot.series["order"])).tolist()
    if not 2 <= len(order) == len([number for number in numbers if number in order]):
        raise ByhandError(f"'order' must be two or more different numbers from 1 to {numbers[-1]}")
    return list(map(int, order))
