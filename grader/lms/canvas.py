"""QTI 1.2 as Canvas reads it: a quiz with a group of one-answer questions for each part."""

import shutil
from collections.abc import Iterator, Sequence
from math import ceil, floor
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element

from ...exercises.markup import plain
from ...exercises.problems import Question, precision_rule
from ...exercises.prose import Text
from ...exercises.records import ProblemSet
from ...solutions.errors import listed
from .fragments import Dialect, tex, under
from .items import Box, Item, Pool, Task, items, with_sign_fixed
from .notes import DECIMALS_ONLY, quiz_notes, written_parts
from .packaging import (
    Package,
    decimal,
    document,
    enclosing,
    identifier,
    node,
    resource,
    streamed_document,
    xml_bytes,
)

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_QUIZ = "http://canvas.instructure.com/xsd/cccv1p0"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_RESPONSE = "response1"
# Canvas rounds what a student types to this unit.
_ENTRY_UNIT = 1e-4
_MANY_QUESTIONS = 2000


class Reachable(NamedTuple):
    """The accepted entries, when the answer is multiplied by ten to the `power`."""

    low: float
    high: float
    power: int


def reachable(box: Box, own_tolerance: bool) -> Reachable:
    """An interval that holds every accepted answer after Canvas has rounded it."""
    low, high = box.intervals[0][:2]
    size, width = min(abs(low), abs(high)) * (low * high > 0), (high - low) * own_tolerance
    # Three figures must outlast the rounding, and so must a tolerance that the author set.
    spans = [size / 100, width / 1.99 if width > 1e-8 * size else 0]
    power = 0
    while any(0 < span * 10.0**power < _ENTRY_UNIT for span in spans):
        power += 3
    units = 10.0**power / _ENTRY_UNIT
    ends = ceil(low * units - 0.501), floor(high * units + 0.501)
    return Reachable(ends[0] * _ENTRY_UNIT, ends[1] * _ENTRY_UNIT, power)


def _material(text: str) -> Element:
    return node("material", node("mattext", str(text), texttype="text/html"))


def _feedback(name: str, text: str) -> Element:
    return node("itemfeedback", node("flow_mat", _material(text)), ident=name)


def _show(name: str, test: Element) -> Element:
    shown = node("displayfeedback", feedbacktype="Response", linkrefid=name)
    return node("respcondition", node("conditionvar", test), shown, **{"continue": "Yes"})


def _full_marks(*tests: Element) -> Element:
    score = node("setvar", "100", action="Set", varname="SCORE")
    return node("respcondition", node("conditionvar", *tests), score, **{"continue": "No"})


class _Response(NamedTuple):
    """How a question is answered and marked. `rules` are sentences for the student."""

    kind: str
    entry: Element
    conditions: Sequence[Element] = ()
    feedback: Sequence[Element] = ()
    rules: Sequence[str] = ()


def _typed(**kind: str) -> Element:
    blank = node("render_fib", node("response_label", ident="answer1"), **kind)
    return node("response_str", blank, ident=_RESPONSE, rcardinality="Single")


def _box_names(question: Question, box: int) -> list[Text]:
    if question.columns:
        row, column = divmod(box, len(question.columns))
        return [question.rows[row], question.columns[column]]
    return list(question.rows[box : box + 1])


class _Writer:
    def __init__(self, package: Package, set_id: str) -> None:
        self.package, self.set_id = package, set_id
        self.dialect = Dialect(tex, under("%24IMS-CC-FILEBASE%24/files/"))
        self.files: dict[str, None] = {}
        self.questions = 0

    def _number(self, item: Item, task: Task, box: int) -> _Response:
        low, high, power = reachable(task.boxes[box], task.question.part.tolerance is not None)
        rules = [precision_rule(item.problem.exercise.precision), DECIMALS_ONLY, task.sign_rule]
        if power:
            factor = f"{10**power:,}" if power < 10 else f"10^{power}"
            rules.insert(0, f"Multiply your answer by {factor}, and type the result.")
        ends = (
            node(test, decimal(end), respident=_RESPONSE)
            for test, end in (("vargte", low), ("varlte", high))
        )
        entry = _typed(fibtype="Decimal")
        return _Response("numerical_question", entry, [_full_marks(*ends)], rules=rules)

    def _choice(self, task: Task) -> _Response:
        labels, shown, right, feedback = [], [], [], []
        for place, (text, verdict, say) in enumerate(task.choices, 1):
            name = f"option{place}"
            labels.append(node("response_label", _material(self.dialect.html(text)), ident=name))
            chosen = node("varequal", name, respident=_RESPONSE)
            if verdict == "correct":
                right.append(_full_marks(chosen))
            elif say:
                shown.append(_show(f"{name}_fb", chosen))
                feedback.append(_feedback(f"{name}_fb", self.dialect.html(say)))
        options = node("render_choice", *labels)
        entry = node("response_lid", options, ident=_RESPONSE, rcardinality="Single")
        return _Response("multiple_choice_question", entry, [*shown, *right], feedback)

    def _question(
        self, item: Item, task: Task, box: int, points: float, texts: tuple[str, str]
    ) -> Element:
        if task.boxes:
            response = self._number(item, task, box)
        else:
            response = self._choice(task) if task.choices else _Response("essay_question", _typed())
        question, (statement, solution) = with_sign_fixed(task), texts
        names = _box_names(question, box)
        asked = self.dialect.fragment("single", question, names, response.rules).html
        fields = (
            node("qtimetadatafield", node("fieldlabel", label), node("fieldentry", entry))
            for label, entry in (
                ("question_type", response.kind),
                ("points_possible", decimal(points)),
            )
        )
        score = node("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
        self.questions += 1
        return node(
            "item",
            node("itemmetadata", node("qtimetadata", *fields)),
            node("presentation", _material(statement + asked), response.entry),
            node(
                "resprocessing",
                node("outcomes", score),
                _show("general_fb", node("other")),
                *response.conditions,
            ),
            _feedback("general_fb", solution),
            *response.feedback,
            ident=identifier(self.set_id, item.name, question.part.name, box),
            title=f"{item.name} {question.part.name}" + (f" {box + 1}" if names else ""),
        )

    def grouped(self, pool: Pool) -> Iterator[tuple[str, float, Element]]:
        """Each question, with the name and points of the group that it belongs to.

        Groups draw independently, so each box asked means new data and all the working again.
        A list or matrix is therefore one group, whose variants take its boxes in turn.
        """
        for item in items(pool):
            statement, solution = self.dialect.statement(item), self.dialect.solution(item)
            paths = self.package.add_all(statement.files | solution.files, "files/")
            self.files.update(dict.fromkeys(paths))
            texts = statement.html, solution.html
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
                each = node("selection_extension", node("points_per_item", decimal(points)))
                draw = node("selection", node("selection_number", "1"), each)
                with enclosing(file, "section", ident=identifier(self.set_id, name), title=name):
                    file.write(xml_bytes(node("selection_ordering", draw)))
                    for start, size in places:
                        spool.seek(start)
                        file.write(spool.read(size))


def _settings(name: str, problem_set: ProblemSet, description: str, points: float) -> Element:
    """Classmates may draw the same variant, so results stay hidden until the instructor says."""
    settings = {
        "title": plain(problem_set.title),
        "description": description,
        "quiz_type": "assignment",
        "points_possible": decimal(points),
        "allowed_attempts": "1",
        "scoring_policy": "keep_highest",
        "shuffle_answers": "false",
        "hide_results": "always",
        "show_correct_answers": "false",
        "available": "false",
    }
    fields = (node(tag, text) for tag, text in settings.items())
    return node("quiz", *fields, identifier=name, xmlns=_QUIZ)


def _notes(problem_set: ProblemSet, used: Sequence[Pool], questions: int) -> Iterator[str]:
    yield from quiz_notes(problem_set, used, "Canvas")
    yield (
        "Canvas takes one number a question, so each part is a question with its own data, and "
        "asks for one entry of a list or matrix. There is no partial credit, and no feedback "
        "that names a mistake in a number."
    )
    if parts := written_parts(used):
        yield f"Canvas cannot mark {parts}: you mark essay questions in their place."
    yield "Students' results are hidden. Show them after the due date: they hold the solutions."
    if questions > _MANY_QUESTIONS:
        yield f"The quiz has {questions:,} questions; --variants 20 makes a lighter one."


def write(file: IO[bytes], problem_set: ProblemSet, pools: Sequence[Pool]) -> list[str]:
    exported = [pool.exercise.id for pool in pools]
    spare = [
        name
        for pick in problem_set.picks
        for name in [other for other in pick.among if other in exported][pick.count :]
    ]
    used = [pool for pool in pools if pool.exercise.id not in spare]
    name = identifier(problem_set.id)
    quiz_path, settings_path = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    with Package(file) as package, TemporaryFile() as quiz:
        writer = _Writer(package, problem_set.id)
        with (
            streamed_document(quiz, "questestinterop", xmlns=_QTI),
            enclosing(quiz, "assessment", ident=name, title=plain(problem_set.title)),
            enclosing(quiz, "section", ident="root_section"),
        ):
            for pool in used:
                writer.write_groups(quiz, pool)
        entry = package.entry(quiz_path)
        entry.file_size = quiz.tell()
        quiz.seek(0)
        with package.open(entry, "w") as zipped:
            shutil.copyfileobj(quiz, zipped)
        description = str(writer.dialect.html(problem_set.instructions, inline=False))
        description += "<p>Each question has its own data. Read the numbers afresh each time.</p>"
        points = sum(pool.exercise.points for pool in used)
        package.add(settings_path, document(_settings(name, problem_set, description, points)))
        resources = [
            resource(name, "imsqti_xmlv1p2", [quiz_path], [f"{name}_settings"]),
            resource(f"{name}_settings", _SETTINGS, [settings_path]),
            *(resource(identifier(path), "webcontent", [path]) for path in writer.files),
        ]
        package.add_manifest(name, resources, _MANIFEST)
    notes = list(_notes(problem_set, used, writer.questions))
    if spare:
        notes.append(f"Canvas cannot pick among exercises, so {listed(spare)} must be left out.")
    return notes
