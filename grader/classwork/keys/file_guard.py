"""With no server to watch over keys, `generate` sees to those whose work a change has opened."""

import shlex
from pathlib import Path

from msgspec.structs import replace

from ....exercises.keys_shown import KeysShown
from ....exercises.variants.attempt import is_drawn
from ....exercises.variants.issue import Issued
from ....solutions.errors import some_students
from ..deadlines import Deadlines, time_changes
from ..folder import open_record
from ..record import ClassRecord
from .carry_over import PastWork, carried_over, past_work
from .waiting import has_work


def guard_files(folder: Path, issued: Issued) -> Issued:
    """Lock the solved exercises of those who have another to answer, and say who needs new data.

    Nobody is redrawn unasked, since a new sheet has to be handed out.
    """
    after = issued.assignment
    keys = KeysShown(folder, after)
    if not keys.are_any_out():
        return issued
    record, students = open_record(folder), dict(after.students)
    exposed = {
        name: found
        for name, own in students.items()
        if name in record.assignment.students and (found := keys.exposed(own))
    }
    deadlines = Deadlines(after.problem_set.schedule, time_changes(folder))
    drawn = {own.id for own in after.problem_set.exercises if is_drawn(own)}
    stuck, locked = [], []
    for name, past in past_work(record, exposed, None).items():
        own = students[name]
        if past.standing.status == "excused":
            continue
        starts_again = deadlines.is_personal(own.student) or not has_work(past.standing)
        has_time = not deadlines.of(own.student).is_past_due
        if starts_again and has_time and drawn & exposed[name].keys():
            stuck.append(name)
        elif keys.seen(own).keys() != own.variants.keys() and _rests_on_answers(record, past):
            students[name] = carried_over(past, after, keys)
            locked.append(name)
    warnings = list(issued.warnings)
    if locked:
        warnings.append(
            f"the answers of {some_students(locked)} are locked where the "
            "solutions are out. A new file from them is marked for the other exercises only."
        )
    if stuck:
        options = " ".join(f"--redraw {shlex.quote(name)}" for name in stuck)
        warnings.append(
            f"{some_students(stuck)} can still hand in, but the solutions for "
            f"their data are out. Run this again with `{options}`, and hand out the new sheets."
        )
    return issued._replace(assignment=replace(after, students=students), warnings=warnings)


def _rests_on_answers(record: ClassRecord, past: PastWork) -> bool:
    """Points from a table cannot be locked, and a new file would take their place."""
    work = record.examiner.work_in(record.ledger.received.get(past.standing.item))
    return bool(work and not work.points)
