"""Whether a student's answers show work on their own data, which follow-through needs.

Without this, invented numbers that agree with each other would earn most of an exercise. An answer
is evidence if the student's data explain it and other data seldom would. The other data are the
exercise's fixed sample, so a mark never depends on who else is in the class.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import prod

import numpy as np

from ...exercises.part_bands import PartBands
from ...exercises.records import Exercise
from ...solutions.language.value import Array, by_variant, in_any_cell, in_even_batches
from ...solutions.steps.graph import upstream
from .judge import Findings, Judge

_EXPLAINED = ("correct", "follow_through", "mistake", "imprecise")
# An answer weighs as much as one unexplained answer if it fits at most this share of the sample,
# and twice as much if it fits none. A list is tried on the sample whole, and weighs by the share of
# its boxes that are explained.
_RARE, _UNIQUE_WEIGHT = 0.25, 2
_LEAST_EVIDENCE = 0.5
_PAIRS_AT_ONCE = 240


class SampleKeys:
    """What each part accepts on the exercise's sample. It is worked out once, if it is needed."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    @cached_property
    def batches(self) -> list[dict[str, tuple[Array, Array]]]:
        return [keys for _, keys in in_even_batches(self._ends, len(self.exercise.sample))]

    def _ends(self, rows: list[int]) -> dict[str, tuple[Array, Array]]:
        bands = PartBands(self.exercise, [self.exercise.sample[row] for row in rows])
        return {name: bands.band(name).reach() for name in self.exercise.numeric}


def shows_work(judge: Judge, asking: Array, sample: SampleKeys) -> Array:
    """For each of the students who are `asking`, whether the evidence outweighs what is wrong."""
    if not asking.any():
        return asking
    needed = np.maximum(_LEAST_EVIDENCE, _total(judge, lambda name: _unexplained(judge, name)))
    needed -= 1e-9
    if not judge.part_bands.exercise.sample:
        return _total(judge, lambda name: _weight_by_graph(judge, name)) >= needed
    # Right answers are quick to weigh, and settle most cases.
    evidence = _total(judge, lambda name: _weight_of_right(judge, name, sample))
    at_most = evidence + _total(judge, lambda name: _UNIQUE_WEIGHT * _others(judge, name))
    if len(rows := np.flatnonzero(asking & (evidence < needed) & (at_most >= needed))):
        fits = _fits_on_sample(judge, rows)
        evidence += _total(judge, lambda name: _weight(judge, fits[name]) * _others(judge, name))
    return evidence >= needed


def _total(judge: Judge, weigh: Callable[[str], Array]) -> Array:
    nothing = np.zeros(len(judge.part_bands.variants))
    return sum((by_variant(weigh(name)).mean(axis=0) for name in judge.typed), nothing)


def _unexplained(judge: Judge, name: str) -> Array:
    is_wrong = (judge.findings[name].verdicts == "incorrect") & judge.typed[name].is_given
    # With a sample, a round number is too likely to be a lucky guess to be excused.
    is_excused = judge.answers.is_key_rounded(name) & (not judge.part_bands.exercise.sample)
    return is_wrong & ~is_excused


def _others(judge: Judge, name: str) -> Array:
    """The boxes that the data explain, though they are not correct."""
    found = judge.findings[name]
    return np.isin(found.verdicts, _EXPLAINED[1:]) & ~found.just


def _weight(judge: Judge, fits: Array) -> Array:
    is_rare = fits <= _RARE * len(judge.part_bands.exercise.sample)
    return np.where(fits == 0, _UNIQUE_WEIGHT, is_rare)


def _weight_by_graph(judge: Judge, name: str) -> Array:
    """With no sample, as for fixed data, an answer counts if it takes a given to reach it."""
    graph, found = judge.part_bands.graph, judge.findings[name]
    behind = upstream(graph, [name], stop=judge.typed, main_only=True)
    reads_data = any(not graph[own].routes for own in behind)
    counts = np.isin(found.verdicts, _EXPLAINED) & (reads_data | ~found.need_work) & ~found.just
    is_easy_to_guess = judge.typed[name].is_bound | (graph[name].kind == "count")
    return counts * np.where(is_easy_to_guess & judge.correct[name], 1, _UNIQUE_WEIGHT)


def _weight_of_right(judge: Judge, name: str, sample: SampleKeys) -> Array:
    # A bound, or a direction with its sign turned, stands for the key.
    typed, key = judge.typed[name], judge.keys[name].centre
    flipped = judge.part_bands.graph[name].kind == "direction"
    values = np.where(np.isnan(typed.values) | flipped, key, typed.values)[..., None]
    fits, unweighed = np.zeros(key.shape[-1]), ~judge.correct[name][..., None]
    for low, high in (keys[name] for keys in sample.batches):
        if low.shape[:-1] == key.shape[:-1]:
            low, high = low[..., None, :], high[..., None, :]
            inside = ((low - 1e-12 <= values) & (values <= high + 1e-12)) | unweighed
            fits += inside.all(axis=tuple(range(key.ndim - 1))).sum(axis=-1)
    return _weight(judge, fits) * judge.correct[name]


def _fits_on_sample(judge: Judge, rows: Array) -> dict[str, Array]:
    """For each part and student, how many of the sample explain as many boxes in the same way.

    Which boxes they are does not count, since chance picks other ones on other data.
    """
    fits = {name: np.zeros(len(judge.part_bands.variants)) for name in judge.typed}
    for owners, findings in _judged_on_sample(judge, rows):
        for name, found in findings.items():
            own, counted = (
                judge.findings[name].verdicts[..., owners],
                _others(judge, name)[..., owners],
            )
            alike = found.verdicts == "correct"
            for verdict in _EXPLAINED[1:]:
                alike |= (found.verdicts == verdict) & in_any_cell(counted & (own == verdict))
            as_many = by_variant(alike).sum(axis=0) >= by_variant(counted).sum(axis=0)
            np.add.at(fits[name], owners, as_many)
    return fits


def _judged_on_sample(
    judge: Judge, rows: Array
) -> Iterator[tuple[Sequence[int], dict[str, Findings]]]:
    exercise = judge.part_bands.exercise
    pairs = [(int(row), given) for row in rows for given in exercise.sample]

    def work(places: list[int]) -> dict[str, Findings]:
        others = PartBands(exercise, [pairs[place][1] for place in places])
        cells = {
            name: [boxes[pairs[place][0]] for place in places]
            for name, boxes in judge.cells.items()
            if prod(others.true[name].shape) == len(boxes[0])
        }
        return Judge(others, cells).findings

    for places, other in in_even_batches(work, len(pairs), _PAIRS_AT_ONCE):
        yield [pairs[place][0] for place in places], other
