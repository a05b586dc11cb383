"""The salted table in which a page looks typed answers up, so that it needs no marking logic.

The number line is cut into buckets a power of ten wide. A bucket is filed under a hash of the
salt, the box, its meaning and its place; an accepted bucket also holds the accepted stretch,
masked by the rest of that hash. This keeps a key from being read, not from being searched for.
"""

import base64
import hashlib
from collections.abc import Iterator
from math import ceil, floor, log10

import numpy as np

from ..solutions.bands import Band, figure_unit
from ..solutions.graph import upstream
from ..solutions.value import Array
from .papers import Papers

# The page's script tries every width between these powers of ten.
LEVELS = range(-20, 16)
_TICKS = 2**32 - 1
# First-order bands from different centres differ a little, so the outer one is given room.
_MARGIN = 1.5

Stretch = tuple[str, float, float, float]
"""A meaning, the two ends, and the least width of bucket."""


def _stretches(band: Band, outer: Band | None) -> Iterator[tuple[str, Array, Array, Array]]:
    """`right` is accepted. `close` might earn something. `carried` might after earlier answers."""
    low, high = band.centre - band.radius, band.centre + band.radius
    unit = figure_unit(np.maximum(np.abs(low), np.abs(high)), 3)
    yield "right", low, high, unit
    for edge, outward in ((low, np.floor), (high, np.ceil)):
        coarsest = band.precision.unit(edge)
        rounded = outward(edge / coarsest) * coarsest
        accepted = np.where(band.accepts(rounded), rounded, np.nan)
        yield "right", accepted, accepted, unit
    least, most = band.reach()
    yield "close", least, most, unit
    most_figures = band.precision.answer_figures if band.precision.answer_decimals is None else 8
    for meaning, around in (("close", band), ("carried", outer)):
        if around is None:
            continue
        least, most = around.reach()
        if around is outer:
            yield meaning, least, most, unit * 10
        # Rounded too far, which earns part of the marks.
        for end in (least, most):
            for figures in range(1, most_figures):
                coarse = np.round(end / figure_unit(end, figures)) * figure_unit(end, figures)
                yield meaning, coarse, coarse, unit


def _entries(salt: str, stretch: Stretch) -> Iterator[tuple[str, bytes]]:
    meaning, low, high, width = stretch
    width = max(width, (high - low) / 4) or 1.0
    level = min(max(ceil(log10(width) - 1e-9), LEVELS[0]), LEVELS[-1])
    low, high = low / 10.0**level + 0.5, high / 10.0**level + 0.5
    for bucket in range(floor(low), min(floor(high), floor(low) + 8) + 1):
        digest = hashlib.sha256(f"{salt}|{meaning}|{level}|{bucket}".encode()).digest()
        if meaning != "right":
            yield "near", digest[:6]
            continue
        start = max(floor((low - bucket) * _TICKS) - 1, 0)
        end = min(ceil((high - bucket) * _TICKS) + 1, _TICKS)
        masked = (start << 32 | end) ^ int.from_bytes(digest[6:14], "big")
        yield "right", digest[:6] + masked.to_bytes(8, "big")


class Lookups:
    """The tables for a batch of variants."""

    @np.errstate(all="ignore")
    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        reused = papers.reused(any_right=True)
        self.after: dict[str, list[str]] = {}
        self.stretches: dict[str, list[tuple[str, list[list[list[float]]]]]] = {}
        for name in papers.parts:
            if papers.graph[name].kind == "choice":
                continue
            self.after[name] = sorted(upstream(papers.graph, [name]).intersection(papers.parts))
            outer = papers.band(name, reused[name]) if self.after[name] else None
            if outer:
                spread = outer.radius + reused[name].radius() * outer.strict
                outer = outer._replace(radius=spread * _MARGIN)
            self.stretches[name] = [
                (meaning, np.stack(ends).reshape(3, -1, len(papers.variants)).T.tolist())
                for meaning, *ends in _stretches(papers.band(name), outer)
            ]

    def tables(self, row: int, salt: str) -> dict[str, dict[str, object]]:
        """For each numeric part: its entries, and the parts that it can follow from."""
        found = {}
        for name, stretches in self.stretches.items():
            distinct = {
                (cell, (meaning, *ends))
                for meaning, rows in stretches
                for cell, ends in enumerate(rows[row])
                if abs(ends[0]) + abs(ends[1]) < 1e18
            }
            entries: dict[str, set[bytes]] = {"right": set(), "near": set()}
            for cell, stretch in distinct:
                for table, entry in _entries(f"{salt}/{name}/{cell}", stretch):  # type: ignore[arg-type]
                    entries[table].add(entry)
            packed = {t: base64.b64encode(b"".join(sorted(e))).decode() for t, e in entries.items()}
            either_sign = self.papers.graph[name].kind == "direction"
            found[name] = {**packed, "after": self.after[name], "eitherSign": either_sign}
        return found
