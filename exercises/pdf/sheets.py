"""A student's printed sheet, as Typst source."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...solutions.translation import cached_by_language
from ..paper.parts import Boxes, OneBox, PrintedPart, Ticks, WritingBox
from ..paper.printout import PrintedExercise, Printout, fixed_words
from ..present.formatting import printed_short
from ..present.math_text import math_text
from .literals import array, boolean, content, string
from .markdown import paragraphs, phrase
from .maths import equation
from .statements import label, opening, page, ruled, title


def sheet_source(printout: Printout, statements: Sequence[str], digits: int) -> str:
    words = fixed_words()
    body = [_cover(printout) if printout.is_exam else _head(printout)]
    for exercise, statement in zip(printout.exercises, statements, strict=True):
        body += _exercise(exercise, statement)
    if printout.formulas:
        lines = (
            f"({phrase(own.title)}, formula($display({equation(own.latex)})$, "
            f"{string(math_text(own.latex))}, false))"
            for own in printout.formulas
        )
        body.append(f"formula-sheet({string(words.formulas)}, {array(lines)})")
    if printout.tables:
        body.append(f"appendix({string(words.tables)})")
    for table in printout.tables:
        for strip in table.strips(digits):
            body.append(f"statistical-table({phrase(table.title)}, {ruled(strip, 'dense')})")
    body.append(f"even-pages({string(words.more_room)})")
    return page(printout, "exam" if printout.is_exam else "homework", "", body)


def _head(printout: Printout) -> str:
    blank = "" if printout.name else f"to-fill-in({string(fixed_words().name)})"
    facts = f"par({string(' · '.join(printout.facts))})" if printout.facts else ""
    return content([blank, facts, paragraphs(printout.problem_set.instructions)])


def _cover(printout: Printout) -> str:
    words, problem_set = fixed_words(), printout.problem_set
    if printout.name:
        who = [f"candidate({string(printout.name)}, {string(printout.enrolment.student.id)})"]
    else:
        who = [f"to-fill-in({string(what)})" for what in (words.name, words.student_id)]
    rows = [
        array([title(own), string(printed_short(own.problem.exercise.points))])
        for own in printout.exercises
    ]
    total = array(map(string, (words.total, printed_short(problem_set.points))))
    header = array(map(string, (words.exercise, words.points, words.mark)))
    return content(
        [
            *who,
            f"cover-facts({array(map(string, printout.facts))})",
            paragraphs(problem_set.instructions),
            f"marks-table({header}, {array(rows)}, {total})",
            "pagebreak()",
        ]
    )


def _exercise(exercise: PrintedExercise, statement: str) -> Iterator[str]:
    rule = f"rounding-rule({string(exercise.rule)})" if exercise.rule else ""
    yield opening(exercise, content([statement, rule]))
    for is_small, run in groupby(exercise.parts, _is_small):
        parts = tuple(run)
        yield from [_small_parts(parts)] if is_small else map(_part, parts)


def _is_small(part: PrintedPart) -> bool:
    return isinstance(part.space, OneBox) and not part.space.long and not part.room


def _heading(part: PrintedPart) -> str:
    return f"asked({string(part.number)}, {label(part)}, {string(part.points)})"


@cached_by_language(256)
def _small_parts(parts: tuple[PrintedPart, ...]) -> str:
    return f"small-parts({array(map(_heading, parts))})"


@cached_by_language(1024)
def _part(part: PrintedPart) -> str:
    start = f"{_heading(part)}, {part.room}cm"
    match part.space:
        case OneBox(long):
            return f"box-part({start}, {boolean(long)})"
        case Boxes(rows, columns):
            return f"boxes-part({start}, {array(map(phrase, rows))}, {array(map(phrase, columns))})"
        case Ticks(options, short):
            return f"choice-part({start}, {array(map(phrase, options))}, {boolean(short)})"
        case WritingBox():
            return f"written-part({start})"
