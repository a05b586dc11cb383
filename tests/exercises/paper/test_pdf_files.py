"""`generate --pdf` as an instructor runs it."""

import os
import re
import sys
from pathlib import Path

import pikepdf
import pytest
import typst
import yaml
from byhand.exercises.pdf import files as printing
from pypdf import PdfReader

ROSTER = "id,name,email\ns1,Zoë Dvořák,\ns2,Ольга Иванова,\ns3,Ann Lee,\n"
SLOPE = """
title: Standard error of a slope
given: {ms_residual: "decimal(2, 9, places=1)", sxx: "integer(20, 90)"}
text: A fitted line has $MSE$ = {{ ms_residual }} and $S_{xx}$ = {{ sxx }}.
steps: {se: sqrt(ms_residual / sxx)}
ask: [se]
"""


@pytest.fixture
def generate(byhand, write):
    write("roster.csv", ROSTER)
    write("slope.yaml", SLOPE)

    def generate(*options, out="hw", work="slope.yaml", status=0):
        arguments = ("--roster", "roster.csv", "--out", out, "--secret", "test")
        run = byhand("generate", work, *arguments, *options)
        assert run.status == status, run.err
        return run

    return generate


def pdfs(folder="hw"):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in Path(folder).rglob("*.pdf")}


def variant(student):
    answers = Path("hw/students", student, "answers.yaml").read_text(encoding="utf-8")
    return yaml.load(answers, yaml.BaseLoader)["variant"]


def test_sheet_key_and_marks_share_a_variant_and_its_data(generate, byhand, pages):
    generate("--pdf")
    key = byhand("key", "hw", "--json").json()["students"]["s1"]["slope"]
    (sheet, back), (solutions,) = map(
        pages, ["hw/students/s1/sheet.pdf", "hw/instructor/solutions/s1.pdf"]
    )
    given = key["given"]
    answer = f"{(given['ms_residual'] / given['sxx']) ** 0.5:.4f}"
    for text in (sheet, back, solutions):
        assert f"ZoëDvořák·s1·variant{variant('s1')}" in text
    for text in (sheet, solutions):
        assert f"MSE={given['ms_residual']:g}andSxx={given['sxx']:g}." in text
    assert answer in solutions
    assert answer not in sheet + back


def test_both_ends_of_a_printed_range_earn_the_mark(generate, byhand, write):
    generate("--pdf")
    text = PdfReader("hw/instructor/solutions/s1.pdf").pages[0].extract_text()
    low, high = re.search(r"(0\.\d+) to (0\.\d+)", text).groups()
    beyond = f"{float(high) * 1.2:.5f}"
    for answer, score in [(low, 1), (high, 1), (beyond, 0)]:
        write("in.yaml", f"student: s1\nanswers: {{slope: {{se: {answer}}}}}")
        assert byhand("grade", "hw", "in.yaml", "--json").json()["students"]["s1"]["score"] == score


@pytest.mark.parametrize("work", ["slope.yaml", "ridge", "ridge-trace"])
def test_each_student_starts_on_a_fresh_sheet_of_paper(generate, pages, work):
    generate("--pdf", work=work)
    expected = []
    for student, name in [("s1", "ZoëDvořák"), ("s2", "ОльгаИванова"), ("s3", "AnnLee")]:
        own = pages(f"hw/students/{student}/sheet.pdf")
        assert len(own) % 2 == 0
        for number, text in enumerate(own, 1):
            assert f"{name}·{student}·variant{variant(student)}" in text
            assert text.endswith(f"{number}of{len(own)}")
        expected += own
    assert pages("hw/instructor/class.pdf") == expected
    with pikepdf.open("hw/instructor/class.pdf", attempt_recovery=False) as whole:
        assert whole.check_pdf_syntax() == []


@pytest.mark.parametrize("options, size", [([], (595, 842)), (["--paper", "Letter"], (612, 792))])
def test_paper(generate, options, size):
    generate("--pdf", *options)
    boxes = [page.mediabox for name in pdfs() for page in PdfReader(Path("hw", name)).pages]
    assert {(round(box.width), round(box.height)) for box in boxes} == {size}


def test_paper_needs_pdf(generate):
    assert "--paper goes with --pdf" in generate("--paper", "letter", status=2).err


def test_the_same_bytes_again_and_whoever_else_is_in_the_class(generate, write):
    generate("--pdf", work="condition-number")
    generate("--pdf", work="condition-number", out="again")
    assert len(pdfs()) == 7
    assert pdfs() == pdfs("again")
    write("roster.csv", "id,name,email\ns3,Ann Lee,\n")
    generate("--pdf", work="condition-number", out="alone")
    assert pdfs("alone")["students/s3/sheet.pdf"] == pdfs()["students/s3/sheet.pdf"]


def test_a_run_without_pdf_deletes_only_what_is_out_of_date(generate, write):
    generate("--pdf")
    before = pdfs()
    assert "PDF" not in generate().err
    assert pdfs() == before
    assert "deleted 3 out-of-date PDFs" in generate("--redraw", "s2").err
    assert pdfs() == {n: pdf for n, pdf in before.items() if "s1" in n or "s3" in n}
    generate("--pdf")
    changed = {name for name, pdf in pdfs().items() if pdf != before[name]}
    assert changed == {name for name in before if "s2" in name or "class" in name}


def test_a_late_student_outdates_the_class_file_and_new_wording_everything(generate, write):
    generate("--pdf")
    write("roster.csv", ROSTER + "s4,Late Comer,\n")
    assert "deleted 1 out-of-date PDF." in generate().err
    assert not Path("hw/instructor/class.pdf").exists()
    write("slope.yaml", SLOPE.replace("A fitted line", "The line"))
    generate()
    assert not pdfs()


@pytest.mark.parametrize("package", ["typst", "pikepdf"])
def test_a_missing_package_is_named_before_anything_is_written(generate, monkeypatch, package):
    monkeypatch.setitem(sys.modules, package, None)
    said = generate("--pdf", status=2).err
    assert f"the extra 'pdf', for {package}." in said
    assert 'pip install ".[pdf]"' in said
    assert not Path("hw").exists()
    generate()


def test_a_name_that_no_font_has_is_reported(generate, write, monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda: fonts)
    write("roster.csv", ROSTER + "s4,王芳,\n")
    warning = generate("--pdf").err
    assert "U+738B" in warning
    assert "the PDFs of s4 show" in warning


def test_a_name_is_never_run(generate, write, pages):
    name = '#panic("x") \\"] $ // *b* @a <b> ` /*'
    quoted = name.replace('"', '""')
    write("roster.csv", f'id,name,email\ns1,"{quoted}",\n')
    generate("--pdf")
    assert name.replace(" ", "") in pages("hw/students/s1/sheet.pdf")[0]


def test_a_sheet_is_tagged_and_its_plot_and_formulas_have_descriptions(generate):
    generate("--pdf", work="condition-number")

    def elements(node):
        node = node.get_object()
        if isinstance(node, dict):
            yield node
            yield from elements(node["/K"]) if "/K" in node else ()
        elif isinstance(node, list):
            for child in node:
                yield from elements(child)

    root = PdfReader("hw/students/s1/sheet.pdf").root_object["/StructTreeRoot"]
    found = list(elements(root))
    described = [node for node in found if node.get("/S") in ("/Figure", "/Formula")]
    assert {"/Figure", "/Formula", "/TH"} <= {node.get("/S") for node in found}
    assert all(node["/Alt"] for node in described)


def test_the_table_for_paper_answers_is_written(generate):
    assert "answers.xlsx" in generate("--pdf").out
    assert Path("hw/instructor/answers.xlsx").is_file()


def test_workers_print_the_same_bytes_as_one_process(generate, monkeypatch):
    generate("--pdf")
    monkeypatch.setattr(printing, "_WORTH_SHARING", 2)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    generate("--pdf", out="shared")
    assert pdfs("shared") == pdfs() and len(pdfs()) == 7


def test_a_name_written_from_right_to_left_stays_left_of_the_id(generate, write):
    write("roster.csv", "id,name,email\n204,שרה כהן,\n")
    generate("--pdf")
    starts = {}

    def visit(text, matrix, text_matrix, *_):
        starts.setdefault("name" if "ש" in text else "id" if "204" in text else "", matrix[4])

    PdfReader("hw/students/204/sheet.pdf").pages[0].extract_text(visitor_text=visit)
    assert starts["name"] < starts["id"]
