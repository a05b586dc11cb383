"""Edits to an issued set never change what an answer means, and are screened like a draw."""

import pytest
from byhand.exercises import issue, load_set, numbered_students
from byhand.exercises.handouts.hands import hands
from byhand.grader import mark_class
from byhand.solutions import ByhandError

EXERCISE = """\
title: T
given: {a: 'integer(1, 4)', b: 'integer(1, 4)'}
steps:
  total: a + b
  ratio: a / (a - b)
  why: {options: [{text: It accounts for half, when: true}, It is twice, It is none, It is all]}
ask: [total, why]
"""


@pytest.fixture
def issued_with(write):
    def make(text, previous=None):
        problem_set = load_set(write("e.yaml", text))
        return issue(problem_set, numbered_students(16), secret="k", previous=previous)

    return make


def test_rewording_an_option_keeps_its_letter_and_its_old_words(issued_with):
    before = issued_with(EXERCISE).assignment
    after = issued_with(EXERCISE.replace("accounts for", "explains"), before).assignment
    letters = {
        hand.enrolment.student.id: "abcd"[
            hand.problems()[0].questions[1].options.index("It accounts for half")
        ]
        for hand in hands(before)
    }
    assert len(set(letters.values())) > 1
    for typed in (letters, dict.fromkeys(letters, "It accounts for half")):
        marks = mark_class(after, {name: {"e": {"why": text}} for name, text in typed.items()})
        assert {own.exercises["e"]["why"].verdict for own in marks.values()} == {"correct"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("It is twice, It is none", "It is none, It is twice", "order or number of the options"),
        (", It is all", "", "order or number of the options"),
        ("[total, why]", "[total, ratio, why]", r"issued to v0.*'ratio' has no answer"),
        ("a + b", "a + sum(why)", "computed from the choice 'why'"),
    ],
)
def test_an_edit_that_would_mark_wrongly_is_refused(issued_with, old, new, message):
    with pytest.raises(ByhandError, match=message):
        issued_with(EXERCISE.replace(old, new), issued_with(EXERCISE).assignment)


def test_students_keep_the_decimals_that_they_were_told(issued_with):
    after = issued_with(EXERCISE + "decimals: 7", issued_with(EXERCISE).assignment)
    assert after.assignment.problem_set.exercises[0].precision.decimals == 4
    assert "told to keep 4 decimals" in after.warnings[0]


def test_a_pick_cannot_shrink(issued_with):
    text = "exercises: [{pick: 2, from: [{use: pcr, points: 2}, adjusted-r-squared]}]"
    with pytest.raises(ByhandError, match="already have more than 1"):
        issued_with(text.replace("pick: 2", "pick: 1"), issued_with(text).assignment)
