"""`byhand lint`: each slip is named with its file and line, and a sound file is left alone."""

from pathlib import Path

import pytest
from byhand.grader.authoring import drawn_checks
from byhand.grader.authoring import lint as linting
from byhand.grader.authoring.measures import variety

SOUND = (Path(__file__).parents[2] / "slope-se.yaml").read_text(encoding="utf-8")
MISTAKE, LAST_STEP = "- formula: ms_residual / sxx", "  t: slope / se"


@pytest.fixture
def report(byhand, write):
    def report(text, draws=20):
        write("work.yaml", text)
        run = byhand("lint", "work.yaml", "--json", "--draws", draws)
        [file] = run.json()["files"]
        assert run.status == bool(file["findings"])
        return file

    return report


def test_a_sound_exercise_is_clean_on_the_default_draws(byhand, write):
    run = byhand("lint", write("slope-se.yaml", SOUND).name)
    assert run.status == 0
    assert run.out.startswith("slope-se.yaml: clean\n")
    assert "in 1,000 draws" in run.out
    assert "4 decimals" in run.out


@pytest.mark.parametrize(
    ("old", "new", "kind", "line", "said"),
    [
        ("require:", "requires:", "file", 6, "Did you mean 'require'?"),
        ("mistakes:", "mistake:", "file", 13, "Did you mean 'mistakes'?"),
        ("points:", "point:", "file", 19, "Did you mean 'points'?"),
        ("slope / se", "slpoe / se", "file", 16, "Did you mean 'slope'?"),
        ("sqrt(", "sqtr(", "file", 12, "Did you mean 'sqrt'?"),
        ("integer(20, 90)", "integer(20)", "file", 4, "high"),
        ("{{ sxx }}", "{{ sx }}", "file", 8, "Did you mean 'sxx'?"),
        ("  - se\n", "  - see\n", "file", 18, "Did you mean 'se'?"),
        ("  - se\n", "  - sxx\n", "file", 18, "is given"),
        ("given:", "uses: [lines]\ngiven:", "file", 2, "Did you mean 'line'?"),
        ("sqrt(ms_residual / sxx)", "slope / t", "file", 16, "se → t → se"),
        ("slope / se", "slope / (se", "file", 16, "closing bracket"),
        ("slope / se", "2 slope", "file", 16, "operator is missing"),
        ("slope / se", "integer(1, 2)", "file", 16, "no function 'integer'"),
        ("points: 2", "tolerance: 0.01", "file", 19, "absolute or relative"),
        ("{{ sxx }}", "{{ ''.__class__ }}", "file", 8, "no meaning"),
        ("integer(20, 90)", "slope * 2", "file", 4, "'slope' is used before it is drawn"),
        ("t > 1", "t = 1", "file", 7, "write '=='"),
        ("  sxx:", "\tsxx:", "file", 4, "not tabs"),
        ("  sxx:", "  slope:", "file", 5, "also on line 4"),
        ("variance; take", "variance: take", "file", 15, "not valid YAML"),
        ("title: Standard error of a slope\n", "", "file", 1, "'title' is missing"),
        ("t > 1", "t > 1000", "data", 7, "'t > 1000' fails"),
        ("integer(20, 90)", "integer(90, 20)", "data", 4, "nothing to draw"),
        ("integer(20, 90)", "sqrt(integer(20, 90))", "data", 4, "use round"),
        ("slope / se", "seq(2) + seq(3) / se", "data", 16, "sizes do not fit"),
        (LAST_STEP, f"{LAST_STEP}\n  spare: 2 * t", "unused", 17, "'spare' is never used"),
        (LAST_STEP, f"{LAST_STEP}\n  sxx: 3", "unused", 17, "'sxx' is given"),
        ("given:", "draw: {spare: 3}\ngiven:", "unused", 2, "hidden value 'spare'"),
        (MISTAKE, "- formula: (ms_residual / sxx)^0.5", "marking", 14, "gives the right answer"),
        (MISTAKE, "- formula: se * 1.0001", "marking", 14, "too close"),
        ("{points: 2}", "{tolerance: {absolute: 50}}", "marking", 19, "0 would pass"),
        ("{{ sxx }}", "{{ se }}", "leak", 8, "answer to 'se'"),
        ("{{ sxx }}", "{{ round(t, 1) }}", "leak", 8, "answer to 't'"),
        ("{{ sxx }}", "{{ slope * sqrt(sxx / ms_residual) }}", "leak", 8, "answer to 't'"),
        ("{points: 2}", "{label: 'Use {{ se }}'}", "leak", 19, "answer to 'se'"),
        ("$MSE$", r"$\frac{1}$", "page", 8, "LaTeX"),
        ("the variance", r"$\nonsense$", "page", 15, "LaTeX"),
        ("the variance", "{{ sxx }}", "page", 15, "not filled in 'say'"),
        ("{{ sxx }}", "{{ table(sxx) }}", "page", 8, "a table needs lists"),
        ("{{ sxx }}", "{{ seq(2) + seq(3) }}", "data", 8, "sizes do not fit"),
        ("ask:", "plots: {p: {kind: cases, y: sxx, alt: A}}\nask:", "page", 17, "must be a list"),
    ],
)
def test_a_slip_is_found_on_its_line(report, old, new, kind, line, said):
    assert old in SOUND
    [finding] = report(SOUND.replace(old, new))["findings"]
    assert (finding["kind"], finding["place"]) == (kind, f"work.yaml, line {line}")
    assert said in finding["message"]


@pytest.mark.parametrize(
    "text",
    [
        SOUND + "conclusion: So $t = {{ t }}$.",
        SOUND.replace("{{ sxx }}", "{{ sxx + 1 }}"),
        SOUND.replace("the variance", "$x^{{2}}$"),
        SOUND.replace(LAST_STEP, f"{LAST_STEP}\n  text: 2 * t").replace("t > 1", "text > 2"),
        SOUND + "  - rule: {answer: 1 / (1 - r^2)}\n  - why: {manual: true}",
        "title: Fixed\ngiven: {a: 3}\nsteps: {b: a / 7}\nask: [b]",
        "title: Read off\ngiven:\n  k: integer(2, 90)\ntext: '{{ k }}'\nsteps: {df: k}\nask: [df]",
    ],
)
def test_what_is_sound_is_not_a_finding(report, text):
    assert report(text)["findings"] == []


def test_a_mistake_that_lacks_an_input_is_reported(report):
    text = SOUND.replace(MISTAKE, "- formula: ms_residual / n") + "uses: [fit]"
    [finding] = report(text)["findings"]
    assert finding["place"] == "work.yaml, line 14"
    assert "do not yield 'n'" in finding["message"]


DOUBLE = "title: T\ngiven:\n  a: integer(11, {})\nrequire: [a > 20]\nsteps: {{b: 2 * a}}\nask: [b]"


def test_measures_match_what_the_recipe_implies(report):
    [measures] = report(DOUBLE.format(50), draws=400)["exercises"]
    assert (measures["distinct"], measures["variants"]) == (30, 30)
    assert measures["spread"]["b"] == {
        "least": 42,
        "median": pytest.approx(71, abs=6),
        "greatest": 100,
    }
    assert measures["kept"] == pytest.approx(0.75, abs=0.1)
    assert list(measures["discarded"]) == ["the requirement 'a > 20' fails"]


def test_very_few_variants_are_a_finding_but_few_draws_are_not(report):
    [finding] = report(DOUBLE.format(23))["findings"]
    assert "only 3 distinct variants" in finding["message"]
    assert report(DOUBLE.format(50), draws=3)["findings"] == []


def test_the_estimate_counts_variants_not_yet_seen():
    # Five seen once and one seen twice: 6 + 5 * 4 / (2 * 2).
    assert variety([{"a": text} for text in "1234566"]) == (6, 11)


def test_the_decimals_that_fixed_data_need_are_reported(report):
    text = "title: T\ngiven: {a: 1.0001}\nsteps: {b: a / 3, c: 1 / (b - 0.333)}\nask: [c]"
    assert report(text)["exercises"][0]["decimals"] > 4


def test_what_fails_only_as_a_pdf_is_found(report):
    pytest.importorskip("typst")
    [finding] = report(SOUND.replace("$MSE$", "$" + "x^{" * 600 + "}" * 600 + "$"))["findings"]
    assert (finding["kind"], finding["place"]) == ("page", "work.yaml, line 8")


def test_a_key_that_is_printed_wrongly_is_found(report, monkeypatch):
    monkeypatch.setattr(drawn_checks, "as_typed", lambda form, answer: "77")
    assert [finding["kind"] for finding in report(SOUND)["findings"]] == ["key", "key"]


def test_one_bad_file_does_not_stop_the_others(byhand, write, tmp_path):
    write("good.yaml", SOUND)
    write("bad.yaml", SOUND.replace("ask:", "asks:"))
    write("empty.yaml", "")
    (tmp_path / "binary.yaml").write_bytes(bytes(range(256)))
    run = byhand("lint", "absent.yaml", "binary.yaml", "bad.yaml", "good.yaml", "--draws", 5)
    assert run.status == 2
    assert "bad.yaml, line 17: unknown key 'asks'" in run.out
    assert "good.yaml: clean" in run.out
    statuses = [byhand("lint", name).status for name in ("binary.yaml", "bad.yaml", "empty.yaml")]
    assert statuses == [2, 1, 1]


def test_an_internal_fault_is_a_finding_too(report, monkeypatch):
    monkeypatch.delenv("BYHAND_DEBUG")
    monkeypatch.setattr(linting, "prepared", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in report(SOUND)["findings"][0]["message"]


def test_a_set_reports_each_of_its_bad_files(report, write):
    write("a.yaml", SOUND.replace("text:", "txt:"))
    write("b.yaml", SOUND.replace("slope / se", "slope / es"))
    found = report("exercises:\n  - a.yaml\n  - b.yaml\n  - f-ratoi\n")["findings"]
    places = {finding["place"] for finding in found}
    assert places == {"a.yaml, line 8", "b.yaml, line 16", "work.yaml, line 4"}


def test_a_step_that_only_the_set_asks_for_is_used(report, write):
    write("a.yaml", SOUND.replace(LAST_STEP, f"{LAST_STEP}\n  f: t^2"))
    assert report("exercises: [{use: a, ask: [f]}]")["findings"] == []


def test_a_sheets_hidden_mistakes_are_one_finding_but_a_note_on_fixed_data(report):
    text = "title: T\nuses: [fit]\ngiven:\n  n: {}\n  k: 2\n  ss_residual: 123456\nask: ms_residual"
    [finding] = report(text.format("integer(80000, 90000)"))["findings"]
    assert (finding["kind"], finding["place"]) == ("marking", "work.yaml, line 7")
    assert "'ss_residual / n'" in finding["message"]
    fixed = report(text.format(90000))
    assert fixed["findings"] == []
    assert "'ss_residual / n'" in fixed["exercises"][0]["notes"][0]


def test_a_set_may_ask_for_less_and_share_data(report, write):
    write("a.yaml", SOUND)
    file = report("exercises:\n  - {use: a, ask: [se]}\n  - {use: a, id: b, data: a, ask: [t]}")
    assert file["findings"] == []
    assert [measures["random"] for measures in file["exercises"]] == [True, True]


SKEW = """
title: A third have no slope
uses: [line]
by: software
draw: {b: 'choice(-0.7, 0, 0.7)'}
given:
  x: decimals(100, -1, 1)
  y: normal(b * x, 0.25)
steps:
  verdict:
    options: [{text: Slope, when: f_p_value < 0.05}, {text: No slope, when: f_p_value >= 0.05}]
ask: [slope, verdict]
"""
HALF = "title: T\ngiven: {a: 'integer(11, 99)'}\n"
SIZE = "{options: [{text: Big, when: a > 20}, {text: Small, when: a <= 20}]}"


@pytest.mark.parametrize(
    ("text", "kind", "said"),
    [
        (HALF + "steps: {h: {formula: a / 2, routes: [a * 0.8]}}\nask: [h]", "marking", "a * 0.8"),
        (HALF + "text: '![A plot](plot.png)'\nsteps: {h: a / 2}\nask: [h]", "page", "kind: image"),
        (HALF + "steps: {h: 'min(a, 20) / 2'}\nask: [h]", "guess", "'10' to 'h' is right on"),
        (HALF + f"steps: {{size: {SIZE}}}\nask: [size]", "guess", "'Big' to 'size' is right on"),
        (HALF + "steps: {h: {formula: a / 2, hint: 'It is {{ h }}.'}}\nask: [h]", "leak", "'h'"),
        (SKEW, "guess", "'No slope' is right on"),
    ],
    ids=["route", "image", "number", "choice", "hint", "screening"],
)
def test_what_would_pay_a_guess_or_mislead_is_found(report, text, kind, said):
    [finding] = report(text, draws=600)["findings"]
    assert finding["kind"] == kind
    assert said in finding["message"]


def test_a_fact_may_be_the_same_for_all(report):
    text = HALF + f"steps: {{size: {SIZE}}}\nask: [size: {{fact: true}}]"
    assert report(text, draws=200)["findings"] == []


LONG_WORKING = """
title: Long working
by: software
given: {a: 'integer(1, 5000)'}
steps: {terms: 'seq(1998) * min(a, 1000)', total: sum(terms)}
ask: [total]
"""


def test_long_working_has_fewer_keys_checked_but_is_searched_for_guesses_in_full(report):
    file = report(LONG_WORKING, draws=600)
    [measures], [finding] = file["exercises"], file["findings"]
    # A variant has 2,000 numbers, and four in five have the answer 1998 * 1999 / 2 * 1000.
    assert measures["draws"] == 600
    assert "only the first 50 variants" in measures["notes"][0]
    assert "'1.997e+09' to 'total' is right on" in finding["message"]
