"""The size of the paper, and of the print."""

from collections.abc import Collection
from typing import NamedTuple

from ...solutions.errors import ByhandError, listed
from ...solutions.record import Record
from ..records import Assignment
from .grids import LARGE_LINE_DIGITS, LINE_DIGITS

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Each paper's width and height, in millimetres."""


class PageStyle(NamedTuple):
    paper: str = "a4"
    large: bool = False

    @property
    def digits(self) -> int:
        """How many digits fit across the page."""
        return LARGE_LINE_DIGITS if self.large else LINE_DIGITS


class PrintChoice(Record, frozen=True):
    """How an assignment is printed. `large_print` is for everyone, or for those with these ids."""

    format: int
    paper: str = "a4"
    large_print: bool | tuple[str, ...] = False

    def changed(
        self, assignment: Assignment, paper: str | None, large_print: bool | Collection[str] | None
    ) -> "PrintChoice":
        """Whatever is None stays as it is."""
        if paper is not None and paper not in PAPERS:
            raise ByhandError(f"the paper must be {listed(PAPERS, 'or')}.")
        large = self.large_print if large_print is None else large_print
        if not isinstance(large, bool):
            large = tuple(sorted(set(map(assignment.find, large))))
        return PrintChoice(self.format, paper or self.paper, large)

    def style_for(self, student_id: str) -> PageStyle:
        large = self.large_print
        return PageStyle(self.paper, large if isinstance(large, bool) else student_id in large)
