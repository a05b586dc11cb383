"""Starting a further attempt, with new numbers."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from ....exercises.handouts.folder import write_handouts
from ....exercises.keys_shown import KeysShown
from ....exercises.records import Assignment, Enrolment, FinishedAttempt
from ....exercises.store import locked, save_assignment
from ....exercises.variants.attempt import is_random
from ....exercises.variants.issue import redrawn
from ....solutions.translation import ENGLISH, speaking, translatable
from ...classwork.attempts import overrides_of
from ...classwork.keys.carry_over import carried_over
from ...classwork.ledger import Marked, Standing
from ..assignment import Served
from ..batching import Batcher
from ..results import Result, class_record, results, work_so_far
from ..storage.work import has_passed

_MOST_DRAWS = 20
_NO_NEW_NUMBERS = translatable("This assignment has no other numbers to give you.")


def latest_standing(result: Result) -> Standing | None:
    """By the student's latest attempt, whether or not it counts; nothing if it has no marks."""
    standing = result.standing
    if not standing.is_earlier:
        return standing
    return next((own for own in standing.attempts if not own.is_earlier), None)


def why_no_attempt(served: Served, assignment: Assignment, result: Result) -> str:
    """The sentence, still to be translated, for the assignment's one student; or nothing."""
    [(name, enrolment)] = assignment.students.items()
    problem_set, latest = assignment.problem_set, latest_standing(result)
    if has_passed(result.closes):
        return translatable("This assignment has closed, so there are no more attempts.")
    if len(enrolment.earlier) + 1 >= problem_set.schedule.attempts:
        return translatable("You have used all your attempts.")
    if not result.work.handed_in:
        return translatable("Hand in this attempt before you start another.")
    # New data would set a file's answers aside, and a total set by hand holds for every attempt.
    is_own = latest and latest.from_server and latest.score is not None
    if not is_own or class_record(served, [name]).rulings.has_total(name):
        return translatable("Your instructor has settled this mark. Ask them for another attempt.")
    if KeysShown(served.folder, assignment).exposed(enrolment):
        return translatable("There are no more attempts once the worked solutions are open.")
    exercises = assignment.exercises_of(enrolment)
    return "" if any(is_random(own.recipe) for own in exercises) else _NO_NEW_NUMBERS


def _earned(result: Result) -> Marked:
    latest = latest_standing(result)
    assert latest and latest.earned, "only a marked attempt is followed by another"
    return latest.earned


def _finished(served: Served, enrolment: Enrolment, result: Result) -> Enrolment:
    """The enrolment with its present attempt added to the earlier ones."""
    name = enrolment.student.id
    attempt = FinishedAttempt(
        enrolment.code,
        enrolment.variants,
        result.work.answers,
        result.work.saved_at,
        msgspec.json.encode(_earned(result)).decode(),
        overrides_of(class_record(served, [name]).rulings.scores.get(name, ())),
        enrolment.spent_overrides,
        enrolment.kept_shares,
    )
    return replace(enrolment, earlier=(*enrolment.earlier, attempt))


def _with_new_numbers(assignment: Assignment, names: Sequence[str]) -> dict[str, Enrolment]:
    """Data that differ from each earlier attempt's, for those for whom any were found."""

    def is_new(enrolment: Enrolment) -> bool:
        return all(own.code != enrolment.code for own in enrolment.earlier)

    waiting = list(names)
    for _ in range(_MOST_DRAWS):
        assignment = redrawn(assignment, waiting)
        if not (waiting := [name for name in waiting if not is_new(assignment.students[name])]):
            break
    return {name: assignment.students[name] for name in names if name not in waiting}


def _start_together(requests: Sequence[tuple[Served, str, str]]) -> list[str]:
    """One write keeps the finished attempt and issues the next, so a crash cannot part them."""
    served = requests[0][0]
    with speaking(ENGLISH), locked(served.folder):
        everyone = served.everyone()
        # A second press, or one on another device, names data that the student no longer has.
        names = sorted({name for _, name, code in requests if everyone.students[name].code == code})
        found = results(served, names)
        refusals = {n: why_no_attempt(served, everyone.only([n]), found[n]) for n in names}
        if names := [name for name in names if not refusals[name]]:
            finished = {n: _finished(served, everyone.students[n], found[n]) for n in names}
            before = replace(everyone, students=everyone.students | finished)
            fresh = _with_new_numbers(before, names)
            refusals |= {name: _NO_NEW_NUMBERS for name in names if name not in fresh}
            if fresh:
                drawn, keys = replace(everyone, students=fresh), KeysShown(served.folder, everyone)
                fresh = {
                    name: carried_over(past, drawn, keys, saw_marks=True)
                    for name, past in work_so_far(served, fresh).items()
                }
                after = replace(everyone, students=everyone.students | fresh)
                save_assignment(served.folder, after)
                write_handouts(served.folder, after.only(fresh))
    return [refusals.get(name, "") for _, name, _ in requests]


_starter = Batcher(_start_together)


def start_attempt(served: Served, name: str, code: str) -> str:
    """Follow the attempt with this variant code by another. Gives `why_no_attempt` if it cannot."""
    return _starter(served, (served, name, code))
