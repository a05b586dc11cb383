"""What authors write, as it comes out on paper."""

import io
import json
import shutil
import subprocess
import unicodedata
from xml.etree.ElementTree import fromstring

import pytest
from byhand.exercises.load.library import library
from byhand.exercises.pdf.compiler import Typesetter
from byhand.exercises.pdf.maths import equation
from byhand.solutions.errors import ByhandError
from pypdf import PdfReader


def exercise(text, **keys):
    """JSON is YAML, and spares the tests a second kind of quoting."""
    parts = {"given": {"x": "3"}, "steps": {"y": "2 * x"}, "ask": ["y"]}
    return json.dumps({"title": "Test", "text": text, **parts, **keys})


def placed_words(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on the path")
    boxes = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, check=True)
    return fromstring(boxes.stdout).findall(".//{*}word")


def past_the_margin(words):
    # A4 is 595 points wide and its margins 57. Punctuation may hang a little way out.
    return [w.text for w in words if float(w.get("xMax")) > 543 or float(w.get("xMin")) < 52]


@pytest.mark.parametrize(
    "keys, options", [({}, []), ({"exam": {"formula_sheet": True}}, ["--large-print"])]
)
def test_every_library_exercise_prints_within_the_margins(byhand, write, keys, options):
    write("all.yaml", json.dumps({"title": "All", "exercises": list(library()), **keys}))
    arguments = "--variants", 1, "--out", "hw", "--secret", "a", "--pdf", *options
    run = byhand("generate", "all.yaml", *arguments)
    assert run.status == 0, run.err
    assert "font" not in run.err
    for path in ["hw/students/v001/sheet.pdf", "hw/instructor/solutions/v001.pdf"]:
        words = placed_words(path)
        text = "".join(word.text or "" for word in words)
        assert [n for n in range(1, len(library()) + 1) if f"{n}(a)" not in text] == []
        assert "\\" not in text
        assert "Co" not in set(map(unicodedata.category, text))
        assert past_the_margin(words) == []


@pytest.mark.parametrize(
    "written, shown",
    [
        ('#read("page.typ")', '#read("page.typ")'),
        ('#import "@preview/x:1.0.0": *', '#import"@preview/x:1.0.0":*'),
        ('a"); panic("b', 'a");panic("b'),
        ("C:\\data\\u{41} // not a comment", "C:\\data\\u{41}//notacomment"),
        ('`") + panic() + ("`', '")+panic()+("'),
        ('```\n#panic("x") \\\n```', '#panic("x")\\'),
        (r"$\text{\#panic(1)}$", "#panic(1)"),
        (r"$\#read(x) ; \$ /* \& \backslash$", "#read(x);$/∗&"),
        (r"$\operatorname{panic}(1)$", "panic(1)"),
        ("<b>x</b> &amp; &nbsp;y", "<b>x</b>&y"),
        ("[notes](https://example.org/a)", "notes(https://example.org/a)"),
        ("3. one\n4. two\n   - deep", "3.one4.two•deep"),
        ("| a | b |\n|---|--:|\n| $x$ | {{ x }} |", "abx3"),
        ("> *quoted*\n\n---\n\n# Head", "quotedHead"),
    ],
)
def test_text_stays_text(printed, written, shown):
    for text in printed(exercise(written)):
        assert shown in text


def test_titles_labels_and_plots_stay_text(printed):
    code = '"); #panic("x") ]'
    plot = {"kind": "scatter", "x": "[1, 2]", "y": "[x, 1]", "alt": code, "x_label": code}
    ask = [{"y": {"label": code}}]
    sheet, _ = printed(exercise("{{ x }}", title=code, ask=ask, plots={"p": plot}))
    # The heading of the set and of the exercise, the axis, and the label.
    assert sheet.count(code.replace(" ", "")) == 4


def test_wide_and_long_things_are_whole_and_on_the_page(printed):
    numbers = [10_000 + 7 * at for at in range(300)]
    terms = " + ".join(f"x_{{{at}}}" for at in range(40))
    text = f"{{{{ table(v) }}}}\n\n$${terms}$$\n\n```\n{'word ' * 30}end\n```"
    sheet, _ = printed(exercise(text, given={"x": "3", "v": numbers}))
    assert [number for number in numbers if str(number) not in sheet] == []
    assert "x39" in sheet
    assert past_the_margin(placed_words("hw/students/v001/sheet.pdf")) == []


def test_a_statement_or_a_part_longer_than_a_page_is_whole(printed):
    text = "\n\n".join(f"Paragraph {at}." for at in range(120))
    sheet, solutions = printed(exercise(text, given={"x": list(range(1, 201))}))
    assert all(f"Paragraph{at}." in sheet for at in range(120))
    assert all(f"Entry{at}" in text for at in range(1, 201) for text in (sheet, solutions))


def test_a_long_first_statement_starts_under_the_title(printed, pages):
    printed(exercise("\n\n".join(f"Paragraph {at}." for at in range(60))))
    for path in ["hw/students/v001/sheet.pdf", "hw/instructor/solutions/v001.pdf"]:
        assert "Paragraph0." in pages(path)[0]


@pytest.fixture(scope="module")
def typesetter():
    return Typesetter("a4")


@pytest.mark.parametrize(
    "latex, typst",
    [
        (r"\frac{12.5}{n}", "frac(12.5, n)"),
        (r"\frac12", "frac(1, 2)"),
        (r"\frac 12", "frac(1, 2)"),
        (r"\frac{a}23", "frac(a, 2) 3"),
        ("x^23", "x^2 3"),
        ("x_ 12", "x_1 2"),
        (r"x^{23}_{(4)}", "x^23_((4))"),
        (r"\sqrt[3]{27}", "root(3, 27)"),
        (r"\sqrt 25", "sqrt(2) 5"),
        (r"\text{model 12}", '"model 12"'),
        (r"\mathbf{12}", "𝟏𝟐"),
        (r"\hat{\beta}_1 \le \bar y", "hat(beta)_1 <= macron(y)"),
        (r"X'X", "X'X"),
        (r"\overline{xy}", "overline(x y)"),
        (r"\sum_{i=1}^n \ln x", "sum_(i=1)^n ln x"),
        (r"\left(\frac{a}{b}\right)^2", "(a/b)^2"),
        (r"(\frac{a}{b})", r"\(a/b\)"),
        (r"\dfrac{a}{b}", "display(a/b)"),
        (r"\binom{n}{2}", "binom(n, 2)"),
    ],
)
def test_latex_gives_the_glyphs_of_the_same_formula_in_typst(typesetter, latex, typst):
    def glyphs(maths):
        pdf = typesetter.pdf(f"[${maths}$]", tagged=False)
        found = []

        def visit(text, matrix, text_matrix, font, size):
            found.extend((c, round(size, 1)) for c in text if not c.isspace())

        PdfReader(io.BytesIO(pdf)).pages[0].extract_text(visitor_text=visit)
        return found

    assert glyphs(equation(latex)) == glyphs(typst) != []


@pytest.mark.parametrize(
    "latex",
    [
        r"\begin{aligned} a &= b \\ &= c \end{aligned}",
        r"\begin{cases} 1 & \text{if } x \\ 0 \end{cases}",
        r"\begin{array}{c|c} 1 & \\ \hline & 2 \end{array}",
        r"\begin{bmatrix} \end{bmatrix}",
        r"{}^2 \sqrt{} \frac{}{} x_{} \text{} {}",
        r"\left. x \right| \left\| y \right\| \big( \left. \right.",
        r"\underbrace{a}_{b} \overbrace{c}^{d} \overset{!}{=} \xrightarrow{n} \vec{v} \tilde x",
        r"\boxed{x} \cancel{y} \phantom{z} \color{red} w \textbf{a} \hspace{3pt} \! \not= \not\ni",
        r"x'' x''' x'^2 a:b a;b 1,5 \% \_ \dots \lim_{n \to \infty} \int_0^1",
        r"\frac{\,}{\quad} \sqrt{\,} x_{\,} \begin{matrix} \, \\ \, & \, \end{matrix}",
        r"\begin{align} a \\ b \tag{2} \end{align}",
    ],
)
def test_unusual_latex_is_set(typesetter, latex):
    assert typesetter.pdf(f"[${equation(latex)}$]", tagged=False).startswith(b"%PDF")


def test_latex_that_reads_a_file_is_refused():
    with pytest.raises(ByhandError, match="cannot be read"):
        equation(r"\input{notes.txt}")


@pytest.mark.parametrize(
    "keys, said", [({}, "Anyoneoftheseisright:"), ({"tick": "all"}, "Allofthesearetobeticked:")]
)
def test_the_solution_says_whether_one_right_option_is_enough(printed, keys, said):
    options = [{"text": "Red", "when": True}, {"text": "Blue", "when": True}, "Dry"]
    _, solutions = printed(exercise("Colours", steps={"y": {"options": options, **keys}}))
    # It stands in the working, and again in the key.
    assert solutions.count(said) == 2
