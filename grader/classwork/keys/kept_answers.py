"""The answers that stay as they are, since their key is out and new data would not change it.

A worked solution gives away every part of its exercise. Marks give away a choice: a student who is
told that an option is wrong has learned which is right, or nearly.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from ....exercises.present.problem import Presenter, presenters
from ....exercises.records import Assignment, Enrolment, Exercise, Form, Part
from ....solutions.translation import speaking
from ...marking.marks import PartMark
from ...reading.records import Raw
from .pool import key_text, pool_of

_Place = tuple[Presenter, int]


def guessable_parts(exercise: Exercise) -> list[Part]:
    return exercise.parts_of(Form.CHOICE, Form.TICKS, Form.WORD)


def judged_parts(exercise: Exercise, marks: Mapping[str, PartMark]) -> set[str]:
    """The guessable parts that were marked right or wrong."""
    return {
        part.name
        for part in guessable_parts(exercise)
        if (mark := marks.get(part.name)) and mark.verdict not in ("blank", "unreadable")
    }


def _is_constant(exercise: Exercise, part: Part, constant: Collection[str]) -> bool:
    """Whether the answer is the same whatever the numbers."""
    if part.fact or part.mode == "step":
        return part.fact or part.name in constant
    if part.mode == "formula":
        used = set(part.values_used)
    else:
        inserted = " ".join(re.findall(r"{[{%].*?[}%]}", part.answer, re.S))
        used = set(re.findall(r"\w+", inserted)) & {*exercise.graph, *exercise.recipe.given}
    return bool(part.answer) and used.issubset(constant)


def _reworded(part: Part, answer: Raw, old: _Place, new: _Place) -> Raw:
    """The same answer in the new sheet's words, since an option's text can hold its numbers."""
    if not answer or old[0].exercise.form(part) not in (Form.CHOICE, Form.TICKS):
        return answer
    before, after = (dict(own.part_bands.options(part.name, row)) for own, row in (old, new))
    texts: dict[Any, str] = {
        text: after.get(at, own).text
        for at, own in before.items()
        for text in (*own.former, own.text)
    }
    if isinstance(answer, str):
        return texts.get(answer, answer)
    return [texts.get(line, line) for line in answer]


def constant_answers(
    assignment: Assignment,
    exercise: Exercise,
    new: Enrolment,
    was: Exercise,
    old: Enrolment,
    known: Mapping[str, Raw],
) -> dict[str, Raw]:
    """Of the answers whose key is `known`, those that have the same key on the `new` data.

    `was` is the exercise as it stood when the student had the `old` data.
    """
    constant = pool_of(assignment, exercise.id).constant if known else ()
    forms = {part.name: was.form(part) for part in was.parts if part.name in known}
    parts = [
        part
        for part in exercise.parts
        if forms.get(part.name) is exercise.form(part) and _is_constant(exercise, part, constant)
    ]
    if not parts:
        return {}
    with speaking(assignment.problem_set.language):
        [before] = presenters(was, [old.variants[was.id].given])
        [after] = presenters(exercise, [new.variants[exercise.id].given])
        return {
            part.name: _reworded(part, known[part.name], before, after)
            for part in parts
            if part.mode != "step" or key_text(*before, part.name) == key_text(*after, part.name)
        }
