"""QTI 2.1: an item for each variant, and a test that draws one of each exercise's items."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import IO
from xml.etree.ElementTree import Element, fromstring

from ...exercises.markup import mathml, plain
from ...exercises.records import Credit, ProblemSet
from ..marks import Verdict
from .fragments import Dialect, under
from .items import Box, Item, Pool, Task, items
from .notes import answering_rule, quiz_notes, written_parts
from .packaging import Package, decimal, document, fit_for_xml, identifier, node, resource

_QTI = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_MANIFEST = "http://www.imsglobal.org/xsd/imscp_v1p1"
_MATHML = "http://www.w3.org/1998/Math/MathML"
# QTI's XHTML has few attributes, and its MathML is version 2.
_ATTRIBUTES = {"href", "src", "alt", "scope"}
_MATH_ATTRIBUTES = {"display", "mathvariant", "stretchy", "accent", "accentunder", "width"}
_MATH_ATTRIBUTES |= {"lspace", "rspace", "linethickness", "minsize", "maxsize"}
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot);)[A-Za-z]+;")
_UNCLOSED = re.compile(r"<(img|br|hr)\b([^<>]*?)/?>")


def _xhtml(text: str) -> Element:
    """Our HTML as a `div` that the schema allows."""
    text = _HTML_ENTITY.sub(lambda entity: unescape(entity[0]), _UNCLOSED.sub(r"<\1\2/>", text))
    root = fromstring(fit_for_xml(f"<div>{text}</div>"))
    _conform(root, _ATTRIBUTES)
    return root


def _conform(element: Element, allowed: set[str]) -> None:
    allowed = _MATH_ATTRIBUTES if element.tag == "math" else allowed
    element.attrib = {name: value for name, value in element.items() if name in allowed}
    if element.tag == "math":
        element.set("xmlns", _MATHML)
    elif element.tag == "table":
        element[:] = sorted(element, key=lambda section: section.tag == "tbody")
        if element.find("tbody") is None:
            element[0].tag = "tbody"
    for child in element:
        _conform(child, allowed)


def _value(text: str, kind: str = "float") -> Element:
    return node("baseValue", text, baseType=kind)


def _variable(name: str) -> Element:
    return node("variable", identifier=name)


def _outcome(name: str, default: float) -> Element:
    start = node("defaultValue", node("value", decimal(default)))
    return node(
        "outcomeDeclaration", start, identifier=name, cardinality="single", baseType="float"
    )


def _shown(name: str) -> Element:
    more = node("multiple", _variable("FEEDBACK"), _value(name, "identifier"))
    return node("setOutcomeValue", more, identifier="FEEDBACK")


class _ItemWriter:
    def __init__(self, item: Item, dialect: Dialect, credit: Credit) -> None:
        self.item, self.dialect, self.credit = item, dialect, credit
        self.declarations: list[Element] = []
        self.conditions: list[Element] = []
        self.sentences: dict[tuple[str, str], str] = {}

    def _declare(self, kind: str, key: str = "") -> str:
        name = f"R{len(self.declarations) + 1}"
        correct = [node("correctResponse", node("value", key))] if key else []
        self.declarations.append(
            node(
                "responseDeclaration",
                *correct,
                identifier=name,
                cardinality="single",
                baseType=kind,
            )
        )
        return name

    def _judge(self, task: Task, cases: Sequence[tuple[Element, Verdict, str]]) -> None:
        """The first test that holds gives one box its score and its sentence."""
        question, branches = task.question, []
        for test, verdict, say in cases:
            branch = node("responseElseIf" if branches else "responseIf", test)
            share = 1 if verdict == "correct" else getattr(self.credit, verdict)
            if points := share * question.part.points / (len(task.boxes) or 1):
                total = node("sum", _variable("SCORE"), _value(decimal(points)))
                branch.append(node("setOutcomeValue", total, identifier="SCORE"))
            if say:
                said = (str(self.dialect.html(question.label)), say)
                branch.append(_shown(self.sentences.setdefault(said, f"F{len(self.sentences)}")))
            branches.append(branch)
        self.conditions.append(node("responseCondition", *branches))

    def _number(self, task: Task, box: Box) -> Element:
        name = self._declare("float", decimal(float(box.key)))
        cases: list[tuple[Element, Verdict, str]] = []
        for low, high, verdict, say in box.intervals:
            ends = (("gte", low), ("lte", high))
            tests = (node(test, _variable(name), _value(decimal(end))) for test, end in ends)
            cases.append((node("and", *tests), verdict, say))
        answered = node("not", node("isNull", _variable(name)))
        self._judge(task, [*cases, (answered, "incorrect", task.question.hint)])
        return node("textEntryInteraction", responseIdentifier=name, expectedLength="10")

    def _choice(self, task: Task) -> Element:
        choices = {f"R{len(self.declarations) + 1}_{n}": c for n, c in enumerate(task.choices, 1)}
        right = next(option for option, choice in choices.items() if choice.verdict == "correct")
        name, options, cases = self._declare("identifier", right), [], []
        for option, (text, verdict, say) in choices.items():
            options.append(node("simpleChoice", _xhtml(self.dialect.html(text)), identifier=option))
            cases.append(
                (node("match", _variable(name), _value(option, "identifier")), verdict, say)
            )
        self._judge(task, cases)
        return node(
            "choiceInteraction", *options, responseIdentifier=name, shuffle="false", maxChoices="1"
        )

    def _interactions(self, task: Task) -> list[Element]:
        if task.is_written:
            name = self._declare("string")
            return [node("extendedTextInteraction", responseIdentifier=name, expectedLines="4")]
        return [self._number(task, box) for box in task.boxes] or [self._choice(task)]

    def _form(self, task: Task) -> Element:
        form = _xhtml(self.dialect.form(task))
        for slot, entry in zip(list(form.iter("slot")), self._interactions(task), strict=True):
            slot.tag, slot.attrib, slot[:] = entry.tag, entry.attrib, list(entry)
        return form

    def element(self, name: str, statement: str, solution: str) -> Element:
        exercise = self.item.problem.exercise
        forms = [self._form(task) for task in self.item.tasks]
        body = node("itemBody", _xhtml(f"{statement}<p>{answering_rule(exercise)}</p>"), *forms)
        texts = {
            shown: f"<p>{label}: {self.dialect.html(say)}</p>"
            for (label, say), shown in self.sentences.items()
        }
        feedback = (
            node(
                "modalFeedback",
                _xhtml(text),
                outcomeIdentifier="FEEDBACK",
                identifier=shown,
                showHide="show",
            )
            for shown, text in (texts | {"SOLUTION": solution}).items()
        )
        return node(
            "assessmentItem",
            *self.declarations,
            _outcome("SCORE", 0),
            _outcome("MAXSCORE", exercise.points),
            node(
                "outcomeDeclaration",
                identifier="FEEDBACK",
                cardinality="multiple",
                baseType="identifier",
            ),
            body,
            node("responseProcessing", *self.conditions, _shown("SOLUTION")),
            *feedback,
            xmlns=_QTI,
            identifier=name,
            title=f"{plain(exercise.title)} ({self.item.number})",
            adaptive="false",
            timeDependent="false",
        )


def _section(name: str, title: str, count: int, members: Sequence[Element]) -> Element:
    draw = node("selection", select=str(min(count, len(members))))
    return node("assessmentSection", draw, *members, identifier=name, title=title, visible="false")


def _with_picks(problem_set: ProblemSet, sections: dict[str, Element]) -> Iterator[Element]:
    picks = {name: pick for pick in problem_set.picks for name in pick.among}
    for name in list(sections):
        if name not in picks:
            yield sections[name]
        elif among := [sections.pop(other) for other in picks[name].among if other in sections]:
            yield _section(identifier("pick", name), "Exercises", picks[name].count, among)


def _test(name: str, problem_set: ProblemSet, sections: Sequence[Element], words: str) -> Element:
    title = plain(problem_set.title)
    rubric = [node("rubricBlock", _xhtml(words), view="candidate")] if words else []
    whole = node(
        "assessmentSection", *rubric, *sections, identifier="all", title=title, visible="true"
    )
    total = node("sum", node("testVariables", variableIdentifier="SCORE"))
    return node(
        "assessmentTest",
        _outcome("SCORE", 0),
        node(
            "testPart",
            whole,
            identifier="part",
            navigationMode="nonlinear",
            submissionMode="individual",
        ),
        node("outcomeProcessing", node("setOutcomeValue", total, identifier="SCORE")),
        xmlns=_QTI,
        identifier=name,
        title=title,
    )


def write(file: IO[bytes], problem_set: ProblemSet, pools: Sequence[Pool]) -> list[str]:
    dialect, name = Dialect(mathml, under("files/")), identifier(problem_set.id)
    resources, sections = {}, {}
    with Package(file) as package:
        for pool in pools:
            references = []
            for item in items(pool):
                own = identifier(problem_set.id, pool.exercise.id, f"{item.number:03}")
                statement, solution = dialect.statement(item), dialect.solution(item)
                writer = _ItemWriter(item, dialect, problem_set.credit)
                path = f"items/{own}.xml"
                package.add(path, document(writer.element(own, statement.html, solution.html)))
                files = package.add_all(statement.files | solution.files, "items/files/")
                resources[own] = resource(own, "imsqti_item_xmlv2p1", [path, *files])
                references.append(node("assessmentItemRef", identifier=own, href=path))
            exercise = pool.exercise
            section = identifier("exercise", exercise.id)
            sections[exercise.id] = _section(section, plain(exercise.title), 1, references)
        words = str(dialect.html(problem_set.instructions, inline=False))
        test = _test(name, problem_set, list(_with_picks(problem_set, sections)), words)
        package.add("test.xml", document(test))
        main = resource(name, "imsqti_test_xmlv2p1", ["test.xml"], resources)
        package.add_manifest(name, [main, *resources.values()], _MANIFEST)
    notes = list(quiz_notes(problem_set, pools, "A QTI system"))
    if parts := written_parts(pools):
        notes.append(f"A QTI system cannot mark {parts}: add the points for those by hand.")
    return notes
