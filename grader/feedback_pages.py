"""The page that hands a student's marks back."""

from collections.abc import Sequence

from ..exercises.handouts import Hand
from ..exercises.pages import render
from ..exercises.records import ProblemSet
from .marks import WORDS, Marks, Verdict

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


def feedback_page(
    problem_set: ProblemSet,
    hand: Hand,
    marks: Marks,
    *,
    notes: Sequence[str] = (),
    with_solutions: bool = False,
) -> str:
    """`notes` are plain sentences for the top of the page. Without solutions it holds no key."""
    return render(
        "grader/feedback.html",
        set=problem_set,
        enrolment=hand.enrolment,
        problems=hand.problems(),
        solutions=hand.solutions() if with_solutions else None,
        marks=marks,
        notes=notes,
        words=WORDS,
        styles=STYLES,
    )
