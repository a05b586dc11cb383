"""Worked steps as HTML.

They are most of every solution page, feedback page and export, which is why no template writes
them.
"""

from collections.abc import Callable, Sequence
from html import escape

from markupsafe import Markup

from ...solutions.translation import cached_by_language
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import Math
from ...solutions.worked.steps import Line, WorkedTable
from ..load.text import Text
from ..present.problem import Solution
from ..present.worked_blocks import Aside, Chain, RightOptions, WorkedBlock, blocks_of


def number_rows(rows: Sequence[Sequence[str]]) -> str:
    """Table rows. The cells are escaped all at once, since there are many and most are numbers."""
    lines = escape(printed_numbers("\n".join(map("\t".join, rows)))).split("\n")
    inside = '</td></tr><tr><th scope="row">'.join(
        [line.replace("\t", "</th><td>", 1) for line in lines]
    )
    return f'<tr><th scope="row">{inside}</td></tr>'.replace("\t", "</td><td>")


class WorkingWriter:
    """The arguments write a sentence, a formula and a chain of equalities as markup."""

    def __init__(
        self,
        sentence: Callable[[Text | str], str],
        formula: Callable[[Math], str],
        chain: Callable[[Line], str],
    ) -> None:
        self._sentence, self._formula, self._chain = sentence, formula, chain
        # These are the same for the whole class.
        self._opening = cached_by_language(4096)(self._write_opening)
        self._head = cached_by_language(4096)(self._write_head)

    def __call__(self, solution: Solution) -> Markup:
        pieces = []
        for work in solution.steps:
            pieces.append(self._opening(work.step.title, work.step.explain))
            pieces += map(self._block, blocks_of(work, solution.answers))
            pieces.append("</div>\n")
        return Markup("".join(pieces))

    def _block(self, block: WorkedBlock) -> str:
        match block:
            case Chain():
                return f'<p class="chain">{self._chain(block.links)}</p>'
            case WorkedTable():
                return self._table(block)
            case RightOptions():
                return f"<p><b>{escape(block.joint).join(map(self._sentence, block.texts))}</b></p>"
            case Aside():
                opening = '<p class="note">' if block.minor else "<p>"
                return f"{opening}{escape(block.text)}</p>"

    def _write_opening(self, title: str, explanation: str) -> str:
        explained = f"<p>{self._sentence(explanation)}</p>" if explanation else ""
        return f'<div class="step">\n<h4>{self._sentence(title)}</h4>\n{explained}\n'

    def _write_head(self, names: Sequence[Math]) -> str:
        cells = "".join(f'<th scope="col">{self._formula(name)}</th>' for name in names)
        return f"<thead><tr>{cells}</tr></thead>\n\n"

    def _table(self, table: WorkedTable) -> str:
        totals = f"<tfoot>{number_rows([table.totals])}</tfoot>" if table.totals else ""
        return (
            f'<div class="scroll" tabindex="0"><table class="numbers">\n{self._head(table.header)}'
            f"<tbody>{number_rows(table.rows)}</tbody>\n{totals}</table></div>\n"
        )
