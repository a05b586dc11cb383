"""Marking a class's submissions, and writing its marks and feedback."""

from pathlib import Path
from typing import Any, NamedTuple

from ...exercises.files import read_text, safe_name, write_file
from ...exercises.handouts import hands
from ...exercises.issuing import Progress, no_progress
from ...exercises.store import open_assignment
from ...solutions.errors import ByhandError
from ..checking import mismatch, part_names
from ..feedback_pages import feedback_page
from ..marking import Answers, mark_class
from ..marks import Marks
from ..reading import align, read_submission
from ..spreadsheets import csv_bytes


class Attention(NamedTuple):
    file: str
    reason: str


class Graded(NamedTuple):
    students: dict[str, Marks]
    attention: list[Attention]

    def as_json(self) -> dict[str, Any]:
        return {
            "students": {name: marks.as_json() for name, marks in self.students.items()},
            "attention": [item._asdict() for item in self.attention],
        }


def grade(folder: Path | str, submissions: Path | str, progress: Progress = no_progress) -> Graded:
    folder, submissions = Path(folder), Path(submissions)
    assignment = open_assignment(folder)
    answers: dict[str, Answers] = {}
    attention = []
    for path in sorted(submissions.rglob("*.yaml")) if submissions.is_dir() else [submissions]:
        try:
            submission = read_submission(read_text(path), str(path))
            if (enrolment := assignment.students.get(submission.student)) is None:
                raise ByhandError(f"'{submission.student}' is not in this class.")
            if reason := mismatch(submission, assignment.problem_set.id, enrolment.code):
                raise ByhandError(reason)
            parts = part_names(assignment.exercises_of(enrolment))
            answers[submission.student], strays = align(submission, parts)
            attention += [Attention(str(path), str(stray)) for stray in strays]
        except ByhandError as error:
            attention.append(Attention(str(path), str(error)))
    marks = mark_class(assignment, answers)
    rows = [
        [name, enrolment.student.name, marks[name].score if name in marks else None]
        for name, enrolment in assignment.students.items()
    ]
    write_file(folder / "instructor" / "grades.csv", csv_bytes([["id", "name", "score"], *rows]))
    for done, hand in enumerate(hands(assignment, list(marks)), 1):
        name = hand.enrolment.student.id
        page = feedback_page(assignment.problem_set, hand, marks[name])
        write_file(folder / "instructor" / "feedback" / f"{safe_name(name)}.html", page)
        progress("Writing feedback", done, len(marks))
    return Graded(marks, attention)
