"""A redraw that the instructor asks for must neither cost marks nor give them away."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ....exercises.keys_shown import KeysShown
from ....exercises.store import is_assignment
from ....exercises.variants.issue import Issued
from ....solutions.errors import ByhandError, some_students
from ..deadlines import Deadlines, time_changes
from ..folder import held_by_server, open_record, server_folder
from ..submissions.served import Held
from .carry_over import PastWork, carried_over, past_work
from .file_guard import guard_files
from .waiting import has_work


def redraw_review(folder: Path, redraw: Collection[str]) -> Callable[[Issued], Issued] | None:
    """The `review` for `generate`. The server's work is read now, as that needs the same lock."""
    if not is_assignment(folder):
        return None
    if server_folder(folder).is_dir():
        return partial(_review, folder, held_by_server(folder)) if redraw else None
    return lambda issued: guard_files(folder, _review(folder, None, issued) if redraw else issued)


def _review(folder: Path, held: Mapping[str, Held] | None, issued: Issued) -> Issued:
    record, after = open_record(folder), issued.assignment
    before = record.assignment.students
    names = [name for name, own in before.items() if own.code != after.students[name].code]
    found = past_work(record, names, held)
    deadlines = Deadlines(after.problem_set.schedule, time_changes(folder))
    _refuse_if_too_late(found, deadlines)
    keys, students = KeysShown(folder, after), dict(after.students)
    for name, past in found.items():
        # The others get new data for whatever they have seen, once the server opens their work.
        stays = has_work(past.standing) and not deadlines.is_personal(past.enrolment.student)
        students[name] = carried_over(past, after, keys, is_last_draw=stays)
    warnings = list(issued.warnings)
    if knowing := [name for name in names if students[name].kept]:
        warnings.append(
            f"some answers of {some_students(knowing)} stay as they were, since their key is out "
            "and the new data do not change it."
        )
    return issued._replace(assignment=replace(after, students=students), warnings=warnings)


def _refuse_if_too_late(found: Mapping[str, PastWork], deadlines: Deadlines) -> None:
    losers = [
        name
        for name, past in found.items()
        if past.standing.item
        and (past.standing.score or past.standing.unscored)
        and deadlines.of(past.enrolment.student).is_past_due
    ]
    if losers:
        advice = "Move the due time, or give them an extension, in the same change as the redraw."
        if deadlines.closed_at is not None:
            advice = "First undo the closing, or reopen their work."
        raise ByhandError(
            f"new data would take marks from {some_students(losers)}, who could not earn them "
            f"back in time. {advice} To drop a faulty exercise instead, give it 0 points."
        )
