import pytest
from byhand.grader.reading import read_choice

DECISION = ["Reject H₀", "Do not reject H₀"]
CASES = ["No case", "Case 3", "Case 1", "Case 12"]


@pytest.mark.parametrize(
    ("raw", "options", "index"),
    [
        ("Reject H₀", DECISION, 0),
        ("reject", DECISION, 0),
        ("Reject the null hypothesis.", DECISION, 0),
        ("DO-NOT  reject h0", DECISION, 1),
        ("do not", DECISION, 1),
        ("don’t reject", DECISION, 1),
        ("fail to reject", DECISION, 1),
        ("a", DECISION, 0),
        ("(B)", DECISION, 1),
        ("b) do not reject", DECISION, 1),
        (["b"], DECISION, 1),
        ("1", CASES, 2),
        ("case3", CASES, 1),
        ("case 1", CASES, 2),
        ("1", ["-1", "0.1", "1"], 2),
        ("−1.0", ["-1", "0.1", "1"], 0),
        ("p>.05", ["p < 0.05", "p > 0.05"], 1),
        ("a", ["B", "A"], 1),
        ("false", ["Yes", "No"], 1),
    ],
)
def test_a_choice_is_found(raw, options, index):
    assert read_choice(raw, options) == (index, "")


@pytest.mark.parametrize(
    ("raw", "options", "cause"),
    [
        ("1", DECISION, "not one of"),
        ("0", DECISION, "not one of"),
        ("2", CASES, "not one of"),
        ("1", ["Cases 1 and 2", "None"], "not one of"),
        ("case 1 2", CASES, "not one of"),
        ("c", DECISION, "not one of"),
        ("not reject", ["Reject", "Accept"], "not one of"),
        ("a) do not reject", DECISION, "not one of"),
        (["a", "b"], DECISION, "not one of"),
        ("?", DECISION, "not one of"),
        ("case", CASES, "more than one"),
        ("a", ["Model B", "Model A"], "more than one"),
    ],
)
def test_a_doubtful_choice_lists_the_options(raw, options, cause):
    index, problem = read_choice(raw, options)
    assert index is None
    assert cause in problem
    assert all(option in problem for option in options)


@pytest.mark.parametrize("raw", ["", " ", [], [""]])
def test_a_blank_choice(raw):
    assert read_choice(raw, DECISION) == (None, "")
