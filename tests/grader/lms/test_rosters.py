import pytest
from byhand.exercises.io.spreadsheets import xlsx_bytes
from byhand.exercises.students import Student
from byhand.grader.lms.rosters import read_roster
from byhand.solutions.errors import ByhandError
from hypothesis import given
from hypothesis import strategies as st

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Müller, Zoë",11,00123,zoe,A,EX,
"Lee, Ann",12,,alee,B,,
"Student, Test",13,,0a1b2c,A and B,,
"""


@pytest.fixture
def read(tmp_path):
    def roster(content, **columns):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, **columns)

    return roster


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff ID , Name , E-mail \r\n00123,Zoë Müller,z@x.edu\r\n",
        "Email;Student No.;Surname;First name\nz@x.edu;00123;Müller;Zoë\n".encode("cp1252"),
        "id\tname\temail\n00123\tZoë Müller\tz@x.edu\n".encode("utf-16"),
        "Course:,Stats,Year:,2030\nid,name,email\n00123,Zoe\u0308 Müller,z@x.edu\n",
        "student,name,email\n00123,Zoë Müller,z@x.edu\n",
        "Student,ID,Email\nZoë Müller,00123,z@x.edu\n",
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse\nZoë,Müller,00123,z@x.edu\n",
        xlsx_bytes([["Class"], ["id", "name", "email"], ["00123", "Zoë Müller", "z@x.edu"]]),
    ],
    ids=range(8),
)
def test_plain_rosters(read, content):
    assert read(content) == [Student("00123", "Zoë Müller", "z@x.edu")]


def test_canvas(read):
    zoe, ann = read(CANVAS)
    assert (zoe.id, zoe.name, zoe.lms, ann.id) == ("00123", "Müller, Zoë", "canvas", "alee")
    assert ann.columns == {
        "Student": "Lee, Ann",
        "ID": "12",
        "SIS Login ID": "alee",
        "Section": "B",
    }


@pytest.mark.parametrize(
    ("lms", "id_", "content"),
    [
        ("canvas", "007", "LastName,FirstName,ID,SIS User ID,Section\nLee,Ann,1,007,A\n"),
        ("moodle", "007", "First name,Last name,ID number,Email address\nAnn,Lee,007,a@x.edu\n"),
        ("moodle", "a@x.edu", "First name,Last name,Email address,Groups\nAnn,Lee,a@x.edu,\n"),
        ("moodle", "a@x.edu", "Identifier,Full name,Email address\nParticipant 4,Ann Lee,a@x.edu"),
        (
            "blackboard",
            "alee",
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\n'
            '"Lee"\t"Ann"\t"alee"\t"007"\t""\n"T"\t"T"\t"t_previewuser"\t""\t""\n'.encode("utf-16"),
        ),
        (
            "brightspace",
            "007",
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#al,Lee,Ann,#",
        ),
        ("gradescope", "007", "Name,SID,Email,Role\nAnn Lee,007,a@x.edu,Student\nT,,t@x.edu,TA\n"),
    ],
    ids=range(7),
)
def test_other_exports(read, lms, id_, content):
    assert [(s.lms, s.id, s.name) for s in read(content)] == [(lms, id_, "Ann Lee")]


def test_google_classroom(read):
    content = (
        "Last Name,First Name,Email Address,Quiz\nDate,,,Jan 5\nPoints,,,10\n"
        "Alpha,Ann,ann@example.edu,8\nPoints,Pat,pat@example.edu,\n"
    )
    assert [(s.id, s.name) for s in read(content)] == [
        ("ann@example.edu", "Ann Alpha"),
        ("pat@example.edu", "Pat Points"),
    ]
    with pytest.raises(ByhandError, match="line 6: this row has no id"):
        read(content + "Beta,Bo,,7\n")


def test_a_doubt_about_the_encoding_is_passed_on(read):
    said = []
    read("id,name\ns1,Łukasz\n".encode("cp1250"), warn=said.extend)
    assert "£ukasz" in said[0]


def test_named_columns(read):
    content = "Key,Who,Contact\nk1,Ann,a@x.edu\n"
    students = read(content, id_column="key", name_column="Who", email_column="Contact")
    assert students == [Student("k1", "Ann", "a@x.edu")]
    assert [s.id for s in read(CANVAS, id_column="ID")] == ["11", "12"]


@pytest.mark.parametrize("written", ["2010123.0", '"2,010,123"', "2\u00a0010\u00a0123"])
def test_an_id_that_was_formatted_as_a_number(read, written):
    assert read(f"id,name,email\n{written},Ann,NA\n") == [Student("2010123", "Ann")]


def test_an_id_may_hold_slashes(read):
    assert read("id\nCS/2030/001\n") == [Student("CS/2030/001")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,name\ns1,A\nS1,B\n", "line 3: the id 'S1' is also on line 2"),
        ("id,name\n,A\n", "line 2: this row has no id"),
        ("id,name\n#N/A,A\n", "line 2: this row has no id"),
        ("id,name\n", "no students"),
        ("Key,Who\nk1,A\n", "Name it with --id-column"),
        ("ID,Student ID\n1,2\n", "'ID' and 'Student ID' could each be the id"),
        ("id,Email,Student email\n1,a,b\n", "--email-column"),
        ("id,name\n1.23457E+11,A\n", "rounded this id"),
        ("id,name\ns1,A\n1 student in all,\n", "line 3: .* looks like a note"),
        ("id,name\ns1,A\nTotal,1\n", "looks like a note"),
        ('id,name\n"s\n1",A\n', "line break"),
        ("id\n" + "x" * 201, "longer than 200"),
        *(
            (f"id,name\n{path},A\n", "line 2: .* outside the output folder")
            for path in ("..", "../x", "a/../../x", "..\\x", "/tmp/x", "C:\\x")
        ),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(read, content, message):
    with pytest.raises(ByhandError, match=message):
        read(content)


HEADERS = ["", "id,name,email\n", "OrgDefinedId;Username\n", "Name\tSID\tEmail\tRole\n", CANVAS]
PIECES = [*',,;\t\n\n\r "#=/.\0\ufeffé', "s1", "S1", "007", "a@x.edu", "id", "TA", "sep=", "Total"]
ROWS = st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text()


@given(st.sampled_from(HEADERS), ROWS.map(str.encode) | st.binary())
def test_any_file_gives_distinct_ids_or_is_refused_with_its_name(read, header, rows):
    try:
        students = read(header.encode() + rows)
    except ByhandError as error:
        assert "roster.csv" in error.place
    else:
        ids = {student.id.casefold() for student in students}
        assert all(ids) and len(ids) == len(students) > 0
