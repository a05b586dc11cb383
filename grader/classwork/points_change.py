"""Issuing a set again, while the points that people gave keep their meaning."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from ...exercises.store import locked, open_assignment
from ...solutions.errors import ByhandError
from .decisions.file import decisions_path
from .decisions.log import Decisions, log_path
from .ledger_file import ledger_path, open_ledger, save_ledger
from .submissions.find_student import Directory
from .submissions.table_points import with_worth


@contextmanager
def keeping_scores(folder: Path) -> Iterator[None]:
    """Put this around `generate`, which may change the points and knows nothing of marks.

    Before it, whatever has been typed is recorded as out of the old points. After it, the decisions
    table is put into the new ones, for whoever types in it next.
    """
    _note_points(folder)
    yield
    _note_points(folder)


def _note_points(folder: Path) -> None:
    if not any(path(folder).exists() for path in (ledger_path, log_path, decisions_path)):
        return
    # A damaged record of marks is for `grade` to report, and is no reason to hold up the sheets.
    with suppress(ByhandError), locked(folder):
        assignment = open_assignment(folder)
        ledger = open_ledger(folder, assignment)
        received = with_worth(ledger.received, assignment.problem_set)
        Decisions(folder, Directory(assignment), ledger.decisions)
        if received != ledger.received:
            save_ledger(folder, replace(ledger, received=received))
