"""A redraw that the instructor asks for neither costs marks nor gives them away."""

import re

import pytest
from byhand.grader.web.course.issuing import issue_set
from byhand.solutions.errors import ByhandError

from ..test_closing import HOUR, act, hence
from ..views import decide
from .small_course import EXERCISES, next_week, only


@pytest.mark.parametrize("options", [(), ("--variants", 1)])
def test_a_redraw_of_one_exercise_opens_only_that_one(course, later, options):
    course.start(course.solved, *options)
    course.type(only(course.key(), "gap"))
    later(2 * HOUR)
    old = course.read_solutions()
    assert course.generate(next_week(), "--redraw", "twice").status == 0
    course.type({"sum": old["sum"]})
    assert (course.key()["sum"], course.score()) == (old["sum"], 1)
    # Neither a late student nor an extension then unlocks the one or wipes the other.
    course.type(only(course.key(), "double"))
    course.write("class.csv", "id\ns1\ns2\ns3\n")
    course.generate(next_week())
    act(course.room, "student/reopen?id=s1", until=hence(days=9)[:-1])
    course.type({"sum": old["sum"]})
    assert course.score() == 2
    # The others, who did no work, have data whose key nobody has seen.
    for name in ("s2", "s3"):
        assert course.key(name)["sum"] != old["sum"]
        course.type(course.key(name), name)
        assert course.score(name) == 3


def test_a_file_after_a_redraw_earns_only_for_the_new_data(course):
    course.start("", served=False)
    course.send(only(course.key(), "gap"))
    assert course.solutions_given() == ["s1"]
    assert "some answers of s1 stay" in course.generate("", "--redraw", "twice").err
    graded = course.send(course.key(), "b")
    assert (graded.standings["s1"].score, graded.attention) == (2, [])
    page = (course.folder / "instructor/feedback/s1.html").read_text("utf-8")
    assert "stay as they were" in page


@pytest.mark.parametrize("redrawn", ["twice", "s1"])
@pytest.mark.parametrize("how", ["due", "late", "closed"])
def test_a_redraw_that_could_not_be_answered_is_refused(course, later, how, redrawn):
    times = course.due + "late: {deduct: 10%, days: 3}" * (how == "late")
    room = course.start(times)
    course.type(course.key()).post("hand-in")
    act(room, "close") if how == "closed" else later(2 * HOUR)
    before, run = course.enrolment(), course.generate(times, "--redraw", redrawn)
    advice = "undo the closing" if how == "closed" else "Move the due time"
    assert run.status == 2
    assert re.search(f"take marks from s1.*{advice}", " ".join(run.err.split()))
    assert (course.enrolment(), course.score()) == (before, 3)
    # Someone with nothing to lose can have new data, as for a make-up exam.
    assert course.generate(times, "--redraw", "s2").status == 0
    act(room, "reopen")
    assert course.generate(next_week(), "--redraw", redrawn).status == 0
    course.type(course.key())
    assert course.score() == 3


def test_the_browser_refuses_such_a_redraw_too(course, later):
    course.start(course.due)
    course.type(course.key())
    later(2 * HOUR)
    text = (course.room.root / "hw1.yaml").read_text("utf-8")
    course.write("sets/hw1.yaml", text)
    for name in course.names:
        course.write(f"sets/{name}.yaml", EXERCISES[name])
    with pytest.raises(ByhandError, match="take marks from s1"):
        issue_set(course.room.root, lambda *_: None, "hw1", ["twice"])
    assert course.score() == 3


def test_a_redraw_ends_the_scores_of_that_exercise_alone(course):
    course.start("")
    course.type(only(course.key(), "gap"))
    decide(course.folder, ("s1", "sum/total", 1, "appeal", ""), ("s1", "twice", 1, "appeal", ""))
    assert course.score() == 3
    course.generate("", "--redraw", "twice")
    assert course.score() == 2
