"""Each student's exercises, solved in batches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...solutions.language.evaluate import numbers_in
from ...solutions.language.value import batch_size
from ...solutions.translation import speaking
from ..io.parallel import CHUNK
from ..present.problem import Presenter, Problem, Solution, presenters
from ..records import Assignment, Enrolment


class Hand(NamedTuple):
    """One student's exercises, each as the presenter that holds it and its row there."""

    enrolment: Enrolment
    places: list[tuple[Presenter, int]]

    def problems(self) -> list[Problem]:
        return [presenter.problem(row) for presenter, row in self.places]

    def solutions(self) -> list[Solution]:
        return [presenter.solution(row) for presenter, row in self.places]


def hands(assignment: Assignment, student_ids: Sequence[str] | None = None) -> Iterator[Hand]:
    """Each student's hand, solved a chunk at a time so that memory does not grow with the class."""
    names = list(assignment.students if student_ids is None else student_ids)
    first = [v.given for name in names[:1] for v in assignment.students[name].variants.values()]
    size = min(CHUNK, batch_size(max(map(numbers_in, first), default=0)))
    for start in range(0, len(names), size):
        chunk = [Hand(assignment.students[name], []) for name in names[start : start + size]]
        for exercise in assignment.problem_set.exercises:
            holders = [hand for hand in chunk if exercise.id in hand.enrolment.variants]
            variants = [hand.enrolment.variants[exercise.id].given for hand in holders]
            with speaking(assignment.problem_set.language):
                places = presenters(exercise, variants)
            for hand, place in zip(holders, places, strict=True):
                hand.places.append(place)
        yield from chunk
