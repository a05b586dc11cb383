"""Scoring written answers, one question at a time."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from flask import abort, flash, redirect, request, session, url_for

from .....exercises.handouts.hands import hands
from .....exercises.records import Exercise, Part, ProblemSet
from .....exercises.store import locked
from .....solutions.errors import ByhandError
from ....classwork.attempts import as_counted
from ....classwork.cache import read_cache, write_cache
from ....classwork.decisions.file import Line
from ....classwork.decisions.merge import Decision
from ....classwork.decisions.parse import answer_item
from ....classwork.decisions.targets import part_label, target_name
from ....classwork.ledger import fingerprint, unpacked
from ....classwork.record import ClassRecord
from ....classwork.summary import ClassSummary, StudentSummary
from ...assignment import Served
from ...replies import page
from ...results import Result, class_record, results
from ...site import current_site
from ...summaries import for_a_page
from ..blueprint import routes
from ..roles import Role, open_to, signed_in
from .deciding import decide, one_student, refusal, typed, typed_points
from .paging import paged

_HELD_SECONDS = 600
_MOST_COMMENTS = 26


class WrittenQuestion(NamedTuple):
    name: str
    exercise: Exercise
    part: Part
    label: str


def _questions(problem_set: ProblemSet) -> Iterator[WrittenQuestion]:
    for exercise in problem_set.exercises:
        for part in (part for part in exercise.parts if part.mode == "manual" and part.points):
            name = target_name(exercise.id, part.name)
            yield WrittenQuestion(name, exercise, part, part_label(exercise, part))


def _question(served: Served) -> WrittenQuestion:
    every = _questions(served.edition().assignment.problem_set)
    found = (own for own in every if own.name == request.args.get("part"))
    return next(found, None) or abort(404, "There is no such written question.")


def _answers(summary: ClassSummary, part: str) -> list[StudentSummary]:
    """Work that can still change comes last, since a score is for one text only."""
    now = time.time()
    found = (own for own in summary.students.values() if part in own.written)
    return sorted(found, key=lambda own: own.is_draft(now))


def _scores(record: ClassRecord, part: str) -> list[Decision]:
    return [own for own in record.history if own.line.part == part and own.line.decision]


@routes.get("/a/<key>/written")
@open_to(Role.ASSISTANT)
def written(key: str) -> str:
    served = current_site().assignment(key)
    summary, everyone = for_a_page([served])[served], served.edition().assignment
    lines = summary.students.values()
    return page(
        "instructor/marking/written",
        key=key,
        summary=summary,
        questions=list(_questions(everyone.problem_set)),
        answers=Counter(part for own in lines for part in own.written),
        unscored=Counter(part for own in lines for part in own.unscored),
    )


@routes.get("/a/<key>/written/all")
@open_to(Role.ASSISTANT)
def written_list(key: str) -> str:
    question = _question(served := current_site().assignment(key))
    summary, record = for_a_page([served])[served], class_record(served)
    standing = (own for own in _scores(record, question.name) if own.undone_at is None)
    return page(
        "instructor/marking/written_list",
        key=key,
        summary=summary,
        question=question,
        shown=paged(_answers(summary, question.name)),
        scores={record.examiner.directory.find(own.line.student): own for own in standing},
    )


def _take(served: Served, part: str, wanted: Sequence[str]) -> str | None:
    """The first of these students whose answer no other marker has open. It is then held."""
    me, now = fingerprint(session["id"]), time.time()
    with locked(served.folder, "markers"):
        held = read_cache(served.folder, "markers", dict[str, tuple[str, str, float]]) or {}
        others = {who: own for who, own in held.items() if who != me and own[2] > now}
        taken = {student for own_part, student, _ in others.values() if own_part == part}
        name = next((name for name in wanted if name not in taken), None)
        mine = {me: (part, name, now + _HELD_SECONDS)} if name else {}
        write_cache(served.folder, "markers", others | mine)
    return name


@routes.get("/a/<key>/written/next")
@open_to(Role.ASSISTANT)
def written_next(key: str) -> Any:
    """The first answer that needs a score, going on from the student `after`."""
    part = _question(served := current_site().assignment(key)).name
    summary, now = for_a_page([served])[served], time.time()
    answers, after = _answers(summary, part), request.args.get("after")
    start = next((at + 1 for at, own in enumerate(answers) if own.student.id == after), 0)
    waiting = [own for own in (*answers[start:], *answers[:start]) if part in own.unscored]
    waiting.sort(key=lambda own: (own.student.id == after, own.is_draft(now)))
    if name := _take(served, part, [own.student.id for own in waiting]):
        return redirect(url_for(".written_answer", key=key, part=part, id=name), 303)
    if waiting:
        flash("Other markers have the remaining answers to that question open.")
    elif not summary.pending:
        flash("Every answer to that question has a score.")
    return redirect(url_for(".written", key=key), 303)


def _text(result: Result, question: WrittenQuestion) -> tuple[str, ...]:
    earned = result.standing.earned
    parts = unpacked(earned.marks).exercises.get(question.exercise.id, {}) if earned else {}
    mark = parts.get(question.part.name)
    if not (mark and any(mark.typed)):
        abort(404, "This student has no answer to that question.")
    return mark.typed


def _comments(scores: Sequence[Decision]) -> list[Line]:
    """The most used, with their latest points. They keep the order of first use, and so keys."""
    latest = {own.line.comment: own.line for own in scores if own.line.comment}
    uses = Counter(own.line.comment for own in scores if own.line.comment and not own.undone_at)
    kept = dict(uses.most_common(_MOST_COMMENTS))
    return [line for comment, line in latest.items() if comment in kept]


def _answer_page(key: str, problem: str = "") -> str:
    served, assignment, name = one_student(key)
    question, record = _question(served), class_record(served)
    result = results(served, [name])[name]
    [hand] = hands(as_counted(assignment, {name: result.standing}))
    item = answer_item(name, question.name, text := _text(result, question))
    [(presenter, row)] = [own for own in hand.places if own[0].exercise.id == question.exercise.id]
    scores, summary = _scores(record, question.name), for_a_page([served])[served]
    standing = [own for own in scores if own.undone_at is None]
    mine = [own for own in standing if own.by == signed_in().name]
    # From an answer that this marker has scored, the way back is to the one they scored before.
    place = next((at for at, own in enumerate(mine) if own.line.item == item), len(mine))
    answers, asked = _answers(summary, question.name), presenter.problem(row)
    return page(
        "instructor/marking/written_answer",
        key=key,
        question=question,
        student=hand.enrolment.student,
        asked=asked,
        label=next(own.label for own in asked.questions if own.part.name == question.part.name),
        model=presenter.solution(row).answers[question.part.name].shown,
        text=text,
        item=item,
        given=next((own for own in standing if own.line.item == item), None),
        is_draft=result.is_draft,
        is_held=_take(served, question.name, [name]) is None,
        comments=_comments(scores),
        previous=record.examiner.directory.find(mine[place - 1].line.student) if place else "",
        total=len(answers),
        scored=sum(question.name not in own.unscored for own in answers),
        seen=len(record.history),
        worth=record.points_stamp,
        form=request.form,
        problem=problem,
    )


@routes.get("/a/<key>/written/answer")
@open_to(Role.ASSISTANT)
def written_answer(key: str) -> str:
    return _answer_page(key)


@routes.post("/a/<key>/written/answer")
@open_to(Role.ASSISTANT)
def score_answer(key: str) -> Any:
    served, assignment, name = one_student(key)
    question = _question(served)
    item = answer_item(name, question.name, _text(results(served, [name])[name], question))
    if request.form.get("item") != item:
        return _answer_page(key, "This answer has changed since you opened it. Read it again."), 409
    try:
        points = typed_points()
        decide(served, [Line(name, question.name, points, "", typed("comment"), item=item)])
    except ByhandError as error:
        words, status = refusal(error)
        return _answer_page(key, words), status
    flash(f"Gave {points} to {assignment.students[name].student.name or name}.")
    return redirect(url_for(".written_next", key=key, part=question.name, after=name), 303)
