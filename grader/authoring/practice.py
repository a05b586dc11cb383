"""A problem of one's own, marked an answer at a time."""

from ...exercises.handouts.hands import hands
from ...exercises.present.problem import Presenter, Solution
from ...exercises.records import Credit, ProblemSet
from ...exercises.students import Student
from ...exercises.variants.issue import issue
from ..marking.mark import mark
from ..marking.marker import Script
from ..marking.marks import PartMark


class Practice:
    """The latest answer to each part stands, and later parts follow through from it."""

    def __init__(self, presenter: Presenter, row: int, credit: Credit) -> None:
        self._presenter, self._row, self._credit = presenter, row, credit
        self.problem = presenter.problem(row)
        self.answers: dict[str, str] = {}

    def answer(self, part: str, typed: str) -> PartMark:
        self.answers[part] = typed
        return self.marks()[part]

    def marks(self) -> dict[str, PartMark]:
        exercise = self.problem.exercise
        script = Script({exercise.id: self.problem.given}, {exercise.id: self.answers})
        return mark([exercise], [script], self._credit)[0].exercises[exercise.id]

    def solution(self) -> Solution:
        return self._presenter.solution(self._row)


def practices(problem_set: ProblemSet, seed: str) -> list[Practice]:
    """The same seed gives the same problems."""
    assignment = issue(problem_set, [Student("practice")], secret=f"practice {seed}").assignment
    return [Practice(*place, problem_set.credit) for place in next(hands(assignment)).places]
