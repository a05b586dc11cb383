"""What sheets and worked solutions hold, and what sheets must not."""

import base64
import json
import re
import zlib
from html.parser import HTMLParser

import pytest
from byhand.exercises import open_assignment

SET = """\
title: <b>Homework</b>
exercises:
  - use: sums-of-squares
    given: {x: [1, 2, 3, 4, 5], y: [5, 7, 8, 6, 9]}
  - f-ratio
  - cooks-distance
"""


@pytest.fixture
def folder(byhand, write, tmp_path):
    write("roster.csv", "id,name\ns1,</script><img src=x>\nclassmate,Two\n")
    byhand(
        "generate",
        write("hw.yaml", SET),
        "--roster",
        "roster.csv",
        "--out",
        "out",
        "--secret",
        "hush-hush",
    )
    return tmp_path / "out"


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_a_sheet_is_self_contained_with_mathml_and_a_label_for_every_box(folder):
    tags = Tags((folder / "students/s1/sheet.html").read_text("utf-8")).found
    assert {"math", "th"} <= {tag for tag, _ in tags}
    assert not [tag for tag, own in tags if "src" in own or "href" in own or tag == "img"]
    labelled = {own["for"] for tag, own in tags if "for" in own}
    boxes = [own for tag, own in tags if own.get("type") == "text"]
    assert len(boxes) == 17 + 5 + 9
    assert all("aria-label" in box or box["id"] in labelled for box in boxes)
    assert len({box.get("aria-label") or box["id"] for box in boxes}) == len(boxes)


def test_a_student_receives_no_key_secret_recipe_or_classmate(byhand, folder):
    received = "".join(path.read_text("utf-8") for path in (folder / "students/s1").iterdir())
    carried = json.loads(re.search(r'id="byhand-sheet"[^>]*>([^<]*)', received)[1])
    received += "".join(
        zlib.decompress(base64.b64decode(pack)).decode() for pack in carried["exercises"]
    )
    for private in (
        "hush-hush",
        "classmate",
        "scatter",
        "integer(",
        "f_ratio > f_critical",
        "hw.yaml",
    ):
        assert private not in received
    parts = byhand("key", folder, "--json").json()["students"]["s1"]["cooks-distance"]["parts"]
    for part in ("rstudent", "dffits", "dfbetas"):
        assert f"{abs(parts[part]['value']):.4f}" not in received
    assert carried["variant"] == open_assignment(folder).students["s1"].code


@pytest.mark.parametrize("setting", ["checks: unlimited", "checks: 3\nself_check: true"])
def test_a_sheet_checks_if_there_is_no_limit_or_the_set_says_so(byhand, write, tmp_path, setting):
    write("hw.yaml", f"{setting}\nexercises: [adjusted-r-squared]")
    byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    assert "Check exercise" in (tmp_path / "out/students/v001/sheet.html").read_text("utf-8")
    assert byhand("check", "out/students/v001/answers.yaml").status == 1


@pytest.mark.parametrize("setting", ["self_check: false", "checks: 3", "checks: 0"])
def test_a_sheet_has_no_check_if_checks_are_off_or_limited(byhand, write, tmp_path, setting):
    write("hw.yaml", f"{setting}\nexercises: [adjusted-r-squared]")
    byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    page = (tmp_path / "out/students/v001/sheet.html").read_text("utf-8")
    assert not re.search(r'"exercises"|id="byhand-tables|Check exercise|Hint:', page)
    run = byhand("check", "out/students/v001/answers.yaml")
    assert (run.status, "turned self-checking off" in run.err) == (2, True)


def test_the_worked_solution_has_formula_numbers_result_and_tables(byhand, folder):
    out = byhand("key", folder, "--student", "S1").out
    assert "slope = sxy / sxx = 7 / 10 = 0.7" in out
    assert re.search(r"y - y_mean +\(y - y_mean\)\^2\n +1 +5 +-2 +4\n(.*\n){4} +Σ +10\n", out)
    assert "<mfrac>" in (folder / "instructor/solutions/s1.html").read_text("utf-8")


def test_a_plot_meant_for_the_solution_never_moves_to_the_sheet(byhand, write, tmp_path):
    plot = "plots: {p: {kind: cases, y: hat, alt: Hat values}}\nconclusion: '{{ plot(p) }}'"
    write("e.yaml", f"title: T\nuses: [line]\ngiven: {{x: [1, 2, 4]}}\nask: [hat]\n{plot}")
    write("hw.yaml", "exercises: [e.yaml, {use: e.yaml, id: other, conclusion: Done.}]")
    byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    assert "<img" not in (tmp_path / "out/students/v001/sheet.html").read_text("utf-8")
    assert (tmp_path / "out/instructor/solutions/v001.html").read_text("utf-8").count("<img") == 1


def test_negatives_get_brackets_in_each_variant_that_has_them(byhand, write):
    write("e.yaml", "title: T\ngiven: {a: 'choice(-2, 2)'}\nsteps: {b: 5 - a + a^2}\nask: [b]")
    byhand("generate", "e.yaml", "--variants", 2, "--out", "out")
    out = byhand("key", "out").out
    assert "= 5 - (-2) + (-2)^2 = 5 - (-2) + 4 = 11" in out
    assert "= 5 - 2 + 2^2 = 5 - 2 + 4 = 7" in out
