"""The CPU time of each of the server's routes, called through the WSGI application.

    python benchmarks/routes.py [--set core] [--students 200]

Every simulated student has saved a whole sheet, with wrong answers in it. The LMS is the tests'
fake platform, on loopback, and its own time is not counted. A route is timed on its first call,
and as the median of the next few, for other students where it has one.
"""

import argparse
import html
import logging
import re
import runpy
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from byhand.exercises import issue, load_set, numbered_students
from byhand.exercises.handouts.hands import hands
from byhand.exercises.records import Enrolment
from byhand.exercises.store import save_assignment
from byhand.grader.cli import tune_process
from byhand.grader.demo_students import simulated_answers_file
from byhand.grader.reading import read_submission
from byhand.grader.web.app import create_app
from byhand.grader.web.assignment import Served
from byhand.grader.web.lti import scores
from byhand.grader.web.site import Site
from byhand.grader.web.storage import boxes
from flask import Flask
from pylti1p3.dynamic_registration import generate_key_pair
from werkzeug.serving import make_server

CALLS = 4
FAKE_PLATFORM = Path(__file__).parents[1] / "tests/grader/web/fake_platform.py"

Sheets = dict[str, dict[str, dict[str, Any]]]


class Stopwatch:
    def __init__(self, app: Flask) -> None:
        self.client = app.test_client()
        self.times: dict[str, list[float]] = defaultdict(list)

    def run(self, label: str, action: Callable[[], Any]) -> Any:
        began = time.thread_time()
        result = action()
        self.times[label].append(1000 * (time.thread_time() - began))
        return result

    def __call__(self, label: str, path: str, **options: Any) -> Any:
        method = "POST" if options.keys() & {"json", "data"} else "GET"
        reply = self.run(label, lambda: self.client.open(path, method=method, **options))
        assert reply.status_code < 400, (label, reply.text)
        return reply

    def show(self) -> None:
        for label, (first, *rest) in self.times.items():
            later = f"{statistics.median(rest):9.1f}" if rest else ""
            print(f"{label:44}{first:9.1f}{later}", flush=True)
        self.times.clear()


def field(name: str, reply: Any) -> str:
    found = re.findall(rf'(?:data-{name}=|name="{name}" value=)"(.*?)"', reply.text)
    return html.unescape(found[0])


def make_class(folder: Path, set_name: str, count: int) -> Sheets:
    assignment = issue(load_set(set_name), numbered_students(count), secret="routes").assignment
    save_assignment(folder, assignment)
    files = (simulated_answers_file(assignment.problem_set, hand) for hand in hands(assignment))
    return {own.student: own.answers for own in (read_submission(text, "") for text in files)}


def practice_routes(sheet: dict[str, dict[str, Any]]) -> None:
    call = Stopwatch(create_app())
    for number in range(CALLS):
        call("practice: the library", "/")
        for name in ("sums-of-squares", "cooks-distance", "pcr"):
            call(f"practice: {name}, new data", path := f"/practice/{name}/{number}")
            call(f"practice: {name}, check", f"{path}/check", json={"answers": sheet.get(name, {})})
            call(f"practice: {name}, solution", f"{path}/solution")
    call.show()


def edits_of(sheet: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {"exercise": exercise, "part": part, "value": typed, "version": boxes.now_in_milliseconds()}
        for exercise, answers in sheet.items()
        for part, typed in answers.items()
    ]


def store(served: Served, enrolment: Enrolment, sheet: dict[str, dict[str, Any]]) -> None:
    exercises = {e.id: e for e in served.edition().assignment.problem_set.exercises}
    boxes.save(served, enrolment, exercises, [boxes.Edit(**edit) for edit in edits_of(sheet)])


def student_routes(call: Stopwatch, site: Site, sheets: Sheets) -> None:
    [served] = site.assignments()
    home, tokens, everyone = f"/a/{served.key}", served.tokens(), served.everyone().students
    for name in list(sheets)[:CALLS]:
        own = {"headers": {"Authorization": f"Bearer {tokens[name]}"}}
        body = {"variant": everyone[name].code}
        call("student: the page", home)
        call("student: the sheet", f"{home}/sheet", **own)
        for exercise, answers in filter(all, sheets[name].items()):
            changes = body | {"edits": edits_of({exercise: answers})}
            call("student: save", f"{home}/answers", json=changes, **own)
            attempt = body | {"exercise": exercise, "edits": []}
            call("student: check", f"{home}/check", json=attempt, **own)
        seen = {"seen": boxes.read_boxes(served, everyone[name]).stamp}
        call("student: hand in", f"{home}/hand-in", json=body | seen, **own)
        call("student: feedback", f"{home}/sheet", **own)
    call.show()


def instructor_routes(call: Stopwatch, site: Site, sheets: Sheets) -> None:
    [served] = site.assignments()
    home = f"/instructor/a/{served.key}"
    form = {"csrf": field("csrf", call("instructor: sign-in page", "/instructor/sign-in"))}
    call("instructor: sign in", "/instructor/sign-in", data=form | {"password": site.password})
    form = {"csrf": field("csrf", call("instructor: connect an LMS", "/instructor/lms"))}
    for name in list(sheets)[:CALLS]:
        call("instructor: progress", home)
        call("instructor: reopen", f"{home}/student/reopen?id={name}", data=form)
        exercise, answers = next(filter(all, sheets[name].items()))
        store(served, served.everyone().students[name], {exercise: dict.fromkeys(answers, "7")})
        call("instructor: progress, one answer later", home)
        for path in ("report", "grades", "grades?form=xlsx", "links"):
            call(f"instructor: {path}", f"{home}/{path}")
        for path in ("student", "student/marks"):
            call(f"instructor: {path}", f"{home}/{path}?id={name}")
        call("instructor: close the assignment", f"{home}/close", data=form)
    call.show()


def lti_routes(call: Stopwatch, site: Site, sheets: Sheets) -> None:
    lms = runpy.run_path(str(FAKE_PLATFORM))["FakePlatform"](*generate_key_pair(2048))
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, lms.app)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    lms.url, [served] = f"http://127.0.0.1:{server.server_port}", site.assignments()
    lms.tool_keys = call("LTI: keys", "/lti/keys").json
    code = re.findall(r'code <input[^>]*value="(.*?)"', call.client.get("/instructor/lms").text)
    form = {"openid_configuration": f"{lms.url}/configuration", "code": code[0]}
    call("LTI: register", "/lti/register", data=form | {"registration_token": "registration-token"})

    def launch(label: str, **claims: Any) -> Any:
        login = call("LTI: login", "/lti/login", data={"iss": lms.url, "login_hint": "hint"})
        query = dict(parse_qsl(urlsplit(field("onward", login)).query))
        token = lms.id_token(query["nonce"], **claims)
        form = {"id_token": token, "state": query["state"], "proof": field("proof", login)}
        return call(f"LTI: launch, {label}", "/lti/launch", data=form)

    form = {"ticket": field("ticket", launch("teacher", role="Instructor"))}
    form |= {"assignment": served.key, "password": site.password}
    call("LTI: connect", "/lti/connect", data=form)
    for name in list(sheets)[:50]:
        launch("on the roster", user=name, custom={"username": name})
    call.run(f"LTI: send {min(len(sheets), 50)} scores", lambda: scores.send_ready(site))
    for number in range(CALLS):
        launch("a newcomer", user=f"new{number}")
        launch("again", user=f"new{number}")
        call.run("LTI: look for scores to send", lambda: scores.send_ready(site))
    call.show()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="core")
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    tune_process()
    with tempfile.TemporaryDirectory() as scratch:
        sheets = make_class(Path(scratch), options.set, options.students)
        site = Site(Path(scratch), lms_hosts=["127.0.0.1"])
        [served] = site.assignments()
        for name, enrolment in served.everyone().students.items():
            store(served, enrolment, sheets[name])
        print(f"{'milliseconds of CPU':44}{'first':>9}{'later':>9}")
        call = Stopwatch(create_app(site))
        for routes in (student_routes, instructor_routes, lti_routes):
            routes(call, site, sheets)
        site.close()
    practice_routes(next(iter(sheets.values())))


if __name__ == "__main__":
    main()
