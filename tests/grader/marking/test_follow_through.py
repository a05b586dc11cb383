"""Later answers earn their marks when they follow from the student's own earlier ones."""

from byhand.exercises import issue, load_set, numbered_students
from byhand.grader import lint, mark_class


def test_one_slip_costs_one_part_and_feedback_names_what_was_carried(summary):
    marks = summary.marks(
        df_model="3",
        df_residual="17",
        ms_model="40",
        ms_residual="4.7059",
        f_ratio="8.5",
        decision="reject",
    )
    verdicts = ["correct", "mistake", "correct", "follow_through", "follow_through", "correct"]
    assert [mark.verdict for mark in marks.values()] == verdicts
    assert "residual degrees of freedom (17)" in marks["ms_residual"].feedback
    assert sum(mark.score for mark in marks.values()) == 5


def test_a_decision_follows_from_the_students_own_f(summary):
    assert summary.verdicts(f_ratio="1.5", decision="b") == ["mistake", "follow_through"]
    assert summary.verdicts(f_ratio="8", decision="b") == ["correct", "mistake"]
    assert summary.verdicts(ms_model="40", ms_residual="20", decision="b")[2] == "follow_through"


def test_a_blank_is_computed_like_a_step_that_is_not_asked(summary):
    assert summary.verdicts(df_residual="17", f_ratio="8.5") == ["mistake", "follow_through"]
    assert "estimated too" in summary.marks(f_ratio="8.5")["f_ratio"].feedback


def test_each_route_is_followed(five_points):
    for ss_model in ("6.9", "4.9"):
        assert (
            five_points.marks(ss_total="12", ss_residual="5.1", ss_model=ss_model)["ss_model"].score
            == 1
        )
    assert five_points.verdicts(ss_total="12", ss_residual="5.1", ss_model="5.9")[2] == "incorrect"


def test_nothing_follows_from_an_impossible_or_trivial_value(summary, last_case):
    known = {"ms_residual": "10.24", "residual": "-1.04"}
    d = 1.04**2 * 0.72 / (2 * 10.24 * 0.28**2)
    assert last_case.verdicts(**known, leverage="0.72", cooks_d=f"{d:.4f}")[2:] == [
        "mistake",
        "follow_through",
    ]
    assert last_case.verdicts(**known, leverage="0", cooks_d="0")[3] == "incorrect"
    assert last_case.verdicts(**known, leverage="0.1", cooks_d="0.00652")[3] == "incorrect"
    assert last_case.verdicts(residual="0", cooks_d="0")[1] == "incorrect"
    assert summary.verdicts(ms_model="1", ms_residual="1", f_ratio="1")[2] == "incorrect"


def test_a_number_that_repeats_an_earlier_one_by_chance_still_follows(five_points):
    typed = {"fitted": "5 6 7 8 9", "residuals": "0 1 1 -2 0", "ss_residual": "6"}
    assert five_points.verdicts(**typed)[2] == "follow_through"


def test_a_list_made_flat_by_an_absurd_answer_does_not_follow(entry):
    marks = entry("use: hat-values, given: {x: [1, 2, 3, 4, 10]}").marks(sxx="1e6", hat=["0.2"] * 5)
    assert "follow_through" not in marks["hat"].cells


def test_one_wrong_box_is_followed_into_the_next_list(five_points):
    marks = five_points.marks(
        fitted="5.6 6.3 7 7.1 8.4", residuals="-0.6 0.7 1 -1.1 0.6", ss_residual="3.42"
    )
    assert marks["residuals"].cells == (
        "correct",
        "correct",
        "correct",
        "follow_through",
        "correct",
    )
    assert marks["ss_residual"].verdict == "follow_through"


PREDICTION_INTERVAL = """\
title: A prediction interval
uses: [line]
given:
  n: integer(10, 30)
  x_mean: integer(10, 20)
  sxx: integer(80, 300)
  intercept: integer(20, 40)
  slope: decimal(1.2, 3, places=1)
  ms_residual: decimal(4, 12, places=1)
  x_new: x_mean + integer(4, 8)
  t_critical: round(t_quantile(0.975, n - 2), 3)
text: Find the 95% prediction interval for a new case at $x = {{ x_new }}$.
steps:
  y_new: intercept + slope * x_new
  se: sqrt(ms_residual * (1 + 1 / n + (x_new - x_mean)^2 / sxx))
  lower: y_new - t_critical * se
  upper: y_new + t_critical * se
ask: [y_new, se, lower, upper]
"""


def test_an_authors_own_steps_are_followed_with_nothing_declared(issued, write):
    assert lint(write("interval.yaml", PREDICTION_INTERVAL), 20).findings == []
    student = issued(PREDICTION_INTERVAL)
    g = student.key()["given"]
    centre = g["intercept"] + g["slope"] * g["x_new"]
    # This student finds the interval for the mean response instead.
    se = (g["ms_residual"] * (1 / g["n"] + (g["x_new"] - g["x_mean"]) ** 2 / g["sxx"])) ** 0.5
    answers = {"y_new": centre, "se": se, "upper": centre + g["t_critical"] * se}
    verdicts = student.verdicts(**{name: f"{value:.4f}" for name, value in answers.items()})
    assert verdicts == ["correct", "incorrect", "follow_through"]


FIRST_FEW = """
title: The first few
given: {a: [1.5, 2.25, 4.75, 3.5, 8.25], n: 6}
steps:
  mean_a: sum(a) / 5
  k: n - 3
  total:
    formula: sum(a[seq(k)]) + mean_a
    mistakes: [{formula: "sum(a[seq(k)])", say: Add the mean.}]
ask: [mean_a, k, total]
"""


def test_a_count_that_sets_a_length_may_be_anything_and_differ_within_a_class(write):
    students = numbered_students(7)
    assignment = issue(load_set(write("few.yaml", FIRST_FEW)), students, secret="a").assignment
    # With k = 4 the total is 12 + 4.05, and with k = 2 it is 3.75 + 4.05.
    typed = zip(
        ["4", "2", "2", "2.5", "-1", "1e9", "9"], ["16.05", "7.8", *["16.05"] * 5], strict=True
    )
    answers = {
        student.id: {"few": {"mean_a": "4.05", "k": k, "total": total}}
        for student, (k, total) in zip(students, typed, strict=True)
    }
    marked = mark_class(assignment, answers).values()
    verdicts = [marks.exercises["few"]["total"].verdict for marks in marked]
    assert verdicts == ["follow_through"] * 2 + ["incorrect"] * 5
