"""The decisions table: what each row does, and that nothing typed in it is lost."""

import pytest


@pytest.fixture
def marked(course):
    course.grade(course.write("in/a.yaml", course.answers("001", right=False)))
    return course


@pytest.mark.parametrize(
    ("part", "decision", "score"),
    [
        ("", "2,5", "2.5"),
        ("Total", "0", "0"),
        ("box/area", "1.5", "2.5"),
        ("area", "2", "3"),
        ("box", "2", "2"),
        ("", "add 1", "2"),
        ("", "Deduct 10%", "0.7"),
        ("", "deduct 3", "0"),
    ],
)
def test_an_override_shows_everywhere_and_survives_regrading(marked, part, decision, score):
    # Excel has dropped the id's zeros.
    marked.decide(
        student="1", part=part, decision=decision, reason="private", comment="Well argued"
    )
    assert "(private)" in marked.grade().out
    marked.generate(exercise=marked.exercise.replace("A box is", "A crate is"))
    assert marked.grade("in", "--json").json()["students"]["001"]["score"] == float(score)
    assert marked.scores()["001"] == score
    assert marked.standing("001").marks().score == float(score)
    page = marked.page("001")
    assert all(text in page for text in (f"{score} of 3 points", "Well argued", "crate"))
    assert "private" not in page


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"decision": "2"}, "needs a reason"),
        ({"decision": "25", "reason": "r"}, "more than the assignment is worth, 3"),
        ({"decision": "2/3", "reason": "r"}, "not a number of points"),
        ({"decision": "-1", "reason": "r"}, "not a number of points"),
        ({"decision": "exuse"}, "'exuse' is no decision"),
        ({"reason": "ill"}, "no decision"),
        ({"decision": "use"}, "needs a file's item"),
        ({"decision": "excuse", "part": "area"}, "only the whole assignment"),
        ({"decision": "add 1", "part": "area"}, "leave the part empty"),
        ({"decision": "1", "part": "box/aera", "reason": "r"}, "Did you mean 'box/area'?"),
    ],
)
def test_a_slip_is_named_and_kept_and_holds_the_student_blank(marked, cells, message):
    marked.decide(student="001", **cells)
    marked.write("in/b.yaml", "nonsense")
    assert message in marked.attention("in")["decisions.csv, line 2"]
    assert marked.scores()["001"] == "attention"
    typed, added = marked.rows("decisions.csv")
    assert {name: typed[name].lstrip("'") for name in cells} == cells
    assert "b.yaml" in added["about"]


def test_a_total_in_a_files_row_settles_it(marked):
    marked.write("late/001.pdf", "%PDF")
    marked.write("late/002.pdf", "%PDF")
    marked.grade("late")
    marked.decide("001.pdf", decision="3", reason="read it")
    marked.decide("002.pdf", decision="1.5", reason="read it")
    assert not marked.attention()
    assert [(row["score"], row["box"]) for row in marked.rows("grades.csv")] == [
        ("3", "1"),
        ("1.5", "1.5"),
        ("", ""),
    ]
    assert "Blank," not in marked.page("002")


def test_rows_that_cannot_apply_are_reported(marked):
    marked.decide(student="0O1", decision="excuse")
    marked.decide(student="001", decision="2", reason="r")
    marked.decide(student="001", decision="3", reason="r")
    marked.decide(student="003", decision="add 1", reason="r")
    reasons = list(marked.attention().values())
    assert "there is no student '0O1'" in reasons[0]
    assert "contradicts line 3" in reasons[1]
    assert "'003' has an override but no marked submission" in reasons[2]


def test_an_unreadable_or_deleted_table_does_not_drop_its_decisions(marked):
    marked.decide(student="001", decision="3", reason="appeal")
    marked.grade()
    path = marked.write(marked.private / "decisions.csv", 'student,part,decision,item\n002,"ex')
    assert "never closed" in marked.attention()["decisions.csv, line 2"]
    assert path.read_text().endswith('"ex')
    assert marked.scores()["001"] == "3"
    path.unlink()
    assert not marked.attention()
    assert marked.rows("decisions.csv")[0]["reason"] == "appeal"


def test_the_instructors_own_layout_is_kept(marked):
    path = marked.private / "decisions.csv"
    text = "Week 3\r\nStudent;Part;Decision;Reason;About;Item;TA\r\n001;;2,5;Zoë asked;;;Sam\r\n"
    path.write_bytes(text.encode("cp1252"))
    marked.grade()
    assert path.read_bytes() == text.encode("cp1252")
    marked.grade(marked.write("x.pdf", "%PDF"))
    assert path.read_bytes().decode("utf-8-sig").startswith(text + ";;;;")
    assert marked.scores()["001"] == "2.5"


def test_a_table_saved_as_a_workbook_is_not_passed_over(marked):
    marked.write(marked.private / "decisions.xlsx", "")
    assert "only decisions.csv is read" in marked.attention()["decisions.xlsx"]


def test_use_settles_whose_a_file_is_and_which_of_two_counts(course):
    course.write("in/a.yaml", course.answers("001", says="student: ann\n"))
    course.write("in/b1.yaml", course.answers("002"))
    course.write("in/b2.yaml", course.answers("002", right=False))
    assert len(course.attention("in")) == 3
    course.decide("a.yaml", student="ann@example.edu", decision="use")
    course.decide("b2.yaml", decision="use")
    assert not course.attention("in")
    assert course.scores() == {"001": "3", "002": "1", "003": "missing"}
    assert [row["decision"] for row in course.rows("decisions.csv")] == ["use", "use"]
    course.generate("--redraw", "001")
    assert "redrawn" in course.attention()["in/a.yaml"]


def test_written_answers_wait_for_a_score_and_a_new_answer_for_a_new_one(unissued):
    course = unissued.generate(exercise=unissued.exercise + "  - why: {manual: true, points: 4}\n")
    course.write("in/a.yaml", course.answers("001", more="    why: =it is <i>big\n"))
    course.write("in/b.yaml", course.answers("002"))
    assert course.attention("in") == {
        "decisions.csv": "type a score for 1 written answer to 'box/why', under 'decision'."
    }
    assert course.scores() == {"001": "waiting", "002": "3", "003": "missing"}
    assert "feedback for 1 of them" in course.byhand("post", "hw", "--feedback").out
    assert "not final" in course.page("001")
    course.decide("=it is <i>big", decision="2.5", comment="Say why")
    assert not course.attention()
    assert course.scores()["001"] == "5.5"
    assert "Say why" in course.page("001")
    course.grade(course.write("new.yaml", course.answers("001", more="    why: it is wide\n")))
    assert course.scores()["001"] == "waiting"
    course.decide("it is wide", student="1.23E+11", decision="4")
    assert not course.attention()
    assert course.scores()["001"] == "7"
