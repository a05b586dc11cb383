"""The submissions that `grade` has taken in and the marks that it has recorded."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from ...exercises.records import Assignment
from ...exercises.schedule import Schedule
from ...solutions.errors import ByhandError
from ...solutions.record import Record
from ..marking.marks import Marks, PartMark

Status = Literal["marked", "overridden", "waiting", "attention", "excused", "missing"]
FINAL = ("marked", "overridden")

NO_MARKS = b""
SERVER = "server"

RESTORE = (
    "Restore it from a backup. To start afresh instead, move ledger.json, submissions.csv, "
    "grades.csv and grades.xlsx elsewhere, and grade every submission again."
)


class Work(Record, frozen=True):
    """Answers by exercise and part, and points that a person gave, by `target_name`."""

    answers: dict[str, dict[str, Any]] = {}
    points: dict[str, str] = {}

    def as_json(self) -> bytes:
        """The same for the same work, in whatever order it was typed."""
        return msgspec.json.encode(self, order="deterministic")


class Keyed(Record, frozen=True):
    """A submission that never was a file: a row of a table, or what the server holds.

    `also` has the row's other ids and addresses, where those may be someone else's.
    """

    student: str
    work: Work
    variant: str = ""
    assignment: str = ""
    name: str = ""
    also: tuple[str, ...] = ()


class Use(Record, frozen=True):
    """The instructor's `use`: for whom, in which run, and that student's variant at the time."""

    student: str
    run: int
    code: str = ""


class Received(Record, frozen=True):
    """One submission. `text` is a file's own text, or the JSON of a `Keyed`.

    `origin` is the folder, zip or table that it came from, and `gone` says that it is no longer
    there. `run` is when it first came, and `returned` when it was last put back. `code` is the
    variant that its student had when it came.

    `came_at` is when `grade` took it in and `sent_at` when the student sent it, in seconds since
    1970. An LMS may instead say only that it `is_late`. Of two uploads to one `lms`, the newer has
    the higher `order`. `accepted_for` is the student for whom an earlier byhand marked it.
    A row `is_moved` once its table gives it to another student. `after_key` says that it came
    when the solutions for its student's data were out. `by` is who brought it, if they said.
    `out_of` has what each of a row's points were out of when they were typed, by `target_name`.
    """

    file: str
    form: Literal["file", "keyed", "attachment"] = "file"
    text: str = ""
    problem: str = ""
    line: int = 0
    origin: str = ""
    gone: bool = False
    run: int = 0
    returned: int = 0
    code: str = ""
    choice: Use | None = None
    came_at: float = 0
    sent_at: float | None = None
    is_late: bool = False
    lms: str = ""
    order: float = 0
    accepted_for: str = ""
    is_moved: bool = False
    after_key: bool = False
    by: str = ""
    out_of: dict[str, float] = {}

    @property
    def latest_run(self) -> int:
        """When it last came, was put back or was chosen."""
        return max(self.run, self.returned, self.choice.run if self.choice else 0)


class Overruled(Marks, frozen=True):
    """Marks whose total is not the sum of their parts."""

    total: float

    @property
    def score(self) -> float:
        return self.total


class Marked(Record, frozen=True):
    """What one student's answers earn, before any decision. Marks stay `packed` to save memory.

    `basis`, `work` and `rule` are fingerprints: of the set with the student's data, of the
    answers, and of the byhand that marked them. `serial` rises whenever the student's marks are
    recorded anew. `best` holds earlier marks that were higher. `least_share` of the points is
    kept where all that is known of an older version's marks is their total.
    """

    basis: str
    marks: bytes
    code: str = ""
    work: str = ""
    rule: str = ""
    serial: int = 0
    best: bytes = NO_MARKS
    is_draft: bool = False
    least_share: float = 0


class Standing(Record, frozen=True):
    """Where one student stands. `earned` is from the submission `item`.

    `ruled` has the parts after the instructor's decisions, if those changed any. `notes` are for
    the student and `rulings` for the instructor. `unscored` names the parts that wait for a
    person. With `only_total`, there is a total but no answers, so the parts' scores say nothing.
    `same_as` is the id that is kept, if this student is in the class twice.

    After several attempts, this is the one that counts, and `attempts` has the standing by each
    that is finished. It `is_earlier` if the student has since been given other data, and they
    `may_improve` while they can still change the answers to those.
    """

    status: Status
    code: str
    item: str = ""
    earned: Marked | None = None
    ruled: bytes = NO_MARKS
    score: float | None = None
    notes: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    unscored: tuple[str, ...] = ()
    late: str = ""
    only_total: bool = False
    from_server: bool = False
    same_as: str = ""
    attempts: "tuple[Standing, ...]" = ()
    is_earlier: bool = False
    may_improve: bool = False

    @property
    def final_score(self) -> float | None:
        """The number for a gradebook, which is left blank until the mark is final."""
        return self.score if self.status in FINAL else None

    def marks(self) -> Marks | None:
        if self.earned is None or self.score is None:
            return None
        return with_total(unpacked(self.ruled or self.earned.marks), self.score)


def all_marks(standings: Mapping[str, Standing]) -> Iterator[tuple[str, Marks]]:
    """Each student's marks. Equal values are held once, as a class repeats most of them."""
    seen: dict[object, Any] = {}
    for name, own in standings.items():
        if marks := own.marks():
            for parts in marks.exercises.values():
                for part, mark in parts.items():
                    if mark not in seen:
                        values = msgspec.structs.astuple(mark)
                        mark = PartMark(*(seen.setdefault(value, value) for value in values))
                    parts[part] = seen.setdefault(mark, mark)
            yield name, marks


class Change(Record, frozen=True):
    student: str
    before: float | None
    after: float | None
    why: str
    when: str = ""


class Settings(Record, frozen=True):
    """Options that hold until they are changed, so that a later run cannot undo them unasked."""

    never_lower: bool = False
    gradebooks: tuple[str, ...] = ()
    column: str = ""


class Ledger(Record, frozen=True):
    """`standings` are as of the last `grade`, which reports what has changed since.

    `decisions` is a spare copy of the decisions table. `written` has fingerprints of the grade
    files that byhand wrote, by which to tell that nobody has typed in them.
    """

    format: int
    settings: Settings = Settings()
    received: dict[str, Received] = {}
    decisions: str = ""
    standings: dict[str, Standing] = {}
    history: tuple[Change, ...] = ()
    written: tuple[str, ...] = ()


def fingerprint(*pieces: object) -> str:
    return hashlib.sha256(msgspec.json.encode(pieces, order="deterministic")).hexdigest()[:24]


def bases(assignment: Assignment, names: Iterable[str]) -> dict[str, str]:
    """For each student, a fingerprint of what their answers are marked against."""
    # An extension for one student is no reason to mark the class again.
    stamp = fingerprint(replace(assignment.problem_set, schedule=Schedule(), from_library={}))
    return {name: fingerprint(stamp, assignment.students[name].variants) for name in names}


def packed(marks: Marks) -> bytes:
    return zlib.compress(msgspec.json.encode(marks), 1)


def unpacked(stored: bytes) -> Marks:
    try:
        return msgspec.json.decode(zlib.decompress(stored), type=Marks)
    except (zlib.error, msgspec.DecodeError):
        raise ByhandError(f"the marks in this file are damaged. {RESTORE}", "ledger.json") from None


def with_total(marks: Marks, score: float) -> Marks:
    parts = Marks(marks.exercises)
    return parts if parts.score == score else Overruled(marks.exercises, score)
