"""Who is meant by an id as someone typed it, or by the name of a downloaded file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from ...exercises.files import safe_name
from ...exercises.pages import answers_file_name
from ...exercises.records import Assignment
from ...exercises.students import Student
from ..rosters import heading_key

_CANVAS = re.compile(r"(?P<name>[^_]*)(?:_LATE|_late)?_(?P<user>[0-9]+)_(?:[0-9]+_|text|link).*")
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<participant>[0-9]+)_assignsubmission_.*")
_BLACKBOARD = re.compile(r"(?P<start>.+?)_attempt_[0-9]{4}(?:-[0-9]{2}){5}(?P<rest>.*)")
_BRIGHTSPACE = re.compile(r"[0-9]+-[0-9]+ ?- ?(?P<name>.+?) ?- .*")
# What a browser or a file manager adds to the name of a second copy.
_COPY = re.compile(r"(?i)(?: ?\([0-9]+\)| - copy| copy(?: [0-9]+)?)+$")
_LOGIN_COLUMNS = ("SIS Login ID", "SIS User ID", "Username", "Student ID", "OrgDefinedId")


def _spelling(text: str) -> str:
    """An id less its letter case, and less the leading zeros that a spreadsheet would drop."""
    text = text.strip().casefold()
    return text.lstrip("0") or text if text.isdigit() else text


def _name_keys(student: Student) -> Iterator[str]:
    """The name with its words started from each in turn, as systems put the surname first."""
    words = re.split(r"[\s,]+", student.name.strip())[:12]
    for start in range(len(words)):
        name = " ".join(words[start:] + words[:start])
        yield heading_key(name)
        # Canvas drops accented letters from some file names, instead of their accents.
        yield heading_key(name.encode("ascii", "ignore").decode())


def blackboard_attempt(file: str) -> tuple[str, bool]:
    """The attempt that a Blackboard file belongs to, and whether it is that attempt's receipt."""
    match = _BLACKBOARD.fullmatch(file)
    return (file.removesuffix(match["rest"]), match["rest"] == ".txt") if match else ("", False)


class Directory:
    def __init__(self, assignment: Assignment) -> None:
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._knows_canvas = False
        for name, enrolment in assignment.students.items():
            student, columns = enrolment.student, enrolment.student.columns
            saved_as = PurePosixPath(answers_file_name(assignment.problem_set, enrolment)).stem
            logins = (columns.get(heading, "") for heading in _LOGIN_COLUMNS)
            keys = {
                "id": [name.casefold()],
                "alias": map(_spelling, [name, student.email, *logins]),
                "file": [safe_name(name).casefold(), saved_as.casefold()],
                "name": _name_keys(student),
                "canvas": [columns.get("ID", "")],
                "participant": re.findall(r"[0-9]+", columns.get("Identifier", "")),
                "variant": [enrolment.code],
            }
            for kind, values in keys.items():
                for value in filter(None, values):
                    self._index[kind, value].add(name)
            self._knows_canvas |= "ID" in columns

    def _with(self, kind: str, key: str) -> set[str]:
        return self._index.get((kind, key), set())

    def find(self, typed: str) -> str:
        """The one student with this id, login or email address, or nothing."""
        return only(
            self._with("id", typed.strip().casefold()) or self._with("alias", _spelling(typed))
        )

    def named(self, name: str) -> set[str]:
        return self._with("name", heading_key(name))

    def holding(self, variant: str) -> set[str]:
        return self._with("variant", variant.strip().casefold())

    def uploaders(self, file: str) -> set[str]:
        """Whose file this may be, by its path. A student can choose any name but the LMS's part."""
        parts = PurePosixPath(file).parts
        for part in parts:
            if found := self._by_lms(part):
                return found
        return self.by_own_name(file)

    def is_from_outsider(self, file: str) -> bool:
        """Whether Canvas names an uploader who is not on the roster that it exported."""
        matches = filter(None, map(_CANVAS.fullmatch, PurePosixPath(file).parts[-1:]))
        return self._knows_canvas and any(
            match["name"].isalpha() and not self._by_lms(match[0]) for match in matches
        )

    def by_own_name(self, file: str) -> set[str]:
        """By the names that byhand gives: `ID/answers.yaml` and `SET-ID.yaml`; or by `ID.yaml`."""
        path = PurePosixPath(file.casefold())
        return self._with("file", _COPY.sub("", path.stem)) or self._with("file", path.parent.name)

    def _by_lms(self, part: str) -> set[str]:
        return next(filter(None, self._readings(part)), set())

    def _readings(self, part: str) -> Iterator[set[str]]:
        """Patterns that hold from the start go first, since the student chose the name's end."""
        if match := _CANVAS.fullmatch(part):
            yield self._with("canvas", match["user"])
            # With another kind of roster the number means nothing unless the name agrees.
            named = self.named(match["name"])
            yield named & self._with("id", match["user"]) or named
        if match := _BRIGHTSPACE.fullmatch(part):
            yield self.named(match["name"])
        if match := _MOODLE.fullmatch(part):
            # The number is for one assignment only, so a roster from another can only break a tie.
            named = self.named(match["name"])
            yield named & self._with("participant", match["participant"]) or named
        if match := _BLACKBOARD.fullmatch(part):
            # Both the assignment's title and the username may hold underscores.
            words = match["start"].split("_")
            for start in range(1, len(words)):
                yield {self.find("_".join(words[start:]))} - {""}


def only(students: set[str]) -> str:
    return next(iter(students)) if len(students) == 1 else ""
