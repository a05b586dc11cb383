"""Each part as Gradescope's tests: what a check shows at once, and what waits for the due date."""

from collections.abc import Iterator, Mapping
from typing import Any

from ....exercises.present.plaintext import plain
from ....exercises.present.problem import Problem
from ....exercises.present.questions import Question
from ....exercises.records import Credit, Exercise, Form, ProblemSet
from ....solutions.translation import tr
from ....solutions.translation.numbers import list_joint
from ...marking.mark import Script, mark
from ...marking.marker import Marker
from ...marking.marks import WORDS, PartMark
from ...marking.notes import digits_note
from ...marking.reveal import revealed
from ...marking.wording import worded
from .tries import Tries

Test = dict[str, Any]
PartMarks = Mapping[str, PartMark]

LATER = "after_due_date"
_MAX_ECHO = 5000


def checked(
    problem_set: ProblemSet, exercise: Exercise, script: Script, code: str, tries: Tries
) -> PartMarks:
    """What a check of the variant `code` shows, if the student has one left to spend."""
    limit = problem_set.schedule.checks
    if not problem_set.self_check or limit == 0:
        return {}
    [marks] = mark(
        [exercise], [script], problem_set.credit, self_check=True, language=problem_set.language
    )
    shown = {
        name: revealed(own, problem_set.credit, limit)
        for name, own in marks.exercises[exercise.id].items()
        if name in exercise.numeric
    }
    return shown if limit is None or tries.spend(exercise.id, shown, code, limit) else {}


def notes_on_form(
    exercise: Exercise, script: Script, marks: PartMarks, shown: PartMarks
) -> Iterator[str]:
    """What can be said without the key. An answer whose verdict waits needs this to be mended."""
    for name, own in marks.items():
        if causes := [note for note in own.notes if note.kind == "unreadable"]:
            said = tr("{part} cannot be read.", part=f"{exercise.id}/{name}")
            yield f"{said} {plain(worded(causes))}"
    if shown:
        return
    # A mark asks for more digits only if it is wrong, so repeating that would be a verdict.
    answers = Marker(exercise, [script], Credit(), self_check=True, skipped=()).judge.answers
    for name, key in answers.keys.items():
        if answers.short[name].any():
            yield f"{exercise.id}/{name}: {worded([digits_note(key.precision)])}"


def _said(own: PartMark) -> str:
    typed = list_joint().join(text or tr("(blank)") for text in own.typed)[:_MAX_ECHO]
    lines = [
        tr("You gave: {answer}", answer=typed) * any(own.typed),
        f"{tr(WORDS[own.verdict])}.",
        plain(own.feedback),
    ]
    return "\n".join(filter(None, lines))


def _tests(name: str, question: Question, final: PartMark, shown: PartMark | None) -> list[Test]:
    """An answer shown as incorrect may be near, so its score would tell what the verdict hides."""
    at_once = shown and "incorrect" not in (shown.verdict, *shown.cells)
    test: Test = {"name": name, "output": _said(final), "visibility": LATER}
    if question.form is not Form.MANUAL:
        test |= {"score": final.score, "max_score": final.max_score}
    if not shown:
        return [test]
    check = {"output": _said(shown), "visibility": "visible"}
    return [test | check] if at_once else [test, {"name": name, "status": "failed", **check}]


def part_tests(number: int, problem: Problem, marks: PartMarks, shown: PartMarks) -> Iterator[Test]:
    for place, question in enumerate(problem.questions, 1):
        part = question.part.name
        name = f"{problem.exercise.id}/{part}: {plain(question.label)}"
        for test in _tests(name, question, marks[part], shown.get(part)):
            yield {**test, "number": f"{number}.{place}"}
