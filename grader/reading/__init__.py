"""Reading what students typed. Nothing here knows a key, so unreadable differs from wrong."""

from .alignment import align
from .arrays import read_cells
from .cells import read_cell
from .choices import read_choice
from .records import Cell, Raw, Reading, Submission
from .submissions import read_submission

__all__ = [
    "Cell",
    "Raw",
    "Reading",
    "Submission",
    "align",
    "read_cell",
    "read_cells",
    "read_choice",
    "read_submission",
]
