"""Changing an exercise's points under Settings, once work has been marked."""

import re

import pytest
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
