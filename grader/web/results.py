"""Marks for what the server holds, with whatever the instructor decided in `byhand grade`."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...exercises.records import Assignment
from ..classwork.ledger import FINAL, NO_MARKS, Standing, fingerprint, ledger_path, open_ledger
from ..marking import mark_class
from ..marks import Marks
from .served import Served, file_state
from .work import Work


class Rulings(NamedTuple):
    """The students whose marks a person has touched. `stamp` changes when any of them does."""

    standings: dict[str, Standing]
    stamp: str

    def excused(self, name: str) -> bool:
        return name in self.standings and self.standings[name].status == "excused"

    def waits(self, name: str, marks: Marks) -> bool:
        """Whether these marks lack a person's score for a written answer."""
        is_ruled = name in self.standings and self.standings[name].marks() == marks
        return not is_ruled and any(part.verdict == "manual" for part in marks.parts())


def rulings(served: Served) -> Rulings:
    path = ledger_path(served.folder)
    return _read_rulings(served.folder, file_state(path) if path.exists() else None)


@lru_cache(maxsize=32)
def _read_rulings(folder: Path, _state: object) -> Rulings:
    ruled = {
        name: own
        for name, own in open_ledger(folder).standings.items()
        if own.status in ("overridden", "excused")
        or (own.status in FINAL and (own.ruled != NO_MARKS or own.rulings))
    }
    return Rulings(ruled, fingerprint(ruled))


def _typed(marks: Marks) -> dict[tuple[str, str], tuple[str, ...]]:
    exercises = marks.exercises.items()
    return {(e, name): part.typed for e, parts in exercises for name, part in parts.items()}


def marks_of(served: Served, assignment: Assignment, work: Mapping[str, Work]) -> dict[str, Marks]:
    """A ruling holds only for the answers that it was made on."""
    marks = mark_class(assignment, {name: own.answers for name, own in work.items()})
    standings = rulings(served).standings
    for name in marks.keys() & standings.keys():
        ruled = standings[name].marks()
        if ruled is None or standings[name].code != assignment.students[name].code:
            continue
        then, now = _typed(ruled), _typed(marks[name])
        if then == now or (then.keys() == now.keys() and not work[name].answers):
            marks[name] = ruled
    return marks
