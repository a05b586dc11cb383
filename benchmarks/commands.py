"""CPU time of every command, library exercise and Python call, on small and large inputs.

usage: python benchmarks/commands.py [PART]... [--set NAME] [--large N] [--keep FOLDER]

The parts are authoring, issuing, grading, exercises and calls; by default all are run. Commands
run once each, as whole processes, on a class of 20 and a large one. `serve` is timed by routes.py
and term.py. Needs Linux or macOS.
"""

import argparse
import csv
import json
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from byhand import exercises, grader
from byhand.exercises.store import save_assignment
from byhand.grader.classwork.ledger import bases
from byhand.grader.classwork.ledger_file import open_ledger, save_ledger
from byhand.grader.reading import read_submission
from msgspec.structs import replace
from speed import BYHAND, cost_of, write_data, write_submissions

SMALL = 20
ASSIGNMENTS = 15
# Nobody prints, or puts in one practice page, a variant for each of a very large class.
MOST_PRINTED = 200
EXPORTS = {"moodle": "xml", "canvas": "zip", "qti21": "zip", "gradescope": "zip", "html": "html"}
PAGES = shutil.ignore_patterns("*.html")
PARTS = ("authoring", "issuing", "grading", "exercises", "calls")


def show(job: str, *arguments: object) -> None:
    print(f"{job}: {cost_of(*BYHAND, *arguments)}", flush=True)


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def authoring(scratch: Path, name: str) -> None:
    show("list", "list")
    show("schema", "schema")
    show("new", "new", scratch / "mine")
    (german := scratch / "german.yaml").write_text("language: de\nexercises: [mine.yaml]", "utf-8")
    show("translate", "translate", german)
    show("demo", "demo", scratch / "demo")
    show("preview", "preview", name, "--no-open", "--out", scratch / "preview.html")
    show("gallery", "gallery", "--no-open", "--out", scratch / "gallery.html")
    show("practice, to its first question", "practice", "cooks-distance")
    show("lint", "lint", name)
    for rows in (20, 10_000):
        write_data(data := scratch / "data.csv", rows)
        show(f"solve, {rows} rows", "solve", data, "--response", "y")
        show(f"solve --steps, {rows} rows", "solve", data, "--response", "y", "--steps")


def issuing(scratch: Path, name: str, size: int) -> None:
    folder, few = scratch / "issued", min(size, MOST_PRINTED)
    show(f"generate, {size}", "generate", name, "--variants", size, "--out", folder)
    show(f"generate one more, {size}", "generate", name, "--variants", size + 1, "--out", folder)
    for form, ending in EXPORTS.items():
        count, out = few if form == "html" else size, scratch / f"{form}.{ending}"
        variants = ("--variants", count) if form == "html" else ()
        show(f"export {form}, {count}", "export", form, folder, "--out", out, *variants)
    for option in ("--pdf", "--docx"):
        arguments = "--variants", few, "--out", scratch / option.lstrip("-"), option
        show(f"generate {option}, {few}", "generate", name, *arguments)


def canvas_download(files: Path) -> Path:
    with zipfile.ZipFile(path := files.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files.iterdir():
            number = file.stem.removeprefix("s")
            archive.write(file, f"studentsimulated_{number}_9{number}_answers.yaml")
    return path


def answer_table(files: Path) -> Path:
    rows = {
        student: {
            f"{exercise}/{part}": raw if isinstance(raw, str) else json.dumps(raw).replace('"', "")
            for exercise, parts in answers.items()
            for part, raw in parts.items()
        }
        for student, answers in answers_in(files).items()
    }
    parts = sorted({part for row in rows.values() for part in row})
    body = ([student, *map(row.get, parts)] for student, row in rows.items())
    return write_rows(files.with_suffix(".csv"), [["id", *parts], *body])


def write_course(graded: Path, course: Path) -> None:
    """The graded assignment again under other ids, with its marks recorded under each."""
    assignment = exercises.open_assignment(graded)
    ledger = open_ledger(graded, assignment)
    for name in (f"hw{number}" for number in range(ASSIGNMENTS)):
        own = replace(assignment, problem_set=replace(assignment.problem_set, id=name))
        standings = {
            student: replace(old, earned=replace(old.earned, basis=basis))
            for student, basis in bases(own, own.students).items()
            if (old := ledger.standings[student]).earned
        }
        spared = shutil.ignore_patterns("*.html", "*.cache")
        shutil.copytree(graded / "instructor", course / name / "instructor", ignore=spared)
        save_assignment(course / name, own)
        save_ledger(course / name, replace(ledger, standings=standings))


def grading(scratch: Path, name: str, size: int) -> None:
    def run(job: str, *arguments: object) -> None:
        show(f"{job}, {size}", *arguments)

    folder, files, numbers = scratch / "hw", scratch / "answers", range(10_000, 10_000 + size)
    header = "Student", "ID", "SIS User ID", "Section"
    people = ((f"Student {n}, Simulated", n, f"s{n}", "A") for n in numbers)
    roster = write_rows(scratch / "roster.csv", [header, *people])
    run("generate --roster", "generate", name, "--roster", roster, "--out", folder)
    run("key", "key", folder)
    run("key --json", "key", folder, "--json")
    run("key --student", "key", folder, "--student", "s10000")
    run("post", "post", folder)
    write_submissions(folder, files)
    run("check", "check", files / "s10000.yaml", "--sheet", folder / "students/s10000/sheet.html")

    for job, given in ("a folder", files), ("a table", answer_table(files)):
        shutil.copytree(folder / "instructor", scratch / job / "instructor", ignore=PAGES)
        run(f"grade {job}", "grade", scratch / job, given)
    run("grade a zip", "grade", folder, download := canvas_download(files))
    run("grade the zip again", "grade", folder, download)
    run("grade again", "grade", folder)
    run("grade --json", "grade", folder, "--json")
    run("grade --gradebook", "grade", folder, "--gradebook", "moodle")
    (appeal := scratch / "appeal.yaml").write_bytes((files / "s10001.yaml").read_bytes()[:-4])
    run("grade one more file", "grade", folder, appeal)
    for job, whose in ("one decision", numbers[:1]), ("a decision for everyone", numbers):
        rows = ((f"s{n}", "", "add 1", "misprint") for n in whose)
        header = "student", "part", "decision", "reason"
        write_rows(folder / "instructor/decisions.csv", [header, *rows])
        run(f"grade with {job}", "grade", folder)
    run("grade --never-lower", "grade", folder, "--never-lower")
    run("grade --remark", "grade", folder, "--remark")

    write_course(folder, scratch / "course")
    run(f"gradebook of {ASSIGNMENTS}, with no cache", "gradebook", scratch / "course")
    run(f"gradebook of {ASSIGNMENTS}", "gradebook", scratch / "course")
    run(f"gradebook of {ASSIGNMENTS} --json", "gradebook", scratch / "course", "--json")

    run("handback", "handback", folder, "--out", scratch / "back.zip")
    run("handback --solutions", "handback", folder, "--out", scratch / "back.zip", "--solutions")
    run("post --feedback", "post", folder, "--feedback")
    run("post --feedback --solutions", "post", folder, "--feedback", "--solutions")


def milliseconds(call: Callable[[], Any]) -> float:
    started = time.process_time()
    call()
    return 1000 * (time.process_time() - started)


def answers_in(folder: Path) -> dict[str, Any]:
    files = (read_submission(p.read_text("utf-8"), p.name) for p in sorted(folder.iterdir()))
    return {submission.student: submission.answers for submission in files}


def each_exercise(scratch: Path, size: int) -> None:
    print(f"exercise: ms a student to generate and to mark, in a class of {size}")
    for name in exercises.library():
        folder, students = scratch / name, exercises.numbered_students(size)
        making = milliseconds(
            partial(exercises.generate, exercises.load_set(name), students, folder)
        )
        write_submissions(folder, folder / "answers")
        assignment, answers = exercises.open_assignment(folder), answers_in(folder / "answers")
        marking = milliseconds(partial(grader.mark_class, assignment, answers))
        print(f"{name}: {making / size:.1f}, {marking / size:.1f}", flush=True)


def calls(scratch: Path, name: str, large: int) -> None:
    print(f"load_set: {milliseconds(partial(exercises.load_set, name)):.0f} ms")
    problem_set = exercises.load_set(name)
    for size in (1, large):
        folder, students = scratch / f"calls{size}", exercises.numbered_students(size)
        assignment = exercises.generate(problem_set, students, folder).assignment
        write_submissions(folder, folder / "answers")
        roster = folder / "roster.csv"
        roster.write_text("id\n" + "".join(f"{s.id}\n" for s in students), encoding="utf-8")
        for call, *arguments in (
            (exercises.issue, problem_set, students),
            (exercises.open_assignment, folder),
            (exercises.key_json, assignment),
            (grader.read_roster, roster),
            (grader.mark_class, assignment, answers_in(folder / "answers")),
        ):
            print(f"{call.__name__}, {size}: {milliseconds(partial(call, *arguments)):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--set", default="core")
    parser.add_argument("--large", type=int, default=2000)
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is left there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (scratch := options.keep or Path(folder)).mkdir(exist_ok=True)
        if "authoring" in options.parts:
            authoring(scratch, options.set)
        for size in sorted({SMALL, options.large}):
            (own := scratch / str(size)).mkdir()
            for part in (issuing, grading):
                if part.__name__ in options.parts:
                    part(own, options.set, size)
        if "exercises" in options.parts:
            each_exercise(scratch, 200)
        if "calls" in options.parts:
            calls(scratch, options.set, options.large)


if __name__ == "__main__":
    main()
