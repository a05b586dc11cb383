import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

import pytest
from byhand.exercises import Student
from byhand.exercises.store import open_assignment
from byhand.exercises.variants.issue import enrol, redrawn


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("moodle nowhere --out out", "neither a file nor in the library"),
        ("moodle hw/students --out out", "no assignment here"),
        ("gradescope set.yaml --out out", "needs issued data"),
        ("moodle set.yaml --out out --issued", "needs issued data"),
        ("html hw --out out --issued", "leave out --issued"),
        ("moodle hw --out out --issued --fresh", "leave out --issued"),
        ("moodle hw --out out --secret other", "another secret"),
        ("moodle set.yaml --out set.yaml", "name another"),
        ("moodle hw --out hw", "this is a folder"),
        ("moodle hw --out hw/instructor/assignment.json", "part of the assignment"),
        ("html hw --out hw/students/s1/sheet.html", "part of the assignment"),
        ("moodle hw --out set.yaml", "would be lost"),
        ("html hw --out roster.csv", "would be lost"),
        ("canvas hw --out hw/students/s1/quiz.zip", "holds keys"),
        ("moodle hw --out roster.csv/out", "cannot write"),
        ("gradescope hw --out out --variants 3", "leave out --variants"),
        ("html hw --out out --variants 501", "at most 500"),
        ("blackboard hw --out out", "is not one of"),
    ],
)
def test_a_bad_call_changes_nothing(fixed, byhand, arguments, reason):
    fixed("ask: [ratio]")

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    run = byhand("export", *arguments.split())
    assert run.status == 2 and reason in run.err
    assert files() == before


@pytest.mark.parametrize("form", ["moodle", "canvas", "qti21", "html"])
def test_exporting_again_gives_the_same_file(assign, export, form):
    assign("{use: ratio.yaml, ask: [ratio, size]}")
    said = export(form, "--variants", 4)
    first = Path("out").read_bytes()
    export(form, "--variants", 4)
    assert Path("out").read_bytes() == first and "no follow-through" in said


def exported_text():
    if not is_zipfile("out"):
        return Path("out").read_text(encoding="utf-8")
    with ZipFile("out") as package:
        return "".join(package.read(name).decode() for name in package.namelist())


def exported_data():
    return {(int(a), int(b)) for a, b in re.findall(r"Divide (\d+) by (\d+)", exported_text())}


@pytest.mark.parametrize("form", ["moodle", "canvas", "qti21"])
def test_a_quiz_has_the_data_of_no_sheet_and_no_practice_page(assign, export, form):
    keys = assign("{use: ratio.yaml, ask: [ratio]}")
    issued = {tuple(own["ratio"]["given"].values()) for own in keys.values()}
    export("html")
    practice = exported_data()
    export(form)
    assert len(exported_data()) == 3 and exported_data().isdisjoint(issued | practice)
    export(form, "--issued")
    assert exported_data() == issued


def test_a_quiz_never_falls_back_on_issued_data(assign, export, byhand):
    few = "{use: ratio.yaml, id: few, given: {a: 'integer(46, 47)', b: 17}, ask: [ratio]}"
    assign(few)
    run = byhand("export", "moodle", "hw", "--out", "out")
    assert run.status == 2 and "Use --issued" in run.err
    assign(few, "{use: ratio.yaml, given: {a: 49, b: 17}}")
    said = export("moodle")
    assert "few is left out" in said and "The set fixes the data of ratio" in said
    assert exported_data() == {(49, 17)}


@pytest.mark.parametrize("form", ["moodle", "canvas", "qti21", "html"])
def test_a_set_is_exported_with_no_generate(assign, byhand, form):
    def data(*options):
        run = byhand("export", form, "ratio.yaml", "--variants", 5, "--out", "out", *options)
        assert run.status == 0, run.err
        return exported_data()

    before = set(Path().iterdir())
    assert len(data()) == 5 and data() != data()
    assert data("--secret", "one") == data("--secret", "one")
    assert set(Path().iterdir()) == before | {Path("out")}


def test_a_folder_named_after_a_built_in_set_is_the_folder(assign, byhand):
    assert byhand("export", "moodle", "f-ratio", "--out", "out").status == 0
    assert exported_text().count('type="cloze"') == 20
    assign("ratio.yaml")
    Path("hw").rename("f-ratio")
    assert byhand("export", "moodle", "f-ratio", "--out", "out").status == 0
    assert len(exported_data()) == 3


def test_shared_data_are_printed_in_each_question(assign, export):
    follower = "{use: ratio.yaml, id: again, data: ratio, ask: [total]}"
    keys = assign("{use: ratio.yaml, ask: [ratio]}", follower)
    assert "those of again print their own" in export("moodle", "--issued")
    text, given = Path("out").read_text(encoding="utf-8"), keys["s1"]["ratio"]["given"]
    assert text.count(f"Divide {given['a']} by {given['b']}") == 2
    assert text.count("Use the data printed here") == 3


@pytest.mark.parametrize("form", ["moodle", "canvas", "qti21"])
def test_authors_text_stays_text_in_well_formed_xml(assign, export, write, form):
    awkward = 'a]]> "b" <c> & d'
    option = f"{{text: '{awkward}', when: x > 0}}"
    write(
        "odd.yaml",
        f"title: '{awkward}'\ngiven: {{x: 2}}\ntext: '{awkward}'\n"
        f"steps:\n  y: {{formula: 3 * x, label: '{awkward}', hint: '{awkward}'}}\n"
        f"  z: {{options: [{option}, other]}}\nask: [y, z]",
    )
    assign("odd.yaml", settings=f"instructions: '{awkward}'")
    export(form)
    if form == "moodle":
        documents = [Path("out").read_bytes()]
    else:
        with ZipFile("out") as package:
            documents = list(map(package.read, package.namelist()))
    text = "".join("".join(ElementTree.fromstring(xml).itertext()) for xml in documents)
    # Moodle and Canvas hold HTML as text, so theirs is escaped once more.
    assert (text if form == "qti21" else unescape(text)).count(awkward) >= 3
    assert form == "qti21" or "<c>" not in text


@pytest.mark.parametrize("form", ["moodle", "canvas", "qti21", "html"])
def test_a_hidden_given_reaches_no_page(assign, byhand, form):
    assert byhand("export", form, "kinds.yaml", "--out", "out").status == 0
    assert "Variance 25" in exported_text() and "918273" not in exported_text()


FEW = """
title: Few
given: {a: 'integer(101, 112)'}
text: The number is {{ a }}.
steps: {square: a * a}
ask: [square]
"""


@pytest.mark.parametrize(("form", "variants"), [("html", 4), ("moodle", 4), ("html", 20)])
def test_later_draws_avoid_the_data_that_were_exported(assign, export, write, form, variants):
    write("few.yaml", FEW)
    assign("few.yaml")
    export(form, "--variants", variants)
    published = set(re.findall(r"The number is\D{0,60}(1\d\d)", exported_text()))
    assert len(published) == min(variants, 9)
    write("roster.csv", "id\n" + "".join(f"s{number}\n" for number in range(1, 9)))
    assign("few.yaml")
    assignment = open_assignment("hw")
    later = [
        *assignment.students.values(),
        *redrawn(assignment, ["s1", "s2"]).students.values(),
        *enrol(assignment, [Student("visitor")]),
    ]
    assert published.isdisjoint(own.variants["few"].given["a"] for own in later)


def test_a_practice_page_never_has_a_students_numbers_with_another_story(assign, export, write):
    write("few.yaml", FEW.replace("given:", "stories: [{who: Al}, {who: Bo}, {who: Cy}]\ngiven:"))
    issued = {str(own["few"]["given"]["a"]) for own in assign("few.yaml").values()}
    export("html", "--variants", 30)
    published = set(re.findall(r"The number is\D{0,60}(1\d\d)", exported_text()))
    assert published == {str(a) for a in range(101, 113)} - issued


def test_stories_are_variants_where_no_number_is_drawn(byhand, write):
    stories = "stories: [{a: 101}, {a: 102}, {a: 103}]"
    write("few.yaml", FEW.replace("given: {a: 'integer(101, 112)'}", stories))
    assert byhand("export", "moodle", "few.yaml", "--out", "out", "--secret", "s").status == 0
    assert set(re.findall(r"The number is\D{0,60}(1\d\d)", exported_text())) == {
        "101",
        "102",
        "103",
    }


def test_canvas_has_twenty_variants_for_a_large_class_unless_asked(assign, export, write):
    write("roster.csv", "id\n" + "".join(f"s{number}\n" for number in range(25)))
    assign("{use: ratio.yaml, ask: [ratio]}")
    for options, count in ([], 20), (["--variants", 22], 22):
        export("canvas", *options)
        assert exported_text().count("<item ") == count
