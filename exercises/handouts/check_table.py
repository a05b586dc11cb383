"""The salted table in which a page looks typed answers up, so that it needs no marking logic.

Each box has stretches of the number line, and each stretch a meaning: it is accepted, it may follow
from rounded earlier answers, it is a known mistake, or it only looks like one as it is the key
rounded too far.

The line is cut into buckets a power of ten wide. A stretch has an entry of three 32-bit words for
each bucket that it touches, masked by a hash of the salt, the box and the bucket. The first word is
zero. The others each hold a byte of the meaning and, in 24 bits, one end of the stretch.

This keeps a key from being read, not from being searched for. `table_judge.js` is the reverse.
"""

from binascii import b2a_base64
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

import msgspec
import numpy as np

from ...solutions.language.value import Array
from ...solutions.rounding.bands import Band, figure_unit
from ...solutions.rounding.working import Working
from ...solutions.steps.graph import upstream
from ...solutions.steps.meaning import is_percentage
from ..html.assets import script_bytes
from ..html.markup import html
from ..part_bands import PartBands

# The page's script tries every width of bucket between these powers of ten.
_LEVELS = range(-20, 16)
_ACCEPTED, _CARRIED, _KEY_ROUNDED, _FIRST_MISTAKE = range(4)
_TICKS = 2**24 - 1
# A browser's floats may put an answer on the very end of a stretch this far outside it.
_SLACK = 2e-7
# First-order bands from different centres differ a little, so the outer one is given room.
_MARGIN = 1.5

_Layer = tuple[int, Array, Array]
"""A meaning, and the two ends of its stretch in each box of each variant. NaN is no stretch."""


class PartFacts(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """What is the same for every student. `after` are the parts that this one can follow from.

    `mistakes` are sentences in HTML. `figures` or `decimals` are the digits that are asked for.
    """

    after: list[str]
    mistakes: list[str]
    figures: int | None = None
    decimals: int | None = None
    either_sign: bool = False
    any_order: bool = False
    is_probability: bool = False
    is_percentage: bool = False


class _Stretches(NamedTuple):
    """One line for each stretch of each box of each variant."""

    row: Array
    box: Array
    meaning: Array
    low: Array
    high: Array


def earlier_parts(part_bands: PartBands, name: str) -> list[str]:
    """The nearest parts that a part is worked from, in the sheet's order."""
    numeric = part_bands.exercise.numeric
    behind = upstream(part_bands.graph, [name], stop=numeric)
    return [other for other in numeric if other in behind]


def _facts(part_bands: PartBands, name: str, sentences: list[str]) -> PartFacts:
    band, step = part_bands.band(name), part_bands.graph[name]
    decimals = None if band.strict else band.precision.answer_decimals
    return PartFacts(
        earlier_parts(part_bands, name),
        [str(html(sentence)) for sentence in sentences],
        figures=band.precision.answer_figures if decimals is None and not band.strict else None,
        decimals=decimals,
        either_sign=step.kind == "direction",
        any_order=step.order == "any" and len(part_bands.true[name].shape) == 1,
        is_probability=step.kind == "probability",
        is_percentage=is_percentage(step, part_bands.parts[name].label),
    )


def _mistake_layers(key: Band, wrong: Band, meanings: list[int]) -> Iterator[_Layer]:
    (low, high), (least, most) = key.reach(), wrong.reach()
    # A slip that makes no difference to a box explains nothing there.
    least = np.where((wrong.centre < low) | (wrong.centre > high), least, np.nan)
    yield from zip(meanings, least, most, strict=True)
    for figures in () if key.strict else range(1, key.precision.answer_figures):
        unit = figure_unit(key.centre, figures)
        rounded = np.rint(key.centre / unit) * unit
        margin = unit * _SLACK
        looks_wrong = ((least <= rounded + margin) & (rounded - margin <= most)).any(axis=0)
        yield _KEY_ROUNDED, np.where(looks_wrong, rounded, np.nan), rounded


def _part(part_bands: PartBands, reused: Working, name: str) -> tuple[PartFacts, _Stretches]:
    band, (mistakes, wrong) = part_bands.band(name), part_bands.mistakes(name)
    lessons = [f"{own.made_in}: {own.say}" if own.made_in else own.say for own in mistakes]
    sentences = list(dict.fromkeys(lessons))
    facts, (low, high) = _facts(part_bands, name, sentences), band.reach()
    layers: list[_Layer] = [(_ACCEPTED, low, high)]
    layers += ((_ACCEPTED, *other.band(name).reach()) for other in part_bands.others)
    if facts.after:
        outer = part_bands.band(name, reused[name])
        spread = outer.radius + reused[name].radius() * outer.strict
        least, most = outer._replace(radius=spread * _MARGIN).reach()
        layers.append((_CARRIED, np.where((least < low) | (most > high), least, np.nan), most))
    if mistakes:
        numbers = [_FIRST_MISTAKE + sentences.index(lesson) for lesson in lessons]
        layers += _mistake_layers(band, wrong, numbers)
    meanings, *ends = zip(*layers, strict=True)
    low, high = (np.stack(end).reshape(len(layers), -1, low.shape[-1]) for end in ends)
    layer, box, row = present = np.nonzero(np.abs(low) + np.abs(high) < 1e15)
    return facts, _Stretches(row, box, np.array(meanings)[layer], low[present], high[present])


def _buckets(stretches: _Stretches) -> tuple[Array, Array, Array, Array]:
    """For each entry: its stretch, its bucket's level and place, and its words before masking."""
    _, _, meaning, low, high = stretches
    width = np.maximum(3 * (high - low), figure_unit(np.maximum(np.abs(low), np.abs(high)), 5))
    level = np.ceil(np.log10(np.where(width > 0, width, 1)) - 1e-9).clip(_LEVELS[0], _LEVELS[-1])
    # Float noise varies with the size of the batch, and must not change a sheet's bytes.
    low, high = (np.round(end / 10.0**level + 0.5, 7) for end in (low, high))
    low, high = low - _SLACK, high + _SLACK
    straddling = np.flatnonzero(np.floor(high) > np.floor(low))
    stretch = np.concatenate([np.arange(len(low)), straddling])
    place = np.concatenate([np.floor(low), np.floor(high)[straddling]])
    words = np.zeros((len(stretch), 3), dtype=np.uint32)
    for word, end, byte in ((1, low, meaning >> 8), (2, high, meaning & 255)):
        ticks = np.rint((end[stretch] - place).clip(0, 1) * _TICKS).astype(np.int64)
        words[:, word] = byte[stretch] << 24 | ticks
    return stretch, level[stretch].astype(np.int64), place.astype(np.int64), words


class Lookups:
    """The tables for a batch of variants, and the `facts` that go with any of them."""

    @np.errstate(all="ignore")
    def __init__(self, part_bands: PartBands) -> None:
        reused, self._names = part_bands.reused(any_right=True), part_bands.exercise.numeric
        parts = [_part(part_bands, reused, name) for name in self._names]
        self.facts = {name: own for name, (own, _) in zip(self._names, parts, strict=True)}
        if not parts:
            return
        joined = _Stretches(*map(np.concatenate, zip(*(own for _, own in parts), strict=True)))
        part = np.repeat(np.arange(len(parts)), [len(own.row) for _, own in parts])
        stretch, level, place, words = _buckets(joined)
        # Each variant's entries are kept together, and within them each part's.
        run = joined.row[stretch] * len(parts) + part[stretch]
        order = np.argsort(run, kind="stable")
        self._entries = np.column_stack([part[stretch], words])[order].astype(">u4")
        self._labels = np.column_stack([part[stretch], joined.box[stretch], level, place])[order]
        runs = np.arange(len(part_bands.variants) * len(parts) + 1)
        self._starts = np.searchsorted(run[order], runs).tolist()

    @cached_property
    def facts_as_json(self) -> msgspec.Raw:
        return msgspec.Raw(script_bytes(self.facts))

    def table(self, row: int, salt: str) -> dict[str, object]:
        """One variant's entries, by part."""
        if not (count := len(self._names)):
            return {}
        starts = self._starts[row * count : (row + 1) * count + 1]
        own = slice(starts[0], starts[-1])
        prefixes = [f"{salt}/{name}/".encode() for name in self._names]
        digests = [
            sha256(b"%s%d|%d|%d" % (prefixes[part], box, level, place)).digest()
            for part, box, level, place in self._labels[own].tolist()
        ]
        masks = np.frombuffer(b"".join(digests), ">u4").reshape(-1, 8)[:, :3]
        entries = self._entries[own].copy()
        entries[:, 1:] ^= masks
        # In the order of their hashes, nothing shows which box or meaning an entry has. Rows are
        # sorted most quickly as strings of bytes.
        entries.view("S16").sort(axis=0)
        packed = entries[:, 1:].tobytes()
        text = b2a_base64(packed, newline=False).decode()
        ends = pairwise(16 * (start - starts[0]) for start in starts)
        by_part = {name: text[a:b] for name, (a, b) in zip(self._names, ends, strict=True)}
        return {"salt": salt, "entries": by_part}
