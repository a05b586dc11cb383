"""Which typed numbers count as a value: the band, and the roundings of what lies in it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ..language.value import SAME, Array
from ..record import Record
from ..steps.step import Step
from .arithmetic import Rounded, Rounding

MAX_DECIMALS, USUAL_FIGURES = 8, 4
_P_DECIMALS = 3
# Programs work a tail out as 1 minus the rest, so they print any p-value below this as they please.
_P_NOISE = 1e-12

# The band allows for one digit fewer than the sheet asks. So work at the stated precision errs by
# a tenth of the band if it rounds, and by at most this share if it cuts digits off.
_AS_STATED = 0.2
# Added before rounding down, so that float noise cannot decide a tie.
_TIE = 1e-7
# Looking a power of ten up is many times faster than computing it. The first entry underflows to 0.
_LEAST_POWER = -325
_POWERS_OF_TEN = np.array([float(f"1e{power}") for power in range(_LEAST_POWER, 309)])


class Precision(Record, frozen=True):
    """What a sheet tells the student: the `decimals` and `figures` to carry, and how to answer.

    `part_figures` names the parts that must resolve a small term, with the figures that it takes.
    With `wholes_in_full`, an answer that is exactly a whole number may not be rounded.
    """

    decimals: int = 4
    answer_figures: int = 3
    answer_decimals: int | None = None
    software: bool = False
    part_figures: tuple[tuple[str, int], ...] = ()
    wholes_in_full: bool = False
    figures: int = USUAL_FIGURES

    def of_step(self, step: Step) -> "Precision":
        """The precision that is asked for this step."""
        if step.kind == "probability":
            decimals = min(_P_DECIMALS, self.answer_decimals or _P_DECIMALS)
            return replace(self, answer_decimals=decimals)
        if figures := dict(self.part_figures).get(step.name):
            return replace(self, answer_figures=figures, answer_decimals=None)
        return self

    def rounding(self) -> Rounding:
        """The rounding that the band allows for: one digit coarser than the sheet asks."""
        return Rounding(None if self.software else self.decimals - 1, self.figures - 1)

    def unit(self, values: Array) -> Array:
        """The place value of the last digit that an answer of this size must have."""
        if self.answer_decimals is not None:
            return np.full_like(values, 10.0**-self.answer_decimals)
        return figure_unit(values, self.answer_figures)

    def typed_unit(self, values: Array) -> Array:
        """The place to which these answers were rounded. Dropped final zeros are put back."""
        units = self.unit(values)
        for _ in range(10):
            longer = ~on_grid(values, units) & np.isfinite(values)
            if not longer.any():
                break
            units = np.where(longer, units / 10, units)
        return units

    def least_radius(self, centre: Array) -> Array:
        """Room for a valid route that nobody listed, where the listed ones come out exact.

        It is kept under half a unit, so that the neighbours of an exact key are still refused.
        """
        digits = max(self.decimals - 1, self.answer_figures)
        last_place = np.minimum(10.0**-digits, np.where(centre == 0, 1, figure_unit(centre, 3)))
        radius = np.maximum(0.4 * last_place, 0.499 * 10.0**-digits * np.abs(centre))
        return np.where(self.is_held_whole(centre), np.minimum(radius, 0.4), radius)

    def is_held_whole(self, centre: Array) -> Array:
        return on_grid(centre, np.ones(1)) & self.wholes_in_full


class Tolerance(Record, frozen=True):
    """An author's own rule, which replaces the band. The wider of the two applies."""

    absolute: float = 0
    relative: float = 0


def figure_unit(values: Array, figures: int | Array) -> Array:
    """The place value of a number's last figure, when written to so many. It is 0 for 0."""
    with np.errstate(all="ignore"):
        places = np.floor(np.log10(np.abs(values)) + 1e-12) + (1 - figures - _LEAST_POWER)
        return _POWERS_OF_TEN.take(np.fmax(places, 0).astype(np.intp), mode="clip")


def on_grid(values: Array, units: Array) -> Array:
    with np.errstate(all="ignore"):
        steps = values / units
        whole = np.rint(steps)
        # A tiny number is near to the grid's 0 without being on it.
        return (np.abs(steps - whole) < 1e-6) & (whole != 0) | (values == 0)


class Band(NamedTuple):
    """`centre` ± `radius` in each cell, and the roundings of those values unless it is `strict`.

    An `even` band also takes whatever is nearer to its centre than one of those roundings. A key's
    band is even, so that a nearer answer never earns less.
    """

    centre: Array
    radius: Array
    precision: Precision
    strict: bool = False
    even: bool = False

    @staticmethod
    def of(value: Rounded, step: Step, precision: Precision, rule: Tolerance | None) -> "Band":
        centre, precision = value.cells, precision.of_step(step)
        if rule is not None:
            radius = np.maximum(rule.absolute, rule.relative * np.abs(centre))
            return Band(centre, radius, precision, strict=True)
        if step.kind == "count":
            return Band(centre, np.zeros_like(centre), precision, strict=True)
        least = np.maximum(precision.least_radius(centre), _P_NOISE * (step.kind == "probability"))
        return Band(centre, np.maximum(value.radius(), least), precision)

    def near(self, values: Array, slack: Array | float = 0) -> Array:
        """Whether these lie within `slack` of centre ± radius. The edge is inside."""
        noise = SAME * (np.abs(self.centre) + self.radius)
        return np.abs(values - self.centre) <= self.radius + slack + noise

    def accepts(self, values: Array) -> Array:
        low, high = self.reach()
        noise = SAME * (np.abs(self.centre) + self.radius)
        return (low - noise <= values) & (values <= high + noise)

    def unit(self, values: Array) -> Array:
        """The place value of the last digit that is asked for."""
        unit = self.precision.unit(values)
        return np.where(self.precision.is_held_whole(self.centre), np.minimum(unit, 1), unit)

    @np.errstate(all="ignore")
    def reach(self) -> tuple[Array, Array]:
        """The least and the greatest answer accepted. All that lies between is accepted too."""
        if self.strict:
            return self.centre - self.radius, self.centre + self.radius
        low, high = self.rounded_ends(self.unit)
        # Some students cut the last digits off, which moves an answer towards 0.
        size = np.maximum(np.abs(self.centre) - _AS_STATED * self.radius, 0)
        unit = self.unit(size)
        cut_off = np.sign(self.centre) * np.floor(size / unit + _TIE) * unit
        cut_off = np.where(on_grid(self.centre, self.unit(self.centre)), np.nan, cut_off)
        low, high = np.fmin(low, cut_off), np.fmax(high, cut_off)
        if not self.even:
            return low, high
        distance = np.maximum(self.centre - low, high - self.centre)
        return self.centre - distance, self.centre + distance

    @np.errstate(all="ignore")
    def rounded_ends(self, unit_of: Callable[[Array], Array]) -> tuple[Array, Array]:
        """How far out the two ends can be moved by rounding them, to this unit or a finer one."""
        # With the low end's sign turned, both ends move outwards by rounding up.
        ends = furthest = np.stack([self.radius - self.centre, self.radius + self.centre])
        coarsest = unit_of(ends)
        for unit in (coarsest, coarsest / 10, coarsest / 100):
            furthest = np.fmax(furthest, np.floor(ends / unit + 0.5 + _TIE) * unit)
        return -furthest[0], furthest[1]

    def flipped_towards(self, values: Array) -> "Band":
        """The band with each direction, a list or a matrix's column, signed like these values."""
        return self._replace(centre=self.centre * orientation(self.centre, values))


def orientation(directions: Array, values: Array) -> Array:
    """1 or -1 for each direction, whichever brings it nearer to the values."""
    agreement = directions * values
    total = np.nansum(agreement, axis=0) if agreement.ndim > 1 else agreement
    return np.where(total < -SAME, -1.0, 1.0)
