"""What a sheet and its solutions share, as Typst source: the page, the statement, the labels."""

from collections.abc import Iterable, Sequence

from ...solutions.translation import cached_by_language, spoken
from ..paper.grids import Entry, Grid, data_grids
from ..paper.parts import PrintedPart
from ..paper.printout import PrintedExercise, Printout, data_file_sentence, fixed_words
from ..plots.figure import Figure
from ..present.plaintext import plain
from ..present.statement import Block, DataFile, DataTable
from .literals import array, boolean, content, dictionary, string
from .markdown import formula, paragraphs, phrase

# A step or an answer of up to this many lines is kept on one page.
FEW_LINES = 16


def page(
    printout: Printout, function: str, kind: str, body: Iterable[str], who: bool = True
) -> str:
    """A whole document, set by this function of `page.typ`. `kind` is printed on every page."""
    title, enrolment = printout.problem_set.title, printout.enrolment
    about = dictionary(
        title=phrase(title),
        file=string(" · ".join(filter(None, (kind, plain(title), enrolment.student.id * who)))),
        kind=string(kind),
        name=string(printout.name * who),
        marks=array(map(string, [enrolment.student.id] * who + printout.data_names)),
        page=string(fixed_words().page),
        language=string(spoken().code.partition("-")[0]),
    )
    return f"{function}({about}, {content(body)})"


def title(exercise: PrintedExercise) -> str:
    return content([string(f"{exercise.number}. "), phrase(exercise.problem.exercise.title)])


def statement(exercise: PrintedExercise, digits: int) -> str:
    """`digits` is how many fit on a line."""
    source = exercise.problem.exercise.source
    heading = f"exercise({title(exercise)}, {string(exercise.points)})"
    credit = f"note({phrase(source)})" if source else ""
    return content([heading, blocks(exercise.problem.statement, digits), credit])


def opening(exercise: PrintedExercise, body: str) -> str:
    return f"opening({body}, {boolean(exercise.number == 1)})"


def blocks(found: Sequence[Block], digits: int) -> str:
    return content(_block(block, digits) for block in found)


def _block(block: Block, digits: int) -> str:
    if isinstance(block, DataTable):
        return content(map(ruled, data_grids(block, digits)))
    if isinstance(block, Figure):
        return f"plot({string(block.image('svg').decode())}, {string(plain(block.alt))})"
    if isinstance(block, DataFile):
        return f"par({string(data_file_sentence(block))})"
    return paragraphs(block)


def _entry(entry: Entry) -> str:
    return string(entry) if isinstance(entry, str) else phrase(entry)


def ruled(grid: Grid, function: str = "ruled") -> str:
    first = "right" if grid.names_are_numbers else "left"
    alignment = array([first, *["right"] * (len(grid.header) // grid.runs - 1)])
    header, cells = map(_entry, grid.header), (_entry(cell) for row in grid.rows for cell in row)
    return f"{function}({array(header)}, {array(cells)}, {alignment}, wide: {boolean(grid.wide)})"


@cached_by_language(1024)
def label(part: PrintedPart, *, noted: bool = True) -> str:
    pieces = [phrase(part.question.label)]
    if symbol := part.question.symbol:
        pieces += ['", "', formula(symbol.latex)]
    if note := part.note if noted else part.question.rule:
        pieces.append(f"aside({string(f' ({note})')})")
    return content(pieces)
