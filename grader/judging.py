"""The verdicts, for a batch of students' answers to one exercise.

Every test is an array with a cell for each box and a last axis of students.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..exercises.papers import Papers
from ..solutions.bands import Band, Precision, figure_unit, orientation
from ..solutions.readings import OwnWorking, Slips, Working
from ..solutions.rounded import Rounded
from ..solutions.value import Array, by_variant, in_any_cell
from .reading import Cell, Reading

# A band that follows from odd answers can be as wide as it likes; beyond this it proves nothing.
_WIDEST_FOLLOWED = 0.2
# The loosest bound that counts as a p-value, as in "p < .001".
_SMALL_P = 0.001
_NO_READING = Reading(np.nan, 0, 0)


class Typed(NamedTuple):
    """The numbers in a part's boxes; NaN where there is none. A `bound` is -1 for < and 1 for >."""

    values: Array
    units: Array
    rounded_to: Array
    bound: Array


class Findings(NamedTuple):
    """`mistakes` has the cells that each known mistake explains, by its sentence."""

    verdicts: Array
    mistakes: dict[str, Array]
    rounded_early: Array
    as_percentage: Array


def _nearest(cell: Cell, key: float) -> Reading:
    """Of two fair readings, such as 1.25 and 1250 for `1,250`, the one that the student meant."""
    if len(cell.readings) < 2:
        return cell.readings[0] if cell.readings else _NO_READING
    return min(cell.readings, key=lambda r: abs(r.value - key) / (abs(r.value) + abs(key) or 1))


class Judge:
    """`cells` has each student's boxes for each numeric part. `wrong` is who typed a wrong one."""

    def __init__(self, papers: Papers, cells: Mapping[str, Sequence[Sequence[Cell]]]) -> None:
        self.papers, self.precision = papers, papers.exercise.precision
        self.keys = {name: papers.band(name) for name in cells}
        self.typed = {name: self._read(name, boxes) for name, boxes in cells.items()}
        self.correct = {name: self._meets(name, self.keys[name]) for name in cells}
        self.wrong = {
            name: in_any_cell(~self.correct[name] & ~np.isnan(typed.values))
            for name, typed in self.typed.items()
        }
        self.own = OwnWorking(papers.true, self.typed, self._carry)
        self._slips = [Slips(papers.true, self.typed), Slips(papers.true, self.typed, self.own)]

    def _read(self, name: str, students: Sequence[Sequence[Cell]]) -> Typed:
        centre = self.keys[name].centre
        readings = [
            _nearest(cell, key)
            for boxes, keys in zip(students, by_variant(centre).T.tolist(), strict=True)
            for cell, key in zip(boxes, keys, strict=True)
        ]
        table = np.array(
            [(r.value, r.unit, (r.relation == ">") - (r.relation == "<")) for r in readings]
        )
        values, written, bound = table.reshape(len(students), -1, 3).T.reshape(3, *centre.shape)
        # Final zeros of a whole number may only hold places: 1200 can be 1234 rounded.
        figures = np.array([r.figures for r in readings]).reshape(len(students), -1).T
        rounded_to = np.where(written > 0, figure_unit(values, figures.reshape(centre.shape)), 0)
        return Typed(values, self.precision.typed_unit(values), rounded_to, bound)

    def _facing(self, name: str, band: Band) -> Band:
        is_direction = self.papers.graph[name].kind == "direction"
        return band.flipped_towards(self.typed[name].values) if is_direction else band

    def _meets(self, name: str, band: Band) -> Array:
        typed, band = self.typed[name], self._facing(name, band)
        small = (typed.bound < 0) & (typed.values <= _SMALL_P) & (band.centre < typed.values)
        return np.where(typed.bound == 0, band.accepts(typed.values, typed.units), small)

    def _roughly_meets(self, name: str, band: Band) -> Array:
        """Whether the answer is a value in the band, given with too few figures."""
        typed, band = self.typed[name], self._facing(name, band)
        if band.strict:
            return np.zeros(typed.values.shape, dtype=bool)
        too_coarse = typed.rounded_to > self.precision.unit(typed.values) * 1.5
        by_figures = band._replace(precision=Precision())
        rounded = (
            too_coarse & (typed.values != 0) & by_figures.rounds_to(typed.values, typed.rounded_to)
        )
        true_bound = (typed.bound * (band.centre - typed.values) > 0) & (typed.values > 0)
        return np.where(typed.bound == 0, rounded, true_bound & (typed.values <= 0.1))

    def _carry(self, name: str, computed: Callable[[], Rounded]) -> Rounded:
        """What later steps may have used: the number as typed, its unrounded value, or between."""
        true, typed, step = self.papers.true[name], self.typed[name], self.papers.graph[name]
        if step.kind == "direction":
            true = true.where(orientation(true.cells, typed.values) > 0, -true)
        right = self.correct[name] | self._roughly_meets(name, self.keys[name])
        missing = np.isnan(typed.values) | (typed.bound != 0)
        values = np.where(missing, true.cells, typed.values)
        half_gap = (values - true.cells) / 2
        # A wrong answer hides digits that were rounded away, or cut off.
        hidden = np.minimum(typed.rounded_to, typed.units) * (step.kind != "count")
        hidden = np.where(missing | (values == 0), 0, hidden)
        between = true.shifted(half_gap).widened(np.abs(half_gap) + hidden * ~self.correct[name])
        own = Rounded(true.paper, values + np.sign(values) * hidden / 4, hidden * 0.75)
        carried = between.where(right, own)
        if missing.any():
            carried = computed().where(missing & ~right, carried)
        return carried.where(self.papers.true.is_valid(name, carried) | right, true)

    def _is_trivial(self, name: str) -> Array:
        """Whether the answer only repeats a wrong earlier one, or is 0, in every box."""
        values, key = self.typed[name].values, self.keys[name].centre
        first = by_variant(values)[0]
        repeats = first == 0
        for source in self.own.sources(name):
            # Where the right answers repeat too (a mean square with 1 df), repeating is the work.
            differs = ~np.isclose(by_variant(self.keys[source].centre), by_variant(key)[0])
            copied = (by_variant(self.typed[source].values) == first) & differs
            repeats = repeats | (copied & ~by_variant(self.correct[source])).any(axis=0)
        return repeats & (by_variant(values) == first).all(axis=0)

    def _followed_bands(self, name: str) -> list[Band]:
        key, bands = self.keys[name], []
        for way in self.own.ways(name) if self.own.sources(name) else ():
            band = self.papers.band(name, way)
            size = np.maximum(np.abs(band.centre), np.abs(key.centre))
            limit = np.maximum(_WIDEST_FOLLOWED * size, by_variant(size).max(axis=0) * 0.05)
            bands.append(
                band._replace(radius=np.minimum(band.radius, np.maximum(limit, key.radius)))
            )
        return bands

    @cached_property
    def _careless(self) -> Working:
        return self.papers.working(fewer=2)

    def findings(self, name: str) -> Findings:
        typed, key, correct = self.typed[name], self.keys[name], self.correct[name]
        verdicts = np.where(correct, "correct", "incorrect").astype(object)
        nothing = np.zeros(correct.shape, dtype=bool)
        open_cells = ~correct & ~np.isnan(typed.values)
        if not open_cells.any():
            return Findings(verdicts, {}, nothing, nothing)
        followed, may_follow = self._followed_bands(name), ~self._is_trivial(name)
        follows = np.any([nothing, *(self._meets(name, band) for band in followed)], axis=0)
        verdicts[open_cells & follows & may_follow] = "follow_through"
        open_cells &= verdicts == "incorrect"
        if not open_cells.any():
            return Findings(verdicts, {}, nothing, nothing)
        mistakes = self._mistakes(name, open_cells, may_follow)
        explained = np.any([nothing, *mistakes.values()], axis=0)
        rough = np.any([nothing, *(self._roughly_meets(name, band) for band in followed)], axis=0)
        rough = open_cells & (self._roughly_meets(name, key) | rough & may_follow)
        # Beside wrong boxes that have enough figures, a short one is wrong too, and only ends in 0.
        full_length = typed.rounded_to < self.precision.unit(typed.values) * 1.5
        verdicts[rough & ~in_any_cell(open_cells & ~rough & full_length)] = "imprecise"
        verdicts[explained] = "mistake"
        unexplained = open_cells & (verdicts == "incorrect")
        early = nothing
        if unexplained.any() and not key.strict and not self.precision.software:
            careless = self.papers.band(name, self._careless[name])
            careless = careless._replace(
                radius=np.minimum(careless.radius, 0.1 * np.abs(key.centre))
            )
            early = unexplained & self._meets(name, careless)
        percentage = unexplained & (np.abs(key.centre) <= 1) & key.accepts(typed.values / 100)
        return Findings(verdicts, mistakes, early, percentage & (typed.values != 0))

    def _mistakes(self, name: str, open_cells: Array, may_follow: Array) -> dict[str, Array]:
        found: dict[str, Array] = {}
        for slips in self._slips[: 2 if self.own.sources(name) else 1]:
            for mistake, band in self.papers.mistakes(name, slips):
                fits = self._meets(name, band) & (may_follow | (slips.own is None))
                if self.papers.graph[name].kind == "direction":
                    # The signs are the whole point of a direction, so a wrong one earns nothing.
                    explained = fits.all(axis=0) & open_cells.any(axis=0) & np.ones_like(fits)
                else:
                    # One box of many can meet a mistake by chance, so most wrong boxes must.
                    explained = fits & open_cells
                    explained &= 2 * by_variant(explained).sum(axis=0) >= by_variant(
                        open_cells
                    ).sum(axis=0)
                if explained.any():
                    found[mistake.say] = found.get(mistake.say, False) | explained
        return found

    def options_that_follow(self, name: str) -> Array:
        """For each option of a choice, whether the student's own answers lead to it."""
        follows = np.zeros(self.papers.true[name].cells.shape, dtype=bool)
        for way in self.own.ways(name) if self.own.sources(name) else ():
            # Answers that make every option right, such as equal hat values, decide nothing.
            follows |= (way.cells + way.radius() > 0.5) & ~(way.cells > 0.5).all(axis=0)
        return follows
