"""An assignment's key, for programs."""

from collections.abc import Sequence
from typing import Any

from ...solutions.exact.arrays import nested
from ...solutions.exact.scalars import exact_text, json_number
from ..handouts.hands import hands
from ..load.text import Text
from ..records import Assignment, Form
from .plaintext import plain
from .problem import Presenter


def key_json(assignment: Assignment, student_ids: Sequence[str] | None = None) -> dict[str, Any]:
    """Each student's givens and answers, as numbers and as exact text."""
    return {
        "students": {
            hand.enrolment.student.id: {p.exercise.id: _entry(p, row) for p, row in hand.places}
            for hand in hands(assignment, student_ids)
        }
    }


def _entry(presenter: Presenter, row: int) -> dict[str, Any]:
    parts = {}
    for part in presenter.exercise.parts:
        answer, form = presenter.answers(row)[part.name], presenter.exercise.form(part)
        if answer.exact is not None:
            value, exact = nested(json_number, answer.exact), nested(exact_text, answer.exact)
            also = [
                nested(json_number, own.exact) for own in answer.others if own.exact is not None
            ]
        else:
            texts = [_text(text, form) for text in answer.shown]
            value, *also = [texts] if form is Form.TICKS else texts or [""]
            exact = value
        parts[part.name] = {"value": value, "exact": exact, **({"also": also} if also else {})}
    given = {
        name: nested(json_number, presenter.key[name].variant(row))
        for name in presenter.variants[row]
    }
    return {"decimals": presenter.exercise.precision.decimals, "given": given, "parts": parts}


def _text(shown: Text, form: Form) -> str:
    """A formula or a word is given as it would be typed."""
    if form is Form.FORMULA:
        return shown.fills[0].plain
    return plain(shown) if form is Form.WORD else shown.plain()
