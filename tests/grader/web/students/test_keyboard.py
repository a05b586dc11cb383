"""A student's way through the course, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from ..test_browser import press, tab_to
from .conftest import right_answers
from .test_attempts import due_in_an_hour
from .test_course_link import course_links

TITLE = "title: 'Homework 1: multicollinearity and heteroskedasticity-consistent standard errors'\n"


def answer(page, right):
    expect(page.locator('[data-part="total"] input')).to_be_visible()
    for part, text in right_answers(page.content(), right).items():
        tab_to(page, page.locator(f'[data-part="{part}"] input'))
        page.keyboard.type(text)


def hand_in(page, right):
    answer(page, right)
    press(page, "Hand in")
    press(page, "Yes, hand in")
    expect(page.get_by_text(f"You scored {right} of 3")).to_be_visible()


@pytest.mark.parametrize("width", [1280, 360])
def test_from_the_course_link_to_practice_and_a_second_attempt(term, page, live, accessible, width):
    room = term.issue(due_in_an_hour(TITLE)).issue("", name="hw2").start()
    link = live(room.app) + "/course#" + course_links(room, "hw1", "hw2")["s1"].partition("#")[2]
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(link)
    press(page, "Homework 1", "link")
    hand_in(page, 2)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_text("You scored 2 of 3")).to_be_visible()

    press(page, "Practise", "link")
    answer(page, 2)
    press(page, "Check all")
    expect(page.get_by_text("✓ Correct.")).to_have_count(2)
    accessible(f"student-practice-{width}")
    press(page, "Try another", "link")
    expect(page.locator('[data-part="total"] input')).to_have_value("")
    press(page, "Homework 1", "link")

    press(page, "Start attempt 2 of 3")
    accessible(f"student-again-{width}")
    press(page, "Yes, start")
    expect(page.get_by_text("Attempt 2 of 3.")).to_be_visible()
    expect(page.locator('[data-part="total"] input')).to_have_value("")
    accessible(f"student-attempt-{width}")
    hand_in(page, 1)
    expect(page.get_by_role("listitem").filter(has_text="counts")).to_contain_text("Attempt 1")
    accessible(f"student-marks-{width}")
    other.reload()
    expect(other.get_by_text("You scored 1 of 3")).to_be_visible()

    press(page, "All your assignments", "link")
    expect(page.get_by_role("listitem").filter(has_text="Homework 1")).to_contain_text("2 of 3 p")
    accessible(f"student-course-{width}")
