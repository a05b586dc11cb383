"""Further attempts, and the best of them counting wherever a mark goes."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.folder import current_summary
from byhand.grader.classwork.grade import grade
from byhand.grader.classwork.handback.upload_zip import release
from byhand.grader.web.lti.scores import send_ready
from byhand.grader.web.results import results
from byhand.solutions.errors import ByhandError

from .. import views
from ..lti_tool import Tool
from .conftest import PEOPLE, SUMS, numbers, right_answers

HOUR = 3600
WRITTEN = SUMS.replace("square]", "square, {why: {manual: Because., label: Why, points: 2}}]")


def due_in_an_hour(more=""):
    due = datetime.now(timezone.utc) + timedelta(hours=1)
    return f"attempts: 3\ndue: {due:%Y-%m-%d %H:%M} UTC\n{more}"


def everywhere(room):
    """The first student's mark, which must be the same wherever it is read."""
    folder = room.served.folder
    found = {
        current_summary(folder).students["s1"].final_score,
        results(room.served)["s1"].lms_score,
        float(views.downloaded(room.instructor())["s1"]),
        grade(folder).standings["s1"].final_score,
        current_summary(folder).students["s1"].final_score,
    }
    assert len(found) == 1, found
    return found.pop()


def test_the_best_of_three_counts_and_there_is_no_fourth(term):
    room = term.issue().start()
    student, seen, marks = room.student(), [], []
    for right in (1, 3, 2):
        seen.append(numbers(student.sheet()["html"]))
        term.hand_in(student, right)
        assert views.said(student.sheet()["html"]) == str(right)
        marks.append(everywhere(room))
        refused = student.post("attempt")
    assert marks == [1, 3, 3]
    assert len({*seen, numbers(room.student("s2").sheet()["html"])}) == 4
    assert (refused.status_code, refused.json["error"]) == (409, "You have used all your attempts.")
    folder, staff = room.served.folder, room.instructor()
    assert grade(folder).attention == []
    assert numbers((folder / "instructor/feedback/s1.html").read_text("utf-8")) == seen[1]
    assert numbers(staff.get(f"{staff.home}/student/marks?id=s1").text) == seen[1]
    assert "Attempt 2: 3 (shown here)" in staff.get(f"{staff.home}/student?id=s1").text
    assert everywhere(term.start()) == 3


def test_an_open_attempt_counts_only_once_it_closes(term, later):
    room = term.issue(due_in_an_hour()).start()
    term.hand_in(student := room.student(), 1)
    student.post("attempt")
    student = room.student()
    student.save("sums", **right_answers(student.sheet()["html"]))
    assert everywhere(room) == 1
    released = release(room.served.folder, solutions=True)
    assert (released.solved, list(released.waiting)) == (set(), ["s1"])
    later(2 * HOUR)
    assert everywhere(room) == 3


def test_the_instructor_sees_an_earlier_attempt_as_handed_in(term, later):
    room = term.issue(due_in_an_hour()).start()
    term.hand_in(student := room.student(), 2)
    student.post("attempt")
    for is_open in (True, False):
        page = (staff := room.instructor()).get(staff.home).text
        assert "1 of 2 have begun online, and 1 handed in." in page
        assert ("<td>Handed in" in page, "Attempt 2 is open" in page) == (True, is_open)
        assert "<b>Handed in.</b> 2 of 3" in staff.get(f"{staff.home}/student?id=s1").text
        later(2 * HOUR)


def test_an_attempt_left_blank_costs_nothing(term, later):
    room = term.issue(due_in_an_hour()).start()
    first = numbers((student := room.student()).sheet()["html"])
    term.hand_in(student, 2)
    student.post("attempt")
    later(2 * HOUR)
    page = student.sheet()["html"]
    assert (everywhere(room), views.said(page), numbers(page)) == (2, "2", first)


def test_pressing_twice_or_on_two_devices_starts_one_attempt(stored, term):
    room = term.issue().start()
    laptop, phone = room.student(), room.student()
    assert "Hand in this attempt" in laptop.post("attempt").json["error"]
    term.hand_in(laptop, 2)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda own: own.post("attempt").status_code, [laptop, phone] * 2))
    assert replies == [200] * 4
    assert phone.save("sums", total="1").status_code == 409
    term.hand_in(laptop, 0)
    phone.post("attempt")
    assert len(open_assignment(room.served.folder).students["s1"].earlier) == 1
    assert everywhere(room) == 2


@pytest.mark.parametrize("how", ["due", "closed", "solutions", "total", "fixed"])
def test_when_no_attempt_opens(term, later, how):
    more = "attempts: 3\nsolutions: 2020-01-01 00:00 UTC\n" if how == "solutions" else ""
    fixed = re.sub(r"'integer\((\d+), \d+\)'", r"\1", SUMS) if how == "fixed" else SUMS
    room = term.issue(more or due_in_an_hour(), sums=fixed).start()
    term.hand_in(student := room.student(), 2)
    if how == "due":
        later(2 * HOUR)
    elif how == "closed":
        (staff := room.instructor()).submit(f"{staff.home}/close")
    elif how == "total":
        views.decide(room.served.folder, ("s1", "", "2", "copied", ""))
    assert 'id="again"' not in student.sheet()["html"]
    assert student.post("attempt").status_code == 409
    assert not student.sheet()["open"]
    assert everywhere(room) == 2


def test_only_the_late_attempt_pays_for_being_late(term, later):
    room = term.issue(due_in_an_hour("late: {deduct: 50%, days: 1}\n")).start()
    term.hand_in(student := room.student(), 2)
    later(2 * HOUR)
    student.post("attempt")
    term.hand_in(student, 3)
    assert (views.said(student.sheet()["html"]), everywhere(room)) == ("1.5", 2)


def test_a_parts_override_stays_with_its_attempt(term):
    room = term.issue().start()
    term.hand_in(student := room.student(), 0, total="1")
    views.decide(room.served.folder, ("s1", "sums/total", "0.5", "appeal", ""))
    student.post("attempt")
    assert everywhere(room) == 0.5
    term.hand_in(student, 2)
    assert everywhere(room) == 2


def test_written_answers_are_scored_in_each_attempt_that_could_be_best(term):
    room = term.issue(sums=WRITTEN).start()
    student, folder, rows = room.student(), room.served.folder, []
    for right, why in [(3, "first words"), (2, "second words"), (0, "third words")]:
        term.hand_in(student, right, why=why)
        student.post("attempt")
    for why, points in [("first words", "0"), ("second words", "2")]:
        assert grade(folder).standings["s1"].final_score is None
        table = views.table((folder / "instructor/decisions.csv").read_bytes())
        [row] = (row for row in table if not row["decision"])
        assert why in row["about"]
        rows.append(("s1", "sums/why", points, "", row["item"]))
        views.decide(folder, *rows)
    assert everywhere(room) == 4


def test_a_mended_key_marks_finished_attempts_again(term):
    wrong = SUMS.replace("c * c", "c * c + 7")
    room = term.issue(sums=wrong).start()
    term.hand_in(student := room.student(), 3)
    student.post("attempt")
    term.hand_in(student, 1)
    assert everywhere(room) == 2
    term.issue(people=PEOPLE[::-1])
    assert everywhere(room) == 3


def test_the_lms_holds_the_best_for_someone_on_no_roster(term, lms):
    tool = Tool(room := term.issue().start(), lms)
    tool.connect()
    student = tool.student()
    for right in (2, 1, 3):
        term.hand_in(student, right)
        send_ready(room.site)
        student.post("attempt")
        send_ready(room.site)
    assert [score["scoreGiven"] for score in lms.scores] == [2, 3]


def test_a_classmates_attempt_leaves_an_open_page_alone(term):
    room = term.issue().start()
    before = room.student("s2").sheet()["edition"]
    term.hand_in(student := room.student(), 1)
    student.post("attempt")
    assert room.student("s2").sheet()["edition"] == before


def test_one_who_was_dealt_a_version_gets_numbers_of_their_own(term):
    room = term.issue(versions=1).start()
    term.hand_in(student := room.student(), 2)
    student.post("attempt")
    term.issue(versions=1)
    assert numbers(student.sheet()["html"]) != numbers(room.student("s2").sheet()["html"])
    assert everywhere(room) == 2


@pytest.mark.parametrize("count", ["0", "21", "many", "2.5"])
def test_attempts_are_a_small_whole_number(term, count):
    with pytest.raises(ByhandError, match="attempts"):
        term.issue(f"attempts: {count}\n")


@pytest.mark.parametrize("step", ["save_assignment", "write_handouts"])
def test_an_attempt_that_is_cut_short_loses_nothing(term, monkeypatch, step):
    def full_disk(*_):
        raise OSError("No space left on device")

    room = term.issue().start()
    term.hand_in(student := room.student(), 2)
    with monkeypatch.context() as patch:
        patch.setattr(f"byhand.grader.web.students.attempts.{step}", full_disk)
        assert student.post("attempt").status_code == 503
    assert everywhere(room) == 2
    assert student.post("attempt").status_code == 200
    assert "Attempt 2 of 3" in student.sheet()["html"]


def test_the_pages_speak_the_sets_language(term):
    term.hand_in(student := term.issue("attempts: 2\nlanguage: de\n").start().student(), 1)
    assert "Versuch 2 von 2 beginnen" in student.sheet()["html"]
    student.post("attempt")
    term.hand_in(student, 0)
    assert student.post("attempt").json["error"] == "Sie haben alle Ihre Versuche genutzt."
    assert "Dieser zählt" in student.sheet()["html"]


def test_a_finished_attempts_scores_keep_their_share_and_stay_with_it(term):
    room = term.issue().start()
    term.hand_in(student := room.student(), 0, total="1")
    views.decide(room.served.folder, ("s1", "sums/total", "0.5", "appeal", ""))
    student.post("attempt")
    term.issue(sums=SUMS.replace("ask: [total,", "ask: [{total: {points: 4}},"))
    assert everywhere(room) == 2
    term.hand_in(student, 1)
    assert everywhere(room) == 4
