"""A Gradescope submission: whose it is, and the answers among its files."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import msgspec

from ...exercises.files import MEGABYTE, decode, read_bytes
from ...exercises.issuing import enrol
from ...exercises.records import Assignment, Enrolment
from ...exercises.students import Student
from ...solutions.errors import ByhandError, listed
from ..reading import Submission, read_submission
from ..reading.records import typed_texts

MAX_FILES = 200
MAX_BYTES = 2 * MEGABYTE
_ANSWERS_ENDINGS = {".yaml", ".yml"}
STAND_IN = Student("test-run", "Test run")
"""Whom an instructor's test run is for, when Gradescope names nobody."""


class User(msgspec.Struct, frozen=True):
    id: int | str | None = None
    email: str | None = None
    name: str | None = None
    sid: int | str | None = None


class Metadata(msgspec.Struct, frozen=True):
    users: list[User] | None = None


def _on_roster(assignment: Assignment, user: User) -> Enrolment | None:
    """An address is proven by logging in, so a student id counts only where the roster has none."""
    email, sid = (str(name or "").strip().casefold() for name in (user.email, user.sid))
    by_id = None
    for enrolment in assignment.students.values():
        student = enrolment.student
        if email and email in (student.email.strip().casefold(), student.id.casefold()):
            return enrolment
        if sid == student.id.casefold() and "@" not in student.email + student.id:
            by_id = enrolment
    return by_id


def _newcomer(assignment: Assignment, user: User) -> Enrolment:
    name = (user.email or "").strip().casefold() or f"gradescope-{user.id}"
    return enrol(assignment, [Student(name, user.name or "")])[0]


def owners(assignment: Assignment, users: Sequence[User], claim: Submission) -> list[Enrolment]:
    """The people whose data the answers may be for, of those whom Gradescope names.

    A file can only choose among them, as a group's must: members can be added after the upload.
    """
    if not users:
        return enrol(assignment, [STAND_IN])
    users = sorted(users, key=lambda user: (user.email or "").casefold())
    members = [_on_roster(assignment, user) or _newcomer(assignment, user) for user in users]
    code, name = claim.variant.strip().casefold(), claim.student.strip().casefold()
    if code and all(member.code != code for member in members):
        # Someone who joined the roster late may have started on the data that they got here.
        earlier = (_newcomer(assignment, user) for user in users)
        members = [member for member in earlier if member.code == code] or members
    return (
        [member for member in members if member.code == code]
        or [member for member in members if member.student.id.casefold() == name]
        or members
    )


def _files(folder: Path) -> Iterator[Path]:
    """Links are never followed, since one could point at the assignment's own files."""
    pending = [folder] if folder.is_dir() else []
    while pending:
        for path in sorted(pending.pop(0).iterdir()):
            if path.is_symlink() or path.name.startswith(".") or path.name == "__MACOSX":
                continue
            if path.is_dir():
                pending.append(path)
            elif path.is_file():
                yield path


def _has_answers(submission: Submission) -> bool:
    return any(typed_texts(raw) for parts in submission.answers.values() for raw in parts.values())


def uploaded_answers(folder: Path) -> tuple[Submission, list[str]]:
    """The answers, which may be none, and a sentence for each reason that a file was not used."""
    paths = list(islice(_files(folder), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        return Submission(), [f"This upload has over {MAX_FILES} files. Upload just your answers."]
    found, blank, faults, others = [], Submission(), [], []
    for path in paths:
        name = path.relative_to(folder).as_posix()
        try:
            submission = read_submission(decode(read_bytes(path, MAX_BYTES), name), name)
        except ByhandError as error:
            place = name if error.place == str(path) else error.place
            meant = path.suffix.lower() in _ANSWERS_ENDINGS
            (faults if meant else others).append(f"{place}: {error.message}")
            continue
        if not _has_answers(submission):
            blank = submission
        elif all(submission.answers != other.answers for other in found):
            found.append(submission)
    if len(found) > 1:
        names = listed(submission.source for submission in found)
        return Submission(), [f"{names} hold different answers. Upload only one of them."]
    return (found[0], faults) if found else (blank, (faults or others)[:5])
