"""What is issued stays issued."""

import json
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from byhand.exercises import Student, generate, issue, load_set, numbered_students, open_assignment
from byhand.exercises.handouts.hands import hands
from byhand.exercises.handouts.issued_pages import IssuedPages
from byhand.exercises.variants.issue import enrol
from byhand.solutions import ByhandError

SLOPE = (Path(__file__).parents[2] / "slope-se.yaml").read_text(encoding="utf-8")


def data(assignment):
    return {
        (name, exercise): variant.given
        for name, enrolment in assignment.students.items()
        for exercise, variant in enrolment.variants.items()
    }


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def homework(byhand, write):
    write("slope-se.yaml", SLOPE)
    write("hw.yaml", "title: Homework\nexercises: [slope-se.yaml, adjusted-r-squared]")
    write("roster.csv", "id,name,email\ns1,One,1@example.edu\ns2,Two,2@example.edu\n")

    def generate(*options):
        return byhand("generate", "hw.yaml", "--roster", "roster.csv", "--out", "out", *options)

    assert generate().status == 0
    return generate


def test_data_come_from_the_one_stream_that_python_keeps_stable(write):
    text = "title: T\ngiven: {a: 'integer(1, 1000000)'}\nsteps: {b: a + 1}\nask: [b]"
    assignment = issue(load_set(write("e.yaml", text)), [Student("s1")], secret="k").assignment
    seed = sha256(b'["k", "s1", "e", 0]').hexdigest()
    expected = 1 + int(Random(f"{seed} 0").random() * 1_000_000)
    assert data(assignment) == {("s1", "e"): {"a": str(expected)}}


def test_data_depend_on_neither_classmates_nor_the_order_of_exercises(write):
    one = load_set(write("a.yaml", "exercises: [f-ratio, sums-of-squares]"))
    other = load_set(write("b.yaml", "exercises: [sums-of-squares, pcr, f-ratio]"))
    few = issue(one, numbered_students(3), secret="k").assignment
    many = issue(other, numbered_students(70)[::-1], secret="k").assignment
    assert data(few).items() <= data(many).items()
    [late] = enrol(few, [Student("v040")])
    assert late.variants["f-ratio"] == many.students["v040"].variants["f-ratio"]
    assert data(issue(one, numbered_students(3)).assignment) != data(few)


def test_a_late_student_leaves_the_others_byte_for_byte(homework, write, tmp_path):
    before = snapshot(tmp_path / "out" / "students") | snapshot(
        tmp_path / "out/instructor/solutions"
    )
    write("roster.csv", "id,name,email\ns0,Late,0@example.edu\ns2,Two,2@example.edu\n")
    assert "1 student; 2 keep theirs" in homework().out
    assert before.items() <= snapshot(tmp_path / "out").items()
    assert (tmp_path / "out/students/s0/sheet.html").exists()
    assert (tmp_path / "out/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize("name", ["core", "collinearity"])
def test_a_sheet_is_the_same_whoever_shares_its_batch(name):
    assignment = issue(load_set(name), numbered_students(4), secret="z").assignment
    writer = IssuedPages(assignment)
    for hand in hands(assignment):
        [alone] = hands(assignment, [hand.enrolment.student.id])
        assert writer.sheet(hand, hand.problems()) == writer.sheet(alone, alone.problems())


def test_fixes_to_wording_points_and_formulas_keep_data_and_variant(homework, write, tmp_path):
    before = open_assignment("out")
    mended = SLOPE.replace("A fitted", "The").replace("points: 2", "points: 3")
    write(
        "slope-se.yaml",
        mended.replace("slope / se", "2 * slope / se").replace("(20, 90)", "(20,90)"),
    )
    assert homework().status == 0
    assert open_assignment("out").students == before.students
    assert "The line has slope" in (tmp_path / "out/students/s1/sheet.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("slope-se.yaml", SLOPE.replace("20, 90", "20, 99"), "--redraw slope-se"),
        ("hw.yaml", "exercises: [slope-se.yaml]", "cannot leave the set"),
        ("hw.yaml", "id: other\nexercises: [slope-se.yaml]", "this folder holds 'hw'"),
        ("slope-se.yaml", SLOPE.replace("$MSE$", "$\\nonsense$"), "cannot be read"),
        ("slope-se.yaml", SLOPE.replace("the variance", "$\\nonsense$"), "cannot be read"),
    ],
)
def test_a_refused_change_leaves_the_folder_as_it_was(
    homework, write, tmp_path, file, text, message
):
    before = snapshot(tmp_path / "out")
    write(file, text)
    run = homework()
    assert (run.status, message in run.err) == (2, True)
    assert snapshot(tmp_path / "out") == before


@pytest.mark.parametrize("target", ["s1", "slope-se"])
def test_a_redraw_changes_only_what_it_names(homework, target):
    before = open_assignment("out")
    assert homework("--redraw", target).status == 0
    after = open_assignment("out")
    for key, given in data(after).items():
        assert (given != data(before)[key]) == (target in key)
    assert after.students["s1"].code != before.students["s1"].code


def test_answers_typed_into_the_blank_file_are_not_overwritten(homework, tmp_path):
    path = tmp_path / "out/students/s1/answers.yaml"
    path.write_text(typed := path.read_text("utf-8").replace("    se:", "    se: 0.3"), "utf-8")
    homework()
    assert path.read_text("utf-8") == typed


def test_a_newer_or_damaged_store_is_refused(homework, tmp_path):
    path = tmp_path / "out/instructor/assignment.json"
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "format": 99}))
    assert "newer byhand" in homework().err
    path.write_text('{"format": 1, "sec')
    assert "damaged" in homework().err


def test_shared_data_and_picks(write):
    text = "exercises:\n  - sums-of-squares\n  - {use: hat-values, data: sums-of-squares}\n"
    text += "  - pick: 1\n    from: [{use: pcr, points: 6}, ridge]"
    assignment = issue(
        load_set(write("s.yaml", text)), numbered_students(12), secret="k"
    ).assignment
    hands = [enrolment.variants for enrolment in assignment.students.values()]
    assert all(
        hand["hat-values"].given["x"] == hand["sums-of-squares"].given["x"] for hand in hands
    )
    assert {tuple(hand)[2:] for hand in hands} == {("pcr",), ("ridge",)}
    assert assignment.problem_set.points == 9 + 5 + 6


def test_givens_that_share_a_hidden_draw_are_fixed_all_or_none(write):
    write(
        "pair.yaml",
        "title: T\ndraw: {h: choice(1)}\ngiven: {a: h, b: 2 * h}\nsteps: {c: a + b}\nask: [c]",
    )
    with pytest.raises(ByhandError, match="fix all or none"):
        load_set(write("s.yaml", "exercises: [{use: pair.yaml, given: {a: 1}}]"))


def test_a_fault_in_the_title_of_a_set_leaves_no_folder(write, tmp_path):
    problem_set = load_set(write("set.yaml", "title: $\\nonsense$\nexercises: [f-ratio]\n"))
    with pytest.raises(ByhandError, match="cannot be read"):
        generate(problem_set, numbered_students(1), tmp_path / "out")
    assert not (tmp_path / "out").exists()
