"""The marking: reading answers, verdicts, a class's marks, and `solve` for a file.

Names are imported when first used, since every command starts by importing this package.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .checking import Checked, check
    from .classwork.grading import Graded, grade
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
    "grade",
    "mark",
    "mark_class",
    "read_roster",
    "solve",
]

_HOMES = ("marks", "marking", "checking", "rosters", "solving", "classwork.grading")


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f".{home}", __name__), name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
