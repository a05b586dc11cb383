"""`byhand practice`."""

import secrets
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import click

from ....exercises.io.files import safe_name, write_file
from ....exercises.load.problem_set import load_set
from ....exercises.plots.figure import Figure
from ....exercises.present.formatting import points_text, short_number
from ....exercises.present.plaintext import plain
from ....exercises.present.problem import Problem
from ....exercises.present.questions import Question
from ....exercises.present.rules import precision_rule
from ....exercises.present.statement import DataFile
from ....exercises.records import Form
from ....solutions.errors import counted
from ...authoring.practice import Practice, practices
from ...marking.marks import SETTLED_WELL, total
from ..console import say, wrapped
from ..marks_text import print_marks
from ..solution_text import print_blocks, print_solution

_HINT, _SKIP, _QUIT = ("?", "hint"), ("", "skip"), ("quit", "exit")


def _print_problem(problem: Problem, folder: Path) -> None:
    """What a terminal cannot show goes into `folder`, to be opened beside it."""
    exercise = problem.exercise
    say(f"{plain(exercise.title)}\n", bold=True)
    for place, block in enumerate(problem.statement, 1):
        if isinstance(block, DataFile):
            write_file(path := folder / safe_name(block.name), block.csv)
            say(f"Your data, until you finish: {path}\n")
            continue
        print_blocks([block])
        if isinstance(block, Figure):
            write_file(path := folder / f"{safe_name(exercise.id)}-{place}.png", block.image("png"))
            say(f"The plot, until you finish: {path}\n")
    if exercise.source:
        say(wrapped(plain(exercise.source)) + "\n")
    if problem.has_numbers:
        say(wrapped(precision_rule(exercise.precision)))
    say(wrapped("Type ? for a hint, Enter to move on, or quit to see the solution."), dim=True)


def _what_to_type(question: Question) -> list[str]:
    rows, columns = (", ".join(map(plain, names)) for names in (question.rows, question.columns))
    if question.options:
        # Past the alphabet the options are numbered cases, which go by their own numbers.
        if len(question.options) > len(ascii_lowercase):
            return [f"One of {plain(question.options[0])} to {plain(question.options[-1])}."]
        lettered = zip(ascii_lowercase, question.options, strict=False)
        how = ["Type the letter of each that applies, with commas."] * (question.form is Form.TICKS)
        return [*(f"({letter}) {plain(option)}" for letter, option in lettered), *how]
    lines = [f"({question.rule})"] if question.rule else []
    if columns:
        return [*lines, f"Rows: {rows}. Columns: {columns}. Put ; between rows."]
    return [*lines, f"{counted(len(question.rows), 'value')}, in order: {rows}."] if rows else lines


def _read_line() -> str:
    """The end of input is a wish to stop."""
    try:
        line = input("> ")
    except EOFError:
        say()
        return _QUIT[0]
    except UnicodeDecodeError:
        return "\ufffd"
    if not sys.stdin.isatty():
        say(line)
    return line.strip()


def _ask(practice: Practice, question: Question, heading: str) -> bool:
    """Take answers until one is right or the student moves on. False if they quit."""
    say(f"\n{heading} {plain(question.label)}", bold=True)
    for line in _what_to_type(question):
        say(wrapped(line, 2))
    while (typed := _read_line()).lower() not in (*_SKIP, *_QUIT):
        if typed.lower() in _HINT:
            say(wrapped(f"Hint: {plain(question.hint)}" if question.hint else "No hint here.", 2))
            continue
        mark = practice.answer(question.part.name, typed)
        if mark.verdict == "manual":
            say("  Compare your words with the solution at the end.")
            return True
        print_marks({question.part.name: mark})
        if mark.verdict in SETTLED_WELL:
            return True
        say("  Try again, or press Enter to carry on with this answer.", dim=True)
    return typed.lower() not in _QUIT


def _work_through(practice: Practice, folder: Path) -> bool:
    problem, count = practice.problem, len(practice.problem.questions)
    _print_problem(problem, folder)
    finished = all(
        _ask(practice, question, f"[{number}/{count}]")
        for number, question in enumerate(problem.questions, 1)
    )
    say("\nWorked solution\n", bold=True, underline=True)
    print_solution(problem, practice.solution())
    written = {question.part.name for question in problem.questions if question.form is Form.MANUAL}
    marks = [mark for name, mark in practice.marks().items() if name not in written]
    score, most = total(mark.score for mark in marks), total(mark.max_score for mark in marks)
    aside = ", not counting what you wrote in words" if written else ""
    say(f"You earned {short_number(score)} of {points_text(most)}{aside}.\n")
    return finished


@click.command("practice")
@click.argument("name", metavar="EXERCISE")
@click.option("--seed", help="The same seed gives the same problem; by default it is new.")
def command(name: str, seed: str | None) -> None:
    """Work a fresh problem here, with a verdict on each answer."""
    seed = str(secrets.randbelow(10**6)) if seed is None else seed
    problems = practices(load_set(name), seed)
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - gives `input` the arrow keys, where there is one

    with TemporaryDirectory(prefix="byhand-") as folder:
        for practice in problems:
            if not _work_through(practice, Path(folder)):
                break
    say(f"For the same numbers again, add --seed {seed}.")
