"""The answers that a further attempt keeps, since the marks for the last one gave their key away.

A student who is told that an option is wrong has learned which is right, or nearly. If the right
one is the same whatever the numbers, a new attempt must not ask for it again.
"""

from ....exercises.present.problem import Presenter, presenters
from ....exercises.records import Assignment, Enrolment, Exercise, Form, Part
from ....solutions.translation import speaking
from ...marking.marks import Marks
from ..answer_check import BoxTexts
from .practice_pool import key_text, pool_of

_Place = tuple[Presenter, int]


def guessable_parts(exercise: Exercise) -> list[Part]:
    return exercise.parts_of(Form.CHOICE, Form.TICKS, Form.WORD)


def _judged(exercise: Exercise, marks: Marks) -> dict[Part, str]:
    """The guessable parts that were marked right or wrong, and what they held."""
    own = marks.exercises.get(exercise.id, {})
    return {
        part: "\n".join(mark.typed)
        for part in guessable_parts(exercise)
        if (mark := own.get(part.name)) and mark.verdict not in ("blank", "unreadable")
    }


def _reworded(part: Part, typed: str, old: _Place, new: _Place) -> BoxTexts:
    """The same answer in the new sheet's words, since an option's text can hold its numbers."""
    if (form := old[0].exercise.form(part)) is Form.WORD:
        return typed
    before, after = (dict(own.part_bands.options(part.name, row)) for own, row in (old, new))
    texts = {text: after[at].text for at, own in before.items() for text in (*own.former, own.text)}
    if form is Form.CHOICE:
        return texts.get(typed, typed)
    return [texts.get(line, line) for line in typed.split("\n")]


def kept_answers(
    assignment: Assignment, old: Enrolment, new: Enrolment, marks: Marks
) -> dict[str, dict[str, BoxTexts]]:
    """By exercise and part. `marks` are those of the attempt `old`, which `new` follows."""
    kept: dict[str, dict[str, BoxTexts]] = {}
    for exercise in assignment.exercises_of(old):
        constant = pool_of(assignment, exercise.id).constant
        judged = {p: t for p, t in _judged(exercise, marks).items() if p.fact or p.name in constant}
        if not judged or exercise.id not in new.variants:
            continue
        with speaking(assignment.problem_set.language):
            data = [own.variants[exercise.id].given for own in (old, new)]
            before, after = presenters(exercise, data)
            kept[exercise.id] = {
                part.name: _reworded(part, typed, before, after)
                for part, typed in judged.items()
                if key_text(*before, part.name) == key_text(*after, part.name)
            }
    return kept
