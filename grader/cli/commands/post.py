"""`byhand post`."""

from pathlib import Path

import click

from ....exercises.io.files import MEGABYTE
from ....solutions.errors import counted
from ...posted.class_page import post
from ..console import PATH, progress_bars, say, warn


@click.command("post")
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--feedback/--no-feedback", default=None, help="Add each marked student's feedback.")
@click.option(
    "--solutions/--no-solutions", default=None, help="Put the worked solution in the feedback."
)
def command(folder: Path, feedback: bool | None, solutions: bool | None) -> None:
    """Make one page for the whole class, where a personal code opens one's own sheet.

    Run it again after adding students or marking, and post the new page. The codes stay the same,
    and --feedback and --solutions are remembered.
    """
    with progress_bars() as progress:
        posted = post(folder, feedback=feedback, solutions=solutions, progress=progress)
    warn(posted.warnings)
    size = f"{max(posted.page.stat().st_size / MEGABYTE, 0.1):.1f} MB"
    say(f"Locked the sheets of {counted(posted.students, 'student')} in one page of {size}.")
    say(posted.contents)
    say(f"Post for the class:  {posted.page}")
    say("Send the codes with one of these, and keep the files private:")
    for path in posted.code_files:
        say(f"  {path}")
