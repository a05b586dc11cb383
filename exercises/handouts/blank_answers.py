"""The empty answers file, for students who prefer an editor to the sheet's boxes."""

import json
from collections.abc import Iterator, Sequence

from ...solutions.translation import cached_by_language, spoken, tr
from ...solutions.translation.numbers import list_joint, local_numbers
from ..io.files import safe_name
from ..present.plaintext import plain
from ..present.problem import Problem
from ..present.questions import Question
from ..records import Enrolment, Form, ProblemSet


def _advice() -> str:
    number, example = local_numbers("2.88"), local_numbers("[5.6, 6.3, 7]")
    lines = (
        tr("Type each answer after the colon of its name. Lines that start with # are ignored."),
        tr("A number may be a decimal or a fraction: {decimal} or 49/17.", decimal=number),
        tr("A list goes between the brackets, with semicolons: {example}.", example=example)
        if spoken().has_decimal_comma
        else tr("A list goes between the brackets, with commas: {example}.", example=example),
    )
    return "".join(f"{_comment(line, 0)}\n" for line in lines)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _comment(text: str, indent: int) -> str:
    return f"{' ' * indent}# {' '.join(text.split())}"


def _question_lines(question: Question) -> Iterator[str]:
    name, label = question.part.name, plain(question.label)
    label += f" ({question.rule})" if question.rule else ""
    if question.options:
        is_ticks = question.form is Form.TICKS
        how = tr("type the letters, with commas") if is_ticks else tr("type the letter")
        yield _comment(f"{label} ({how})", 4)
        for place, option in enumerate(question.options[:26]):
            yield _comment(f"{chr(ord('a') + place)}) {plain(option)}", 4)
    elif question.shape:
        names = list_joint().join(map(plain, question.columns or question.rows))
        names = tr("each row: {names}", names=names) if question.columns else names
        yield _comment(f"{label} ({names})", 4)
    else:
        yield _comment(label, 4)
    yield f"    {name}: []" if len(question.shape) == 1 else f"    {name}:"
    for row in question.rows if question.columns else ():
        yield _comment(plain(row), 6)
        yield "      - []"


@cached_by_language(1024)
def _question_text(question: Question) -> str:
    return "\n".join(_question_lines(question))


def blank_answers(
    problem_set: ProblemSet, enrolment: Enrolment, problems: Sequence[Problem]
) -> str:
    lines = [
        _comment(problem_set.title, 0),
        _advice(),
        f"student: {_quoted(enrolment.student.id)}",
        f"assignment: {_quoted(problem_set.id)}",
        f"variant: {_quoted(enrolment.code)}",
        "answers:",
    ]
    for number, problem in enumerate(problems, 1):
        lines += ["", _comment(f"{number}. {plain(problem.exercise.title)}", 2)]
        lines.append(f"  {problem.exercise.id}:")
        lines += map(_question_text, problem.questions)
    return "\n".join(lines) + "\n"


def answers_file_name(problem_set: ProblemSet, enrolment: Enrolment) -> str:
    return f"{safe_name(problem_set.id)}-{safe_name(enrolment.student.id)}.yaml"
