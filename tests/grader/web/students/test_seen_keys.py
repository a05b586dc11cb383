"""Nobody answers for marks on data whose key they could have seen, in whatever order things go."""

import pytest
from byhand.exercises import Student
from playwright.sync_api import expect

from ..test_closing import HOUR, act, hence
from ..views import decide
from .small_course import EXERCISES, next_week, only


@pytest.mark.parametrize("way", ["reopen", "extension", "undo", "new data", "total", "file"])
def test_solutions_wait_for_a_student_who_can_still_answer(course, later, way):
    room = course.start(course.solved if way == "new data" else course.due)
    course.type(course.key("s2"), "s2").post("hand-in")
    if way == "file":
        course.send(only(course.key(), "gap"))
    elif way == "total":
        decide(course.folder, ("s1", "", "1", "on paper", ""))
    else:
        course.type(only(course.key(), "gap"))
        act(room, "close") if way == "undo" else later(2 * HOUR)
    assert course.score() == 1
    if way == "new data":
        course.read_solutions()
    if way == "extension":
        course.generate(course.due + f"extensions: {{s1: {hence(days=2)}}}")
    elif way not in ("total", "file"):
        act(room, "reopen" if way == "undo" else "student/reopen?id=s1")
    code = course.enrolment().code
    assert course.solutions_given() == ["s2"]
    assert room.student().sheet()["open"]
    assert course.enrolment().code == code
    room.student().post("hand-in")
    assert course.solutions_given() == ["s1", "s2"]


@pytest.mark.parametrize("route", ["server", "file"])
@pytest.mark.parametrize("way", ["reopen", "extension", "class", "undo"])
def test_solutions_that_went_out_first_earn_nothing_later(course, later, way, route):
    room = course.start(course.due)
    (course.type if route == "server" else course.send)(only(course.key(), "gap"))
    act(room, "close") if way == "undo" else later(2 * HOUR)
    assert course.solutions_given() == ["s1"]
    old = course.key()
    if way in ("reopen", "undo"):
        act(room, "reopen" if way == "undo" else "student/reopen?id=s1")
    else:
        extension = course.due + f"extensions: {{s1: {hence(days=2)}}}"
        course.generate(next_week() if way == "class" else extension)
    assert course.score() == 1
    course.type(old)
    assert course.score() == (1 if way in ("class", "undo") else 0)


def test_handing_back_with_no_due_time_closes_the_sheet_that_is_open(course):
    student = course.start("").student()
    course.send(only(course.key(), "gap"))
    assert course.solutions_given() == ["s1"]
    assert student.save("twice", **course.key()["twice"]).status_code == 409
    course.generate(next_week())
    course.type(course.key())
    assert course.score() == 1


@pytest.mark.parametrize(("part", "points", "total"), [("sum/total", 1, 2), ("sum", 0.5, 0.5)])
def test_a_score_for_the_old_answers_counts_once_and_not_for_new_data(
    course, later, part, points, total
):
    room = course.start(course.solved)
    course.type(only(course.key(), "gap"))
    decide(course.folder, ("s1", part, points, "appeal", ""))
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")
    assert course.score() == total
    course.type(only(course.key(), "double"))
    assert course.score() == 1
    course.type(course.key())
    assert course.score() == 3


def test_a_change_of_points_revives_no_score_for_old_answers(course, later):
    room = course.start(course.solved)
    course.type(only(course.key(), "gap"))
    decide(course.folder, ("s1", "sum/total", 1, "appeal", ""))
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")
    doubled = "ask: [{total: {points: 2}}, gap]"
    course.write("sum.yaml", EXERCISES["sum"].replace("ask: [total, gap]", doubled))
    assert course.generate(course.solved).status == 0
    course.type(only(course.key(), "double"))
    assert course.score() == 1


def test_scores_of_answers_that_stay_count_once_before_and_after_new_answers(course, later):
    room = course.start(course.solved, names=("facts", "fixed"))
    course.type({"fixed": {"squares": ["9", "24"]}, "facts": {"why": "It is big."}})
    later(2 * HOUR)
    decide(course.folder, ("s1", "fixed", 0.75, "slip", ""), ("s1", "facts/why", 2, "", ""))
    assert course.score() == 2.75
    for _ in range(2):
        course.read_solutions()
        act(room, "student/reopen?id=s1")
        assert course.score() == 2.75
        room.student().post("hand-in")
        course.generate(course.due + "solutions: 2020-01-01 00:00Z")
    act(room, "student/reopen?id=s1")
    course.type(course.key())
    assert course.score() == 3.75


@pytest.mark.parametrize("route", ["server", "file"])
@pytest.mark.parametrize("way", ["reopen", "extension", "class", "redraw"])
def test_what_new_data_do_not_change_is_not_asked_again(course, later, way, route):
    room = course.start(course.solved, names=("facts", "fixed"))
    later(2 * HOUR)
    course.read_solutions()
    if way == "reopen":
        act(room, "student/reopen?id=s1")
    elif way == "extension":
        course.generate(course.solved + f"extensions: {{s1: {hence(days=2)}}}")
    else:
        course.generate(next_week(), *["--redraw", "facts"] * (way == "redraw"))
    boxes = room.student().sheet()["boxes"]
    assert (boxes["facts"].keys(), boxes["fixed"].keys()) == ({"sign", "why"}, {"squares"})
    answers = course.key()
    answers["facts"]["why"] = "It is above zero."
    (course.type if route == "server" else course.send)(answers)
    assert course.score() == 1


def test_right_answers_that_are_kept_still_earn_their_marks(course, later):
    room = course.start(course.solved, names=("facts", "fixed"))
    course.send({"facts": {"sign": "positive"}, "fixed": {"squares": [9, 25]}})
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")
    assert course.score() == 2
    course.send(only(course.key(), "next"))
    assert course.score() == 3


def test_fixed_data_alone_cannot_be_answered_again_in_any_box(course, later, page, live):
    room = course.start(course.solved, names=("fixed",))
    course.type({"fixed": {"squares": ["9", "24"]}})
    later(2 * HOUR)
    course.read_solutions()
    act(room, "student/reopen?id=s1")
    edit = {"exercise": "fixed", "part": "squares", "at": 1, "shape": [2], "value": "25"}
    assert room.student().post("answers", edits=[edit | {"version": 2**50}]).status_code == 200
    assert course.score() == 0.5
    page.goto(live(room.app) + room.link("s1"))
    expect(page.locator(".part")).to_contain_text("stays as it was")
    expect(last := page.locator(".part input").last).to_have_value("24")
    expect(last).not_to_be_editable()


def test_a_classmates_key_brings_new_data_but_locks_nothing(course, later):
    room = course.start(course.solved, "--variants", 1, names=("facts", "fixed"))
    later(2 * HOUR)
    old = course.read_solutions("s2")
    act(room, "student/reopen?id=s1")
    assert course.key() != old
    course.type(course.key())
    assert course.score() == 3


def test_an_earlier_attempts_key_waits_for_whoever_shares_one_of_its_exercises(course):
    room = course.start("attempts: 2\n", "--variants", 1)
    course.type(course.key()).post("hand-in")
    room.student().post("attempt")
    course.generate("attempts: 2\n", "--redraw", "twice")
    room.student().post("hand-in")
    assert course.solutions_given() == []


def test_further_attempts_keep_what_was_kept_and_revive_no_score(course):
    times = "attempts: 3\n"
    room = course.start(times, names=("facts",))
    course.type({"facts": {"next": "1"}}).post("hand-in")
    decide(course.folder, ("s1", "facts/next", 1, "appeal", ""))
    assert course.solutions_given() == ["s1"]
    act(room, "student/reopen?id=s1")
    course.type({"facts": {"next": "1"}}).post("hand-in")
    assert room.student().post("attempt").status_code == 200
    course.type({"facts": {"next": "1", "sign": "positive"}}).post("hand-in")
    assert len(course.enrolment().earlier) == 1
    assert course.score() == 0


def test_the_total_of_a_later_attempt_stands_while_its_new_data_are_unanswered(course):
    room = course.start("attempts: 2\n")
    course.type(only(course.key(), "gap")).post("hand-in")
    room.student().post("attempt")
    course.type(course.key()).post("hand-in")
    assert course.solutions_given() == ["s1"]
    act(room, "student/reopen?id=s1")
    assert course.score() == 3
    assert course.solutions_given() == []
    assert room.student().sheet()["open"]


def test_a_note_by_the_sheets_code_from_an_earlier_release_still_counts(classroom, write):
    classroom.issue(people=[Student("s1")]).start()
    first = classroom.student().variant
    write(classroom.folder / "instructor/keys-shown" / first, "")
    act(classroom, "student/reopen?id=s1")
    assert classroom.student().variant != first
