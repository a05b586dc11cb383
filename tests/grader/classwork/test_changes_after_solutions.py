"""Changing a set that has no server, once its solutions are out.

The box is worth 3 points, of which the first file earns 1. The added exercise is worth 1.
"""

import re

import pytest
from byhand.exercises.store import open_assignment
from byhand.grader.posted.class_page import post

PAST, FUTURE = "due: 2020-01-01 12:00Z\n", "due: 2999-01-01 12:00Z\n"
TWICE = """\
title: Twice
given: {a: 'integer(1000, 9000)'}
text: Take {{ a }}.
steps: {double: 2 * a}
ask: [double]
"""
BOTH = "box.yaml, twice.yaml"


def generate(course, times, *options, files="box.yaml"):
    course.write("box.yaml", course.exercise)
    course.write("twice.yaml", TWICE)
    name = course.write("set.yaml", f"title: Boxes\nexercises: [{files}]\n{times}")
    roster = course.write("class.csv", course.roster)
    run = course.byhand("generate", name, "--roster", roster, "--out", "hw", *options)
    assert run.status == 0, run.err
    return " ".join(run.err.split())


def solved(course, times, *options):
    generate(course, times, "--secret", "s", *options)
    course.grade(course.write("first.yaml", course.answers("001", right=False)))
    assert post("hw", feedback=True, solutions=True).with_solutions == 1
    return course


def everything_right(course):
    a = int(open_assignment("hw").students["001"].variants["twice"].given["a"])
    return course.write("in/b.yaml", course.answers("001", more=f"  twice: {{double: {2 * a}}}\n"))


@pytest.mark.parametrize("way", ["in", "in/b.yaml"])
@pytest.mark.parametrize(("before", "after"), [(PAST, FUTURE), ("", "")])
def test_a_new_file_is_marked_for_the_added_exercise_only(unissued, way, before, after):
    course = solved(unissued, before)
    assert "the answers of 001 are locked" in generate(course, after, files=BOTH)
    assert not course.attention()
    assert course.scores()["001"] == "1"
    everything_right(course)
    assert not course.attention(way)
    assert course.scores()["001"] == "2"
    assert "stay as they were" in course.page("001")
    assert not generate(course, after, files=BOTH)
    course.decide(student="001", decision="use", item=course.standing("001").item)
    course.grade()
    assert course.scores()["001"] == "4"


def test_points_from_a_table_are_not_lost_to_a_new_file(unissued):
    generate(course := unissued, PAST)
    course.grade(course.write("t.csv", "id,points\n001,3"))
    marked = course.standing("001").item
    post("hw", feedback=True, solutions=True)
    generate(course, FUTURE, files=BOTH)
    reasons = course.attention(everything_right(course))
    assert any("after the solutions" in reason for reason in reasons.values())
    assert course.standing("001").item == marked


def test_an_added_exercises_solution_waits_for_its_due_time(unissued):
    course = solved(unissued, PAST)
    generate(course, FUTURE, files=BOTH)
    posted = post("hw")
    assert (posted.with_feedback, posted.with_solutions) == (1, 0)
    assert "the worked solutions of 001 wait" in posted.warnings[0]
    course.grade(everything_right(course))
    assert post("hw").with_solutions == 0
    generate(course, PAST, files=BOTH)
    assert post("hw").with_solutions == 1


def test_with_no_due_time_it_waits_for_the_students_answer(unissued):
    course = solved(unissued, "")
    generate(course, "", files=BOTH)
    assert post("hw").with_solutions == 0
    course.grade(everything_right(course))
    assert post("hw").with_solutions == 1


@pytest.mark.parametrize(
    ("options", "named"), [((), ["001"]), (("--variants", "1"), ["001", "002"])]
)
def test_an_extension_names_the_redraws_that_it_needs(unissued, options, named):
    course = solved(unissued, PAST, *options)
    assert not generate(course, PAST)
    times = PAST + "extensions: {'001': 2999-01-01 12:00Z, '002': 2999-01-01 12:00Z}"
    old = {name: course.sides(name) for name in named}
    advice = re.search("`(.*)`", generate(course, times))[1].split()
    assert advice == [word for name in named for word in ("--redraw", name)]
    assert "--redraw" not in generate(course, times, *advice)
    course.decide(student="001", decision="keep 1", reason="extension")
    assert not course.attention()
    assert course.scores()["001"] == "1"
    for name in named:
        assert course.sides(name) != old[name]
        course.write(f"in/{name}.yaml", course.answers(name))
    assert not course.attention("in")
    assert [course.scores()[name] for name in named] == ["3"] * len(named)
