"""The file is read back by Moodle's rules: whole weights, and the first match wins."""

import base64
import html
import re
from xml.etree import ElementTree

import pytest

BOX = re.compile(r"\{(\d*):([A-Z_]+):([^}]*)\}")
ALTERNATIVE = re.compile(r"(=|%([\d.]+)%)((?:&#|[^#])*)#?(.*)")


def questions(kind="cloze"):
    return ElementTree.parse("out").findall(f"question[@type='{kind}']")


def boxes(question):
    return BOX.findall(question.findtext("questiontext/text"))


def marked(box, typed):
    """The share of the box's marks, and its feedback."""
    _, kind, alternatives = box
    for alternative in alternatives.split("~"):
        _, percent, answer, said = ALTERNATIVE.fullmatch(alternative).groups()
        if kind == "NUMERICAL" and answer != "*":
            value, margin = map(float, answer.split(":"))
            fits = abs(typed - value) <= margin + 1e-14 * abs(value)
        else:
            fits = html.unescape(answer) in (typed, "*")
        if fits:
            return float(percent or 100) / 100, html.unescape(said)
    raise AssertionError(f"nothing matches {typed}")


def categories():
    return [entry.findtext("category/text") for entry in questions("category")]


def test_each_box_is_marked_as_the_sheet_says(fixed, export):
    fixed()
    export("moodle")
    [question] = questions()
    ratio, _, total, tiny, *_, size = boxes(question)
    assert [marked(ratio, x)[0] for x in (49 / 17, 2.8824, 2.88, 2.9, 2.89, 2.85, 3)] == [
        *(1, 1, 1),
        *(0.5, 0.5),
        *(0, 0),
    ]
    assert marked(ratio, 0.347) == (0, "Upside down: not b/a ~ #1 }")
    assert marked(ratio, 7) == (0, "Divide the first by the second.")
    assert [marked(total, x)[0] for x in (66, 66.01, 70)] == [1, 0, 0]
    assert [marked(tiny, x)[0] for x in (2.88e-5, 0)] == [1, 0]
    assert [marked(size, x)[0] for x in ("Over 1", "= over 2")] == [1, 1]
    assert marked(size, "Negative") == (0, "Both numbers are positive.")


def test_the_width_of_a_box_does_not_betray_a_short_key(fixed, export):
    fixed()
    export("moodle")
    for _, kind, alternatives in boxes(questions()[0]):
        if kind == "NUMERICAL":
            # Moodle stores each number as a float, and sizes the box for the longest of them.
            numbers = re.findall(r"[=%]([-+.\de]+):", alternatives)
            assert max(len(f"{float(number):.14g}") for number in numbers) >= 9


def test_a_direction_states_the_one_sign_that_it_takes(fixed, export):
    fixed("ask: [axis]")
    assert "Only one sign" in export("moodle")
    [question] = questions()
    text = question.findtext("questiontext/text")
    assert "entry 2 is negative" in text and "either sign" not in text
    for typed, shares in [((0, -0.945, 0.328), [1, 1, 1]), ((0, 0.945, 0.328), [1, 0, 1])]:
        assert [marked(*pair)[0] for pair in zip(boxes(question), typed, strict=True)] == shares


@pytest.mark.parametrize(
    ("entry", "settings", "shares"),
    [
        ("ask: [{ratio: {tolerance: {absolute: 0.1}}}]", "", {2.79: 1, 2.98: 1, 2.99: 0, 3: 0}),
        ("ask: [ratio]", "answers: {decimals: 1}", {2.9: 1, 2.88: 1, 3: 0, 2.7: 0}),
        (
            "ask: [ratio]",
            "credit: {imprecise: 0.8, mistake: 0.25, incorrect: 0.1}",
            {2.88: 1, 2.9: 0.8, 0.347: 0.25, 7: 0.1},
        ),
    ],
)
def test_the_sets_own_rules_are_carried(fixed, export, entry, settings, shares):
    fixed(entry, settings)
    export("moodle")
    [box] = boxes(questions()[0])
    assert {typed: marked(box, typed)[0] for typed in shares} == shares


MEANINGS = """
title: Meanings
given: {m: 1523.4, se: 0.8, t: 3}
text: The estimate is {{ m }} with standard error {{ se }}. Another has $t$ = {{ t }} on 10 df.
steps:
  ends: m + [-1, 1] * 1.96 * se
  p: 2 * t_tail(t, 10)
  tiny: 2 * t_tail(5 * t, 90)
  small: 2 * t_tail(t, 900)
  share: {formula: 100 * 137 / 1000, label: Percentage explained}
  ratio:
    formula: t * 0.9524
    mistakes: [{formula: t * 0.9667, say: Not that.}]
ask: [ends, p, tiny, small, share, ratio]
"""


def test_precision_follows_meaning(assign, export, write):
    write("meanings.yaml", MEANINGS)
    assign("meanings.yaml")
    assert "reads no bounds such as '< .001' for meanings/p," in export("moodle")
    text = questions()[0].findtext("questiontext/text")
    assert "(to at least 6 significant figures)" in text and "(to at least 3 decimal" in text
    lower, _, p, tiny, small, share, ratio = boxes(questions()[0])
    assert [marked(lower, x)[0] for x in (1521.83, 1520, 1522.08)] == [1, 0, 0]
    # R gives 2 * pt(-3, 10) = 0.01334 and 2 * pt(-3, 900) = 0.00277.
    assert [marked(p, x)[0] for x in (0.013, 0.01334, 0.01, 0.05)] == [1, 1, 0.5, 0]
    assert [marked(small, x)[0] for x in (0.003, 0)] == [1, 0] and marked(tiny, 0)[0] == 1
    assert [marked(share, x)[0] for x in (13.7, 0.137)] == [1, 0]
    # The key is 2.8572 and the mistake 2.9001, but 2.9 is the key rightly rounded.
    assert [marked(ratio, x)[0] for x in (2.9, 2.9001)] == [0.5, 0]


def test_fractional_points_keep_their_proportions(fixed, export):
    fixed("ask: [{ratio: {points: 0.5}}, {multiples: {points: 2}}]")
    assert "out of 2.5 marks" in export("moodle")
    assert [box[0] for box in boxes(questions()[0])] == ["3", "4", "4", "4"]


def test_only_a_question_that_needs_it_is_scaled_and_it_says_by_how_much(assign, export):
    assign("{use: ratio.yaml, ask: [axis]}", "{use: ratio.yaml, id: two, ask: [ratio, twice]}")
    assert "a multiple of the points for ratio." in export("moodle", "--variants", 1)
    scaled, whole = questions()
    assert "single box by 3 to get" in scaled.findtext("questiontext/text")
    assert [box[0] for box in boxes(whole)] == ["1", "1"]
    assert "On review" not in whole.findtext("questiontext/text")


def test_an_authors_text_stays_text(fixed, export):
    fixed("ask: [ratio]")
    export("moodle")
    [question] = questions()
    text = question.findtext("questiontext/text")
    assert len(boxes(question)) == 1 and "(y)" not in text
    assert r"Braces {1:SA:=x}, f(y) and \(a < b\)" in html.unescape(text)
    assert r"\frac{49}{17}" in question.findtext("generalfeedback/text")


def test_there_is_a_variant_for_each_student(assign, export):
    keys = assign("ratio.yaml")
    export("moodle", "--issued")
    assert categories() == ["$course$/top/set/ratio"]
    for question, own in zip(questions(), keys.values(), strict=True):
        given = own["ratio"]["given"]
        assert marked(boxes(question)[0], given["a"] / given["b"])[0] == 1
    export("moodle", "--issued", "--variants", 7)
    assert len({question.findtext("questiontext/text") for question in questions()}) == 7


def test_written_parts_become_essays_and_files_come_along(assign, export):
    keys = assign("written.yaml")
    assert "cannot mark written/rule and written/why" in export(
        "moodle", "--issued", "--variants", 1
    )
    [cloze], [essay] = questions(), questions("essay")
    assert len(boxes(cloze)) == 1 and float(essay.findtext("defaultgrade")) == 3
    assert "Because it balances." in essay.findtext("graderinfo/text")
    files = {file.get("name"): file for file in cloze.iter("file")}
    for name, file in files.items():
        assert f"@@PLUGINFILE@@{file.get('path')}{name}" in cloze.findtext("questiontext/text")
    given = keys["s1"]["written"]["given"]
    first_row = base64.b64decode(files["written.csv"].text).decode().splitlines()[1]
    assert first_row == f"{given['x'][0]:g},{given['y'][0]:g}"
    assert base64.b64decode(files["plot.png"].text).startswith(b"\x89PNG")


def test_a_pick_never_draws_one_exercise_twice(assign, export):
    among = ", ".join(f"{{use: ratio.yaml, id: {name}, ask: [ratio]}}" for name in "pqr")
    assign(f"{{pick: 2, from: [{among}]}}")
    export("moodle")
    assert categories() == ["$course$/top/set/p or r", "$course$/top/set/q"]
    assert len(questions()) == 9


def test_ticks_words_any_order_and_a_second_key(assign, export):
    assign("kinds.yaml")
    said = export("moodle")
    assert "Only ascending order" in said and "no slip in spelling" in said
    [question] = questions()
    ticks, word, lowest, highest, se, verdict = boxes(question)
    shares = [own.split("%")[1] for own in ticks[2].split("~")]
    assert ticks[1] == "MULTIRESPONSE" and shares == ["50", "50", *["-33.33333"] * 3]
    assert word[1] == "SHORTANSWER" and marked(word, r"a\*b <&> c")[0] == 1
    assert marked(word, "homoscedasticity") == (0, "That is equal spread.")
    assert marked(word, "skew") == (0, "Think of spread.")
    assert [marked(lowest, 2.5)[0], marked(highest, 7.5)[0], marked(lowest, 7.5)[0]] == [1, 1, 0]
    text = question.findtext("questiontext/text")
    assert "from the lowest value" in text and "any order" not in text
    assert [marked(se, x)[0] for x in (1.383, 2.28, 2.3, 1.8)] == [1, 1, 0.5, 0]
    assert [marked(verdict, x)[0] for x in ("Wide", "Narrow", "Nil")] == [1, 1, 0]
