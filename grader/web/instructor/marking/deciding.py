"""What the marking pages share: finding the student, and making a form's decisions."""

import unicodedata
from collections.abc import Collection, Sequence

from flask import abort, request

from .....exercises.records import Assignment
from .....solutions.errors import ByhandError
from ....classwork.decisions.change import Overtaken, change_decisions
from ....classwork.decisions.file import Line
from ....classwork.decisions.parse import kind_of
from ...assignment import Served
from ...results import class_record
from ...site import current_site
from ..roles import signed_in

LONGEST_TEXT = 2000

# These say who is in the class and what is asked of them, which is more than marking.
_INSTRUCTORS_OWN = ("excuse", "waive", "keep", "join")


def one_student(key: str) -> tuple[Served, Assignment, str]:
    served, name = current_site().assignment(key), request.args.get("id", "")
    if "\0" in name or name not in (assignment := served.only([name])).students:
        abort(404, "There is no such student.")
    return served, assignment, name


def typed(field: str) -> str:
    text = " ".join(request.form.get(field, "").split())
    if len(text) > LONGEST_TEXT:
        raise ByhandError(f"the {field} is longer than {LONGEST_TEXT} characters.")
    return "".join(c for c in text if unicodedata.category(c) != "Cc")


def typed_points() -> str:
    """A word here would be read as another kind of decision."""
    if not (text := typed("points"))[:1] or text[0] not in "0123456789.,":
        raise ByhandError("give the points as a number, such as 2 or 1.5.")
    return text


def may_decide(line: Line) -> bool:
    return signed_in().is_instructor or kind_of(line) not in _INSTRUCTORS_OWN


def decide(served: Served, lines: Sequence[Line], undo: Collection[int] = ()) -> None:
    """The form's `seen` field says which decisions its page knew of."""
    record = class_record(served)
    if not all(map(may_decide, [*lines, *(record.history[at].line for at in undo)])):
        abort(403, "Only the instructor can do this.")
    if lines and request.form.get("worth", record.points_stamp) != record.points_stamp:
        raise ByhandError("the points have changed since you opened this page; look again.")
    seen = request.form.get("seen", 0, int)
    change_decisions(served.folder, record, lines, signed_in().name, seen, undo)


def refusal(error: ByhandError) -> tuple[str, int]:
    """The words and the status for a page that shows its form again."""
    words = error.message[:1].upper() + error.message[1:]
    if isinstance(error, Overtaken):
        return f"{words} Theirs stands. To replace it, send yours again.", 409
    return f"{words} Nothing was changed.", 400
