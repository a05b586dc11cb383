"""One table with a row per student."""

import openpyxl
import pytest
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.submissions.blank_table import write_blank_table


def blank_table():
    return write_blank_table(open_assignment("hw"), "hw")


def type_in(path, **cells):
    book = openpyxl.load_workbook(path)
    for place, text in cells.items():
        book.active[place] = text
    book.save(path)


def test_the_blank_table_takes_answers_or_points_and_is_never_written_over(course):
    sheet = openpyxl.load_workbook(blank_table()).active
    assert list(sheet.values)[:2] == [
        ("id", "name", "variant", "box/area", "box/sides", "box points out of 3"),
        ("001", "Ann Lee", course.code("001"), None, None, None),
    ]
    assert sheet.column_dimensions["D"].number_format == "@"
    course.generate(roster=course.roster + "004,Jo Park,\n")
    path, (a, b) = blank_table(), course.sides("001")
    type_in(path, D2=str(a * b), E2=f"{a + 1}, 0", F5="1.5")
    typed = path.read_bytes()
    course.generate(roster=course.roster + "005,Al Fox,\n")
    assert blank_table().read_bytes() == typed
    assert not course.attention(path)
    scores = course.scores()
    assert (scores["001"], scores["002"], scores["004"]) == ("2.5", "missing", "1.5")

    type_in(path, F5=None, F4="1.5")
    assert "cleared" in course.attention(path)["answers.xlsx, line 5"]
    course.decide("line 5", decision="ignore")
    assert not course.attention(path)
    assert (course.scores()["003"], course.scores()["004"]) == ("1.5", "missing")


@pytest.mark.parametrize(
    "table",
    [
        "Timestamp,Email Address,Area,Sides\n1 Feb,ANN@example.edu,{area},{a} {b}\n",
        "id;box.area;sides[1];sides[2]\n1;{area},0;{a};{b}\n",
        "ID,Completion time,Email,Name,area,sides\n2,x,ann@example.edu,A,{area},{a};{b}\n",
        "variant,box/area,box/sides points\n{code},{area},1\n",
        "Midterm\n\nStudent ID,Total points\n001,3\n",
    ],
)
def test_tables_as_forms_and_people_lay_them_out(course, table):
    a, b = course.sides("001")
    text = table.format(area=a * b, a=a + 1, b=b + 1, code=course.code("001"))
    assert not course.attention(course.write("t.csv", text))
    assert course.scores() == {"001": "3", "002": "missing", "003": "missing"}


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("009,,7,", "'009' is not in this class"),
        ("001,abcd-0000,7,", "for the variant 'abcd-0000'"),
        ("001,,,30", "more than 'box' is worth"),
        ("001,,,two", "not a number of points"),
        (",,7,", "names no student"),
        ("001,,7,\n001,,8,", "two different submissions"),
    ],
)
def test_a_bad_row_needs_attention_by_its_line(course, row, reason):
    table = course.write("t.csv", f"id,variant,area,box points\n002,,,2\n{row}\n")
    assert reason in course.attention(table)["t.csv, line 3"]
    assert course.scores()["002"] == "2"
    assert course.scores()["001"] in ("missing", "attention")


def test_a_misspelt_column_is_reported_until_it_is_mended(course):
    [reason] = course.attention(course.write("t.csv", "id,area,box/sdies\n001,7,1 2\n")).values()
    assert "Did you mean 'box/sides'?" in reason
    assert not course.attention(course.write("t.csv", "id,area,box/sides\n001,7,1 2\n"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,name\n001,Ann\n", "Name each like 'box/area'"),
        ("area,sides\n1,2\n", "no column says whose"),
        ("id,area,box/area\n001,1,2\n", "two columns"),
    ],
)
def test_a_table_that_cannot_be_understood_is_refused(course, table, message):
    run = course.grade(course.write("t.csv", table))
    assert (run.status, message in run.err) == (2, True)


def test_many_students_may_sit_one_unnamed_variant(unissued):
    course = unissued.generate("--variants", 2)
    a, b = course.sides("v002")
    rows = f"a1,Ann,{course.code('v002')},{a * b}\nb2,Ben,v001,{a * b}\n"
    table = course.write("t.csv", "id,name,variant,area\n" + rows)
    assert not course.attention(table)
    assert course.scores() == {"a1": "2", "b2": "0"}
    course.write("t.csv", "id,name,variant,area\n" + rows.replace("v001", "v002"))
    assert not course.attention(table)
    assert course.scores() == {"a1": "2", "b2": "2"}


@pytest.fixture
def due_on_the_second(unissued, byhand):
    """Due on 2 March at 17:00 in Chicago, which is 23:00 UTC."""
    unissued.write("box.yaml", unissued.exercise)
    text = "exercises: [box.yaml]\ntime_zone: America/Chicago\ndue: 2027-03-02 17:00\n"
    roster = unissued.write("class.csv", unissued.roster)
    byhand("generate", unissued.write("hw.yaml", text), "--roster", roster, "--out", "hw")
    return unissued


def timed(course, *times):
    rows = "".join(f'"{time}",00{number},7\n' for number, time in enumerate(times, 1))
    return course.write("form.csv", f"Timestamp,id,area\n{rows}")


@pytest.mark.parametrize(
    "times",
    [
        ("2027-03-02 16:59:00", "2027-03-02 19:00:00"),
        ("2027/03/02 4:59:00 PM CST", "2027/03/02 7:00:00 PM CST"),
        ("2027/03/02 11:59:00 PM GMT+1", "2027/03/03 2:00:00 AM GMT+1"),
        ("2/27/27 16:59:00", "3/2/27 19:00:00"),
        ("27/02/2027 16:59", "02/03/2027 19:00"),
        ("02.03.2027 16:59:00", "02.03.2027 19:00:00"),
        ("2 Mar 2027 16:59", "Tuesday, 2 March 2027, 7:00 PM"),
    ],
)
def test_a_forms_times_show_who_is_late(due_on_the_second, times):
    course = due_on_the_second
    assert not course.attention(timed(course, *times))
    assert [row["late"] for row in course.rows("grades.csv")] == ["", "2 hours late", ""]


@pytest.mark.parametrize("time", ["3/4/2027 19:00:00", "46450.79", "4 Mar"])
def test_an_unclear_time_needs_attention_until_it_is_written_out(due_on_the_second, time):
    course = due_on_the_second
    [reason] = course.attention(timed(course, "1/2/2027 9:00", time)).values()
    assert f"not clear when '{time}' is" in reason
    assert not course.standing("002").late
    assert not course.attention(timed(course, "2027-01-02 9:00", "2027-03-04 19:00"))
    assert course.standing("002").late == "2 days 2 hours late"


def test_a_table_of_scores_is_not_taken_for_answers(unissued):
    course = unissued.generate(exercise=unissued.exercise.replace("area", "box"))
    course.grade(course.write("001.yaml", course.answers("001").replace("area", "box")))
    for table in (course.private / "grades.csv", course.write("t.csv", "id,box\n001,2\n")):
        run = course.grade(table)
        assert (run.status, "'box points' or 'box/box'" in run.err) == (2, True)
    assert course.scores()["001"] == "3"
    assert not course.attention(course.write("t.csv", "id,box,sides\n002,7,1 2\n"))


def test_a_workbook_is_read_from_its_sheet_of_answers_and_a_second_one_is_reported(course):
    book = openpyxl.Workbook()
    sheets = {"Class": [("id", "name"), ("001", "Ann")], "A": [("id", "points"), ("001", 2)]}
    sheets |= {"B": [("id", "points"), ("002", 3)]}
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("t.xlsx")
    [reason] = course.attention("t.xlsx").values()
    assert "only 'A' was read" in reason
    assert course.scores() == {"001": "2", "002": "missing", "003": "missing"}
