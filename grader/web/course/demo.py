"""A course of simulated students in the middle of its term, to look round in."""

import json
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random

from ....exercises.handouts.blank_answers import answers_file_name
from ....exercises.handouts.folder import generate
from ....exercises.handouts.hands import Hand, hands
from ....exercises.io.files import write_file
from ....exercises.load.library import packaged_text
from ....exercises.load.problem_set import load_set
from ....exercises.records import Assignment, Form, ProblemSet
from ....exercises.variants.issue import Progress
from ....solutions.errors import ByhandError
from ...classwork.grade import grade
from ...demo_students import simulated_answers_file
from .layout import course_title, rename_course, set_path
from .roster import roster
from .yaml_text import editable, new_document

_TITLE = "Simulated course"
# Earlier weeks are marked, this one is open, and the next is a draft.
_THIS_WEEK = 5
_SHARE_MISSING = 0.06
_WRITING = (
    "Taken together the features are linked to the outcome more than chance would explain, but "
    "most of the variation is left over. We cannot say that changing them would cause anything.",
    "The F-test is significant, so the model is useful. It explains only part of the differences.",
    "The p-value is small, which proves that these features cause the outcome.",
    "There is good evidence of a link, though it is not strong. The test does not tell us which "
    "of the features matters.",
    "R squared is low so the model is wrong.",
)


def _write_set(course: Path, week: int) -> Path:
    content = editable(packaged_text(f"week-{week}") or "")
    due = date.today() + timedelta(weeks=week - _THIS_WEEK, days=4)
    settings = {"time_zone": "UTC", "due": f"{due} 17:00", "checks": "5", "solutions": "after_due"}
    path = set_path(course, f"week-{week}")
    write_file(path, new_document(settings) + new_document(content))
    return path


def _answers(problem_set: ProblemSet, hand: Hand, chance: Random) -> str:
    text = simulated_answers_file(problem_set, hand)
    for problem in hand.problems():
        heading = f"  {problem.exercise.id}:\n"
        for question in (own for own in problem.questions if own.form is Form.MANUAL):
            writing = json.dumps(f"{chance.choice(_WRITING)} (Simulated.)")
            text = text.replace(heading, f"{heading}    {question.part.name}: {writing}\n")
    return text


def _hand_in(assignment: Assignment, folder: Path) -> None:
    problem_set = assignment.problem_set
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "simulated-answers")
        for hand in hands(assignment):
            if (chance := Random(hand.enrolment.code)).random() > _SHARE_MISSING:
                name = answers_file_name(problem_set, hand.enrolment)
                write_file(files / name, _answers(problem_set, hand, chance))
        grade(folder, files)


def build_demo_course(course: Path, roster_file: bytes, progress: Progress) -> None:
    """A demo that is there already is left as it is, with whatever was done in it."""
    if course_title(course) == _TITLE:
        return
    if course.exists() and (course.is_file() or any(course.iterdir())):
        raise ByhandError("this folder holds other work; name a new one for the demo.", str(course))
    course.parent.mkdir(parents=True, exist_ok=True)
    # It is made out of sight, so that a run that is stopped leaves no half of a course.
    with tempfile.TemporaryDirectory(prefix=".demo-", dir=course.parent) as scratch:
        unseen = Path(scratch, "course")
        rename_course(unseen, _TITLE)
        write_file(unseen / "roster.csv", roster_file)
        for week in range(1, _THIS_WEEK + 1):
            progress("Simulating a term", week - 1, _THIS_WEEK)
            problem_set, folder = load_set(_write_set(unseen, week)), unseen / f"week-{week}"
            assignment = generate(problem_set, roster(unseen), folder, secret="demo").assignment
            if week < _THIS_WEEK:
                _hand_in(assignment, folder)
        _write_set(unseen, _THIS_WEEK + 1)
        if course.exists():
            course.rmdir()
        unseen.rename(course)
