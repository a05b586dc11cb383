"""What the rows of the decisions table mean."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from ....exercises.records import Assignment
from ....solutions.errors import ByhandError, listed, suggestion
from ...lms.rosters import ROUNDED_ID
from ..ledger import fingerprint
from ..submissions.find_student import Directory
from .file import Line
from .targets import Target, Targets, read_points

_WORDS = {"use": "use", "accept": "use", "ignore": "ignore", "waive": "waive"}
_WORDS |= dict.fromkeys(("excuse", "excused", "ex"), "excuse")
_SHIFT = re.compile(r"(add|deduct) *([^%]+?) *(%?)")
# Each searches the whole class, and a table from another class has a slip in every row.
_MOST_SUGGESTIONS = 50


class Score(NamedTuple):
    """The number that a person `typed`, when the target was worth `out_of`.

    That is unknown for an earlier release's score, until the points change. With an `item`, the
    score is for that written answer only.
    """

    target: Target
    typed: float
    out_of: float | None = None
    reason: str = ""
    comment: str = ""
    item: str = ""

    @property
    def share(self) -> float:
        worth = self.target.points if self.out_of is None else self.out_of
        return self.typed / worth if worth else 0

    @property
    def points(self) -> float:
        """Of those that the target is worth now."""
        is_same = self.out_of in (None, self.target.points)
        return self.typed if is_same else self.share * self.target.points


class Placed(NamedTuple):
    """A decision as it was typed, with its place in the table. `out_of` is as in `Score`."""

    place: str
    line: Line
    out_of: float | None = None


class BadRow(NamedTuple):
    place: str
    message: str
    student: str


def answer_item(student: str, part: str, typed: Iterable[str]) -> str:
    """The id of one written answer, so that its score is never carried over to a new one."""
    return "m" + fingerprint(student, part, " ".join(" ".join(typed).split()))[:11]


def kind_of(line: Line) -> str:
    """A decision's first word, or `score` for a number, or `comment` for a row with none."""
    if not (decision := line.decision.casefold()):
        return "comment"
    word = re.match("[a-z]+", decision)
    return _WORDS.get(word[0], word[0]) if word else "score"


class Rulings:
    """`used` maps a submission to its student, if one is named. `shifts` add to a total.

    A total in `kept` stands for as long as its student has no submission to mark.
    `same_as` maps a duplicate student to the id that is kept.
    """

    def __init__(
        self,
        lines: Iterable[Placed],
        assignment: Assignment,
        directory: Directory,
        items: Collection[str],
    ) -> None:
        self.used: dict[str, str] = {}
        self.ignored: set[str] = set()
        self.scored_files: set[str] = set()
        self.excused: dict[str, str] = {}
        self.kept: dict[str, Score] = {}
        self.waived: set[str] = set()
        self.same_as: dict[str, str] = {}
        self.scores: dict[str, list[Score]] = defaultdict(list)
        self.shifts: dict[str, list[Score]] = defaultdict(list)
        self.comments: dict[str, list[str]] = defaultdict(list)
        self.slips: list[BadRow] = []
        self._assignment, self._directory, self._items = assignment, directory, items
        self._targets = Targets(assignment.problem_set)
        self._decided: dict[object, tuple[str, object]] = {}
        for place, line, out_of in lines:
            student = directory.find(line.student)
            try:
                self._take(line, student, place, out_of)
            except ByhandError as error:
                self.slips.append(BadRow(place, error.message, student))
        self.held = {slip.student for slip in self.slips}

    def about(self, student: str) -> object:
        """Equal for two sets of decisions if they say the same of this student's marks."""
        own = (table.get(student) for table in (self.scores, self.shifts, self.comments, self.kept))
        flags = student in self.waived, student in self.held
        return *own, self.excused.get(student), self.same_as.get(student), *flags

    def about_file(self, item: str) -> object:
        return self.used.get(item), item in self.ignored, item in self.scored_files

    @cached_property
    def about_answers(self) -> str:
        """A fingerprint of the scores whose rows name a written answer, but not its student."""
        enrolled = self._assignment.students
        return fingerprint({key: own for key, own in self.scores.items() if key not in enrolled})

    def about_anyone(self) -> object:
        """The same, for the decisions that go by a submission's or an answer's item."""
        return self.used, self.ignored, self.scored_files, self.about_answers

    def has_total(self, student: str) -> bool:
        return any(not score.target.name for score in self.scores.get(student, ()))

    def is_overridden(self, student: str) -> bool:
        """Whether a decision changes this student's marks, other than a written answer's score."""
        return student in self.shifts or any(not s.item for s in self.scores.get(student, ()))

    def _take(self, line: Line, student: str, place: str, out_of: float | None) -> None:
        decision = line.decision.casefold()
        if not decision:
            if line.reason:
                raise ByhandError("this row has a reason but no decision.")
            if line.comment and not line.item:
                self.comments[self._known(line, student)].append(line.comment)
            return
        if _WORDS.get(decision) in ("use", "ignore"):
            self._take_choice(line, student, _WORDS[decision], place)
        elif decision == "waive":
            self.waived.add(self._known(line, student))
        elif decision in _WORDS:
            if line.part:
                raise ByhandError("only the whole assignment can be excused; give the part points.")
            self.excused[self._known(line, student)] = line.reason
        elif kept := re.fullmatch("keep +(.+)", decision):
            self.kept[self._known(line, student)] = _score(kept[1], self._targets.total, out_of)
        elif other := re.fullmatch("join +(.+)", decision):
            self._take_join(self._known(line, student), other[1], place)
        elif shift := _SHIFT.fullmatch(decision):
            self._take_shift(line, self._known(line, student), shift, out_of)
        elif re.match(r"[-+.,0-9]", decision):
            self._take_score(line, student, place, out_of)
        else:
            raise ByhandError(
                f"'{line.decision[:40]}' is no decision; type use, ignore, excuse, waive, a number "
                "of points, 'add', 'deduct' or 'keep' and a number, or 'join' and an id."
            )

    def _known(self, line: Line, student: str) -> str:
        if student:
            return student
        if not line.student:
            raise ByhandError("fill in the student's id.")
        if ROUNDED_ID.fullmatch(line.student):
            raise ByhandError(
                f"the spreadsheet has rounded this id to '{line.student}'; "
                "type the student's email address instead, or format the cell as text."
            )
        likely = self._assignment.students if len(self.slips) < _MOST_SUGGESTIONS else ()
        advice = suggestion(line.student, likely)
        raise ByhandError(f"there is no student '{line.student[:60]}' in this class.{advice}")

    def _once(self, subject: object, outcome: object, place: str) -> None:
        earlier, same = self._decided.setdefault(subject, (place, outcome))
        if same != outcome:
            raise ByhandError(f"this contradicts {earlier.rpartition(', ')[2]}; delete one.")

    def _take_choice(self, line: Line, student: str, word: str, place: str) -> None:
        if line.item not in self._items:
            raise ByhandError(f"'{word}' needs a file's item, as submissions.csv lists them.")
        if word == "use" and line.student and not ROUNDED_ID.fullmatch(line.student):
            self._known(line, student)
        self._once(line.item, (word, student), place)
        if word == "use":
            self.used[line.item] = student
        else:
            self.ignored.add(line.item)
        if line.comment and student:
            self.comments[student].append(line.comment)

    def _take_join(self, student: str, typed: str, place: str) -> None:
        kept = self._known(Line(typed), self._directory.find(typed))
        if kept == student:
            raise ByhandError("a student cannot be joined to themselves; give their other id.")
        if kept in self.same_as:
            raise ByhandError(f"'{kept}' is itself joined to '{self.same_as[kept]}'.")
        self._once((student, "join"), kept, place)
        self.same_as[student] = kept

    def _take_shift(
        self, line: Line, student: str, shift: re.Match[str], out_of: float | None
    ) -> None:
        whole = self._targets.total
        if line.part:
            raise ByhandError(f"'{shift[1]}' changes the total, so leave the part empty.")
        if shift[3]:
            points = read_points(shift[2], whole._replace(points=100)) * whole.points / 100
            score = Score(whole, points, None if out_of is None else whole.points)
        else:
            score = _score(shift[2], whole, out_of)
        _require_reason(line)
        signed = score.typed if shift[1] == "add" else -score.typed
        self.shifts[student].append(Score(whole, signed, score.out_of, line.reason, line.comment))

    def _take_score(self, line: Line, student: str, place: str, out_of: float | None) -> None:
        target = self._target(line.part)
        item = line.item if target.manual and line.item.startswith("m") else ""
        # A written answer's item says whose it is, even after Excel has rounded a long id.
        if not (item and ROUNDED_ID.fullmatch(line.student)):
            issued = self._assignment.students[self._known(line, student)].variants
            if target.exercise and target.exercise not in issued:
                raise ByhandError(f"'{target.exercise}' is not on this student's sheet.")
        score = _score(line.decision, target, out_of)
        if not target.manual:
            _require_reason(line)
        self._once((student, target, item), round(score.points, 4), place)
        if line.item in self._items and not target.name:
            self.scored_files.add(line.item)
        score = score._replace(reason=line.reason, comment=line.comment, item=item)
        self.scores[student or item].append(score)

    def _target(self, typed: str) -> Target:
        fits = self._targets.fitting(typed)
        if len(fits) > 1:
            raise ByhandError(f"'{typed}' could be {listed((t.name for t in fits), 'or')}.")
        if not fits:
            advice = suggestion(typed, self._targets.named)
            raise ByhandError(f"there is no part or exercise '{typed[:60]}'.{advice}")
        return fits[0]


def _score(text: str, target: Target, out_of: float | None) -> Score:
    return Score(target, read_points(text, target, out_of, "set this row's 'out_of' to"), out_of)


def _require_reason(line: Line) -> None:
    if not (line.reason or line.comment):
        raise ByhandError("an override needs a reason; type one in this row.")
