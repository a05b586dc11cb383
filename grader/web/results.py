"""Each student's mark and status, from the class's record with the server's answers in it."""

import threading
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import select

from ...exercises.io.files import file_state
from ...exercises.store import assignment_path
from ..classwork.cache import cache_path, open_examiner
from ..classwork.deadlines import Deadline, times_path
from ..classwork.decisions.file import decisions_path
from ..classwork.decisions.log import log_path
from ..classwork.folder import read_record
from ..classwork.keys.carry_over import PastWork, past_work
from ..classwork.ledger import Standing, fingerprint
from ..classwork.ledger_file import ledger_path, open_ledger
from ..classwork.record import Assessed, ClassRecord
from ..classwork.submissions.served import Held
from ..marking.marks import total
from .assignment import Served
from .storage.mark_files import as_held, mark_in_batches, record_marks
from .storage.tables import students
from .storage.work import SavedWork, has_passed, read_work


class Result(NamedTuple):
    """`sent_at` is when the submission that counts was sent, if that is known."""

    standing: Standing
    work: SavedWork
    deadline: Deadline
    max_score: float
    sent_at: float | None

    @property
    def is_closed(self) -> bool:
        return self.work.closed

    @property
    def closes(self) -> datetime | None:
        return self.deadline.closes

    @property
    def is_draft(self) -> bool:
        """Whether the score is for answers that the student can still change."""
        return self.standing.from_server and not (self.is_closed or self.standing.is_earlier)

    @property
    def lms_score(self) -> float | None:
        """What the LMS's gradebook should hold.

        It is empty while the student can change the answers, or it would be a check with no limit.
        """
        return None if self.is_draft else self.standing.final_score

    @property
    def is_shown(self) -> bool:
        """Whether the student's page has their marks and status in place of the sheet."""
        due, closes, is_reopened = self.deadline
        if self.standing.status == "excused":
            return True
        if self.is_closed:
            # Marks wait for the due time, or an early student's verdict on a choice would spread.
            return due is None or has_passed(due) or has_passed(closes)
        is_marked_elsewhere = self.standing.score is not None and not self.standing.from_server
        return is_marked_elsewhere and closes is None and not is_reopened


class _Reader:
    """Reads an assignment's record again when a file of it changes, and remembers its results."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._state: tuple[object, object] = (None, None)
        self._record: ClassRecord | None = None
        self._results: dict[str, tuple[object, Result]] = {}

    def read(
        self, served: Served, needed: Collection[str] = ()
    ) -> tuple[ClassRecord, dict[str, tuple[object, Result]]]:
        """A record that has the `needed` students, and results that may still hold by it."""
        with self._lock:
            state, old = _state(served), self._record
            has_everyone = old is not None and all(n in old.assignment.students for n in needed)
            if old and has_everyone and state == self._state:
                return old, self._results
            if old and has_everyone and state[0] == self._state[0]:
                examiner, ledger = old.examiner, old.ledger
            else:
                examiner = open_examiner(served.folder, served.everyone)
                ledger = open_ledger(served.folder, examiner.assignment)
            record = read_record(served.folder, examiner, ledger)
            is_alike = old and old.rulings.about_anyone() == record.rulings.about_anyone()
            if not is_alike or state[0] != self._state[0]:
                self._results = {}
            self._state, self._record = state, record
            return record, self._results


_readers: WeakKeyDictionary[Served, _Reader] = WeakKeyDictionary()


def _state(served: Served) -> tuple[object, object]:
    """Of the data and the submissions, and of the decisions."""
    folder = served.folder
    decided = (decisions_path(folder), log_path(folder), times_path(folder))
    held = (assignment_path(folder), ledger_path(folder), cache_path(folder, "examined"))
    return [*map(file_state, held)], [*map(file_state, decided)]


def edition(served: Served) -> str:
    """Changes whenever anyone's result may have, other than by their own work or the clock."""
    return fingerprint(_state(served))


def class_record(served: Served, needed: Collection[str] = ()) -> ClassRecord:
    """It has the `needed` students, even if they have only just come in from an LMS."""
    return _readers.setdefault(served, _Reader()).read(served, needed)[0]


def results(served: Served, names: Collection[str] | None = None) -> dict[str, Result]:
    """For everyone, or for those of these students who exist."""
    wanted = (served.everyone() if names is None else served.only(list(names))).students
    record, known = _readers.setdefault(served, _Reader()).read(served, wanted)
    query = select(*students.c["student", "handed_in", "saved_at"]).filter_by(assignment=served.key)
    if len(wanted) == 1:
        query = query.filter_by(student=min(wanted))
    versions = {name: version for name, *version in served.database.rows(query)}
    found, stale = {}, {}
    for name, enrolment in wanted.items():
        deadline = record.deadlines.of(enrolment.student)
        key = (
            versions.get(name),
            record.rulings.about(name),
            deadline,
            has_passed(deadline.closes),
        )
        if (own := known.get(name)) and own[0] == key:
            found[name] = own[1]
        else:
            stale[name] = key
    for name, result in _assess(served, record, stale).items() if stale else ():
        found[name], known[name] = result, (stale[name], result)
    return {name: found[name] for name in wanted}


def assess_served(
    served: Served,
    record: ClassRecord,
    names: Collection[str],
    work: Mapping[str, SavedWork] | None = None,
) -> tuple[Assessed, dict[str, Held]]:
    """Assess these students with their answers on the server, and record any new marks."""
    assignment = record.assignment.only(names)
    held = as_held(served, assignment, work or read_work(served, assignment))
    assessed = record.assess(names, held, marker=mark_in_batches)
    for name, standing in assessed.standings.items():
        in_ledger = record.ledger.standings.get(name)
        on_record = (*held[name].marked, in_ledger and in_ledger.earned)
        if standing.earned and standing.earned not in on_record:
            record_marks(served.folder, name, standing.earned)
    return assessed, held


def work_so_far(served: Served, names: Collection[str]) -> dict[str, PastWork]:
    """What these students have done on their present data, for carrying it over to others."""
    record = class_record(served, names)
    assignment = record.assignment.only(names)
    return past_work(record, names, as_held(served, assignment, read_work(served, assignment)))


def _assess(served: Served, record: ClassRecord, names: Collection[str]) -> dict[str, Result]:
    work = read_work(served, assignment := record.assignment.only(names))
    (standings, triaged, _, _), _ = assess_served(served, record, names, work)
    found, points = {}, total([assignment.problem_set.points])
    for name, standing in standings.items():
        deadline = record.deadlines.of(assignment.students[name].student)
        sent_at = triaged.chosen[name].received.sent_at if name in triaged.chosen else None
        found[name] = Result(standing, work[name], deadline, points, sent_at)
    return found
