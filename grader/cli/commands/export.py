"""`byhand export`."""

from pathlib import Path
from typing import Any

import click

from ...exports.export import DEFAULT_VARIANTS, WRITERS, export
from ..console import PATH, VARIANTS, say, wrapped


@click.command("export")
@click.argument("form", type=click.Choice(list(WRITERS), case_sensitive=False))
@click.argument("source", metavar="DIR_OR_SET", type=PATH)
@click.option("--out", type=PATH, required=True, metavar="FILE", help="The file to write.")
@click.option(
    "--variants",
    type=VARIANTS,
    help="How many of each exercise. By default one for each student, or "
    f"{DEFAULT_VARIANTS} for a set or for practice, and at most that for Canvas.",
)
@click.option(
    "--fresh", is_flag=True, help="For a practice quiz: leave out answers that all students share."
)
@click.option("--issued", is_flag=True, help="Use the data of the students' sheets.")
@click.option("--secret", help="What a set's data are drawn from. By default it is random.")
def command(form: str, source: Path, out: Path, **options: Any) -> None:
    """Write a quiz for Moodle, Canvas or QTI 2.1, a Gradescope autograder, or a practice page.

    DIR_OR_SET is the folder that `byhand generate` wrote; or, except for Gradescope, a set file,
    an exercise file or a name from `byhand list`. FILE is .xml for moodle, .html for html, and
    .zip for the others.
    """
    exported = export(form, source, out, **options)
    if exported.public:
        say(f"Wrote {exported.path}. It holds no student's data.")
    else:
        say(f"Wrote {exported.path}. Keep it from students: it holds the keys.")
    for note in exported.notes:
        say("- " + wrapped(note, 2).lstrip())
