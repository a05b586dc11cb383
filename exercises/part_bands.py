"""An exercise worked on paper for a batch of variants: the bands that every marker shares."""

from collections.abc import Sequence
from functools import cached_property, partial
from hashlib import sha256
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from ..solutions.errors import ByhandError
from ..solutions.language.syntax import names_in
from ..solutions.language.value import Array, by_variant
from ..solutions.rounding.arithmetic import Rounded, Rounding
from ..solutions.rounding.bands import Band, figure_unit, on_grid
from ..solutions.rounding.mistakes import MistakenWorking
from ..solutions.rounding.working import ReusingWorking, Working
from ..solutions.steps.meaning import is_end_of_interval, two_terms
from ..solutions.steps.step import Option, Remark, Step
from .faults import Fault
from .load.text import numbered
from .records import Exercise, Given

if TYPE_CHECKING:
    from .present.filling import Filler

# No band reaches further than this share of its value, however rounding could add up.
_WIDEST = 0.06
# The same for a key's band that stayed wide at any number of decimals.
_WIDEST_KEY = 0.02
# Early rounding is taken to be work at two decimals.
_EARLY_DECIMALS = 2
_EARLY = Rounding(_EARLY_DECIMALS, figures=1)
# The share of its size by which that may move an answer: for a student who rounds with care
# elsewhere, for one who does not, and for one who does not but whose work is on their own data.
EARLY_IF_CAREFUL, EARLY_IF_HASTY, EARLY_WITH_WORK = 0.01, 0.05, 0.5
# The share of an interval's margin, which is less than a wrong critical value usually moves it.
_WIDEST_EARLY_MARGIN = 0.025
# Part credit needs this many figures.
FEWEST_FIGURES = 2


class PartBands:
    """Raises `UnevenBatch` unless the variants' givens agree in shape."""

    def __init__(self, exercise: Exercise, variants: Sequence[Given]) -> None:
        self.exercise, self.variants, self.graph = exercise, variants, exercise.graph
        self.parts = {part.name: part for part in exercise.parts if part.mode == "step"}
        self.true = Working(self.graph, variants, exercise.precision.rounding(), self.parts)
        self._slips = MistakenWorking(self.true, self.parts)
        self._keys: dict[str, Band] = {}
        self._rough_radii: dict[str, Array] = {}

    @np.errstate(all="ignore")
    def band(self, name: str, value: Rounded | None = None) -> Band:
        """What a part accepts: for the key, or for another value that the step might take."""
        if value is None:
            if name not in self._keys:
                band = self.band(name, self.true[name])
                # If no number of decimals narrows the band, some route magnifies rounding so
                # much that allowing for it would let wrong answers pass.
                hopeless = Fault("wide", name) in self.exercise.faults
                band = self._bounded(name, band, widest=_WIDEST_KEY) if hopeless else band
                radius = np.maximum(band.radius, self.rough_radius(name))
                self._keys[name] = band._replace(radius=radius, even=True)
            return self._keys[name]
        return Band.of(value, self.graph[name], self.exercise.precision, self.parts[name].tolerance)

    @cached_property
    def _as_stated(self) -> Working:
        asked = self.exercise.precision
        rounding = Rounding(asked.decimals, asked.figures, cuts=True)
        return Working(self.graph, self.variants, rounding)

    def rough_radius(self, name: str) -> Array:
        """How far a step's rough routes can move it, at the precision that the sheet asks."""
        if name not in self._rough_radii:
            step, size = self.graph[name], np.abs(self.true[name].cells)
            radius = np.zeros_like(size)
            if not (self.exercise.precision.software or self.parts[name].tolerance):
                for route in step.rough_routes:
                    value = self._as_stated.run(step, route, self._as_stated.__getitem__)
                    radius = np.fmax(radius, value.radius())
            self._rough_radii[name] = np.minimum(radius, _WIDEST_KEY * size)
        return self._rough_radii[name]

    @cached_property
    def early(self) -> Working:
        """The working of a student who rounds far earlier than the sheet asks."""
        decimals = None if self.exercise.precision.software else _EARLY_DECIMALS
        return Working(self.graph, self.variants, Rounding(decimals, figures=1))

    @np.errstate(all="ignore")
    def near_band(
        self,
        name: str,
        value: Rounded | None = None,
        early: Rounded | None = None,
        widest: Array | float = EARLY_IF_CAREFUL,
    ) -> Band:
        """What earns part of the marks: too few figures, or what early rounding explains.

        It lies around the key, or around another `value` with its `early` rounded twin. An answer
        in it also needs `FEWEST_FIGURES`.
        """
        band = self.band(name) if value is None else self.followed_band(name, value)
        if band.strict:
            return band
        last_rounding = _EARLY.half_unit(band.centre)
        moved = (early or self.early[name]).radius()
        moved = moved if last_rounding is None else np.maximum(moved, last_rounding)
        moved = np.fmin(moved, widest * self._sizes(name, band))
        wide = band._replace(radius=moved)
        coarse = partial(_coarse_unit, band, self.graph[name])
        ends = [*wide.rounded_ends(band.unit), *band.rounded_ends(coarse)]
        radius = np.abs(np.stack(ends) - band.centre).max(axis=0)
        if (term := self.small_term(name)) is not None:
            share = _WIDEST_EARLY_MARGIN if self.has_margin(name) else widest
            radius = np.minimum(radius, share * term)
        least = np.abs(np.stack(band.reach()) - band.centre).max(axis=0)
        return Band(band.centre, np.maximum(radius, least), band.precision, strict=True)

    def has_margin(self, name: str) -> bool:
        return self.graph[name].kind == "interval" or is_end_of_interval(self.graph, name)

    def small_term(self, name: str) -> Array | None:
        """For each variant, the size of the term that a part's figures must resolve, if any."""
        if self.has_margin(name) or name in dict(self.exercise.precision.part_figures):
            return self.smaller_term(name)
        return None

    def smaller_term(self, name: str) -> Array | None:
        """An interval's margin, or the smaller side of any other sum."""
        step, cells = self.graph[name], self.true[name].cells
        if step.kind == "interval":
            if cells.shape[:-1] != (2,):
                raise ByhandError(f"the interval '{name}' must be [lower, upper].", step.place)
            return np.abs(cells[1] - cells[0]) / 2
        sides = [self.true.compute(node).cells for node in two_terms(step)]
        sizes = [np.broadcast_to(by_variant(np.abs(s)).max(axis=0), cells.shape[-1]) for s in sides]
        if not sizes:
            return None
        return sizes[1] if self.has_margin(name) else np.minimum(*sizes)

    def _sizes(self, name: str, band: Band) -> Array:
        """Each box's size. A small entry of a list is no more precise than the large ones."""
        size = np.abs(band.centre)
        return np.maximum(size, size.max(axis=self.box_axes(name), keepdims=True) / 2)

    def mistakes(self, name: str) -> tuple[list[Remark], Band]:
        """The known mistakes, and what each makes of a part when every earlier part is right.

        The band has a first axis for the mistakes.
        """
        made = list(self._slips.at(name))
        cells, radius = np.empty((2, len(made), *self.true[name].cells.shape))
        for place, (_, value) in enumerate(made):
            cells[place], radius[place] = value.cells, value.radius()
        band = self.mistake_band(name, Rounded(self.true.rounding, cells, radius))
        return [mistake for mistake, _ in made], band

    def mistake_band(self, name: str, value: Rounded) -> Band:
        # A mistake is named even if its whole number was rounded.
        precision = replace(self.exercise.precision, wholes_in_full=False)
        band = Band.of(value, self.graph[name], precision, None)
        return self._bounded(name, band)

    @cached_property
    def others(self) -> list["PartBands"]:
        """The same for each further key that the exercise accepts."""
        return [PartBands(own, self.variants) for own in self.exercise.alternatives()]

    @cached_property
    def _filler(self) -> "Filler":
        # Only texts that hold values need the exact arithmetic, which is slow to load.
        from ..solutions.exact.key import Key
        from .present.filling import Filler

        return Filler(self.exercise, Key.of(self.graph, self.variants))

    def filled(self, text: str, row: int) -> str:
        """A label, hint or option with one student's values in it."""
        return self._filler.markdown(text, row) if "{{" in text else text

    def options(self, name: str, row: int) -> list[tuple[int, Option]]:
        """A choice's options as one student sees them, each with its place in the step's formula.

        Authors tend to write the right option first, so unless the data decide which is right,
        the order is shuffled, by the student's data.
        """
        step, given = self.graph[name], self.variants[row]
        if not step.options:
            naming = self.true[name].shape[0], "Option"
            has_values = any("{{" in text for text in step.rows)
            texts = (
                self._filler.names(step.rows, *naming, row)
                if has_values
                else numbered(step.rows, *naming)
            )
            return list(enumerate(map(Option, texts)))
        options = list(enumerate(step.options))
        if not names_in(step.routes[0]):
            # By the first wording, so that mending a word never changes an option's letter.
            first = [(*option.former, option.text)[0] for option in step.options]
            options.sort(key=lambda pair: sha256(f"{given} {first[pair[0]]}".encode()).digest())
            options.sort(key=lambda pair: pair[1].last and pair[0] + 1)
        return [(place, self._as_shown(option, row)) for place, option in options]

    def _as_shown(self, option: Option, row: int) -> Option:
        if not any("{{" in text for text in (option.text, *option.former)):
            return option
        former = tuple(self.filled(text, row) for text in option.former)
        return replace(option, text=self.filled(option.text, row), former=former)

    def box_axes(self, name: str) -> tuple[int, ...]:
        """The axes along which a part's boxes lie, counted from the end."""
        return tuple(range(-self.true[name].cells.ndim, -1))

    def followed_band(self, name: str, value: Rounded) -> Band:
        """What a part accepts when it is worked from a student's own answers."""
        return self._bounded(name, self.band(name, value), self.band(name))

    def _bounded(
        self, name: str, band: Band, key: Band | None = None, widest: float = _WIDEST
    ) -> Band:
        """Odd inputs, or a route that magnifies rounding, can widen a band beyond any use."""
        if band.strict:
            return band
        size = self._sizes(name, band)
        limit = widest * (size if key is None else np.maximum(size, self._sizes(name, key)))
        least = band.precision.least_radius(band.centre) if key is None else key.radius
        return band._replace(radius=np.minimum(band.radius, np.maximum(limit, least)))

    def reused(self, *, any_right: bool = False) -> Working:
        """The working of a student who may carry on from their own rounded answers.

        Those are the key, rounded or cut off; with `any_right`, whatever is marked correct.
        """

        @np.errstate(all="ignore")
        def reuse(name: str, value: Rounded) -> Rounded:
            if any_right:
                low, high = self.band(name).reach()
                return value.widened(np.maximum(high - value.cells, value.cells - low))
            unit = self.band(name).unit(value.cells)
            if self.graph[name].kind == "probability":
                # Someone who answers .000 goes on from the p-value's first figures, not from 0.
                unit = np.where(value.cells < unit, figure_unit(value.cells, FEWEST_FIGURES), unit)
            exact = on_grid(value.cells, unit) | (self.graph[name].kind == "count")
            return value.widened(np.where(exact, 0, np.abs(value.cells) % unit))

        return ReusingWorking(self.true, reuse)


def _coarse_unit(band: Band, step: Step, values: Array) -> Array:
    """The place to which an answer may be rounded for part of the marks."""
    asked = band.unit(values)
    if step.kind == "probability":
        return np.maximum(asked, 10.0**-_EARLY_DECIMALS)
    if band.precision.answer_decimals is not None:
        return np.maximum(asked, figure_unit(values, FEWEST_FIGURES))
    figures = max(band.precision.answer_figures - 1, FEWEST_FIGURES)
    is_in_full = asked < band.precision.unit(values)
    return np.where(is_in_full, band.precision.unit(values), figure_unit(values, figures))
