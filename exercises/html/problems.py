"""A student's own statement and working as HTML.

They are most of every page and export, and differ for each student, which is why no template
writes them.
"""

import base64
import re
from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from ...solutions.translation import cached_by_language, tr
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import Math
from ...solutions.worked.steps import Line, WorkedTable
from ..load.text import Text
from ..plots.figure import Figure
from ..present.plaintext import plain
from ..present.problem import Problem, Solution
from ..present.statement import Block, DataFile, DataTable
from ..present.worked_blocks import Aside, Chain, RightOptions, WorkedBlock, blocks_of
from ..records import Form
from .markup import chain_mathml, html, mathml

_DISPLAYED = re.compile('<math display="block">(.*?)</math>', re.DOTALL)
_WIDE_SPACE = '<mspace width="2em"/>'


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


@cached_by_language(256)
def _wrapping_paragraphs(text: Text | str) -> Markup:
    """Formulas that share a line, set apart by a wide space, can wrap there on a narrow screen."""

    def wrapping(formula: re.Match[str]) -> str:
        pieces = formula[1].split(_WIDE_SPACE)
        # A space inside a fraction or a matrix leaves elements open before it.
        if len(pieces) < 2 or any(p.count("<m") != p.count("</m") + p.count("/>") for p in pieces):
            return formula[0]
        formulas = "".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces)
        return f'<span class="chain apart">{formulas}</span>'

    page = html(text, inline=False)
    return Markup(_DISPLAYED.sub(wrapping, page)) if _WIDE_SPACE in page else page


def _number_rows(rows: Sequence[Sequence[str]]) -> str:
    """Table rows. The cells are escaped all at once, since there are many and most are numbers."""
    lines = escape(printed_numbers("\n".join(map("\t".join, rows)))).split("\n")
    inside = '</td></tr><tr><th scope="row">'.join(
        [line.replace("\t", "</th><td>", 1) for line in lines]
    )
    return f'<tr><th scope="row">{inside}</td></tr>'.replace("\t", "</td><td>")


class ProblemWriter:
    """Writes for byhand's own pages. An export replaces the methods above `statement`."""

    table_start = '<table class="numbers">'

    def __init__(self) -> None:
        # These are the same for the whole class.
        self._opening = cached_by_language(4096)(self._write_opening)
        self._head = cached_by_language(4096)(self._write_head)

    def sentence(self, text: Text | str) -> Markup:
        return html(text)

    def paragraphs(self, text: Text | str) -> Markup:
        return _wrapping_paragraphs(text)

    def formula(self, math: Math) -> Markup:
        return Markup(mathml(math.latex))

    def chain(self, links: Line) -> str:
        return chain_mathml(links)

    def plot_address(self, figure: Figure) -> str:
        return data_url(figure.image("svg"), "image/svg+xml")

    def file_address(self, file: DataFile) -> str:
        return data_url(file.csv.encode(), "text/csv")

    def statement(self, problem: Problem) -> str:
        source = problem.exercise.source
        credit = f'<p class="note">{self.sentence(source)}</p>\n' if source else ""
        return self.blocks(problem.statement) + credit

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "".join(map(self._block, blocks))

    def worked(self, problem: Problem, solution: Solution) -> str:
        pieces = self._model_answers(problem, solution, Form.FORMULA)
        for work in solution.steps:
            pieces.append(self._opening(work.step.title, work.step.explain))
            pieces += map(self._worked_block, blocks_of(work, solution.answers))
            pieces.append("</div>\n")
        pieces += self._model_answers(problem, solution, Form.MANUAL)
        return "".join([*pieces, self.blocks(solution.conclusion)])

    def _block(self, block: Block) -> str:
        match block:
            case Text():
                return f"{self.paragraphs(block)}\n"
            case DataTable():
                write = _number_rows if block.header[0].source else self._named_rows
                return self._table(block.header, f"<tbody>{write(block.rows)}</tbody>")
            case Figure():
                address, alt = escape(self.plot_address(block)), escape(plain(block.alt))
                return f'<p><img class="plot" src="{address}" alt="{alt}"></p>\n'
            case DataFile():
                words = escape(tr("Download your data, {file}", file=block.name))
                link = f'download="{escape(block.name)}" href="{escape(self.file_address(block))}"'
                return f'<p><a class="button" {link}>{words}</a></p>\n'

    def _worked_block(self, block: WorkedBlock) -> str:
        match block:
            case Chain():
                return f'<p class="chain">{self.chain(block.links)}</p>'
            case WorkedTable():
                totals = f"<tfoot>{_number_rows([block.totals])}</tfoot>" if block.totals else ""
                rows = f"<tbody>{_number_rows(block.rows)}</tbody>\n{totals}"
                return self._table(block.header, rows)
            case RightOptions():
                return f"<p><b>{escape(block.joint).join(map(self.sentence, block.texts))}</b></p>"
            case Aside():
                opening = '<p class="note">' if block.minor else "<p>"
                return f"{opening}{escape(block.text)}</p>"

    def _model_answers(self, problem: Problem, solution: Solution, form: Form) -> list[str]:
        return [
            f'<div class="step"><h4>{self.sentence(question.label)}</h4>'
            f"<p>{self.sentence(answer)}</p></div>\n"
            for question in problem.questions
            if question.form is form
            for answer in solution.answers[question.part.name].shown
        ]

    def _table(self, header: Sequence[Text | Math], rows: str) -> str:
        table = f"{self.table_start}\n{self._head(header)}\n{rows}</table>"
        return f'<div class="scroll" tabindex="0">{table}</div>\n'

    def _named_rows(self, rows: Sequence[Sequence[str]]) -> str:
        written = ([*map(self.sentence, row)] for row in rows)
        return "".join(
            f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(cells)}</td></tr>'
            for name, *cells in written
        )

    def _write_opening(self, title: str, explanation: str) -> str:
        explained = f"<p>{self.sentence(explanation)}</p>" if explanation else ""
        return f'<div class="step">\n<h4>{self.sentence(title)}</h4>\n{explained}\n'

    def _write_head(self, header: Sequence[Text | Math]) -> str:
        names = (self.formula(n) if isinstance(n, Math) else self.sentence(n) for n in header)
        cells = (f'<th scope="col">{name}</th>' if name else "<td></td>" for name in names)
        return f"<thead><tr>{''.join(cells)}</tr></thead>"
