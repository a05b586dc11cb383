"""CPU time of every other command, export, library exercise and Python call, small and large.

usage: python benchmarks/commands.py [commands] [exercises] [calls] [--set NAME] [--large N]

Commands run as whole processes, on a class of 10 and a large one. Needs Linux or macOS.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from byhand import exercises, grader
from byhand.grader.reading import read_submission
from speed import BYHAND, cost_of, write_data, write_submissions

SMALL = 10
EXPORTS = {"moodle": "xml", "canvas": "zip", "qti21": "zip", "gradescope": "zip", "html": "html"}


def show(job: str, *arguments: object) -> None:
    print(f"{job}: {cost_of(*BYHAND, *arguments)}", flush=True)


def commands(scratch: Path, name: str, large: int) -> None:
    show("list", "list")
    show("schema", "schema")
    show("new", "new", scratch / "mine")
    show("demo", "demo", scratch / "demo")
    show("preview", "preview", name, "--no-open", "--out", scratch / "preview.html")
    show("practice, to its first question", "practice", "cooks-distance")
    show("lint", "lint", name)
    for rows in (20, 10_000):
        write_data(data := scratch / "data.csv", rows)
        show(f"solve, {rows} rows", "solve", data, "--response", "y")
        show(f"solve --steps, {rows} rows", "solve", data, "--response", "y", "--steps")
    for size in (SMALL, large):
        folder, handed_in = scratch / f"class{size}", scratch / f"answers{size}"
        show(f"generate, {size}", "generate", name, "--variants", size, "--out", folder)
        show(f"generate again, {size}", "generate", name, "--variants", size + 1, "--out", folder)
        show(f"key, {size}", "key", folder)
        show(f"key --json, {size}", "key", folder, "--json")
        show(f"key --student, {size}", "key", folder, "--student", "v001")
        write_submissions(folder, handed_in)
        sheet = folder / "students" / "v001" / "sheet.html"
        show(f"check, {size}", "check", handed_in / "v001.yaml", "--sheet", sheet)
        show(f"grade, {size}", "grade", folder, handed_in)
        show(f"grade again, {size}", "grade", folder, handed_in)
        show(f"handback, {size}", "handback", folder, "--lms", "none", "--out", folder / "back.zip")
        show(f"post, {size}", "post", folder)
        for form, ending in EXPORTS.items():
            count = ("--variants", min(size, 500)) if form == "html" else ()
            out = scratch / f"{form}{size}.{ending}"
            show(f"export {form}, {size}", "export", form, folder, "--out", out, *count)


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
    parser.add_argument("parts", nargs="*", default=["commands", "exercises", "calls"])
    parser.add_argument("--set", default="collinearity")
    parser.add_argument("--large", type=int, default=500)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "commands" in options.parts:
            commands(Path(folder), options.set, options.large)
        if "exercises" in options.parts:
            each_exercise(Path(folder), 200)
        if "calls" in options.parts:
            calls(Path(folder), options.set, options.large)


if __name__ == "__main__":
    main()
