"""The marking: reading answers, verdicts, a class's marks, and `solve` for a file."""

from typing import TYPE_CHECKING

from ..solutions.lazy import on_first_use

if TYPE_CHECKING:
    from .authoring.linting import lint
    from .checking import Checked, check
    from .classwork.grading import Graded, grade
    from .lms.exporting import export
    from .marking import Script, mark, mark_class
    from .marks import Marks, PartMark
    from .rosters import read_roster
    from .solving import solve

__all__ = [
    "Checked",
    "Graded",
    "Marks",
    "PartMark",
    "Script",
    "check",
    "export",
    "grade",
    "lint",
    "mark",
    "mark_class",
    "read_roster",
    "solve",
]

__getattr__ = on_first_use(
    __name__,
    __all__,
    (
        "marks",
        "marking",
        "checking",
        "rosters",
        "solving",
        "classwork.grading",
        "lms.exporting",
        "authoring.linting",
    ),
)
