"""The CPU time of every route of the server, called through the WSGI application.

    python benchmarks/routes.py [--students 200] [--assignments 15] [--course FOLDER]

The course is that of term.py, or a copy of one that term.py has kept. The LMS is the tests' fake
platform, on loopback, and its own time is not counted. A route is timed on its first call, and as
the median of any later ones, for other students where it has one. The last column is the CPU of
the job that it starts, in another process. The exit status is 1 if the application has a route, a
method or a choice in an address that was not timed.
"""

import argparse
import html
import io
import itertools
import logging
import os
import re
import runpy
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import term
from byhand.grader.classwork.term.course import read_term
from byhand.grader.cli import tune_process
from byhand.grader.reading import read_submission
from byhand.grader.web import summaries
from byhand.grader.web.app import create_app
from byhand.grader.web.assignment import Served
from byhand.grader.web.lti import scores
from byhand.grader.web.site import Site
from flask import Flask, Response, request
from pylti1p3.dynamic_registration import generate_key_pair
from werkzeug.serving import make_server

CALLS = 3
FAKE_PLATFORM = Path(__file__).parents[1] / "tests/grader/web/fake_platform.py"
SETTINGS = {"attempts": "3", "time_zone": "UTC", "solutions": "2020-01-01 00:00"}


def routes_of(rule: Any) -> set[str]:
    """A rule such as /a/<any(close, reopen):action> is two routes."""
    pieces = re.split(r"<any\((.*?)\):\w+>", rule.rule)
    choices = (piece.split(", ") for piece in pieces)
    addresses = map("".join, itertools.product(*choices))
    return set(map(" ".join, itertools.product(rule.methods - {"HEAD", "OPTIONS"}, addresses)))


def children_time() -> float:
    return os.times().children_user + os.times().children_system


class Stopwatch:
    def __init__(self, app: Flask) -> None:
        self.client: Any = app.test_client()
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.missed = {own for r in app.url_map.iter_rules() for own in routes_of(r)}
        self.route = self.csrf = ""
        app.after_request(self._note_route)

    def _note_route(self, response: Response) -> Response:
        values: Any = request.view_args
        address = re.sub(r"<any\(.*?\):(\w+)>", lambda own: values[own[1]], str(request.url_rule))
        self.missed.discard(route := f"{request.method} {address}")
        self.route = re.sub(r"<[^>]*:", "<", route).replace("/instructor/", "…/")
        return response

    def run(self, note: str, action: Callable[[], Any]) -> Any:
        self.route, threads = "", set(threading.enumerate())
        children, began = children_time(), time.thread_time()
        result = action()
        own = time.thread_time() - began
        # A thread watches each job, and ends with it.
        for watcher in set(threading.enumerate()) - threads:
            watcher.join()
        label = ", ".join(filter(None, (self.route, note)))
        self.times[label].append((1000 * own, 1000 * (children_time() - children)))
        return result

    def __call__(self, path: str, note: str = "", **options: Any) -> Any:
        method = "POST" if options.keys() & {"json", "data"} else "GET"
        reply = self.run(note, lambda: self.client.open(path, method=method, **options))
        assert reply.status_code < 400, (path, re.findall('"alert".*', reply.text) or reply.text)
        if "/jobs/" in (reply.location or ""):
            reply = self(reply.location)
            assert 'role="alert"' not in reply.text, (path, re.findall('"alert".*', reply.text))
        return reply

    def post(self, path: str, note: str = "", **fields: Any) -> Any:
        """Send a form. Its page is taken to have shown every decision so far."""
        return self(path, note, data={"csrf": self.csrf, "seen": 10**9} | fields)

    def show(self) -> None:
        for label, ((first, job), *rest) in self.times.items():
            later = f"{statistics.median(own for own, _ in rest):.0f}" if rest else ""
            print(f"{label:70}{first:7.0f}{later:>7}{f'{job:.0f}' if job else '':>8}", flush=True)
        self.times.clear()


def field(name: str, reply: Any) -> str:
    found = re.findall(rf'(?:data-{name}=|name="{name}" value=)"(.*?)"', reply.text)
    return html.unescape(found[0])


def served_in(site: Site, folder: str) -> Served:
    return next(own for own in site.assignments() if own.folder.name == folder)


def answers_of(site: Site, name: str) -> dict[str, dict[str, Any]]:
    return read_submission((site.folder / f"files/{name}.yaml").read_text("utf-8"), name).answers


def library_routes(call: Stopwatch) -> None:
    for number in range(CALLS):
        for path in ("/", "/health", "/static/web.css", "/practice.js", "/practice/f-ratio"):
            call(path)
        for name, part in (("sums-of-squares", "slope"), ("cooks-distance", "cooks_d")):
            call(path := f"/practice/{name}/{number}", name)
            call(f"{path}/check", name, json={"answers": {part: "0.5"}})
            call(f"{path}/solution", name)


def setup_routes(call: Stopwatch, site: Site) -> None:
    call.csrf = field("csrf", call("/instructor/sign-in"))
    call.post("/instructor/sign-in", password=site.password)
    call.csrf = field("csrf", call("/instructor/course"))
    pages = ("", "roster", "roster/file", "course-links", "library", "new-exercise", "lms")
    for _, path in itertools.product(range(CALLS), pages):
        call(f"/instructor/{path}")
    call.post("/instructor/course", name="Simulated Assistant")
    roster = (site.folder / "roster.csv").read_bytes() + b"late,Simulated Late,late@example.edu\n"
    call.post("/instructor/roster", roster=(io.BytesIO(roster), "class.csv"))
    call("/instructor/library/f-ratio")
    text = html.unescape(call("/instructor/new-exercise").text.split("<textarea")[1])
    text = text.partition(">")[2].partition("</textarea>")[0]
    own = call.post("/instructor/new-exercise", name="own", text=text).location
    call.post(own, text=text, version=field("version", call(own)))
    call(f"{own}/preview")
    draft = call.post("/instructor/library", title="Spare", pick="f-ratio").location
    page = call(f"{draft}/text")
    call.post(f"{draft}/text", text=term.SET, version=field("version", page))
    call(f"{draft}/preview")
    call.post(f"{draft}/discard")
    picks = ["sums-of-squares", "f-ratio", "interpret-fit"]
    draft = call.post("/instructor/library", title="Next", pick=picks).location
    for note in ("issue", "update"):
        page = call(draft)
        settings = SETTINGS | {"checks": len(note), "solutions": ""}
        call.post(draft, note, version=field("version", page), then="issue", **settings)
    call(f"{draft}/issued")
    call.post("/instructor/roster/enrol", assignment="hw1")
    home = f"/instructor/a/{served_in(site, 'hw1').key}"
    for _, path in itertools.product(range(CALLS), ("settings", "hand-out", "links")):
        call(f"{home}/{path}")
    ways = [("paper", "table"), ("paper", "class"), ("posted", "page"), ("export", "moodle")]
    for way, form in [*ways, ("feedback", "")]:
        made = call.post(f"{home}/hand-out/{way}", form, form=form, paper="a4")
        call(f"{made.request.path}/file").get_data()


def student_routes(call: Stopwatch, site: Site) -> None:
    """Each student types the answers to another assignment, so most of them are wrong."""
    served = served_in(site, "next")
    home, tokens = f"/a/{served.key}", served.tokens()
    for other in site.assignments():
        call.post(f"/instructor/a/{other.key}/shown", shown="yes")
    links = dict(re.findall(r"(?m)^(s\d+),.*#([\w-]+)", call("/instructor/course-links").text))
    for number, name in enumerate(list(links)[:CALLS]):
        own: Any = {"headers": {"Authorization": f"Bearer {tokens[name]}"}}
        for path in (
            "/",
            "/course",
            "/course.js",
            home,
            f"{home}/assignment.js",
            f"{home}/practice.js",
        ):
            call(path)
        call("/course/page", headers={"Authorization": f"Bearer {links[name]}"})
        body = {"variant": call(f"{home}/sheet", **own).json["variant"]}
        for exercise, answers in filter(all, answers_of(site, name).items()):
            edits = [
                {"exercise": exercise, "part": part, "value": typed, "version": 1}
                for part, typed in answers.items()
            ]
            call(f"{home}/answers", json=body | {"edits": edits}, **own)
            call(f"{home}/check", json=body | {"exercise": exercise, "edits": []}, **own)
        state = call(f"{home}/sheet", **own)
        call(f"{home}/hand-in", json=body | {"seen": state.json["stamp"]}, **own)
        call(f"{home}/sheet", "marks", **own)
        call(problem := f"{home}/practice/sums-of-squares/{number}")
        place = call(f"{problem}/page", **own).json["place"]
        call(f"{problem}/check", json={"answers": {"slope": "0.5"}, "place": place}, **own)
        call(f"{home}/attempt", json=body, **own)
        call(f"{home}/sheet", "after an attempt began", **own)
    page = call(draft := "/instructor/sets/next")
    call.post(draft, "update", version=field("version", page), then="issue", **SETTINGS)
    name = min(links)
    own = {"headers": {"Authorization": f"Bearer {tokens[name]}"}}
    call.post(f"/instructor{home}/student/close?id={name}")
    call(f"{home}/sheet", "marks and solutions", **own)
    call(f"{home}/practice/sums-of-squares/0/solution", **own)


def marking_routes(call: Stopwatch, site: Site) -> None:
    files, home = (f"/instructor/a/{served_in(site, name).key}" for name in ("hw1", "hw2"))
    part = f"part={term.PART}"
    for number in range(CALLS):
        own = f"id=s{number:04}"
        answer = f"written/answer?{part}&{own}"
        pages = ("/files", "/changes", "/written", f"/written/all?{part}", f"/written/next?{part}")
        for path in ("", *pages, f"/student?{own}", f"/student/marks?{own}", "/grades"):
            call(home + path)
        call(f"{home}/grades?form=xlsx", "Excel")
        call.post(f"{home}/{answer}", points=1, item=field("item", call(f"{home}/{answer}")))
        call.post(f"{home}/student?{own}", what="add", points=1, reason="A misprint")
        call.post(f"{home}/changes", change=f"undo {2 * number + 1}")
        for action in ("close", "reopen", "relink"):
            call.post(f"{home}/student/{action}?{own}")
        call(home, "after a change")
        for path in ("", f"/student?{own}", "/mistakes", "/file"):
            call(f"/instructor/gradebook{path}")
        call("/instructor/gradebook/file?form=xlsx", "Excel")
        weights = {"groups": 1, "name 0": "All", "weight 0": 1 + number, "in hw1": 0, "in hw2": 0}
        seen = field("seen", call("/instructor/gradebook/weights"))
        call.post("/instructor/gradebook/weights", seen=seen, **weights)
    if (report := call(f"{home}/report")).location:
        call(report.location, "once made")
    for action in ("close", "reopen"):
        call.post(f"{home}/{action}")
        call(f"{home}/grades", "after everyone's time changed")
    (site.folder / "files/unknown.yaml").write_text("student: nobody\nanswers: {}\n", "utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        zipped = Path(shutil.make_archive(f"{scratch}/all", "zip", site.folder / "files"))
        call.post(f"{files}/files", download=(io.BytesIO(zipped.read_bytes()), zipped.name))
    page = call(f"{files}/files", "after an upload")
    call.post(f"{files}/files/settle", action="ignore", item=field("item", page))
    for action in ("undo", "restore"):
        call.post(re.findall(r'action="([^"]*/)undo"', page.text)[-1] + action)


def lti_routes(call: Stopwatch, site: Site) -> None:
    lms = runpy.run_path(str(FAKE_PLATFORM))["FakePlatform"](*generate_key_pair(2048))
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, lms.app)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    lms.url, served = f"http://127.0.0.1:{server.server_port}", served_in(site, "hw1")
    lms.tool_keys, home = call("/lti/keys").json, f"/instructor/a/{served.key}"
    call.post("/instructor/lms", **lms.settings())
    code = re.findall(r'code <input[^>]*value="(.*?)"', call("/instructor/lms").text)[0]
    call(register := f"/lti/register?openid_configuration={lms.url}/configuration")
    call.post(register, code=code, registration_token="registration-token")
    call("/lti/login", query_string={"iss": lms.url, "login_hint": "hint"})
    # An LMS that has refused a login sends the browser here, and it is refused in turn.
    call.run("", lambda: call.client.get("/lti/launch"))

    def launch(note: str, **claims: Any) -> Any:
        login = call.post("/lti/login", iss=lms.url, login_hint="hint")
        query = dict(parse_qsl(urlsplit(field("onward", login)).query))
        form = {"id_token": lms.id_token(query["nonce"], **claims), "state": query["state"]}
        return call.post("/lti/launch", note, proof=field("proof", login), **form)

    ticket = field("ticket", launch("a teacher", role="Instructor"))
    call.post("/lti/connect", ticket=ticket, assignment=served.key, password=site.password)
    for name in list(served.tokens())[:50]:
        launch("on the roster", user=name, custom={"username": name})
    call.run("sending up to 50 scores", lambda: scores.send_ready(site))
    for number in range(CALLS):
        launch("a newcomer", user=f"new{number}")
        launch("again", user=f"new{number}")
        call.run("looking for scores to send", lambda: scores.send_ready(site))
        account = re.findall(r'name="(\w{32})"', call(f"{home}/accounts").text)[-1]
        call.post(f"{home}/accounts", **{account: ""})
    call.post(f"{home}/resend")
    way_in = re.findall(r'href="(.*from-lms.*?)"', launch("a teacher", role="Instructor").text)[0]
    call.post("/instructor/sign-out")
    call.csrf = field("csrf", call(way_in))
    call.post(way_in)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--assignments", type=int, default=15)
    parser.add_argument("--course", type=Path)
    options = parser.parse_args()
    tune_process()
    print(f"{'milliseconds of CPU':70}{'first':>7}{'later':>7}{'job':>8}")
    library_routes(library := Stopwatch(create_app()))
    library.show()
    # Pages hand the marking of a large class on to another process. Here it is done in turn.
    summaries.hand_on = lambda assignments: None
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        shutil.copytree(options.course, course) if options.course else term.build(course, options)
        site = Site(course, lms_hosts=["127.0.0.1"])
        call = Stopwatch(create_app(site))
        # The routes that both applications have were timed above.
        call.missed -= {own for own in call.missed if re.match("GET /(health|static)", own)}
        for routes in (setup_routes, student_routes, marking_routes, lti_routes):
            site.close()
            term.in_new_process(lambda: bool(read_term(course)))
            routes(call, site)
            call.show()
        site.close()
    missed = sorted(library.missed | call.missed)
    print("Not timed:", *missed, sep="\n  ") if missed else print("Every route was timed.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
