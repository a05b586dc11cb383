"""The total that stands for a student between being given new data and answering on them."""

from ....exercises.io.spreadsheets import number_text
from ....exercises.records import Enrolment
from ..decisions.file import Line
from ..decisions.parse import Rulings
from .carry_over import PastWork, still_holds, without_scores


def keep_total(past: PastWork, new: Enrolment, rulings: Rulings) -> tuple[Enrolment, list[Line]]:
    """The enrolment, and the `keep` decision that leaves the student's total as it is now."""
    name, marks = new.student.id, past.standing.marks()
    if not (past.standing.item and marks):
        return new, []
    same = new.same_data(past.enrolment)
    staying = new.with_kept({name: own for name, own in past.answers.items() if name in same})
    if not staying:
        # With no answers to show, the total is shared among the parts, and a score would upset it.
        new = without_scores(new, past.scores)
    scores = [s for s in past.scores if staying and s.target.name and still_holds(s, past, new)]
    # Additions, deductions and the scores of answers that stay still apply to a kept total, so
    # they are taken out of it.
    points = marks.score - sum(shift.points for shift in rulings.shifts.get(name, ()))
    for exercise, parts in past.marks.exercises.items():
        for part, earned in parts.items():
            is_written = earned.verdict == "manual" and part in staying.get(exercise, ())
            if is_written or any(score.target.covers(exercise, part) for score in scores):
                points -= marks.exercises[exercise][part].score - earned.score
    text = number_text(round(min(max(points, 0), marks.max_score), 4))
    return new, [Line(name, "", f"keep {text}", "given new data after seeing the key")]
