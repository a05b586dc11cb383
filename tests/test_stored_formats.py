"""Folders written by released versions open whole. They are never regenerated, only added to."""

import shutil
from pathlib import Path

import pytest

STORED = sorted((Path(__file__).parent / "stored").glob("format-*"))


@pytest.fixture(params=STORED, ids=lambda path: path.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_the_issued_data_and_key_are_unchanged(byhand, folder):
    own = byhand("key", folder, "--json").json()["students"]["v001"]
    assert own["f-ratio"]["parts"]["f_ratio"]["exact"] == "8"
    given, parts = own["adjusted-r-squared"]["given"], own["adjusted-r-squared"]["parts"]
    assert parts["r_squared"]["value"] == pytest.approx(
        1 - given["ss_residual"] / given["ss_total"]
    )
    assert f"<mn>{given['ss_total']}</mn>" in (folder / "sheet.html").read_text("utf-8")


def test_the_submissions_are_kept_and_earn_the_same_marks(byhand, folder):
    assert byhand("grade", folder, "--json").json()["students"]["v001"]["score"] == 5


def test_a_sheet_still_checks_its_answers(byhand, folder):
    parts = byhand("check", folder / "answers.yaml", "--json").json()["exercises"]["f-ratio"]
    assert [parts[name]["verdict"] for name in ("df_residual", "f_ratio")] == [
        "mistake",
        "follow_through",
    ]


def test_a_sheet_that_names_no_letters_does_not_call_a_formula_unreadable(byhand, write):
    answers = write("mine.yaml", "answers:\n  proof-rank-one:\n    blank_a: lambda * x * y\n")
    sheet = Path(__file__).parent / "stored" / "formula-sheet-cf6bac0.html"
    checked = byhand("check", answers, "--sheet", sheet, "--json").json()
    assert checked["exercises"]["proof-rank-one"]["blank_a"]["verdict"] == "not_checked"
