"""`byhand demo`."""

from pathlib import Path
from statistics import mean

import click

from ....exercises.extras import require
from ....exercises.handouts.blank_answers import answers_file_name
from ....exercises.handouts.folder import generate, solution_path
from ....exercises.handouts.hands import hands
from ....exercises.io.files import write_file
from ....exercises.io.spreadsheets import csv_bytes
from ....exercises.load.problem_set import load_set
from ....exercises.store import assignment_path, open_assignment, private_folder, student_folder
from ....solutions.errors import ByhandError
from ...classwork.grade import grade
from ...demo_students import simulated_answers_file
from ...lms.rosters import read_roster
from ..console import PATH, columns, progress_bars, say

_CLASS_SIZE = 24
_SECRET = "demo"


def _holds_other_work(folder: Path) -> bool:
    if assignment_path(folder).exists():
        return open_assignment(folder).secret != _SECRET
    return (folder / "roster.csv").exists() or (folder / "submissions").exists()


def _roster_file() -> bytes:
    people = [
        (f"s{n:03}", f"Simulated student {n}", f"s{n:03}@example.edu")
        for n in range(1, _CLASS_SIZE + 1)
    ]
    return csv_bytes([("id", "name", "email"), *people])


@click.command("demo")
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@click.option("--course", is_flag=True, help="Serve a whole course, to look round in a browser.")
def command(folder: Path | None, course: bool) -> None:
    """Run a whole homework, or a course, on a class of simulated students.

    DIR is byhand-demo or byhand-demo-course, unless you name another.
    """
    if course:
        _open_course(folder or Path("byhand-demo-course"))
    else:
        _run_homework(folder or Path("byhand-demo"))


def _open_course(folder: Path) -> None:
    require("server")
    from ...web.course.demo import build_demo_course
    from . import serve

    with progress_bars() as progress:
        build_demo_course(folder, _roster_file(), progress)
    say(
        f"{folder} is a course of {_CLASS_SIZE} simulated students, part of the way through a term."
    )
    click.get_current_context().invoke(
        serve.command, folder=folder, port=0, workers=1, database=None
    )


def _run_homework(folder: Path) -> None:
    if _holds_other_work(folder):
        raise ByhandError("this folder holds other work; name a new one for the demo.", str(folder))
    write_file(folder / "roster.csv", _roster_file())
    with progress_bars() as progress:
        students = read_roster(folder / "roster.csv")
        assignment = generate(
            load_set("core"), students, folder, secret=_SECRET, progress=progress
        ).assignment
        problem_set = assignment.problem_set
        for done, hand in enumerate(hands(assignment), 1):
            path = folder / "submissions" / answers_file_name(problem_set, hand.enrolment)
            write_file(path, simulated_answers_file(problem_set, hand))
            progress("Simulating students", done, len(students))
        graded = grade(folder, folder / "submissions", progress)
    average = mean(marks.score for marks in graded.students.values())
    say(f"Set a homework for {len(students)} simulated students, each with their own data.")
    say(f"Marked their simulated answers: the mean is {average:.1f} of {problem_set.points:g}.\n")
    first, private = students[0].id, private_folder(folder)
    files = [
        ("A student's sheet", student_folder(folder, first) / "sheet.html"),
        ("Its worked solution", solution_path(folder, first)),
        ("That student's feedback", private / "feedback" / f"{first}.html"),
        ("The class's marks", private / "grades.csv"),
        ("The class report", private / "report.html"),
    ]
    say("Open these:", bold=True)
    say(columns([(label, str(path)) for label, path in files], left=2))
