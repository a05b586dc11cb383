"""The CPU that each instructor's page takes in a large course, and students' checks beside it.

    python benchmarks/term.py [--students 2000] [--assignments 15] [--keep FOLDER]

Every simulated student has answered every assignment, which has three exercises and a written
part. The first assignment came as files and its writing has been scored; the others were typed on
the server. Each page is timed as the first request to a new server process, and then again.
The exit status is 1 if a page takes 1 s, or if the server answers under 150 checks a
second, which needs an idle Linux machine. With --keep, a later run uses the same course again.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import server_load
from byhand.exercises import Student, issue, load_set
from byhand.exercises.handouts.hands import hands
from byhand.exercises.io.files import write_file
from byhand.exercises.store import save_assignment
from byhand.grader.classwork.decisions.file import rows_of
from byhand.grader.classwork.decisions.log import Decisions
from byhand.grader.classwork.grade import grade
from byhand.grader.classwork.submissions.find_student import Directory
from byhand.grader.classwork.term.course import read_term
from byhand.grader.cli import tune_process
from byhand.grader.demo_students import simulated_answers_file
from byhand.grader.reading import read_submission
from byhand.grader.web import summaries
from byhand.grader.web.app import create_app
from byhand.grader.web.assignment import Served
from byhand.grader.web.site import Site
from byhand.grader.web.storage import tables
from byhand.grader.web.storage.work import place
from msgspec.structs import replace
from sqlalchemy import update

SET = "title: Homework\nexercises: [sums-of-squares, f-ratio, interpret-fit]\n"
PART = "interpret-fit/report"
LONGEST_PAGE, FEWEST_CHECKS = 1.0, 150


def build(course: Path, options: argparse.Namespace) -> None:
    (files := course / "files").mkdir(parents=True)
    write_file(written := course / "sets/hw1.yaml", SET)
    people = [
        Student(f"s{n:04}", f"Simulated Student {n}", f"s{n}@example.edu")
        for n in range(options.students)
    ]
    issued, typed = issue(load_set(written), people, secret="term").assignment, {}
    for hand in hands(issued):
        name, text = hand.enrolment.student.id, simulated_answers_file(issued.problem_set, hand)
        text += f"    report: The features of the job go with satisfaction, says {name}.\n"
        (files / f"{name}.yaml").write_text(text, encoding="utf-8")
        typed[name] = read_submission(text, name).answers
    roster = "".join(f"{own.id},{own.name},{own.email}\n" for own in people)
    (course / "roster.csv").write_text(f"id,name,email\n{roster}", encoding="utf-8")
    save_assignment(first := course / "hw1", issued)
    grade(first, files)
    asked = rows_of((first / "instructor/decisions.csv").read_bytes())
    scores = [row.line._replace(decision="2", comment="Name a limit.") for row in asked[1:]]
    Decisions(first, Directory(issued)).decide(scores, "Marker")
    for number in range(2, options.assignments + 1):
        own = replace(issued, problem_set=replace(issued.problem_set, id=f"hw{number}"))
        save_assignment(course / f"hw{number}", own)
        served = Served(course / f"hw{number}")
        rows = [
            place(served, own.students[name], exercise) | {"part": part, "typed": json.dumps(raw)}
            for name, answers in typed.items()
            for exercise, parts in answers.items()
            for part, raw in parts.items()
        ]
        with served.database.writing() as connection:
            connection.execute(tables.answers.insert(), rows)
            connection.execute(update(tables.students).values(saved_at=time.time()))
        served.database.close()


def in_new_process(work: Callable[[], bool]) -> bool:
    """So that nothing which one page has read or compiled can help the next."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        os._exit(not work())
    finally:
        traceback.print_exc()
        os._exit(1)


def fields_of(page: str) -> dict[str, str]:
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page))


def time_page(site: Site, label: str, address: str, post: dict[str, str] | None = None) -> bool:
    """With `post`, it is the saving of the page's form and the page that follows."""
    for served in site.assignments():
        served.database.engine.dispose(close=False)
    site.database.engine.dispose(close=False)
    client: Any = create_app(site).test_client()
    form = fields_of(client.get("/instructor/sign-in").text)
    client.post("/instructor/sign-in", data=form | {"password": site.password})
    seconds, shown = [], b""
    for _ in range(2):
        data = fields_of(client.get(address).text) | post if post else None
        began = time.process_time()
        reply = client.open(address, method="POST" if post else "GET", data=data)
        while reply.status_code == 303 and "/jobs/" not in reply.location:
            reply = client.get(reply.location)
        seconds.append(time.process_time() - began)
        shown = reply.data
        assert reply.status_code in (200, 303), (label, reply.status_code)
        if reply.status_code == 303:
            print(f"{label:44} {seconds[0]:5.2f} s, to start a job", flush=True)
            return seconds[0] < LONGEST_PAGE
    note = "  (shows marking in progress)" * (b"still being worked out" in shown)
    print(f"{label:44} {seconds[0]:5.2f} s, then {seconds[1]:.2f} s{note}", flush=True)
    return max(seconds) < LONGEST_PAGE


def time_pages(course: Path, *, every: bool) -> bool:
    site = Site(course)
    pages: list[tuple[Any, ...]] = [
        ("Home", "/instructor/"),
        ("Gradebook", "/instructor/gradebook"),
    ]
    if every:
        names = ("mistakes", "student?id=s0007", "weights", "file?form=canvas", "file?form=xlsx")
        pages += ((f"Gradebook: {name}", f"/instructor/gradebook/{name}") for name in names)
        names = ("roster", "library", "sets/hw1", "course", "lms")
        pages += ((name.capitalize(), f"/instructor/{name}") for name in names)
    for served in (own for own in site.assignments() if own.folder.name in ("hw1", "hw2")):
        answer = f"/written/answer?part={PART}&id=s0007"
        names = ("/student?id=s0007", "/student/marks?id=s0007", "/files", "/changes", "/written")
        names += (f"/written/all?part={PART}", answer, "/grades", "/links", "/report", "/hand-out")
        home, label = f"/instructor/a/{served.key}", served.folder.name
        pages.append((f"{label}: students", home))
        if every:
            pages += ((f"{label}: {name.split('?')[0]}", home + name) for name in names)
            pages.append((f"{label}: saving a score", home + answer, {"points": "1"}))
    passed = [in_new_process(lambda page=page: time_page(site, *page)) for page in pages]
    site.close()
    return all(passed)


def time_checks(course: Path) -> bool:
    site = Site(course)
    served = next(own for own in site.assignments() if own.folder.name == "hw2")
    everyone, tokens, pupils = served.everyone().students, served.tokens(), {}
    # Each run counts its boxes' versions from the start.
    served.database.change(update(tables.answers).values(versions="[]"))
    site.close()
    for name in list(everyone)[-200:]:
        text = (course / "files" / f"{name}.yaml").read_text(encoding="utf-8")
        answers = read_submission(text, name).answers["sums-of-squares"]
        body = {"variant": everyone[name].code, "exercise": "sums-of-squares", "answers": answers}
        pupils[name] = server_load.Pupil(f"/a/{served.key}/check", tokens[name], body)
    with server_load.serving(course, argparse.Namespace(workers=0, database="")) as (server, port):
        server_load.measure("Just started", pupils, server, port, 1)
        return server_load.measure("Sustained", pupils, server, port, 10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--assignments", type=int, default=15)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    tune_process()
    server_load.TARGET = FEWEST_CHECKS
    # The marking that pages hand on is done below instead, once, where it can be timed.
    summaries.hand_on = lambda assignments: None
    with tempfile.TemporaryDirectory() as scratch:
        course = options.keep or Path(scratch) / "course"
        if not course.exists() and not in_new_process(lambda: not build(course, options)):
            return 1
        print("Before the server's answers have been marked:", flush=True)
        passed = time_pages(course, every=False)
        began = os.times().children_user
        in_new_process(lambda: bool(read_term(course)))
        print(f"Marking them took {os.times().children_user - began:.0f} s. Then:", flush=True)
        passed &= time_pages(course, every=True)
        passed &= time_checks(course)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
