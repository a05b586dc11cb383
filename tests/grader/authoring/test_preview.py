"""`byhand preview`."""

import webbrowser

import pytest

FIXED = """\
title: Thirds
given: {a: 5}
steps:
  b:
    formula: a / 3
    hint: Share it out.
    mistakes: [{formula: 3 / a, say: Upside down.}]
  sign: {options: [{text: Up, when: b > 0}, {text: Down, say: Look again.}]}
ask: [b, sign, rule: {answer: a / 3, mistakes: [{formula: 3 * a, say: Divide.}]}]
"""


def test_the_page_shows_sheets_solutions_and_mistakes(byhand, write, tmp_path, page):
    write("fixed.yaml", FIXED)
    write("hw.yaml", "exercises: [{pick: 1, from: [fixed, {use: f-ratio, points: 3}]}]")
    assert byhand("preview", "hw.yaml", "--variants", 2).status == 0
    page.goto((tmp_path / "hw-preview.html").as_uri())
    assert page.locator("section").count() == 3
    first = page.locator("section").first
    first.locator("summary").click()
    for text in ("Hint: Share it out.", "1.6667", "0.6\tUpside down.", "Look again.", "Divide."):
        assert text in first.inner_text()
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))


def test_no_browser_opens_without_a_terminal(byhand, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda url: pytest.fail(f"opened {url}"))
    assert byhand("preview", "f-ratio", "--out", "pages/f.html").status == 0


def test_only_a_preview_is_replaced(byhand, write, tmp_path):
    source = write("fixed.yaml", FIXED)
    assert byhand("preview", "fixed", "--out", "fixed.yaml").status == 2
    assert source.read_text() == FIXED
    byhand("preview", "fixed")
    write("fixed.yaml", FIXED.replace("Thirds", "Sharing"))
    assert byhand("preview", "fixed").status == 0
    assert "Sharing" in (tmp_path / "fixed-preview.html").read_text(encoding="utf-8")
