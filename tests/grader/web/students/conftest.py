"""A course with an exercise whose answers a test can work out from the student's own page."""

import re

import pytest
from byhand.exercises import Student, load_set
from byhand.exercises.handouts.folder import generate

from .small_course import Course

SUMS = """\
title: Sums
given: {a: 'integer(1000, 9000)', b: 'integer(100, 900)', c: 41}
text: Here a is {{ a }} and b is {{ b }} and c is {{ c }}.
steps:
  total: {formula: a + b, kind: count, mistakes: [{formula: a - b, say: That is the difference.}]}
  gap: {formula: a - 2 * b + 9000, kind: count}
  square: {formula: c * c, kind: count}
ask: [total, gap, square]
"""
LONG_NAME = "Maria-Magdalena Wolfeschlegelsteinhausenbergerdorff de la Santísima Trinidad"
PEOPLE = [Student("s1", LONG_NAME, "one@example.edu"), Student("s2", "Student Two")]


def numbers(page):
    text = re.sub(r"<.*?>|,", "", re.search(r"Here a is.*?c is", page, re.S)[0])
    return tuple(map(int, re.findall(r"\d+", text)))


def right_answers(page, count=3):
    a, b = numbers(page)
    answers = {"total": str(a + b), "gap": str(a - 2 * b + 9000), "square": "1681"}
    return dict(list(answers.items())[:count])


class Term:
    def __init__(self, classroom):
        self.room, self.folder = classroom, classroom.root / "course"

    def issue(self, more="attempts: 3\n", name="hw1", sums=SUMS, people=PEOPLE, **options):
        (self.room.root / "sums.yaml").write_text(sums, encoding="utf-8")
        title = "" if "title:" in more else f"title: Homework {name[-1]}\n"
        (path := self.room.root / f"{name}.yaml").write_text(
            f"{title}exercises: [sums.yaml]\n{more}", encoding="utf-8"
        )
        generate(load_set(path), people, self.folder / name, secret=name, **options)
        return self

    def start(self):
        return self.room.start(self.folder)

    @staticmethod
    def hand_in(student, right, **others):
        """Answer the first `right` parts of the present attempt rightly."""
        sheet = student.sheet()
        student.variant = sheet["variant"]
        student.save("sums", **right_answers(sheet["html"], right) | others)
        assert student.post("hand-in").json["open"] is False


@pytest.fixture
def term(classroom):
    return Term(classroom)


@pytest.fixture
def course(classroom, byhand, write):
    return Course(classroom, byhand, write)
