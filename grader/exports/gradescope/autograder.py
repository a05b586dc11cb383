"""What runs inside Gradescope: it marks one submission and writes results.json.

It starts in the unpacked zip, /autograder/source.
"""

import json
import sys
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ....exercises.handouts.blank_answers import blank_answers
from ....exercises.handouts.hands import hands
from ....exercises.html.problems import data_url
from ....exercises.io.files import read_bytes, write_file
from ....exercises.present.plaintext import plain
from ....exercises.records import Assignment, Enrolment, ProblemSet
from ....exercises.store import open_assignment
from ....solutions.errors import listed_aloud
from ....solutions.translation import speaking, tr
from ...marking.mark import Script, mark
from ...marking.marks import Marks, total
from ...reading import Submission, align
from ...self_check import mismatch, part_names
from ..html_fragments import Dialect, as_text
from .submission import Metadata, User, owners, uploaded_answers
from .tries import Tries, tries_before
from .verdicts import LATER, PartMarks, checked, notes_on_form, part_tests

Results = dict[str, Any]

_MAX_NOTES = 20


def _alone(assignment: Assignment, enrolment: Enrolment) -> Assignment:
    """The assignment for this one person, who need not be on its roster."""
    return replace(assignment, students={enrolment.student.id: enrolment})


def _marked(
    assignment: Assignment, enrolment: Enrolment, submission: Submission
) -> tuple[Marks, Script, list[str]]:
    exercises = assignment.exercises_of(enrolment)
    answers, strays = align(submission, part_names(exercises))
    script = Script({name: own.given for name, own in enrolment.variants.items()}, answers)
    [marks] = mark(
        exercises, [script], assignment.problem_set.credit, language=assignment.problem_set.language
    )
    return marks, script, list(map(str, strays))


def _ownership_notes(assignment: Assignment, owner: Enrolment, claim: Submission) -> list[str]:
    reason = mismatch(claim, assignment.problem_set.id, owner.code)
    if claim.student and claim.student.strip().casefold() != owner.student.id.casefold():
        reason = reason or tr("the file names another student")
    note = tr("Note that {reason}. It was marked against your own data, below.", reason=reason)
    return [note] if reason else []


def _checks_left(problem_set: ProblemSet, shown: Mapping[str, PartMarks], tries: Tries) -> str:
    if not (problem_set.self_check and (limit := problem_set.schedule.checks)):
        return ""
    counts = listed_aloud(
        tr("{count} for {exercise}", count=tries.left(name, limit), exercise=name) for name in shown
    )
    return tr(
        "Checks left: {counts}. An upload uses one for each exercise whose numbers you changed. "
        "With none left your answers still count, but their verdicts wait for the due date.",
        counts=counts,
    )


def results(
    assignment: Assignment,
    users: Sequence[User],
    tries: Tries,
    submission: Submission,
    notes: Sequence[str] = (),
) -> Results:
    """The contents of results.json. `notes` are plain sentences for the top of the page."""
    with speaking(assignment.problem_set.language):
        return _results(assignment, users, tries, submission, notes)


def _results(
    assignment: Assignment,
    users: Sequence[User],
    tries: Tries,
    submission: Submission,
    notes: Sequence[str],
) -> Results:
    problem_set = assignment.problem_set
    # A group's file that names no member is for whichever member's data it fits best.
    owner, marks, script, strays = max(
        (
            (member, *_marked(assignment, member, submission))
            for member in owners(assignment, users, submission)
        ),
        key=lambda candidate: candidate[1].score,
    )
    hand = next(hands(_alone(assignment, owner)))
    problems = hand.problems()
    dialect = Dialect(as_text, lambda _, content: data_url(content, "image/png"))
    blank = blank_answers(problem_set, owner, problems)
    sheet = dialect.fragment("sheet", problem_set, owner, problems, blank).html
    notes = [*notes, *_ownership_notes(assignment, owner, submission), *strays]
    tests, shown = [], {}
    answered = any(own.verdict != "blank" for own in marks.parts())
    for number, problem in enumerate(problems, 1):
        exercise, final = problem.exercise, marks.exercises[problem.exercise.id]
        shown[exercise.id] = own = checked(problem_set, exercise, script, owner.code, tries)
        notes += notes_on_form(exercise, script, final, own)
        tests += part_tests(number, problem, final, own) if answered else ()
    seen = [own for parts in shown.values() for own in parts.values()]
    so_far = total(own.score for own in seen), total(own.max_score for own in seen)
    checks = _checks_left(problem_set, shown, tries)
    output = dialect.fragment("summary", notes[:_MAX_NOTES], answered, *so_far, checks).html
    if answered:
        tests.append({"name": tr("Your problems"), "output": sheet, "output_format": "html"})
    # Gradescope hides the total while any test is hidden, as these always are.
    tests += (
        {
            "name": f"{tr('Worked solution')}: {plain(problem.exercise.title)}",
            "output": dialect.worked(problem, solution),
            "output_format": "html",
            "visibility": LATER,
        }
        for problem, solution in zip(problems, hand.solutions(), strict=True)
    )
    return {
        "score": marks.score,
        "output": output if answered else output + sheet,
        "output_format": "html",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def run(root: Path) -> None:
    """Mark the submission in a folder laid out as /autograder is."""
    doing, tries = "open the assignment", Tries()
    try:
        assignment = open_assignment(root / "source")
        doing = "read who made this submission"
        metadata = msgspec.json.decode(read_bytes(root / "submission_metadata.json"), type=Metadata)
        doing = "mark this submission"
        tries = tries_before(metadata.previous_submissions or [])
        with speaking(assignment.problem_set.language):
            upload = uploaded_answers(root / "submission")
        found = results(assignment, metadata.users or [], tries, *upload)
    except Exception:
        # An error's own words could hold a key or someone's data, so only staff see them.
        traceback.print_exc(file=sys.stdout)
        reason = (
            f"The autograder could not {doing}. Please tell your instructor, who can see why and "
            "run it again."
        )
        found = {"score": 0, "output": reason, "output_format": "text"}
    found["extra_data"] = tries.as_extra_data()
    write_file(root / "results" / "results.json", json.dumps(found))


if __name__ == "__main__":
    if "--rehearse" in sys.argv:
        results(open_assignment(Path.cwd()), [], Tries(), Submission())
    else:
        run(Path.cwd().parent)
