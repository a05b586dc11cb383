"""Intake that doubts: whose a submission is, which is the newest, and how late it came."""

import io
import json
import zipfile
from datetime import datetime
from math import prod
from pathlib import Path

import openpyxl
import pytest

DUE = "exercises: [box.yaml]\nid: box\ntime_zone: America/Chicago\ndue: 2030-01-31 10:00\n"


@pytest.mark.parametrize(
    "name",
    [
        "Bobby Ray_7_assignsubmission_file/a.yaml",
        "Bobby Ray_7_assignsubmission_file/001/answers.yaml",
        "Bobby Ray_7_assignsubmission_file/box-001.yaml",
        "Bobby Ray_7_assignsubmission_file/Ann Lee_1_assignsubmission_file/a.yaml",
        "raybobby_507_9007_a.yaml",
        "HW1_bobby_attempt_2030-01-31-10-00-00_a.yaml",
        "7-456 - Bobby Ray - Jan 31, 2030 1000 AM - a.yaml",
    ],
)
def test_a_strangers_upload_replaces_nobodys_mark(course, name):
    course.grade(
        course.zip("a.zip", {"Ann Lee_1_assignsubmission_file/a.yaml": course.answers("001")})
    )
    [reason] = course.attention(
        course.zip("b.zip", {name: course.answers("001", right=False)})
    ).values()
    assert "is not on the roster" in reason
    assert course.scores()["001"] == "3"
    course.byhand("handback", "hw", "--out", "back.zip")
    with zipfile.ZipFile("back.zip") as archive:
        assert archive.namelist() == ["Ann Lee_1_assignsubmission_file_feedback.html"]


@pytest.mark.parametrize(
    "name",
    [
        "anon_Ab3xZ_9001_a.yaml",
        "Participant_7_assignsubmission_file/a.yaml",
        "hw_2030_01_31_a.yaml",
    ],
)
def test_a_name_that_shows_no_uploader_leaves_it_to_the_file(course, name):
    assert not course.attention(course.zip("a.zip", {name: course.answers("001")}))
    assert course.scores()["001"] == "3"


UPLOADS = {
    "canvas": lambda n: f"leeann_501_900{n}_a.yaml",
    "blackboard": lambda n: f"HW1_001_attempt_2030-01-0{n}-10-00-00_a.yaml",
    "brightspace": lambda n: f"1-456 - Ann Lee - Jan 5, 2030 {8 + n}05 AM - a.yaml",
    "moodle": lambda n: zipfile.ZipInfo(
        "Ann Lee_1_assignsubmission_file/a.yaml", (2030, 1, n, 0, 0, 0)
    ),
}


@pytest.mark.parametrize("lms", UPLOADS)
@pytest.mark.parametrize("order", [(1, 2, 3), (3, 2), (1, 3, 2), (2, 1, 3)])
def test_the_newest_upload_counts_in_whatever_order_the_downloads_are_graded(course, lms, order):
    for number in order:
        files = {UPLOADS[lms](number): course.answers("001", right=number != 2)}
        assert not course.attention(course.zip(f"{number}.zip", files))
    assert course.scores()["001"] == "3"


def issue_with_times(course, more=""):
    course.write("set.yaml", DUE + more)
    assert course.byhand("generate", "set.yaml", "--roster", "class.csv", "--out", "hw").status == 0


@pytest.mark.parametrize(
    ("name", "late", "score"),
    [
        ("HW1_001_attempt_2030-01-31-10-00-00_a.yaml", None, "3"),
        ("HW1_001_attempt_2030-01-31-10-20-00_a.yaml", "20 minutes late", "2.7"),
        ("1-456 - Ann Lee - Feb 2, 2030 105 PM - a.yaml", "2 days 3 hours late", "2.1"),
        ("leeann_LATE_501_9001_a.yaml", "late", "2.7"),
    ],
)
def test_lateness_is_shown_and_costs_only_what_the_set_says(course, name, late, score):
    issue_with_times(course)
    course.grade(course.zip("a.zip", {name: course.answers("001")}))
    assert (course.rows("grades.csv")[0].get("late"), course.scores()["001"]) == (late, "3")
    rule = "late: {deduct: 10%, per: day}\n"
    for more, expected in ((rule, score), (rule + "extensions: {'001': 2030-02-09}", "3")):
        issue_with_times(course, more)
        course.grade()
        assert course.scores()["001"] == expected


@pytest.mark.parametrize("header", ["Timestamp,id,Total points,area", "Date,id,Total points,area"])
def test_a_forms_own_points_are_queried_and_the_answers_marked(course, header):
    table = course.write("form.csv", f"{header}\n2030-01-01,001,0,{prod(course.sides('001'))}\n")
    assert "a form's own points" in course.attention(table)["form.csv, line 1"]
    assert course.scores()["001"] == "2"


def test_a_row_with_one_students_id_and_anothers_email_is_nobodys(course):
    table = course.write("t.csv", "id,email,area\n001,zoe@example.edu,7\n")
    assert "names different students" in course.attention(table)["t.csv, line 2"]
    assert set(course.scores().values()) == {"missing"}


def test_a_cell_that_became_a_date_is_not_marked(course):
    book = openpyxl.Workbook()
    for row in (["id", "area"], ["001", datetime(2006, 1, 2)], ["002", 7]):
        book.active.append(row)
    book.save("t.xlsx")
    assert "into the date or time 2006-01-02" in course.attention("t.xlsx")["t.xlsx, line 2"]
    assert course.scores() == {"001": "attention", "002": "0", "003": "missing"}


def test_a_paper_exam_makes_no_phantom_students(unissued):
    course = unissued.generate("--variants", 3)
    text = "id,name,variant,area\ns001,Ann,v002,7\ns002,Ben,v002,7\ns0O3,Cy,v003,7\n"
    [reason] = course.attention(course.write("t.csv", text), "--gradebook", "canvas").values()
    assert "'s0O3' is not in this class" in reason
    assert list(course.scores()) == ["s001", "s002"]
    for mended in ("s033", "s003"):
        assert not course.attention(course.write("t.csv", text.replace("s0O3", mended)))
    assert list(course.scores()) == ["s001", "s002", "s003"]
    imported = [row["SIS User ID"] for row in course.rows("gradebook-canvas.csv")[1:]]
    assert imported == ["s001", "s002", "s003"]


@pytest.mark.parametrize("place", ["scans", "hw/students"])
def test_a_scan_with_the_sheets_name_needs_attention_but_the_sheet_does_not(course, place):
    course.generate("--pdf")
    assert not course.attention("hw/students")
    course.write(f"{place}/001/sheet.pdf", "%PDF-1.4 a scan")
    assert list(course.attention(place)) == [f"{Path(place).name}/001/sheet.pdf"]
    assert course.scores()["001"] == "attention"


def test_an_upload_that_follows_the_solutions_is_not_marked_unasked(course):
    course.grade(
        course.zip("a.zip", {"leeann_501_9001_a.yaml": course.answers("001", right=False)})
    )
    course.byhand("handback", "hw", "--out", "back.zip", "--solutions")
    later = {"leeann_501_9002_a.yaml": course.answers("001"), "002.yaml": course.answers("002")}
    [reason] = course.attention(course.zip("b.zip", later)).values()
    assert "after the solutions for the data of '001' were given out" in reason
    assert course.scores() == {"001": "1", "002": "3", "003": "missing"}


@pytest.fixture
def marked(course):
    course.grade(course.write("in/a.yaml", course.answers("001", right=False)))
    return course


def refused(course):
    before, run = course.files(), course.grade()
    assert (run.status, course.files()) == (2, before)
    return run.err


def test_a_missing_ledger_is_refused(marked):
    (marked.private / "ledger.json").unlink()
    assert "ledger.json: this file, which holds the class's submissions" in refused(marked)


@pytest.mark.parametrize("row", [1, 3])
def test_a_mark_typed_into_the_grades_is_not_overwritten(marked, row):
    path = marked.private / "grades.csv"
    rows = [line.split(",") for line in path.read_text("utf-8-sig").splitlines()]
    rows[1][0] = "1"
    path.write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    assert marked.grade().status == 0, "saving it again from a spreadsheet changes no mark"
    rows[row][4] = "2.5"
    path.write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    assert f"grades.csv, line {row + 1}: '2.5' was typed here under 'score'" in refused(marked)
    marked.decide(student=rows[row][0], decision="2.5", reason="appeal")
    assert marked.grade().status == 0


def test_nor_is_one_typed_into_the_workbook(marked):
    path = marked.private / "grades.xlsx"
    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
    book.active["E2"] = 3
    book.save(path)
    assert "grades.xlsx, line 2: '3' was typed" in refused(marked)


@pytest.mark.parametrize(
    ("name", "keys", "value"),
    [
        ("ledger.json", ("standings", "001", "earned", "marks"), "AAAA"),
        ("ledger.json", ("standings", "001", "status"), "marled"),
        ("assignment.json", ("students", "001", "variants", "box", "given"), {}),
        ("assignment.json", ("students", "001", "variants"), {"bux": {"given": {}}}),
        ("assignment.json", ("problem_set", "exercises", 0, "steps"), []),
    ],
)
def test_a_damaged_stored_file_is_named(marked, name, keys, value):
    place = stored = json.loads((marked.private / name).read_bytes())
    for key in keys[:-1]:
        place = place[key]
    place[keys[-1]] = value
    (marked.private / name).write_text(json.dumps(stored), encoding="utf-8")
    assert all(words in refused(marked) for words in (name, "damaged"))


def test_so_is_one_in_which_a_single_digit_has_changed(marked):
    path, (a, _) = marked.private / "assignment.json", marked.sides("001")
    path.write_bytes(path.read_bytes().replace(b'"a":"%d"' % a, b'"a":"%d"' % (a + 1)))
    assert "assignment.json: this file is damaged" in refused(marked)


def test_totals_count_in_the_reports_scores_but_not_in_its_parts(course):
    course.grade(course.write("a.yaml", course.answers("001")))
    for student, total in (("002", "0"), ("003", "1.5")):
        course.decide(student=student, decision=total, reason="no work")
    course.grade()
    report = (course.private / "report.html").read_text("utf-8")
    assert "<dt>Mean</dt><dd>1.5</dd>" in report
    assert "mean 3 of 3 points, 1 marked" in report
