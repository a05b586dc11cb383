"""The names by which an LMS's bulk upload tells whose feedback a file is.

They hold numbers that only the LMS's download of the submissions reveals, so they are made from
the names of the files that `grade` has seen.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from ...exercises.files import safe_name
from ...exercises.records import Assignment
from .directory import Directory, only
from .ledger import Ledger

BY_ID = "none"

# For each system: what starts a name in its download, and the name that its upload takes. Moodle
# is tried last, since its pattern would also fit the end of a name, which the student chose.
_FORMS = {
    "brightspace": (
        re.compile(r"(?P<user>[0-9]+)-(?P<rest>[0-9]+) ?- ?(?P<name>.+?)(?: ?- |$)"),
        "{user}-{rest} - {name}/feedback.html",
    ),
    "canvas": (
        re.compile(r"(?P<name>[^_]*)(?:_LATE|_late)?_(?P<user>[0-9]+)_(?P<rest>[0-9]+)_"),
        "{name}_{user}_{rest}_feedback.html",
    ),
    "moodle": (
        re.compile(r"(?P<name>.+?)_(?P<user>[0-9]+)_assignsubmission_(?P<rest>[a-z]+)"),
        "{name}_{user}_assignsubmission_{rest}_feedback.html",
    ),
}
UPLOADS = (*_FORMS, BY_ID)


class Address(NamedTuple):
    """`user` is the LMS's number for the uploader, and `source` the name it was read from."""

    lms: str
    user: str
    path: str
    source: str


def address_of(file: str) -> Address | None:
    """From the outermost name that an LMS gave, since a student can choose those within it."""
    for part in PurePosixPath(file).parts:
        for lms, (start, form) in _FORMS.items():
            if found := start.match(part):
                # Moodle and Canvas split at underscores, so one in a name would shift the number.
                name = re.sub(r'[_\\:*?"<>|]', " ", found["name"]).strip(" .~")
                name = name if re.search(r"\D", name) else "student"
                path = form.format(name=name, user=found["user"], rest=found["rest"])
                return Address(lms, found["user"], path, part)
    return None


def _addresses(
    assignment: Assignment, ledger: Ledger, students: Collection[str]
) -> Iterator[tuple[str, Address]]:
    """Each student's addresses, from the least sure to the surest."""
    directory = Directory(assignment)
    marked = {ledger.standings[student].item: student for student in students}
    for item, received in sorted(
        ledger.received.items(), key=lambda pair: (pair[0] in marked, pair[1].run)
    ):
        if received.form != "keyed" and (address := address_of(received.file)):
            uploaders = directory.uploaders(address.source)
            # A file that was marked for one student may have been uploaded by another.
            is_own = item in marked and (not uploaders or marked[item] in uploaders)
            if (student := marked[item] if is_own else only(uploaders)) in students:
                yield student, address


def upload_names(
    assignment: Assignment, ledger: Ledger, students: Collection[str], lms: str | None
) -> tuple[str, dict[str, str]]:
    """The system, by default the one that most files came from, and each page's name in the zip.

    A student is left out if no name is sure to reach them and nobody else.
    """
    found = list(_addresses(assignment, ledger, students))
    systems = Counter(address.lms for _, address in found)
    lms = lms or max(systems, key=systems.__getitem__, default=BY_ID)
    if lms == BY_ID:
        return lms, {student: f"{safe_name(student)}.html" for student in students}
    addresses = {student: address for student, address in found if address.lms == lms}
    users = Counter(address.user for address in addresses.values())
    return lms, {name: own.path for name, own in addresses.items() if users[own.user] == 1}
