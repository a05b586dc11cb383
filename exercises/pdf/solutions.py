"""A student's worked solutions and key, as Typst source."""

from collections.abc import Iterator, Sequence

from ...solutions.notation import Math
from ...solutions.worked import Table, WorkedStep
from ..markup import plain
from ..pages import accepted_ranges
from ..problems import Answer, Problem, Question, Solution
from ..records import Enrolment, ProblemSet
from .literals import array, content, string
from .maths import equation
from .statements import GAP_DIGITS, LINE_DIGITS, Solved, blocks, label, laid_out, minus_signs, page
from .texts import LONG_LATEX, phrase

_KEYS_ACROSS = 4


def solutions_source(
    problem_set: ProblemSet, enrolment: Enrolment, solved: Sequence[Solved]
) -> str:
    body = []
    for problem, solution, statement in solved:
        body += [statement, *_working(problem, solution), blocks(solution.conclusion)]
        body.append(_key(problem, solution))
    return page(problem_set, enrolment, "solutions", body)


def _working(problem: Problem, solution: Solution) -> Iterator[str]:
    if solution.steps:
        yield 'heading(level: 3, "Working")'
    for work in solution.steps:
        explained = phrase(work.step.explain) if work.step.explain else "none"
        yield f"step({phrase(work.step.title)}, {explained})"
        yield from _step(work, solution)


def _step(work: WorkedStep, solution: Solution) -> Iterator[str]:
    if work.table and work.table.totals:
        yield _by_hand(work.table)
    yield from map(_chain, work.lines)
    if work.table and not work.table.totals:
        yield _by_hand(work.table)
    if work.step.kind == "choice" and work.step.name in solution.answers:
        yield f"worked({_alternatives(solution.answers[work.step.name])})"
    if work.undefined:
        yield f"worked({string(f'Undefined: {work.undefined}.')})"


def _chain(links: Sequence[Math]) -> str:
    """A long chain is set link by link, so that its lines break before an equals sign."""
    if sum(len(link.latex) for link in links) <= LONG_LATEX:
        return f"worked($display({'/**/'.join([equation(link.latex) for link in links])})$)"
    pieces = []
    for link in links:
        typeset = f"$display({equation(link.latex)})$"
        wide = len(link.latex) > 2 * LONG_LATEX and r"\begin" in link.latex
        pieces += ['" "' * bool(pieces and link.latex[:5] != r"\text")]
        pieces += [f"box(fitted({typeset}, hug: true))" if wide else f"box({typeset})"]
    return f"worked({content(pieces)})"


def _by_hand(table: Table) -> str:
    """Each column is one cell of many lines, which Typst sets three times as fast."""
    columns = list(zip(*table.rows, strict=True))
    header = array(f"${equation(name.latex)}$" for name in table.header)
    numbers = array(string(minus_signs("\n".join(column))) for column in columns)
    totals = array(string(minus_signs(total)) for total in table.totals)
    typeset = f"by-hand({header}, {numbers}, {totals})"
    width = sum(
        max(len(name.plain), *map(len, column)) + GAP_DIGITS
        for name, column in zip(table.header, columns, strict=True)
    )
    left_out = string(f"{table.rows_left_out} more rows are not shown.")
    return content(
        [
            f"fitted({typeset}, hug: true)" if width > LINE_DIGITS else typeset,
            f"note({left_out})" if table.rows_left_out else "",
        ]
    )


def _alternatives(answer: Answer) -> str:
    return content([piece for text in answer.shown for piece in ('", or "', phrase(text))][1:])


def _key(problem: Problem, solution: Solution) -> str:
    rows = (
        _key_row(place, question, solution.answers[question.part.name])
        for place, question in enumerate(problem.questions, 1)
    )
    return f"key({array(rows)})"


def _key_row(place: int, question: Question, answer: Answer) -> str:
    heading = f"{place}, {label(question)}"
    if question.form == "manual":
        model = _alternatives(answer) if answer.shown else 'aside("A person marks this part.")'
        return f"long-key({heading}, {model})"
    if question.form != "number":
        return f"word-key({heading}, {_alternatives(answer)})"
    values = [string(minus_signs(plain(text))) for text in answer.shown]
    ranges = map(string, accepted_ranges(answer))
    if not question.shape:
        return f"short-key({heading}, {values[0]}, {next(ranges)})"
    cells = [f"key-cell({value}, {ends})" for value, ends in zip(values, ranges, strict=True)]
    return f"long-key({heading}, {laid_out(question, cells, _KEYS_ACROSS)})"
