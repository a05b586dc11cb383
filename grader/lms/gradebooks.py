"""One column of marks or text, in the file that each learning management system imports."""

import re
from collections.abc import Callable, Mapping, Sequence

from ...exercises.io.spreadsheets import SheetValue, csv_bytes, number_text
from ...exercises.students import Student, is_newcomer, is_stand_in
from ...solutions.errors import ByhandError, listed

EXCUSED = "excused"

_Entries = Sequence[tuple[Student, SheetValue]]
_Rows = list[list[SheetValue]]

_CANVAS_TOTALS = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")


def _own_id(student: Student) -> str:
    """The roster's id. An id that the server made up would match nobody in an LMS."""
    return "" if is_newcomer(student) else student.id


def _login(student: Student) -> str:
    return student.columns.get("Username", "") if is_newcomer(student) else student.id


def _canvas(title: str, entries: _Entries, out_of: float | None) -> _Rows:
    identities = [
        # ID is Canvas's own number for a user. Another system's id there could match a classmate.
        {"Student": student.name, **student.columns}
        if student.lms == "canvas"
        else {
            "Student": student.name or student.id,
            "SIS User ID": _own_id(student),
            "SIS Login ID": student.columns.get("Username") or student.email or _own_id(student),
        }
        for student, _ in entries
    ]
    optional = [n for n in ("Integration ID", "Root Account") if any(n in i for i in identities)]
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", *optional, "Section"]
    # Canvas drops a column whose title holds the name of one of its totals, in just this case.
    title = _CANVAS_TOTALS.sub(lambda match: match[0].capitalize(), title)
    return [
        [*header, title],
        ["    Points Possible", *[None] * (len(header) - 1), out_of or 0],
        *(
            [*map(identity.get, header), value]
            for identity, (_, value) in zip(identities, entries, strict=True)
        ),
    ]


def _moodle_identity(student: Student) -> dict[str, str]:
    identity = {"Email address": student.email}
    if student.lms == "moodle" or is_newcomer(student):
        return identity | student.columns
    return identity if student.id == student.email else identity | {"ID number": student.id}


def _moodle(title: str, entries: _Entries, out_of: float | None) -> _Rows:
    # Moodle matches on one column, and a gap in it stops the whole import. So the roster decides
    # the columns, and a newcomer who lacks one is left out: the server sends their score.
    students = [student for student, _ in entries]
    deciding = [student for student in students if not is_newcomer(student)] or students
    identities = {student.id: _moodle_identity(student) for student in students}
    fields = ("ID number", "Username", "Email address")
    header = [name for name in fields if all(identities[s.id].get(name) for s in deciding)]
    if not header:
        raise ByhandError(
            "Moodle needs an ID number, a username or an email address for every student; "
            "use a roster with one of those columns filled in."
        )
    return [
        [*header, "Full name", title if out_of is not None else f"{title} (Feedback)"],
        *(
            [*map(identities[student.id].get, header), student.name, value]
            for student, value in entries
            if all(map(identities[student.id].get, header))
        ),
    ]


def _blackboard(title: str, entries: _Entries, out_of: float | None) -> _Rows:
    # A title copied from a download ends in the column's id, which makes it update that column.
    if out_of is not None and not re.search(r"\|\d+$", title):
        title = f"{title} [Total Pts: {number_text(out_of)} Score]"
    header = ["Last Name", "First Name", "Username", "Student ID"]
    rows: _Rows = [[*header, title]]
    for student, value in entries:
        identity = {"Last Name": student.name, "Username": _login(student)}
        if student.lms == "blackboard":
            identity |= student.columns
        if identity["Username"]:
            rows.append([*map(identity.get, header), value])
    return rows


def _brightspace(title: str, entries: _Entries, out_of: float | None) -> _Rows:
    identities = [
        student.columns
        if student.lms == "brightspace"
        else {"OrgDefinedId" if student.id.isdigit() else "Username": _login(student)}
        for student, _ in entries
    ]
    header = [name for name in ("OrgDefinedId", "Username") if any(name in i for i in identities)]
    kind = "Text Grade" if out_of is None else "Points Grade"
    return [
        [*header, f"{title} {kind}", "End-of-Line Indicator"],
        *(
            [*map(identity.get, header), value, "#"]
            for identity, (_, value) in zip(identities, entries, strict=True)
            if any(map(identity.get, header))
        ),
    ]


_LAYOUTS: dict[str, Callable[[str, _Entries, float | None], _Rows]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
}
GRADEBOOKS = tuple(_LAYOUTS)


def require_gradebook(system: str) -> None:
    if system not in _LAYOUTS:
        raise ByhandError(f"there is no gradebook '{system}'; choose {listed(GRADEBOOKS, 'or')}.")


def gradebook(
    system: str,
    title: str,
    students: Sequence[Student],
    values: Mapping[str, float | str | None],
    out_of: float | None,
) -> bytes:
    """A CSV file with a row for each student who has a value and whom the LMS can know.

    With `out_of` None the values are text, such as personal codes, for each student to read.
    """
    require_gradebook(system)
    cells = ((s, _cell(values.get(s.id), system)) for s in _addressable(students))
    # A blank is no neutral row. It erases a mark, and in Moodle it overrides the grade for good.
    entries = [(student, cell) for student, cell in cells if cell not in (None, "")]
    rows = _LAYOUTS[system](" ".join(title.split()), entries, out_of)
    return csv_bytes(rows, quote_all=system == "blackboard")


def _addressable(students: Sequence[Student]) -> list[Student]:
    """Less unnamed sheets, and newcomers whose row would land on a roster student's account."""
    enrolled = [student for student in students if not is_newcomer(student)]
    taken = {text.casefold() for s in enrolled for text in (s.id, s.email, *s.columns.values())}

    def is_twin(student: Student) -> bool:
        own = filter(None, (student.email, _login(student)))
        return is_newcomer(student) and any(text.casefold() in taken for text in own)

    return [student for student in students if not (is_stand_in(student) or is_twin(student))]


def _cell(value: SheetValue, system: str) -> SheetValue:
    if value == EXCUSED:
        return "EX" if system == "canvas" else None
    if system == "canvas" and isinstance(value, str) and re.fullmatch(r"[\d.,]+%?", value):
        # Canvas would count a code that is all digits as that many points.
        return f"#{value}"
    # Moodle stores five decimals, and the others show fewer.
    return value if value is None or isinstance(value, str) else round(value, 5)
