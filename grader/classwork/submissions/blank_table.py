"""The empty table in which an instructor types the answers from paper."""

from pathlib import Path

from ....exercises.io.files import write_file
from ....exercises.io.spreadsheets import xlsx_bytes
from ....exercises.io.tables import read_table
from ....exercises.records import Assignment
from ....exercises.store import private_folder
from ....solutions.errors import ByhandError
from ...lms.rosters import is_identity_heading
from ..decisions.targets import part_targets, points_cell


def blank_table_path(folder: Path) -> Path:
    return private_folder(folder) / "answers.xlsx"


def write_blank_table(assignment: Assignment, folder: Path | str) -> Path:
    """Write the table for typing in paper answers, unless someone has typed in the one there.

    It is a workbook of text cells, since in a CSV file Excel turns 1/2 into a date.
    """
    path, exercises = blank_table_path(Path(folder)), assignment.problem_set.exercises
    header = ["id", "name", "variant", *(target.name for target in part_targets(exercises))]
    header += [f"{own.id} points out of {points_cell(own.points)}" for own in exercises]
    rows = [[name, own.student.name, own.code] for name, own in assignment.students.items()]
    blank = xlsx_bytes([header, *rows], for_typing=True)
    if not path.exists() or (path.read_bytes() != blank and _is_untouched(path, assignment)):
        write_file(path, blank)
    return path


def _is_untouched(path: Path, assignment: Assignment) -> bool:
    try:
        table = read_table(path, is_identity_heading)
    except ByhandError:
        return False
    people = {(name, own.student.name) for name, own in assignment.students.items()}
    return all(row.cells[:2] in people and not any(row.cells[3:]) for row in table.rows)
