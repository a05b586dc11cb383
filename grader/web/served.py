"""An assignment as it is served: the folder's students, and those who came in through an LMS."""

import hashlib
import secrets
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import select, update

from ...exercises.amending import fingerprint
from ...exercises.issuing import digest, enrol, variant_code
from ...exercises.records import Assignment, Enrolment, Recipe
from ...exercises.store import assignment_path, open_assignment
from ...exercises.students import Student
from ...solutions.errors import ByhandError
from .batching import Batcher
from .database import Database
from .tables import students


class _Newcomer(msgspec.Struct):
    """`recipes` tells which recipe each exercise's data came from."""

    enrolment: Enrolment
    recipes: dict[str, Recipe]


class Edition(NamedTuple):
    """The folder's assignment at one time. `stamp` changes whenever `generate` changes it."""

    assignment: Assignment
    stamp: str
    recipes: dict[str, Recipe]


def file_state(path: Path) -> tuple[int, ...]:
    """Something that changes when the file is replaced."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _new_token() -> str:
    return secrets.token_urlsafe(18)


def _key_of(assignment: Assignment) -> str:
    return digest(assignment.secret, assignment.problem_set.id, "served")[:12]


class Served:
    def __init__(self, folder: Path, database: Database | None = None) -> None:
        """With no `database`, work is kept in the folder and moves with it."""
        self.folder = folder
        self.key = _key_of(open_assignment(folder))
        self.database = database or Database(folder)
        self._own = students.c.assignment == self.key
        self._loading = threading.Lock()
        self._loaded: tuple[object, Edition] | None = None
        self._drawer = Batcher(self._draw)
        self.edition()

    def edition(self) -> Edition:
        state = file_state(assignment_path(self.folder))
        with self._loading:
            if self._loaded is None or self._loaded[0] != state:
                self._loaded = state, self._load()
            return self._loaded[1]

    def _load(self) -> Edition:
        assignment = open_assignment(self.folder)
        if _key_of(assignment) != self.key:
            message = "another assignment has replaced the one being served; restart the server."
            raise ByhandError(message, str(self.folder))
        known = {row.student for row in self.database.rows(select(students).where(self._own))}
        if late := sorted(assignment.students.keys() - known):
            rows = [{"assignment": self.key, "student": n, "token": _new_token()} for n in late]
            with self.database.writing() as connection:
                connection.execute(self.database.insert(students), rows)
        stamp = hashlib.sha256(msgspec.json.encode(assignment)).hexdigest()[:16]
        recipes = {e.id: replace(e.recipe, places={}) for e in assignment.problem_set.exercises}
        return Edition(assignment, stamp, recipes)

    def only(self, names: Sequence[str]) -> Assignment:
        """The assignment with just these students, less any that it does not have."""
        edition = self.edition()
        listed = edition.assignment.students
        found = {name: listed[name] for name in names if name in listed}
        if others := [name for name in names if name not in listed]:
            found |= self._newcomers(edition, others)
        return replace(edition.assignment, students=found)

    def everyone(self) -> Assignment:
        edition = self.edition()
        everyone = edition.assignment.students | self._newcomers(edition)
        return replace(edition.assignment, students=everyone)

    def _newcomers(
        self, edition: Edition, names: Sequence[str] | None = None
    ) -> dict[str, Enrolment]:
        query = select(students).where(self._own, students.c.newcomer.is_not(None))
        if names is not None:
            query = query.where(students.c.student.in_(names))
        stored = {
            row.student: msgspec.json.decode(row.newcomer, type=_Newcomer)
            for row in self.database.rows(query.order_by(students.c.student))
            if row.student not in edition.assignment.students
        }
        behind = [entry for entry in stored.values() if entry.recipes != edition.recipes]
        found = {name: entry.enrolment for name, entry in stored.items()}
        return found | (self._catch_up(edition, behind) if behind else {})

    def _catch_up(self, edition: Edition, behind: Sequence[_Newcomer]) -> dict[str, Enrolment]:
        """Draw for exercises that `generate` has added, or redrawn from another recipe."""
        exercises, kept = edition.assignment.problem_set.exercises, {}
        for entry in behind:
            old = entry.enrolment
            variants = {
                e.id: old.variants[e.id]
                for e in exercises
                if e.id in old.variants
                and fingerprint(e) == fingerprint(replace(e, recipe=entry.recipes[e.id]))
            }
            kept[old.student.id] = replace(old, variants=variants)
        before = replace(edition.assignment, students=edition.assignment.students | kept)
        drawn = enrol(before, [enrolment.student for enrolment in kept.values()])
        found = {}
        for entry, new in zip(behind, drawn, strict=True):
            name, old = new.student.id, entry.enrolment
            if kept[name].variants != old.variants:
                new = replace(new, code=variant_code(old.code, repr(new.variants)))
            self.database.change(
                update(students)
                .where(self._own, students.c.student == name)
                .values(newcomer=_stored(new, edition))
            )
            found[name] = new
        return found

    def _draw(self, people: Sequence[Student]) -> list[str]:
        edition = self.edition()
        return [_stored(enrolment, edition) for enrolment in enrol(self.everyone(), people)]

    def admit(self, student: Student, identity: str) -> None:
        """Issue data to someone whom the roster lacks. Of two launches at once, one counts."""
        row = {"assignment": self.key, "student": student.id, "identity": identity}
        row |= {"token": _new_token(), "newcomer": self._drawer(None, student)}
        self.database.change(self.database.insert(students).values(row))

    def claim(self, name: str, identity: str) -> None:
        """Tie a roster student to an LMS account, unless they are tied to one already."""
        free = students.c.student == name, students.c.identity.is_(None)
        self.database.change(update(students).where(self._own, *free).values(identity=identity))

    def _student_where(self, column: str, value: str) -> str | None:
        query = select(students.c.student).where(self._own, students.c[column] == value)
        return next((row.student for row in self.database.rows(query)), None)

    def student_with_token(self, token: str) -> str | None:
        return self._student_where("token", token)

    def student_with_identity(self, identity: str) -> str | None:
        return self._student_where("identity", identity)

    def tokens(self) -> dict[str, str]:
        self.edition()
        rows = self.database.rows(select(students).where(self._own))
        return {row.student: row.token for row in rows}

    def replace_token(self, name: str) -> None:
        chosen = update(students).where(self._own, students.c.student == name)
        self.database.change(chosen.values(token=_new_token()))


def _stored(enrolment: Enrolment, edition: Edition) -> str:
    return msgspec.json.encode(_Newcomer(enrolment, edition.recipes)).decode()
