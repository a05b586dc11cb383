"""A formula converted once for its shape reads the same as one converted with its numbers."""

import pytest
from byhand.exercises import issue, library, load_set, numbered_students
from byhand.exercises.handouts.hands import hands
from byhand.exercises.html.markup import LINK_STYLE, chain_mathml, mathml

AWKWARD = "title: T\ngiven: {a: 'integer(2, 6)'}\ntext: T\nsteps: {t: a / 7e9, y: %s}\nask: [y]"


def assert_alike(name):
    assignment = issue(load_set(name), numbered_students(2), secret="k").assignment
    steps = [step for hand in hands(assignment) for own in hand.solutions() for step in own.steps]
    lines = [line for step in steps for line in step.lines]
    direct = ["".join(mathml(LINK_STYLE + link.latex) for link in line) for line in lines]
    assert list(map(chain_mathml, lines)) == direct


@pytest.mark.parametrize("name", library())
def test_the_library(name):
    assert_alike(name)


@pytest.mark.parametrize("formula", ["t * 0.909090909", "t * 909090000", "(-a)^2 - t"])
def test_constants_that_look_like_stand_ins(write, formula):
    assert_alike(write("awkward.yaml", AWKWARD % formula))
