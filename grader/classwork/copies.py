"""Telling an assignment from its backups in a course's folder, for the gradebook and the server."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...exercises.io.files import file_state, read_bytes
from ...exercises.store import MAX_BYTES, assignment_path, decode_part, name_in_use
from ...solutions.errors import ByhandError, listed
from .ledger_file import ledger_path


class Copies(NamedTuple):
    """Each folder comes with a sentence. Those `in_doubt` might each hold the newest work."""

    backups: dict[Path, str]
    in_doubt: dict[Path, str]


class _SetId(msgspec.Struct):
    id: str


class _Issued(msgspec.Struct):
    secret: str
    problem_set: _SetId
    students: dict[str, msgspec.Raw]


class _Submitted(msgspec.Struct):
    received: dict[str, msgspec.Raw] = {}


class _Identity(NamedTuple):
    secret: str
    set_id: str
    students: frozenset[str]

    def is_same(self, other: "_Identity") -> bool:
        """Two sections may share a set and a secret, but they share no student."""
        is_apart = self.students and other.students and self.students.isdisjoint(other.students)
        return (self.secret, self.set_id) == (other.secret, other.set_id) and not is_apart


@lru_cache(maxsize=256)
def _read_identity(path: Path, state: object) -> _Identity:
    issued = decode_part(read_bytes(path, MAX_BYTES), _Issued, str(path))
    return _Identity(issued.secret, issued.problem_set.id, frozenset(issued.students))


@lru_cache(maxsize=64)
def _read_submissions(path: Path, state: object) -> frozenset[str]:
    data = read_bytes(path, MAX_BYTES) if state else b"{}"
    return frozenset(decode_part(data, _Submitted, str(path)).received)


def _identity(folder: Path) -> _Identity | None:
    """A damaged file is reported by whoever opens the assignment."""
    try:
        return _read_identity(path := assignment_path(folder), file_state(path))
    except (ByhandError, OSError):
        return None


def _has_all_work_of(original: Path, copy: Path) -> bool:
    paths = ledger_path(original), ledger_path(copy)
    try:
        kept, copied = (_read_submissions(path, file_state(path)) for path in paths)
    except (ByhandError, OSError):
        return False
    return kept >= copied


def find_copies(folders: Sequence[Path]) -> Copies:
    """The original is the only one that byhand has worked in under its present name.

    File times cannot tell, since copying resets them.
    """
    known = {folder: own for folder in folders if (own := _identity(folder))}
    # A backup must not take the place of an original that has become unreadable.
    named = {name_in_use(folder): own for folder, own in known.items()}
    known |= {f: named[f.name] for f in folders if f not in known and f.name in named}
    found = Copies({}, {})
    for folder, identity in known.items():
        group = sorted(other for other in known if identity.is_same(known[other]))
        if len(group) == 1:
            continue
        used = [own for own in group if name_in_use(own) == own.resolve().name]
        if len(used) != 1 or not all(_has_all_work_of(used[0], own) for own in group):
            names = listed(f"'{own.name}'" for own in group)
            found.in_doubt[folder] = (
                f"{names} are copies of one assignment, and byhand cannot tell which has the "
                "newest work. Keep only that one in the course's folder."
            )
        elif folder != used[0]:
            found.backups[folder] = f"'{folder.name}' is a backup of '{used[0].name}'."
    return found
