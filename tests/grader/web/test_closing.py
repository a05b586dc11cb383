"""Closing, reopening, lateness and keys; sessions and links that end; and folders that break."""

import shutil
from datetime import datetime, timedelta, timezone

import pytest
from byhand.exercises import Student
from byhand.exercises.store import open_assignment
from byhand.grader import grade
from byhand.grader.classwork.deadlines import time_changes
from byhand.grader.web.results import results
from byhand.grader.web.students.caller import launch_link

from .conftest import PEOPLE
from .views import decide, downloaded, said, table

HOUR, DAY = 3600, 86_400
SOLUTION = "Worked solution</h3>"


def hence(**span):
    return f"{datetime.now(timezone.utc) + timedelta(**span):%Y-%m-%d %H:%M}Z"


def statuses(room):
    grade(room.folder)
    rows = table((room.folder / "instructor/grades.csv").read_bytes())
    return {row["id"]: row["score"] or row["status"] for row in rows}


def act(room, action, **fields):
    instructor = room.instructor()
    return instructor.submit(f"{instructor.home}/{action}", **fields)


def is_open(room, name):
    return room.student(name).sheet()["open"]


@pytest.fixture
def seen(classroom, later):
    """Both earned 1 point on fixed data. s1 earned 1 on their own, and has read the solutions."""
    classroom.times = f"due: {hence(hours=1)}\nsolutions: after_due\n"
    classroom.issue(classroom.times).start()
    for name in ("s1", "s2"):
        classroom.student(name).save(df_model="2")
    x = open_assignment(classroom.folder).students["s1"].variants["sums-of-squares"].given["x"]
    classroom.student("s1").save("sums-of-squares", x_mean=f"({'+'.join(x)}) / {len(x)}")
    later(2 * HOUR)
    classroom.first = classroom.student("s1")
    assert SOLUTION in classroom.first.sheet()["html"]
    return classroom


@pytest.mark.parametrize("way", ["extension", "reopen"])
def test_whoever_saw_their_key_gets_new_data_and_keeps_their_total_until_they_answer(seen, way):
    decide(seen.folder, ("s1", "", "add 0.5", "neat", ""))
    before, instructor = open_assignment(seen.folder).students, seen.instructor()
    warning = instructor.get(f"{instructor.home}/student?id=s1").text
    assert "reopening gives them new data" in warning
    grade(seen.folder)
    if way == "extension":
        seen.issue(seen.times + f"extensions: {{s1: {hence(days=2)}}}")
    else:
        act(seen, "student/reopen?id=s1")
    assert seen.first.save(df_model="3").status_code == 409
    again, after = seen.student("s1"), open_assignment(seen.folder).students
    assert again.sheet()["open"]
    assert SOLUTION not in again.sheet()["html"]
    assert after["s1"].variants["sums-of-squares"] != before["s1"].variants["sums-of-squares"]
    assert after["s1"].code in (seen.folder / "students/s1/sheet.html").read_text("utf-8")
    assert after["s2"] == before["s2"]
    assert SOLUTION in seen.student("s2").sheet()["html"]
    assert statuses(seen) == {"s1": "2.5", "s2": "1"}
    assert not grade(seen.folder).attention
    again.save("sums-of-squares", x_mean="-7")
    assert downloaded(seen.instructor()) == statuses(seen) == {"s1": "1.5", "s2": "1"}


def test_a_student_added_after_the_solutions_opened_never_answers_the_data_they_read(seen):
    people = [*PEOPLE, Student("s3")]
    read = seen.issue(seen.times, people).student("s3").sheet()["html"]
    assert SOLUTION in read
    seen.issue(seen.times + f"extensions: {{s3: {hence(days=2)}}}", people)
    assert seen.student("s3").variant not in read


def test_someone_who_never_opened_the_key_keeps_their_data_and_answers(seen):
    seen.issue(seen.times + f"extensions: {{s2: {hence(days=2)}}}")
    sheet = seen.student("s2").sheet()
    assert (sheet["open"], sheet["answers"]) == (True, {"f-ratio": {"df_model": "2"}})


def test_a_later_due_time_for_the_class_leaves_those_who_saw_the_key_handed_in(seen):
    seen.issue(f"due: {hence(days=2)}\nsolutions: after_due\n")
    assert (is_open(seen, "s1"), is_open(seen, "s2")) == (False, True)
    assert statuses(seen) == {"s1": "2", "s2": "1"}


def test_solutions_sent_with_feedback_count_as_seen(classroom, byhand):
    student = classroom.issue().start().student()
    student.save(df_model="2")
    student.post("hand-in")
    assert byhand("handback", classroom.folder, "--out", "back.zip", "--solutions").status == 0
    act(classroom, "student/reopen?id=s1")
    assert classroom.student().variant != student.variant


def test_reopening_after_the_due_time_lasts_until_the_time_given(classroom, later):
    classroom.issue("due: 2001-01-01 12:00Z").start()
    assert act(classroom, "student/reopen?id=s1", until="2001-01-02T12:00").status_code == 400
    act(classroom, "student/reopen?id=s1", until=hence(hours=1)[:-1])
    act(classroom, "student/reopen?id=s2")
    assert classroom.student("s1").save(df_model="2").status_code == 200
    assert results(classroom.served)["s1"].lms_score is None
    later(2 * HOUR)
    assert (is_open(classroom, "s1"), is_open(classroom, "s2")) == (False, True)
    assert results(classroom.served)["s1"].lms_score == 1
    assert [(c.student, c.by) for c in time_changes(classroom.folder)] == [
        ("s1", "instructor"),
        ("s2", "instructor"),
    ]


def test_closing_now_closes_those_who_never_began_and_spares_extensions(classroom):
    times = f"due: {hence(days=1)}\nextensions: {{s2: {hence(days=3)}}}"
    classroom.issue(times).start().student("s2").save(df_model="2")
    act(classroom, "close")
    classroom.issue(times, [Student("s3")])
    assert [is_open(classroom, name) for name in ("s1", "s2", "s3")] == [False, True, False]
    assert said(classroom.student("s1").sheet()["html"]) == statuses(classroom)["s1"] == "missing"
    act(classroom, "reopen")
    assert is_open(classroom, "s1")


def test_the_server_takes_late_work_for_some_days_and_charges_for_it(classroom, later):
    classroom.issue(f"due: {hence(hours=1)}\nlate: {{deduct: 10%, per: day, days: 3}}").start()
    right = {"df_model": "2", "df_residual": "17", "ms_model": "308.64", "ms_residual": "5"}
    classroom.student("s1").save(**right)
    later(DAY + 4.5 * HOUR)
    assert "makes your work late" in classroom.student("s2").sheet()["html"]
    classroom.student("s2").save(**right)
    classroom.student("s1").check(**right)
    later(2 * DAY)
    # Two days are begun, and each costs a tenth of the 15 points.
    assert downloaded(classroom.instructor()) == statuses(classroom) == {"s1": "4", "s2": "1"}
    assert "1 day 3 hours late, which costs 3 points" in classroom.student("s2").sheet()["html"]
    decide(classroom.folder, ("s2", "", "waive", "", ""))
    assert results(classroom.served)["s2"].lms_score == 4


def test_a_file_a_blank_hand_in_and_an_excusal_have_one_status_everywhere(classroom, write):
    classroom.issue(people=[*PEOPLE, Student("s3")]).start()
    grade(classroom.folder, write("a.yaml", "student: s1\nanswers: {f-ratio: {df_model: 2}}"))
    classroom.student("s2").post("hand-in")
    decide(classroom.folder, ("s3", "", "excuse", "", ""))
    expected, instructor = {"s1": "1", "s2": "0", "s3": "excused"}, classroom.instructor()
    assert {n: said(classroom.student(n).sheet()["html"]) for n in expected} == expected
    assert downloaded(instructor) == statuses(classroom) == expected
    assert [own.lms_score for own in results(classroom.served).values()] == [1, 0, None]
    progress = instructor.get(instructor.home).text
    assert all(words in progress for words in ("Marked from a file", "Handed in", "Excused"))
    assert "Marked from files: 1." in progress


def test_answers_by_both_routes_need_attention_and_the_later_count(classroom, write):
    student = classroom.issue().start().student()
    write("in/a.yaml", "student: s1\nanswers: {f-ratio: {df_model: 2, df_residual: 17}}")
    grade(classroom.folder, classroom.root / "in")
    student.save(df_model="2")
    [attention] = grade(classroom.folder).attention
    assert "both on the server and in a file" in attention.reason
    assert statuses(classroom)["s1"] == "1"
    decide(classroom.folder, ("s1", "", "use", "", attention.item))
    assert downloaded(classroom.instructor())["s1"] == "2"
    assert not grade(classroom.folder).attention


def test_a_slip_in_one_decision_holds_the_mark_and_is_flagged(classroom):
    student = classroom.issue().start().student()
    student.save(df_model="2")
    student.post("hand-in")
    decide(classroom.folder, ("s1", "", "deduct 1", "late", ""), ("s1", "", "ad 1", "neat", ""))
    instructor = classroom.instructor()
    assert results(classroom.served)["s1"].lms_score is None
    assert "decisions.csv, line 3" in instructor.get(instructor.home).text
    (classroom.folder / "instructor/decisions.csv").write_text("who,what\ns1,1", encoding="utf-8")
    assert "The decisions last read from it stand" in instructor.get(instructor.home).text


def test_never_lower_and_comments_reach_the_server_but_drafts_set_no_floor(classroom, write):
    student, instructor = classroom.issue().start().student(), classroom.instructor()
    grade(classroom.folder, never_lower=True)
    for typed, score in (("17", "2"), ("5", "1")):
        student.save(df_model="2", df_residual=typed)
        assert downloaded(instructor)["s1"] == score
    student.post("hand-in")
    write(
        classroom.folder / "instructor/decisions.csv",
        "student,part,decision,comment,item\ns1,,,Neat,",
    )
    assert "Neat" in student.sheet()["html"]
    act(classroom, "student/reopen?id=s1")
    student.save(df_model="9")
    assert downloaded(instructor)["s1"] == statuses(classroom)["s1"] == "1"


def test_a_lost_database_blanks_no_mark(classroom):
    classroom.issue().start().student().save(df_model="2")
    assert statuses(classroom)["s1"] == "1"
    classroom.site.close()
    (classroom.folder / "instructor/server/server.sqlite").unlink()
    assert downloaded(classroom.start().instructor())["s1"] == statuses(classroom)["s1"] == "1"


def test_signing_out_ends_a_copy_of_the_cookie_too(stored):
    instructor, other = stored.issue().start().instructor(), stored.instructor()
    name, copy = stored.app.config["SESSION_COOKIE_NAME"], stored.start().app.test_client()
    copy.set_cookie(name, instructor.get_cookie(name, path="/instructor").value, path="/instructor")
    assert copy.get(f"{instructor.home}/links").status_code == 200
    instructor.submit("/instructor/sign-out")
    assert copy.get(f"{instructor.home}/links").status_code == 302
    assert other.get(f"{instructor.home}/links").status_code == 200


def test_replacing_a_link_ends_a_launch_too(classroom):
    def launched():
        with classroom.app.test_request_context():
            link = launch_link(classroom.served, "s1")
        return classroom.holder_of(link)

    classroom.issue().start()
    copied = launched()
    act(classroom, "student/relink?id=s1")
    assert copied.save(df_model="2").status_code == 403
    assert launched().save(df_model="2").status_code == 200


@pytest.mark.parametrize("restarts", [False, True])
def test_a_copied_or_damaged_folder_is_named_and_stops_no_other(classroom, byhand, restarts):
    classroom.issue().start(classroom.root).student().save(df_model="2")
    shutil.copytree(classroom.folder, "Copy of hw1")
    byhand("generate", "ridge", "--variants", 1, "--out", "hw2")
    (classroom.root / "hw2/instructor/assignment.json").write_text("{", encoding="utf-8")
    if restarts:
        classroom.start(classroom.root)
    instructor = classroom.instructor()
    index = instructor.get("/instructor/").text
    assert all(f"<b>{name}</b> is not being served" in index for name in ("Copy of hw1", "hw2"))
    assert [served.folder for served in classroom.site.assignments()] == [classroom.folder]
    assert downloaded(instructor)["s1"] == "1"


def test_a_backup_is_never_served_and_stops_no_gradebook(classroom):
    classroom.issue()
    shutil.copytree(classroom.folder, classroom.root / "Backup")
    classroom.start(classroom.root)
    assert [served.folder for served in classroom.site.assignments()] == [classroom.folder]
    assert classroom.instructor().get("/instructor/gradebook/file?form=csv").status_code == 200
    (classroom.folder / "instructor/assignment.json").write_text("{", encoding="utf-8")
    assert not classroom.site.assignments()


@pytest.mark.parametrize("secret", ["test", "another"])
def test_a_folder_that_is_made_again_is_served_afresh(classroom, byhand, write, secret):
    classroom.issue().start(classroom.root).student().save(df_model="2")
    classroom.served.database.close()
    shutil.rmtree(classroom.folder)
    roster = write("class.csv", "id\ns1\n")
    byhand("generate", "hw1.yaml", "--roster", roster, "--out", "hw1", "--secret", secret)
    assert classroom.instructor().get("/instructor/", follow_redirects=True).status_code == 200
    [classroom.served] = classroom.site.assignments()
    classroom.student().save(df_model="2", df_residual="17")
    assert statuses(classroom) == {"s1": "2"}
