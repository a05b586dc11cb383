"""`byhand generate`."""

from collections.abc import Collection, Iterator
from pathlib import Path

import click

from ....exercises.extras import require
from ....exercises.handouts.folder import generate, numbered_students
from ....exercises.io.parallel import all_cores
from ....exercises.load.problem_set import load_set
from ....exercises.paper.critical_values import beyond_tables
from ....exercises.paper.folder import print_choice
from ....exercises.paper.printout import has_keys
from ....exercises.pdf import PAPERS, class_pdf_path, keys_pdf_path, remove_stale_pdfs, write_pdfs
from ....exercises.records import Assignment, ProblemSet
from ....exercises.store import assignment_path, open_assignment, private_folder
from ....exercises.variants.issue import Issued
from ....exercises.word import remove_stale_word_files, write_word_files
from ....solutions.errors import ByhandError, counted, listed
from ....solutions.translation import ENGLISH
from ...classwork.keys.redraw import redraw_review
from ...classwork.keys_out import keys_out
from ...classwork.points_change import keeping_scores
from ...classwork.submissions.blank_table import write_blank_table
from ...lms.rosters import read_roster
from ..console import PATH, VARIANTS, progress_bars, say, warn

# No student has this id, since a roster's cells are stripped of spaces.
_EVERYONE = " "


@click.command("generate")
@click.argument("set_name", metavar="SET")
@click.option(
    "--roster", type=PATH, help="The class: a table with id, name and email, or an LMS export."
)
@click.option(
    "--variants",
    type=VARIANTS,
    help="Make this many unnamed sheets or, with --roster, deal this many versions to the class.",
)
@click.option(
    "--out", "folder", type=PATH, required=True, metavar="DIR", help="The assignment's folder."
)
@click.option("--secret", help="What the data are drawn from. By default it is random.")
@click.option(
    "--redraw",
    multiple=True,
    metavar="ID",
    help="Give a student, an exercise or a version new data.",
)
@click.option("--pdf", is_flag=True, help="Also make PDFs, and one file to print for the class.")
@click.option("--docx", is_flag=True, help="Also make Word files, whose equations can be edited.")
@click.option(
    "--large-print",
    multiple=True,
    is_flag=False,
    flag_value=_EVERYONE,
    metavar="[ID]",
    help="Print in 18 points, for this student or else for everyone. It is remembered.",
)
@click.option(
    "--no-large-print",
    multiple=True,
    is_flag=False,
    flag_value=_EVERYONE,
    metavar="[ID]",
    help="Go back to the usual print, for this student or else for everyone.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    help="The size of the paper. At first it is A4. It is remembered.",
)
@click.option("--id-column", metavar="NAME", help="The roster's column of ids.")
@click.option("--name-column", metavar="NAME", help="The roster's column of names.")
@click.option("--email-column", metavar="NAME", help="The roster's column of email addresses.")
def command(
    set_name: str,
    roster: Path | None,
    variants: int | None,
    folder: Path,
    secret: str | None,
    redraw: tuple[str, ...],
    pdf: bool,
    docx: bool,
    large_print: tuple[str, ...],
    no_large_print: tuple[str, ...],
    paper: str | None,
    **columns: str | None,
) -> None:
    """Make a personal sheet and worked solution for each student.

    SET is a set file, an exercise file, or a name from `byhand list`. Run it again to add late
    students or mend a formula: data that were issued stay as they are.
    """
    if roster is None and variants is None:
        raise click.UsageError("Give --roster, --variants or both.")
    sizes = {"--paper": paper, "--large-print": large_print, "--no-large-print": no_large_print}
    for option, given in sizes.items():
        if given and not (pdf or docx):
            raise click.UsageError(f"{option} goes with --pdf or --docx.")
    if pdf:
        require("pdf")
    if docx:
        require("docx")
    problem_set = load_set(set_name)
    if not roster and assignment_path(folder).exists() and open_assignment(folder).versions:
        raise ByhandError("this assignment was dealt to a roster; give --roster too.", str(folder))
    students = (
        read_roster(roster, **columns, warn=warn) if roster else numbered_students(variants or 0)
    )
    with all_cores(), progress_bars() as progress:
        review = redraw_review(folder, redraw)
        with keeping_scores(folder):
            issued = generate(
                problem_set,
                students,
                folder,
                secret=secret,
                redraw=redraw,
                avoid=keys_out(folder.resolve().parent),
                versions=variants if roster else None,
                progress=progress,
                review=review,
            )
        table = write_blank_table(issued.assignment, folder)
        # What is out of date goes first, so that none of it is left if printing fails.
        removed, stale_word = remove_stale_pdfs(folder), remove_stale_word_files(folder)
        warnings = [*issued.warnings, *(_needing_software(problem_set) if pdf or docx else ())]
        if problem_set.language != ENGLISH:
            from ...authoring.translating import still_in_english

            warnings += still_in_english(set_name)
        large = _in_large_print(issued.assignment, folder, large_print, no_large_print)
        if pdf:
            warnings += write_pdfs(folder, paper, progress, large_print=large)
        elif removed:
            warnings.append(
                f"deleted {counted(len(removed), 'out-of-date PDF')}. "
                "Run this again with --pdf to print afresh."
            )
        if docx:
            warnings += write_word_files(folder, paper, progress, large_print=large)
        else:
            warnings += stale_word
    warn(warnings)
    say(_summary(issued))
    if not (problem_set.paper.exam and (pdf or docx)):
        say(f"Hand out:  {folder / 'students' / 'ID' / 'sheet.html'}, each to its own student")
        say(f"Or post one page for the whole class:  byhand post {folder}")
    if pdf:
        say(f"Print:  {class_pdf_path(folder)}, which holds every student's sheet.pdf")
    if docx:
        say(f"Edit in Word:  {folder / 'students' / 'ID' / 'sheet.docx'}")
    if (pdf or docx) and large:
        say(f"Large print for:  {'everyone' if large is True else listed(sorted(large))}")
    if pdf and has_keys(issued.assignment):
        say(f"Mark by hand from:  {keys_pdf_path(folder)}")
    if pdf or docx:
        say(f"Type answers from paper into:  {table}")
    say(f"Keep private:  {private_folder(folder)}, which holds the worked solutions")


def _in_large_print(
    assignment: Assignment, folder: Path, added: Collection[str], removed: Collection[str]
) -> bool | set[str]:
    """Naming one student takes large print from no other. An id counts for more than everyone."""
    large = print_choice(folder).large_print
    if _EVERYONE in (*added, *removed):
        large = _EVERYONE in added
    more, fewer = ({assignment.find(n) for n in own if n != _EVERYONE} for own in (added, removed))
    if large is True:
        return assignment.students.keys() - fewer if fewer else True
    return {*(large or ()), *more} - fewer


def _summary(issued: Issued) -> str:
    everyone, drawn = issued.assignment.students, issued.drawn
    letters = [letter for name in drawn if (letter := everyone[name].version)]
    done = []
    if letters:
        versions = counted(len(set(letters)), "version")
        done.append(f"dealt {versions} to {counted(len(letters), 'student')}")
    if len(drawn) > len(letters) or not drawn:
        done.append(f"drew data for {counted(len(drawn) - len(letters), 'student')}")
    kept = len(everyone) - len(drawn)
    return listed(done).capitalize() + (f"; {kept} keep theirs." if kept else ".")


def _needing_software(problem_set: ProblemSet) -> Iterator[str]:
    """Warnings of what an exam asks that cannot be done with its paper and a calculator."""
    exam = problem_set.paper.exam
    for exercise in problem_set.exercises if exam and exam.tables else ():
        if names := beyond_tables(exercise):
            yield (
                f"{exercise.id}: the exam's tables give only a range for {listed(names)}. "
                "Students need a calculator with distributions to earn full marks there."
            )
