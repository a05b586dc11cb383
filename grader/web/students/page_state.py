"""What a student's open page is told, and the spending of checks.

Every reply holds the whole state, so one reply is enough for a page to catch up.
"""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec

from ....exercises.handouts.sheet_payload import answer_places
from ....exercises.records import Assignment, Enrolment, Exercise, ProblemSet
from ....solutions.translation import tr
from ..answer_check import MAX_PART_CHARACTERS, BoxTexts, CheckedPart, check
from ..assignment import Served
from ..storage.boxes import now_in_milliseconds, read_boxes
from ..storage.checks import NEVER_CHECKED, LastCheck, read_checks, replace_check
from ..storage.work import SavedWork


class NoCheck(Exception):
    """A check was not made, and none was spent. The argument tells the student why."""


def offers_checks(problem_set: ProblemSet) -> bool:
    return problem_set.self_check and problem_set.schedule.checks != 0


@lru_cache(maxsize=4096)
def _remembered(_inputs: bytes) -> dict[str, CheckedPart]:
    """An empty holder for the verdicts on these inputs, which is kept while it is in use."""
    return {}


def _verdicts(
    problem_set: ProblemSet,
    enrolment: Enrolment,
    exercise: Exercise,
    answers: Mapping[str, BoxTexts],
) -> dict[str, CheckedPart]:
    given, limit = enrolment.variants[exercise.id].given, problem_set.schedule.checks
    language = problem_set.language
    inputs = msgspec.json.encode([exercise, given, answers, limit, language], order="deterministic")
    found = _remembered(sha256(inputs).digest())
    if answers and not found:
        found |= check(exercise, given, answers, self_check=True, tries=limit, language=language)
    return found


def page_state(
    served: Served, assignment: Assignment, enrolment: Enrolment, own: SavedWork
) -> dict[str, Any]:
    problem_set = assignment.problem_set
    # Read after `own`, so that work seen to be handed in is never seen without its last answers.
    saved, checked = read_boxes(served, enrolment), read_checks(served, enrolment)
    verdicts = {
        exercise.id: _verdicts(problem_set, enrolment, exercise, checked[exercise.id].answers)
        for exercise in assignment.exercises_of(enrolment)
        if exercise.id in checked and offers_checks(problem_set) and not own.closed
    }
    return {
        "open": not own.closed,
        "now": now_in_milliseconds(),
        "due": own.due and own.due.timestamp() * 1000,
        "variant": enrolment.code,
        "attempt": len(enrolment.earlier) + 1,
        "places": answer_places(assignment, enrolment),
        "answers": saved.answers,
        "boxes": saved.histories,
        "stamp": saved.stamp,
        "mostCharacters": MAX_PART_CHARACTERS,
        "limit": problem_set.schedule.checks,
        "used": {name: last.used for name, last in checked.items()},
        "verdicts": verdicts,
    }


def check_saved(
    served: Served, problem_set: ProblemSet, enrolment: Enrolment, exercise: Exercise
) -> None:
    """Check an exercise's saved answers. That costs a check only if it tells something new."""
    answers = read_boxes(served, enrolment).answers.get(exercise.id)
    if not answers:
        raise NoCheck(tr("Type an answer first."))
    # Marked first and counted after, so a crash in between costs the student no check.
    verdicts = _verdicts(problem_set, enrolment, exercise, answers)
    limit = problem_set.schedule.checks
    while True:
        last = read_checks(served, enrolment).get(exercise.id, NEVER_CHECKED)
        is_new = any(own.judges and not own.stands(last.answers) for own in verdicts.values())
        if is_new and limit is not None and last.used >= limit:
            raise NoCheck(tr("You have no checks left for this exercise. Your answers are saved."))
        new = LastCheck(last.used + is_new, answers)
        if new == last or replace_check(served, enrolment, exercise.id, last, new):
            return
