"""A line for each student of a class, stored so that lists and the term's gradebook open at once.

Every line comes from `ClassRecord.assess`, and holds a fingerprint of all that it rests on. It is
made again when any of that changes.
"""

import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...exercises.present.plaintext import plain
from ...exercises.store import assignment_path
from ...exercises.students import Student, is_stand_in
from ...solutions.record import Record
from ..marking.marks import total
from .cache import content_stamp, read_cache, store_examined, write_cache
from .deadlines import times_path
from .decisions.apply import written_answers
from .decisions.file import decisions_path
from .decisions.log import log_path
from .ledger import FINAL, Status, fingerprint, unpacked
from .ledger_file import ledger_path
from .record import Assessed, ClassRecord
from .recorded_marks import program_stamp
from .submissions.select import Attention
from .submissions.served import Held

Saves = Mapping[str, tuple[str, float | None]]
"""For each student on the server, the variant that they handed in and when they last saved."""

Assess = Callable[[ClassRecord, Collection[str]], tuple[Assessed, Mapping[str, Held]]]
"""Assesses some students, and gives the server's answers that it took for them."""


class StudentSummary(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Most fields are as in `Standing`. Times are in seconds since 1970.

    `answered` counts the parts, of `parts`, that have an answer on the server. `written` names the
    answers that a person scores, and `mistakes` are keys of the class's `sentences`. `handed_in`
    and `answered` are of the student's latest `attempt`, which is counted from 1.
    """

    key: str
    student: Student
    code: str
    status: Status
    score: float | None
    item: str
    from_server: bool
    late: str
    rulings: tuple[str, ...]
    same_as: str
    is_older: bool
    written: tuple[str, ...]
    unscored: tuple[str, ...]
    mistakes: tuple[str, ...]
    attention: tuple[Attention, ...]
    handed_in: bool
    saved_at: float | None
    answered: int
    parts: int
    due: float | None
    closes: float | None
    may_improve: bool
    attempt: int

    @property
    def final_score(self) -> float | None:
        return self.score if self.status in FINAL else None

    @property
    def has_handed_in(self) -> bool:
        """In any attempt. A further one starts only once the last is handed in."""
        return self.handed_in or self.attempt > 1

    @property
    def begun(self) -> bool:
        return self.has_handed_in or bool(self.answered)

    def is_closed(self, now: float) -> bool:
        return self.handed_in or (self.closes is not None and now > self.closes)

    def is_draft(self, now: float) -> bool:
        """Whether the score is for answers that the student can still change."""
        return self.from_server and not (self.is_closed(now) or self.may_improve)


class Stamps(NamedTuple):
    """Of the files with the data and the submissions, and of those with the decisions."""

    held: str
    decided: str


class ClassSummary(Record, frozen=True):
    """`unclaimed` are the files that need attention and belong to no student.

    `pending` are the students whose lines were left for later, and so are not in `students`.
    """

    stamps: Stamps
    id: str
    title: str
    points: float
    students: dict[str, StudentSummary] = {}
    sentences: dict[str, str] = {}
    unclaimed: tuple[Attention, ...] = ()
    pending: tuple[str, ...] = ()

    @property
    def attention(self) -> list[Attention]:
        return [*self.unclaimed, *(a for own in self.students.values() for a in own.attention)]

    @property
    def unscored(self) -> int:
        return sum(len(own.unscored) for own in self.students.values())

    def class_list(self) -> list[StudentSummary]:
        """Everyone, less the unnamed sheets if the class has named students."""
        named = [own for own in self.students.values() if not is_stand_in(own.student)]
        sheets = (own for own in self.students.values() if is_stand_in(own.student))
        return [*named, *(own for own in sheets if not named or own.status != "missing")]


def stamps_of(folder: Path) -> Stamps:
    """Take these before reading the record, so that a change in between is noticed next time."""
    return Stamps(
        content_stamp(assignment_path(folder), ledger_path(folder)),
        content_stamp(decisions_path(folder), log_path(folder), times_path(folder)),
    )


def stored_summary(folder: Path, stamps: Stamps) -> ClassSummary | None:
    """The stored lines, unless the data or the submissions have changed since."""
    stored = read_cache(folder, "summary", ClassSummary)
    return stored if stored and stored.stamps.held == stamps.held else None


def _has_same_work(own: StudentSummary, saves: Saves | None) -> bool:
    # An open attempt begins to count when it closes, with nothing saved.
    if own.may_improve and own.is_closed(time.time()):
        return False
    code, saved_at = (saves or {}).get(own.student.id, ("", None))
    return own.saved_at == saved_at and own.handed_in == (code == own.code)


def with_same_work(stored: ClassSummary, saves: Saves | None) -> dict[str, StudentSummary]:
    """The lines of those who have done nothing on the server since."""
    return {name: own for name, own in stored.students.items() if _has_same_work(own, saves)}


def is_current(stored: ClassSummary, stamps: Stamps, saves: Saves | None) -> bool:
    return (
        stored.stamps == stamps
        and (saves is None or saves.keys() == stored.students.keys())
        and all(_has_same_work(own, saves) for own in stored.students.values())
    )


def _key(record: ClassRecord, name: str) -> str:
    rulings, student = record.rulings, record.assignment.students[name].student
    files = [(item, rulings.about_file(item)) for item in record.received_from(name)]
    deadline = record.deadlines.of(student)
    return fingerprint(rulings.about(name), rulings.about_answers, files, deadline)


def still_true(
    stored: ClassSummary | None, record: ClassRecord, saves: Saves | None
) -> dict[str, StudentSummary]:
    lines = with_same_work(stored, saves) if stored else {}
    enrolled = record.assignment.students
    return {n: own for n, own in lines.items() if n in enrolled and own.key == _key(record, n)}


def summary_of(
    record: ClassRecord,
    stamps: Stamps,
    lines: Mapping[str, StudentSummary],
    sentences: Mapping[str, str],
) -> ClassSummary:
    problem_set, names = record.assignment.problem_set, record.assignment.students
    return ClassSummary(
        stamps,
        problem_set.id,
        plain(problem_set.title),
        total([problem_set.points]),
        {name: lines[name] for name in names if name in lines},
        dict(sentences),
        tuple(record.unclaimed()),
        tuple(name for name in names if name not in lines),
    )


def with_lines(
    summary: ClassSummary, record: ClassRecord, assessed: Assessed, held: Mapping[str, Held]
) -> ClassSummary:
    """The summary with a line for each student who has just been assessed."""
    lines, keys = dict(summary.students), {text: key for key, text in summary.sentences.items()}
    attention: dict[str, tuple[Attention, ...]] = {}
    for item in assessed.triaged.attention:
        attention[item.student] = (*attention.get(item.student, ()), item)
    for name, standing in assessed.standings.items():
        enrolment = record.assignment.students[name]
        work = held.get(name) or Held(enrolment.code, {})
        due, closes, _ = record.deadlines.of(enrolment.student)
        earned = standing.earned and unpacked(standing.earned.marks)
        marks = unpacked(standing.ruled) if standing.ruled else earned
        counts = standing.score is not None
        made = {text for mark in marks.parts() for text in mark.mistakes} if marks else ()
        written = written_answers(name, earned) if earned and counts else ()
        lines[name] = StudentSummary(
            _key(record, name),
            enrolment.student,
            enrolment.code,
            standing.status,
            standing.score,
            standing.item,
            standing.from_server,
            standing.late,
            standing.rulings,
            standing.same_as,
            bool(standing.earned and standing.earned.rule != program_stamp()),
            tuple(line.part for _, _, line in written),
            standing.unscored,
            tuple(keys.setdefault(text, str(len(keys))) for text in sorted(made) if counts),
            attention.get(name, ()),
            work.handed_in,
            work.saved_at,
            sum(map(len, work.answers.values())),
            sum(len(e.parts) for e in record.assignment.exercises_of(enrolment)),
            due and due.timestamp(),
            closes and closes.timestamp(),
            standing.may_improve,
            len(enrolment.earlier) + 1,
        )
    return replace(
        summary,
        students={name: lines[name] for name in record.assignment.students if name in lines},
        sentences={key: text for text, key in keys.items()},
        pending=tuple(name for name in summary.pending if name not in lines),
    )


def store_summary(folder: Path, summary: ClassSummary) -> None:
    write_cache(folder, "summary", summary)


def completed(
    folder: Path, summary: ClassSummary, record: ClassRecord, assess: Assess
) -> ClassSummary:
    """Make the lines that are pending, and store the whole."""
    if not summary.students:
        # The assignment or byhand itself is new, so every submission has had to be read again.
        store_examined(folder, record.examiner, record.ledger.received.values())
    if summary.pending:
        summary = with_lines(summary, record, *assess(record, dict.fromkeys(summary.pending)))
    store_summary(folder, summary)
    return summary
