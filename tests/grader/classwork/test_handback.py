import re
import zipfile
from pathlib import Path

import pytest
from byhand.grader.classwork.handback.upload_names import address_of

EXERCISE = """
title: Product
given: {a: 1234, b: 4321}
text: Multiply {{ a }} by {{ b }}.
steps: {product: a * b}
ask: [product]
"""
KEY = str(1234 * 4321)
MOODLE = "Zoë One_71_assignsubmission_file/a.yaml", "Sim Two_72_assignsubmission_file/a.yaml"
CANVAS = "onezoe_501_9001_a.yaml", "twosim_LATE_502_9002_a.yaml"
ANONYMOUS = "anon_aB3xZ_9001_a.yaml", "LATE_anon_40417_9002_a.yaml"
BRIGHTSPACE = "31-800 - Zoë One - Jan 5, 2026 915 AM/a.yaml", "32-800 - Sim Two - Jan 5 - a.yaml"


def answers(student, typed="7"):
    return f"student: {student}\nanswers: {{product: {{product: '{typed}'}}}}"


@pytest.fixture
def grade(byhand, write):
    write("product.yaml", EXERCISE)
    write("roster.csv", "id,name\ns1,Zoë One\ns2,Sim Two\ns3,Sim Absent\n")
    byhand("generate", "product.yaml", "--roster", "roster.csv", "--out", "hw")

    def grade(names, typed="7"):
        with zipfile.ZipFile("download.zip", "w") as archive:
            for student, name in zip(("s1", "s2"), names, strict=True):
                archive.writestr(name, answers(student, typed))
        byhand("grade", "hw", "download.zip")

    return grade


def packed():
    with zipfile.ZipFile("back.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def owners():
    return {name: re.search(r"· (s\d) ·", text)[1] for name, text in packed().items()}


@pytest.mark.parametrize(
    ("names", "first", "second"),
    [
        (
            MOODLE,
            "Zoë One_71_assignsubmission_file_feedback.html",
            "Sim Two_72_assignsubmission_file_feedback.html",
        ),
        (CANVAS, "onezoe_501_9001_feedback.html", "twosim_502_9002_feedback.html"),
        (ANONYMOUS, "anon_aB3xZ_9001_feedback.html", "anon_40417_9002_feedback.html"),
        (BRIGHTSPACE, "31-800 - Zoë One/feedback.html", "32-800 - Sim Two/feedback.html"),
        (("a.yaml", "b.yaml"), "s1.html", "s2.html"),
    ],
)
def test_each_page_is_named_for_the_system_it_came_from(byhand, grade, names, first, second):
    grade(names)
    assert byhand("handback", "hw", "--out", "back.zip").status == 0
    assert owners() == {first: "s1", second: "s2"}


@pytest.mark.parametrize(
    ("file", "lms", "user"),
    [
        ("HW1/A B_7_assignsubmission_file_/x_8_assignsubmission_file_y.yaml", "moodle", "7"),
        ("A B_7_assignsubmission_file_x_8_assignsubmission_file_y.yaml", "moodle", "7"),
        ("ab_7_90_work.zip/cd_8_91_a.yaml", "canvas", "7"),
        ("ab_7_90_x_8_assignsubmission_file_a.yaml", "canvas", "7"),
        ("7-90 - A B - Jan 5 - x_8_assignsubmission_file_a.yaml", "brightspace", "7"),
    ],
)
def test_a_name_that_the_student_chose_cannot_redirect_a_page(file, lms, user):
    assert address_of(file)[:2] == (lms, user)


def test_the_key_is_in_the_zip_only_on_request(byhand, grade):
    grade(CANVAS)
    for options, released in [([], False), (["--solutions"], True)]:
        byhand("handback", "hw", "--out", "back.zip", *options)
        assert [KEY in text for text in packed().values()] == [released] * 2


def test_an_appeal_by_email_goes_back_to_the_earlier_upload(byhand, write, grade):
    grade(MOODLE)
    byhand("grade", "hw", write("appeal.yaml", answers("s1", KEY)))
    byhand("handback", "hw", "--out", "back.zip")
    assert "1 of 1 point" in packed()["Zoë One_71_assignsubmission_file_feedback.html"]


def test_a_student_whom_the_upload_cannot_reach_is_named(byhand, write, grade):
    grade(MOODLE)
    byhand("grade", "hw", write("late.yaml", answers("s3")))
    run = byhand("handback", "hw", "--out", "back.zip")
    assert (run.status, sorted(owners().values())) == (1, ["s1", "s2"])
    assert "attach it to: s3." in run.out
    assert byhand("handback", "hw", "--out", "back.zip", "--lms", "none").status == 0
    assert owners()["s3.html"] == "s3"


def test_one_uploader_never_gets_two_students_pages(byhand, grade):
    grade([f"Unknown Name_71_assignsubmission_file/{name}.yaml" for name in "ab"])
    assert byhand("handback", "hw", "--out", "back.zip").status == 2
    assert not Path("back.zip").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "download.zip"], "holds something else"),
        (["--out", "roster.csv"], "ends in .zip"),
        (["--out", "back.zip", "--lms", "canvas"], "download of the submissions"),
    ],
)
def test_a_refusal_names_its_cause_and_harms_no_file(byhand, grade, options, cause):
    grade(MOODLE)
    before, run = Path("download.zip").read_bytes(), byhand("handback", "hw", *options)
    assert (run.status, Path("download.zip").read_bytes()) == (2, before)
    assert cause in run.err


def test_a_page_for_canvas_reads_as_text_and_as_a_page(byhand, write, grade, page):
    grade(CANVAS, typed="--><h6>x</h6>")
    byhand("handback", "hw", "--out", "back.zip")
    text = packed()["onezoe_501_9001_feedback.html"]
    assert text.splitlines()[1] == "You scored 0 of 1."
    page.goto(write("renamed.html", text).as_uri())
    assert "Zoë One" in page.inner_text(".who")
    assert page.evaluate("document.compatMode") == "CSS1Compat"
    assert page.locator("h6").count() == 0


def test_the_downloads_own_name_is_no_students_address(byhand, grade):
    with zipfile.ZipFile("submissions_2026_01_05.zip", "w") as archive:
        for student, name in zip(("s1", "s2"), MOODLE, strict=True):
            archive.writestr(name, answers(student))
    byhand("grade", "hw", "submissions_2026_01_05.zip")
    assert byhand("handback", "hw", "--out", "back.zip").status == 0
    assert owners()["Sim Two_72_assignsubmission_file_feedback.html"] == "s2"


@pytest.mark.parametrize(
    ("title", "own"), [("HW_1_2026", "a.yaml"), ("HW", "a_8_assignsubmission_file_a.yaml")]
)
def test_a_blackboard_download_is_taken_for_no_other(byhand, grade, title, own):
    grade([f"{title}_{student}_attempt_2026-01-05-09-15-00_{own}" for student in ("s1", "s2")])
    assert byhand("handback", "hw", "--out", "back.zip").status == 0
    assert owners() == {"s1.html": "s1", "s2.html": "s2"}


def test_solutions_that_never_went_out_hold_up_no_later_work(byhand, grade):
    grade(MOODLE)
    assert byhand("handback", "hw", "--out", "b.zip", "--solutions", "--lms", "canvas").status == 2
    grade(MOODLE, typed=KEY)
    assert byhand("grade", "hw", "--json").json()["students"]["s1"]["score"] == 1


@pytest.mark.parametrize(
    ("command", "status"), [("handback hw --out back.zip", 1), ("post hw --feedback", 0)]
)
def test_those_whose_marks_wait_for_a_person_are_named(byhand, write, command, status):
    write("product.yaml", EXERCISE.replace("[product]", "[product, {why: {manual: As it is.}}]"))
    write("roster.csv", "id\ns1\ns2\ns3\ns4\n")
    byhand("generate", "product.yaml", "--roster", "roster.csv", "--out", "hw")
    write("sent/a.yaml", answers("s1"))
    write("sent/b.yaml", "student: s2\nanswers: {product: {why: I multiplied.}}")
    write("sent/c.yaml", f"variant: 0000-0000\n{answers('s3')}")
    byhand("grade", "hw", "sent")
    run = byhand(*command.split())
    assert "no feedback yet for s2, whose written answers wait for a score" in run.err
    assert "no feedback yet for s3, whose work needs attention" in run.err
    assert (run.status, "s1" in run.err, "s4" in run.err) == (status, False, False)
    assert command.startswith("post") or list(packed()) == ["s1.html"]
