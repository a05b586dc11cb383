"""Whose worked solutions have been given out, for each exercise's data.

Each student has a note of what reached them. One more note has the data of dealt versions, whose
key counts as shown to all who share them.
"""

import time
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from ..solutions.record import Record
from .io.files import read_bytes, safe_name
from .records import Assignment, Enrolment, Exercise
from .store import decode_stored, locked, private_folder, save_stored
from .variants.attempt import is_drawn, is_random
from .variants.exported import likeness
from .variants.issue import digest

_FORMAT = 1

_Times = dict[str, dict[str, float]]
"""When a solution was first given out, by exercise and by the digest of its data."""


class _Note(Record, frozen=True):
    format: int
    times: _Times = {}


def _notes_folder(folder: Path) -> Path:
    return private_folder(folder) / "keys-shown"


def shared_note_path(folder: Path) -> Path:
    return _notes_folder(folder) / "versions.json"


def _read(path: Path) -> _Times:
    return decode_stored(read_bytes(path), _Note, str(path), _FORMAT).times if path.exists() else {}


class KeysShown:
    """`assignment` gives the exercises and versions. It need not have the students asked about."""

    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self._folder, self._assignment = folder, assignment

    def _path(self, enrolment: Enrolment) -> Path:
        return _notes_folder(self._folder) / f"student-{safe_name(enrolment.student.id)}.json"

    def _digest(self, exercise: Exercise, enrolment: Enrolment) -> str:
        given = enrolment.variants[exercise.id].given
        if is_random(exercise.recipe):
            return likeness(exercise, given)
        return digest(sorted(given.items()))[:16]

    def _data(self, enrolment: Enrolment) -> set[tuple[str, str]]:
        return {
            (e.id, self._digest(e, enrolment)) for e in self._assignment.exercises_of(enrolment)
        }

    @cached_property
    def _dealt(self) -> set[tuple[str, str]]:
        """Fixed data are left out, as they are the whole class's and no version's."""
        drawn = {e.id for e in self._assignment.problem_set.exercises if is_drawn(e)}
        versions = self._assignment.versions.values()
        return {own for version in versions for own in self._data(version) if own[0] in drawn}

    def shared_data(self, enrolment: Enrolment) -> set[tuple[str, str]]:
        """The student's data that are a dealt version's. Two students share what both have."""
        return self._data(enrolment) & self._dealt if self._dealt else set()

    def _own(self, enrolment: Enrolment) -> _Times:
        times = _read(self._path(enrolment))
        # An earlier release's note is an empty file that is named after the whole sheet.
        for name in (enrolment.code, f"{enrolment.code}.open"):
            if (path := _notes_folder(self._folder) / name).exists():
                for exercise, data in self._data(enrolment):
                    times.setdefault(exercise, {}).setdefault(data, path.stat().st_mtime)
        return times

    def are_any_out(self) -> bool:
        return _notes_folder(self._folder).is_dir()

    def solved_for(self, enrolment: Enrolment) -> set[str]:
        """The exercises whose solution this student was given, on these data or on any others."""
        return set(self._own(enrolment))

    def seen(self, enrolment: Enrolment) -> dict[str, float]:
        """The exercises whose key is out for the student's present data, each with the time."""
        notes = self._own(enrolment), _read(shared_note_path(self._folder))
        return {
            exercise: min(times)
            for exercise, data in (self._data(enrolment) if any(notes) else ())
            if (times := [note[exercise][data] for note in notes if data in note.get(exercise, ())])
        }

    def exposed(self, enrolment: Enrolment) -> dict[str, float]:
        """Those of the `seen` in which the student could still change an answer."""
        seen = self.seen(enrolment)
        return {
            e.id: seen[e.id]
            for e in self._assignment.problem_set.exercises
            if e.id in seen and any(p.name not in enrolment.kept.get(e.id, ()) for p in e.parts)
        }

    def note(self, enrolments: Iterable[Enrolment]) -> None:
        """Remember that the worked solutions of these data are about to reach their students."""
        for enrolment in enrolments:
            self._add(shared_note_path(self._folder), self.shared_data(enrolment))
            self._add(self._path(enrolment), self._data(enrolment))

    def _add(self, path: Path, shown: set[tuple[str, str]]) -> None:
        known = _read(path) if shown else {}
        if all(data in known.get(exercise, ()) for exercise, data in shown):
            return
        with locked(self._folder, "keys"):
            times = _read(path)
            for exercise, data in sorted(shown):
                times.setdefault(exercise, {}).setdefault(data, time.time())
            save_stored(path, _Note(_FORMAT, times))
