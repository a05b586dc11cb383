"""Changing an exercise's points under Settings, once work has been marked."""

import re

import pytest
from byhand.exercises import load_set
from byhand.exercises.store import open_assignment

from ..views import table
from .conftest import ROSTER

SET = "title: Homework 1\nexercises:\n  - {use: f-ratio%s}\n  - interpret-fit\n"
ANSWER = "written/answer?part=interpret-fit/report&id=s1"


class Marking:
    """The first student has one part of `f-ratio` right, and has written a report."""

    def __init__(self, desk, more=""):
        (desk.course / "roster.csv").write_text(ROSTER, encoding="utf-8")
        desk.write_set(SET % more)
        desk.edit("sets/hw1", then="issue")
        self.desk, self.home = desk, f"a/{desk.room.site.assignments()[0].key}"
        link = desk.get(f"{self.home}/links").text.splitlines()[1].rpartition(",")[2]
        given = open_assignment(desk.course / "hw1").students["s1"].variants["f-ratio"].given
        student = desk.room.holder_of(link)
        student.save(df_model=str(int(given["k"])))
        student.save("interpret-fit", report="It rises.")
        student.post("hand-in")

    def form(self):
        page = self.desk.get(f"{self.home}/{ANSWER}").text
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page))
        return lambda points: self.desk.post(f"{self.home}/{ANSWER}", points=points, **hidden)

    def score(self, *points):
        if points:
            self.desk.edit("sets/hw1", points=list(map(str, points)), then="issue")
        return table(self.desk.get(f"{self.home}/grades").data)[0]["score"]


@pytest.fixture
def marking(desk):
    return Marking(desk)


def test_a_written_score_follows_the_points_to_nothing_and_back(marking):
    marking.form()("2")
    assert [marking.score(), marking.score(12, 14)] == ["3", "6"]
    assert "gave this 4." in marking.desk.get(f"{marking.home}/{ANSWER}").words
    assert [marking.score(6, 0), marking.score(6, 14)] == ["1", "5"]
    marking.form()("2")
    assert marking.score() == "3"


def test_a_new_total_leaves_the_parts_their_shares(desk):
    """The right part is one of 7 points, and the report is given 0."""
    marking = Marking(desk, ", points: {f_ratio: 3, decision: 0}")
    marking.form()("0")
    assert [marking.score(total, 7) for total in (7, 14, 0, 10)] == ["1", "2", "0", "1.4286"]
    parts = open_assignment(desk.course / "hw1").problem_set.exercises[0].parts
    assert [round(part.points * 0.7, 9) for part in parts] == [1, 1, 1, 1, 3, 0]


@pytest.mark.parametrize(
    ("entry", "points"),
    [
        ("{pick: 1, from: [{use: ridge, points: {ols: 3, ridge: 1}}]}", [6, 2]),
        ("{use: ridge, shares: {ols: 3, ridge: 2}, points: {ridge: 1}}", [6, 2]),
        ("{use: ridge, points: {ols: 0, ridge: 0}}", None),
    ],
)
def test_a_new_total_for_other_ways_of_giving_points_by_part(desk, entry, points):
    path = desk.write_set(f"exercises: [{entry}]")
    desk.edit("sets/hw1", points="8")
    [exercise] = load_set(path).exercises
    assert exercise.points == pytest.approx(8)
    assert points in (None, [part.points for part in exercise.parts])


def test_a_page_from_before_the_change_gives_no_score_and_the_history_keeps_both(marking):
    marking.form()("2")
    old_page = marking.form()
    marking.score(12, 14)
    assert "The points have changed" in old_page("3").words
    assert marking.score() == "6"
    changes = marking.desk.get(f"{marking.home}/changes").words
    assert re.search(r"Gave 4 for .* \(typed as 2 out of 3\)", changes)
