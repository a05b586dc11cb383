"""One student's final marks: what the answers earn, then what people have decided."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ....exercises.present.formatting import points_text, short_number
from ....solutions.errors import counted
from ....solutions.translation import tr
from ...marking.marks import Marks, PartMark, total
from .file import Line
from .parse import Rulings, Score, answer_item
from .targets import target_name

_MAX_ANSWER_SHOWN = 30_000


class Settled(NamedTuple):
    """`notes` are for the student and `rulings` for the instructor. `waiting` lack a score."""

    parts: Marks
    score: float
    notes: list[str]
    rulings: list[str]
    waiting: list[Line]
    only_total: bool


class Adjustment(NamedTuple):
    """Points that a rule adds to the total, with what the student and the instructor are told."""

    points: float
    note: str
    ruling: str


def _given(mark: PartMark, share: float) -> PartMark:
    """A person's score replaces the verdict and its feedback, unless it only confirms them."""
    score = mark.max_score * share
    if score == mark.score and any(mark.typed):
        return mark
    return PartMark("manual", score, mark.max_score, typed=mark.typed)


def _with_score(marks: Marks, score: Score) -> Marks:
    """Points for a whole exercise are shared among its parts by their worth."""
    return Marks(
        {
            exercise: {
                name: _given(mark, score.share) if score.target.covers(exercise, name) else mark
                for name, mark in parts.items()
            }
            for exercise, parts in marks.exercises.items()
        }
    )


def is_for_a_person(mark: PartMark) -> bool:
    """Whether this is a written answer that carries points."""
    return mark.verdict == "manual" and mark.max_score > 0


def written_answers(student: str, marks: Marks) -> Iterator[tuple[str, str, Line]]:
    """The answers that only a person can mark, each as the row that asks for its score."""
    for exercise, parts in marks.exercises.items():
        for name, mark in parts.items():
            if is_for_a_person(mark):
                part, text = target_name(exercise, name), " ".join(" ".join(mark.typed).split())
                about = f"Score out of {short_number(mark.max_score)}: {text[:_MAX_ANSWER_SHOWN]}"
                item = answer_item(student, part, mark.typed)
                yield exercise, name, Line(student, part, about=about.strip(), item=item)


def _applied(
    marks: Marks, fixed: float | None, scores: Sequence[Score]
) -> tuple[Marks, float | None]:
    """The parts, and the total if one is given. A part's score also moves an earlier total."""
    before = marks.score
    # With no answers to show, a total is shared among the parts, which would otherwise read as 0.
    is_bare = bool(scores) and all(mark.verdict == "blank" for mark in marks.parts())
    for score in sorted(scores, key=lambda s: (bool(s.target.part), bool(s.target.exercise))):
        if score.target.name or is_bare:
            marks = _with_score(marks, score)
    totals = (score.points for score in scores if not score.target.name)
    return marks, next(totals, None if fixed is None else fixed + marks.score - before)


def _sentences(
    scores: Sequence[Score], shifts: Sequence[Score], titles: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """What the student is told, which never holds the reason, and what the instructor is."""
    notes, rulings = [], []
    for score in scores:
        target, points, reason, comment = score.target, score.points, score.reason, score.comment
        what = tr("“{label}”", label=titles[target.name]) if target.name else tr("the total")
        if not target.manual:
            note = tr(
                "Your instructor set {what} to {points}.", what=what, points=points_text(points)
            )
            notes.append(f"{note} {comment}".strip())
            done = f"{target.name or 'total'} set to {short_number(points)}"
            rulings.append(f"{done} ({reason or comment})")
        elif comment:
            notes.append(tr("On {what}: {comment}", what=what, comment=comment))
    for shift in shifts:
        points, reason, comment = shift.points, shift.reason, shift.comment
        done = (
            f"{'deducted' if points < 0 else 'added'} {counted(short_number(abs(points)), 'point')}"
        )
        if points < 0:
            note = tr("Your instructor deducted {points}.", points=points_text(-points))
        else:
            note = tr("Your instructor added {points}.", points=points_text(abs(points)))
        notes.append(f"{note} {comment}".strip())
        rulings.append(f"{done} ({reason or comment})")
    return notes, rulings


def settle(
    student: str,
    marks: Marks,
    typed_in: Sequence[Score],
    rulings: Rulings,
    titles: Mapping[str, str],
    adjustments: Sequence[Adjustment] = (),
    kept: Score | None = None,
) -> Settled:
    """`typed_in` are the points from a table of answers; the decisions table has the last word.

    `adjustments` give way to a total that a person has set. A `kept` total is from other
    answers, so it gives these parts no marks and leaves their writing to be scored.
    """
    written = list(written_answers(student, marks))
    items = [line.item for _, _, line in written]
    decided = [s for key in (student, *items) for s in rulings.scores.get(key, ())]
    decided = [score for score in decided if not score.item or score.item in items]
    marks, fixed = _applied(*_applied(marks, kept and kept.points, typed_in), decided)
    if kept and fixed is not None:
        # A kept total may already hold points for a part that has been given a score since.
        fixed = min(fixed, marks.max_score)
    shifts = rulings.shifts.get(student, ())
    score = (marks.score if fixed is None else fixed) + sum(shift.points for shift in shifts)
    notes, said = _sentences(decided, shifts, titles)
    for points, note, ruling in adjustments if fixed is None else ():
        score += points
        notes.append(note)
        said.append(ruling)
    only_total = fixed is not None and not any(any(mark.typed) for mark in marks.parts())
    if only_total and (kept is None or rulings.has_total(student)):
        notes.append(tr("The total is shared evenly below; the parts were not marked one by one."))
    is_from_table = not rulings.has_total(student) and student not in rulings.kept
    if fixed is not None and abs(fixed - marks.score) > 1e-3 and is_from_table:
        notes.append(
            tr("Your total was given by a person, so it is not the sum of the marks below.")
        )
        said.append("total taken from the table of answers")
    waiting = [
        line
        for exercise, name, line in written
        if not any(given.target.covers(exercise, name) for given in (*typed_in, *decided))
    ]
    notes += rulings.comments.get(student, ())
    return Settled(marks, total([max(score, 0.0)]), notes, said, waiting, only_total)
