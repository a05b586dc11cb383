"""The variants that lint has drawn of one exercise, with their problems and answers."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from math import prod
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from ...exercises.load.text import plots_shown
from ...exercises.part_bands import PartBands
from ...exercises.present.plaintext import plain
from ...exercises.present.problem import Presenter, presenters
from ...exercises.records import Exercise, Form, Part, ProblemSet
from ...solutions.language.value import Array, batch_size, by_variant
from ...solutions.steps.graph import upstream
from .origins import Origin
from .survey import Survey

Own = TypeVar("Own")

SOLUTIONS = 50
"""So many variants have their whole worked solution laid out."""


def as_on_the_sheet(exercise: Exercise) -> Exercise:
    """The exercise without its conclusion, or the plots that only the conclusion shows."""
    later = set(plots_shown(exercise.conclusion)).difference(plots_shown(exercise.text))
    plots = {name: plot for name, plot in exercise.plots.items() if name not in later}
    return replace(exercise, conclusion="", plots=plots)


class Trial:
    """`variants` are the distinct data among those `drawn`, and each is worked only once."""

    def __init__(self, problem_set: ProblemSet, origin: Origin, survey: Survey) -> None:
        self.problem_set, self.origin, self.survey = problem_set, origin, survey
        self.exercise, self.drawn = survey.exercise, survey.drawn
        firsts: dict[str, int] = {}
        self._first_alike = [firsts.setdefault(repr(own), at) for at, own in enumerate(self.drawn)]
        self.variants = [self.drawn[at] for at in firsts.values()]
        self.faults = [survey.faults[text] for text in firsts]
        self.notes: list[str] = []

    @cached_property
    def solved(self) -> list[tuple[Presenter, int]]:
        """The first variants, whose exact keys are checked. They are fewer if the working is long.

        Everything else is judged in floating point, which costs far less, on all the variants.
        """
        exercise = self.exercise
        true = PartBands(exercise, self.variants[:1]).true
        steps = upstream(exercise.graph, exercise.asked, main_only=True).union(exercise.asked)
        count = max(SOLUTIONS, batch_size(sum(prod(true[name].shape) for name in steps)))
        return presenters(exercise, self.variants[:count])

    @cached_property
    def places(self) -> list[tuple[Presenter, int]]:
        rest = self.variants[len(self.solved) :]
        return [*self.solved, *presenters(as_on_the_sheet(self.exercise), rest)]

    @cached_property
    def batches(self) -> list[Presenter]:
        return batches_of(self.places)

    def _each_draw(self, of_batch: Callable[[Presenter], Sequence[Own]]) -> list[Own]:
        found = {presenter: of_batch(presenter) for presenter in self.batches}
        places = dict(zip(dict.fromkeys(self._first_alike), self.places, strict=True))
        return [
            found[presenter][row] for presenter, row in map(places.__getitem__, self._first_alike)
        ]

    @cached_property
    def bands(self) -> dict[str, list[Array]]:
        """For each numeric part and each draw, a row of the boxes' keys and one of their radii."""

        def rows(name: str, presenter: Presenter) -> list[Array]:
            band = presenter.part_bands.band(name)
            return list(np.stack([by_variant(band.centre).T, by_variant(band.radius).T], axis=1))

        return {name: self._each_draw(partial(rows, name)) for name in self.exercise.numeric}

    @cached_property
    def texts(self) -> dict[str, list[list[str]]]:
        """For each other step that is asked and each draw, the options or words that are right."""

        def right(part: Part, presenter: Presenter) -> list[list[str]]:
            return [list(map(plain, answer.shown)) for answer in presenter.answers_to(part)]

        parts = self.exercise.parts_of(Form.CHOICE, Form.TICKS, Form.WORD)
        return {part.name: self._each_draw(partial(right, part)) for part in parts}


def batches_of(places: Sequence[tuple[Presenter, int]]) -> list[Presenter]:
    return list(dict.fromkeys(presenter for presenter, _ in places))
