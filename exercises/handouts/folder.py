"""Writing an assignment's folder: what each student receives, and the instructor's copies."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from ...solutions.errors import ByhandError
from ...solutions.translation import speaking
from ..html.markup import html
from ..html.pages import WRITER, key
from ..io.files import remove_drafts, safe_name, write_file
from ..io.parallel import CHUNK, in_chunks
from ..keys_shown import KeysShown
from ..present.problem import Presenter, Problem
from ..present.statement import DataFile
from ..records import Assignment, Exercise, ProblemSet
from ..store import (
    assignment_path,
    locked,
    open_assignment,
    private_folder,
    save_assignment,
    student_folder,
)
from ..students import Student
from ..variants.calibration import work_allowed
from ..variants.issue import Issued, Progress, issue, no_progress
from ..variants.versions import issue_versions
from .blank_answers import blank_answers
from .hands import Hand, hands
from .issued_pages import IssuedPages


def solution_path(folder: Path, student_id: str) -> Path:
    return private_folder(folder) / "solutions" / f"{safe_name(student_id)}.html"


def _files(pages: IssuedPages, hand: Hand, folder: Path) -> Iterator[tuple[Path, str | bytes]]:
    enrolment, problems = hand.enrolment, hand.problems()
    own = student_folder(folder, enrolment.student.id)
    yield own / "sheet.html", pages.sheet(hand, problems)
    yield own / "answers.yaml", blank_answers(pages.problem_set, enrolment, problems)
    for block in (block for problem in problems for block in problem.statement):
        if isinstance(block, DataFile):
            yield own / safe_name(block.name), block.csv
    yield solution_path(folder, enrolment.student.id), pages.solution(hand, problems)


def _holds_answers(path: Path) -> bool:
    """Whether someone has typed in this copy of the blank answers file."""
    if path.name != "answers.yaml" or not path.exists():
        return False
    lines = path.read_bytes().partition(b"\nanswers:")[2].splitlines()
    blank = (b":", b"[]")
    return any(
        line.strip() and line.strip()[:1] != b"#" and not line.rstrip().endswith(blank)
        for line in lines
    )


def write_handouts(folder: Path, assignment: Assignment, progress: Progress = no_progress) -> int:
    pages = IssuedPages(assignment)
    with speaking(assignment.problem_set.language):
        for done, hand in enumerate(hands(assignment), 1):
            for path, text in _files(pages, hand, folder):
                if not _holds_answers(path):
                    write_file(path, text)
            progress("Writing sheets", done, len(assignment.students))
    return len(assignment.students)


def _rehearse(assignment: Assignment) -> None:
    """Write out each exercise's text once, so that a fault in one shows before anything is kept."""
    for exercise in assignment.problem_set.exercises:
        holders = (e for e in assignment.students.values() if exercise.id in e.variants)
        for enrolment in islice(holders, 1):
            try:
                with work_allowed(exercise):
                    presenter = Presenter(exercise, [enrolment.variants[exercise.id].given])
                    problem, solution = presenter.problem(0), presenter.solution(0)
                WRITER.statement(problem)
                WRITER.worked(problem, solution)
                key(problem, solution)
                for sentence in _sentences(exercise, problem):
                    html(sentence)
            except ByhandError as error:
                raise error.at(exercise.place) from None
    html(assignment.problem_set.title)
    html(assignment.problem_set.instructions, inline=False)


def _sentences(exercise: Exercise, problem: Problem) -> Iterator[str]:
    """The texts that are not part of the statement or the solution."""
    yield exercise.title
    for question in problem.questions:
        yield from (question.hint, *question.options, *(m.say for m in question.part.mistakes))
    for step in exercise.steps:
        yield from (remark.say for remark in (*step.mistakes, *step.options) if "$" in remark.say)


def generate(
    problem_set: ProblemSet,
    students: Sequence[Student],
    folder: Path | str,
    *,
    secret: str | None = None,
    redraw: Collection[str] = (),
    avoid: Collection[str] = (),
    versions: int | None = None,
    progress: Progress = no_progress,
    review: Callable[[Issued], Issued] | None = None,
) -> Issued:
    """Issue a set into a folder, or bring the assignment that is already there up to date.

    With `versions`, the students share that many sets of data between them. `review` may amend or
    refuse a change just before it is stored, while nothing else can change the folder.
    """
    folder = Path(folder)

    def issued_over(previous: Assignment | None) -> Issued:
        deal = issue
        if versions is not None or (previous and previous.versions):
            deal = partial(issue_versions, count=versions, shown=_shown_versions(folder, previous))
        issued = deal(
            problem_set,
            students,
            secret=secret,
            previous=previous,
            redraw=redraw,
            avoid=avoid,
            progress=progress,
        )
        with speaking(problem_set.language):
            _rehearse(issued.assignment)
        return issued

    # A set that cannot be issued leaves no folder behind.
    fresh = None
    if not assignment_path(folder).exists():
        _check_unused(folder)
        fresh = issued_over(None)
    write_file(folder / ".gitignore", "*\n")
    with locked(folder):
        if fresh is None or assignment_path(folder).exists():
            issued = issued_over(open_assignment(folder))
            issued = review(issued) if review else issued
            remove_drafts(folder / "students")
        else:
            issued = fresh
        # The data are stored before any sheet shows them, so every sheet can be marked.
        save_assignment(folder, issued.assignment)
        names, done = list(issued.assignment.students), 0
        work = partial(
            write_handouts, folder, progress=progress if len(names) <= CHUNK else no_progress
        )
        for count in in_chunks(work, names, issued.assignment.only):
            progress("Writing sheets", done := done + count, len(names))
    return issued


def _shown_versions(folder: Path, previous: Assignment | None) -> list[str]:
    if previous is None:
        return []
    keys = KeysShown(folder, previous)
    return [letter for letter, own in previous.versions.items() if keys.seen(own)]


def _check_unused(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ByhandError("this is a file; name a folder.", str(folder))
    if (folder / "students").exists():
        message = "instructor/assignment.json is missing here. Restore it, or use another folder."
        raise ByhandError(message, str(folder))
    ignore = folder / ".gitignore"
    if (folder / ".git").exists() or (ignore.exists() and ignore.read_bytes() != b"*\n"):
        message = "this folder is under version control; name a new folder for the assignment."
        raise ByhandError(message, str(folder))


def numbered_students(count: int) -> list[Student]:
    """Stand-ins for a roster: v001, v002 and so on."""
    return [Student(f"v{number:03}") for number in range(1, count + 1)]
