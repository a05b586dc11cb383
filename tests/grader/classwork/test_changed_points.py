"""Points that a person gave keep their share when the set's points change."""

import json
import shutil

import pytest
from byhand.grader.classwork.submissions.blank_table import blank_table_path
from openpyxl import load_workbook

from .conftest import EXERCISE


def box(area=2, sides=1, why=3):
    asked = f"  - sides: {{points: {sides}}}\n  - why: {{manual: true, points: {why}}}\n"
    return EXERCISE.replace("points: 2", f"points: {area}").replace("  - sides\n", asked)


DOUBLED = box(4, 2, 6)


@pytest.fixture
def written(unissued):
    """Out of 6. The first two have 3 and a written answer to score; the third has sent nothing."""
    course = unissued.generate(exercise=box())
    for name in ("001", "002"):
        course.write(f"in/{name}.yaml", course.answers(name, more=f"    why: said {name}\n"))
    course.grade("in")
    course.table = course.private / "decisions.csv"
    return course


def after(course, exercise, *arguments):
    course.generate(exercise=exercise).grade(*arguments)
    return course.scores()


def cells(course, student):
    rows = (row for row in course.rows("decisions.csv") if row["student"] == student)
    return [(row["decision"], row["out_of"]) for row in rows]


def as_an_earlier_release_left_it(course):
    """With nothing to say what any score was out of."""
    (course.private / "decided.json").unlink()
    ledger = json.loads((path := course.private / "ledger.json").read_text("utf-8"))
    del ledger["checksum"]
    for received in ledger["received"].values():
        received.pop("out_of", None)
    lines = course.table.read_text("utf-8-sig").splitlines()
    if lines[0].endswith("out_of"):
        lines = [line.rpartition(",")[0] for line in lines]
    ledger["decisions"] = "\n".join(lines)
    course.write(course.table, ledger["decisions"])
    course.write(path, json.dumps(ledger))


@pytest.mark.parametrize("is_graded", [True, False])
@pytest.mark.parametrize(
    ("student", "part", "decision", "doubled", "halved"),
    [
        ("002", "box/area", "0,5", "7", "1.75"),
        ("002", "box", "3", "6", "1.5"),
        ("002", "", "5", "10", "2.5"),
        ("002", "", "add 1", "12", "3"),
        ("002", "", "deduct 4", "2", "0.5"),
        ("002", "", "deduct 50%", "4", "1"),
        ("003", "", "keep 4", "8", "2"),
    ],
)
def test_every_kind_of_decision_keeps_its_share(
    written, is_graded, student, part, decision, doubled, halved
):
    if part != "box":
        written.decide("said 002", decision="2")
    written.decide(student=student, part=part, decision=decision, reason="r")
    if is_graded:
        written.grade()
    assert after(written, DOUBLED)[student] == doubled
    assert after(written, box(1, 0.5, 1.5))[student] == halved


def test_a_dropped_part_counts_for_nothing_and_comes_back(written):
    written.decide("said 001", decision="2")
    assert after(written, box(why=0)) == {"001": "3", "002": "3", "003": "missing"}
    assert not written.attention()
    assert cells(written, "001") == [("2", "3")]
    assert after(written, box(why=9))["001"] == "9"


def test_a_share_outlasts_points_that_do_not_divide(written):
    written.decide("said 001", decision="1")
    for why, score in ((4, "4.3333"), (2, "3.6667"), (900, "303"), (3, "4")):
        assert after(written, box(why=why))["001"] == score
    assert cells(written, "001") == [("1", "3")]


def test_what_is_typed_after_the_change_is_out_of_the_new_points(written):
    written.decide("said 001", decision="2")
    written.generate(exercise=DOUBLED)
    assert (cells(written, "001"), cells(written, "002")) == ([("4", "6")], [("", "6")])
    assert {row["about"][:14] for row in written.rows("decisions.csv")} == {"Score out of 6"}
    written.decide("said 001", decision="2")
    written.decide("said 002", decision="5")
    written.decide(student="003", decision="4", reason="on paper")
    assert not written.attention()
    assert written.scores() == {"001": "8", "002": "11", "003": "4"}


def test_the_same_deduction_before_and_after_is_two_deductions(written):
    written.decide("said 001", decision="3")
    for exercise in (DOUBLED, box(8, 4, 12)):
        written.decide(student="001", decision="deduct 1", reason="late")
        written.generate(exercise=exercise)
    written.grade()
    assert written.scores()["001"] == str(24 - 4 - 2)


def test_a_row_copied_for_another_part_is_out_of_that_part(written):
    written.decide("said 001", decision="3")
    written.generate(exercise=DOUBLED)
    written.decide(student="001", part="area", decision="3", reason="r", out_of="6")
    written.grade()
    assert written.scores()["001"] == "11"


@pytest.mark.parametrize("way", ["over the table", "to grade"])
def test_a_markers_copy_from_before_the_change(written, way):
    written.decide("said 001", decision="3")
    written.decide(student="001", decision="deduct 1", reason="late")
    kept = written.table.read_bytes()
    written.decide("said 002", decision="1")
    shutil.copy(written.table, "copy.csv")
    written.table.write_bytes(kept)
    for exercise, scores in ((DOUBLED, ["10", "8"]), (box(6, 3, 9), ["15", "12"])):
        written.generate(exercise=exercise)
        if way == "over the table":
            shutil.copy("copy.csv", written.table)
        assert not written.attention(*["copy.csv"] * (way == "to grade"))
        assert list(written.scores().values())[:2] == scores
    assert cells(written, "001") == [("9", "9"), ("deduct 3", "18")]


def test_a_markers_own_row_is_out_of_the_points_that_their_copy_shows(written):
    blank = written.table.read_bytes()
    written.decide(student="003", decision="4", reason="on paper")
    shutil.copy(written.table, "copy.csv")
    written.table.write_bytes(blank)
    assert after(written, DOUBLED, "copy.csv")["003"] == "8"


def test_a_score_that_was_too_high_is_reported_until_it_is_mended(written):
    written.decide("said 001", decision="5")
    assert after(written, DOUBLED)["001"] == "attention"
    said = written.attention()["decisions.csv, line 2"]
    assert "5 is more than 'box/why' was worth when it was typed, 3" in said
    written.decide("said 001", out_of="6")
    written.grade()
    assert written.scores()["001"] == "11"


def test_a_score_on_top_of_a_kept_total_stops_at_full_marks(written):
    written.decide(student="003", decision="keep 5")
    written.decide(student="003", part="box/why", decision="3", reason="appeal")
    written.grade()
    assert written.scores()["003"] == "6"


def test_a_spent_keep_blanks_nobody(written):
    written.decide(student="003", decision="keep 4")
    written.grade(written.write("003.yaml", written.answers("003")))
    assert after(written, box(1, 1, 1))["003"] == "2"


def test_points_in_a_table_keep_their_share_until_their_cell_is_retyped(unissued):
    course = unissued.generate(exercise=box())

    def table(*rows):
        return course.write("t.csv", "\n".join(["id,area points,why points", *rows]))

    course.grade(table("001,2,3", "002,1,2", "003,2,2"))
    course.grade(table("001,2,3", "002,1,1", "003,2,2"))
    assert after(course, DOUBLED, "t.csv") == {"001": "10", "002": "4", "003": "8"}
    course.grade(table("001,4,6", "002,1,2", "003,2,5"))
    assert course.scores() == {"001": "10", "002": "4", "003": "9"}
    assert after(course, box(why=0)) == {"001": "2", "002": "1", "003": "2"}
    assert after(course, box()) == {"001": "5", "002": "2", "003": "4.5"}


def test_too_many_points_in_a_table_are_reported_until_the_heading_allows_them(course):
    course.grade(course.write("t.csv", "id,points\n001,5"))
    course.generate(exercise=DOUBLED)
    assert "was worth when it was typed, 3" in course.attention("t.csv")["t.csv, line 2"]
    assert not course.attention(course.write("t.csv", "id,points out of 12\n001,5"))
    assert course.scores()["001"] == "5"


def test_the_blank_table_may_be_typed_before_the_change_and_graded_after(unissued):
    course = unissued.generate(exercise=box())
    book = load_workbook(path := blank_table_path(course.private.parent))
    book.active.cell(2, book.active.max_column, "5")
    book.save(path)
    assert after(course, DOUBLED, path)["001"] == "10"


def test_an_earlier_releases_scores_stand_and_then_keep_their_share(written):
    written.decide("said 001", decision="2")
    # The points were raised after this was typed, and the earlier release took it as 2 of 3.
    written.decide("said 001", about="Score out of 2: said 001")
    written.grade(written.write("t.csv", "id,points\n003,4"))
    for exercise, first, third in ((None, "5", "4"), (DOUBLED, "10", "8")):
        as_an_earlier_release_left_it(written)
        assert after(written, exercise) == {"001": first, "002": "waiting", "003": third}


@pytest.fixture
def fallen(unissued):
    """The first student had 3 of 3, and keeps it though a new key takes the area's 2 away."""
    course = unissued.generate(exercise=box(why=0))
    course.grade(course.write("001.yaml", course.answers("001")), "--never-lower")
    course.table = course.private / "decisions.csv"
    course.worth = lambda *points: after(course, box(*points).replace("a * b", "a * b * 2"))["001"]
    assert course.worth(2, 1, 0) == "3"
    return course


def test_never_lower_follows_the_points_but_gives_none_for_new_work(fallen):
    assert fallen.worth(4, 2, 0) == "6"
    assert fallen.worth(0, 1, 0) == "1"
    assert fallen.worth(0, 0, 0) == "0"
    assert fallen.worth(2, 1, 0) == "3"
    assert fallen.worth(2, 1, 5) == "3"


def test_never_lower_takes_a_deduction_whole_but_lowers_no_earlier_releases_total(fallen):
    fallen.worth(1, 0.5, 0)
    fallen.decide(student="001", decision="deduct 0.5", reason="late")
    assert fallen.worth(1, 0.5, 0) == "1"
    as_an_earlier_release_left_it(fallen)
    # That release took the deduction from the 3, and then halved what was left.
    assert fallen.worth(1, 0.5, 0) == "1.25"
