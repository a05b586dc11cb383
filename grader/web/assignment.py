"""An assignment as it is served: the folder's students, and those who came in through an LMS."""

import hashlib
import secrets
import threading
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Update, bindparam, delete, select, update

from ...exercises.io.files import file_state
from ...exercises.records import Assignment, Enrolment
from ...exercises.store import assignment_path, open_assignment
from ...exercises.students import Student
from ...exercises.variants.issue import digest, enrol
from ...solutions.errors import ByhandError
from ..classwork.deadlines import Deadline, Deadlines, time_changes, times_path
from .batching import Batcher
from .storage.database import Database
from .storage.newcomers import Newcomer, caught_up, recipes_of
from .storage.tables import students


class Edition(NamedTuple):
    """The folder's assignment at one time. `stamp` changes whenever its set does."""

    assignment: Assignment
    stamp: str
    recipes: msgspec.Raw
    deadlines: Deadlines


def new_token() -> str:
    return secrets.token_urlsafe(18)


def key_of(assignment: Assignment) -> str:
    return digest(assignment.secret, assignment.problem_set.id, "served")[:12]


class Served:
    def __init__(self, folder: Path, database: Database | None = None) -> None:
        """With no `database`, work is kept in the folder and moves with it."""
        self.folder = folder
        state, assignment = self._state(), open_assignment(folder)
        self.key = key_of(assignment)
        self.database = database or Database(folder)
        self._own = students.c.assignment == self.key
        self._loading = threading.Lock()
        self._loaded = state, self._take_in(assignment)
        self._drawer = Batcher(self._draw)

    def _state(self) -> tuple[object, object]:
        return file_state(assignment_path(self.folder)), file_state(times_path(self.folder))

    def edition(self) -> Edition:
        with self._loading:
            state, (known, edition) = self._state(), self._loaded
            if state[0] != known[0]:
                self._loaded = state, self._take_in(open_assignment(self.folder))
            elif state != known:
                deadlines = self._deadlines(edition.assignment)
                self._loaded = state, edition._replace(deadlines=deadlines)
            return self._loaded[1]

    def _deadlines(self, assignment: Assignment) -> Deadlines:
        return Deadlines(assignment.problem_set.schedule, time_changes(self.folder))

    def deadline(self, student: Student) -> Deadline:
        return self.edition().deadlines.of(student)

    def _take_in(self, assignment: Assignment) -> Edition:
        if key_of(assignment) != self.key:
            message = "another assignment has replaced the one that was served from here."
            raise ByhandError(message, str(self.folder))
        if late := sorted(assignment.students.keys() - self._column("token")):
            rows = [{"assignment": self.key, "student": n, "token": new_token()} for n in late]
            with self.database.writing() as connection:
                connection.execute(self.database.insert(students), rows)
        stamp = hashlib.sha256(msgspec.json.encode(assignment.problem_set)).hexdigest()[:16]
        recipes = recipes_of(assignment.problem_set)
        return Edition(assignment, stamp, recipes, self._deadlines(assignment))

    def _column(self, name: str, *conditions: ColumnElement[bool]) -> dict[str, str]:
        """One column of the rows that meet the conditions, by student."""
        query = select(students.c.student, students.c[name]).where(self._own, *conditions)
        return {row.student: getattr(row, name) for row in self.database.rows(query)}

    def only(self, names: Sequence[str]) -> Assignment:
        """The assignment with just these students, less any that it does not have."""
        edition = self.edition()
        listed = edition.assignment.students
        found = {name: listed[name] for name in names if name in listed}
        if others := [name for name in names if name not in listed]:
            found |= self._newcomers(edition, students.c.student.in_(others))
        return replace(edition.assignment, students=found)

    def everyone(self) -> Assignment:
        edition = self.edition()
        everyone = edition.assignment.students | self._newcomers(edition)
        return replace(edition.assignment, students=everyone)

    def newcomers(self) -> dict[str, Enrolment]:
        """Those whom the folder's assignment does not have yet."""
        return self._newcomers(self.edition())

    def _newcomers(self, edition: Edition, *which: ColumnElement[bool]) -> dict[str, Enrolment]:
        texts = self._column("newcomer", students.c.newcomer.is_not(None), *which)
        stored = {
            name: msgspec.json.decode(texts[name], type=Newcomer)
            for name in sorted(texts.keys() - edition.assignment.students.keys())
        }
        found = {name: own.enrolment for name, own in stored.items()}
        if behind := [own for own in stored.values() if own.recipes != edition.recipes]:
            found |= (drawn := caught_up(edition.assignment, behind))
            rows = [
                {"name": name, "newcomer": Newcomer(enrolment, edition.recipes).as_json()}
                for name, enrolment in drawn.items()
            ]
            with self.database.writing() as connection:
                connection.execute(self._update(bindparam("name")), rows)
        return found

    def _update(self, name: object) -> Update:
        return update(students).where(self._own, students.c.student == name)

    def _draw(self, people: Sequence[Student]) -> list[str]:
        recipes = self.edition().recipes
        return [Newcomer(own, recipes).as_json() for own in enrol(self.everyone(), people)]

    def admit(self, student: Student, identity: str) -> None:
        """Issue data to someone whom the roster lacks. Of two launches at once, one counts."""
        row = {"assignment": self.key, "student": student.id, "identity": identity}
        row |= {"token": new_token(), "newcomer": self._drawer(None, student)}
        self.database.change(self.database.insert(students).values(row))

    def claim(self, name: str, identity: str) -> None:
        """Tie a roster student to an LMS account, unless they are tied to one already."""
        free = self._update(name).where(students.c.identity.is_(None))
        self.database.change(free.values(identity=identity))

    def forget(self, name: str) -> None:
        """Drop someone whom the roster lacks, unless they have saved any work."""
        if name not in self.edition().assignment.students:
            idle = (students.c.saved_at.is_(None), students.c.handed_in == "")
            self.database.change(
                delete(students).where(self._own, students.c.student == name, *idle)
            )

    def student_with_token(self, token: str) -> str | None:
        return next(iter(self._column("token", students.c.token == token)), None)

    def student_with_identity(self, identity: str) -> str | None:
        return next(iter(self._column("identity", students.c.identity == identity)), None)

    def start_afresh(self, names: Collection[str]) -> None:
        """Record that these students have typed nothing since they were given new data."""
        with self.database.writing() as connection:
            rows = [{"name": name} for name in sorted(names)]
            connection.execute(self._update(bindparam("name")).values(saved_at=None), rows)

    def has_saved_work(self) -> bool:
        return bool(self._column("token", students.c.saved_at.is_not(None)))

    def tokens(self) -> dict[str, str]:
        # Late students get their tokens when the folder is next read.
        self.edition()
        return self._column("token")

    def token_of(self, name: str) -> str:
        return self._column("token", students.c.student == name)[name]

    def link_version(self, name: str) -> str:
        """Changes when the student's link is replaced, so that links made from it end too."""
        return digest(self._column("token", students.c.student == name).get(name))[:12]

    def replace_token(self, name: str) -> None:
        self.database.change(self._update(name).values(token=new_token()))
