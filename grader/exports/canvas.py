"""QTI 1.2 as Canvas reads it: a quiz with a group of one-answer questions for each part."""

import shutil
from collections.abc import Iterator, Sequence
from math import ceil, floor
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import numpy as np
from markupsafe import escape

from ...exercises.load.text import Text
from ...exercises.present.plaintext import plain
from ...exercises.present.questions import Question
from ...exercises.present.rules import precision_rule
from ...exercises.records import Form, ProblemSet
from ...solutions.errors import listed
from ...solutions.rounding.bands import Precision
from ...solutions.translation import tr
from ...solutions.translation.numbers import grouped
from .html_fragments import Dialect, tex, under
from .items import Box, Item, Pool, Task, as_in_a_quiz, items
from .notes import decimals_only, parts_in_form, quiz_notes, written_parts
from .packaging import Package, Resource, enclosing, identifier, macros, xml_bytes

_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
# Canvas rounds what a student types to this unit.
_ENTRY_UNIT = 1e-4
_KINDS = {
    Form.NUMBER: "numerical",
    Form.CHOICE: "multiple_choice",
    Form.TICKS: "multiple_answers",
    Form.WORD: "short_answer",
    Form.FORMULA: "essay",
    Form.MANUAL: "essay",
}


class Reachable(NamedTuple):
    """The ends of the accepted entries for each key, if it is multiplied by ten to the `power`."""

    ranges: list[tuple[float, float]]
    power: int


def reachable(box: Box, precision: Precision, own_tolerance: bool) -> Reachable:
    """Intervals that hold every accepted answer after Canvas has rounded it."""
    accepted = [(own.low, own.high) for own in box.intervals if own.verdict == "correct"]
    # The digits asked for must outlast the rounding, and so must a tolerance that the author set.
    spans = []
    for low, high in accepted:
        size, width = min(abs(low), abs(high)) * (low * high > 0), (high - low) * own_tolerance
        spans.append(1.01 * float(precision.unit(np.array(size))) * (size > 0))
        spans.append(width / 1.99 if width > 1e-8 * size else 0)
    power = 0
    while any(0 < span * 10.0**power < _ENTRY_UNIT for span in spans):
        power += 3
    units = 10.0**power / _ENTRY_UNIT
    ends = ((ceil(low * units - 0.501), floor(high * units + 0.501)) for low, high in accepted)
    return Reachable([(low * _ENTRY_UNIT, high * _ENTRY_UNIT) for low, high in ends], power)


class _Option(NamedTuple):
    name: str
    html: str
    is_right: bool
    feedback: str


def _box_names(question: Question, box: int) -> list[Text]:
    if question.columns:
        row, column = divmod(box, len(question.columns))
        return [question.rows[row], question.columns[column]]
    return list(question.rows[box : box + 1])


def _number(item: Item, task: Task, box: int) -> tuple[list[tuple[float, float]], tuple[str, ...]]:
    """The ends of what is accepted, and what to tell the student."""
    exercise, part = item.problem.exercise, task.question.part
    precision = exercise.precision.of_step(exercise.graph[part.name])
    ranges, power = reachable(task.boxes[box], precision, part.tolerance is not None)
    rules = (precision_rule(exercise.precision), decimals_only(), task.rule)
    if power:
        factor = grouped(10**power) if power < 10 else f"10^{power}"
        rules = (
            tr("Multiply your answer by {factor}, and type the result.", factor=factor),
            *rules,
        )
    return ranges, rules


class _Writer:
    def __init__(self, package: Package, set_id: str) -> None:
        self.package, self.set_id = package, set_id
        self.dialect = Dialect(tex, under("%24IMS-CC-FILEBASE%24/files/"))
        self.xml = macros("canvas.xml")
        self.files: dict[str, None] = {}

    def _options(self, task: Task) -> Iterator[_Option]:
        for place, (text, verdict, say) in enumerate(
            task.choices if task.question.options else (), 1
        ):
            feedback = say and self.dialect.sentence(say)
            yield _Option(
                f"option{place}", self.dialect.sentence(text), verdict == "correct", feedback
            )

    def _question(
        self, item: Item, task: Task, box: int, points: float, texts: tuple[str, str]
    ) -> str:
        ranges, rules = _number(item, task, box) if task.boxes else ([], (task.rule,))
        question, (statement, solution) = as_in_a_quiz(task.question), texts
        names = tuple(_box_names(question, box))
        right = [own.text for own in task.choices if own.verdict == "correct"]
        return self.xml.question(
            identifier(self.set_id, item.name, question.part.name, box),
            f"{item.name} {question.part.name}" + (f" {box + 1}" if names else ""),
            _KINDS[question.form],
            points,
            statement + self.dialect.shared("single", question, names, rules),
            solution,
            ranges,
            list(self._options(task)),
            right if question.form is Form.WORD else [],
        )

    def grouped(self, pool: Pool) -> Iterator[tuple[str, float, str]]:
        """Each question, with the name and points of the group that it belongs to.

        Groups draw independently, so each box asked means new data and all the working again.
        A list or matrix is therefore one group, whose variants take its boxes in turn.
        """
        for item in items(pool):
            statement, solution = self.dialect.asked(item), self.dialect.solution(item)
            paths = self.package.add_all(statement.files | solution.files, "files/")
            self.files.update(dict.fromkeys(paths))
            texts = statement.html, self.xml.material(solution.html)
            for task in item.tasks:
                part, count = task.question.part, len(task.boxes) or 1
                group = f"{pool.exercise.id} {part.name}"
                if len(pool.variants) == 1 and count > 1:
                    for box in range(count):
                        share = part.points / count
                        yield (
                            f"{group} {box + 1}",
                            share,
                            self._question(item, task, box, share, texts),
                        )
                    continue
                turns = range(item.number - 1, max(count, len(pool.variants)), len(pool.variants))
                for turn in turns:
                    yield (
                        group,
                        part.points,
                        self._question(item, task, turn % count, part.points, texts),
                    )

    def write_groups(self, file: IO[bytes], pool: Pool) -> None:
        """Variants are solved once for all their parts, so each group waits in a file."""
        groups: dict[str, tuple[float, list[tuple[int, int]]]] = {}
        with TemporaryFile() as spool:
            for name, points, question in self.grouped(pool):
                places = groups.setdefault(name, (points, []))[1]
                places.append((spool.tell(), spool.write(xml_bytes(question))))
            for name, (points, places) in groups.items():
                with enclosing(file, self.xml.group(identifier(self.set_id, name), name, points)):
                    for start, size in places:
                        spool.seek(start)
                        file.write(spool.read(size))


def _notes(problem_set: ProblemSet, used: Sequence[Pool]) -> Iterator[str]:
    yield from quiz_notes(problem_set, used, "Canvas")
    yield (
        "Canvas takes one number a question, so each part is a question with its own data, and "
        "asks for one entry of a list or matrix. There is no partial credit, and no feedback "
        "that names a mistake in a number or a word."
    )
    if parts := parts_in_form(used, Form.TICKS):
        yield (
            f"Canvas scores {parts} by its own rule, in which a wrong tick cancels a right one. "
            "Ticking everything pays where most of the options are right."
        )
    if parts := written_parts(used):
        yield f"Canvas cannot mark {parts}: you mark essay questions in their place."
    yield "Students' results are hidden. Show them after the due date: they hold the solutions."


def write(file: IO[bytes], problem_set: ProblemSet, pools: Sequence[Pool]) -> list[str]:
    exported = [pool.exercise.id for pool in pools]
    spare = [
        name
        for pick in problem_set.picks
        for name in [other for other in pick.among if other in exported][pick.count :]
    ]
    used = [pool for pool in pools if pool.exercise.id not in spare]
    name, title = identifier(problem_set.id), plain(problem_set.title)
    quiz_path, settings_path = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    with Package(file) as package, TemporaryFile() as quiz:
        writer = _Writer(package, problem_set.id)
        with enclosing(quiz, writer.xml.quiz(name, title)):
            for pool in used:
                writer.write_groups(quiz, pool)
        entry = package.entry(quiz_path)
        entry.file_size = quiz.tell()
        quiz.seek(0)
        with package.open(entry, "w") as zipped:
            shutil.copyfileobj(quiz, zipped)
        description = str(writer.dialect.paragraphs(problem_set.instructions))
        advice = tr("Each question has its own data. Read the numbers afresh each time.")
        description += f"<p>{escape(advice)}</p>"
        points = sum(pool.exercise.points for pool in used)
        package.add(settings_path, xml_bytes(writer.xml.settings(name, title, description, points)))
        resources = [
            Resource(name, "imsqti_xmlv1p2", [quiz_path], [f"{name}_settings"]),
            Resource(f"{name}_settings", _SETTINGS, [settings_path]),
            *(Resource(identifier(path), "webcontent", [path]) for path in writer.files),
        ]
        package.add_manifest(name, resources, _MANIFEST)
    notes = list(_notes(problem_set, used))
    if spare:
        notes.append(f"Canvas cannot pick among exercises, so {listed(spare)} must be left out.")
    return notes
