"""A numeric part as plain intervals, which is all that other systems can mark with."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...exercises.papers import Papers
from ...solutions.bands import Band, Precision, figure_unit
from ...solutions.value import Array, by_variant
from .. import feedback
from ..marks import Verdict

# A typed answer with more figures than this is never "too few".
_MOST_FIGURES = 8


class Interval(NamedTuple):
    """Both ends are inside, and both are short decimals. `say` is Markdown."""

    low: float
    high: float
    verdict: Verdict
    say: str = ""


class Sign(NamedTuple):
    """The row of a direction whose sign settles the rest, counting from 0."""

    row: int
    positive: bool


def _outward(low: Array, high: Array) -> Array:
    """The ends as short decimals, so that no system's floats lose an answer on the edge."""
    size = np.maximum(np.abs(low), np.abs(high))
    grid = np.maximum(figure_unit(high - low, 5), figure_unit(size, 10)).clip(1e-300)
    return np.stack([np.floor(low / grid + 1e-3) * grid, np.ceil(high / grid - 1e-3) * grid]) + 0.0


def _coarse_roundings(band: Band) -> Iterator[Array]:
    """The band's values with too few figures; NaN in the cells that have no such rounding."""
    by_figures = band._replace(precision=Precision())
    for figures in range(1, _MOST_FIGURES + 1):
        for end in (band.centre - band.radius, band.centre + band.radius):
            unit = figure_unit(end, figures)
            rounded = np.round(end / unit) * unit
            too_coarse = (unit > 1.5 * band.precision.unit(rounded)) & (band.centre != 0)
            if too_coarse.any():
                yield np.where(too_coarse & by_figures.rounds_to(rounded, unit), rounded, np.nan)


def _by_row(cells: Array) -> Array:
    """Cells as rows, columns and variants, whatever the part's shape."""
    return cells.reshape(len(cells) if cells.ndim > 1 else 1, -1, cells.shape[-1])


class PartIntervals:
    """One part for a batch of variants.

    Boxes are marked one at a time, and taking either sign in each would let a wrong direction
    pass. So a direction has the key's sign, which `signs` gives for the question to state.
    """

    @np.errstate(all="ignore")
    def __init__(self, papers: Papers, name: str) -> None:
        band = papers.band(name)
        low, high = band.reach()
        self._accepted = self._listed(_outward(low, high))
        self._anchors = None
        if papers.graph[name].kind == "direction":
            self._anchors = _by_row((low > 0) | (high < 0)).argmax(axis=0)
            self._signs = self._anchor_signs(band.centre)
        self._mistakes = []
        for mistake, wrong in papers.mistakes(name):
            if self._anchors is not None:
                turned = _by_row(wrong.centre) * self._anchor_signs(wrong.centre) * self._signs
                wrong = wrong._replace(centre=turned.reshape(wrong.centre.shape))
            differs = (wrong.centre < low) | (wrong.centre > high)
            ends = _outward(*wrong.reach())
            usable = differs & np.isfinite(ends).all(axis=0)
            self._mistakes.append((mistake.say, self._listed(np.where(usable, ends, np.nan))))
        coarse = [] if band.strict else list(_coarse_roundings(band))
        outside = [np.where((value < low) | (value > high), value, np.nan) for value in coarse]
        self._coarse = self._listed(np.stack(outside or [low * np.nan]))
        self._too_few = feedback.too_few_figures(band.precision, ())

    @staticmethod
    def _listed(stacked: Array) -> list[list[list[float]]]:
        """By variant, then by box."""
        return np.stack([by_variant(cells) for cells in stacked]).T.tolist()

    def _anchor_signs(self, centre: Array) -> Array:
        assert self._anchors is not None
        entries = np.take_along_axis(_by_row(centre), self._anchors[None], axis=0)[0]
        return np.where(entries < 0, -1, 1)

    def signs(self, row: int) -> list[Sign]:
        """One for each column of a direction; none for any other part."""
        if self._anchors is None:
            return []
        pairs = zip(self._anchors[:, row].tolist(), self._signs[:, row].tolist(), strict=True)
        return [Sign(anchor, sign > 0) for anchor, sign in pairs]

    def boxes(self, row: int) -> list[list[Interval]]:
        """For each box, the accepted interval and then the others. The first that fits counts."""
        return [
            [
                Interval(low, high, "correct"),
                *self._known_mistakes(row, box),
                *(
                    Interval(value, value, "imprecise", self._too_few)
                    for value in dict.fromkeys(self._coarse[row][box])
                    if value == value
                ),
            ]
            for box, (low, high) in enumerate(self._accepted[row])
        ]

    def _known_mistakes(self, row: int, box: int) -> list[Interval]:
        """Where one mistake's interval holds another's middle, the two are named together."""
        groups: list[tuple[list[float], list[str]]] = []
        for say, ends in self._mistakes:
            low, high = ends[row][box]
            if low != low:
                continue
            middle = (low + high) / 2
            for known, sentences in groups:
                if known[0] <= middle <= known[1] or low <= (known[0] + known[1]) / 2 <= high:
                    known[:] = min(known[0], low), max(known[1], high)
                    sentences.append(say)
                    break
            else:
                groups.append(([low, high], [say]))
        return [Interval(low, high, "mistake", _named(says)) for (low, high), says in groups]


def _named(sentences: Sequence[str]) -> str:
    return feedback.named_mistakes(list(dict.fromkeys(sentences)))
