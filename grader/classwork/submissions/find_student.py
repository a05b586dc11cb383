"""Who is meant by an id as someone typed it, or by the name of a downloaded file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from ....exercises.handouts.blank_answers import answers_file_name
from ....exercises.io.files import safe_name
from ....exercises.records import Assignment
from ....exercises.students import Student, id_spelling
from ...lms.rosters import heading_key
from .lms_names import Upload, uploads

# What a browser or a file manager adds to the name of a second copy.
_COPY = re.compile(r"(?i)(?: ?\([0-9]+\)| - copy| copy(?: [0-9]+)?)+$")
_LOGIN_COLUMNS = ("SIS Login ID", "SIS User ID", "Username", "Student ID", "OrgDefinedId")


def _name_keys(student: Student) -> Iterator[str]:
    """The name with its words started from each in turn, as systems put the surname first."""
    words = re.split(r"[\s,]+", student.name.strip())[:12]
    for start in range(len(words)):
        name = " ".join(words[start:] + words[:start])
        yield heading_key(name)
        # Canvas drops accented letters from some file names, instead of their accents.
        yield heading_key(name.encode("ascii", "ignore").decode())


class Directory:
    def __init__(self, assignment: Assignment) -> None:
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.problem_set, self._knows_canvas = assignment.problem_set, False
        self._knows_names = any(own.student.name for own in assignment.students.values())
        for name, enrolment in assignment.students.items():
            student, columns = enrolment.student, enrolment.student.columns
            saved_as = PurePosixPath(answers_file_name(assignment.problem_set, enrolment)).stem
            logins = (columns.get(heading, "") for heading in _LOGIN_COLUMNS)
            keys = {
                "id": [name.casefold()],
                "alias": map(id_spelling, [name, student.email, *logins]),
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
            self._with("id", typed.strip().casefold()) or self._with("alias", id_spelling(typed))
        )

    def named(self, name: str) -> set[str]:
        return self._with("name", heading_key(name))

    def holding(self, variant: str) -> set[str]:
        return self._with("variant", variant.strip().casefold())

    def uploaders(self, file: str) -> set[str]:
        """Whose file this may be, by its path. A student can choose any name but the LMS's part."""
        upload, senders, path = self._lms_part(file)
        return senders or self.by_own_name(path if self._is_stranger(upload, senders) else file)

    def upload(self, file: str) -> Upload | None:
        """What an LMS wrote in a file's path, if it came through one."""
        return self._lms_part(file)[0]

    def stranger(self, file: str) -> Upload | None:
        """The upload, if the LMS says that it is from someone whom the roster does not have."""
        upload, senders, _ = self._lms_part(file)
        return upload if self._is_stranger(upload, senders) else None

    def _is_stranger(self, upload: Upload | None, senders: set[str]) -> bool:
        if upload is None or senders or upload.is_anonymous:
            return False
        # A roster of bare ids has nothing to compare the LMS's names with.
        return self._knows_names or (upload.lms == "canvas" and self._knows_canvas)

    def _lms_part(self, file: str) -> tuple[Upload | None, set[str], str]:
        """The outermost name that an LMS gave, whom it fits, and the path as far as that name."""
        parts = PurePosixPath(file).parts
        for at, part in enumerate(parts):
            readings, path = list(uploads(part)), "/".join(parts[: at + 1])
            is_file = at == len(parts) - 1 or part.lower().endswith(".zip")
            # The download's own name, which comes first, may be anything.
            sure = [own for own in readings if self._is_sure(own, is_file, is_first=not at)]
            for upload in readings:
                senders = self._senders(upload)
                if senders or (self._knows_canvas and upload.lms == "canvas" and upload in sure):
                    return upload, senders, path
            if sure:
                return sure[0], set(), path
        return None, set(), file

    def _is_sure(self, upload: Upload, is_file: bool, is_first: bool) -> bool:
        """Whether a name that fits nobody is still an LMS's, and not the likes of `hw_2027_3_1`."""
        if upload.lms == "canvas":
            is_date = len(upload.user) == 4 and len(upload.rest) <= 2 and not self._knows_canvas
            return is_file and not (is_first or is_date) and (upload.name or "anon").isalpha()
        return bool(upload.time) if upload.lms == "brightspace" else True

    def by_own_name(self, file: str) -> set[str]:
        """By the names that byhand gives: `ID/answers.yaml` and `SET-ID.yaml`; or by `ID.yaml`."""
        path = PurePosixPath(file.casefold())
        return self._with("file", _COPY.sub("", path.stem)) or self._with("file", path.parent.name)

    def by_lms(self, part: str) -> tuple[str, set[str]]:
        """The LMS and the students of the first reading of a name that fits anyone in the class."""
        readings = ((upload.lms, self._senders(upload)) for upload in uploads(part))
        return next((reading for reading in readings if reading[1]), ("", set()))

    def _senders(self, upload: Upload) -> set[str]:
        if upload.lms == "blackboard":
            # Both the assignment's title and the username may hold underscores.
            words = upload.name.split("_")
            found = (self.find("_".join(words[start:])) for start in range(1, len(words)))
            return {next(filter(None, found), "")} - {""}
        named = self.named(upload.name)
        if upload.lms == "canvas":
            # With another kind of roster the number means nothing unless the name agrees.
            return (
                self._with("canvas", upload.user) or named & self._with("id", upload.user) or named
            )
        if upload.lms == "moodle":
            # The number is for one assignment only, so a roster from another can only break a tie.
            return named & self._with("participant", upload.user) or named
        return named


def only(students: set[str]) -> str:
    return next(iter(students)) if len(students) == 1 else ""
