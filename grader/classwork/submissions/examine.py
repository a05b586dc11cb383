"""One submission by itself: whose it is, and whether it can be marked."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from ....exercises.records import Assignment
from ....exercises.students import is_stand_in
from ....solutions.errors import ByhandError, listed
from ....solutions.translation import ENGLISH, speaking, tr
from ...reading import Submission, align, read_submission
from ...reading.records import typed_texts
from ...self_check import mismatch, part_names
from ..decisions.targets import Targets, target_name
from ..ledger import SERVER, Keyed, Received, Work, fingerprint
from .find_student import Directory, only
from .table_points import table_score

_STUDENT_LINE = re.compile(r"""(?im)^student *: *["']?([^"'\n#]{1,200})""")
_DATE = re.compile(
    r"(?i)[0-9]{4}-[0-9]{2}-[0-9]{2}(?: [0-9:.]+)?|[0-9]{2}:[0-9]{2}:[0-9]{2}"
    r"|[0-9]{1,2}[-.] ?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-[0-9]{2}"
)
_MAX_STRAYS_SHOWN = 10


class Examined(NamedTuple):
    """`work` is the JSON of a `Work`, and is empty if the submission cannot be marked.

    With neither `work` nor `problem`, it is a blank form that nobody handed in. `strays` are the
    sentences about answers that belong to no part.
    """

    student: str
    problem: str = ""
    work: bytes = b""
    strays: tuple[str, ...] = ()
    outdated: bool = False
    strays_told: tuple[str, ...] = ()
    """The `strays` in the student's language, if that is not English."""


def _first_few(strays: tuple[str, ...]) -> tuple[str, ...]:
    if (more := len(strays) - _MAX_STRAYS_SHOWN) <= 0:
        return strays
    return (*strays[:_MAX_STRAYS_SHOWN], tr("{count} more answers are not marked.", count=more))


def _sentence(error: ByhandError) -> str:
    """The message with its line. Files are read under no name, so the place holds nothing else."""
    line = error.place.removeprefix(", ")
    return f"{line}: {error.message}" if line else error.message


class Examiner:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.directory = assignment, Directory(assignment)
        self.targets = Targets(assignment.problem_set)
        # Which stored assignment this is, and what is known of each submission by fingerprint.
        self.stamp = ""
        self.known: dict[str, Examined] = {}

    def examine(self, received: Received) -> Examined:
        """A submission with a `choice` is taken as that student's, whatever it says of itself."""
        found = self.known.get(key := fingerprint(received)) or self._examine(received)
        # Reading a file is slow. The server's answers are quick to read, and change all the time.
        if received.origin != SERVER:
            self.known[key] = found
        return found

    def work_in(self, received: Received | None) -> Work | None:
        """What a submission holds, if there is one and it can be marked."""
        work = self.examine(received).work if received else b""
        return msgspec.json.decode(work, type=Work) if work else None

    def _examine(self, received: Received) -> Examined:
        uploaders = set() if received.form == "keyed" else self.directory.uploaders(received.file)
        student = received.choice.student if received.choice else ""
        if received.problem:
            return Examined(student or only(uploaders), received.problem)
        try:
            keyed, submission = _opened(received)
        except ByhandError as error:
            stated = _STUDENT_LINE.search(received.text)
            student = student or only(uploaders) or self.directory.find(stated[1] if stated else "")
            return Examined(student, _sentence(error))
        is_served = received.origin == SERVER
        if received.form == "keyed" and keyed.work == Work() and not is_served:
            return Examined(self.directory.find(keyed.student))
        if not student and received.accepted_for in self.assignment.students:
            student = received.accepted_for
        if not student:
            student, problem = self._owner(keyed, uploaders, received)
            if problem:
                return Examined(student, problem)
        enrolment = self.assignment.students[student]
        answers, errors = align(submission, part_names(self.assignment.exercises_of(enrolment)))
        typed = {
            exercise: filled
            for exercise, parts in answers.items()
            if (filled := {name: raw for name, raw in parts.items() if typed_texts(raw)})
        }
        # A blank stays a blank, and a submission that the instructor chose is marked as it is.
        if typed and not received.choice:
            typed = enrolment.with_kept(typed)
        work, strays = Work(typed, keyed.work.points), tuple(map(_sentence, errors))
        if work == Work() and not (strays or is_served) and self._was_never_sent(received):
            return Examined(student)
        if problem := self._outdated(received, keyed, student):
            return Examined(student, problem, outdated=True)
        if problem := self._points_problem(work, received, student):
            return Examined(student, problem)
        if received.after_key and not received.choice:
            problem = f"this came after the solutions for the data of '{student}' were given out."
            return Examined(student, problem)
        if problem := _date_problem(received, work):
            return Examined(student, problem)
        # Handing in a blank sheet on the server is deliberate, while an empty file is a slip.
        if work == Work() and not (received.choice or is_served):
            problem = f"none of its answers has a place here; {strays[0]}" if strays else ""
            return Examined(student, problem or "this file has no answers in it.")
        told = ()
        if strays and (language := self.assignment.problem_set.language) != ENGLISH:
            with speaking(language):
                errors = align(submission, part_names(self.assignment.exercises_of(enrolment)))[1]
                told = _first_few(tuple(map(_sentence, errors)))
        return Examined(student, "", work.as_json(), _first_few(strays), strays_told=told)

    def _was_never_sent(self, received: Received) -> bool:
        """Whether a blank is just the template in its student's folder."""
        path = PurePosixPath(received.file)
        in_place = path.name == "answers.yaml" and self.directory.by_own_name(received.file)
        return not received.choice and (received.form == "keyed" or bool(in_place))

    def _owner(self, keyed: Keyed, uploaders: set[str], received: Received) -> tuple[str, str]:
        """The student, as far as that is known, and what is wrong."""
        is_unplaced = received.form != "keyed" and not uploaders
        if is_unplaced and (upload := self.directory.stranger(received.file)):
            says = f"it says student '{keyed.student[:60]}', but " if keyed.student else ""
            who = f"{upload.lms.capitalize()} user, '{upload.name[:60]}',"
            return "", f"{says}its {who} is not on the roster."
        named = {self.directory.find(text): text for text in (*keyed.also, keyed.student)}
        if len(named.keys() - {""}) > 1:
            facts = (f"'{text[:60]}' is {name}" for name, text in named.items() if name)
            return "", f"this row names different students: {listed(facts)}."
        if not keyed.student:
            holders = self.directory.holding(keyed.variant)
            sheet = self.directory.find(keyed.variant)
            found = only(uploaders) or only(self.directory.named(keyed.name)) or only(holders)
            if found or sheet:
                return found or sheet, ""
            if uploaders:
                return "", f"it names no student, and could be from {_quoted(uploaders)}."
            return "", "it names no student, and nothing else shows whose it is."
        stated, shown = self.directory.find(keyed.student), keyed.student[:60]
        if uploaders and stated not in uploaders:
            problem = f"it says student '{shown}', but by its name it is from {_quoted(uploaders)}."
            return only(uploaders), problem
        if not stated:
            holder = only(self.directory.holding(keyed.variant))
            clue = f" Its variant is that of '{holder}'." if holder else ""
            return "", f"the student '{shown}' is not in this class.{clue}"
        return stated, ""

    def _outdated(self, received: Received, keyed: Keyed, student: str) -> str:
        """Why the answers are not for the data that the student has now."""
        code = self.assignment.students[student].code
        sheet = self.assignment.students.get(keyed.variant.casefold())
        variant = sheet.code if sheet and is_stand_in(sheet.student) else keyed.variant
        stated = Submission(assignment=keyed.assignment, variant=variant)
        differs = mismatch(stated, self.assignment.problem_set.id, code)
        if variant and not differs:
            return ""
        if (received.choice.code if received.choice else received.code) not in ("", code):
            return f"'{student}' was redrawn after this came, so it answers an earlier variant."
        if received.choice or not differs:
            return ""
        holder = only(self.directory.holding(variant))
        return f"{differs}." + (
            f" It is the variant of '{holder}'." if holder not in ("", student) else ""
        )

    def _points_problem(self, work: Work, received: Received, student: str) -> str:
        if not work.points:
            return ""
        exercises = self.assignment.exercises_of(self.assignment.students[student])
        own = {"", *(exercise.id for exercise in exercises)}
        for name, text in work.points.items():
            target = self.targets.named.get(name)
            if target is None or target.exercise not in own:
                return f"it gives points for '{name}', which is not on this student's sheet."
            try:
                table_score(text, target, received)
            except ByhandError as error:
                return error.message
        scored = {self.targets.named[name].exercise for name in work.points}
        lacking = sorted(own - {""} - scored)
        if lacking and not work.answers and "" not in scored:
            return f"it has no points for {listed(lacking)}; type 0 where none were earned."
        return ""


def _date_problem(received: Received, work: Work) -> str:
    """A spreadsheet turns 1/2 or 2.06 into a date, and what was typed cannot be got back."""
    if received.form != "keyed" or received.origin == SERVER:
        return ""
    if received.choice or received.accepted_for:
        return ""
    for exercise, parts in work.answers.items():
        for name, raw in parts.items():
            if date := next(filter(_DATE.fullmatch, typed_texts(raw)), None):
                return (
                    f"the spreadsheet has turned the answer to '{target_name(exercise, name)}' "
                    f"into the date or time {date}. Format the column as text, and type it again."
                )
    return ""


def _opened(received: Received) -> tuple[Keyed, Submission]:
    if received.form == "keyed":
        keyed = msgspec.json.decode(received.text, type=Keyed)
        return keyed, Submission(answers=keyed.work.answers)
    own = read_submission(received.text, "")
    return Keyed(own.student, Work(), own.variant, own.assignment), own


def _quoted(students: set[str]) -> str:
    return listed((f"'{name}'" for name in sorted(students)[:5]), "or")
