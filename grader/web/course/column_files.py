"""A class list with one more column, of scores or of links, as a plain table or for an LMS."""

from collections.abc import Mapping, Sequence

from ....exercises.io.files import safe_name
from ....exercises.io.spreadsheets import SheetValue, csv_bytes, xlsx_bytes
from ....exercises.present.plaintext import plain
from ....exercises.records import Assignment
from ....exercises.students import Student
from ...classwork.duplicates import Scored
from ...classwork.reports.grades import class_list, gradebook_file, gradebook_values
from ...lms.gradebooks import GRADEBOOKS, gradebook


def _name(form: str, assignment: Assignment, what: str) -> str:
    ending = f"-{form}.csv" if form in GRADEBOOKS else f".{form}"
    return f"{safe_name(assignment.problem_set.id)}-{what}{ending}"


def _table(
    form: str, heading: str, people: Sequence[Student], values: Mapping[str, SheetValue]
) -> bytes:
    rows: list[list[SheetValue]] = [["id", "name", "email", heading]]
    rows += ([own.id, own.name, own.email, values.get(own.id)] for own in people)
    return (xlsx_bytes if form == "xlsx" else csv_bytes)(rows)


def grades_file(
    form: str, assignment: Assignment, standings: Mapping[str, Scored], column: str
) -> tuple[str, bytes]:
    """The file's name and content. `column` is the heading in an LMS, if the instructor set one."""
    name = _name(form, assignment, "scores")
    if form in GRADEBOOKS:
        return name, gradebook_file(form, assignment, standings, column)
    values = gradebook_values(standings)
    people = [student for student in class_list(assignment, standings) if student.id in values]
    return name, _table(form, "score", people, values)


def links_file(form: str, assignment: Assignment, links: Mapping[str, str]) -> tuple[str, bytes]:
    name, people = (
        _name(form, assignment, "links"),
        [own.student for own in assignment.students.values()],
    )
    if form in GRADEBOOKS:
        return name, gradebook(
            form, f"{plain(assignment.problem_set.title)} link", people, links, None
        )
    return name, _table(form, "link", people, links)
