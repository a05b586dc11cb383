"""`byhand handback`."""

from pathlib import Path

import click

from ....solutions.errors import counted, listed
from ...classwork.handback.upload_names import BY_ID, UPLOADS
from ...classwork.handback.upload_zip import hand_back
from ..console import NEEDS_A_PERSON, PATH, progress_bars, say, warn

_WHERE = {
    "moodle": "In Moodle's grading actions, choose 'Upload multiple feedback files in a zip'.",
    "canvas": "On the assignment's page in Canvas, choose 'Re-Upload Submissions'.",
    "brightspace": "In the assignment's submissions in Brightspace, choose 'Add Feedback Files'.",
    BY_ID: (
        "The pages are named by student id. For an LMS's bulk upload, first give `byhand grade` "
        "the zip of submissions from Moodle, Canvas or Brightspace."
    ),
}


@click.command("handback")
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--out", type=PATH, required=True, metavar="FILE.zip", help="The zip to write.")
@click.option("--solutions", is_flag=True, help="Put the worked solution in the feedback.")
@click.option(
    "--lms",
    type=click.Choice(UPLOADS, case_sensitive=False),
    help="Whose names to use. By default, those of the download that was marked.",
)
def command(folder: Path, out: Path, solutions: bool, lms: str | None) -> None:
    """Pack the feedback pages for an LMS's bulk upload.

    Each page is named after the student's file in the LMS's download that `byhand grade` marked.
    """
    with progress_bars() as progress:
        packed = hand_back(folder, out, solutions=solutions, lms=lms, progress=progress)
    warn(packed.warnings)
    pages, solved = counted(packed.pages, "feedback page"), packed.with_solutions or "none"
    say(f"Packed {pages}, {solved} with worked solutions, in {out}.")
    say(_WHERE[packed.lms])
    if packed.left_out:
        say(f"Left out, with no upload of their own to attach it to: {listed(packed.left_out)}.")
        say("Reach them with `byhand post --feedback`, or send their pages from `--lms none`.")
    if packed.left_out or packed.unsettled:
        raise SystemExit(NEEDS_A_PERSON)
