"""Precision and notation follow from what a step means, with nothing declared by its author."""

import pytest
from byhand.exercises import Student, issue, load_set
from byhand.exercises.handouts.hands import hands
from byhand.grader import mark_class
from byhand.solutions import ByhandError
from msgspec.structs import replace

INTERVAL = "given: {m: 1523.4, se: 0.8}\nsteps:\n  a: m + [-1, 1] * 1.96 * se"
ENDS = "given: {m: 1523.4, se: 0.8}\nsteps: {b: m - 1.96 * se, a: m + 1.96 * se}"
PERCENT = "given: {part: 137, total: 1000}\nsteps: {a: 100 * part / total}"
TINY_P = "given: {t: 14}\nsteps:\n  a: 2 * t_tail(t, 90)"
CRITICAL = "given: {df: 16}\nsteps:\n  a: t_quantile(0.975, df)"
WHOLE = "given: {total: 5000, left: 3476}\nsteps: {a: total - left}"
SMALL_TERM = "given: {b0: 20000, b1: 0.37}\nsteps: {a: b0 + b1 * 11 / 3}"
# From a table of the normal curve, the two p-values are 0.0658 and 0.00065.
TAILS = "given: {z: [1.84, 3.41]}\nsteps:\n  both: 2 * normal_tail(z)\n  a: "
ROW = "given: {d: 'seq(1500) == 1426'}\nsteps:\n  a: "
RATE = "steps: {a: 23 / 10}"


def exercise(body, ask="a"):
    return f"title: T\n{body}\nask: [{ask}]"


@pytest.mark.parametrize(
    ("body", "verdicts"),
    [
        (INTERVAL, {"1521.83, 1524.97": "correct", "(1521.832; 1524.968)": "correct"}),
        (INTERVAL, {"1520, 1520": "incorrect", "1522.6, 1524.2": "incorrect"}),
        (INTERVAL, {"1522.08, 1524.72": "incorrect", "1521.8, 1525.0": "imprecise"}),
        (
            INTERVAL,
            dict.fromkeys(["1523.4 ± 1.57", "1523.4 +/- 1.568", "CI = 1523.4+-1.57"], "correct"),
        ),
        (INTERVAL, dict.fromkeys(["1521.83 to 1524.97", "1521.83 < mu < 1524.97"], "correct")),
        (INTERVAL, {"1521.83–1524.97": "correct", "1523.4 ± 1.32": "incorrect"}),
        (PERCENT, {"13.7%": "correct", "13.7": "correct", "13,7 percent": "correct"}),
        (PERCENT, {"0.137%": "incorrect", "0.137": "incorrect"}),
        (TINY_P, {".000": "correct", "p < .001": "correct", "0": "incorrect", ".002": "incorrect"}),
        (TINY_P, {"2.2e-16": "correct", "1.11E-16": "correct", "1e-30": "correct"}),
        (TINY_P, {"0.0002": "incorrect"}),
        (TAILS + "both[1]", {"0.066": "correct", "0.07": "imprecise"}),
        (TAILS + "min(both)", {"< .001": "correct", ".001": "correct"}),
        (ROW + "argmax(d)", {"1426": "correct", "1427": "incorrect", "1430": "incorrect"}),
        (ROW + "sum(d < 1)", {"1499": "correct", "1498": "incorrect"}),
        (CRITICAL, {"2.120": "correct", "±2.12": "correct", "t = +/-2.12": "correct"}),
        (CRITICAL, {"1.96": "incorrect", "-2.12": "incorrect"}),
        (WHOLE, {"1524": "correct", "1520": "imprecise", "1525": "imprecise", "1500": "incorrect"}),
        (SMALL_TERM, {"20001.36": "correct", "20000": "incorrect", "20002.1": "incorrect"}),
        (RATE, dict.fromkeys(["2.3 mg/dL per year", "2.3 $/sq ft", "2.3 kg·m⁻²"], "correct")),
        (RATE, dict.fromkeys(["2.3 deaths per 1000 births", "$2.3/hour", "2.3 (km/h)"], "correct")),
        (RATE, {"2.3 thousand dollars per year": "unreadable", "±2.3": "unreadable"}),
    ],
)
def test_verdicts(issued, body, verdicts):
    one = issued(exercise(body))
    assert {typed: one.verdicts(a=typed)[0] for typed in verdicts} == verdicts


def test_a_decision_at_a_level_below_three_decimals_keeps_its_clear_draws(write):
    body = """
given: {z: 'decimal(3, 4.8)'}
steps:
  p: 2 * normal_tail(z)
  a: {options: [{text: Reject, when: p < 0.0001}, {text: Retain, when: p >= 0.0001}]}
"""
    problem_set = load_set(write("level.yaml", exercise(body, "p, a")))
    students = issue(problem_set, [Student(f"s{at}") for at in range(60)], secret="s")[0].students
    drawn = [float(own.variants["level"].given["z"]) for own in students.values()]
    # These z have p-values from 0.0002 to 0.0009, which is a quarter of the range.
    assert sum(3.32 < z < 3.72 for z in drawn) >= 6


def test_an_interval_may_be_typed_whole_into_its_first_box(issued):
    assert issued(exercise(INTERVAL)).verdicts(a=["1523.4 ± 1.57", ""]) == ["correct"]


def test_two_ends_asked_apart_resolve_their_margin(issued):
    one = issued(exercise(ENDS, "b, a"))
    assert one.verdicts(b="1521.83", a="1524.72") == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        (INTERVAL, "to at least 6 significant figures"),
        (TINY_P, "to at least 3 decimal places"),
        (PERCENT, ""),
    ],
)
def test_the_sheet_says_by_the_box_what_differs(issued, body, rule):
    [problem] = next(hands(issued(exercise(body)).assignment)).problems()
    assert problem.questions[0].rule == rule


def test_students_are_held_to_the_precision_that_their_sheet_stated(write):
    problem_set = load_set(write("work.yaml", exercise(INTERVAL)))
    issued = issue(problem_set, [Student("s1")]).assignment
    [own] = issued.problem_set.exercises
    told = replace(own, precision=replace(own.precision, part_figures=(), wholes_in_full=False))
    earlier = replace(issued, problem_set=replace(issued.problem_set, exercises=(told,)))
    again = issue(problem_set, [], previous=earlier).assignment
    assert mark_class(again, {"s1": {"work": {"a": "1520, 1520"}}})["s1"].score == 1


@pytest.mark.parametrize(
    ("n", "k", "f", "typed", "score"),
    [
        (42, 4, 2.96, "p = .032", 1),
        (30, 4, 4.2, "p = .010", 1),
        (56, 3, 3.67, "p = .018", 1),
        (30, 4, 2.65, ".05 < p < .10", 0.5),
        (30, 4, 2.65, "between .05 and .10", 0.5),
        (30, 4, 2.65, "p > .05", 0.5),
        (30, 4, 2.65, ".01 < p < .05", 0),
        (30, 4, 2.65, "p > .001", 0),
        (30, 4, 2.65, ".001 < p < .9", 0),
    ],
)
def test_p_values(entry, n, k, f, typed, score):
    one = entry(f"use: f-test, given: {{n: {n}, k: {k}, f_ratio: {f}, alpha: 0.05}}")
    assert one.marks(f_p_value=typed)["f_p_value"].score == score


def test_a_decision_follows_from_a_wrong_bracket(entry):
    one = entry("use: f-test, given: {n: 30, k: 4, f_ratio: 2.65, alpha: 0.05}")
    typed = {"df_residual": "25", "f_p_value": "p < .05", "decision": "Reject"}
    assert one.verdicts(**typed) == ["correct", "incorrect", "follow_through"]


def test_early_rounding_earns_part_and_one_figure_nothing(entry):
    one = entry("use: f-from-r-squared, given: {n: 23, k: 3, r_squared: 0.168}")
    scores = [one.marks(df_residual="19", f_ratio=f)["f_ratio"].score for f in ("1.273", "1")]
    assert scores[0] >= 1
    assert scores[1] == 0


def test_an_unknown_student_is_a_clear_error(summary):
    with pytest.raises(ByhandError, match="no student 's2'"):
        mark_class(summary.assignment, {"s2": {}})
