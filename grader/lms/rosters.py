"""Class lists, as a learning management system exports them or as someone types them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...exercises.io.tables import Row, Table, column_list, read_table
from ...exercises.students import Student
from ...solutions.errors import ByhandError

MAX_ID_LENGTH = 200
ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
_FORMATTED_NUMBER = re.compile(r"\d+\.0|[1-9]\d{0,2}(?:[,\u00a0\u202f]\d{3})+")
_GAPS = {"NA", "NaN", "N/A", "n/a", "NULL", "#N/A", "#REF!", "#VALUE!"}


def heading_key(heading: str) -> str:
    """A heading less its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading.casefold()))


def _keys(headings: str) -> frozenset[str]:
    return frozenset(map(heading_key, headings.split(",")))


_IDS = _keys(
    "id, student id, student number, student no, student id number, id number, sid, uid, "
    "user id, sis user id, candidate number, matriculation number, roll number, roll no, "
    "matrikelnummer, id-nummer, numéro d'identification, número de id"
)
_LOGINS = _keys("username, login, login id, sis login id, netid")
_EMAILS = _keys(
    "email, email address, mail, student email, e-mail-adresse, adresse de courriel, courriel, "
    "dirección de correo, correo"
)
_NAMES = _keys("name, full name, student name")
_FIRST_NAMES = _keys("first name, first, given name, forename, vorname, prénom, nombre")
_LAST_NAMES = _keys(
    "last name, last, surname, family name, nachname, nom, nom de famille, apellido(s)"
)
_STUDENT = _keys("student")
_ROLE = _keys("role")
_STAFF = _keys("instructor, teacher, ta, teaching assistant, reader, grader, observer, designer")
_TEST_STUDENTS = _keys("student test, test student")
# Google Classroom writes these in the column of surnames, above the students.
_ROW_LABELS = _keys("date, points, class average, datum, punkte, fecha, puntos")


@dataclass(frozen=True, slots=True)
class _System:
    """An export is known by having all the headings of one of `signs`.

    A student's id is the first of `ids` that is filled in on their own row, so that a late
    student who lacks one changes nobody else's.
    """

    name: str
    signs: tuple[str, ...]
    ids: tuple[str, ...]
    also_kept: tuple[str, ...] = ()


_SYSTEMS = (
    _System(
        "canvas",
        ("Student, ID, Section", "ID, SIS Login ID", "ID, SIS User ID"),
        ("SIS User ID", "SIS Login ID", "ID"),
        ("Student", "Integration ID", "Root Account", "Section"),
    ),
    _System(
        "brightspace",
        ("OrgDefinedId", "Username, End-of-Line Indicator"),
        ("OrgDefinedId", "Username"),
    ),
    _System(
        "blackboard",
        ("Username, Last Access", "Username, Availability", "Last Name, Username, Student ID"),
        ("Username", "Student ID"),
        ("Last Name", "First Name"),
    ),
    _System(
        "moodle",
        (
            "ID number, Email address",
            "First name, Email address, Groups",
            "Identifier, Full name",
            "Last downloaded from this course",
        ),
        ("ID number", "Username", "Email address", "Identifier"),
    ),
    _System("gradescope", ("SID, Email",), ("SID", "Email")),
)
_HEADINGS = _IDS.union(
    _LOGINS,
    _EMAILS,
    _NAMES,
    _FIRST_NAMES,
    _LAST_NAMES,
    *(map(heading_key, s.ids) for s in _SYSTEMS),
)


def read_roster(
    path: Path | str,
    id_column: str | None = None,
    name_column: str | None = None,
    email_column: str | None = None,
    *,
    warn: Callable[[Sequence[str]], object] | None = None,
) -> list[Student]:
    """The students, in the file's order. A column that is not named is found by its heading.

    `warn` is given any doubts about the file, such as an encoding that had to be assumed.
    """
    headings = _HEADINGS | {
        heading_key(name) for name in (id_column, name_column, email_column) if name
    }
    table = read_table(path, lambda cell: bool(cell) and heading_key(cell) in headings)
    if warn:
        warn(table.warnings)
    system = _system_of(table)
    kept = _columns_of(table, system)
    emails = [table.column(email_column)] if email_column else _find(table, _EMAILS, "email")
    names = [table.column(name_column)] if name_column else _name_columns(table)
    if id_column:
        ids = [table.column(id_column)]
    else:
        ids = [kept[name] for name in system.ids if name in kept] or _id_column(table, emails)
    if not names:
        names = [index for index in _matching(table, _STUDENT) if index not in ids]
    roles = _matching(table, _ROLE)

    students: list[Student] = []
    seen: dict[str, Row] = {}
    for row in table.rows:
        cells = tuple(map(_as_entered, row.cells))
        if system.name == "brightspace":
            # Brightspace puts # before its ids, so that Excel keeps their leading zeros.
            cells = tuple(cell.removeprefix("#") for cell in cells)
        student = Student(
            id=next(filter(None, (cells[index] for index in ids)), ""),
            name=_one_line(" ".join(row.cells[index] for index in names)),
            email=cells[emails[0]] if emails else "",
            lms=system.name,
            columns={name: cells[index] for name, index in kept.items() if cells[index]},
        )
        if _is_no_student(student, cells) or any(heading_key(cells[i]) in _STAFF for i in roles):
            continue
        if problem := _id_problem(student, table.header[ids[0]], cells):
            raise ByhandError(problem, table.place(row))
        earlier = seen.setdefault(student.id.casefold(), row)
        if earlier is not row:
            raise ByhandError(
                f"the id '{student.id}' is also on line {earlier.line}. Each student needs an id "
                "of their own, and letter case does not tell ids apart.",
                table.place(row),
            )
        students.append(student)
    if not students:
        raise ByhandError("this roster has no students below its header.", table.place())
    return students


def is_identity_heading(heading: str) -> bool:
    return heading_key(heading) in _HEADINGS | _STUDENT


def identity_columns(table: Table) -> tuple[list[int], list[int]]:
    """In a table of students: the columns that may identify one, surest first, and the name's."""
    # Microsoft Forms numbers its responses in a column called ID, so a fuller heading goes first.
    ids = sorted(_matching(table, _IDS), key=lambda at: heading_key(table.header[at]) == "id")
    if "completiontime" in map(heading_key, table.header):
        ids = [at for at in ids if at > 0]
    for keys in (_LOGINS, _EMAILS, _STUDENT):
        ids += _matching(table, keys)
    return ids, _name_columns(table)


def _as_entered(cell: str) -> str:
    """A cell less what R, pandas or a spreadsheet's number format has made of it."""
    if cell in _GAPS:
        return ""
    return re.sub(r"\.0\Z|\D", "", cell) if _FORMATTED_NUMBER.fullmatch(cell) else cell


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def _system_of(table: Table) -> _System:
    present = set(map(heading_key, table.header))
    known = (s for s in _SYSTEMS if any(_keys(sign) <= present for sign in s.signs))
    return next(known, _System("", (), ()))


def _columns_of(table: Table, system: _System) -> dict[str, int]:
    return {
        name: index
        for name in (*system.ids, *system.also_kept)
        for index in _matching(table, _keys(name))[:1]
    }


def _matching(table: Table, keys: frozenset[str]) -> list[int]:
    return [index for index, heading in enumerate(table.header) if heading_key(heading) in keys]


def _find(table: Table, keys: frozenset[str], role: str) -> list[int]:
    """The one column with such a heading, or none."""
    found = _matching(table, keys)
    if len(found) > 1:
        raise ByhandError(
            f"{column_list([table.header[index] for index in found])} could each be the {role}. "
            f"Name one with --{role}-column, or rename the others.",
            table.place(),
        )
    return found


def _name_columns(table: Table) -> list[int]:
    first, last = _find(table, _FIRST_NAMES, "name"), _find(table, _LAST_NAMES, "name")
    if first and last:
        return first + last
    whole = _find(table, _NAMES, "name")
    # Beside a surname, "Name" is the first name, and the other way round.
    if whole and heading_key(table.header[whole[0]]) != "name":
        return whole
    return first + whole + last


def _id_column(table: Table, emails: list[int]) -> list[int]:
    # "Student" holds the name unless another column does.
    student = _find(table, _STUDENT, "id") if _name_columns(table) or not emails else []
    if found := _find(table, _IDS, "id") or _find(table, _LOGINS, "id") or student or emails:
        return found
    raise ByhandError(
        f"none of the columns {column_list(table.header)} is known to hold the students' ids. "
        "Name it with --id-column, or start the file with the header 'id,name,email'.",
        table.place(),
    )


def _is_no_student(student: Student, cells: Sequence[str]) -> bool:
    """Rows that describe the assignments, and the accounts that staff use to preview a course."""
    if not student.id:
        return (
            _only_posting_policies(cells)
            or "pointspossible" in map(heading_key, cells)
            or heading_key(student.name) in _ROW_LABELS
        )
    if student.lms == "canvas":
        return heading_key(student.name) in _TEST_STUDENTS and "SIS User ID" not in student.columns
    return student.columns.get("Username", "").endswith("_previewuser")


def _only_posting_policies(cells: Iterable[str]) -> bool:
    return all(cell.lower().startswith(("muted", "manual posting")) for cell in cells if cell)


def _id_problem(student: Student, column: str, cells: Sequence[str]) -> str:
    text = student.id
    if not text:
        return f"this row has no id in '{column}'. Fill it in or delete the row."
    if len(text) > MAX_ID_LENGTH:
        return f"this id is longer than {MAX_ID_LENGTH} characters, the limit."
    if re.search(r"[\x00-\x1f\x7f]", text):
        return "this id holds a line break or a control character; look for a stray quotation mark."
    if re.match(r"[/\\]|[A-Za-z]:|\.$", text) or ".." in re.split(r"[/\\]", text):
        return f"the id '{text}' would name a path outside the output folder; change it."
    if ROUNDED_ID.fullmatch(text):
        return (
            f"a spreadsheet has rounded this id to '{text}'. Export the roster again, or format "
            "the column as text and enter the ids again."
        )
    alone = len(cells) > 1 and sum(map(bool, cells)) == 1
    if heading_key(text) in ("", "total") or (alone and " " in text):
        return f"'{text}' looks like a note, not a student. Delete the row, or fill in the rest."
    return ""
