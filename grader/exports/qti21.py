"""QTI 2.1: an item for each variant, and a test that draws one of each exercise's items."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import IO, NamedTuple

from markupsafe import Markup

from ...exercises.html.gaps import GAP, interleaved
from ...exercises.html.markup import html, mathml
from ...exercises.load.text import Text
from ...exercises.present.plaintext import plain
from ...exercises.records import Credit, Form, ProblemSet
from ...solutions.translation import cached_by_language
from ..marking.choices import tick_weights
from ..marking.marks import Verdict
from .html_fragments import Dialect, under
from .items import Box, Item, Pool, Task, items
from .notes import answering_rule, quiz_notes, written_parts
from .packaging import Package, Resource, decimal, identifier, macros, xml_bytes
from .xhtml import xhtml

_MANIFEST = "http://www.imsglobal.org/xsd/imscp_v1p1"

_Case = tuple[tuple[str, ...], float, str]
"""An interval's ends, an option, a word, or nothing for any answer; its score; its feedback."""


class _Response(NamedTuple):
    """Ticks have `weights` by option, and then every case that holds adds its sentence."""

    name: str
    kind: str
    keys: Sequence[str] = ()
    cases: Sequence[_Case] = ()
    weights: Sequence[tuple[str, float]] = ()


class _Section(NamedTuple):
    """A student gets `drawn` of its items, which are `references`, or of its own `sections`."""

    name: str
    title: str
    drawn: int
    references: Sequence[tuple[str, str]] = ()
    sections: Sequence["_Section"] = ()


_form = lru_cache(maxsize=2048)(xhtml)


@cached_by_language(4096)
def _feedback(label: Text, say: str) -> Markup:
    return xhtml(f"<p>{html(label)}: {html(say)}</p>")


class _ItemWriter:
    def __init__(self, item: Item, dialect: Dialect, credit: Credit) -> None:
        self.item, self.dialect, self.credit = item, dialect, credit
        self.xml = macros("qti21.xml")
        self.responses: list[_Response] = []
        self.sentences: dict[tuple[Text, str], str] = {}

    @property
    def _next_name(self) -> str:
        return f"R{len(self.responses) + 1}"

    def _case(self, task: Task, values: tuple[str, ...], verdict: Verdict, say: str) -> _Case:
        question = task.question
        share = 1 if verdict == "correct" else getattr(self.credit, verdict)
        name = say and self.sentences.setdefault((question.label, say), f"F{len(self.sentences)}")
        return values, share * question.part.points / (len(task.boxes) or 1), name

    def _number(self, task: Task, box: Box) -> Markup:
        cases = [
            self._case(task, (decimal(own.low), decimal(own.high)), own.verdict, own.say)
            for own in box.intervals
        ]
        cases.append(self._case(task, (), "incorrect", task.question.hint))
        self.responses.append(_Response(self._next_name, "float", [decimal(float(box.key))], cases))
        return self.xml.line_entry(self.responses[-1].name, 10)

    def _choice(self, task: Task) -> Markup:
        name, ticks = self._next_name, task.question.form is Form.TICKS
        choices = {f"{name}_{number}": own for number, own in enumerate(task.choices, 1)}
        right = [option for option, own in choices.items() if own.verdict == "correct"]
        cases = [self._case(task, (option,), c.verdict, c.say) for option, c in choices.items()]
        if ticks:
            shares = tick_weights([option in right for option in choices])
            points = [task.question.part.points * share for share in shares]
            weights = list(zip(choices, points, strict=True))
            self.responses.append(_Response(name, "identifier", right, cases, weights))
        else:
            self.responses.append(_Response(name, "identifier", right[:1], cases))
        options = {option: xhtml(html(own.text)) for option, own in choices.items()}
        return self.xml.choice_entry(name, options, 0 if ticks else 1)

    def _word(self, task: Task) -> Markup:
        cases = [self._case(task, (text,), verdict, say) for text, verdict, say in task.choices]
        cases.append(self._case(task, (), "incorrect", task.question.hint))
        self.responses.append(_Response(self._next_name, "string", [task.choices[0].text], cases))
        return self.xml.line_entry(self.responses[-1].name, 30)

    def _entries(self, task: Task) -> list[Markup]:
        match task.question.form:
            case Form.NUMBER:
                return [self._number(task, box) for box in task.boxes]
            case Form.CHOICE | Form.TICKS:
                return [self._choice(task)]
            case Form.WORD:
                return [self._word(task)]
            case Form.FORMULA | Form.MANUAL:
                self.responses.append(_Response(self._next_name, "string"))
                return [self.xml.text_entry(self.responses[-1].name)]

    def text(self, name: str, statement: str, solution: str) -> str:
        exercise, tasks = self.item.problem.exercise, self.item.tasks
        forms = "".join([_form(self.dialect.form(task)) for task in tasks])
        entries = [entry for task in tasks for entry in self._entries(task)]
        forms = interleaved(forms.split(GAP), entries)
        body = xhtml(f"{statement}<p>{escape(answering_rule(exercise), quote=False)}</p>") + Markup(
            forms
        )
        feedback = {own: _feedback(*said) for said, own in self.sentences.items()}
        feedback["SOLUTION"] = xhtml(solution)
        title = f"{plain(exercise.title)} ({self.item.number})"
        return self.xml.item(name, title, exercise.points, self.responses, body, feedback)


def _with_picks(problem_set: ProblemSet, sections: dict[str, _Section]) -> Iterator[_Section]:
    picks = {name: pick for pick in problem_set.picks for name in pick.among}
    for name in list(sections):
        if name not in picks:
            yield sections[name]
        elif among := [sections.pop(other) for other in picks[name].among if other in sections]:
            drawn = min(picks[name].count, len(among))
            yield _Section(identifier("pick", name), "Exercises", drawn, sections=among)


def _test(name: str, problem_set: ProblemSet, sections: dict[str, _Section]) -> str:
    words, title = html(problem_set.instructions, inline=False), plain(problem_set.title)
    ordered = list(_with_picks(problem_set, sections))
    return macros("qti21.xml").test(name, title, words and xhtml(words), ordered)


def write(file: IO[bytes], problem_set: ProblemSet, pools: Sequence[Pool]) -> list[str]:
    dialect, name = Dialect(mathml, under("files/")), identifier(problem_set.id)
    resources, sections = {}, {}
    with Package(file) as package:
        for pool in pools:
            references, exercise = [], pool.exercise
            for item in items(pool):
                own = identifier(problem_set.id, exercise.id, f"{item.number:03}")
                statement, solution = dialect.asked(item), dialect.solution(item)
                writer, path = _ItemWriter(item, dialect, problem_set.credit), f"items/{own}.xml"
                package.add(path, xml_bytes(writer.text(own, statement.html, solution.html)))
                files = package.add_all(statement.files | solution.files, "items/files/")
                resources[own] = Resource(own, "imsqti_item_xmlv2p1", [path, *files])
                references.append((own, path))
            section = identifier("exercise", exercise.id)
            sections[exercise.id] = _Section(section, plain(exercise.title), 1, references)
        package.add("test.xml", xml_bytes(_test(name, problem_set, sections)))
        main = Resource(name, "imsqti_test_xmlv2p1", ["test.xml"], list(resources))
        package.add_manifest(name, [main, *resources.values()], _MANIFEST)
    notes = list(quiz_notes(problem_set, pools, "A QTI system"))
    if parts := written_parts(pools):
        notes.append(f"A QTI system cannot mark {parts}: add the points for those by hand.")
    return notes
