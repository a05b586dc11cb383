"""A batch of students' numbers beside the key: which are right, and what later steps take.

Every array has a cell for each box and a last axis of students.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...exercises.part_bands import FEWEST_FIGURES, PartBands
from ...solutions.language.value import Array, by_variant, in_any_cell
from ...solutions.rounding.arithmetic import Rounded
from ...solutions.rounding.bands import Band, figure_unit, orientation
from ...solutions.rounding.working import Working
from ..reading import Cell

# The loosest bound that counts as a p-value, as in "p < .001".
_SMALL_P = 0.001
# A table's neighbouring levels differ by up to this factor, as .01 and .05 do. Its last is .10.
_TABLE_STEP, _LAST_LEVEL = 5, 0.1
# A number typed as 2.88 may stand for anything from 2.875, rounded up, to 2.89, cut off. That is
# a stretch whose middle lies a quarter of a unit further out, and which reaches 3/4 either way.
_HIDDEN_MIDDLE, _HIDDEN_REACH = 0.25, 0.75
# Place values are powers of ten, so this factor tells them apart despite float noise.
_CLEARLY = 1.5


@dataclass(frozen=True)
class TypedNumbers:
    """The numbers in a part's boxes; NaN where there is none.

    `last_place` is that of the last digit typed, and 0 for a fraction or an expression.
    `rounded_to` leaves out a whole number's final zeros, as 1200 can be 1234 rounded. A p-value
    given as bounds has `above` or `below` and no value.
    """

    values: Array
    last_place: Array
    rounded_to: Array
    above: Array
    below: Array

    @cached_property
    def is_bound(self) -> Array:
        return ~(np.isnan(self.above) & np.isnan(self.below))

    @cached_property
    def is_given(self) -> Array:
        return ~np.isnan(self.values) | self.is_bound

    @cached_property
    def has_two_decimals(self) -> Array:
        return np.isclose(self.last_place, 0.01)


def _entry(cell: Cell, key: float) -> tuple[float, ...]:
    """Of two fair readings, such as 1.25 and 1250 for `1,250`, the one that the student meant."""
    if not cell.readings or cell.readings[0].relation != "=":
        bounds = {reading.relation: reading.value for reading in cell.readings}
        return np.nan, 0, 0, bounds.get(">", np.nan), bounds.get("<", np.nan)
    meant = min(cell.readings, key=lambda r: abs(r.value - key) / (abs(r.value) + abs(key) or 1))
    return meant.value, meant.unit, meant.figures, np.nan, np.nan


class TypedAnswers:
    """`cells` has each student's boxes for each numeric part. `wrong` is who typed a wrong one."""

    def __init__(
        self, part_bands: PartBands, cells: Mapping[str, Sequence[Sequence[Cell]]]
    ) -> None:
        self.part_bands = part_bands
        self.keys = {name: part_bands.band(name) for name in cells}
        self.typed = {name: self._read(name, boxes) for name, boxes in cells.items()}
        self.short = {name: self._is_short(name) for name in cells}
        self.correct = {name: self.meets(name, self.keys[name]) for name in cells}
        self.wrong = {
            name: in_any_cell(~self.correct[name] & typed.is_given)
            for name, typed in self.typed.items()
        }

    def _read(self, name: str, students: Sequence[Sequence[Cell]]) -> TypedNumbers:
        centre = self.keys[name].centre
        entries = [
            _entry(cell, key)
            for boxes, keys in zip(students, by_variant(centre).T.tolist(), strict=True)
            for cell, key in zip(boxes, keys, strict=True)
        ]
        table = np.array(entries).reshape(len(students), -1, 5).T.reshape(5, *centre.shape)
        values, last_place, figures, above, below = table
        rounded_to = np.where(figures > 0, figure_unit(values, figures), last_place)
        return TypedNumbers(values, last_place, rounded_to, above, below)

    def _facing(self, name: str, band: Band) -> Band:
        is_direction = self.part_bands.graph[name].kind == "direction"
        return band.flipped_towards(self.typed[name].values) if is_direction else band

    def meets(self, name: str, band: Band) -> Array:
        typed = self.typed[name]
        accepted = self._facing(name, band).accepts(typed.values)
        if self.part_bands.graph[name].kind != "probability":
            return accepted
        # Software prints a tiny p-value as .000, whereas a bare 0 is what anyone would guess.
        accepted &= (typed.values != 0) | (band.centre == 0) | ~self.short[name]
        return accepted | (self._within_bounds(name, band) & (typed.below <= _SMALL_P))

    def _within_bounds(self, name: str, band: Band) -> Array:
        typed = self.typed[name]
        return typed.is_bound & ~(band.centre <= typed.above) & ~(band.centre >= typed.below)

    def _is_short(self, name: str) -> Array:
        """Whether fewer digits were typed than the sheet asks for. The key plays no part."""
        typed, key = self.typed[name], self.keys[name]
        asked = key.precision.unit(typed.values)
        return (typed.last_place > _CLEARLY * asked) & (asked > 0) & (not key.strict)

    def could_meet(self, name: str, value: Rounded) -> Array:
        """A quick test that passes whatever `meets` could, and spares making most bands."""
        typed, size = self.typed[name], np.abs(value.cells)
        rule = self.part_bands.parts[name].tolerance
        unit = self.keys[name].precision.unit(np.maximum(size, np.abs(typed.values)))
        room = 1.5 * value.radius() + 2 * unit + 1e-3 * (1 + size)
        room += rule.absolute + rule.relative * size if rule else 0
        return (np.abs(np.abs(typed.values) - size) <= room) | typed.is_bound

    def nearly_meets(self, name: str, near: Band) -> Array:
        """Whether the answer is in a `near_band`, or is a true bracket from a table."""
        typed = self.typed[name]
        if self.keys[name].strict:
            return np.zeros(typed.values.shape, dtype=bool)
        above = np.fmax(typed.above, near.centre / _TABLE_STEP**2)
        one_sided = np.where(
            np.isnan(typed.below),
            (near.centre <= _TABLE_STEP * typed.above) | (typed.above >= _LAST_LEVEL),
            (near.centre >= typed.below / _TABLE_STEP) & (typed.below <= _LAST_LEVEL),
        )
        two_sided = typed.below <= 2 * _TABLE_STEP * above
        is_tight = np.where(np.isnan(typed.above + typed.below), one_sided, two_sided)
        in_band = self._facing(name, near).accepts(typed.values) & self._has_figures(name)
        return in_band | (self._within_bounds(name, near) & is_tight)

    def _has_figures(self, name: str) -> Array:
        typed = self.typed[name]
        enough = typed.last_place < _CLEARLY * figure_unit(typed.values, FEWEST_FIGURES)
        # Work at two decimals leaves a small answer with one figure, as in 0.05.
        enough |= typed.has_two_decimals
        if self.part_bands.graph[name].kind == "probability":
            return enough
        return enough & (typed.values != 0)

    def is_key_rounded(self, name: str, figures: int = 1) -> Array:
        """Whether this is the key rightly rounded, to so many figures or more, or bounded."""
        typed, key = self.typed[name], self._facing(name, self.keys[name])
        place = np.minimum(typed.rounded_to, figure_unit(key.centre, figures))
        rounded = np.abs(typed.values - key.centre) <= place / 2 * (1 + 1e-9)
        return (rounded & (not key.strict)) | self._within_bounds(name, key)

    def carry(
        self, working: Working, name: str, computed: Callable[[], Rounded], lean: int = 0
    ) -> Rounded:
        """What later steps may have used.

        After a right answer that is the number as typed, its unrounded value, or anything between;
        a `lean` of 1 takes only the first, and -1 only the second. After a wrong answer it is the
        number as typed, give or take the digits that rounding it would hide.
        """
        true, typed, step = working[name], self.typed[name], self.part_bands.graph[name]
        if step.kind == "direction":
            true = true.where(orientation(true.cells, typed.values) > 0, -true)
        two_decimals = self.is_key_rounded(name) & typed.has_two_decimals
        rounded = self.is_key_rounded(name, FEWEST_FIGURES) & self._has_figures(name)
        rounded |= two_decimals | self._within_bounds(name, self.keys[name])
        right = self.correct[name] | rounded
        inside_bounds = np.fmin(np.fmax(true.cells, typed.above * 1.001), typed.below * 0.999)
        values = np.where(np.isnan(typed.values), inside_bounds, typed.values)
        half_gap = (values - true.cells) / 2
        units = self.keys[name].precision.typed_unit(values)
        hidden = np.minimum(typed.rounded_to, units) * (step.kind != "count")
        # A number of one figure, such as 2 or 100, is taken to mean just that.
        is_round = typed.rounded_to > _CLEARLY * figure_unit(values, FEWEST_FIGURES)
        hidden = np.where(np.isnan(typed.values) | (values == 0) | (is_round & ~right), 0, hidden)
        # A correct answer may hide digits too, if the student came to it by a rough route or from
        # their own rounded answers.
        own = computed()
        astray = np.abs(own.cells - true.cells) + own.radius() - true.radius()
        astray = np.fmax(astray, self.part_bands.rough_radius(name))
        hidden = np.where(self.correct[name], np.minimum(hidden, astray), hidden)
        doubt = np.abs(half_gap) * (lean == 0) + hidden
        between = true.shifted(half_gap * (1 + lean)).widened(doubt)
        middle = values + np.sign(values) * hidden * _HIDDEN_MIDDLE
        carried = between.where(right, Rounded(true.rounding, middle, hidden * _HIDDEN_REACH))
        carried = carried.where(typed.is_given, own)
        return carried.where(working.is_valid(name, carried) | right, true)
