"""The two pages that are issued for each student: their sheet and its worked solution."""

from collections.abc import Sequence

from markupsafe import escape

from ...solutions.translation import speaking, tr
from ..html.assets import script_bytes
from ..html.gaps import Frame
from ..html.pages import WRITER, key, pieces, question_boxes, render
from ..present.problem import Problem
from ..records import Assignment
from ..variants.issue import digest
from .blank_answers import answers_file_name
from .hands import Hand
from .sheet_payload import pack, portable

# A set with picks can have more combinations of exercises than it has students.
_MOST_FRAMES = 200


class IssuedPages:
    """Makes once what all who have the same exercises share."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.problem_set = assignment, assignment.problem_set
        self._packs = {exercise.id: pack(exercise) for exercise in self.problem_set.exercises}
        self._frames: dict[tuple[str, ...], Frame] = {}

    def sheet(self, hand: Hand, problems: Sequence[Problem]) -> bytes:
        enrolment, checks = hand.enrolment, self.problem_set.has_offline_check
        with speaking(self.problem_set.language):
            own = self._shown_on_both(hand, problems, "")
            own["file"] = escape(answers_file_name(self.problem_set, enrolment))
            own["payload"] = script_bytes(portable(self.assignment, enrolment, self._packs))
            for number, problem in enumerate(problems, 1):
                own[f"boxes {number}"] = question_boxes(problem, checks)
            if checks:
                own["facts"], own["tables"] = map(script_bytes, self._lookups(hand))
            return self._frame("sheet.html", problems).filled(own)

    def solution(self, hand: Hand, problems: Sequence[Problem]) -> bytes:
        with speaking(self.problem_set.language):
            own = self._shown_on_both(hand, problems, tr("Worked solutions"))
            for number, solved in enumerate(zip(problems, hand.solutions(), strict=True), 1):
                own[f"working {number}"] = WRITER.worked(*solved)
                own[f"key {number}"] = key(*solved)
            return self._frame("solution.html", problems).filled(own)

    def _shown_on_both(
        self, hand: Hand, problems: Sequence[Problem], kind: str
    ) -> dict[str, str | bytes]:
        own: dict[str, str | bytes] = {
            f"statement {number}": WRITER.statement(problem)
            for number, problem in enumerate(problems, 1)
        }
        own["id"] = escape(hand.enrolment.student.id)
        own["heading"] = pieces().heading(self.problem_set, hand.enrolment, kind)
        return own

    def _lookups(self, hand: Hand) -> tuple[dict[str, object], dict[str, object]]:
        salt = digest(self.assignment.secret, hand.enrolment.code, "salt")[:16]
        facts, tables = {}, {}
        for presenter, row in hand.places:
            name = presenter.exercise.id
            facts[name] = presenter.lookups.facts_as_json
            tables[name] = presenter.lookups.table(row, f"{salt}/{name}")
        return facts, tables

    def _frame(self, template: str, problems: Sequence[Problem]) -> Frame:
        exercises = [problem.exercise for problem in problems]
        names = (template, *(exercise.id for exercise in exercises))
        if not (frame := self._frames.get(names)):
            frame = Frame(render(template, set=self.problem_set, exercises=exercises))
            if len(self._frames) < _MOST_FRAMES:
                self._frames[names] = frame
        return frame
