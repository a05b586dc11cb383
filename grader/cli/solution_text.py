"""Problems and worked solutions as terminal text."""

from collections.abc import Iterable, Mapping, Sequence

from ...exercises.plots.figure import Figure
from ...exercises.present.plaintext import plain, plain_blocks
from ...exercises.present.problem import Answer, Problem, Solution
from ...exercises.present.questions import Question
from ...exercises.present.statement import Block, DataFile, DataTable
from ...exercises.present.worked_blocks import Aside, Chain, RightOptions, WorkedBlock, blocks_of
from ...exercises.records import Form
from ...solutions.worked.steps import WorkedStep, WorkedTable
from .console import columns, say, wrapped

_LONGEST_LINE = 85


def print_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if isinstance(block, DataTable):
            rows = [[plain(row[0]), *row[1:]] for row in block.rows]
            say(columns([list(map(plain, block.header)), *rows]) + "\n")
        elif isinstance(block, DataFile):
            say(f"Data file: {block.name}\n")
        elif isinstance(block, Figure):
            say(wrapped(f"[Plot: {plain(block.alt)}]") + "\n")
        else:
            for text, is_prose in plain_blocks(block):
                say((wrapped(text) if is_prose else text) + "\n")


def print_working(steps: Iterable[WorkedStep], answers: Mapping[str, Answer] | None = None) -> None:
    for work in steps:
        say(plain(work.step.title), bold=True)
        if work.step.explain:
            say(wrapped(plain(work.step.explain), 2))
        for block in blocks_of(work, answers or {}):
            say(_worked_text(block))
    say()


def _worked_text(block: WorkedBlock) -> str:
    match block:
        case Chain():
            first, *rest = links = [link.plain for link in block.links]
            joint = " " if sum(map(len, links)) < _LONGEST_LINE else "\n      "
            return f"  {first} {joint.join(rest)}".rstrip()
        case WorkedTable():
            rows = [[name.plain for name in block.header], *block.rows, block.totals]
            return columns([row for row in rows if row], indent=4)
        case RightOptions():
            return wrapped(block.joint.join(map(plain, block.texts)), 2)
        case Aside():
            return wrapped(block.text, 2)


def _answer_text(question: Question, shown: Sequence[str]) -> str:
    width = question.shape[-1] if question.shape else 1
    rows = (", ".join(shown[at : at + width]) for at in range(0, len(shown), width))
    return ("; " if question.form is Form.NUMBER else question.joint).join(rows)


def print_solution(problem: Problem, solution: Solution) -> None:
    print_working(solution.steps, solution.answers)
    print_blocks(solution.conclusion)
    say("Answers", bold=True)
    rows = [
        [q.part.name, _answer_text(q, list(map(plain, solution.answers[q.part.name].shown)))]
        for q in problem.questions
    ]
    say(columns(rows, left=2) + "\n")
