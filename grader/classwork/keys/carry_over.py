"""What of a student's work goes with them to new data, by whichever route those come."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ....exercises.keys_shown import KeysShown
from ....exercises.records import Assignment, Enrolment, Exercise, Form
from ....exercises.variants.attempt import is_drawn
from ...marking.marks import Marks
from ...reading.records import Raw
from ..attempts import overrides_of, rulings_for
from ..decisions.parse import Score
from ..decisions.table_scores import table_scores
from ..decisions.targets import Target
from ..ledger import Standing, Work, unpacked
from ..record import ClassRecord
from ..submissions.served import Held
from .kept_answers import constant_answers, judged_parts


class PastWork(NamedTuple):
    """One student's work on the data that they have now. `marks` are before any decision.

    `scores` are decisions, and `table_scores` are from a table of answers.
    """

    assignment: Assignment
    enrolment: Enrolment
    standing: Standing
    answers: dict[str, dict[str, Raw]]
    marks: Marks
    scores: list[Score]
    table_scores: list[Score]

    def answer(self, exercise: Exercise, name: str) -> Raw:
        """A choice is given in its option's words, since a file may have only the letter."""
        typed = self.answers.get(exercise.id, {}).get(name, "")
        part = next((part for part in exercise.parts if part.name == name), None)
        if typed and part and (form := exercise.form(part)) in (Form.CHOICE, Form.TICKS):
            text = "\n".join(self.marks.exercises[exercise.id][name].typed)
            return text if form is Form.CHOICE else [*text.split("\n")]
        return typed


def past_work(
    record: ClassRecord, names: Collection[str], held: Mapping[str, Held] | None
) -> dict[str, PastWork]:
    assignment, found = record.assignment, {}
    assessed = record.assess_latest(names, held and {n: held[n] for n in names if n in held})
    scores = rulings_for(record.rulings, assignment, names).scores
    for name, standing in assessed.standings.items():
        paper = assessed.triaged.chosen.get(name)
        answers = msgspec.json.decode(paper.found.work, type=Work).answers if paper else {}
        marks = unpacked(standing.earned.marks) if standing.earned else Marks({})
        enrolment = assignment.students[name]
        targets = record.examiner.targets
        typed_in = table_scores(targets, enrolment, paper)
        if not answers:
            typed_in = _total_shared_out(typed_in, [targets.named[e] for e in enrolment.variants])
        found[name] = PastWork(
            assignment, enrolment, standing, answers, marks, scores.get(name, []), typed_in
        )
    return found


def _total_shared_out(scores: list[Score], exercises: Collection[Target]) -> list[Score]:
    """A total with no answers is shared among the exercises, as the student's feedback shows it."""
    totals = (score for score in scores if not score.target.name)
    shares = [Score(target, own.share, out_of=1) for own in totals for target in exercises]
    return [*shares, *(score for score in scores if score.target.name)]


def carried_over(
    past: PastWork,
    after: Assignment,
    keys: KeysShown,
    *,
    is_last_draw: bool = True,
    saw_marks: bool = False,
) -> Enrolment:
    """The student's enrolment in `after`, with every answer kept whose key they could know.

    An exercise whose key is out for its new data is kept whole. Unless this `is_last_draw`, one
    that can still be drawn again is spared that. `keys` are those of `after`.
    """
    old, new = past.enrolment, after.students[past.enrolment.student.id]
    before = {exercise.id: exercise for exercise in past.assignment.exercises_of(old)}
    same, seen, solved, kept = new.same_data(old), keys.seen(new), keys.solved_for(old), {}
    for exercise in after.exercises_of(new):
        own: dict[str, Raw] = dict(new.kept.get(exercise.id, {}))
        if was := before.get(exercise.id):
            known = set(old.kept.get(was.id, ()))
            if was.id in solved:
                known.update(part.name for part in was.parts)
            elif saw_marks:
                known |= judged_parts(was, past.marks.exercises.get(was.id, {}))
            answers = {name: past.answer(was, name) for name in known}
            own |= constant_answers(after, exercise, new, was, old, answers)
        if exercise.id in seen and (is_last_draw or not is_drawn(exercise)):
            for part in exercise.parts:
                stands = exercise.id in same
                own.setdefault(part.name, past.answer(exercise, part.name) if stands else "")
        if own:
            kept[exercise.id] = own
    new = replace(new, kept=kept)
    spent = overrides_of(own for own in past.scores if not still_holds(own, past, new))
    return replace(
        new,
        spent_overrides=tuple(sorted({*new.spent_overrides, *spent})),
        kept_shares=_kept_shares(past, new),
    )


def _kept_shares(past: PastWork, new: Enrolment) -> dict[str, dict[str, float]]:
    """A table's row is set aside with the sheet, so its points that still hold are copied."""
    shares: dict[str, dict[str, float]] = {}
    for score in past.table_scores:
        if score.target.name and still_holds(score, past, new):
            shares.setdefault(score.target.exercise, {})[score.target.part] = score.share
    return shares


def still_holds(score: Score, past: PastWork, new: Enrolment) -> bool:
    """Whether all the answers that a part's or an exercise's score was given for still stand."""
    name = score.target.exercise
    covered = (
        part for part in past.marks.exercises.get(name, ()) if score.target.covers(name, part)
    )
    return name in new.same_data(past.enrolment) or (
        name in new.kept and all(part in new.kept[name] for part in covered)
    )
