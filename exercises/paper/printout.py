"""All that one student's paper says, in order. The PDF and the Word file both set this."""

from collections.abc import Sequence
from typing import NamedTuple

from ...solutions.translation import tr, tr_count
from ..handouts.hands import Hand
from ..io.files import safe_name
from ..present.problem import Problem, Solution
from ..present.rules import precision_rule
from ..present.statement import DataFile
from ..records import Assignment, Enrolment, ProblemSet
from .critical_values import StatisticalTable, statistical_tables
from .formula_sheet import Formula, formula_sheet
from .parts import PrintedPart, printed_part, unbroken_points
from .room import rooms


class FixedWords(NamedTuple):
    """What every printout says. `page` has the fields {page} and {pages}."""

    page: str
    name: str
    student_id: str
    exercise: str
    points: str
    mark: str
    total: str
    more_room: str
    formulas: str
    tables: str
    solutions: str
    about_solutions: str
    working: str
    answers: str
    key: str
    about_key: str


def fixed_words() -> FixedWords:
    return FixedWords(
        page=tr("{page} of {pages}"),
        name=tr("Name"),
        student_id=tr("Student ID"),
        exercise=tr("Exercise"),
        points=tr("Points"),
        mark=tr("Mark"),
        total=tr("Total"),
        more_room=tr("More room to work."),
        formulas=tr("Formulas"),
        tables=tr("Tables"),
        solutions=tr("Worked solutions"),
        about_solutions=tr(
            "Everything is computed exactly and rounded only for display, so a last "
            "digit can differ from what the printed numbers give."
        ),
        working=tr("Working"),
        answers=tr("Answers, with the accepted ranges"),
        key=tr("Key"),
        about_key=tr(
            "An answer is correct if it lies in its accepted range, or is a value in that "
            "range rounded as the sheet allows."
        ),
    )


def data_file_sentence(file: DataFile) -> str:
    return tr(
        "Your data are in the file {file}, which comes with this sheet.", file=safe_name(file.name)
    )


class PrintedExercise(NamedTuple):
    """`rule` says how to round, if any answer is a number."""

    number: int
    points: str
    problem: Problem
    solution: Solution
    rule: str
    parts: Sequence[PrintedPart]


class Printout(NamedTuple):
    """`facts` are the lines under the title. Only an exam has `formulas` and `tables`."""

    problem_set: ProblemSet
    enrolment: Enrolment
    facts: Sequence[str]
    exercises: Sequence[PrintedExercise]
    formulas: Sequence[Formula] = ()
    tables: Sequence[StatisticalTable] = ()

    @property
    def is_exam(self) -> bool:
        return self.problem_set.paper.exam is not None

    @property
    def name(self) -> str:
        return " ".join(self.enrolment.student.name.split())

    @property
    def data_names(self) -> list[str]:
        """What the head of each page calls these data."""
        letter, variant = self.enrolment.version, tr("variant {code}", code=self.enrolment.code)
        return [tr("version {letter}", letter=letter)] * bool(letter) + [variant]


def has_keys(assignment: Assignment) -> bool:
    """Whether the papers are likely to be marked by hand, from a short key."""
    return bool(assignment.problem_set.paper.exam or assignment.versions)


def printout(problem_set: ProblemSet, hand: Hand, *, large: bool = False) -> Printout:
    pairs = enumerate(zip(hand.problems(), hand.solutions(), strict=True), 1)
    exercises = [_exercise(number, *pair, problem_set.paper.room, large) for number, pair in pairs]
    found = Printout(problem_set, hand.enrolment, _facts(problem_set, hand.enrolment), exercises)
    if (exam := problem_set.paper.exam) and exam.formula_sheet:
        presenters = [presenter for presenter, _ in hand.places]
        found = found._replace(formulas=formula_sheet(presenters, exam.leave_out))
    return found._replace(tables=statistical_tables(hand.places)) if exam and exam.tables else found


def _exercise(
    number: int, problem: Problem, solution: Solution, share: float, large: bool
) -> PrintedExercise:
    exercise, room = problem.exercise, rooms(problem.exercise, solution, share, large)
    parts = [
        printed_part(number, place, question, room[question.part.name])
        for place, question in enumerate(problem.questions)
    ]
    rule = precision_rule(exercise.precision) if problem.has_numbers else ""
    return PrintedExercise(number, unbroken_points(exercise.points), problem, solution, rule, parts)


def _facts(problem_set: ProblemSet, enrolment: Enrolment) -> list[str]:
    exam, schedule, facts = problem_set.paper.exam, problem_set.schedule, []
    if exam:
        facts += [tr("Version {letter}", letter=enrolment.version)] * bool(enrolment.version)
        time = tr_count("{count} minute", "{count} minutes", exam.minutes)
        facts += [tr("Time allowed: {time}", time=time)] * bool(exam.minutes)
        facts.append(tr("Total: {points}", points=unbroken_points(problem_set.points)))
    if due := schedule.due_for(enrolment.student):
        facts.append(tr("Due: {time}", time=schedule.written(due)))
        facts += [schedule.late.sentence] if schedule.late else []
    return facts
