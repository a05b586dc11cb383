"""What is issued stays issued; and draws that cannot be marked fairly are never issued."""

import json
from hashlib import sha256
from random import Random

import pytest
from byhand.exercises import Student, issue, load_set, numbered_students, open_assignment
from byhand.exercises.handouts import SheetWriter, hands
from byhand.exercises.issuing import enrol
from byhand.solutions import ByhandError

SLOPE = """\
title: Standard error of a slope
given:
  ms_residual: decimal(2, 9, places=1)
  sxx: integer(20, 90)
  slope: decimal(0.3, 1.5, places=2)
require:
  - t > 1
text: |
  A fitted line has slope {{ slope }}, with $MSE$ = {{ ms_residual }} and $S_{xx}$ = {{ sxx }}.
steps:
  se:
    formula: sqrt(ms_residual / sxx)
    mistakes:
      - formula: ms_residual / sxx
        say: That is the variance; take its square root.
  t: slope / se
ask:
  - se
  - t: {points: 2}
"""


def data(assignment):
    return {
        (name, exercise): variant.given
        for name, enrolment in assignment.students.items()
        for exercise, variant in enrolment.variants.items()
    }


def drawn(write, text, count=200):
    result = issue(load_set(write("e.yaml", text)), numbered_students(count), secret="s")
    return list(data(result.assignment).values()), result.warnings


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
    writer = SheetWriter(assignment)
    for hand in hands(assignment):
        [alone] = hands(assignment, [hand.enrolment.student.id])
        assert writer.page(hand, hand.problems()) == writer.page(alone, alone.problems())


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


def test_degenerate_draws_are_thrown_away(write):
    text = "title: T\nuses: [one-case]\nask: [cooks_d]\ngiven:\n"
    text += "  x: integers(4, 1, 3)\n  y: integers(4, 1, 3)\n  case: 4\n"
    for given in drawn(write, text, 30)[0]:
        assert len(set(given["x"][:3])) > 1
        assert len(set(given["y"])) > 1


def test_tied_eigenvalues_are_thrown_away(write):
    text = "exercises:\n  - use: pcr\n    given:\n      r_xy: '[decimal(0.3, 0.5), 0.2]'\n"
    text += "      r_xx: 'identity(2) + choice(0, 0.5) * [[0, 1], [1, 0]]'"
    assert {given["r_xx"][0][1] for given in drawn(write, text, 15)[0]} == {"0.5"}


def test_a_draw_on_which_zero_would_pass_is_thrown_away(write):
    write("small.yaml", "title: T\ngiven: {a: 'integer(1, 100)'}\nsteps: {d: a / 1000}\nask: [d]")
    found, _ = drawn(write, "answers: {decimals: 2}\nexercises: [small.yaml]", 80)
    assert min(int(given["a"]) for given in found) > 5


def test_a_draw_that_hides_a_mistake_is_thrown_away(write):
    text = "title: T\ngiven: {a: 'integer(2, 60)'}\nask: [b]\nsteps:\n  b:\n    formula: a^2\n"
    found, _ = drawn(write, text + "    mistakes: [{formula: 10 * a, say: No.}]", 50)
    assert "10" not in {given["a"] for given in found}


def test_fixed_data_report_a_mistake_that_cannot_be_told_apart(write):
    text = "title: T\ngiven: {a: 9000}\nask: [b]\nsteps:\n  b:\n    formula: 7 / a\n"
    _, warnings = drawn(write, text + "    mistakes: [{formula: 7 / (a - 1), say: No.}]", 2)
    assert "'7 / (a - 1)' is too close" in warnings[0]


def test_too_few_variants_is_reported(write):
    found, warnings = drawn(
        write, "title: T\ngiven: {a: 'integer(1, 5)'}\nsteps: {b: a/7}\nask: [b]", 9
    )
    assert len({given["a"] for given in found}) == 5
    assert "4 students will have the same data" in warnings[0]


def test_lists_of_different_lengths_can_be_drawn(write):
    text = "title: T\nuses: [line]\ngiven: {x: 'integers(integer(4, 6), 1, 30)'}\nask: [sxx]"
    assert {len(given["x"]) for given in drawn(write, text, 40)[0]} == {4, 5, 6}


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


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("t > 1", "t > 1000", r"line 7: the requirement 't > 1000' fails in [\d,]+ of"),
        ("points: 2", "pionts: 2", "line 19: unknown key 'pionts' in 't'. Did you mean 'points'"),
        ("points: 2", "tolerance: 0.01", "line 19: is this tolerance absolute or relative"),
        ("slope / se", "slop / se", "line 16: unknown name 'slop'. Did you mean 'slope'"),
        ("sqrt(ms_residual / sxx)", "slope / t", "depend on each other"),
        ("{{ sxx }}", "{{ ''.__class__ }}", "line 8: .* no meaning"),
        ("integer(20, 90)", "slope * 2", "line 4: 'slope' is used before it is drawn"),
        ("integer(20, 90)", "sqrt(2)", "line 4: 'sxx' cannot be printed exactly"),
        ("slope / se", "slope / integer(1, 2)", "line 16: .* no function 'integer'"),
        ("  - se\n", "  - sxx\n", "line 18: 'sxx' is given"),
    ],
)
def test_an_authors_slip_names_its_line(write, old, new, message):
    with pytest.raises(ByhandError, match=message):
        drawn(write, SLOPE.replace(old, new), 1)


def test_givens_that_share_a_hidden_draw_are_fixed_all_or_none(write):
    write(
        "pair.yaml",
        "title: T\ndraw: {h: choice(1)}\ngiven: {a: h, b: 2 * h}\nsteps: {c: a + b}\nask: [c]",
    )
    with pytest.raises(ByhandError, match="fix all or none"):
        drawn(write, "exercises: [{use: pair.yaml, given: {a: 1}}]")
