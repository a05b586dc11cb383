"""Making and changing a course through its pages, with the folder as the truth."""

import io
import zipfile

import pytest
from byhand.exercises import load_set
from byhand.exercises.store import open_assignment
from byhand.grader.web.course import sets

from .conftest import ROSTER

SET = """\
# Set in the second week.
title: Homework 1
exercises:
  - use: f-ratio  # The example from the lecture.
    given: {n: 20, k: 2, ss_model: 617.280, ss_residual: 85, f_critical: 3.59}
  - pick: 1
    from: [{use: ridge, points: 4}, {use: pcr, points: 4}]
"""
SMALL = "title: Homework 1\nexercises: [f-ratio]\n"


@pytest.fixture
def issued(desk):
    (desk.course / "roster.csv").write_text(ROSTER, encoding="utf-8")
    desk.write_set(SMALL)
    assert "Issued to 2 students." in desk.edit("sets/hw1", then="issue").words
    desk.key = desk.room.site.assignments()[0].key
    return desk


def test_the_form_changes_only_what_was_changed(desk):
    path = desk.write_set(SET)
    times = {"due": "2099-03-01T17:00", "time_zone": "Europe/Berlin", "solutions": "after_due"}
    late = {"deduct": "12.5", "per": "day", "days": "3"}
    words = {"title": "No: 010", "instructions": "Use $\\tau$.\r\n\r\n- yes"}
    desk.edit("sets/hw1", points=["3", "2.5"], up=1, checks="0", **times, **late, **words)
    text, saved = path.read_text(encoding="utf-8"), load_set(path)
    assert all(kept in text for kept in ("# Set in the", "# The example from", "617.280"))
    assert {e.id: round(e.points, 9) for e in saved.exercises} == {
        "ridge": 2.5,
        "pcr": 2.5,
        "f-ratio": 3,
    }
    assert (saved.title, saved.instructions.strip()) == ("No: 010", "Use $\\tau$.\n\n- yes")
    assert saved.schedule.solutions.isoformat() == "2099-03-04T17:00:00+01:00"
    assert (saved.schedule.late.share(90_000), saved.schedule.checks) == (0.25, 0)


def test_a_refused_form_keeps_the_typing_and_the_course(issued):
    before = issued.files()
    refused = issued.edit("sets/hw1", title="Typed", due="2099-03-01T17:00", time_zone="Chicago")
    assert (refused.status_code, 'value="Typed"' in refused.text) == (400, True)
    assert "'Chicago' is not a time zone" in refused.words
    assert "changed somewhere else" in issued.post("sets/hw1", version="old", title="T").words
    assert "cannot leave the set" in issued.edit("sets/hw1/text", text="exercises: [pcr]").words
    assert issued.post("sets/hw1/discard").status_code == 409
    assert issued.files() == before


def test_a_change_reaches_students_and_moves_no_data(issued, byhand):
    before = open_assignment(issued.course / "hw1").students
    added = issued.post("library?to=hw1", pick="ridge")
    assert "students do not have them yet" in added.words
    updated = issued.edit("sets/hw1", checks="4", then="issue")
    assert "students do not have them yet" not in updated.words
    after = open_assignment(issued.course / "hw1")
    assert after.problem_set.schedule.checks == 4
    assert list(after.students["s1"].variants) == ["f-ratio", "ridge"]
    assert after.students["s1"].variants["f-ratio"] == before["s1"].variants["f-ratio"]
    run = byhand(
        "generate", "course/sets/hw1.yaml", "--roster", "course/roster.csv", "--out", "course/hw1"
    )
    assert (run.status, open_assignment(issued.course / "hw1").students) == (0, after.students)


def test_a_late_student_joins_only_when_confirmed(issued):
    before, files = open_assignment(issued.course / "hw1"), issued.files()
    assert "class.csv, line 3" in issued.upload("id,name\ns1,A\ns1,B\n").words
    assert issued.files() == files
    rows = "Nr;Wer\ns1;Student One\ns3;Zoë Three\n".encode("utf-16")
    assert "'If the columns are not recognised'" in issued.upload(rows, "../../Kurs.csv").words
    assert "1 to add" in issued.upload(rows, id_column="Nr", name_column="Wer").words
    assert open_assignment(issued.course / "hw1") == before
    assert "Added 1 student to hw1." in issued.post("roster/enrol", assignment="hw1").words
    after = open_assignment(issued.course / "hw1")
    assert after.students["s3"].student.name == "Zoë Three"
    assert all(after.students[n].variants == own.variants for n, own in before.students.items())
    assert after.problem_set == before.problem_set


def test_from_an_empty_folder_to_the_gradebook(desk, byhand):
    desk.upload()
    desk.post("library", pick="f-ratio")
    desk.edit("sets/homework-1", points="12", then="issue")
    home = f"a/{desk.room.site.assignments()[0].key}"
    link = desk.get(f"{home}/links").text.splitlines()[1].rpartition(",")[2]
    given = open_assignment(desk.course / "homework-1").students["s1"].variants["f-ratio"].given
    n, k = int(given["n"]), int(given["k"])
    desk.room.holder_of(link).save(df_model=str(k), df_residual=str(n - k - 1))
    desk.post(f"{home}/close")
    # Two of the exercise's six parts are right.
    assert "33.3%" in desk.get("gradebook").words
    term = byhand("gradebook", desk.course, "--json").json()["students"]
    assert term["s1"]["assignments"] == {"homework-1": 4}


def test_a_ready_made_set_is_copied_and_can_be_discarded(desk):
    assert "Made a draft." in desk.post("library", ready="core", title="Instructor").words
    [path] = desk.course.glob("sets/*.yaml")
    assert path.name == "instructor-2.yaml"
    assert [e.id for e in load_set(path).exercises] == [e.id for e in load_set("core").exercises]
    assert "Discarded" in desk.post("sets/instructor-2/discard").words and not path.exists()


def test_each_handout_downloads(issued):
    def made(way, **fields):
        return issued.download(issued.post(f"a/{issued.key}/hand-out/{way}", **fields)).data

    def names(data):
        return zipfile.ZipFile(io.BytesIO(data)).namelist()

    printed = made("paper", form="pdf", paper="letter", large_print="S2")
    assert "instructor/solutions/s2.pdf" in names(printed)
    again = issued.get(f"a/{issued.key}/hand-out").text
    assert '"letter" selected' in again and 'name="large_print" value="s2"' in again
    assert made("posted", form="page") == (issued.course / "hw1/hw1-post.html").read_bytes()
    assert "instructor/codes/mail-merge.csv" in names(made("posted", form="codes"))
    assert "xl/workbook.xml" in names(made("paper", form="table"))
    assert b"<quiz>" in made("export", form="moodle")


def test_the_hand_out_page_remembers_feedback_and_the_codes_leave_it(issued, byhand, write):
    folder, path = issued.course / "hw1", f"a/{issued.key}/hand-out"
    write(folder / "instructor/decisions.csv", "student,part,decision,reason\ns1,,1,oral\n")
    assert "feedback for 1" in issued.post(f"{path}/posted", form="page", release="feedback").words
    before = (folder / "hw1-post.html").read_bytes()
    issued.post(f"{path}/posted", form="codes")
    assert (folder / "hw1-post.html").read_bytes() == before
    assert '<option value="feedback" selected>Sheets' in issued.get(path).text
    assert "feedback for 1" in byhand("post", folder).out


def test_choosing_the_same_exercises_again_opens_the_same_draft(desk):
    desk.write_set("exercises: [", name="broken")
    for choice in ({"ready": "week-1"}, {"pick": "f-ratio"}):
        desk.post("library", **choice)
        assert "You already have this draft." in desk.post("library", **choice).words
    assert len(list(desk.course.glob("sets/*.yaml"))) == 3
    assert "Made a draft." in desk.post("library", pick="f-ratio", title="Resit").words


def test_the_library_says_which_exercises_need_a_marker(desk):
    words = desk.get("library").words
    assert "What the fit statistics mean Written answer" in words
    assert "The F-ratio Preview" in words


def test_issuing_with_a_due_time_in_the_past_is_pointed_out(desk):
    desk.write_set(SMALL)
    issued = desk.edit("sets/hw1", due="2020-03-02T17:00", time_zone="UTC", then="issue")
    assert "Mon 2 Mar 2020, 17:00 UTC, has already passed" in issued.words


def test_an_outline_that_was_stored_for_an_older_form_is_made_again(desk, monkeypatch):
    desk.write_set(SMALL)
    desk.get("sets/hw1")
    assert sets.stored_outline(desk.course, "hw1")
    monkeypatch.setattr(sets, "SETTINGS", (*sets.SETTINGS, "new"))
    assert sets.stored_outline(desk.course, "hw1") is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# Autumn\ntitle: Stats: part two\n", "course.yaml, line 2"),
        ("titel: Stats\n", "'title' is missing"),
        ("title: [Stats]\n", "'title' needs text"),
    ],
)
def test_a_course_file_that_cannot_be_read_is_named_and_never_saved_over(desk, text, said):
    (path := desk.course / "course.yaml").write_text(text, encoding="utf-8")
    assert said in desk.get("").words and said in desk.get("course").words
    refused = desk.post("course", title="Another")
    assert (refused.status_code, path.read_text("utf-8")) == (400, text)
    path.write_text("title: Stats\n", encoding="utf-8")
    assert "course.yaml" not in desk.get("").words


def test_renaming_the_course_keeps_the_rest_of_its_file(desk):
    assert "course.yaml" not in desk.get("").words
    (path := desk.course / "course.yaml").write_text("# Autumn\ntitle: Old\nroom: 4.10\n", "utf-8")
    assert "Stats: part two" in desk.post("course", title="Stats: part two").words
    assert path.read_text("utf-8") == "# Autumn\ntitle: 'Stats: part two'\nroom: 4.10\n"
    path.write_text("title:\tOld\n", "utf-8")
    assert "Put spaces for any tabs" in desk.post("course", title="New").words
