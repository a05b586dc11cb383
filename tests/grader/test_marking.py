"""The verdicts. Most cases are kinds of fault that users of other graders have reported."""

from random import Random

import pytest
from byhand.exercises import issue, key_json, load_set, numbered_students
from byhand.grader import mark_class
from byhand.solutions.sheets import sheet_names, sheet_steps

# x = 1, 2, 3, 4, 10 and y = 4, 10, 8, 16, 22: b = 1.84, a = 4.64, MSE = 10.24, e = -1.04, h = 0.92.
LAST_CASE = "use: cooks-distance, given: {x: [1, 2, 3, 4, 10], y: [4, 10, 8, 16, 22], case: 5}"
FIVE_POINTS = "use: sums-of-squares, given: {x: [1, 2, 3, 4, 5], y: [5, 7, 8, 6, 9]}"
# MSM = 40, MSE = 5, F = 8, against 3.24.
SUMMARY = "use: f-ratio, given: {n: 20, k: 3, ss_model: 120, ss_residual: 80}"
CORRELATIONS = "use: pcr, given: {r_xx: [[1, 0.8], [0.8, 1]], r_xy: [0.7, 0.5]}"


@pytest.fixture
def entry(issued):
    return lambda text, settings="": issued(f"{settings}\nexercises: [{{{text}}}]")


@pytest.fixture
def single(issued):
    """An exercise whose one part, `a`, is this formula."""

    def make(formula, part="{}", step=""):
        return issued(
            f"title: T\nsteps:\n  a:\n    formula: {formula}\n    {step}\nask: [a: {part}]"
        )

    return make


@pytest.mark.parametrize(
    ("formula", "part", "verdicts"),
    [
        (
            "5/16",
            "{}",
            {"0.312": "correct", "0.313": "correct", "0.311": "incorrect", "0.314": "incorrect"},
        ),
        (
            "49/17",
            "{}",
            {
                "2.88": "correct",
                "2.8824": "correct",
                "49/17": "correct",
                "2.89": "incorrect",
                "2.87": "incorrect",
            },
        ),
        (
            "49/17",
            "{}",
            {"2.9": "imprecise", "3": "imprecise", "2.90": "incorrect", "2.8": "incorrect"},
        ),
        (
            "0.8464",
            "{}",
            {"0.846": "correct", "0.8464": "correct", "0.85": "imprecise", "1": "incorrect"},
        ),
        ("2.8876", "{}", {"2.89": "correct", "2.88": "correct", "2.87": "incorrect"}),
        (
            "4.9",
            "{}",
            {"4.9": "correct", "4.89": "incorrect", "4.91": "incorrect", "-4.9": "incorrect"},
        ),
        ("0.3201", "{}", {"0.32": "correct"}),
        ("2.04", "{}", {"2.0": "imprecise", "2.000": "incorrect"}),
        ("0.997", "{}", {"1.00": "incorrect", "1.0": "imprecise"}),
        ("1234.5", "{}", {"1230": "correct", "1,234.5": "correct", "1200": "imprecise"}),
        (
            "1",
            "{tolerance: {absolute: 0.1}}",
            {"0.9": "correct", "1.1": "correct", "1.1001": "incorrect"},
        ),
        ("20", "{tolerance: {relative: 10%}}", {"22": "correct", "22.1": "incorrect"}),
        ("-20", "{tolerance: {relative: 0.1}}", {"-22": "correct", "-22.1": "incorrect"}),
        ("0.0004", "{}", {"0": "incorrect", "0.00004": "incorrect", "4e-4": "correct"}),
        ("0.00041237", "{}", {"4.12e-4": "correct", "4.12E-04": "correct", "4.1e-4": "imprecise"}),
        (
            "sum([0.1, 0.2, 0.4] - 0.7/3)",
            "{}",
            {"0": "correct", "-0.00": "correct", "0.01": "incorrect"},
        ),
        (
            "3",
            "{}",
            {
                "sqrt(3)^2": "correct",
                "3/0": "unreadable",
                "nan": "unreadable",
                "9^9^9": "unreadable",
            },
        ),
        ("3", "{}", {"": "blank", "< 4": "unreadable", 'open("a")': "unreadable"}),
        ("1.25", "{}", {"1,250": "correct", "1 1/4": "correct"}),
        ("1250", "{}", {"1,250": "correct"}),
        ("0.85", "{}", {"85%": "correct", "85.0%": "correct", "0,85": "correct"}),
    ],
)
def test_tolerance(single, formula, part, verdicts):
    one = single(formula, part)
    assert {typed: one.verdicts(a=typed)[0] for typed in verdicts} == verdicts


def test_a_count_is_never_rounded(single):
    one = single("1234", step="kind: count")
    assert [one.verdicts(a=typed)[0] for typed in ("1234.0", "1230", "1200")] == [
        "correct",
        "incorrect",
        "incorrect",
    ]


def test_a_small_p_value_may_be_a_bound(single):
    small, large = (single(p, step="kind: probability") for p in ("0.00039", "0.03"))
    assert small.verdicts(a="p < .001") == ["correct"]
    assert large.verdicts(a="p < .001") == ["incorrect"]
    assert large.verdicts(a="p < .05") == ["imprecise"]
    assert large.verdicts(a="p < 1") == ["incorrect"]


def test_feedback_on_how_a_number_was_typed(single):
    assert "percentage" in single("0.85").marks(a="85")["a"].feedback
    assert "read as -9" in single("9").marks(a="-3^2")["a"].feedback
    assert "3 significant figures" in single("0.8464").marks(a="0.85")["a"].feedback


def test_the_printed_key_passes_however_tight_the_tolerance(byhand, single, tmp_path):
    one = single("1/3", "{tolerance: {absolute: 0.0000001}}")
    byhand("generate", "work.yaml", "--variants", 1, "--out", "out")
    assert one.verdicts(a=byhand("key", "out").out.split()[-1]) == ["correct"]
    assert "to within ±1e-07" in (tmp_path / "out/students/v001/sheet.html").read_text("utf-8")


def test_a_formula_that_amplifies_rounding_asks_for_more_decimals(issued):
    one = issued("title: T\nsteps: {h: 183/193, a: h/(1 - h)^2}\nask: [a]")
    decimals = one.key()["decimals"]
    assert one.key()["parts"]["a"]["value"] == pytest.approx(353.19)
    h = round(183 / 193, decimals)
    assert one.verdicts(a=f"{h / round((1 - h) ** 2, decimals + 2):.2f}") == ["correct"]
    assert one.verdicts(a="380") == ["incorrect"]


def test_a_hopeless_route_does_not_let_wrong_answers_through(entry):
    years = entry("use: sums-of-squares, given: {x: [2001, 2002, 2003, 2005], y: [2, 5, 6, 8]}")
    assert years.verdicts(residuals="-0.8 0.8 0.4 -0.4") == ["correct"]
    assert years.marks(residuals="-0.873 0.873 0.473 -0.327")["residuals"].score == 0


def test_rounding_too_early_is_called_that(issued):
    one = issued("title: T\nsteps: {h: 2/3, a: h/(1 - h)^2}\nask: [a]")
    mark = one.marks(a=f"{0.67 / 0.33**2:.3f}")["a"]
    assert (mark.verdict, "rounding too early" in mark.feedback) == ("incorrect", True)
    assert "rounding" not in one.marks(a="9.5")["a"].feedback


def test_one_slip_costs_one_part_and_feedback_names_what_was_carried(entry):
    marks = entry(SUMMARY).marks(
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


def test_a_decision_follows_from_the_students_own_f(entry):
    one = entry(SUMMARY)
    assert one.verdicts(f_ratio="1.5", decision="b") == ["mistake", "follow_through"]
    assert one.verdicts(f_ratio="8", decision="b") == ["correct", "mistake"]
    assert one.verdicts(ms_residual="20", decision="b")[1] == "follow_through"


def test_a_blank_is_computed_like_a_step_that_is_not_asked(entry):
    assert entry(SUMMARY).verdicts(df_residual="17", f_ratio="8.5") == ["mistake", "follow_through"]
    assert "estimated too" in entry(SUMMARY).marks(f_ratio="8.5")["f_ratio"].feedback


def test_each_route_is_followed(entry):
    one = entry(FIVE_POINTS)
    for ss_model in ("6.9", "4.9"):
        assert one.marks(ss_total="12", ss_residual="5.1", ss_model=ss_model)["ss_model"].score == 1
    assert one.verdicts(ss_total="12", ss_residual="5.1", ss_model="5.9")[2] == "incorrect"


def test_nothing_follows_from_an_impossible_or_trivial_value(entry):
    one, known = entry(LAST_CASE), {"ms_residual": "10.24", "residual": "-1.04"}
    d = 1.04**2 * 0.72 / (2 * 10.24 * 0.28**2)
    assert one.verdicts(**known, leverage="0.72", cooks_d=f"{d:.4f}")[2:] == [
        "mistake",
        "follow_through",
    ]
    assert one.verdicts(**known, leverage="0", cooks_d="0")[3] == "incorrect"
    assert one.verdicts(**known, leverage="0.1", cooks_d="0.00652")[3] == "incorrect"
    assert one.verdicts(residual="0", cooks_d="0")[1] == "incorrect"
    assert entry(SUMMARY).verdicts(ms_model="1", ms_residual="1", f_ratio="1")[2] == "incorrect"


@pytest.mark.parametrize(
    ("exercise", "part", "typed", "words"),
    [
        (LAST_CASE, "slope", "0.46", "slope of $x$ on $y$"),
        (LAST_CASE, "intercept", "19.36", "Check the sign"),
        (LAST_CASE, "leverage", "0.32", "must be squared"),
        (LAST_CASE, "rstudent", "-1.149", "full fit"),
        (LAST_CASE, "cooks_d", "15.1836", "includes the intercept"),
        (LAST_CASE, "cooks_d", "94.8975", "forms are mixed"),
        (SUMMARY, "ms_residual", "4.2105", "total degrees of freedom"),
        (SUMMARY, "f_ratio", "0.125", "upside down"),
        (CORRELATIONS, "pcr", "[0.5, -0.5]", "smallest component"),
        (CORRELATIONS, "pcr", "[0.4472, 0.4472]", "square root"),
    ],
)
def test_known_mistakes_are_named(entry, exercise, part, typed, words):
    mark = entry(exercise).marks(**{part: typed})[part]
    assert (mark.verdict, mark.score) == ("mistake", 0)
    assert words in mark.feedback


def test_feedback_hedges_when_two_mistakes_fit(entry):
    # With one predictor, n - k and n - 1 are the same number.
    feedback = entry(LAST_CASE).marks(ms_residual="7.68")["ms_residual"].feedback
    assert feedback.startswith("More than one mistake")
    assert (feedback.count("estimated too"), feedback.count("total degrees")) == (1, 1)


def test_a_number_that_repeats_an_earlier_one_by_chance_still_follows(entry):
    typed = {"fitted": "5 6 7 8 9", "residuals": "0 1 1 -2 0", "ss_residual": "6"}
    assert entry(FIVE_POINTS).verdicts(**typed)[2] == "follow_through"


def test_a_list_made_flat_by_an_absurd_answer_does_not_follow(entry):
    marks = entry("use: hat-values, given: {x: [1, 2, 3, 4, 10]}").marks(sxx="1e6", hat=["0.2"] * 5)
    assert "follow_through" not in marks["hat"].cells


def test_a_mistake_on_top_of_a_slip_is_still_named(entry):
    assert (
        "upside down"
        in entry(SUMMARY).marks(ms_model="50", ms_residual="5", f_ratio="0.1")["f_ratio"].feedback
    )


def test_the_sheets_know_over_fifty_mistakes():
    steps = (step for name in sheet_names() for step in sheet_steps(name).values())
    assert len({mistake.say for step in steps for mistake in step.mistakes}) > 50


def test_a_list_earns_the_share_of_its_boxes_and_the_worst_verdict(entry):
    mark = entry(FIVE_POINTS).marks(fitted=["5.6", "6.3", "", "7.1", "8.4"])["fitted"]
    assert mark.cells == ("correct", "correct", "blank", "incorrect", "correct")
    assert (mark.verdict, mark.score) == ("incorrect", pytest.approx(0.6))


def test_one_wrong_box_is_followed_into_the_next_list(entry):
    marks = entry(FIVE_POINTS).marks(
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


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("[0.7071, 0.7071]", 1),
        ("[-0.707, -0.707]", 1),
        ("(1, 1)/sqrt(2)", 1),
        ("[0.707, -0.707]", 0),
        ("[1, 1]", 0),
    ],
)
def test_an_eigenvector_may_be_flipped_only_as_a_whole(entry, typed, score):
    assert entry(CORRELATIONS).marks(first_eigenvector=typed)["first_eigenvector"].score == score


def test_a_set_can_change_the_credit_and_the_style(entry):
    strict = entry(SUMMARY, "credit: {follow_through: 50%, mistake: 0.25}")
    marks = strict.marks(df_residual="17", ms_residual="4.706")
    assert (marks["df_residual"].score, marks["ms_residual"].score) == (0.25, 0.5)
    apa = entry(
        "use: adjusted-r-squared, given: {n: 20, k: 3, ss_total: 300, ss_residual: 80}",
        "answers: {decimals: 2}",
    )
    assert [apa.verdicts(r_squared=typed)[0] for typed in (".73", ".7", ".74")] == [
        "correct",
        "imprecise",
        "incorrect",
    ]


def test_marks_do_not_depend_on_who_else_is_marked():
    assignment = issue(load_set("cooks-distance"), numbered_students(40), secret="k").assignment
    chance, answers = Random(0), {}
    for name, own in key_json(assignment)["students"].items():
        parts = own["cooks-distance"]["parts"].items()
        typed = {p: f"{key['value'] * chance.choice((1, 1, 1.004, 1.1)):.3g}" for p, key in parts}
        answers[name] = {
            "cooks-distance": {p: t for p, t in typed.items() if chance.random() > 0.15}
        }
    together = mark_class(assignment, answers)
    assert together == {
        name: mark_class(assignment, {name: own})[name] for name, own in answers.items()
    }
    assert "follow_through" in {
        part.verdict for marks in together.values() for part in marks.parts()
    }
