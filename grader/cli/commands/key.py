"""`byhand key`."""

from pathlib import Path

import click

from ....exercises.handouts.hands import hands
from ....exercises.present.key_json import key_json
from ....exercises.present.plaintext import plain
from ....exercises.store import open_assignment
from ..console import PATH, json_option, say, say_json
from ..solution_text import print_blocks, print_solution


@click.command("key")
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--student", metavar="ID", help="Only this student.")
@json_option
def command(folder: Path, student: str | None, as_json: bool) -> None:
    """Print the worked solutions and answers."""
    assignment = open_assignment(folder)
    names = None if student is None else [assignment.find(student)]
    if as_json:
        say_json(key_json(assignment, names))
        return
    for hand in hands(assignment, names):
        person = hand.enrolment.student
        say(f"== {person.id} {person.name} (variant {hand.enrolment.code}) ==\n", bold=True)
        for problem, solution in zip(hand.problems(), hand.solutions(), strict=True):
            say(f"-- {plain(problem.exercise.title)} ({problem.exercise.id}) --\n", bold=True)
            print_blocks(problem.statement)
            print_solution(problem, solution)
