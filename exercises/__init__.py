"""The problems: exercises and sets, each student's data, and the pages that are issued."""

from typing import TYPE_CHECKING

from ..solutions.lazy import on_first_use

if TYPE_CHECKING:
    from .handouts import generate, numbered_students
    from .issuing import Issued, issue
    from .keys import key_json
    from .library_index import library, ready_made_sets
    from .loading import load_set
    from .parallel import all_cores
    from .records import Assignment, Exercise, ProblemSet
    from .store import open_assignment
    from .students import Student

__all__ = [
    "Assignment",
    "Exercise",
    "Issued",
    "ProblemSet",
    "Student",
    "all_cores",
    "generate",
    "issue",
    "key_json",
    "library",
    "load_set",
    "numbered_students",
    "open_assignment",
    "ready_made_sets",
]

__getattr__ = on_first_use(
    __name__,
    __all__,
    ("parallel", "library_index", "records", "store", "loading", "issuing", "handouts", "keys"),
)
