"""`byhand gradebook`: the term's totals, worked out by hand here."""

import csv
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.term.totals import kept_share
from hypothesis import given
from hypothesis import strategies as st

EXERCISE = """\
title: A box
given: {a: 'integer(11, 49)', b: 'integer(51, 99)'}
text: A box is {{ a }} by {{ b }}.
steps:
  area:
    formula: a * b
    mistakes: [{formula: a + b, say: You added the sides.}]
ask:
  - area: {points: %s}
"""
ROSTER = "id,name,email\ns1,Ann Lee,ann@example.edu\ns2,Bo Kim,bo@example.edu\n"
GROUPS = """\
groups:
  Homework: {weight: 40%, drop: 1, assignments: hw*}
  Exams: {weight: 60, assignments: [exam]}
"""


@pytest.fixture
def assign(byhand, write):
    """Issues and grades an assignment. Each student's work is right, added, or a decision."""

    def run(name, points, more="", roster=ROSTER, **work):
        write("box.yaml", EXERCISE % points)
        write(f"{name}.yaml", f"title: Our {name}\nexercises: [box.yaml]\n{more}")
        folder = f"course/{name}"
        made = byhand(
            "generate", f"{name}.yaml", "--roster", write("r.csv", roster), "--out", folder
        )
        assert made.status == 0, made.err
        decisions = "student,part,decision,reason\n"
        Path(f"in/{name}").mkdir(parents=True)
        for student, kind in work.items():
            own = open_assignment(folder).students[student].variants["box"].given
            a, b = int(own["a"]), int(own["b"])
            if area := {"right": a * b, "added": a + b}.get(kind):
                write(f"in/{name}/{student}.yaml", f"answers: {{box: {{area: {area}}}}}")
            else:
                decisions += f"{student},,{kind},by hand\n"
        write(f"{folder}/instructor/decisions.csv", decisions)
        if work:
            byhand("grade", folder, *[f"in/{name}"] * any(Path(f"in/{name}").iterdir()))

    return run


@pytest.fixture
def term(assign):
    assign("hw1", 10, s1="right", s2="added")
    assign("hw2", 10, s1="added", s2="added")
    assign("hw10", 20, s1="right")
    assign("exam", 50, s1="40", s2="right")


def students(byhand):
    return byhand("gradebook", "course", "--json").json()["students"]


def rows(name):
    with Path("course/instructor", name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_assignments_count_by_their_points_and_missing_work_as_nothing(term, byhand):
    found = students(byhand)
    assert list(found["s1"]["assignments"]) == ["exam", "hw1", "hw2", "hw10"]
    assert found["s2"]["assignments"] == {"hw1": 0, "hw2": 0, "hw10": None, "exam": 50}
    assert found["s1"]["percent"] == pytest.approx(100 * 70 / 90, abs=1e-3)
    assert found["s2"]["percent"] == pytest.approx(100 * 50 / 90, abs=1e-3)


def test_groups_have_weights_and_drop_their_lowest(term, byhand, write):
    write("course/gradebook.yaml", GROUPS)
    found = students(byhand)
    assert (found["s1"]["percent"], found["s1"]["dropped"]) == (40 + 60 * 0.8, ["hw2"])
    assert found["s2"]["percent"] == 60
    run = byhand("gradebook", "course", "--gradebook", "canvas")
    assert run.status == 0
    assert "2 students" not in run.out
    assert "1 student: You added the sides." in run.out
    assert [row[-1] for row in rows("term-canvas.csv")] == ["Term total", "100", "88", "60"]
    assert rows("term.csv")[0][4:6] == ["Our exam (of 50)", "Our hw1 (of 10)"]
    assert rows("term.csv")[1][-1] == "Our hw2"
    assert rows("term.csv")[2][3:8] == ["60", "50", "0", "0", "missing"]
    assert rows("term-mistakes.csv")[1] == ["You added the sides.", "1", "", "1", "2", "", "s2"]


def test_work_that_is_excused_not_set_or_not_due_is_left_out(assign, byhand):
    assign("hw1", 10, s1="right", s2="5")
    assign("hw2", 10, s1="added", s2="excuse")
    assign("hw3", 10, roster="id\ns1\n", s1="right")
    assign("hw4", 10, "due: 2999-01-01 10:00Z\n", s1="right")
    assign("hw5", 10)
    found = students(byhand)
    assert list(found["s2"]["states"].values()) == ["marked", "excused", "not set", "open", "open"]
    assert (found["s1"]["percent"], found["s2"]["percent"]) == (75, 50)


def test_a_decision_counts_with_no_grade_and_a_slip_keeps_the_total_from_the_lms(
    term, byhand, write
):
    students(byhand)
    write("course/hw10/instructor/decisions.csv", "student,part,decision,reason\ns2,,20,found\n")
    assert students(byhand)["s2"]["assignments"]["hw10"] == 20
    write("course/hw10/instructor/decisions.csv", "student,part,decision,reason\ns2,,99,found\n")
    run = byhand("gradebook", "course", "--gradebook", "moodle")
    assert run.status == 1
    assert "hw10: 1 mark not settled" in run.err
    assert [row[0] for row in rows("term-moodle.csv")[1:]] == ["s1"]


def test_work_that_is_due_but_has_not_been_brought_in_gives_nobody_a_zero(assign, byhand, write):
    assign("hw1", 10, s1="right", s2="right")
    assign("hw2", 10, "due: 2020-01-01 10:00Z\n")
    assert [own["percent"] for own in students(byhand).values()] == [100, 100]
    assert "'hw2' is past its time" in byhand("gradebook", "course").err
    byhand("grade", "course/hw2", write("s1.yaml", "answers: {box: {area: 1}}"))
    assert [own["percent"] for own in students(byhand).values()] == [50, 50]


@pytest.mark.parametrize("backup", ["course/a copy", "course/hw1 copy"])
def test_a_backup_of_an_assignment_is_left_out(assign, byhand, write, backup):
    assign("hw1", 10, s1="right")
    shutil.copytree("course/hw1", backup)
    write("course/hw1/instructor/decisions.csv", "student,part,decision,reason\ns2,,5,oral\n")
    run = byhand("gradebook", "course", "--json")
    assert (run.status, "is a backup of 'hw1'" in run.err) == (0, True)
    assert run.json()["students"]["s2"]["assignments"] == {"hw1": 5}


@pytest.mark.parametrize("has_the_old_name", [False, True])
def test_a_copy_with_newer_work_is_never_passed_over(assign, byhand, write, has_the_old_name):
    assign("hw1", 10, s1="right")
    shutil.copytree("course/hw1", "aside")
    newer = "course/hw1" if has_the_old_name else "aside"
    byhand("grade", newer, write("late/s2.yaml", "answers: {box: {area: 1}}"))
    Path(newer).rename("course/newer")
    if has_the_old_name:
        Path("aside").rename("course/hw1")
    run = byhand("gradebook", "course")
    assert (run.status, "'hw1' and 'newer' are copies" in run.err) == (2, True)


def test_what_was_typed_in_a_file_is_kept_and_a_blocked_file_stops_no_other(assign, byhand):
    assign("hw1", 10, s1="right")
    byhand("gradebook", "course", "--gradebook", "canvas", "--column", "Homework")
    private = Path("course/instructor")
    typed = (private / "term.csv").read_bytes() + b"s3,Visitor,,80"
    (private / "term.csv").write_bytes(typed)
    (private / "term.xlsx").unlink()
    (private / "term.xlsx").mkdir()
    assign("hw2", 10, s1="added")
    run = byhand("gradebook", "course")
    assert (run.status, "term.xlsx" in run.err, "term-edited-1.csv" in run.err) == (1, True, True)
    assert [path.read_bytes() for path in private.glob("*edited*")] == [typed]
    assert [row[-1] for row in rows("term-canvas.csv")] == ["Homework", "100", "50", "0"]


def test_damaged_or_deleted_caches_change_nothing(term, byhand):
    before = students(byhand)
    caches = sorted(Path("course").glob("*/instructor/.*.cache"))
    assert len(caches) == 8
    for path in caches[:4]:
        path.write_bytes(path.read_bytes().replace(b"50", b"51"))
    for path in caches[4:]:
        path.unlink()
    assert students(byhand) == before


def test_a_joined_duplicate_counts_for_the_whole_term(assign, byhand, write):
    roster = ROSTER + "twin,Ann Lee,\n"
    assign("hw1", 10, roster=roster, twin="right", s1="added")
    assign("hw2", 10, roster=roster, twin="right")
    write("course/hw1/instructor/decisions.csv", "student,part,decision\ntwin,,join s1\n")
    found = students(byhand)
    assert list(found) == ["s1", "s2"]
    assert found["s1"]["assignments"] == {"hw1": 10, "hw2": 10}
    assert byhand("grade", "course/hw1").status == 0
    grades = rows("../hw1/instructor/grades.csv")
    assert [(row[0], row[4]) for row in grades[1:]] == [("s1", "10"), ("s2", "")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("groups: {A: {weigth: 4}}", "line 1: unknown key 'weigth'"),
        ("groups: {A: {weight: 0}}", "needs a weight above 0"),
        ("groups: {A: {weight: 1}, B: {weight: 1}}", "'assignments' is missing"),
        ("groups: {A: {weight: 1, assignments: h*}, B: {weight: 1, assignments: '*1'}}", "both"),
    ],
)
def test_a_slip_in_the_weights_is_named(assign, byhand, write, text, said):
    assign("hw1", 10)
    write("course/gradebook.yaml", text)
    run = byhand("gradebook", "course")
    assert run.status == 2
    assert said in run.err


def test_an_assignment_in_no_group_is_pointed_out(assign, byhand, write):
    assign("quiz", 10, s1="right")
    write("course/gradebook.yaml", GROUPS)
    said = byhand("gradebook", "course").err
    assert "'quiz' is in no group" in said
    assert "'exam', in the group 'Exams', is no assignment" in said
    assert byhand("gradebook", "in").status == 2


@given(
    st.lists(st.tuples(st.integers(0, 10), st.integers(1, 100)), min_size=1, max_size=6),
    st.integers(0, 6),
)
def test_no_other_choice_of_drops_is_better(tenths, drop):
    scores = [(share * most / 10, most) for share, most in tenths]
    choices = combinations(scores, max(len(scores) - drop, 1))
    best = max(sum(s for s, _ in kept) / sum(m for _, m in kept) for kept in choices)
    assert kept_share(dict(enumerate(scores)), drop)[0] == pytest.approx(best)
