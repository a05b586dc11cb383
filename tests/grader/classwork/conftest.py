"""A small course whose right answers the tests work out for themselves."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.ledger_file import open_ledger

EXERCISE = """\
title: A box
given:
  a: integer(11, 49)
  b: integer(51, 99)
text: A box is {{ a }} by {{ b }}.
steps:
  area: a * b
  sides: "[a + 1, b + 1]"
ask:
  - area: {points: 2}
  - sides
"""
ROSTER = """\
id,name,email
001,Ann Lee,ann@example.edu
002,"Müller, Zoë",zoe@example.edu
003,Raj de Silva,raj@example.edu
"""


class Course:
    """Issued into `hw`. The area is worth 2 points and the sides 1."""

    exercise, roster = EXERCISE, ROSTER

    def __init__(self, byhand, write):
        self.byhand, self.write = byhand, write
        self.private = Path("hw/instructor")

    def generate(self, *options, exercise=None, roster=None):
        self.exercise, self.roster = exercise or self.exercise, roster or self.roster
        self.write("box.yaml", self.exercise)
        who = () if "--variants" in options else ("--roster", self.write("class.csv", self.roster))
        run = self.byhand("generate", "box.yaml", *who, "--out", "hw", "--secret", "s", *options)
        assert run.status == 0, run.err
        return self

    def code(self, student):
        return open_assignment("hw").students[student].code

    def sides(self, student):
        given = open_assignment("hw").students[student].variants["box"].given
        return int(given["a"]), int(given["b"])

    def answers(self, student, *, right=True, says=None, more=""):
        """An answers file worth 3 points, or 1 if the area is not `right`."""
        a, b = self.sides(student)
        header = f"student: {student}\n" if says is None else says
        area = a * b if right else 7
        return f"{header}answers:\n  box:\n    area: {area}\n    sides: [{a + 1}, {b + 1}]\n{more}"

    def zip(self, name, files):
        Path(name).write_bytes(self.zipped(files))
        return name

    @staticmethod
    def zipped(files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return data.getvalue()

    def grade(self, *arguments):
        return self.byhand("grade", "hw", *arguments)

    def attention(self, *arguments):
        run = self.grade(*arguments, "--json")
        items = run.json()["attention"]
        assert run.status == (1 if items else 0)
        return {item["file"]: item["reason"] for item in items}

    def rows(self, name):
        with (self.private / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def scores(self):
        """Each student's score, or their status where the score is blank."""
        return {row["id"]: row["score"] or row["status"] for row in self.rows("grades.csv")}

    def standing(self, student):
        return open_ledger(Path("hw"), open_assignment("hw")).standings[student]

    def page(self, student):
        return (self.private / "feedback" / f"{student}.html").read_text(encoding="utf-8")

    def decide(self, where=None, **cells):
        """Type in the first row of the decisions table that mentions `where`, or in a new row."""
        rows = self.rows("decisions.csv")
        if where is None:
            rows.append(cells)
        else:
            next(
                row
                for row in rows
                if where in row["about"].partition(": ")[0] + row["student"]
                or row["about"].endswith(where)
            ).update(cells)
        header = ["student", "part", "decision", "reason", "comment", "about", "item", "out_of"]
        with (self.private / "decisions.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, header)
            writer.writeheader()
            writer.writerows(rows)

    def files(self, folder="hw"):
        return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def unissued(byhand, write):
    return Course(byhand, write)


@pytest.fixture
def course(unissued):
    return unissued.generate()
