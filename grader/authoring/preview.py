"""One page with a few variants of each exercise: the sheet, its solution and its mistakes."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...exercises.handouts.folder import numbered_students
from ...exercises.handouts.hands import hands
from ...exercises.html.pages import render
from ...exercises.io.files import read_bytes, write_file
from ...exercises.load.text import inert
from ...exercises.present.problem import Presenter, Problem, Solution
from ...exercises.present.questions import Question
from ...exercises.records import Form, ProblemSet
from ...exercises.variants.issue import issue, screening_warnings
from ...solutions.errors import ByhandError
from ...solutions.signs import with_minus_signs
from ...solutions.translation import speaking
from ..marking.notes import mistake_notes
from ..marking.wording import worded

# Only a page that holds this is replaced, so a slip in --out cannot cost anyone a file.
SIGNATURE = "byhand-preview"
_CELLS_SHOWN = 3


class KnownMistake(NamedTuple):
    question: Question
    answer: str
    say: str


class Shown(NamedTuple):
    problem: Problem
    solution: Solution
    mistakes: list[KnownMistake]


def _mistakes(presenter: Presenter, row: int, problem: Problem) -> Iterator[KnownMistake]:
    for question in problem.questions:
        name = question.part.name
        if question.form is Form.FORMULA:
            yield from (KnownMistake(question, m.formula, m.say) for m in question.part.mistakes)
        elif question.form is Form.WORD:
            for mistake in presenter.graph[name].mistakes:
                word = presenter.key.compute(mistake.formula).variant(row).item()
                yield KnownMistake(question, inert(word), mistake.say)
        elif question.options:
            options = [option for _, option in presenter.part_bands.options(name, row)]
            right = {text.source for text in presenter.answers(row)[name].shown}
            wrong = (option for option in options if option.say and option.text not in right)
            yield from (KnownMistake(question, option.text, option.say) for option in wrong)
        elif question.form is Form.NUMBER:
            key = presenter.part_bands.band(name).centre[..., row]
            mistakes, bands = presenter.part_bands.mistakes(name)
            for mistake, cells in zip(mistakes, bands.centre[..., row], strict=True):
                if np.isfinite(cells).all() and not np.allclose(cells, key, 1e-9, 1e-12):
                    texts = [f"{cell + 0.0:.4g}" for cell in cells.flat[:_CELLS_SHOWN]]
                    texts += ["…"] * (cells.size > _CELLS_SHOWN)
                    yield KnownMistake(
                        question,
                        with_minus_signs(", ".join(texts)),
                        worded(mistake_notes([mistake])),
                    )


def samples(problem_set: ProblemSet, variants: int) -> tuple[ProblemSet, dict[str, list[Shown]]]:
    """The set as issued, and some variants of every exercise. Data that repeat are shown once."""
    everything = replace(problem_set, picks=())
    assignment = issue(everything, numbered_students(variants), secret=SIGNATURE).assignment
    shown: dict[str, dict[str, Shown]] = {exercise.id: {} for exercise in problem_set.exercises}
    for number, hand in enumerate(hands(assignment), 1):
        for presenter, row in hand.places:
            exercise, problem = presenter.exercise, presenter.problem(row)
            # The boxes take their names from the exercise's id, and no two on a page may share one.
            apart = problem._replace(exercise=replace(exercise, id=f"{exercise.id}-{number}"))
            mistakes = list(_mistakes(presenter, row, problem))
            shown[exercise.id].setdefault(
                repr(problem.given), Shown(apart, presenter.solution(row), mistakes)
            )
    return assignment.problem_set, {name: list(own.values()) for name, own in shown.items()}


def preview_page(problem_set: ProblemSet, variants: int) -> str:
    values = {"warnings": screening_warnings, "signature": SIGNATURE}
    with speaking(problem_set.language):
        issued, shown = samples(problem_set, variants)
        return render("grader/authoring/preview.html", set=issued, shown=shown, **values)


def write_preview(path: Path, page: Callable[[], str]) -> None:
    if path.is_file() and b'id="%s"' % SIGNATURE.encode() not in read_bytes(path):
        raise ByhandError("this file is not a preview; name another with --out.", str(path))
    write_file(path, page())
