"""The page that hands a student's marks back."""

from collections.abc import Mapping, Sequence
from math import prod

from markupsafe import escape

from ....exercises.handouts.hands import Hand
from ....exercises.html.markup import html
from ....exercises.html.pages import render
from ....exercises.present.formatting import points_text, printed_short
from ....exercises.present.problem import Problem
from ....exercises.present.questions import Question
from ....exercises.records import ProblemSet
from ....solutions.translation import speaking, tr, translatable
from ...marking.marks import WORDS, PartMark, Verdict
from ..decisions.targets import target_name
from ..ledger import Standing

STYLES: dict[Verdict, tuple[str, str]] = {
    "correct": ("right", "✓"),
    "follow_through": ("right", "✓"),
    "not_checked": ("unchecked", ""),
    "manual": ("unchecked", ""),
    "imprecise": ("partly", "≈"),
    "blank": ("unchecked", "–"),
    "unreadable": ("wrong", "?"),
    "mistake": ("wrong", "✗"),
    "incorrect": ("wrong", "✗"),
}
"""Each verdict's class in the style sheet, and a sign, so that colour is never the only cue."""


_NO_MARK = {
    "excused": translatable("You are excused from this assignment."),
    "attention": translatable(
        "Your mark is not ready: your instructor has something to settle first."
    ),
    "missing": translatable("You have no mark, as no answers were received from you."),
}


def verdict_words(mark: PartMark, is_unscored: bool = False) -> str:
    """A part's verdict and points, as in "Correct, 2 of 2"."""
    if is_unscored:
        return tr("Not marked yet, worth {points}", points=points_text(mark.max_score))
    word = tr("Partly right") if _is_partly_right(mark) else tr(WORDS[mark.verdict])
    if mark.verdict == "manual" and not mark.max_score:
        return tr("Not marked, as it carries no points")
    score, points = map(printed_short, (mark.score, mark.max_score))
    return f"{word}, {tr('{score} of {points}', score=score, points=points)}"


def _is_partly_right(mark: PartMark) -> bool:
    return (bool(mark.cells) or mark.verdict == "incorrect") and 0 < mark.score < mark.max_score


def marked_boxes(question: Question, mark: PartMark, is_unscored: bool = False) -> list[str]:
    """Markup for each box with what was typed in it, and then for the verdict below them."""
    count, boxes = prod(question.shape), []
    for place in range(count):
        typed = mark.typed[place] if place < len(mark.typed) else ""
        style, sign = STYLES[mark.cells[place] if place < len(mark.cells) else mark.verdict]
        lines = typed.split("\n") if question.options else [typed]
        shown = "<br>".join(html(own) if own in question.options else escape(own) for own in lines)
        sign = f'<span class="mark {style}">{sign}</span>'
        boxes.append(f'<div class="typed {style}"><span>{shown}</span>{sign}</div>')
    style = "partly" if _is_partly_right(mark) else STYLES[mark.verdict][0]
    words, said = verdict_words(mark, is_unscored), html(mark.feedback) if mark.feedback else ""
    return [*boxes, f'<p><span class="mark {style}">{escape(words)}.</span> {said}</p>']


def feedback_page(
    problem_set: ProblemSet,
    hand: Hand,
    standing: Standing,
    *,
    notes: Sequence[str] = (),
    with_solutions: bool = False,
    template: str = "grader/classwork/handback/feedback.html",
    **values: object,
) -> str:
    """`notes` are more plain sentences for the top. Without solutions the page holds no key.

    Another `template` extends the usual one, and is given the further `values`.
    """

    def all_boxes(problem: Problem, parts: Mapping[str, PartMark]) -> list[str]:
        boxes = []
        for question in problem.questions:
            is_unscored = target_name(problem.exercise.id, question.part.name) in standing.unscored
            boxes += marked_boxes(question, parts[question.part.name], is_unscored)
        return boxes

    marks = standing.marks()
    with speaking(problem_set.language):
        if marks and hand.enrolment.kept:
            notes = (*notes, tr("Answers whose key you had already been given stay as they were."))
        return render(
            template,
            set=problem_set,
            enrolment=hand.enrolment,
            problems=hand.problems() if marks or with_solutions else (),
            solutions=hand.solutions() if with_solutions else None,
            marks=marks,
            no_mark=_NO_MARK.get(standing.status),
            is_final=not standing.unscored,
            notes=(*notes, *standing.notes),
            marked_boxes=all_boxes,
            **values,
        )
