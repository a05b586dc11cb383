"""A choice that is the same for everyone cannot be learned in one attempt and given in the next."""

import pytest
from playwright.sync_api import expect

from .conftest import SUMS, numbers
from .test_attempts import everywhere

CHOICES = SUMS.replace(
    "ask: [total, gap, square]",
    """\
  larger: {options: [{text: "a, which is {{ a }}", when: true}, "b, which is {{ b }}"]}
  whole: {tick: all, options: [{text: a is, when: true}, {text: b is, when: true}, neither is]}
  half: {options: [{text: lower, when: a <= 5000}, {text: upper, when: a > 5000}]}
ask: [total, gap, square, larger, whole, half]""",
)


def option(student, letter):
    number = numbers(student.sheet()["html"])["ab".index(letter)]
    return f"{letter}, which is {number}"


def again(student):
    assert student.post("attempt").status_code == 200
    return student.sheet()["answers"].get("sums", {})


@pytest.mark.parametrize(("first", "second", "score"), [("b", "a", 3), ("a", "b", 4)])
def test_the_first_answer_stands_in_every_attempt(term, first, second, score):
    room = term.issue(sums=CHOICES).start()
    student = room.student()
    assert "can be made only once" in student.sheet()["html"]
    term.hand_in(student, 0, larger=option(student, first))
    for right in (0, 3):
        assert again(student) == {"larger": option(student, first)}
        term.hand_in(student, right, larger=option(student, second))
    assert everywhere(room) == score


def test_only_what_was_judged_and_cannot_change_is_kept(term):
    student = term.issue(sums=CHOICES).start().student()
    term.hand_in(student, 3, whole=["a is", "neither is"], half="lower")
    kept = again(student)
    assert (kept.keys(), sorted(kept["whole"])) == ({"whole"}, ["a is", "neither is"])
    term.hand_in(student, 3, larger=option(student, "a"))
    assert again(student).keys() == {"whole", "larger"}


def test_the_page_shows_a_kept_answer_locked(term, page, live, accessible):
    room = term.issue(sums=CHOICES).start()
    term.hand_in(student := room.student(), 1, larger=option(student, "b"))
    again(student)
    page.goto(live(room.app) + room.link("s1"))
    kept = page.locator('[data-part="larger"]')
    expect(kept).to_contain_text("stays as it was")
    expect(kept.get_by_role("radio", name="b, which")).to_be_checked()
    expect(kept.get_by_role("radio", name="a, which")).to_be_disabled()
    expect(page.get_by_role("radio", name="lower")).to_be_enabled()
    accessible("student-kept")
