"""LTI against a platform that the tests start on loopback."""

import html
import re
import threading
import time
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from byhand.exercises import Student
from byhand.grader.web.lti import outgoing, platforms
from byhand.grader.web.lti.scores import send_ready
from flask import Flask
from requests import RequestException

from .fake_platform import SPEC

DEEP = f"{SPEC}/lti-dl/claim/"


def found(name, reply):
    pattern = rf'(?:data-{name}=|name="{name}" value=)"(.*?)"'
    return html.unescape(re.search(pattern, reply.text)[1])


class Tool:
    """Does what a browser does between the platform and the tool."""

    def __init__(self, classroom, lms):
        self.classroom, self.lms = classroom, lms
        assert classroom.instructor().submit("/instructor/lms", **lms.settings()).status_code == 303
        lms.tool_keys = classroom.app.test_client().get("/lti/keys").json

    def post(self, path, **fields):
        return self.classroom.app.test_client().post(f"/lti/{path}", data=fields)

    def form(self, **claims):
        login = self.post("login", iss=self.lms.url, login_hint="hint")
        query = dict(parse_qsl(urlsplit(found("onward", login)).query))
        token = self.lms.id_token(**{"nonce": query["nonce"], **claims})
        return {"id_token": token, "state": query["state"], "proof": found("proof", login)}

    def launch(self, **claims):
        return self.post("launch", **self.form(**claims))

    def connect(self, password=None, **claims):
        return self.post(
            "connect",
            ticket=found("ticket", self.launch(role="Instructor", **claims)),
            assignment=self.classroom.served.key,
            password=password or self.classroom.site.password,
        )

    def student(self, **claims):
        return self.classroom.holder_of(self.launch(**claims).location)


@pytest.fixture
def tool(classroom, lms):
    tool = Tool(classroom.issue().start(), lms)
    assert "This link is ready" in tool.connect().text
    return tool


def test_a_first_launch_issues_data_that_stay(tool, classroom):
    first, other = tool.student(), tool.student(user="u2")
    first.save(df_model="2")
    classroom.start()
    again = tool.student().sheet()
    assert "Simulated u1" in again["html"]
    assert (again["variant"], again["answers"]) == (first.variant, {"f-ratio": {"df_model": "2"}})
    assert other.variant != first.variant
    assert other.sheet()["answers"] == {}


def test_bad_launches_are_refused(tool, classroom, signing_key):
    used, fresh = tool.form(), tool.form()
    assert tool.post("launch", **used).status_code == 303
    claims = jwt.decode(fresh["id_token"], options={"verify_signature": False})
    unsigned = jwt.encode(claims, None, "none", {"kid": "k1"})
    classroom.start()
    for form, reason in [
        (used, "used already"),
        (fresh | {"id_token": used["id_token"]}, "used already"),
        (tool.form(exp=int(time.time()) - 120), "has expired"),
        (tool.form(key=signing_key), "signature"),
        (fresh | {"id_token": unsigned}, "signature"),
        (fresh | {"id_token": "a.b.c"}, "signature"),
        (tool.form(aud="another-tool"), "audience"),
        (tool.form(azp="another-tool"), "another tool"),
        (tool.form(iss="https://elsewhere.example"), "issuer"),
        (tool.form(version="1.1"), "not an LTI 1.3"),
        (tool.form(sub=""), "missing or malformed"),
        (fresh | {"proof": used["proof"]}, "another window"),
        (fresh | {"state": "forged"}, "did not begin here"),
        (tool.form(context={"id": "own-course"}), "not set up"),
        (tool.form(deployment_id="2"), "not set up"),
    ]:
        reply = tool.post("launch", **form)
        assert (reply.status_code, reason in reply.text) == (403, True), reason
    assert tool.post("login", iss="https://elsewhere.example", login_hint="h").status_code == 400


def test_deep_linking_needs_the_password_and_returns_a_signed_link(classroom, lms):
    tool = Tool(classroom.issue().start(), lms)
    settings = {"deep_link_return_url": f"{lms.url}/back", "data": "echo"}
    claims = {"message_type": "LtiDeepLinkingRequest", f"{DEEP}deep_linking_settings": settings}
    assert tool.connect("guess", **claims).status_code == tool.launch().status_code == 403
    message = lms.from_tool(found("JWT", tool.connect(**claims)), lms.url)
    [item] = message[f"{DEEP}content_items"]
    assert (message[f"{DEEP}data"], item["title"]) == ("echo", "Homework 1")
    assert item["lineItem"]["scoreMaximum"] == classroom.served.everyone().problem_set.points
    assert tool.student(custom=item["custom"]).sheet()["open"]


MOODLE, CANVAS = ({"product_family_code": name} for name in ("moodle", "canvas"))
NUMBER = {"lis": {"person_sourcedid": "s1"}}


@pytest.mark.parametrize(
    ("claims", "matches"),
    [
        ({"custom": {"username": "S1"}}, True),
        ({**NUMBER, "tool_platform": CANVAS}, True),
        ({**NUMBER, "tool_platform": MOODLE, "email": "one@example.edu"}, True),
        ({**NUMBER, "tool_platform": MOODLE, "email": "two@example.edu"}, False),
        ({**NUMBER, "tool_platform": CANVAS, "custom": {"username": "s2"}}, False),
        ({"user": "s1", "name": "Student One", "email": "one@example.edu"}, False),
    ],
)
def test_matching_the_roster(tool, classroom, claims, matches):
    assert (tool.student(**claims).variant == classroom.student("s1").variant) == matches


def test_a_roster_student_is_claimed_once(tool):
    first, second = (tool.student(user=user, custom={"username": "s1"}) for user in ("u1", "u2"))
    assert first.variant != second.variant


def test_a_score_waits_for_the_hand_in_and_outlasts_an_outage_and_a_restart(stored, lms, later):
    tool = Tool(stored.issue().start(), lms)
    tool.connect()
    student = tool.student()
    student.check(df_model="2", df_residual="17")
    send_ready(stored.site)
    assert lms.scores == []
    lms.down = True
    student.post("hand-in")
    assert (send_ready(stored.site), send_ready(stored.site)) == (1, 0)
    instructor = stored.instructor()
    assert "Retrying: the LMS answered with status 503" in instructor.get(instructor.home).text
    lms.down = False
    later(5)
    send_ready(stored.start().site)
    [score] = lms.scores
    assert (score["userId"], score["scoreGiven"]) == ("u1", 2)
    assert score["gradingProgress"] == "FullyGraded"
    assert send_ready(stored.site) == 0


def test_changes_coalesce_into_one_score(tool, classroom, lms):
    student, instructor = tool.student(custom={"username": "s1"}), classroom.instructor()
    for part, answer in [("df_model", "2"), ("df_residual", "17"), ("ms_residual", "5")]:
        instructor.submit(f"{instructor.home}/student/reopen?id=s1")
        student.save(**{part: answer})
        student.post("hand-in")
    send_ready(classroom.site)
    classroom.issue(people=[Student("late")])
    send_ready(classroom.site)
    classroom.issue("credit: {correct: 0.5}")
    send_ready(classroom.site)
    assert [score["scoreGiven"] for score in lms.scores] == [3, 1.5]


def test_a_score_goes_at_the_due_time(tool, classroom, lms, later):
    due = time.strftime("%Y-%m-%d %H:%M:%SZ", time.gmtime(time.time() + 3600))
    classroom.issue(f"due: {due}")
    tool.student().save(df_model="2")
    tool.student(user="only-looked")
    send_ready(classroom.site)
    assert lms.scores == []
    later(3601)
    send_ready(classroom.site)
    later(120)
    assert (send_ready(classroom.site), send_ready(classroom.site)) == (2, 0)
    assert [(score["userId"], score["scoreGiven"]) for score in lms.scores] == [("u1", 1)]


def test_a_score_waits_for_written_answers_and_follows_the_instructor(tool, classroom, lms, byhand):
    essay = "title: Why\ngiven: {x: 1}\ntext: Say why.\nask: [why: {manual: true, points: 4}]"
    (classroom.root / "essay.yaml").write_text(essay, encoding="utf-8")
    classroom.issue("  - essay.yaml")
    student = tool.student(custom={"username": "s1"})
    student.save(df_model="2")
    student.save("essay", why="Because.")
    student.post("hand-in")
    byhand("grade", classroom.folder, "--server")
    send_ready(classroom.site)
    assert lms.scores == []
    decisions = "student,part,decision,item\ns1,essay/why,3,\n"
    (classroom.folder / "instructor/decisions.csv").write_text(decisions, encoding="utf-8")
    assert (
        byhand("grade", classroom.folder, "--server", "--json").json()["students"]["s1"]["score"]
        == 4
    )
    send_ready(classroom.site)
    assert [score["scoreGiven"] for score in lms.scores] == [4]
    assert "You scored <b>4 of" in student.sheet()["html"]


def register(classroom, address, code=None):
    page = classroom.instructor().get("/instructor/lms").text
    code = code or re.search(r'Registration code <input[^>]*value="(.*?)"', page)[1]
    form = {"openid_configuration": address, "registration_token": "registration-token"}
    client = classroom.app.test_client()
    assert client.get("/lti/register", query_string=form).status_code == 200
    return client.post("/lti/register", data=form | {"code": code}), code


def test_dynamic_registration_needs_a_code_that_works_once(classroom, lms):
    classroom.issue().start()
    address = f"{lms.url}/configuration"
    assert register(classroom, address, "guess")[0].status_code == 400
    assert lms.requests == []
    reply, code = register(classroom, address)
    assert "is registered" in reply.text
    assert list(platforms.registered(classroom.site).values()) == [
        platforms.Platform(**lms.settings())
    ]
    assert "has been used" in register(classroom, address, code)[0].text
    [sent] = lms.registered
    assert sent["redirect_uris"] == ["http://localhost/lti/launch"]


def test_registration_reaches_no_private_address_unless_told_to(classroom, lms):
    classroom.issue().start(lms_hosts=())
    for scheme, reason in [("http:", "not reached by HTTPS"), ("https:", "private network")]:
        address = f"{lms.url}/configuration".replace("http:", scheme)
        assert reason in register(classroom, address)[0].text
    assert lms.requests == []


def test_registration_refuses_a_redirect_and_a_borrowed_issuer(classroom, lms):
    classroom.issue().start()
    assert "redirect" in register(classroom, f"{lms.url}/moved")[0].text
    lms.changes = {"issuer": "https://lms.example.edu"}
    reply, code = register(classroom, f"{lms.url}/configuration")
    assert "names an issuer other than" in reply.text
    assert lms.registered == []
    lms.changes = {}
    assert "is registered" in register(classroom, f"{lms.url}/configuration", code)[0].text


@pytest.mark.parametrize("path", ["silent", "trickling", "endless"])
def test_a_reply_that_never_ends_is_given_up(live, monkeypatch, path):
    app, ended = Flask(__name__), threading.Event()

    @app.get(f"/{path}")
    def reply():
        while not ended.wait({"silent": 60, "trickling": 0.02, "endless": 0}[path]):
            yield "x" * (100_000 if path == "endless" else 1)

    monkeypatch.setattr(outgoing, "TIMEOUT_SECONDS", 0.2)
    with pytest.raises(RequestException):
        outgoing.lms_session(["127.0.0.1"]).get(f"{live(app)}/{path}")
    ended.set()
