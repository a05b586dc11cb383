"""`byhand practice`, answered through standard input."""

import re

import pytest

EXERCISE = """\
title: Halving
given: {a: [4, 10]}
steps:
  half: {formula: a / 2, hint: Split each in two.}
  total:
    formula: sum(half)
    mistakes: [{formula: sum(a), say: Halve them first.}]
  size: {options: [{text: Large, when: total > 8}, {text: Small, when: total <= 8}]}
ask: [half, total, size, why: {manual: Because it is under 8.}]
"""


@pytest.fixture
def session(byhand, write):
    write("work.yaml", EXERCISE)

    def session(*lines):
        run = byhand("practice", "work.yaml", input="".join(f"{line}\n" for line in lines))
        assert run.status == 0
        before, _, after = run.out.partition("Worked solution")
        assert "Because it is under 8." in after
        return before, re.findall(r"^  (?:half|total|size)  (.*)", before, re.MULTILINE), after

    return session


def test_right_answers_earn_everything(session):
    before, verdicts, after = session("2, 5", "7", "b", "It just is.")
    assert verdicts == ["Correct"] * 3
    assert "Split each" not in before
    assert "You earned 3 of 3 points" in after


def test_a_hint_on_request_and_another_try(session):
    before, verdicts, _ = session("?", "two", "2 5", "14", "7")
    assert "Hint: Split each in two." in before
    assert "Halve them first." in before
    assert verdicts == ["Cannot be read", "Correct", "Known mistake", "Correct"]


def test_a_slip_is_followed_through(session):
    _, verdicts, after = session("2, 9", "", "11", "Large")
    assert verdicts == ["Incorrect", "Follow-through", "Follow-through"]
    assert "You earned 2.5 of 3 points" in after


@pytest.mark.parametrize("lines", [(), ("quit", "2, 5"), ("", "skip", "", "")])
def test_stopping_early_still_shows_the_solution(session, lines):
    _, verdicts, after = session(*lines)
    assert verdicts == []
    assert "You earned 0 of 3 points" in after


def test_the_seed_that_is_printed_repeats_the_problem(byhand):
    first = byhand("practice", "f-ratio").out
    seed = re.search(r"--seed (\d+)", first)[1]
    assert byhand("practice", "f-ratio", "--seed", seed).out == first
    one, other = (byhand("practice", "f-ratio", "--seed", n).out.split("[1/")[0] for n in "12")
    assert one != other


def test_a_plot_and_a_data_file_are_offered_as_files(byhand, write):
    extra = "text: '{{ file(a) }}'\nplots: {p: {kind: cases, y: a, alt: Two bars.}}"
    out = byhand("practice", write("work.yaml", EXERCISE + extra)).out
    assert re.search(r"work\.csv\n.*Two bars\..*\.png\n", out, re.DOTALL)
