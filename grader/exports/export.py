"""`export`: a set or an assignment as one file for another system."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ...exercises.io.files import replacing
from ...exercises.load.library import packaged_text
from ...exercises.records import Assignment
from ...exercises.store import assignment_path, note_exported, open_assignment, require_assignment
from ...solutions.errors import ByhandError, listed
from ...solutions.translation import ENGLISH, speaking

DEFAULT_VARIANTS = 20
MAX_PRACTICE_VARIANTS = 500

WRITERS = {
    "moodle": "moodle",
    "gradescope": "gradescope.package",
    "canvas": "canvas",
    "qti21": "qti21",
    "html": "practice_page",
}
"""The module that writes each format."""

# Sets, rosters, decisions, marks and the server's store. No export is written in these forms.
_WORK_ENDINGS = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".json", ".sqlite")


class Exported(NamedTuple):
    """`notes` say what the format cannot carry, and what to set in the other system."""

    path: Path
    public: bool
    notes: list[str]


def _check_target(source: Path, out: Path, *, public: bool) -> None:
    target = out.resolve()
    if target.is_dir():
        raise ByhandError("this is a folder; name a file.", str(out))
    in_handouts = target.is_relative_to((source / "students").resolve())
    if target in (source.resolve(), assignment_path(source).resolve()) or (
        in_handouts and target.exists()
    ):
        raise ByhandError("this file is part of the assignment; name another.", str(out))
    if target.suffix.lower() in _WORK_ENDINGS and target.exists():
        raise ByhandError("this file is not an export, and would be lost; name another.", str(out))
    if in_handouts and not public:
        raise ByhandError("students receive this folder, and the export holds keys.", str(out))


def _check_options(form: str, variants: int | None, *, fresh: bool, issued: bool) -> None:
    if form not in WRITERS:
        raise ByhandError(f"'{form}' is not a format; choose {listed(WRITERS, 'or')}.")
    if form == "gradescope" and (variants or fresh):
        raise ByhandError(
            "Gradescope marks each student's own data; leave out --variants and --fresh."
        )
    if form == "html" and (variants or 0) > MAX_PRACTICE_VARIANTS:
        raise ByhandError(f"a practice page may have at most {MAX_PRACTICE_VARIANTS} variants.")
    if issued and (fresh or form == "html"):
        raise ByhandError("practice must not show the keys of issued data; leave out --issued.")


def _is_set(source: Path) -> bool:
    """An assignment's folder often has its set's name, and then it is the folder that is meant."""
    if assignment_path(source).is_file():
        return False
    return packaged_text(str(source)) is not None or not source.is_dir()


def _issued_to_nobody(name: Path, secret: str | None) -> tuple[Assignment, list[str]]:
    from ...exercises.load.problem_set import load_set
    from ...exercises.variants.issue import issue

    assignment, _, warnings = issue(load_set(name), [], secret=secret)
    if assignment.problem_set.language != ENGLISH:
        from ..authoring.translating import still_in_english

        warnings = [*warnings, *still_in_english(str(name))]
    return assignment, warnings


def _with_newcomers(folder: Path) -> Assignment:
    """Reading the server's work adds to the assignment those who came in through an LMS."""
    from ..classwork.folder import held_by_server

    require_assignment(folder)
    held_by_server(folder)
    return open_assignment(folder)


def export(
    form: str,
    folder: Path | str,
    out: Path | str,
    *,
    variants: int | None = None,
    fresh: bool = False,
    issued: bool = False,
    secret: str | None = None,
) -> Exported:
    """Write the assignment in `folder`, or else the set of that name, to the file `out`.

    A quiz has data that no student has, unless `issued`. With `fresh`, and always on an
    assignment's practice page, answers that all students share are left out too.
    """
    from ...exercises.variants.exported import likeness
    from .pools import fresh_pools, issued_pools, whole_pools

    _check_options(form, variants, fresh=fresh, issued=issued)
    source, out = Path(folder), Path(out)
    if is_folder := not _is_set(source):
        assignment, notes = _with_newcomers(source), []
        fresh = fresh or form == "html"
        if secret not in (None, assignment.secret):
            raise ByhandError("this assignment was issued with another secret; leave out --secret.")
    elif issued or form == "gradescope":
        message = "this export needs issued data; name the folder that `byhand generate` wrote."
        raise ByhandError(message, str(source))
    else:
        assignment, notes = _issued_to_nobody(source, secret)
    public = fresh or form == "html"
    _check_target(source, out, public=public)
    count = variants or (0 if public else len(assignment.students)) or DEFAULT_VARIANTS
    if form == "canvas" and not variants:
        # Canvas repeats the whole problem in a question for each part of each variant.
        count = min(count, DEFAULT_VARIANTS)
    if form == "gradescope":
        pools, left_out = [], []
    elif issued:
        pools, left_out = issued_pools(assignment, count), []
    elif fresh:
        pools, left_out = fresh_pools(assignment, count)
    else:
        pools, left_out = whole_pools(assignment, count, "practice" if public else "quiz")
    content = [assignment] if form == "gradescope" else [assignment.problem_set, pools]
    write = import_module(f".{WRITERS[form]}", __package__).write
    with replacing(out) as file, speaking(assignment.problem_set.language):
        notes += left_out + write(file, *content)
        if is_folder and pools:
            note_exported(source, [likeness(own, given) for own, data in pools for given in data])
    return Exported(out, public, notes)
