"""Decisions from several people: who made each, copies that merge, and the manual's examples."""

import re
import shutil
import time
from pathlib import Path

import pytest
from byhand.exercises import load_set
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.decisions.file import Line
from byhand.grader.classwork.decisions.log import Decisions
from byhand.grader.classwork.decisions.targets import Targets
from byhand.grader.classwork.submissions.find_student import Directory

MANUAL = Path(__file__).parents[3] / "docs/grading.md"


def decisions():
    return Decisions(Path("hw"), Directory(open_assignment("hw")))


@pytest.fixture
def written(unissued):
    """Everyone has 3 points and a written answer, worth 4 more, that waits for a score."""
    course = unissued.generate(exercise=unissued.exercise + "  - why: {manual: true, points: 4}\n")
    for name in ("001", "002", "003"):
        course.write(f"in/{name}.yaml", course.answers(name, more=f"    why: said {name}\n"))
    course.grade("in")
    course.table = course.private / "decisions.csv"
    return course


def copy_of(course, name, *edits):
    """Fill in a copy of the table as it is now."""
    blank = course.table.read_bytes()
    for where, cells in edits:
        course.decide(where, **cells)
    shutil.copy(course.table, name)
    course.table.write_bytes(blank)
    return name


@pytest.mark.parametrize("way", ["over the table", "to grade"])
def test_two_markers_copies_are_both_kept(written, way):
    late = {"decision": "deduct 1", "reason": "late"}
    first = copy_of(
        written, "a.csv", ("said 001", {"decision": "4"}), (None, late | {"student": "001"})
    )
    second = copy_of(
        written, "b.csv", ("said 002", {"decision": "2"}), (None, late | {"student": "002"})
    )
    for copy, marker in ((first, "Sam"), (second, "Kim"), (first, "Sam")):
        if way == "to grade":
            written.grade(copy, "--by", marker)
        else:
            shutil.copy(copy, written.table)
            written.grade("--by", marker)
    assert written.scores() == {"001": "6", "002": "4", "003": "waiting"}
    assert sorted(row["decision"] for row in written.rows("decisions.csv")) == [
        *("", "2", "4", "deduct 1", "deduct 1")
    ]
    history = decisions().history
    assert [(d.line.student, d.by) for d in history] == [("001", "Sam")] * 2 + [("002", "Kim")] * 2
    assert all(0 <= time.time() - decision.at < 600 for decision in history)


def test_copies_that_disagree_hold_the_student_until_one_row_is_deleted(written):
    first = copy_of(
        written, "a.csv", ("said 001", {"decision": "4"}), ("said 002", {"decision": "4"})
    )
    second = copy_of(written, "b.csv", ("said 001", {"decision": "1"}))
    for copy in (first, second):
        shutil.copy(copy, written.table)
        reasons = written.attention().values()
    assert any("contradicts" in reason for reason in reasons)
    assert written.scores() == {"001": "attention", "002": "7", "003": "waiting"}
    lines = written.table.read_text("utf-8-sig").splitlines()
    written.write(written.table, "\n".join(x for x in lines if not x.startswith("001,box/why,4")))
    written.grade()
    assert written.scores()["001"] == "4"


def test_a_table_with_other_overrides_alone_drops_none_in_silence(written):
    first = copy_of(written, "a.csv", (None, {"student": "001", "decision": "excuse"}))
    second = copy_of(written, "b.csv", (None, {"student": "002", "decision": "excuse"}))
    for copy in (first, second):
        shutil.copy(copy, written.table)
        run = written.grade()
    assert "lacked 1 decision about 001" in run.out
    assert written.scores() == {"001": "excused", "002": "excused", "003": "waiting"}


def test_editing_a_row_replaces_it_and_deleting_one_undoes_it(course):
    course.grade(course.write("a.yaml", course.answers("001")))
    header = "student,part,decision,reason,item\n"
    for row, score in (("001,,deduct 1,r,", "2"), ("1,,deduct 2,r,", "1"), ("", "3")):
        course.write(course.private / "decisions.csv", header + row)
        assert not course.attention("--by", "Sam")
        assert course.scores()["001"] == score
    assert [decision.undone_by for decision in decisions().history] == ["Sam", "Sam"]


def test_a_table_with_only_the_manuals_columns_gains_the_others_when_needed(course):
    course.write(course.private / "decisions.csv", "student,part,decision,reason\n002,,excuse,ill")
    course.grade(course.write("001.pdf", "%PDF"))
    assert course.scores() == {"001": "attention", "002": "excused", "003": "missing"}
    course.decide("001.pdf", decision="ignore")
    assert not course.attention()


def test_a_decision_made_by_a_call_is_in_the_table_and_can_be_undone(written):
    [item] = [row["item"] for row in written.rows("decisions.csv") if row["student"] == "001"]
    decisions().decide([Line("001", "box/why", "3", item=item), Line("002", "", "excuse")], "Sam")
    assert [row["decision"] for row in written.rows("decisions.csv")] == ["3", "", "", "excuse"]
    written.grade()
    assert written.scores() == {"001": "6", "002": "excused", "003": "waiting"}
    decisions().decide([], "Kim", undo=[1])
    written.grade()
    assert written.scores()["002"] == "waiting"
    assert [(d.by, d.undone_by) for d in decisions().history] == [("Sam", ""), ("Sam", "Kim")]


def test_feedback_is_true_of_overrides_and_of_unscored_writing(written):
    written.grade(
        written.write("b.yaml", written.answers("001", right=False, more="    why: so\n"))
    )
    written.decide(student="001", part="area", decision="2", reason="appeal")
    written.grade()
    page = written.page("001")
    assert "Marked by a person, 2 of 2." in page
    assert "Not marked yet, worth 4 points." in page
    assert "So far you have <b>3 of 7 points" in page
    assert all(untrue not in page for untrue in ("Incorrect", "0 of 4", 'class="typed wrong"'))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("PCR", "pcr"),
        ("pcr/pcr", "pcr/pcr"),
        ("f-ratio", "f-ratio"),
        ("f_ratio", "f-ratio/f_ratio"),
    ],
)
def test_an_exercise_and_its_part_of_the_same_name_are_told_apart(typed, meant):
    assert [target.name for target in Targets(load_set("core")).fitting(typed)] == [meant]


def test_every_example_in_the_manuals_table_does_what_it_says(byhand, write):
    """Each student sends one right answer, which is worth 1 point."""
    section = MANUAL.read_text("utf-8").partition("| student | part | decision | reason |")[2]
    lines = section.partition("\n\n")[0].splitlines()[2:]
    examples = [[cell.strip(" `") for cell in line.split("|")[1:5]] for line in lines]
    fixed = "{n: 20, k: 2, ss_model: 10, ss_residual: 85, f_critical: 3.59}"
    exercises = (
        f"exercises: [{{use: f-ratio, given: {fixed}}}, pcr, interpret-fit, core-extra.yaml]"
    )
    write(
        "core-extra.yaml", "title: T\ngiven: {x: 1}\ntext: T\nsteps: {y: x}\nask: [y: {points: 30}]"
    )
    write("set.yaml", exercises + "\nlate: {deduct: 50%}")
    write("class.csv", "id\n" + "".join(f"s{n:03}\n" for n in range(1, 11)))
    assert byhand("generate", "set.yaml", "--roster", "class.csv", "--out", "hw").status == 0
    answer = "answers:\n  f-ratio: {df_model: 2}\n"
    for name in ("s002", "s004", "s005", "s006", "s009"):
        write(f"in/{name}.yaml", answer)
    write("in/s003.yaml", answer + "  interpret-fit: {report: It rises.}\n")
    write("in/x_LATE_1_9001_a.yaml", f"student: s007\n{answer}")
    write("in/nameless.yaml", answer)
    write("in/junk.yaml", "nonsense")
    byhand("grade", "hw", "in")
    asked = Path("hw/instructor/decisions.csv").read_text("utf-8-sig")
    about = {"use": "nameless", "ignore": "junk", "1.5": "It rises"}
    items = {word: re.search(rf"{text}.*,(\w+),[\d.]*\n", asked)[1] for word, text in about.items()}
    rows = (",".join([*row, items.get(row[2], "")]) for row in examples)
    write("hw/instructor/decisions.csv", "\n".join(["student,part,decision,reason,item", *rows]))
    run = byhand("grade", "hw", "--json")
    students = run.json()["students"]
    assert (run.status, len(examples)) == (0, 12)
    assert {name: own["score"] for name, own in students.items()} == {
        "s001": 1,
        "s003": 2.5,
        # Four parts share the 3 points, and then one of them goes from 0.75 to 1.
        "s004": 4.25,
        "s005": 32,
        "s006": 0,
        "s007": 1,
        "s008": 12,
        "s009": 2,
    }
