"""Writing the term's files in a course's folder, without losing what anyone has typed in them."""

from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ....exercises.io.files import read_bytes, write_file
from ....exercises.store import decode_stored, private_folder, save_stored
from ....solutions.errors import ByhandError
from ....solutions.record import Record
from ...lms.gradebooks import GRADEBOOKS
from ..ledger import fingerprint
from .files import term_file
from .totals import Term

_FORMAT = 1


class _LastRun(Record, frozen=True):
    """`written` has fingerprints of the files, by which to tell that nobody has typed in them."""

    format: int
    column: str = ""
    written: tuple[str, ...] = ()


class TermFiles(NamedTuple):
    """`copies` hold what had been typed in the files, and `faults` say why any is out of date."""

    written: list[Path]
    copies: list[Path]
    faults: list[ByhandError]


def write_term(course: Path, term: Term, systems: Collection[str], column: str | None) -> TermFiles:
    """The tables, and the import files of these systems, of the roster's and of earlier runs'."""
    private = private_folder(course)
    last, record = _LastRun(_FORMAT), private / "term.json"
    if record.exists():
        last = decode_stored(read_bytes(record), _LastRun, str(record), _FORMAT)
    column = last.column if column is None else column
    if not (private / ".gitignore").exists():
        write_file(private / ".gitignore", "*\n")
    wanted = {*systems, *(row.student.lms for row in term.rows.values())}
    systems = [own for own in GRADEBOOKS if own in wanted or (private / f"term-{own}.csv").exists()]
    done, prints = TermFiles([], [], []), []
    for form in ("csv", "xlsx", "mistakes", *systems):
        try:
            name, content = term_file(term, form, column)
            old = read_bytes(path) if (path := private / name).exists() else content
            if old != content and fingerprint(old) not in last.written:
                done.copies.append(_keep_copy(path, old))
            write_file(path, content)
            done.written.append(path)
            prints.append(fingerprint(content))
        except ByhandError as error:
            done.faults.append(error)
    # A file that a spreadsheet holds open is still as an earlier run wrote it.
    prints += last.written if done.faults else ()
    save_stored(record, _LastRun(_FORMAT, column, tuple(sorted(set(prints)))))
    return done


def _keep_copy(path: Path, content: bytes) -> Path:
    names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    copy = next(own for own in names if not own.exists() or read_bytes(own) == content)
    write_file(copy, content)
    return copy
