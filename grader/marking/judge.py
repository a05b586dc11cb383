"""The verdicts on numbers, for a batch of students' answers to one exercise.

Every test is an array with a cell for each box and a last axis of students.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from ...exercises.part_bands import EARLY_IF_CAREFUL, EARLY_IF_HASTY, EARLY_WITH_WORK, PartBands
from ...solutions.language.value import Array, by_variant, in_any_cell, in_every_cell
from ...solutions.rounding.arithmetic import Rounded, agree
from ...solutions.rounding.bands import on_grid
from ...solutions.rounding.follow_through import MAX_WAYS, OwnWorking
from ...solutions.rounding.mistakes import MistakenWorking
from ...solutions.rounding.working import Working
from ...solutions.steps.step import Remark
from ..reading import Cell
from .answers import TypedAnswers


class Findings(NamedTuple):
    """`mistakes` has the boxes that each known mistake explains.

    The boxes that `need_work` keep their credit only if the answers show work on the student's own
    data. They follow from wrong answers, or only `just` come near enough to the key.
    """

    verdicts: Array
    mistakes: dict[Remark, Array]
    need_work: Array
    just: Array
    as_percentage: Array


class Judge:
    """`cells` has each student's boxes for each numeric part."""

    def __init__(
        self, part_bands: PartBands, cells: Mapping[str, Sequence[Sequence[Cell]]]
    ) -> None:
        self.part_bands, self.cells = part_bands, cells
        self.answers = answers = TypedAnswers(part_bands, cells)
        self.keys, self.typed, self.correct = answers.keys, answers.typed, answers.correct
        self.own = self._from_own_answers(part_bands.true)
        self._mistaken = [MistakenWorking(part_bands.true, self.typed, o) for o in (None, self.own)]

    def _from_own_answers(
        self, working: Working, lean: int = 0, most_ways: int = MAX_WAYS
    ) -> OwnWorking:
        carry = partial(self.answers.carry, working, lean=lean)
        return OwnWorking(working, self.typed, carry, most_ways)

    @cached_property
    def _ends(self) -> list[OwnWorking]:
        return [self._from_own_answers(self.part_bands.true, lean) for lean in (1, -1)]

    @cached_property
    def _early(self) -> OwnWorking:
        return self._from_own_answers(self.part_bands.early, most_ways=1)

    @cached_property
    def findings(self) -> dict[str, Findings]:
        return {name: self._findings(name) for name in self.typed}

    def ways(self, name: str) -> list[Rounded]:
        """What a step comes to from the students' own answers, if any of them lead to it."""
        return self.own.ways(name) if self.own.sources(name) else []

    def has_wrong_source(self, name: str) -> Array:
        """For each student, whether an answer that this step is computed from is wrong."""
        nobody = np.zeros(len(self.part_bands.variants), dtype=bool)
        return np.any([nobody, *(self.answers.wrong[n] for n in self.own.sources(name))], axis=0)

    def _findings(self, name: str) -> Findings:
        answers, typed, key = self.answers, self.typed[name], self.keys[name]
        verdicts = np.where(self.correct[name], "correct", "incorrect").astype(object)
        nothing = np.zeros(verdicts.shape, dtype=bool)

        def still_open() -> Array:
            return (verdicts == "incorrect") & typed.is_given

        if not still_open().any():
            return Findings(verdicts, {}, nothing, nothing, nothing)
        may_follow, after_wrong = ~self._is_trivial(name), self.has_wrong_source(name)
        follows = self._follows(name, still_open()) & may_follow
        verdicts[follows] = "follow_through"
        mistakes = self._mistakes(name, still_open() & ~answers.is_key_rounded(name), may_follow)
        verdicts[np.any([nothing, *mistakes.values()], axis=0)] = "mistake"
        need_work, just = follows & after_wrong, nothing
        if still_open().any() and not key.strict:
            verdicts[still_open() & self.is_near(name)] = "imprecise"
            just = self._just_near(name, still_open(), may_follow & after_wrong)
            verdicts[just] = "imprecise"
        percentage = still_open() & (np.abs(key.centre) <= 1) & key.accepts(typed.values / 100)
        return Findings(
            verdicts, mistakes, need_work | just, just, percentage & (typed.values != 0)
        )

    def _is_trivial(self, name: str) -> Array:
        """Whether one number in every box shows no work: 0, a filler, or a list gone flat."""
        values, key = by_variant(self.typed[name].values), by_variant(self.keys[name].centre)
        first = values[0]
        is_filler = self.has_wrong_source(name)
        for source in self.own.sources(name):
            # Sometimes the right answers are equal too, as a mean square with 1 df equals its sum
            # of squares. Typing the same number twice is then no sign of filling boxes.
            differs = in_any_cell(~agree(self.keys[source].centre, key[0]))
            same = in_every_cell(self.typed[source].values == first) & differs
            is_filler &= same | ~self.answers.wrong[source]
        flattened = in_any_cell(~agree(key, key[0]))
        is_zero = (first == 0) & (self.part_bands.graph[name].kind != "probability")
        return (is_zero | flattened | is_filler) & in_every_cell(values == first)

    def _follows(self, name: str, open_cells: Array) -> Array:
        follows, cut = np.zeros_like(open_cells), np.zeros_like(open_cells)
        for way in self.ways(name):
            if (near := self.answers.could_meet(name, way) & open_cells).any():
                band = self.part_bands.followed_band(name, way)
                follows |= self.answers.meets(name, band) & self._has_its_width(name, way)
                cut |= near & (band.radius < way.radius())
        # A band is cut short if the span from typed to unrounded answers makes it too wide. The
        # student may still have used either end of that span throughout.
        for way in (way for own in self._ends for way in own.ways(name)) if cut.any() else ():
            meets = self.answers.meets(name, self.part_bands.followed_band(name, way))
            follows |= cut & meets & self._has_its_width(name, way)
        return follows & open_cells

    def _has_its_width(self, name: str, way: Rounded) -> Array:
        """A rounded centre moves both ends of an interval alike, so it excuses no wrong margin."""
        if self.part_bands.graph[name].kind != "interval":
            return np.ones(1, dtype=bool)
        ends = self.typed[name].values
        width = way.arranged(lambda cells: cells[1]) + -way.arranged(lambda cells: cells[0])
        room = width.radius() + self.keys[name].unit(ends).sum(axis=0)
        return ~(np.abs(ends[1] - ends[0] - width.cells) > room)

    def _just_near(self, name: str, open_cells: Array, may_follow: Array) -> Array:
        """What only very early rounding explains, or early rounding on top of a wrong answer."""
        if not open_cells.any():
            return open_cells
        widest = self._widest_early(name, EARLY_WITH_WORK)
        near = self.answers.nearly_meets(name, self.part_bands.near_band(name, widest=widest))
        if (open_cells & may_follow).any():
            way, early = self.own.ways(name)[0], self._early.ways(name)[0]
            band = self.part_bands.near_band(name, way, early, widest)
            near |= self.answers.nearly_meets(name, band) & may_follow
        return near & open_cells

    def _widest_early(self, name: str, if_hasty: float) -> Array:
        others = [own for other, own in self._careful.items() if other != name]
        return np.where(np.any(others, axis=0), EARLY_IF_CAREFUL, if_hasty)

    @cached_property
    def _careful(self) -> dict[str, Array]:
        """For each part, who has a correct answer that work at two decimals cannot have given."""
        return {
            name: in_any_cell(self.correct[name] & ~on_grid(typed.values, np.array(0.01)))
            for name, typed in self.typed.items()
        }

    def is_near(self, name: str) -> Array:
        widest = self._widest_early(name, EARLY_IF_HASTY)
        return self.answers.nearly_meets(name, self.part_bands.near_band(name, widest=widest))

    def _mistakes(self, name: str, open_cells: Array, may_follow: Array) -> dict[Remark, Array]:
        found: dict[Remark, Array] = {}
        workings = self._mistaken[: 2 if self.own.sources(name) else 1] if open_cells.any() else []
        for working in workings:
            for mistake, value in working.at(name):
                if not (self.answers.could_meet(name, value) & open_cells).any():
                    continue
                band = self.part_bands.mistake_band(name, value)
                fits = self.answers.meets(name, band) & (may_follow | (working.own is None))
                # On some data a wrong formula gives the right value, and then explains nothing.
                right = working.own.ways(name)[0].cells if working.own else self.keys[name].centre
                fits &= in_any_cell(~agree(band.centre, right))
                if (explained := self._explained(name, fits, open_cells)).any():
                    lesson = Remark("", mistake.say, made_in=mistake.made_in)
                    found[lesson] = found.get(lesson, False) | explained
        return found

    def _explained(self, name: str, fits: Array, open_cells: Array) -> Array:
        if self.part_bands.graph[name].kind == "direction":
            # The signs are the whole point of a direction, so a wrong one earns nothing.
            return fits.all(axis=0) & open_cells.any(axis=0) & np.ones_like(fits)
        # One box of many can meet a mistake by chance, so at least half of the wrong boxes must.
        explained, wrong = (by_variant(own).sum(axis=0) for own in (fits & open_cells, open_cells))
        return fits & open_cells & (2 * explained >= wrong)
