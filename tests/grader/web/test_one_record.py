"""A random term, after each step of which every view of the class must agree with a model.

The model works out each mark for itself. BYHAND_MODEL_SEEDS and BYHAND_MODEL_STEPS ask for more.
"""

import itertools
import os
import random
import re
import statistics
import time
import zipfile
from dataclasses import dataclass, field

import pytest
import requests
from byhand.exercises import Student
from byhand.grader import grade
from byhand.grader.web.lti.scores import send_ready
from flask import Flask, request

from .lti_tool import Tool
from .views import decide, downloaded, said, table

SEEDS = range(int(os.environ.get("BYHAND_MODEL_SEEDS", "1")))
STEPS = int(os.environ.get("BYHAND_MODEL_STEPS", "40"))

NAMES = {"s1": "Ann Lee", "s2": "Bob Ray", "s3": "Cy Fox"}
PAST, FUTURE = "2001-01-01 12:00Z", "2999-01-01 12:00Z"
EXERCISE = """\
title: A box
given: {a: 30, b: 70}
text: A box is {{ a }} by {{ b }}.
steps: {area: FACTOR * a * b, side: a + 1}
ask: [area: {points: POINTS}, side, why: {manual: true, points: 2}]
"""


@dataclass
class Person:
    """`counts` are the answers of their latest submission, which may be `typed` on the server."""

    typed: dict = field(default_factory=dict)
    counts: dict | None = None
    handed_in: bool = False
    reopened: bool = False
    may_overrun: bool = False
    extended: bool = False
    decision: str = ""
    decided_out_of: int = 1
    writing: dict = field(default_factory=dict)


class Term:
    def __init__(self, room, lms, seed, serve):
        self.room, self.lms, self.chance, self.serve = room, lms, random.Random(seed), serve
        self.people = {name: Person() for name in NAMES}
        self.factor, self.points, self.is_past_due, self.is_closed = 1, 2, False, False
        self.numbers, self.pages = itertools.count(9000), {}
        self.generate()
        self.restart()
        tool = Tool(room, lms)
        tool.connect()
        for name in NAMES:
            tool.launch(user=name, custom={"username": name})

    def generate(self):
        text = EXERCISE.replace("FACTOR", str(self.factor)).replace("POINTS", str(self.points))
        (self.room.root / "box.yaml").write_text(text, encoding="utf-8")
        later = ", ".join(f"{name}: 2999-06-01 12:00Z" for name in self.extended())
        times = f"due: {PAST if self.is_past_due else FUTURE}\nextensions: {{{later}}}\n"
        people = [Student(name, full) for name, full in NAMES.items()]
        self.room.issue(times, people, text="exercises: [box.yaml]\n")

    def extended(self):
        return [name for name, own in self.people.items() if own.extended]

    def restart(self, *_):
        self.serve(self.room)
        self.instructor = self.room.instructor()
        self.pupils = {name: self.room.student(name) for name in NAMES}

    def page(self, name):
        """As a page that stays open has it, which gets new HTML only if its own is out of date."""
        pupil, shown = self.pupils[name], self.pages.setdefault(name, {"edition": ""})
        address = f"{pupil.path}/sheet?edition={shown['edition']}"
        shown |= pupil.app.test_client().get(address, headers=pupil.headers).json
        return shown["html"]

    def is_open(self, own):
        is_over = (self.is_past_due and not own.may_overrun) or (
            self.is_closed and not own.reopened
        )
        return not own.handed_in and (own.extended or not is_over)

    def answers(self):
        # The side always differs, so that no submission repeats another.
        side = self.chance.choice(["31", "1000"]) + f" + 0 * {next(self.numbers)}"
        why = self.chance.choice(["", "", "It is wide.", "It is tall."])
        return {"area": self.chance.choice(["2100", "4200", "7"]), "side": side, "why": why}

    def upload(self, name, own):
        own.counts, path = self.answers(), self.room.root / f"{next(self.numbers)}.zip"
        parts = "".join(f"    {part}: {typed}\n" for part, typed in own.counts.items())
        uploader = "".join(reversed(NAMES[name].lower().split()))
        with zipfile.ZipFile(path, "w") as archive:
            file = f"{uploader}_50{name[1]}_{next(self.numbers)}_a.yaml"
            archive.writestr(file, f"student: {name}\nanswers:\n  box:\n{parts}")
        grade(self.room.folder, path)

    def type(self, name, own):
        answers = self.answers()
        reply = self.pupils[name].save("box", **answers)
        assert reply.status_code == (200 if self.is_open(own) else 409), (reply.text, own)
        if self.is_open(own):
            own.typed = own.counts = answers

    def hand_in(self, name, own):
        self.instructor.submit(f"{self.instructor.home}/student/close?id={name}")
        own.handed_in = True

    def reopen(self, name, own):
        self.instructor.submit(f"{self.instructor.home}/student/reopen?id={name}")
        own.handed_in, own.reopened = False, True
        own.may_overrun = self.is_past_due and not own.extended

    def close(self, *_):
        self.instructor.submit(f"{self.instructor.home}/close")
        self.is_closed = True
        for own in self.people.values():
            own.reopened = False

    def extend(self, name, own):
        own.extended = not own.extended
        self.generate()

    def move_due(self, *_):
        self.is_past_due = not self.is_past_due
        self.generate()

    def mend(self, *_):
        self.factor = 3 - self.factor
        self.generate()

    def change_points(self, *_):
        self.points = self.chance.choice([2, 7, 17])
        self.generate()

    def rows(self):
        rows = table((self.room.folder / "instructor/decisions.csv").read_bytes())
        return [[row[n] for n in ("student", "part", "decision", "reason", "item")] for row in rows]

    def decide(self, name, own):
        own.decision = self.chance.choice(["", "deduct 50%", "add 1", "excuse", "3", "exuse"])
        rows = [row for row in self.rows() if row[0] != name or row[4]]
        own.decided_out_of, row = self.points + 3, [name, "", own.decision, next(self.numbers), ""]
        decide(self.room.folder, *rows, *[row] * bool(own.decision))

    def score_writing(self, name, own):
        rows = self.rows()
        for row in (row for row in rows if row[:3] == [name, "box/why", ""]):
            row[2] = self.chance.choice(["0", "1.5", "2"])
            own.writing[own.counts["why"]] = float(row[2])
        decide(self.room.folder, *rows)

    def expected(self, own):
        """The status, and the score so far."""
        if own.decision in ("excuse", "exuse"):
            return {"excuse": "excused", "exuse": "attention"}[own.decision], None
        point = (self.points + 3) / own.decided_out_of
        if own.decision == "3":
            return "final", 3 * point
        if own.counts is None and not own.handed_in:
            return "missing", None
        answers = own.counts or {"area": "", "side": "", "why": ""}
        score = self.points * (answers["area"] == str(2100 * self.factor))
        score += answers["side"].startswith("31") + own.writing.get(answers["why"], 0)
        score += {"deduct 50%": -(self.points + 3) / 2, "add 1": point, "": 0}[own.decision]
        is_waiting = answers["why"] and answers["why"] not in own.writing
        return "waiting" if is_waiting else "final", max(score, 0)

    def in_lms(self):
        last = {sent["userId"]: sent.get("scoreGiven") for sent in self.lms.scores}
        return {name: last.get(name) for name in NAMES}

    def compare(self):
        expected = {name: self.expected(own) for name, own in self.people.items()}
        words = {
            n: f"{score:g}" if state == "final" else state for n, (state, score) in expected.items()
        }
        cells = {n: "" if w in ("waiting", "missing", "attention") else w for n, w in words.items()}
        scores = [score for _, score in expected.values() if score is not None]
        mean = [f"{round(statistics.mean(scores), 2):g}"] if scores else []
        for_lms = {}
        for name, own in self.people.items():
            state, score = expected[name]
            is_draft = self.is_open(own) and own.counts is own.typed
            for_lms[name] = score if state == "final" and not is_draft else None
            page = said(self.page(name))
            if self.is_open(own) and state != "excused":
                assert page == "sheet"
            elif not own.handed_in or page != "sheet":
                assert page == words[name]

        # The server is asked first, since it must be right before anyone runs `grade`.
        assert downloaded(self.instructor) == cells
        report = self.instructor.get(f"{self.instructor.home}/report").text
        assert re.findall(r"<dt>Mean</dt><dd>(.*?)<", report) == mean
        give_up = time.monotonic() + 60
        while send_ready(self.room.site) or self.in_lms() != for_lms:
            assert time.monotonic() < give_up, (self.in_lms(), for_lms)
            time.sleep(0.05)

        grade(self.room.folder)
        private = self.room.folder / "instructor"
        rows = table((private / "grades.csv").read_bytes())
        assert {row["id"]: row["score"] or row["status"] for row in rows} == words
        assert report in (private / "report.html").read_text("utf-8")
        for name, (_, score) in expected.items():
            path = private / "feedback" / f"{name}.html"
            in_file = said(path.read_text("utf-8")) if path.exists() else None
            assert in_file == (None if score is None else words[name])

    def run(self):
        actions = [self.upload, self.hand_in, self.reopen, self.close, self.extend, self.move_due]
        actions += [self.mend, self.change_points, self.restart, self.score_writing]
        actions += [self.type, self.decide, self.score_writing] * 2
        self.compare()
        # Chance seldom has a student type after their file's score has gone to the LMS.
        for action in (self.upload, self.score_writing, self.type):
            action("s1", self.people["s1"])
            self.compare()
        for _ in range(STEPS):
            action, name = self.chance.choice(actions), self.chance.choice(list(NAMES))
            print(action.__name__, name)
            action(name, self.people[name])
            self.compare()


@pytest.fixture(autouse=True)
def unlimited_requests(monkeypatch):
    """A term passes here in seconds, which the limits on requests a minute would not allow."""
    monkeypatch.setattr("limits.strategies.FixedWindowRateLimiter.hit", lambda *_: True)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_view_agrees_with_the_model(classroom, lms, seed):
    Term(classroom, lms, seed, lambda room: room.start()).run()


def balancer(servers):
    """An application that hands each request to the next server, and waits out rate limits."""
    app, turns = Flask(__name__), itertools.cycle(servers)

    @app.route("/<path:_>", methods=["GET", "POST"])
    def forward(_):
        reply = requests.request(
            request.method,
            next(turns).url + request.full_path,
            headers=dict(request.headers),
            data=request.get_data(),
            allow_redirects=False,
            timeout=60,
        )
        if reply.status_code == 429:
            time.sleep(1)
            return forward(_)
        passed = ("Content-Type", "Set-Cookie", "Location")
        headers = {name: reply.headers[name] for name in passed if name in reply.headers}
        return reply.content, reply.status_code, headers

    return app


@pytest.mark.parametrize("stored", ["postgresql"], indirect=True)
@pytest.mark.parametrize("seed", SEEDS)
def test_two_server_processes_on_postgresql_agree_too(stored, lms, process, seed):
    servers = []

    def serve(room):
        """Start two servers, or kill one of them and start another."""
        room.start()
        for server in servers[:1]:
            server.kill_all()
        options = ("--database", room.database, "--workers", 1, "--lms-host", "127.0.0.1")
        servers[:] = servers[1:]
        servers.extend(process(room.folder, *options) for _ in range(2 - len(servers)))
        room.app = balancer(servers)

    Term(stored, lms, 1000 + seed, serve).run()
