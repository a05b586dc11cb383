"""Where an axis ends and has its ticks, and what they read."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from math import ceil, floor, log10

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ...solutions.translation.numbers import local_numbers
from .shapes import Scale

_MARGIN = 0.07
_SMALLEST_IN_FULL, _LARGEST_IN_FULL = 1e-5, 1e12
# A space groups digits in every language, where a comma is a decimal point in many.
_SIGNS = str.maketrans(",-", "\xa0−")


def limits(scale: Scale, drawn: Iterable[ArrayLike]) -> tuple[float, float]:
    """The ends of an axis that shows these values, with a margin."""
    values = np.concatenate([scale.reaches, *drawn])
    values = values[np.isfinite(values)]
    low, high = _locator(1, False).nonsingular(
        *(values.min(), values.max()) if len(values) else (0, 0)
    )
    margin = _MARGIN * (high - low)
    return 0 if scale.counts else low - margin, high + margin


@cache
def _locator(most: int, whole: bool) -> MaxNLocator:
    return MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole)


def ticks(scale: Scale, low: float, high: float, most: int) -> dict[float, str]:
    """The text at each tick between `low` and `high`. `most` is roughly how many are wanted."""
    if scale.names is not None:
        return dict(enumerate(scale.names, 1))
    if scale.dated:
        return _dates(ceil(low), floor(high), most)
    unit = scale.unit or 1
    locator = _locator(most, bool(scale.unit))
    places = [float(place) * unit for place in locator.tick_values(low / unit, high / unit)]
    step = places[1] - places[0]
    places = [place for place in places if max(low, scale.least) <= place <= high]
    return {place: _number(place, step, max(-low, high)) for place in places}


def _number(value: float, step: float, largest: float) -> str:
    """Ticks have the decimals that their step needs, so that no two read alike."""
    digits, power = f"{step:.2e}".split("e")
    last_place = int(power) - len(digits.rstrip("0")) + len("1.")
    value = round(value, -last_place) + 0.0
    if not _SMALLEST_IN_FULL <= largest < _LARGEST_IN_FULL:
        text = f"{value:.{max(0, floor(log10(largest)) - last_place)}e}" if value else "0"
    else:
        # Four digits stay together, since they may be a year.
        text = f"{value:{',' if largest >= 10_000 else ''}.{max(0, -last_place)}f}"
    return local_numbers(text.translate(_SIGNS))


def _dates(first: int, last: int, most: int) -> dict[float, str]:
    """Days, or else the starts of months or years, written as 2024-03-31, 2024-03 or 2024."""
    start, end = date.fromordinal(first), date.fromordinal(last)
    for step in (1, 2, 3, 7, 14, 21):
        if (last - first) // step < most:
            return {day: str(date.fromordinal(day)) for day in range(first, last + 1, step)}
    months = range(12 * start.year + start.month - (start.day == 1), 12 * end.year + end.month)
    steps = (1, 2, 3, 6, *(12 * years for years in (1, 2, 5, 10, 20, 50, 100)))
    step = next((step for step in steps if len(months) <= most * step), steps[-1])
    days = (date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0)
    return {day.toordinal(): f"{day:%Y-%m}" if step < 12 else str(day.year) for day in days}
