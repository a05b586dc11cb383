"""With every catalogue entry in Cyrillic letters, any English that is left shows."""

import json
import re
import shutil
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import pytest
from byhand.exercises import load_set
from byhand.grader.exports.gradescope import autograder
from byhand.grader.web.app import create_app
from byhand.grader.web.site import Site
from pypdf import PdfReader

SCHEDULE = "due: 2099-03-01 17:00\ntime_zone: UTC\nlate: {deduct: 2.5%, per: day, days: 2}\n"
# The same in every language: symbols, functions, and names that are typed or saved.
SYMBOLS = """SST SSM SSE MSM MSE DFFITS DFBETAS OLS PCR outer identity sqrt max min mean sum inv det
abs len hat bar diag UTC yaml student assignment variant answers"""
ANSWERS = """\
student: v001
answers:
  sums-of-squares: {x_mean: "1,5", y_mean: "(", slope: "2 3", fitted: [1], nothing: 2}
  f-ratio: {df_model: 99, ms_model: 1, decision: "?"}
  hat-values: {high_leverage: a}
"""


def visible(markup):
    unseen = r"<(script|style|annotation)\b.*?</\1>|<!--.*?-->|\\\(.*?\\\)|\\\[.*?\\\]"
    markup = re.sub(unseen, " ", markup, flags=re.DOTALL)
    spoken = re.findall(r'(?:aria-label|alt|title|data-label)="([^"]*)"', markup)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *spoken]))


def english_in(text):
    exercises = load_set("core").exercises
    names = " ".join([SYMBOLS, *(name for e in exercises for name in (e.id, *e.graph))])
    text = re.sub(r"\b[0-9a-f]{4}-[0-9a-f]{4}\b", "", text)
    return set(re.findall("[A-Za-z]{3,}", text)) - set(re.findall("[A-Za-z]+", names))


def assert_translated(text):
    assert re.search("[а-я]{4}", text)
    assert english_in(text) == set()
    assert re.findall(r"\S*[0-9]\.[0-9]\S*", text) == []


@pytest.fixture
def pseudo(byhand, core_in, pseudo_translate):
    def generate(*options, more=""):
        core_in("ru", SCHEDULE + more)
        pseudo_translate()
        run = byhand(
            "generate", "hw.yaml", "--variants", 1, "--secret", "s", "--out", "out", *options
        )
        assert (run.status, "English" in run.err) == (0, False)
        Path("ru.po").unlink()  # The assignment must carry all that it needs.

    return generate


def test_the_search_finds_english():
    assert english_in(visible("<p title='x'>Save <b>$SSE$</b></p><script>let</script>")) == {"Save"}


def test_pages_feedback_and_check(pseudo, byhand, write):
    pseudo()
    write("in/answers.yaml", ANSWERS)
    byhand("grade", "out", "in")
    byhand("post", "out")
    pages = list(Path("out").rglob("*.html"))
    assert {"sheet.html", "v001.html", "hw-post.html"} <= {page.name for page in pages}
    assert any(page.parent.name == "feedback" for page in pages)
    for page in (page for page in pages if page.name != "report.html"):
        # A stray answer is named with the instructor's own words for it.
        text = page.read_text("utf-8")
        assert '<html lang="ru">' in text
        assert_translated(visible(text).replace("nothing", ""))
    sheet = Path("out/students/v001/sheet.html").read_text("utf-8")
    words = json.loads(re.search("const WORDS = (.*);", sheet)[1])
    assert_translated(re.sub(r"\{\w+\}", "", " ".join(map(" ".join, words.values()))))
    facts = json.loads(re.search('id="byhand-facts">(.*?)</script>', sheet)[1])
    said = [m for parts in facts.values() for part in parts.values() for m in part["mistakes"]]
    assert_translated(visible(" ".join(said)))
    assert_translated(Path("out/students/v001/answers.yaml").read_text("utf-8"))
    run = byhand("check", "in/answers.yaml", "--sheet", "out/students/v001/sheet.html")
    assert_translated((run.out + run.err).replace("nothing", ""))


def test_an_exam_as_pdf_and_word(pseudo):
    pseudo("--pdf", "--docx", more="exam: {minutes: 90, formula_sheet: true}\n")
    pdfs, documents = (list(Path("out").rglob(f"*.{ending}")) for ending in ("pdf", "docx"))
    assert (len(pdfs), len(documents)) == (4, 2)
    for path in pdfs:
        assert_translated(" ".join(page.extract_text() for page in PdfReader(path).pages))
    for path in documents:
        with ZipFile(path) as file:
            parts = [n for n in file.namelist() if re.search(r"word/(document|header|footer)", n)]
            assert_translated(visible(" ".join(file.read(name).decode() for name in parts)))


def test_the_exports(pseudo, byhand):
    pseudo()
    for form in ("moodle", "canvas", "qti21", "html"):
        run = byhand("export", form, "out", "--variants", 1, "--out", form)
        assert run.status == 0
        assert not re.search("[а-я]", run.out + run.err)
    assert_translated(visible(Path("html").read_text("utf-8")))
    moodle = " ".join(
        re.findall(r"CDATA\[(.*?)\]\]>", Path("moodle").read_text("utf-8"), re.DOTALL)
    )
    # What stands between a box's alternatives is Moodle's own syntax.
    assert_translated(visible(re.sub(r"\{\d+:[A-Z_]+:|%[\d.]+%|-?[\d.e-]+:[\d.e-]+", " ", moodle)))
    assert not re.search(r"\\\([^)]*\d\.\d", moodle)
    for form, shown in (
        ("canvas", r"<(?:mattext|description)[^>]*>([^<]*)"),
        ("qti21", r"(?s)<(?:itemBody|modalFeedback)[^>]*>(.*?)</(?:itemBody|modalFeedback)>"),
    ):
        with ZipFile(form) as file:
            xml = " ".join(file.read(name).decode() for name in file.namelist())
        text = " ".join(re.findall(shown, xml))
        assert_translated(visible(unescape(text) if form == "canvas" else text))


def test_gradescope(pseudo, byhand, write):
    pseudo()
    byhand("export", "gradescope", "out", "--out", "autograder.zip")
    shutil.unpack_archive("autograder.zip", "root/source")
    assert "babel==" in Path("root/source/requirements.txt").read_text("utf-8")
    assert Path("root/source/byhand/solutions/translation/locales/de-pages.po").exists()
    write("root/submission/answers.yaml", ANSWERS.replace(", nothing: 2", ""))
    write("root/submission_metadata.json", json.dumps({"users": [{"sid": "v001"}]}))
    autograder.run(Path("root"))
    results = json.loads(Path("root/results/results.json").read_text("utf-8"))
    texts = [f"{test['name']} {test['output']}" for test in results["tests"]]
    assert_translated(visible(" ".join([results["output"], *texts])))


def test_the_servers_pages(pseudo):
    pseudo()
    site = Site(Path("out"), None, None, ())
    try:
        [served], client = site.assignments(), create_app(site).test_client()
        path = f"/a/{served.key}"
        headers = {
            "Authorization": f"Bearer {served.tokens()['v001']}",
            "Accept": "application/json",
        }
        shell = client.get(path).text
        assert "Савед." in client.get(re.search('script src="(.*?)"', shell)[1]).text
        sheet = client.get(f"{path}/sheet", headers=headers).json
        edit = {"exercise": "f-ratio", "part": "df_model", "value": "99", "version": 1}
        body = {"variant": sheet["variant"], "exercise": "f-ratio", "edits": [edit]}
        checked = client.post(f"{path}/check", json=body, headers=headers).json
        refused = client.get(f"{path}/sheet", headers={"Accept": "application/json"}).json
        verdict = checked["verdicts"]["f-ratio"]["df_model"]["html"]
        for text in shell, sheet["html"], verdict, refused["error"]:
            assert_translated(visible(text))
        assert '<html lang="en">' in client.get("/instructor/sign-in").text
    finally:
        site.close()
