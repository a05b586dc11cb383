"""What people read when the server fails or refuses, and in which language."""

import pytest
from byhand.grader.web.app import create_app
from byhand.solutions.translation import Language

from .lti_tool import Tool


def fault(*_, **__):
    raise KeyError("a private detail")


def test_a_fault_tells_a_student_that_their_work_is_safe(classroom, monkeypatch):
    student = classroom.issue().start().student()
    monkeypatch.setattr("byhand.grader.web.students.sheet.page_state", fault)
    monkeypatch.setattr("byhand.grader.web.students.sheet.page", fault)
    saving, opening = student.save(df_model="2"), classroom.visitor().get(student.path)
    for reply in (saving, opening):
        assert reply.status_code == 500
        assert "Answers that were saved are safe" in reply.text and "private" not in reply.text
    assert "tell your instructor" in saving.json["error"]
    monkeypatch.undo()
    assert student.sheet()["answers"] == {"f-ratio": {"df_model": "2"}}


def test_a_fault_in_the_frame_of_an_instructors_page_is_still_explained(classroom, monkeypatch):
    staff = classroom.issue().start().instructor()
    monkeypatch.setattr("byhand.grader.web.instructor.navigation.course_title", fault)
    reply = staff.get(staff.home)
    assert reply.status_code == 500
    assert "saved work and your earlier changes are safe" in reply.text


@pytest.mark.parametrize(
    ("code", "front", "expired"),
    [
        ("de", "Öffnen Sie Ihr", "abgelehnt: Er ist abgelaufen. Öffnen"),
        ("es", "Para abrir tu tarea", "este acceso: ha caducado. Vuelve"),
    ],
)
def test_pages_of_no_assignment_speak_the_courses_language(classroom, lms, code, front, expired):
    tool = Tool(classroom.issue(f"language: {code}\n").start(), lms)
    client = classroom.visitor()
    assert front in client.get("/").text
    assert expired in tool.launch(exp=1).text
    login = tool.post("login", iss=lms.url, login_hint="hint")
    for reply in (login, tool.launch(), *map(client.get, ("/course", "/a/unknown", "/unknown"))):
        assert f'<html lang="{code}">' in reply.text
        assert not {"the", "This", "There", "Opening"} & set(
            reply.text.partition("<main>")[2].replace(">", " ").split()
        )
    assert '<html lang="en">' in tool.connect().text
    assert "Your password" in client.get("/instructor/sign-in").text


def test_practice_on_the_library_in_german():
    client = create_app(language=Language("de")).test_client()
    front, _, rest = client.get("/").text.partition("sind auf Englisch")
    assert front.count('href="/practice/') == 7 and 'lang="en"' in rest
    assert "Freiheitsgrade" in client.get("/practice/f-ratio/1").text
    assert "Musterlösung" in client.get("/practice/f-ratio/1/solution").text
    checked = client.post("/practice/f-ratio/1/check", json={"answers": {"f_ratio": "-1"}})
    assert "Falsch" in checked.json["verdicts"]["f_ratio"]["html"]
    assert "Freiheitsgrade" not in create_app().test_client().get("/practice/f-ratio/1").text
