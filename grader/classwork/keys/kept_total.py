"""The total that stands for a student between being given new data and answering on them."""

from ....exercises.io.spreadsheets import number_text
from ....exercises.records import Enrolment
from ...reading.records import Raw
from ..decisions.file import Line
from ..decisions.parse import Rulings
from ..decisions.targets import target_name
from .carry_over import PastWork, still_holds


def _staying(past: PastWork, new: Enrolment) -> dict[str, dict[str, Raw]]:
    """The answers that are still marked. A file is for the old sheet, so it is set aside whole."""
    same = new.same_data(past.enrolment) if past.standing.from_server else ()
    return new.with_kept({name: own for name, own in past.answers.items() if name in same})


def is_total_known(past: PastWork, new: Enrolment) -> bool:
    """It is not while a written answer that the new data would set aside waits for its score."""
    staying = {target_name(name, part) for name, own in _staying(past, new).items() for part in own}
    return staying.issuperset(past.standing.unscored)


def keep_total(past: PastWork, new: Enrolment, rulings: Rulings) -> list[Line]:
    """The `keep` decision that leaves the student's total as it is now."""
    name, marks = new.student.id, past.standing.marks()
    if not (past.standing.item and marks):
        return []
    staying = _staying(past, new)
    given = (*past.scores, *past.table_scores)
    scores = [s for s in given if s.target.name and still_holds(s, past, new)]
    # Additions, deductions and the scores of answers that stay still apply to a kept total, so
    # they are taken out of it.
    points = marks.score - sum(shift.points for shift in rulings.shifts.get(name, ()))
    for exercise, parts in past.marks.exercises.items():
        for part, earned in parts.items():
            is_written = earned.verdict == "manual" and part in staying.get(exercise, ())
            if is_written or any(score.target.covers(exercise, part) for score in scores):
                points -= marks.exercises[exercise][part].score - earned.score
    text = number_text(round(min(max(points, 0), marks.max_score), 4))
    return [Line(name, "", f"keep {text}", "given new data after seeing the key")]
