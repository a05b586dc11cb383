"""A student's worked solutions and key, as Typst source."""

from collections.abc import Iterator, Sequence

from ...solutions.translation import cached_by_language
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.numbers import Filled
from ...solutions.worked.steps import Line, WorkedStep, WorkedTable
from ..paper.grids import GAP_DIGITS, LINE_DIGITS
from ..paper.parts import right_options
from ..paper.printout import Printout, fixed_words
from ..paper.room import row_breaks
from ..present.problem import Solution
from ..present.worked_blocks import Aside, Chain, RightOptions, WorkedBlock, blocks_of
from .keys import key_parts, key_text
from .literals import array, boolean, content, string
from .markdown import LONG_LATEX, phrase
from .maths import equation, filled_equations, in_a_row
from .statements import FEW_LINES, blocks, opening, page


def solutions_source(printout: Printout, statements: Sequence[str], digits: int) -> str:
    words = fixed_words()
    body = [f"note({string(f'{words.about_solutions} {words.about_key}')})"]
    for exercise, statement in zip(printout.exercises, statements, strict=True):
        body += [opening(exercise, statement), *_working(exercise.solution, digits)]
        body.append(blocks(exercise.solution.conclusion, digits))
        body += [f"heading(level: 3, {string(words.answers)})", key_parts(exercise)]
    return page(printout, "solutions", words.solutions, body)


def _working(solution: Solution, digits: int) -> Iterator[str]:
    if solution.steps:
        yield f"heading(level: 3, {string(fixed_words().working)})"
    for work in solution.steps:
        explained = phrase(work.step.explain) if work.step.explain else "none"
        whole = boolean(_depth(work) <= FEW_LINES)
        body = content(_block(block, digits) for block in blocks_of(work, solution.answers))
        yield f"step({phrase(work.step.title)}, {explained}, {whole}, {body})"


def _depth(work: WorkedStep) -> int:
    """No fewer lines than the step takes: each row of each matrix is counted as one."""
    return len(work.lines) + row_breaks(work) + (len(work.table.rows) if work.table else 0)


def _block(block: WorkedBlock, digits: int) -> str:
    match block:
        case Chain():
            return _chain(block.links, LONG_LATEX * digits // LINE_DIGITS)
        case WorkedTable():
            return _by_hand(block)
        case RightOptions():
            return f"worked({key_text(right_options(block.texts, block.every))})"
        case Aside():
            return f"{'note' if block.minor else 'worked'}({string(block.text)})"


def _link(link: Filled) -> str:
    return filled_equations([link])[0]


def _chain(links: Line, longest: int) -> str:
    """A long chain is set link by link, so that its lines break before an equals sign."""
    if sum(len(link.latex) for link in links) <= longest:
        return f"worked($display({in_a_row(map(_link, links))})$)"
    pieces = []
    for link in links:
        typeset = f"$display({_link(link)})$"
        wide = len(link.latex) > 2 * LONG_LATEX and r"\begin" in link.latex
        pieces += ['" "' * bool(pieces and link.latex[:5] != r"\text")]
        pieces += [f"chain-link({typeset}, {boolean(wide)})"]
    return f"worked({content(pieces)})"


def _by_hand(table: WorkedTable) -> str:
    columns = list(zip(*table.rows, *filter(None, [table.totals]), strict=True))
    lines = (
        content([_heading(name.latex), _lines(column)])
        for name, column in zip(table.header, columns, strict=True)
    )
    typeset = f"by-hand({array(lines)}, {len(table.rows)}, {boolean(bool(table.totals))})"
    width = sum(
        max(len(name.plain), *map(len, column)) + GAP_DIGITS
        for name, column in zip(table.header, columns, strict=True)
    )
    return f"fitted({typeset}, hug: true, wide: {boolean(width > LINE_DIGITS)})"


@cached_by_language(1024)
def _heading(latex: str) -> str:
    return f"${equation(latex)}$"


def _lines(numbers: Sequence[str]) -> str:
    # Typst drops a last line that is empty, as under a column that has no total.
    return string(printed_numbers("".join([f"\n{number or chr(0xA0)}" for number in numbers])))
