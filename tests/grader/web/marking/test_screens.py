"""The marking pages in a browser, by keyboard alone, at desktop and phone width."""

from datetime import date

import pytest
from playwright.sync_api import expect

from ..test_browser import press, tab_to

ESSAY = "The area says how many unit squares would cover the box, so it grows with either side."


def keys(page, text):
    for at, piece in enumerate(text.split("\t")):
        if at:
            page.keyboard.press("Tab")
        page.keyboard.type(piece)


def fill(page, box, text):
    tab_to(page, box)
    keys(page, text)


def follow(page, name, role="link"):
    with page.expect_navigation():
        press(page, name, role)


def enter(page, text=""):
    with page.expect_navigation():
        keys(page, f"{text}\n")


@pytest.fixture(params=[1200, 375], ids=["desktop", "phone"])
def audit(request, page, live, course, accessible):
    """Opens the first of two assignments as the instructor, and gives the check of a page."""
    course.issue().issue("hw2", "due: 2999-01-01 12:00Z").start()
    for name in ("hw1", "hw2"):
        course.hand_in("s1", name, added=True, **{"why": ESSAY} if name == "hw1" else {})
    course.hand_in("s2", why="Big.")
    page.set_viewport_size({"width": request.param, "height": 800})
    page.goto(f"{(address := live(course.room.app))}/instructor/")
    fill(page, page.get_by_label("password"), course.room.site.password)
    enter(page)
    page.goto(f"{address}/instructor/a/{course.room.served.key}")
    return lambda name: accessible(f"marking-{name}-{request.param}")


def test_scoring_written_answers_and_adding_up_the_term(page, audit):
    audit("progress")
    follow(page, "Written answers to score")
    audit("written")
    follow(page, "Score the next answer")
    expect(page.locator("#answer")).to_have_text(ESSAY)
    enter(page, "2.5\tSay what the units are.")
    expect(page.locator("#answer")).to_have_text("Big.")
    audit("answer")
    page.keyboard.press("a")
    expect(page.get_by_label("Comment for the student")).to_have_value("Say what the units are.")
    enter(page, "1")
    expect(page.get_by_text("2 of 2 scored")).to_be_visible()
    follow(page, "Review the scores")
    expect(page.get_by_role("row", name="Student Two")).to_contain_text("1Say what the units")
    audit("review")

    follow(page, "Gradebook")
    follow(page, "Weights")
    fill(page, page.get_by_role("textbox", name="Group 2"), "Exams\t300")
    fill(page, page.get_by_role("combobox", name="hw2"), "E")
    audit("weights")
    follow(page, "Save the weights", "button")
    # Half of the first assignment's points, at a quarter of the weight.
    expect(page.get_by_role("row", name="Wolfe")).to_contain_text("12.5%")
    audit("gradebook")
    follow(page, "Wolfe")
    audit("term-student")
    follow(page, "Persistent mistakes")
    expect(page.locator(".card")).to_contain_text("You added the sides")
    audit("mistakes")


def test_settling_an_upload_and_changing_a_students_mark(page, audit, course):
    name = "featherstonehaughmaximilianaconcepcion_501_9001_homework-1-answers-final.yaml"
    files = {name: course.answers("s3", "nobody"), "s2.pdf": b"%PDF-1.4"}
    follow(page, "Files")
    tab_to(page, page.get_by_label("The download"))
    zipped = {"name": "all.zip", "mimeType": "application/zip", "buffer": course.zipped(files)}
    page.get_by_label("The download").set_input_files(zipped)
    press(page, "Upload and mark")
    expect(page.get_by_text("Took in 2 new submissions.")).to_be_visible(timeout=120_000)
    audit("files")
    fill(page, page.get_by_role("form", name=name).get_by_label("Student"), "s3")
    enter(page)
    expect(page.get_by_role("form", name=name)).to_have_count(0)

    follow(page, "Students")
    follow(page, "Student Three")
    expect(page.get_by_text("2 of 5 points")).to_be_visible()
    fill(page, page.get_by_label("What to change"), "Add")
    enter(page, "\t1.5\tFound a misprint")
    expect(page.get_by_text("3.5 of 5 points")).to_be_visible()
    audit("student")
    tab_to(page, page.get_by_role("button", name="Undo").first)
    enter(page)
    expect(page.get_by_text("2 of 5 points")).to_be_visible()
    follow(page, "Changes")
    expect(page.get_by_text("Undone by instructor")).to_be_visible()
    audit("changes")


def test_extending_excusing_and_joining_students(page, audit):
    follow(page, "Student Two")
    fill(page, page.get_by_label("Until"), "")
    # The keys that a date takes differ with the browser's locale.
    page.get_by_label("Until").fill(f"{date.today().year + 1}-03-01T17:00")
    follow(page, "Reopen", "button")
    expect(page.get_by_role("status")).to_contain_text("Extended to")
    audit("extended")
    fill(page, page.get_by_label("Why they are excused"), "Ill")
    enter(page)
    expect(page.get_by_role("status")).to_have_text("Excused.")

    follow(page, "Students")
    follow(page, "Student Three")
    fill(page, page.get_by_label("address to keep"), "nobody")
    enter(page)
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed")
    audit("join-refused")
    fill(page, page.get_by_label("address to keep"), "s1")
    enter(page)
    expect(page.get_by_text("This is the same person as s1")).to_be_visible()
    audit("joined")
