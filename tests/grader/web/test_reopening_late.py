"""Reopening gives more time. Only waiving takes the deduction away."""

from byhand.exercises.store import save_stored
from byhand.grader.classwork import deadlines
from byhand.grader.web.results import results
from msgspec.structs import replace

from .test_closing import DAY, HOUR, act, hence, is_open

RIGHT = {"df_model": "2", "df_residual": "17", "ms_model": "308.64", "ms_residual": "5"}


def score(classroom):
    return results(classroom.served)["s1"].standing.score


def reopened(classroom, later, hours):
    """The answers earn 4 of 15 points, and lateness costs a fifth of the 15."""
    classroom.issue(f"due: {hence(hours=1)}\nlate: {{deduct: 20%, days: 1}}").start()
    later(hours * HOUR)
    classroom.student().save(**RIGHT)
    later(2 * DAY)
    before = score(classroom)
    act(classroom, "student/reopen?id=s1")
    assert is_open(classroom, "s1")
    return before


def test_the_deduction_outlasts_a_reopening_after_the_late_days(classroom, later):
    assert reopened(classroom, later, 2) == score(classroom) == 1
    student = classroom.student()
    assert "Late work loses 20% of the points." in student.sheet()["html"]
    assert student.save(**RIGHT | {"df_model": "2.0"}).status_code == 200
    student.post("hand-in")
    assert score(classroom) == 1
    assert results(classroom.served)["s1"].lms_score == 1


def test_punctual_work_is_not_made_late_by_reopening_it(classroom, later):
    assert reopened(classroom, later, 0) == score(classroom) == 4


def test_a_reopening_by_an_earlier_release_keeps_the_marks_that_it_gave(classroom, later):
    reopened(classroom, later, 2)
    changes = tuple(
        replace(own, keeps_due=False) for own in deadlines.time_changes(classroom.folder)
    )
    save_stored(deadlines.times_path(classroom.folder), {"format": 1, "changes": changes})
    assert score(classroom) == 4
