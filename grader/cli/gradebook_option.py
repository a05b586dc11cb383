"""The option that chooses an LMS's import file, for `grade` and `gradebook`."""

import click

from ..lms.gradebooks import GRADEBOOKS

gradebook_option = click.option(
    "--gradebook",
    "gradebooks",
    multiple=True,
    type=click.Choice(GRADEBOOKS, case_sensitive=False),
    help="Also write this LMS's import file. The roster's own is always written.",
)
