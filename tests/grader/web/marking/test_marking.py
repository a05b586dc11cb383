"""Marking through the pages' forms. The folder stays the truth, and no marker undoes another."""

import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from byhand.exercises import Student
from byhand.exercises.keys_shown import KeysShown
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.grade import grade
from byhand.grader.classwork.handback.upload_zip import release
from byhand.grader.classwork.term.course import read_term
from byhand.grader.posted.class_page import post
from byhand.grader.web import summaries
from byhand.grader.web.instructor.marking import progress

from .. import views
from ..views import downloaded, table

NEXT = "/written/next?part=box/why"


def answer(student):
    return f"/written/answer?part=box/why&id={student}"


def score(course, student="s1"):
    """What the server's download has, which `grade` and the term's gradebook must have too."""
    served = downloaded(course.marker())[student]
    graded = grade(course.room.folder).standings[student].final_score
    in_term = read_term(course.room.root).rows[student].cells[0].score
    assert (float(served) if served else None) == graded == in_term
    return graded


def reverse(client, action, page="/changes"):
    """Press the newest Undo or Restore button."""
    text = client.get(f"{client.home}{page}").text
    return client.form(page)("/changes", change=re.search(rf'value="({action} \d+)"', text)[1])


@pytest.fixture
def written(course):
    course.issue().start()
    for name in ("s1", "s2", "s3"):
        course.hand_in(name, why=f"<b>The words of {name}</b>")
    return course


@pytest.mark.parametrize("comment", ["-1: no units", '=1+1, "so"\nsay <i>more</i>', "'=x", '="a"'])
def test_a_score_and_its_comment_reach_the_student_and_the_folder(written, comment):
    ann = written.marker("Ann")
    page = ann.get(f"{ann.home}{answer('s1')}").text
    assert "&lt;b&gt;The words of s1" in page
    assert f"It covers {written.area('s1')} squares." in page
    assert score(written) is None
    assert ann.form(answer("s1"))(points="1,5", comment=comment).status_code == 303
    assert score(written) == 3.5
    assert " ".join(comment.split()).lstrip("'") in html.unescape(
        written.room.student("s1").sheet()["html"]
    )
    changes = ann.get(f"{ann.home}/changes").text
    assert (changes.count("By Ann"), changes.count("By ")) == (1, 1)
    reverse(ann, "undo")
    assert score(written) is None
    reverse(ann, "restore")
    assert score(written) == 3.5


@pytest.mark.parametrize("points", ["4", "-1", "", "1/2", "excuse", "2 x", "9" * 3000])
def test_a_bad_score_is_refused_and_the_comment_is_kept(written, points):
    reply = written.marker("Ann").form(answer("s1"))(points=points, comment="Long thoughts")
    assert reply.status_code == 400
    assert 'value="Long thoughts"' in reply.text
    assert not (written.room.folder / "instructor/decided.json").exists()


def test_markers_get_different_answers_and_never_overwrite_unseen(written):
    ann, bob = written.marker("Ann"), written.marker("Bob")
    given = [own.get(f"{own.home}{NEXT}").location[-2:] for own in (ann, bob, ann)]
    assert given == ["s1", "s2", "s1"]
    forms = [own.form(answer("s3")) for own in (ann, bob)]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda at: forms[at](points=str(at + 1)), (0, 1)))
    statuses = [reply.status_code for reply in replies]
    assert sorted(statuses) == [303, 409]
    assert "has just decided this too" in replies[statuses.index(409)].text
    assert score(written, "s3") == 3 + statuses.index(303)
    assert bob.form(answer("s3"))(points="3").status_code == 303
    assert score(written, "s3") == 5


def test_a_score_is_not_given_to_words_that_the_marker_has_not_read(course):
    student = course.issue().start().room.student()
    student.save("box", why="First thoughts")
    post = course.marker().form(answer("s1"))
    student.save("box", why="Something else")
    reply = post(points="3")
    assert (reply.status_code, "Something else" in reply.text) == (409, True)
    assert score(course) is None


def test_overrides_replace_each_other_and_a_form_sent_twice_counts_once(course):
    course.issue().start().hand_in("s1", added=True)
    ann, page = course.marker("Ann"), "/student?id=s1"
    assert ann.form(page)(what="set box/area", points="1").status_code == 400
    for points in ("1", "2"):
        ann.form(page)(what="set box/area", points=points, reason="appeal")
    post = ann.form(page)
    for _ in range(2):
        assert post(what="deduct", points="0.5", reason="late").status_code == 303
    assert score(course) == 1.5
    rows = table((course.room.folder / "instructor/decisions.csv").read_bytes())
    assert [row["decision"] for row in rows] == ["2", "deduct 0.5"]


def test_only_the_instructor_excuses_and_joins(course):
    course.issue().start().hand_in("s3")
    ann, instructor, page = course.marker("Ann"), course.marker(), "/student?id=s3"
    for action in ("excuse", "waive", "join"):
        assert ann.form(page)(action=action, other="s2").status_code == 403
    for other in ("s3", "nobody", ""):
        assert instructor.form(page)(action="join", other=other).status_code == 400
    instructor.form(page)(action="join", other="s2")
    assert downloaded(instructor) == {"s1": "", "s2": "2"}
    assert instructor.form("/student?id=s2")(action="join", other="s3").status_code == 400
    assert ann.form("/changes")(change="undo 0").status_code == 403
    reverse(instructor, "undo", "/student?id=s2")
    instructor.form("/student?id=s1")(action="excuse")
    assert downloaded(instructor) == {"s1": "excused", "s2": "", "s3": "2"}


def test_an_extension_and_a_hand_in_can_be_undone(course):
    student = course.issue(more="due: 2020-01-01 12:00Z").start().room.student()
    instructor, until = (
        course.marker(),
        time.strftime("%Y-%m-%d %H:%M", time.gmtime(time.time() + 9000)),
    )
    post = instructor.form("/student?id=s1")
    assert post("/student/reopen?id=s1", until="soon").status_code == 400
    post("/student/reopen?id=s1", until=until)
    student = course.room.student()
    assert student.save("box", area="1").status_code == 200
    post("/student/close?id=s1")
    assert student.save("box", area="2").status_code != 200
    reverse(instructor, "undo-time")
    assert student.save("box", area="3").status_code == 200
    assert course.marker("Ann").form("/changes")(change="undo-time 0").status_code == 403
    reverse(instructor, "undo-time")
    assert student.save("box", area="4").status_code != 200
    assert instructor.get(f"{instructor.home}/changes").text.count("Undone by instructor") == 2


def test_an_upload_is_marked_settled_and_undone(course):
    ann, instructor = course.issue().start().marker("Ann"), course.marker()
    download = course.zipped({"s1.yaml": course.answers("s1"), "s2.pdf": b"%PDF-1.4"})
    page = ann.upload("all.zip", download)
    assert "Took in 2 new submissions." in page
    assert "By Ann" in page
    assert ann.form("/files")("/files/settle", action="total", student="s2").status_code == 400
    ann.form("/files")("/files/settle", action="total", student="s2", points="4")
    assert "No file needs attention" in ann.get(f"{ann.home}/files").text
    assert (score(course), score(course, "s2")) == (2, 4)
    instructor.form("/files")("/files/1/undo")
    assert score(course) is None
    instructor.form("/files")("/files/1/restore")
    assert (score(course), score(course, "s2")) == (2, 4)


def test_a_refused_upload_changes_nothing(course):
    ann = course.issue().start().marker("Ann")
    assert "can upload a table" in ann.upload("marks.csv", b"id,points\ns1,5\n")
    assert "broken.zip" in ann.upload("broken.zip", b"PK\3\4 and no more")
    private = course.room.folder / "instructor"
    assert not any((private / name).exists() for name in ("ledger.json", "uploads"))


def test_the_weights_form_writes_the_file_that_the_command_reads(course):
    course.issue().issue("hw2").issue("hw3").start()
    for name in ("hw1", "hw2", "hw3"):
        course.hand_in("s1", name, added=name == "hw2")
    instructor = course.marker()
    post = instructor.form("/instructor/gradebook/weights")
    fields = {"name 0": 'A: "x"', "weight 0": "25%", "name 1": "B", "weight 1": "75"}
    fields |= {"in hw1": "0", "in hw2": "1", "in hw3": "", "later": "1"}
    assert post(**fields | {"weight 1": "lots"}).status_code == 400
    assert post(**fields).status_code == 303
    assert post(**fields | {"weight 1": "5"}).status_code == 409
    assert read_term(course.room.root).rows["s1"].percent == 0.25 * 40
    assert table(instructor.get("/instructor/gradebook/file").data)[0]["percent"] == "10"


def test_long_marking_is_handed_to_another_process(written, monkeypatch):
    monkeypatch.setattr(summaries, "_TO_MARK", 10)
    instructor = written.marker()
    assert "0 of 3 are ready" in instructor.get("/instructor/gradebook").text
    limit = time.monotonic() + 120
    while "are ready" in (page := instructor.get(instructor.home).text):
        assert time.monotonic() < limit
        time.sleep(0.5)
    assert page.count("Has writing to mark") == 3


def test_a_large_classs_report_is_made_by_a_job_and_kept(written, monkeypatch):
    monkeypatch.setattr(progress, "_MOST_REPORTED_AT_ONCE", 2)
    instructor = written.marker()
    assert "3 of 3 marked" in instructor.finish(instructor.get(f"{instructor.home}/report"))
    assert instructor.get(f"{instructor.home}/report").status_code == 200


@pytest.fixture
def dealt(course):
    """s1 and s3 share a version, and s3's extension outlasts the opening of the solutions."""

    def at(hours):
        return time.strftime("%Y-%m-%d %H:%MZ", time.gmtime(time.time() + 3600 * hours))

    more = f"due: {at(1)}\nsolutions: {at(2)}\nextensions: {{s3: {at(5)}}}"
    people = [Student(f"s{number}") for number in (1, 2, 3)]
    room = course.issue(more=more, people=people, versions=2).start().room
    codes = {name: own.code for name, own in open_assignment(room.folder).students.items()}
    assert codes["s1"] == codes["s3"] != codes["s2"]
    return codes


def with_key_out(folder):
    keys = KeysShown(folder, assignment := open_assignment(folder))
    return [name for name, own in assignment.students.items() if keys.seen(own)]


def test_a_dealt_versions_key_waits_for_everyone_who_has_it(course, dealt, later):
    first, second = course.hand_in("s1"), course.hand_in("s2")
    later(3 * 3600)
    assert "It covers" in second.sheet()["html"]
    assert "It covers" not in first.sheet()["html"]
    assert with_key_out(course.room.folder) == ["s2"]
    course.hand_in("s3")
    assert "It covers" in first.sheet()["html"]


def test_a_dealt_key_is_not_handed_back_while_a_classmate_can_use_it(course, dealt, later):
    course.hand_in("s1"), course.hand_in("s2")
    later(3 * 3600)
    posted = post(course.room.folder, feedback=True, solutions=True)
    assert (posted.with_feedback, with_key_out(course.room.folder)) == (2, ["s2"])
    assert course.room.student("s3").variant == dealt["s3"]
    course.hand_in("s3")
    assert post(course.room.folder).with_solutions == 3


def test_an_excused_classmate_holds_up_no_key(course, dealt, later):
    first = course.hand_in("s1")
    views.decide(course.room.folder, ("s3", "", "excused", "ill", ""))
    later(3 * 3600)
    assert "It covers" in first.sheet()["html"]
    assert release(course.room.folder, solutions=True).solved == {"s1"}


def test_pages_name_parts_and_assignments_as_the_sheet_does(written):
    marker = written.marker()
    marker.form(answer("s1"))(points="2")
    changes = marker.get(f"{marker.home}/changes").text
    assert "Gave 2 for “Say what the area means.” in A box" in changes
    assert ">Homework 1</a>" in marker.get("/instructor/gradebook").text


def test_grades_that_need_much_marking_come_from_a_job(course, monkeypatch):
    course.issue().start().hand_in("s1")
    monkeypatch.setattr("byhand.grader.web.summaries._TO_MARK", 1)
    staff = course.marker()
    page = staff.finish(staff.get(f"{staff.home}/grades"))
    made = staff.get(re.search(r'href="(/instructor/jobs/\w+/file)"', page)[1]).data
    assert [row["score"] for row in views.table(made)] == ["2", "", ""]
    assert staff.get(f"{staff.home}/grades").data == made
