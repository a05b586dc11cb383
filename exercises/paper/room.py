"""How much paper each part gets for working by hand, in centimetres."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...solutions.yamlfile.fields import Field
from ..records import Exercise, Form
from .settings import MOST_ROOM, read_room

if TYPE_CHECKING:
    from ...solutions.worked.steps import WorkedStep
    from ..present.problem import Solution

_LINE, _MATRIX_ROW, _TABLE_ROW, _MOST_SUGGESTED = 1.3, 0.6, 0.55, 11.0
_FOR_A_FORMULA, _FOR_WRITING, _LEAST_FOR_WRITING = 2.6, 4.5, 2.5
# Those who need large print write large too.
_IN_LARGE_PRINT = 1.4


def with_room(exercise: Exercise, field: Field) -> Exercise:
    """Apply the `room` of a set's entry: one length for every part, or one for each by name."""
    names = [part.name for part in exercise.parts]
    own = field.mapping(names) if isinstance(field.content, dict) else dict.fromkeys(names, field)
    parts = (
        replace(p, room=read_room(own[p.name])) if p.name in own else p for p in exercise.parts
    )
    return replace(exercise, parts=tuple(parts))


def rooms(exercise: Exercise, solution: "Solution", share: float, large: bool) -> dict[str, float]:
    """A part gets the room that its author set, or else this share of the usual room."""
    suggested = _suggested(exercise, solution) if share and not exercise.precision.software else {}
    found = {}
    for part in exercise.parts:
        form = exercise.form(part)
        if part.room is not None:
            room = part.room
        elif form is Form.MANUAL:
            room = max(share * _FOR_WRITING, _LEAST_FOR_WRITING)
        else:
            room = share * (_FOR_A_FORMULA if form is Form.FORMULA else suggested.get(part.name, 0))
        found[part.name] = round(min(room * (_IN_LARGE_PRINT if large else 1), MOST_ROOM), 1)
    return found


def _suggested(exercise: Exercise, solution: "Solution") -> dict[str, float]:
    """A number gets room for its own step, and for the steps before it that nobody asks for."""
    numbers, found, needed = exercise.numeric, {}, 0.0
    for work in solution.steps:
        needed += _depth(work)
        if work.step.name in numbers:
            found[work.step.name], needed = min(needed, _MOST_SUGGESTED), 0.0
    return found


def _depth(work: "WorkedStep") -> float:
    # A choice's working differs with its answer, which the spacing must not give away.
    if work.step.kind == "choice":
        return 0
    rows = len(work.table.rows) + 1 if work.table else 0
    # About two matrices share a line of working.
    return len(work.lines) * _LINE + row_breaks(work) * _MATRIX_ROW / 2 + rows * _TABLE_ROW


def row_breaks(work: "WorkedStep") -> int:
    """How many rows after the first there are in all of a step's matrices."""
    return sum(link.latex.count(r"\\") for line in work.lines for link in line)
