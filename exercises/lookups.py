"""The salted table in which a page looks typed answers up, so that it needs no marking logic.

The number line is cut into buckets a power of ten wide. A bucket is filed under a hash of the
salt, the box, its meaning and its place; an accepted bucket also holds the accepted stretch,
masked by the rest of that hash. This keeps a key from being read, not from being searched for.
"""

from binascii import b2a_base64
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from ..solutions.bands import Band, figure_unit
from ..solutions.graph import upstream
from ..solutions.value import Array
from .papers import Papers

# The page's script tries every width between these powers of ten.
LEVELS = range(-20, 16)
_MEANINGS = (b"right", b"close", b"carried")
_RIGHT, _CLOSE, _CARRIED = range(3)
_MOST_BUCKETS = 3
_TICKS = 2**32 - 1
# First-order bands from different centres differ a little, so the outer one is given room.
_MARGIN = 1.5


def _stretches(band: Band, outer: Band | None) -> Iterator[tuple[int, Array, Array, Array]]:
    """Each as its meaning, two ends and least width of bucket.

    What is right is accepted, what is close might earn something, and what is carried might do so
    after earlier answers.
    """
    low, high = band.centre - band.radius, band.centre + band.radius
    unit = figure_unit(np.maximum(np.abs(low), np.abs(high)), 3)
    yield _RIGHT, low, high, unit
    for edge, outward in ((low, np.floor), (high, np.ceil)):
        coarsest = band.precision.unit(edge)
        rounded = outward(np.round(edge / coarsest, 7)) * coarsest
        accepted = np.where(band.accepts(rounded), rounded, np.nan)
        yield _RIGHT, accepted, accepted, unit
    most_figures = band.precision.answer_figures if band.precision.answer_decimals is None else 8
    for meaning, around, width in ((_CLOSE, band, unit), (_CARRIED, outer, unit * 10)):
        if around is None:
            continue
        least, most = around.reach()
        yield meaning, least, most, width
        # Rounded too far, which earns part of the marks.
        for end, tie in ((least, -1e-7), (most, 1e-7)):
            for figures in range(1, most_figures):
                place = figure_unit(end, figures)
                coarse = np.round(end / place + tie) * place
                yield meaning, coarse, coarse, width


class _Buckets(NamedTuple):
    """`labels` name a box, meaning, level and bucket. Those of row r start at `starts[r]`.

    Only an accepted bucket has `ticks`.
    """

    labels: list[bytes]
    ticks: list[int]
    starts: list[int]


def _buckets(band: Band, outer: Band | None) -> _Buckets:
    meanings, *ends = zip(*_stretches(band, outer), strict=True)
    batch = band.centre.shape[-1]
    low, high, width = (np.stack(end).reshape(len(meanings), -1, batch).T for end in ends)
    row, box, stretch = present = np.nonzero(np.abs(low) + np.abs(high) < 1e15)
    low, high, width, meaning = (
        low[present],
        high[present],
        width[present],
        np.array(meanings)[stretch],
    )
    width = np.maximum(width, (high - low) / _MOST_BUCKETS)
    level = np.ceil(np.log10(np.where(width > 0, width, 1)) - 1e-9).clip(LEVELS[0], LEVELS[-1])
    # Float noise varies with the size of the batch, and must not change a sheet's bytes.
    low, high = (np.round(end / 10.0**level + 0.5, 7) for end in (low, high))
    counts = (np.floor(high) - np.floor(low) + 1).clip(1, _MOST_BUCKETS + 2).astype(int)
    row, box, meaning, level, low, high = (
        np.repeat(a, counts) for a in (row, box, meaning, level, low, high)
    )
    bucket = np.floor(low) + np.arange(len(low)) - np.repeat(counts.cumsum() - counts, counts)
    first = (np.floor((low - bucket) * _TICKS) - 1).clip(0).astype(np.uint64)
    last = (np.ceil((high - bucket) * _TICKS) + 1).clip(1, _TICKS).astype(np.uint64)
    ticks = np.where(meaning == _RIGHT, first << np.uint64(32) | last, np.uint64(0))
    # Students share most labels, so each distinct one is written once.
    kind = (box * len(_MEANINGS) + meaning) * len(LEVELS) + (level - LEVELS[0])
    _, examples, which = np.unique(kind + 1j * bucket, return_index=True, return_inverse=True)
    fields = (field[examples].astype(np.int64).tolist() for field in (box, meaning, level, bucket))
    labels = [
        b"/%d|%s|%d|%d" % (b, _MEANINGS[m], power, n)
        for b, m, power, n in zip(*fields, strict=True)
    ]
    starts = np.searchsorted(row, np.arange(batch + 1))
    return _Buckets([labels[at] for at in which.tolist()], ticks.tolist(), starts.tolist())


def _packed(entries: list[bytes]) -> str:
    return b2a_base64(b"".join(sorted(entries)), newline=False).decode()


class Lookups:
    """The tables for a batch of variants."""

    @np.errstate(all="ignore")
    def __init__(self, papers: Papers) -> None:
        reused = papers.reused(any_right=True)
        self._parts: dict[str, tuple[_Buckets, dict[str, Any]]] = {}
        for name in papers.exercise.numeric:
            after = sorted(upstream(papers.graph, [name]).intersection(papers.parts))
            outer = papers.band(name, reused[name]) if after else None
            if outer:
                spread = outer.radius + reused[name].radius() * outer.strict
                outer = outer._replace(radius=spread * _MARGIN)
            facts = {"after": after, "eitherSign": papers.graph[name].kind == "direction"}
            self._parts[name] = _buckets(papers.band(name), outer), facts

    def tables(self, row: int, salt: str) -> dict[str, dict[str, object]]:
        """For each numeric part: its entries, and the parts that it can follow from."""
        found = {}
        for name, (buckets, facts) in self._parts.items():
            start, stop = buckets.starts[row : row + 2]
            prefix = f"{salt}/{name}".encode()
            entries = set(zip(buckets.labels[start:stop], buckets.ticks[start:stop], strict=True))
            near = [sha256(prefix + label).digest()[:6] for label, ticks in entries if not ticks]
            right = [
                (int.from_bytes(sha256(prefix + label).digest()[:14], "big") ^ ticks).to_bytes(
                    14, "big"
                )
                for label, ticks in entries
                if ticks
            ]
            found[name] = {"right": _packed(right), "near": _packed(near), **facts}
        return found
