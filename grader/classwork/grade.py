"""`grade`: take submissions in, mark the class, store the result, then write what follows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...exercises.io.files import write_file
from ...exercises.store import (
    assignment_path,
    locked,
    open_assignment,
    require_assignment,
)
from ...exercises.variants.issue import Progress, no_progress
from ...solutions.errors import ByhandError
from ..lms.gradebooks import require_gradebook
from ..marking.marks import Marks
from .attempts import as_counted
from .cache import content_stamp, open_examiner, store_examined
from .deadlines import time_changes
from .decisions.attention import restore_rows, table_attention
from .decisions.file import Line, holds_decisions
from .decisions.log import Decisions
from .folder import held_by_server, read_record
from .ledger import (
    Change,
    Ledger,
    Settings,
    Standing,
    all_marks,
    fingerprint,
    unpacked,
)
from .ledger_file import open_ledger, save_ledger
from .record import Assessed, ClassRecord
from .recorded_marks import mark_works
from .reports.changes import changes
from .reports.grades import GradeFiles
from .reports.outputs import Outputs
from .submissions.intake import is_table, next_run
from .submissions.select import Attention
from .submissions.served import Held
from .submissions.take_in import take_in
from .summary import stamps_of, store_summary, summary_of, with_lines


@dataclass(frozen=True)
class Graded:
    """`standings` has everyone in the class, and `written` the files that are up to date.

    `kept` has the students whose marks from an earlier byhand stand, each with what their answers
    earned then and would earn now. `new_submissions` includes those that are `new_on_server`.
    """

    standings: dict[str, Standing]
    attention: list[Attention]
    new_submissions: int
    changes: list[Change]
    written: list[Path]
    never_lower: bool
    kept: dict[str, tuple[float, float]]
    new_on_server: int = 0

    @cached_property
    def students(self) -> dict[str, Marks]:
        """The marks of those who have any."""
        return dict(all_marks(self.standings))

    def as_json(self) -> dict[str, Any]:
        return {
            "students": {name: marks.as_json() for name, marks in all_marks(self.standings)},
            "attention": [{"file": item.file, "reason": item.reason} for item in self.attention],
        }


def grade(
    folder: Path | str,
    submissions: Path | str | None = None,
    progress: Progress = no_progress,
    *,
    never_lower: bool | None = None,
    gradebooks: Sequence[str] = (),
    column: str | None = None,
    remark: bool = False,
    database: str | None = None,
    by: str = "",
) -> Graded:
    """Mark the submissions that the assignment has seen, with those in a file, folder or zip.

    Answers on the server count too; `database` is its URL, if it is not in the folder. `remark`
    replaces marks that an earlier byhand gave, and `by` is the author of new decisions. The other
    options are remembered.
    """
    folder, path = Path(folder), None if submissions is None else Path(submissions)
    for system in gradebooks:
        require_gradebook(system)
    # A wrong folder is refused before a lock is left in it.
    require_assignment(folder)
    held = held_by_server(folder, database)
    with locked(folder):
        examiner = open_examiner(folder, partial(open_assignment, folder))
        old = open_ledger(folder, examiner.assignment)
        settings = Settings(
            old.settings.never_lower if never_lower is None else never_lower,
            tuple(sorted({*old.settings.gradebooks, *gradebooks})),
            old.settings.column if column is None else column,
        )
        ledger, run = replace(old, settings=settings), next_run(old.received)
        copy = path if path and is_table(path) and holds_decisions(path) else None
        if path and not copy:
            examiner, ledger = take_in(folder, path, examiner, ledger, run, by)
        decisions = Decisions(folder, examiner.directory, ledger.decisions, by)
        if copy:
            decisions.merge(copy)
        attention = list(restore_rows(decisions))
        record = ClassRecord(examiner, ledger, decisions.in_force(), time_changes(folder), run)
        marker = partial(mark_works, progress=progress)
        assessed = record.assess(held=held, marker=marker, older="replace" if remark else "compare")
        attention += (
            *assessed.triaged.attention,
            *table_attention(decisions.table, record, assessed),
        )
        return _store_and_write(folder, record, assessed, held, decisions, attention, progress)


def _store_and_write(
    folder: Path,
    record: ClassRecord,
    assessed: Assessed,
    held: Mapping[str, Held] | None,
    decisions: Decisions,
    attention: list[Attention],
    progress: Progress,
) -> Graded:
    old, assignment = record.ledger, record.assignment
    standings, triaged, waiting, would_be = assessed
    received = {candidate.item: candidate.received for candidate in triaged.candidates}
    moved = changes(old.standings, standings, old.received | received)
    grade_files = GradeFiles(folder, assignment, standings)
    ledger = replace(
        old,
        received=received,
        decisions=decisions.table.typed_text(),
        standings=standings,
        history=(*old.history, *moved),
        written=grade_files.fingerprints(old, record.examiner.directory),
    )
    save_ledger(folder, ledger)

    questions = [
        Line(item.student, about=" ".join(f"{item.file}: {item.reason}".split()), item=item.item)
        for item in triaged.attention
    ]
    questions += sorted(waiting, key=lambda line: line.part)
    outputs = Outputs(folder, as_counted(assignment, standings), ledger, triaged)
    jobs: dict[Path, Callable[[], object]] = {
        path: partial(write_file, path, data) for path, data in grade_files.contents.items()
    }
    for path, make in outputs.files():
        jobs[path] = lambda path=path, make=make: write_file(path, make())
    jobs[outputs.private / "report.html"] = outputs.write_report
    jobs[decisions.table.path] = partial(decisions.update_table, questions)
    jobs[outputs.private / "feedback"] = partial(outputs.write_feedback, progress)
    written = []
    for path, job in jobs.items():
        try:
            job()
            written.append(path)
        except ByhandError as error:
            attention.append(Attention(str(path), f"{error.message} The marks are stored."))
    _store_for_lists(folder, ledger, record, assessed, held or {})
    in_class = {student.id: standings[student.id] for student in outputs.students}
    new = [own for own in triaged.candidates if own.received.run == record.run and not own.is_empty]
    kept = {name: (_earned_total(standings[name]), score) for name, score in would_be.items()}
    served = sum(own.is_served for own in new)
    never_lower = old.settings.never_lower
    return Graded(in_class, attention, len(new), moved, written, never_lower, kept, served)


def _store_for_lists(
    folder: Path, ledger: Ledger, record: ClassRecord, assessed: Assessed, held: Mapping[str, Held]
) -> None:
    """Spare the server's pages and the term's gradebook the work that has just been done."""
    candidates = assessed.triaged.candidates
    record.examiner.known |= {fingerprint(own.received): own.found for own in candidates}
    stamps = stamps_of(folder)
    # A table may have enrolled someone, but the folder is locked against any other change.
    record.examiner.stamp = content_stamp(assignment_path(folder))
    store_examined(folder, record.examiner, ledger.received.values())
    now = read_record(folder, record.examiner, ledger)
    # A marker may have made a decision since `record` was read.
    if now.decided == record.decided:
        store_summary(folder, with_lines(summary_of(now, stamps, {}, {}), now, assessed, held))


def _earned_total(standing: Standing) -> float:
    assert standing.earned, "only recorded marks can be kept"
    marks = unpacked(standing.earned.marks)
    return max(marks.score, standing.earned.least_share * marks.max_score)
