"""The page that follows the sheet, with a student's marks and what they can do next."""

from ....exercises.handouts.hands import hands
from ....exercises.keys_shown import KeysShown
from ....exercises.records import Assignment, Enrolment
from ....solutions.errors import ByhandError
from ....solutions.translation import ENGLISH, speaking, tr
from ...classwork.attempts import as_counted
from ...classwork.handback.feedback_page import feedback_page
from ...classwork.keys.pool import pool_of
from ...classwork.keys.waiting import SOLUTIONS_WAIT, can_still_answer
from ...classwork.ledger import SERVER, Standing
from ..assignment import Served
from ..results import Result, class_record, results
from ..site import current_site
from ..storage.work import SavedWork, has_passed
from .attempts import latest_standing, why_no_attempt
from .practice_pool import for_practice, ungraded


def shown_result(served: Served, assignment: Assignment, work: SavedWork) -> Result | None:
    """The result of the assignment's one student, or nothing while they get the sheet."""
    [(name, enrolment)] = assignment.students.items()
    # The class's record is shared with the instructor's pages.
    with speaking(ENGLISH):
        if not work.closed and not _is_decided_elsewhere(served, name):
            return None
        result = results(served, [name])[name]
    # Whether to try again cannot be decided without the marks.
    comes_at_once = assignment.problem_set.schedule.attempts > 1 and result.work.handed_in
    is_current = result.standing.code in {own.code for own in (*enrolment.earlier, enrolment)}
    return result if is_current and (result.is_shown or comes_at_once) else None


def marks_page(served: Served, assignment: Assignment, result: Result, **values: object) -> str:
    """It goes through the latest attempt that has marks, and lists the others."""
    [(name, enrolment)] = assignment.students.items()
    schedule, (due, closes, _) = assignment.problem_set.schedule, result.deadline
    notes = [tr("You handed this in.")] if result.work.handed_in else []
    if closes and has_passed(closes) and (due is None or closes < due):
        notes.append(tr("This was closed on {time}.", time=schedule.written(closes)))
    elif due and (has_passed(due) or has_passed(closes)):
        notes.append(tr("This was due on {time}.", time=schedule.written(due)))
    elif due:
        notes.append(tr("Due: {time}", time=schedule.written(due)))
    are_open = has_passed(schedule.solutions)
    if schedule.solutions and not are_open:
        opening = schedule.written(schedule.solutions)
        notes.append(tr("Worked solutions open on {time}.", time=opening))
    with_solutions = are_open and result.is_closed
    standing = latest_standing(result) or result.standing
    assignment_then = as_counted(assignment, {name: standing})
    keys = KeysShown(served.folder, assignment)
    if with_solutions and _is_in_use(served, keys, assignment_then.students[name]):
        notes.append(tr(SOLUTIONS_WAIT))
        with_solutions = False
    if with_solutions:
        keys.note([enrolment, assignment_then.students[name]])
    with speaking(ENGLISH):
        refusal = why_no_attempt(served, assignment, result)
    codes = [own.code for own in (*enrolment.earlier, enrolment)]
    return feedback_page(
        assignment.problem_set,
        next(hands(assignment_then)),
        standing,
        notes=notes,
        with_solutions=with_solutions,
        template="grader/web/students/marks.html",
        attempts=[(codes.index(own.code) + 1, own) for own in result.standing.attempts],
        counted=result.standing,
        shown=standing,
        next_attempt=len(codes) + 1,
        refusal=refusal,
        late_notice=result.deadline.late_notice(schedule),
        to_practise=_to_practise(served, standing, with_solutions),
        **values,
    )


def _to_practise(served: Served, standing: Standing, has_key: bool) -> set[str]:
    """The exercises whose practice has a part in which points were lost."""
    if (marks := standing.marks()) is None:
        return set()
    course, found = current_site().assignments(), set()
    assignment = served.edition().assignment
    for exercise in assignment.problem_set.exercises:
        parts = marks.exercises.get(exercise.id, {})
        lost = {name for name, own in parts.items() if own.score < own.max_score}
        offered = for_practice(served, exercise, has_key, course).parts if lost else ()
        is_wanted = any(part.name in lost for part in offered)
        if is_wanted and ungraded(pool_of(assignment, exercise.id), exercise, course):
            found.add(exercise.id)
    return found


def _is_in_use(served: Served, keys: KeysShown, enrolment: Enrolment) -> bool:
    """Whether a classmate who was dealt the same data can still answer for marks."""
    if not (shared := keys.shared_data(enrolment)):
        return False
    edition = served.edition()
    sharers = [
        name
        for name, own in edition.assignment.students.items()
        if name != enrolment.student.id
        and not edition.deadlines.of(own.student).is_over
        and shared & keys.shared_data(own)
    ]
    with speaking(ENGLISH):
        found = results(served, sharers).values() if sharers else ()
    return any(can_still_answer(own.standing, own.deadline, own.work.handed_in) for own in found)


def has_kept_total(served: Served, name: str, work: SavedWork) -> bool:
    """Whether the student has a total that their first answer on this sheet would end."""
    if work.closed or work.saved_at is not None:
        return False
    try:
        with speaking(ENGLISH):
            rulings = class_record(served).rulings
    except ByhandError:
        return False
    return name in rulings.kept and not rulings.has_total(name)


def _is_decided_elsewhere(served: Served, name: str) -> bool:
    """Whether a file or a decision may settle this student's mark, though their sheet is open."""
    try:
        record = class_record(served)
    except ByhandError:
        # A damaged ledger must not keep students from their work.
        return False
    rulings = record.rulings
    has_file = any(own.origin != SERVER for own in record.received_from(name).values())
    return has_file or name in rulings.excused or name in rulings.scores
