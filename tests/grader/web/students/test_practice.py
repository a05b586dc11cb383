"""Practice after a mistake, which must give away nothing that is marked."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from byhand.exercises import Student, open_assignment
from byhand.exercises.variants.issue import enrol
from byhand.grader.classwork.keys.pool import POOL_SIZE, pool_of
from byhand.grader.web.storage.work import set_handed_in
from byhand.grader.web.students.attempts import start_attempt
from byhand.grader.web.students.practice_pool import reserved

from ..instructor.conftest import Desk
from .conftest import PEOPLE, SUMS, numbers, right_answers
from .test_attempts import HOUR, due_in_an_hour

# 3,000 data sets, so that practice would often meet a graded one by chance.
FEWER = SUMS.replace("1000, 9000", "1000, 1099").replace("100, 900", "100, 129")


def practice(student, action="page", number=0, **body):
    client, path = student.app.test_client(), f"{student.path}/practice/sums/{number}/{action}"
    return client.open(path, method="POST" if body else "GET", json=body, headers=student.headers)


def test_a_mistake_leads_to_fresh_problems_that_are_judged(term):
    room = term.issue().start()
    student, classmate = room.student(), room.student("s2")
    assert practice(student).status_code == 403
    term.hand_in(student, 1)
    term.hand_in(classmate, 3)
    assert "/practice/sums/0#" in student.sheet()["html"]
    assert "/practice/" not in classmate.sheet()["html"]
    problem = practice(student).json
    a, b = numbers(problem["html"])
    assert numbers(practice(student, number=1).json["html"]) != (a, b)
    answers = right_answers(problem["html"], 2) | {"total": str(a - b)}
    verdicts = practice(student, "check", answers=answers, place=problem["place"]).json["verdicts"]
    assert "That is the difference" in verdicts["total"]["html"]
    assert verdicts["gap"]["style"] == "right"
    assert practice(student, "check", 1, answers=answers, place=problem["place"]).status_code == 409


def test_an_answer_that_is_everyones_is_neither_judged_nor_shown(term):
    term.hand_in(student := term.issue("attempts: 3\nchecks: 5").start().student(), 1)
    problem = practice(student).json
    assert 'data-part="total"' in problem["html"] and 'data-part="square"' not in problem["html"]
    guess = practice(student, "check", answers={"square": "1681"}, place=problem["place"])
    assert (guess.status_code, practice(student, "solution").status_code) == (400, 403)


def test_a_number_that_any_sheet_would_judge_can_be_practised(term):
    term.hand_in(student := term.issue().start().student(), 2)
    assert "/practice/sums/0#" in student.sheet()["html"]
    place = practice(student).json["place"]
    reply = practice(student, "check", answers={"square": "1681"}, place=place)
    assert reply.json["verdicts"]["square"]["style"] == "right"


def test_practice_waits_for_the_closing_if_it_would_lack_the_wrong_part(term, later):
    term.hand_in(student := term.issue(due_in_an_hour("checks: 5")).start().student(), 2)
    assert "/practice/" not in student.sheet()["html"]
    later(2 * HOUR)
    assert "/practice/sums/0#" in student.sheet()["html"]
    page = practice(student).json["html"]
    assert 'data-part="square"' in page and "left out" not in page


@pytest.mark.parametrize("still_open", ["extension", "exam"])
def test_work_that_is_still_open_keeps_shared_answers_out_of_practice(term, later, still_open):
    extension = "extensions: {s2: 2999-01-01 12:00 UTC}" if still_open == "extension" else ""
    term.issue(due_in_an_hour(f"checks: 5\n{extension}"))
    if still_open == "exam":
        term.issue("checks: 0", name="hw2")
    term.hand_in(student := term.start().student(), 1)
    later(2 * HOUR)
    assert 'data-part="square"' not in practice(student).json["html"]


def test_the_solution_opens_with_the_students_own(term):
    term.hand_in(student := term.issue("solutions: 2020-01-01 00:00 UTC").start().student(), 1)
    assert "Worked solution" in student.sheet()["html"]
    total = sum(numbers(practice(student).json["html"]))
    assert str(total) in practice(student, "solution").json["html"].replace(",", "")


@pytest.mark.parametrize("a", ["1000", "'integer(1000, 1040)'"])
def test_fixed_data_and_few_variants_have_no_practice(term, a):
    sums = SUMS.replace("'integer(1000, 9000)'", a).replace("'integer(100, 900)'", "100")
    term.hand_in(student := term.issue(sums=sums).start().student(), 1)
    assert "/practice/" not in student.sheet()["html"]
    assert practice(student).status_code == 404


def test_no_practice_problem_is_anyones_in_any_assignment_or_attempt(term):
    crowd = [Student(f"c{number}") for number in range(150)]
    term.issue("attempts: 20", sums=FEWER, people=PEOPLE + crowd[:60])
    room = term.issue(name="hw2", sums=FEWER, people=crowd).start()
    course = room.site.assignments()
    pool = pool_of(room.served.everyone(), "sums")
    offered = reserved(pool, room.served.everyone().problem_set.exercises[0], course)
    assert 0 < len(offered) < len(pool.data) <= POOL_SIZE
    for name in ["s1", "s2"] * 19:
        enrolment = room.served.only([name]).students[name]
        set_handed_in(room.served, [enrolment], True)
        assert start_attempt(room.served, name, enrolment.code) == ""
    everyone = [own for served in course for own in served.everyone().students.values()]
    graded = [each.variants["sums"].given for own in everyone for each in (own, *own.earlier)]
    assert len(graded) == 62 + 150 + 38
    assert not any(given in graded for given in offered)


# 5,000 data sets, each of which has two stories.
STORIES = FEWER.replace("100, 129", "100, 149").replace("text: Here", "text: Says {{ who }}. Here")
STORIES += "stories: [{who: Ann}, {who: Bob}]\n"
LATE = [Student(f"late{number}") for number in range(300)]


def pairs(enrolments):
    return {tuple(int(own.variants["sums"].given[name]) for name in "ab") for own in enrolments}


@pytest.mark.parametrize(
    "how", ["late", "redraw", "lms", "other assignment", "command", "browser", "gradescope"]
)
def test_later_data_are_none_that_practice_has_shown(term, byhand, monkeypatch, how):
    """Without care, about six of 300 draws would meet the hundred problems."""
    monkeypatch.setattr("byhand.grader.web.students.own_practice.limit_rate", lambda *_: None)
    people = PEOPLE + LATE * (how == "redraw")
    room = term.issue(sums=STORIES, people=people).issue(name="hw2", sums=STORIES).start()
    term.hand_in(student := room.student(), 1)
    seen = {numbers(practice(student, number=at).json["html"]) for at in range(POOL_SIZE)}
    assert len(seen) > 70
    name, roster = "hw1", "id\n" + "".join(f"{own.id}\n" for own in LATE)
    if how == "lms":
        for own in LATE:
            room.served.admit(own, own.id)
        assert seen.isdisjoint(pairs(room.served.newcomers().values()))
        return
    if how == "gradescope":
        byhand("export", "gradescope", term.folder / name, "--out", "grader.zip")
        ZipFile("grader.zip").extract("instructor/assignment.json", "unzipped")
        assert seen.isdisjoint(pairs(enrol(open_assignment("unzipped"), LATE)))
        return
    if how == "command":
        Path("roster.csv").write_text(roster, encoding="utf-8")
        out = term.folder / (name := "exam")
        byhand("generate", room.root / "hw1.yaml", "--roster", "roster.csv", "--out", out)
    elif how == "browser":
        (term.folder / "roster.csv").write_text(roster, encoding="utf-8")
        (desk := Desk(room)).write_set("title: Exam\nexercises: [sums.yaml]\n", name := "exam")
        (term.folder / "sets/sums.yaml").write_text(STORIES, encoding="utf-8")
        desk.edit("sets/exam", then="issue")
    else:
        name, redraw = "hw2" if how == "other assignment" else "hw1", ["sums"] * (how == "redraw")
        term.issue(name=name, sums=STORIES, people=LATE, redraw=redraw)
    later = open_assignment(term.folder / name).students
    assert seen.isdisjoint(pairs(later[own.id] for own in LATE))


def test_data_that_differ_only_in_their_order_are_not_practised(term):
    sums = SUMS.replace("a: 'integer(1000, 9000)'", "x: 'shuffle(seq(9))', a: 'integer(11, 50)'")
    sums = sums.replace("'integer(100, 900)'", "100").replace("a + b", "'a + b + x[1]'")
    term.hand_in(student := term.issue(sums=sums).start().student(), 1)
    assert practice(student).status_code == 404
