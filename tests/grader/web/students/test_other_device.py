"""What an open page says when it finds that the data have changed."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("by", ["student", "instructor"])
def test_only_a_redraw_is_put_down_to_the_instructor(term, page, live, by):
    room = term.issue().start()
    page.goto(live(room.app) + room.link("s1"))
    expect(page.locator("main")).to_contain_text("Attempt 1 of 3")
    if by == "student":
        term.hand_in(student := room.student(), 1)
        student.post("attempt")
    else:
        term.issue(redraw=["s1"])
    page.locator(".part input").first.fill("77")
    expect(page.locator(".who")).to_contain_text(room.student().variant, timeout=15_000)
    said = "Your instructor has given you new data" in page.inner_text("main")
    assert said == (by == "instructor")
