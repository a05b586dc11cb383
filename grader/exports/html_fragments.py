"""Problems and solutions as HTML for another system's page, which lacks our style sheet."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from ...exercises.html.markup import LINK_STYLE, MathWriter, chain_mathml, html
from ...exercises.html.pages import environment, filters_of
from ...exercises.html.problems import ProblemWriter
from ...exercises.io.files import safe_name
from ...exercises.load.text import Text
from ...exercises.plots.figure import Figure
from ...exercises.present.math_text import math_text
from ...exercises.present.statement import DataFile
from ...solutions.translation.numbers import latex_for_others, local_numbers
from ...solutions.worked.notation import Math
from ...solutions.worked.steps import Line
from .items import Item, Task, as_in_a_quiz

_TABLE = (
    '<table border="1" cellpadding="5" '
    'style="border-collapse: collapse; margin-bottom: 1em; text-align: right">'
)

Link = Callable[[str, bytes], str]
"""Given a file's path and content, the address by which a page refers to it."""


class Fragment(NamedTuple):
    """`files` has the plots and data files that `html` refers to, by path."""

    html: str
    files: dict[str, bytes]


def tex(latex: str, display: bool = False) -> str:
    """For systems that run MathJax."""
    latex = latex_for_others(latex).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return f"\\[{latex}\\]" if display else f"\\({latex}\\)"


def as_text(latex: str, display: bool = False) -> str:
    """For places where no mathematics is typeset."""
    # A page would close up the wide space between two formulas.
    text = str(escape(math_text(latex))).replace("  ", "\xa0 ")
    return f"<p>{text}</p>" if display else text


def under(base: str) -> Link:
    return lambda path, _: base + quote(path)


class Dialect(ProblemWriter):
    """One system's way of writing mathematics and linking to files."""

    table_start = _TABLE

    def __init__(self, math: MathWriter, link: Link) -> None:
        super().__init__()
        self.math, self._link = math, link
        self._files: dict[str, bytes] = {}
        self.shared = lru_cache(maxsize=2000)(lambda *call: self.fragment(*call).html)
        """The HTML of a fragment that has no files, and is alike in most variants."""
        own = environment().overlay()
        own.filters = own.filters | filters_of(self)
        self._macros: Any = own.get_template("grader/exports/fragments.html").module

    def sentence(self, text: Text | str) -> Markup:
        return html(text, self.math)

    def paragraphs(self, text: Text | str) -> Markup:
        return html(text, self.math, inline=False).replace(Markup("<table>"), Markup(_TABLE))

    def plot_address(self, figure: Figure) -> str:
        return self._attach("plot.png", figure.image("png"))

    def file_address(self, file: DataFile) -> str:
        return self._attach(safe_name(file.name), file.csv.encode())

    def formula(self, math: Math) -> Markup:
        return escape(math.plain) if self.math is as_text else Markup(self.math(math.latex, False))

    def chain(self, links: Line) -> str:
        """Each link is a formula of its own, so that a long chain can wrap."""
        if self.math is as_text:
            return escape(local_numbers(" ".join(link.plain for link in links)))
        if self.math is tex:
            # Solutions are mostly chains, so they are escaped whole.
            return tex(LINK_STYLE + rf"\) \({LINK_STYLE}".join([link.latex for link in links]))
        return chain_mathml(links, " ")

    def _attach(self, name: str, content: bytes) -> str:
        path = f"{hashlib.sha256(content).hexdigest()[:12]}/{name}"
        self._files[path] = content
        return self._link(path, content)

    def fragment(self, macro: str, *values: object) -> Fragment:
        """A macro of fragments.html."""
        return self._with_files(getattr(self._macros, macro), *values)

    def _with_files(self, write: Callable[..., str], *values: object) -> Fragment:
        self._files = {}
        return Fragment(str(write(*values)), self._files)

    def asked(self, item: Item) -> Fragment:
        text, files = self._with_files(self.statement, item.problem)
        return Fragment(
            self.shared("own_data") * bool(item.problem.exercise.recipe.leader) + text, files
        )

    def solution(self, item: Item) -> Fragment:
        return self._with_files(self.worked, item.problem, item.solution)

    def form(self, task: Task) -> str:
        """A part's label and a gap for each box."""
        return self.shared("form", as_in_a_quiz(task.question), task.rule)
