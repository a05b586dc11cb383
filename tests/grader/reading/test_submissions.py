import json
import re

import pytest
import yaml
from byhand.grader.reading import align, read_cells, read_submission
from byhand.solutions.errors import ByhandError

PARTS = {"sums-of-squares": ["x_mean", "slope", "fitted"], "ridge": ["ols", "ridge", "why"]}
CLEAN = """\
# Homework 1
student: 00123
variant: 1e10
answers:
  sums-of-squares:
    x_mean:  # a number
    slope: 0.70
    fitted: [5.6, "6,3", 7]  # 3 numbers
  ridge:
    ols:
    ridge:
      - [1, -2]  # first row
      - [3, 4]
"""
ANSWERS = {
    "sums-of-squares": {"slope": "0.70", "fitted": ["5.6", "6,3", "7"]},
    "ridge": {"ridge": [["1", "-2"], ["3", "4"]]},
}


def aligned(text):
    answers, errors = align(read_submission(text, "a.yaml"), PARTS)
    filled = {name: {p: raw for p, raw in parts.items() if raw} for name, parts in answers.items()}
    return {name: parts for name, parts in filled.items() if parts}, [str(e) for e in errors]


EDITS = {
    "clean": lambda text: text,
    "tabs": lambda text: text.replace("  ", "\t"),
    "tabs for parts only": lambda text: text.replace("    ", "\t"),
    "no space after colons": lambda text: text.replace(": ", ":"),
    "space before colons": lambda text: text.replace(":", " :"),
    "curly quotes": lambda text: text.replace('"6,3"', "“6,3”").replace("0.70", "‘0.70’"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "capitals": lambda text: text.replace("sums-of-", "Sums of ").replace("slope", "SLOPE").title(),
    "no indentation": lambda text: re.sub("(?m)^ +", "", text),
    "uneven indentation": lambda text: text.replace("slope", " slope").replace("  fit", "fit"),
    "heading too deep": lambda text: text.replace("\n  ridge", "\n     ridge"),
    "all indented": lambda text: re.sub("(?m)^", "    ", text),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "  \n\n"),
    "fenced": lambda text: f"```yaml\n---\n{text}```",
    "own name added": lambda text: f"Name: A Student\n{text}",
    "equals sign": lambda text: text.replace("slope:", "slope ="),
    "lost colons": lambda text: text.replace("slope:", "slope").replace("squares:", "squares"),
    "no answers line": lambda text: text.replace("answers:\n", ""),
    "value on the next line": lambda text: text.replace(" 0.70", "\n      0.70"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_hand_edited_file_reads_as_the_clean_one(edit):
    text = EDITS[edit](CLEAN)
    assert aligned(text) == (ANSWERS, [])
    submission = read_submission(text, "a.yaml")
    assert (submission.student, submission.variant.lower()) == ("00123", "1e10")


WRITERS = {
    "yaml": yaml.safe_dump,
    "yaml, short lists": lambda data: yaml.safe_dump(data, default_flow_style=None, width=30),
    "yaml, flow": lambda data: yaml.safe_dump(data, default_flow_style=True, width=30),
    "yaml, unicode": lambda data: yaml.safe_dump(data, allow_unicode=True, indent=4),
    "json": json.dumps,
    "json, indented": lambda data: json.dumps(data, indent=2),
    "json, fenced": lambda data: f"```json\n{json.dumps(data, indent=2)}\n```\n",
    "json, compact": lambda data: json.dumps(data, separators=(",", ":")),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    "why",
    [
        'It\'s "shrunk": see #2, {a}\n\nslope: smaller\n',
        "δ shrinks 😀 " * 12 + "it",
        "the estimates shrink as the constant grows and h = 1 " * 4 + "here",
    ],
)
def test_a_file_written_by_a_program(writer, why):
    row = [1.5, -2]
    answers = {
        "sums-of-squares": {"x_mean": None, "slope": 1e-7, "fitted": ["1/2", None, "0,5"]},
        "ridge": {"ridge": [[1, 2], [3, -4]], "why": why, "ols": row},
    }
    for ridge, expected in [([[1, 2], [3, -4]], [1, 2, 3, -4]), ([row, row], row + row)]:
        answers["ridge"]["ridge"] = ridge
        text = WRITERS[writer]({"student": "007", "answers": answers})
        read, errors = aligned(text)
        assert (read_submission(text, "a").student, errors) == ("007", [])
        assert read["ridge"]["why"] == why
        assert [c.readings[0].value for c in read_cells(read["ridge"]["ridge"], (2, 2))] == expected
        assert float(read["sums-of-squares"].pop("slope")) == 1e-7
        assert read["sums-of-squares"] == {"fitted": ["1/2", "", "0,5"]}


@pytest.mark.parametrize(
    "typed",
    [
        *["[1, 1]/sqrt(2)", "[0,5, 0,7]", "[2,88]", "- 3", "*", "%", "> .05", ">", "[1, 2", "{1"],
        *[
            '"2.88',
            "'",
            "no",
            "1:30",
            "0123",
            "1.10",
            "&a",
            "!x",
            "@",
            "F: 2.88",
            "(1, 2)'",
            "{1, 2}",
        ],
    ],
)
def test_a_value_stays_as_typed_and_spares_its_neighbours(typed):
    answers, errors = aligned(CLEAN.replace("0.70", typed))
    assert answers == {
        **ANSWERS,
        "sums-of-squares": {"slope": typed, "fitted": ["5.6", "6,3", "7"]},
    }
    assert errors == []


@pytest.mark.parametrize(
    ("typed", "raw"),
    [
        ("|\n      one: 1\n\n      # two", "one: 1\n\n# two"),
        (">-\n      one\n      two", "one two"),
        ("\n      1 2\n      3 4", "1 2\n3 4"),
        ("[1,\n    2\n    ]", ["1", "2"]),
        ("\n      -[1, 2]\n      -[3, 4]", [["1", "2"], ["3", "4"]]),
        ("- [1, 2]\n      - [3, 4]", [["1", "2"], ["3", "4"]]),
        ("1 2; 3 4\n      - []  # first row\n      - [ , ]", "1 2; 3 4"),
        (r'"\frac{1}{2}"', r"\frac{1}{2}"),
        ('["", "a \\"#\\", b"]', ["", 'a "#", b']),
    ],
)
def test_values_over_several_lines_or_in_quotes(typed, raw):
    assert aligned(CLEAN.replace("0.70", typed))[0]["sums-of-squares"]["slope"] == raw


def test_a_decimal_comma_in_a_flow_mapping():
    answers, _ = aligned("answers:\n  sums-of-squares: {slope: 0,5, x_mean: 3}")
    assert answers == {"sums-of-squares": {"slope": "0,5", "x_mean": "3"}}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("slope", "slop", "line 7: 'sums-of-squares' has no part 'slop'. Did you mean 'slope'?"),
        ("slope", "zzz", "line 7: 'sums-of-squares' has no part 'zzz'. Its parts are x_mean,"),
        ("\n  ridge", "\n  rigde", "line 11: 'ridge' is under 'rigde', which is not an exercise"),
        ("0.70", "0.70\n    slope: 0.8", "line 8: 'slope' of 'sums-of-squares' is answered twice"),
        ("0.70", "0.70\n    Slope: 0.8", "line 8: 'slope' of 'sums-of-squares' is answered twice"),
        ("0.70", "0.70\n    0.8", "line 8: '0.8' is not marked"),
        ("answers:", "answers:\n  slope: 1", "line 5: 'slope' is not under an exercise"),
        ("squares:", "squares: 5", "line 5: 'sums-of-squares' is an exercise"),
    ],
)
def test_an_answer_with_no_place_is_reported_and_the_rest_kept(old, new, message):
    answers, errors = aligned(CLEAN.replace(old, new))
    assert len(errors) == 1
    assert errors[0].startswith(f"a.yaml, {message}")
    assert answers["sums-of-squares"]["fitted"] == ["5.6", "6,3", "7"]


def test_blanks_are_never_misplaced_or_repeated():
    assert aligned(CLEAN + "    extra:\n  sums-of-squares:\n    slope:\n  other:\n") == (
        ANSWERS,
        [],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: this is not an answers file"),
        ("Here is my homework.", "line 1: this is not an answers file"),
        ("title: Homework 1\nexercises:\n  - ridge\n", "not an answers file"),
        ("<!doctype html>\n<style>\ncolor: red;\n</style>", "not an answers file"),
        ('{"answers": {"ridge": ', "not closed"),
        ("student: a\nanswers: [1, 2]", "line 2: under 'answers:'"),
        ("student: [a, b]\nanswers:", "line 1: 'student' needs one line"),
        (CLEAN + "student: other", "line 14: 'student' is repeated; it is also on line 2"),
        ("{\\rtf1 answers:}", "not plain text"),
        ("answers:\n" + "a: 1\n" * 2000, "at most 2,000"),
        (" " * 500_001, "at most 500,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_answers_file_is_refused(text, message):
    with pytest.raises(ByhandError, match=re.escape(message)):
        read_submission(text, "a.yaml")


def test_a_hash_in_a_sentence_is_kept_and_after_a_value_is_a_comment():
    text = "student: s1 # me\nanswers:\n  a:\n    report: The #1 predictor is pay.\n    b: 2 # sure"
    found = read_submission(text, "mine.yaml")
    assert found.student == "s1"
    assert found.answers == {"a": {"report": "The #1 predictor is pay.", "b": "2"}}
