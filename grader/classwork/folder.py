"""Reading a class's record from its folder, and from the server's database if it has one."""

from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from ...exercises.store import open_assignment, private_folder
from .cache import open_examiner
from .deadlines import time_changes
from .decisions.log import Decisions
from .ledger import Ledger, Standing
from .ledger_file import open_ledger
from .record import Assessed, ClassRecord
from .submissions.examine import Examiner
from .submissions.served import Held
from .summary import (
    ClassSummary,
    completed,
    is_current,
    stamps_of,
    still_true,
    stored_summary,
    summary_of,
)


def server_folder(folder: Path) -> Path:
    return private_folder(folder) / "server"


def held_by_server(folder: Path, database_url: str | None = None) -> Mapping[str, Held] | None:
    """What the server has from each student, or nothing if this folder was never served."""
    if not database_url and not server_folder(folder).is_dir():
        return None
    # The server's libraries are optional, and slow to load.
    from ..web.storage.for_grade import held_work

    return held_work(folder, database_url)


def read_record(folder: Path, examiner: Examiner, ledger: Ledger) -> ClassRecord:
    decisions = Decisions(folder, examiner.directory, ledger.decisions)
    record = ClassRecord(examiner, ledger, decisions.in_force(), time_changes(folder))
    record.history, record.table_fault = decisions.history, decisions.table.complaint
    return record


def current_standings(folder: Path) -> tuple[ClassRecord, dict[str, Standing]]:
    """The record as it is now, and where everyone stands by it."""
    held = held_by_server(folder)
    record = open_record(folder)
    return record, record.assess(held=held).standings


def open_record(folder: Path) -> ClassRecord:
    examiner = open_examiner(folder, partial(open_assignment, folder))
    return read_record(folder, examiner, open_ledger(folder, examiner.assignment))


def current_summary(folder: Path, database_url: str | None = None) -> ClassSummary:
    """A line for each student as they stand now. Only those that have changed are made again."""
    if database_url or server_folder(folder).is_dir():
        from ..web.storage.for_grade import served_summary

        if summary := served_summary(folder, database_url):
            return summary
    stored = stored_summary(folder, stamps := stamps_of(folder))
    if stored and is_current(stored, stamps, None):
        return stored

    def assess(record: ClassRecord, names: Collection[str]) -> tuple[Assessed, dict[str, Held]]:
        return record.assess(names), {}

    record = open_record(folder)
    lines = still_true(stored, record, None)
    summary = summary_of(record, stamps, lines, stored.sentences if stored else {})
    return completed(folder, summary, record, assess)
