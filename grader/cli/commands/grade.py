"""`byhand grade`."""

from pathlib import Path

import click

from ....solutions.errors import counted
from ...classwork.grading import grade
from ..console import NEEDS_A_PERSON, PATH, json_option, progress_bars, say, say_json


@click.command("grade")
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("submissions", type=PATH)
@json_option
def command(folder: Path, submissions: Path, as_json: bool) -> None:
    """Mark submissions, and write the grades and a feedback page for each student."""
    with progress_bars() as progress:
        graded = grade(folder, submissions, progress)
    if as_json:
        say_json(graded.as_json())
    else:
        say(f"Marked {counted(len(graded.students), 'student')}.")
        for item in graded.attention:
            say(f"Needs attention: {item.file}: {item.reason}")
    if graded.attention:
        raise SystemExit(NEEDS_A_PERSON)
