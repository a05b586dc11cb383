"""Folders and zips: whose each file is, what is passed over, and the limits."""

from pathlib import Path

import pytest
from byhand.grader.classwork.submissions import downloads

LMS_NAMES = [
    "mullerzoe_502_9002_answers.yaml",
    "mllerzo_LATE_502_9002_my_answers-1.yaml",
    "Zoë Müller_77_assignsubmission_file/answers.yaml",
    "Zoe Muller_77_assignsubmission_file_/work/answers.yaml",
    "Müller Zoë_77_assignsubmission_file_answers.yaml",
    "HW_1_002_attempt_2030-01-31-10-00-00_answers.yaml",
    "123-456 - Zoë Müller - Jan 31, 2030 1000 AM - answers.yaml",
    "123-456 - Zoë Müller - Jan 31, 2030 1000 AM/answers.yaml",
    "mullerzoe_502_9002_001_attempt_2030-01-31-10-00-00_answers.yaml",
    "002/answers.yaml",
    "002\\answers.yaml",
    "box-002 (1).yaml",
]


@pytest.mark.parametrize("name", LMS_NAMES)
def test_a_name_identifies_a_file_and_must_agree_with_it(course, name):
    [reason] = course.attention(course.zip("a.zip", {name: course.answers("001")})).values()
    assert reason == "it says student '001', but by its name it is from '002'."
    assert course.scores() == {"001": "missing", "002": "attention", "003": "missing"}
    assert not course.attention(course.zip("b.zip", {name: course.answers("002", says="")}))
    assert course.scores()["002"] == "3"


def test_namesakes_are_not_guessed_between(unissued):
    course = unissued.generate(roster="id,name\na1,Ann Lee\na2,Ann Lee\n")
    files = {
        "Ann Lee_1_assignsubmission_file/x.yaml": course.answers("a1", says=""),
        "Ann Lee_2_assignsubmission_file/x.yaml": course.answers("a2"),
    }
    [reason] = course.attention(course.zip("a.zip", files)).values()
    assert "could be from 'a1' or 'a2'" in reason
    assert course.scores() == {"a1": "missing", "a2": "3"}


@pytest.mark.parametrize("says", ["student: 001\n", ""])
@pytest.mark.parametrize(
    "own", ["a.yaml", "001_attempt_2030-01-31-10-00-00_a.yaml", "a.zip/001.yaml"]
)
def test_a_canvas_user_off_the_roster_cannot_answer_for_a_classmate(unissued, own, says):
    course = unissued.generate(roster='Student,ID,SIS User ID,Section\n"Lee, Ann",501,001,A\n')
    text = course.answers("001", says=says or f"variant: {course.code('001')}\n")
    name, _, inner = own.partition("/")
    files = {f"foxed_9_1_{name}": course.zipped({inner: text}) if inner else text}
    [reason] = course.attention(course.zip("a.zip", files)).values()
    assert "not on the roster" in reason
    assert course.scores() == {"001": "missing"}


def test_a_dated_name_is_no_canvas_user_where_the_file_is_known(unissued):
    course = unissued.generate(roster='Student,ID,SIS User ID,Section\n"Lee, Ann",501,001,A\n')
    text = course.answers("001")
    files = {
        "a.yaml": text,
        "001/work_2030_01_31.yaml": text,
        "leeann_501_1_a.zip": course.zipped({"work_2030_01_31.yaml": text + "\n"}),
    }
    assert not course.attention(course.zip("class_2030_01_31.zip", files))
    assert course.scores() == {"001": "3"}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("001.yaml", b"", "empty"),
        ("001.yaml", b"%PDF-1.4", "a PDF"),
        ("001.heic", b"x", "a photo"),
        ("001.yaml", b"\x00\x01\x02\xfe", "not a text file"),
        ("001.yaml", b"{\\rtf1 student: 001}", "not plain text"),
        ("001.zip", b"PK\x03\x04 cut short", "damaged"),
        ("001.csv", b"id,points\n001,3\n003,3\n", "a spreadsheet"),
        ("001.yaml", b"#" * 2_000_001, "the limit is 2 MB"),
        ("x.yaml", b"student: 001\nanswers:\n", "no answers in it"),
        ("x.yaml", b"student: 001\nanswers:\n  other:\n    area: 3\n", "none of its answers"),
        ("x.yaml", b"student: 001\nassignment: hw2\nanswers:\n  box:\n    area: 3\n", "'hw2'"),
        ("x.yaml", b"student: 001\nvariant: 0000\nanswers:\n  box:\n    area: 3\n", "'0000'"),
        ("x.yaml", b"student: 001\nanswers: 12\n", "under 'answers:'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_stops_nothing_and_is_no_zero(course, name, content, reason):
    course.write("in/good.yaml", course.answers("002"))
    Path("in", name).write_bytes(content)
    attention = course.attention("in")
    assert list(attention) == [f"in/{name}"]
    assert reason in attention[f"in/{name}"]
    assert course.scores() == {"001": "attention", "002": "3", "003": "missing"}


def test_the_students_folder_holds_submissions_only_where_typed_in(course):
    course.write("hw/students/001/answers.yaml", course.answers("001"))
    course.write("hw/students/.DS_Store", "\0")
    course.write("hw/students/002/Thumbs.db", "\0")
    run = course.grade("hw/students")
    assert run.status == 0
    assert "Not submitted: 002 and 003." in run.out
    assert course.scores() == {"001": "3", "002": "missing", "003": "missing"}
    assert not course.attention("hw")


def test_what_comes_along_with_the_answers_needs_no_one(course):
    attempt = "HW1_001_attempt_2030-01-31-10-00-00"
    files = {
        f"{attempt}.txt": "Name: Ann Lee (001)",
        f"{attempt}_all.zip": course.zipped({"a.yaml": course.answers("001"), "b.jpg": "x"}),
        "HW1_002_attempt_2030-01-31-11-00-00.txt": "Name: Zoë\nSubmission Field: area is 4",
        "index.html": "<html>",
    }
    assert list(course.attention(course.zip("a.zip", files))) == [
        "a.zip/HW1_002_attempt_2030-01-31-11-00-00.txt"
    ]
    assert course.scores()["001"] == "3"


def test_a_zip_writes_nothing_where_its_names_point(course, tmp_path):
    assert not course.attention(course.zip("a.zip", {"../../out.yaml": course.answers("001")}))
    assert course.scores()["001"] == "3"
    assert not list(tmp_path.parent.glob("out.yaml")) + list(tmp_path.rglob("out.yaml"))


def test_one_students_zip_past_a_limit_holds_up_no_one_else(course):
    deep = course.answers("001")
    for name in ("a.yaml", "b.zip", "c.zip"):
        deep = course.zipped({name: deep})
    many = course.zipped({f"{n}.txt": "x" for n in range(201)})
    swollen = course.zipped({f"{n}.txt": "x" * 1_000_000 for n in range(3)})
    files = {
        "deep.zip": deep,
        "many.zip": many,
        "swollen.zip": swollen,
        "ok.yaml": course.answers("002"),
    }
    reasons = course.attention(course.zip("a.zip", files)).values()
    assert [reason.partition(".")[0] for reason in reasons] == [
        "zips may be nested at most 3 deep",
        "this holds more than 200 files, the limit",
        "this holds more than 2 MB of text, the limit",
    ]
    assert course.scores()["002"] == "3"


@pytest.mark.parametrize("limit", downloads.Limits._fields)
def test_a_download_past_a_limit_is_refused_whole(course, monkeypatch, limit):
    monkeypatch.setattr(
        downloads, "DOWNLOAD_LIMITS", downloads.DOWNLOAD_LIMITS._replace(**{limit: 1})
    )
    run = course.grade(
        course.zip("a.zip", {f"{n}.yaml": course.answers(n) for n in ("001", "002")})
    )
    assert (run.status, "a.zip" in run.err, "the limit" in run.err) == (2, True, True)
    assert not (course.private / "ledger.json").exists()


def test_bad_calls(course):
    assert "holds the marks" in course.grade("hw/instructor").err
    assert "there is no such file or folder" in course.grade("nowhere").err
    assert "damaged or incomplete" in course.grade(course.write("a.zip", "text")).err
    assert "there is no assignment here" in course.byhand("grade", "elsewhere").err
    assert not Path("elsewhere").exists()
    assert course.grade("--database", "sqlite://").status == 2


def test_a_download_that_was_unpacked_and_zipped_again_on_a_mac(course):
    own = "HW/31-800 - Zoe\u0308 Mu\u0308ller - Jan 5, 2026 915 AM"
    files = {f"{own}/a.yaml": course.answers("002"), f"{own}/work.R": "lm(y ~ x)"}
    files |= {f"{own}/.Rhistory": "q()", "HW/index.html": "<html>"}
    # The same bytes in a zip that does not say that its names are in UTF-8.
    data = course.zipped({name.replace("\u0308", "??"): text for name, text in files.items()})
    Path("a.zip").write_bytes(data.replace(b"e?? Mu??", "e\u0308 Mu\u0308".encode()))
    assert not course.attention("a.zip")
    assert course.scores()["002"] == "3"


def test_another_assignments_download_is_refused_whole(course):
    course.grade(course.write("001.yaml", course.answers("001")))
    before = course.files()
    files = {f"{n}.yaml": f"student: 00{n}\nassignment: hw2\nanswers:\n" for n in range(1, 7)}
    run = course.grade(course.zip("submissions.zip", files))
    assert (run.status, course.files()) == (2, before)
    assert "answers to 'hw2', not 'box'" in run.err
    course.grade(course.zip("submissions.zip", files | {"own.yaml": course.answers("002")}))
    assert course.scores()["002"] == "3"
