"""Sets in German and Spanish, and an instructor's own catalogue."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from byhand.exercises import Student, issue, key_json, load_set
from byhand.exercises.handouts.hands import hands
from byhand.exercises.handouts.issued_pages import IssuedPages
from byhand.exercises.load.translated import check_catalogue
from byhand.exercises.present.math_text import math_text
from byhand.grader import mark_class
from byhand.grader.reading import read_cell, read_cells
from byhand.solutions.translation import Language, message_key, speaking
from byhand.solutions.translation.catalogues import packaged, packaged_catalogue
from byhand.solutions.translation.numbers import printed_numbers

from .marked_sentences import marked_sentences

GERMAN = Language("de")
LATER = "breusch-pagan"
OWN = """\
title: Soil
stories:
  - {place: the north field}
given:
  a: 1.234
  b: 1234
  kinds: [sand, clay]
text: In {{ place }}, $a = {{ a }}$ and there are {{ kinds }}.
steps:
  small: {formula: a, label: Small}
  large: {formula: b, label: Large}
  first: {formula: "sort(kinds)[1]", label: First kind}
  agrees:
    label: Agrees
    options: [{text: "Yes", when: true}, {text: "No"}, {text: Maybe}]
  biggest: {formula: "[a, b] == b", options: Case, label: Biggest}
ask: [small, large, first, agrees, biggest]
"""
OWN_IN_GERMAN = {
    "Yes": "Ja",
    "No": "Nein",
    "Maybe": "Vielleicht",
    "sand": "Sand",
    "clay": "Ton",
    "the north field": "dem Nordfeld",
}


def catalogue(translations):
    return "".join(f'msgid "{old}"\nmsgstr "{new}"\n\n' for old, new in translations.items())


def issued_to(path, count=1):
    return issue(load_set(path), [Student(f"s{n}") for n in range(count)], secret="s").assignment


def solution_of(assignment):
    hand = next(hands(assignment))
    with speaking(assignment.problem_set.language):
        return IssuedPages(assignment).solution(hand, hand.problems()).decode()


@pytest.mark.parametrize("code", ["de", "es"])
def test_the_catalogues_hold_every_marked_sentence(code):
    """If this fails, run marked_sentences.py and fill in the empty entries."""
    marked = {message_key(forms[0], context or "") for forms, context in marked_sentences()}
    assert marked == set(packaged(code, "pages"))
    for domain in ("pages", "exercises"):
        check_catalogue(packaged_catalogue(code, domain), domain)


@pytest.mark.parametrize("code", ["de", "es"])
def test_core_is_wholly_translated(byhand, core_in, code):
    core_in(code)
    assert byhand("translate", "hw.yaml").out == f"Wrote {code}.po, with 0 texts to translate.\n"


def test_english_needs_no_locale_library(tmp_path):
    program = (
        "import sys; from byhand.grader.cli import main\n"
        "main(['generate', 'f-ratio', '--variants', '1', '--out', 'o'], standalone_mode=False)\n"
        "assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_languages_share_a_process_and_the_same_numbers(core_in):
    assignments = [issued_to(core_in(code)) for code in ("en", "de", "es")]
    assert assignments[0].students == assignments[1].students == assignments[2].students
    english, german, spanish = alone = list(map(solution_of, assignments))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(solution_of, assignments * 2)) == alone * 2
    assert "Steigung" in german
    assert "Pendiente" in spanish
    assert not re.search(r"Steigung|Pendiente|<mn>\d+,", english)
    assert re.findall(r"<mn>(.*?)<", english.replace(".", ",")) == re.findall("<mn>(.*?)<", german)


def test_a_notation_follows_the_translation(core_in):
    text = load_set(core_in("de", "notation: fox\n")).exercises[0].text
    assert r"Gesamtquadratsumme $\mathit{TSS}$" in text


def test_lists_with_decimal_commas_are_unambiguous():
    with speaking(GERMAN):
        assert printed_numbers("1.5, -2, 3, 0.25") == "1,5; −2; 3; 0,25"
        assert math_text(r"F(2, 15) = (0.5,\ {-1.25})") == "F(2; 15) = (0,5; -1,25)"
        assert math_text(r"\begin{bmatrix} 1 & 0.5 \\ 2 & 3 \end{bmatrix}") == "[1; 0,5 | 2; 3]"
        for typed in ("1,5; 2,25", "[1,5; 2,25]", "1,5 und 2,25", "1,5 2,25", "(1,5, 2,25)"):
            assert [cell.readings[0].value for cell in read_cells(typed, (2,))] == [1.5, 2.25]
        assert {reading.value for reading in read_cell("1.250").readings} == {1.25, 1250}
    assert [reading.value for reading in read_cell("1.250").readings] == [1.25]


def printed_key(page):
    """The boxes of a solution page's key, as a student would copy them."""
    return re.findall(r'<div class="value">(.*?)(?: <small>|</div>)', page)


@pytest.mark.parametrize("code", ["de", "es"])
def test_a_copied_key_earns_full_marks(core_in, code):
    assignment, answers = issued_to(core_in(code), 8), {}
    for name in assignment.students:
        boxes = iter(printed_key(solution_of(assignment.only([name]))))
        key = key_json(assignment, [name])["students"][name]

        def typed(value, boxes=boxes):
            return f"[{'; '.join(map(typed, value))}]" if isinstance(value, list) else next(boxes)

        answers[name] = {
            e: {p: typed(own["value"]) for p, own in key[e]["parts"].items()} for e in key
        }
    assert "," in answers["s0"]["ridge"]["ols"]
    for marks in mark_class(assignment, answers).values():
        assert {part.verdict for part in marks.parts()} == {"correct"}


def test_a_copied_key_passes_the_offline_check(byhand, core_in, page):
    core_in("de")
    byhand("generate", "hw.yaml", "--variants", 1, "--secret", "s", "--out", "out")
    key = printed_key(Path("out/instructor/solutions/v001.html").read_text("utf-8"))
    page.goto(Path("out/students/v001/sheet.html").resolve().as_uri())
    numbers = [text for text in key if re.fullmatch("[−0-9,]+", text)]
    page.locator(".part input[type=text]").evaluate_all(
        "(all, texts) => all.forEach((box, at) => {"
        " box.value = texts[at]; box.dispatchEvent(new Event('input')); })",
        numbers,
    )
    for section in page.locator("section[data-exercise]").all():
        section.locator(".check").click()
        section.locator(".summary", has_text="richtig").wait_for()
    verdicts = page.locator(".part[data-form=number] .verdict").all_inner_texts()
    assert set(verdicts) == {"✓ Richtig."}


@pytest.fixture
def own_set(write):
    write("soil.yaml", OWN)
    write("de.po", catalogue(OWN_IN_GERMAN))
    return lambda code: write("hw.yaml", f"language: {code}\nexercises: [soil.yaml]\n")


def test_an_own_exercise_is_translated_and_marked_alike(own_set):
    english, german = (issued_to(own_set(code), 6) for code in ("en", "de"))
    page = solution_of(german)
    assert "In dem Nordfeld" in page
    assert "Sand und Ton" in page
    # Clay comes before sand, though Ton comes after Sand.
    assert printed_key(page) == ["1,234", "1234", "Ton", "Ja", "Fall 2"]
    for small, large, first, agrees, biggest in (
        printed_key(page),
        ("1.234", "1.234", "clay", "yes", "Case 2"),
        ("1,234", "1 234", "der Ton", "ja", "2"),
    ):
        typed = dict(small=small, large=large, first=first, agrees=agrees, biggest=biggest)  # noqa: C408
        assert mark_class(german, {"s0": {"soil": typed}})["s0"].score == 5
    by_letter = {name: {"soil": {"agrees": "a"}} for name in english.students}
    scores = [[m.score for m in mark_class(own, by_letter).values()] for own in (english, german)]
    assert scores[0] == scores[1]
    assert mark_class(german, {"s0": {"soil": {"agrees": "nein"}}})["s0"].score == 0


def test_thousands_and_decimals_on_the_offline_check(byhand, own_set, page):
    own_set("de")
    byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    page.goto(Path("out/students/v001/sheet.html").resolve().as_uri())
    page.fill('[name="soil/small"]', "1,234")
    page.fill('[name="soil/large"]', "1.234")
    page.click(".check")
    page.locator(".summary", has_text="Von 5 Teilen: 2 richtig, 3 leer.").wait_for()


def test_a_change_of_language_keeps_the_marks_of_earlier_answers(byhand, own_set, write):
    answers = "{small: '1,234', large: 1234, first: Ton, agrees: Ja, biggest: Fall 2}"
    write("in/a.yaml", f"student: v001\nanswers:\n  soil: {answers}\n")
    for code in ("de", "es", "en"):
        own_set(code)
        assert byhand("generate", "hw.yaml", "--variants", 1, "--out", "out").status == 0
        parts = byhand("grade", "out", "in", "--json").json()["students"]["v001"]["exercises"]
        assert {part["verdict"] for part in parts["soil"].values()} == {"correct"}


def test_what_is_still_in_english_is_said_and_can_be_filled_in(byhand, write):
    write("hw.yaml", f"language: de\nexercises: [f-ratio, {LATER}]\n")
    for command in (
        ("generate", "hw.yaml", "--variants", 1, "--out", "out"),
        ("lint", "hw.yaml", "--draws", 20),
    ):
        run = byhand(*command)
        assert re.search(
            rf"still in English: \d+ texts, in {LATER} ", " ".join((run.out + run.err).split())
        )
    title = load_set(LATER).title
    byhand("translate", "hw.yaml")
    text = Path("de.po").read_text("utf-8")
    write("de.po", text.replace(f'"{title}"\nmsgstr ""', f'"{title}"\nmsgstr "Größe"'))
    byhand("translate", "hw.yaml", "--all")
    assert 'msgstr "Entscheidung"' in Path("de.po").read_text("utf-8")
    byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    assert "2. Größe" in Path("out/students/v001/sheet.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "text", "message"),
    [
        ("klingon", "", "hw.yaml, line 1: 'klingon' is not a language's code"),
        ("../de", "", "is not a language's code"),
        ("de", "msgid Save\nhello", "de.po, line"),
        ("de", 'msgid "Hint"\nmsgstr Tipp', "de.po, line 2: this line is not"),
        (
            "de",
            catalogue({"Hint": "Tipp", "Check": "Prüfen"}) + catalogue({"Hint": "Hinweis"}),
            "de.po, line 7: this text has another translation on line 1",
        ),
        ("de", catalogue({"Due: {time}": "Abgabe"}), "line 1: this translation needs {time}"),
        ("de", catalogue({"Decision": "{{ f_ratio }}"}), "has {{ f_ratio }}, which the English"),
    ],
)
def test_a_bad_language_or_catalogue_is_refused(byhand, write, language, text, message):
    write("hw.yaml", f"language: {language}\nexercises: [f-ratio]\n")
    write("de.po", text)
    run = byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    assert (run.status, message in run.err) == (2, True), run.err


@pytest.mark.parametrize(
    "other",
    [
        'msgid "Hint"\nmsgstr "Wink"\n\n',
        'msgid "Hint"\nmsgstr ""\n\n',
        '#, fuzzy\nmsgid "Hint"\nmsgstr "Rat"\n\n',
        'msgctxt "soil"\nmsgid "Hint"\nmsgstr "Rat"\n\n',
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_repeat_that_leaves_no_doubt_loses_no_translation(byhand, write, other, order):
    write("hw.yaml", "language: de\nexercises: [f-ratio]\n")
    write("de.po", "".join([catalogue({"Hint": "Wink"}), other][::order]))
    for _ in range(2):
        assert dict(load_set("hw.yaml").language.own)["Hint"] == ("Wink",)
        assert byhand("translate", "hw.yaml").status == 0


PLOTTED = """\
title: Plots
given: {x: [0.1, 0.2, 0.3], y: [1, 3, 2], soil: [sand, clay, sand]}
plots:
  both: {kind: scatter, x: x, y: y, group: soil, alt: Points}
  left: {kind: residuals, x: x, y: y, alt: Points}
steps: {total: sum(y)}
ask: [total]
"""


def test_a_plot_is_translated_and_keeps_the_order_of_its_groups(own_set, write):
    write("soil.yaml", PLOTTED)
    texts = {}
    for code in ("en", "de"):
        assignment = issued_to(own_set(code))
        with speaking(assignment.problem_set.language):
            *_, both, left = next(hands(assignment)).problems()[0].statement
            texts[code] = both.panels[0].names, left.image("svg").decode()
    assert (texts["en"][0], texts["de"][0]) == (["clay", "sand"], ["Ton", "Sand"])
    assert re.search(r"(?s)>0\.2\d*<.*>Residual<", texts["en"][1])
    assert re.search(r"(?s)>0,2\d*<.*>Residuum<", texts["de"][1])


def test_worker_processes_speak_the_language(byhand, write, monkeypatch):
    monkeypatch.setattr("byhand.exercises.io.parallel._WORTH_SHARING", 2)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("byhand.exercises.handouts.folder.CHUNK", 1)
    write("hw.yaml", "language: es\nexercises: [f-ratio]\n")
    byhand("generate", "hw.yaml", "--variants", 2, "--out", "out")
    assert "Guardar respuestas" in Path("out/students/v002/sheet.html").read_text("utf-8")


def test_a_translation_stays_text(byhand, write):
    write("hw.yaml", "language: de\nexercises: [f-ratio]\n")
    write("de.po", catalogue({"Save answers": "<i>A</i>", "Hint": "</script><i>B</i>"}))
    byhand("generate", "hw.yaml", "--variants", 1, "--out", "out")
    page = Path("out/students/v001/sheet.html").read_text("utf-8")
    assert "&lt;i&gt;A" in page
    assert "<i>" not in page
