"""The verdicts, for a batch of students' answers to one exercise.

Every test is an array with a cell for each box and a last axis of students.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..exercises.papers import Papers
from ..solutions.bands import Band
from ..solutions.readings import OwnWorking, Slips, Working
from ..solutions.rounded import agree
from ..solutions.value import Array, by_variant, in_any_cell
from .reading import Cell
from .typed import TypedAnswers

# A band that follows from odd answers can be as wide as it likes; beyond this it proves nothing.
_WIDEST_FOLLOWED = 0.2


class Findings(NamedTuple):
    """`mistakes` has the cells that each known mistake explains, by its sentence."""

    verdicts: Array
    mistakes: dict[str, Array]
    rounded_early: Array
    as_percentage: Array


class Judge:
    """`cells` has each student's boxes for each numeric part."""

    def __init__(self, papers: Papers, cells: Mapping[str, Sequence[Sequence[Cell]]]) -> None:
        self.papers, self.precision = papers, papers.exercise.precision
        self.answers = answers = TypedAnswers(papers, cells)
        self.keys, self.typed, self.correct = answers.keys, answers.typed, answers.correct
        self.own = OwnWorking(papers.true, self.typed, answers.carry)
        self._slips = [Slips(papers.true, self.typed), Slips(papers.true, self.typed, self.own)]

    def _is_trivial(self, name: str) -> Array:
        """Whether the answer only repeats a wrong earlier one, or is 0, in every box."""
        values, key = self.typed[name].values, self.keys[name].centre
        first = by_variant(values)[0]
        repeats = first == 0
        for source in self.own.sources(name):
            # Where the right answers repeat too (a mean square with 1 df), repeating is the work.
            differs = ~agree(by_variant(self.keys[source].centre), by_variant(key)[0])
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
        follows = np.any([nothing, *(self.answers.meets(name, band) for band in followed)], axis=0)
        verdicts[open_cells & follows & may_follow] = "follow_through"
        open_cells &= verdicts == "incorrect"
        if not open_cells.any():
            return Findings(verdicts, {}, nothing, nothing)
        mistakes = self._mistakes(name, open_cells, may_follow)
        explained = np.any([nothing, *mistakes.values()], axis=0)
        rough = np.any(
            [nothing, *(self.answers.roughly_meets(name, band) for band in followed)], axis=0
        )
        rough = open_cells & (self.answers.roughly_meets(name, key) | rough & may_follow)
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
            early = unexplained & self.answers.meets(name, careless)
        percentage = unexplained & (np.abs(key.centre) <= 1) & key.accepts(typed.values / 100)
        return Findings(verdicts, mistakes, early, percentage & (typed.values != 0))

    def _mistakes(self, name: str, open_cells: Array, may_follow: Array) -> dict[str, Array]:
        found: dict[str, Array] = {}
        for slips in self._slips[: 2 if self.own.sources(name) else 1]:
            for mistake, band in self.papers.mistakes(name, slips):
                fits = self.answers.meets(name, band) & (may_follow | (slips.own is None))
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
