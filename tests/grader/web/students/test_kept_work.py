"""What a student has earned outlasts whatever opens their work after the solutions."""

import re
import time

import pytest
from byhand.exercises.keys_shown import KeysShown
from byhand.exercises.store import open_assignment
from byhand.grader import grade
from byhand.grader.classwork.deadlines import time_changes
from byhand.grader.classwork.folder import current_summary
from byhand.grader.classwork.term.totals import Term
from byhand.grader.web.assignment import Served
from byhand.grader.web.reopening import undo_time_change
from byhand.grader.web.results import results
from byhand.solutions.errors import ByhandError

from ..test_closing import HOUR, act, hence, statuses
from ..views import decide, downloaded
from .small_course import next_week, only


@pytest.mark.parametrize("way", ["reopen", "extension"])
def test_new_data_wait_for_the_score_of_a_written_answer(course, later, way):
    room = course.start(course.solved, names=("twice", "essay"))
    course.type(course.key())
    later(2 * HOUR)
    old, instructor = course.read_solutions(), room.instructor()
    if way == "reopen":
        refused = act(room, "student/reopen?id=s1")
        assert (refused.status_code, "Score it under" in refused.text) == (400, True)
    else:
        course.generate(course.solved + f"extensions: {{s1: {hence(days=2)}}}")
        assert "and press Reopen" in instructor.get(instructor.home).text
    assert not room.student().sheet()["open"]
    assert (course.key(), statuses(room)["s1"]) == (old, "waiting")
    decide(course.folder, ("s1", "essay/say", 2, "", ""))
    act(room, "student/reopen?id=s1")
    assert room.student().sheet()["open"]
    assert (course.key() != old, course.score()) == (True, 3)
    assert "and press Reopen" not in instructor.get(instructor.home).text


def test_a_refused_undoing_of_a_hand_in_can_be_tried_again(course):
    room = course.start(course.due, names=("twice", "essay"))
    course.type(course.key())
    act(room, "student/close?id=s1")
    KeysShown(course.folder, open_assignment(course.folder)).note([course.enrolment()])
    with pytest.raises(ByhandError, match="no score yet"):
        undo_time_change(Served(course.folder), 0, "instructor")
    assert time_changes(course.folder)[0].undone_at is None


def test_a_written_answer_that_stays_can_be_scored_after_new_data(course, later):
    room = course.start(course.solved, names=("facts",))
    course.type({"facts": course.key()["facts"] | {"why": "It is big."}})
    later(2 * HOUR)
    old = course.read_solutions()
    act(room, "student/reopen?id=s1")
    assert (course.key() != old, grade(course.folder).standings["s1"].status) == (True, "waiting")
    with (course.folder / "instructor/decisions.csv").open("a", encoding="utf-8") as table:
        table.write("s1,facts/why,1.5\n")
    assert course.score() == 3.5


@pytest.mark.parametrize(
    ("columns", "row", "total"),
    [
        ("sum points,twice points", "1.5,0.5", 2.5),
        ("sum/total points,sum/gap points,twice points", "1,0.25,0", 2.25),
    ],
)
def test_a_tables_points_last_as_long_as_their_data(course, columns, row, total):
    course.start("", served=False)
    course.write("t.csv", f"id,{columns}\ns1,{row}\n")
    grade(course.folder, course.room.root / "t.csv")
    assert course.solutions_given() == ["s1"]
    for file in "ab":
        assert course.generate("", "--redraw", "twice").status == 0
        assert course.generate("").status == 0
        assert course.send(course.key(), file).standings["s1"].score == total
    course.generate("", "--redraw", "sum")
    assert course.send(course.key(), "c").standings["s1"].score == 3


def test_an_exercise_that_stays_keeps_its_share_of_a_tables_total(course):
    course.start("", names=("twice", "fixed"), served=False)
    course.write("t.csv", "id,total points\ns1,1.5\n")
    grade(course.folder, course.room.root / "t.csv")
    assert course.solutions_given() == ["s1"]
    course.generate("", "--redraw", "twice")
    assert course.send(course.key()).standings["s1"].score == 1.75


def test_a_later_table_replaces_the_points_that_were_kept(course):
    course.start("", served=False)
    course.write("t.csv", "id,sum/total points,twice points\ns1,1,0\n")
    grade(course.folder, course.room.root / "t.csv")
    course.generate("", "--redraw", "twice")
    course.write("u.csv", "id,sum points,twice points\ns1,0.5,1\n")
    assert grade(course.folder, course.room.root / "u.csv").standings["s1"].score == 1.5


def test_a_tables_points_count_once_in_a_kept_total_and_after_it(course, later):
    room = course.start(course.solved, names=("twice", "fixed"))
    course.write("t.csv", "id,twice points,fixed points\ns1,0.5,0.75\n")
    grade(course.folder, room.root / "t.csv")
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")
    assert course.score() == 1.25
    course.type(course.key())
    assert downloaded(room.instructor())["s1"] == "1.75"


@pytest.mark.parametrize("is_handed_in", [True, False])
@pytest.mark.parametrize("way", ["class", "extension", "reopen"])
def test_an_exercise_added_after_the_solutions_is_the_only_one_open(
    course, later, way, is_handed_in
):
    room = course.start(course.solved, names=("sum",))
    student = course.type(only(course.key(), "gap"))
    if is_handed_in:
        student.post("hand-in")
    later(2 * HOUR)
    old = course.read_solutions()
    course.names = ("sum", "twice")
    extension = f"extensions: {{s1: {hence(days=2)}}}" * (way == "extension")
    course.generate(next_week() if way == "class" else course.solved + extension)
    if way == "reopen":
        act(room, "student/reopen?id=s1")
    assert room.student().sheet()["open"]
    course.type(course.key()).post("hand-in")
    assert (course.key()["sum"], course.score()) == (old["sum"], 2)
    course.write("class.csv", "id\ns1\ns2\ns3\n")
    course.generate(next_week())
    assert not room.student().sheet()["open"]
    act(room, "student/reopen?id=s1")
    assert room.student().sheet()["open"]
    assert (course.key()["sum"], course.score()) == (old["sum"], 2)


def test_the_sheet_says_that_answering_ends_a_kept_total(course, later):
    room, notice = course.start(course.solved), "Your earlier total stands only until"
    assert notice not in course.type(course.key()).sheet()["html"]
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")
    assert notice in room.student().sheet()["html"]
    assert notice not in course.type(only(course.key(), "gap")).sheet()["html"]


@pytest.mark.parametrize("other", ["sum", "fixed"])
def test_a_kept_total_is_open_work_with_or_without_locked_answers(course, later, other):
    room = course.start(course.solved, names=("twice", other))
    course.type(only(course.key(), "double", "total", "squares"))
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")

    def everywhere():
        instructor = room.instructor()
        page = instructor.get(f"{instructor.home}/student?id=s1").text
        assert "Marked by" not in page + instructor.get(instructor.home).text
        row = Term({"hw1": current_summary(course.folder)}, [], time.time()).rows["s1"]
        sent = results(Served(course.folder))["s1"].lms_score
        return re.search(r"<p><b>([\w ]+)\.</b>", page)[1], row.cells[0].state, sent

    assert (everywhere(), course.score()) == (("Working", "open", None), 2)
    act(room, "close")
    assert (everywhere(), course.score()) == (("Closed", "marked", 2), 2)
