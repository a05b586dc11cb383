"""Moodle XML: a category for each exercise, and in it a cloze question for each variant."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from html import escape
from math import lcm, prod
from typing import IO, NamedTuple

from ...exercises.html.gaps import GAP, interleaved
from ...exercises.html.markup import MathWriter, html
from ...exercises.present.formatting import short_number
from ...exercises.records import Credit, Exercise, Form, ProblemSet
from ...solutions.errors import counted, listed
from ...solutions.language.value import Shape
from ...solutions.translation import cached_by_language, tr, translatable
from ..marking.choices import tick_weights
from ..marking.marks import Verdict
from .html_fragments import Dialect, Fragment, as_text, tex, under
from .items import Box, Item, Pool, Task, items
from .notes import answering_rule, quiz_notes, written_parts
from .packaging import enclosing, macros, xml_bytes

# Moodle stores a question's mark with five digits before the point.
_MAX_MARK = 90_000
# A box is as wide as its longest stored answer, which must not betray the size of the key.
# Moodle drops padding zeros, so the box of a short key also gets this wrong answer.
_WIDE_ANSWER = "1234.5678"
_LOOKS_LIKE_A_BOX = re.compile(r"\{(?=\d*:[A-Z_]+:|#\d)")
# Moodle decodes entities once, after it has cut a box into its alternatives.
_INSIDE_A_BOX = str.maketrans({sign: f"&#{ord(sign)};" for sign in "&{}~#=%\\\n"})
# By default Moodle shows f(y) as f and a raised thumb.
_LOOKS_LIKE_AN_EMOTICON = re.compile(r"\((?=[hnyHNY ]\))")
# Its credit, middle, half-width and feedback. A class has 100,000, and % is the quickest format.
_ALTERNATIVE = "~%s%.13g:%.7g%s"
_SCALED = translatable(
    "On review, divide the marks shown beside a single box by {factor} to get your points."
)
_BY_HAND = "marked by hand"


class _Slot(NamedTuple):
    """One random question of the quiz, which draws from any of these pools."""

    category: str
    pools: Sequence[Pool]


def _slots(problem_set: ProblemSet, pools: Sequence[Pool]) -> list[_Slot]:
    """To pick 2, the exercises are split in two, so that nobody draws one exercise twice."""
    waiting, slots = {pool.exercise.id: pool for pool in pools}, []
    for name in list(waiting):
        pick = next((pick for pick in problem_set.picks if name in pick.among), None)
        among = [other for other in (pick.among if pick else [name]) if other in waiting]
        # A slot's questions must be worth the same, which those with written parts are not.
        whole = [other for other in among if not written_parts([waiting[other]])]
        count = min(pick.count if pick else 1, len(among))
        mixed = [other for other in among if other not in whole]
        alone = mixed[: max(count - len(whole), 0)]
        rest = count - len(alone)
        for group in [*(whole[at::rest] for at in range(rest)), *([other] for other in alone)]:
            slots.append(_Slot(" or ".join(group), [waiting[other] for other in group]))
        for other in among:
            del waiting[other]
    return slots


def _box_points(exercise: Exercise, shapes: Mapping[str, Shape]) -> tuple[float, ...]:
    return tuple(part.points / prod(shapes.get(part.name, ())) for part in exercise.parts)


@lru_cache(maxsize=256)
def _scale(shares: tuple[float, ...], points: float) -> int:
    """The least factor that makes these points whole, since Moodle takes no other weights."""
    whole = lcm(*(Fraction(s).limit_denominator(_MAX_MARK).denominator for s in shares))
    return min(whole, max(int(_MAX_MARK / (points or 1)), 1))


def _unfiltered(text: str) -> str:
    return _LOOKS_LIKE_AN_EMOTICON.sub("&#40;", text)


@cached_by_language(4096)
def _in_box(text: str, math: MathWriter) -> str:
    return _unfiltered(str(html(text, math))).translate(_INSIDE_A_BOX)


@cached_by_language(4096)
def _said(sentence: str) -> str:
    """Feedback opens in a pop-up, where Moodle typesets no mathematics."""
    return "#" + _in_box(sentence, as_text) if sentence else ""


def _literal(word: str) -> str:
    """A word as a short answer's pattern, in which a bare star would match anything."""
    return word.replace("*", r"\*").translate(_INSIDE_A_BOX)


def _percent(share: float) -> str:
    return f"%{100 * share:.5f}".rstrip("0").rstrip(".") + "%"


def _numerical(box: Box, hint: str, credit: dict[Verdict, str]) -> str:
    """The key comes first, since Moodle shows the first right alternative as the answer."""
    accepted, *others = box.intervals
    middle = f"{(accepted.low + accepted.high) / 2:.13g}"
    wrong = [
        _ALTERNATIVE % (credit[i.verdict], (i.low + i.high) / 2, (i.high - i.low) / 2, _said(i.say))
        for i in others
    ]
    if len(middle) < len(_WIDE_ANSWER):
        wrong.append(f"~{credit['incorrect']}{_WIDE_ANSWER}:0")
    right = f"={box.key}:0~={middle}:{(accepted.high - accepted.low) / 2:.7g}"
    return f"NUMERICAL:{right}{''.join(wrong)}~{credit['incorrect']}*{_said(hint)}"


class _Writer:
    def __init__(self, credit: Credit) -> None:
        self.dialect = Dialect(tex, under("@@PLUGINFILE@@/"))
        self.xml = macros("moodle.xml")
        self.credit: dict[Verdict, str] = {"correct": "="}
        for verdict in ("imprecise", "mistake", "incorrect"):
            self.credit[verdict] = _percent(getattr(credit, verdict))
        self.scaled: dict[str, None] = {}
        """The exercises whose boxes weigh more than their points."""

    def _boxes(self, task: Task) -> list[str]:
        if task.boxes:
            return [_numerical(box, task.question.hint, self.credit) for box in task.boxes]
        if task.question.form is Form.WORD:
            words = [self.credit[v] + _literal(text) + _said(say) for text, v, say in task.choices]
            anything_else = f"{self.credit['incorrect']}*{_said(task.question.hint)}"
            return ["SHORTANSWER:" + "~".join([*words, anything_else])]
        kind, shares = "MULTICHOICE_V", [self.credit[own.verdict] for own in task.choices]
        if task.question.form is Form.TICKS:
            weights = tick_weights([own.verdict == "correct" for own in task.choices])
            kind, shares = "MULTIRESPONSE", list(map(_percent, weights))
        options = (
            share + _in_box(text, tex) + _said(say)
            for share, (text, _, say) in zip(shares, task.choices, strict=True)
        )
        return [f"{kind}:" + "~".join(options)]

    def cloze(self, item: Item, rule: str) -> str:
        shapes = {question.part.name: question.shape for question in item.problem.questions}
        statement, shares = self.dialect.asked(item), _box_points(item.problem.exercise, shapes)
        if (scale := _scale(shares, item.problem.exercise.points)) > 1:
            self.scaled[item.problem.exercise.id] = None
            rule += f" {tr(_SCALED, factor=scale)}"
        forms, boxes = [statement.html, f"<p>{escape(rule, quote=False)}</p>"], []
        for task, share in zip(item.tasks, shares, strict=True):
            if not task.is_written:
                forms.append(self.dialect.form(task))
                boxes += [f"{{{round(share * scale)}:{box}}}" for box in self._boxes(task)]
        text = interleaved(_LOOKS_LIKE_A_BOX.sub("&#123;", "".join(forms)).split(GAP), boxes)
        return self.xml.cloze(item.name, _shown(statement, text), self._solution(item))

    def _solution(self, item: Item) -> Fragment:
        solution = self.dialect.solution(item)
        return _shown(solution, solution.html)

    def essay(self, item: Item) -> str:
        questions = [task.question for task in item.tasks if task.is_written]
        statement = self.dialect.asked(item)
        text = statement.html + self.dialect.fragment("written", questions).html
        mark = sum(question.part.points for question in questions)
        name = f"{item.name}, {_BY_HAND}"
        return self.xml.essay(name, _shown(statement, text), self._solution(item), mark)


def _shown(fragment: Fragment, text: str) -> Fragment:
    return Fragment(_unfiltered(text), fragment.files)


def _points(exercise: Exercise, *, written: bool) -> float:
    return sum(part.points for part in exercise.parts if (part.mode != "step") == written)


def _advice(points: float) -> str:
    return f"one random question, out of {counted(short_number(points), 'mark')}"


def _category(names: Iterable[str], points: float) -> str:
    path = "/".join(["$course$", "top", *(name.replace("/", "//") for name in names)])
    return macros("moodle.xml").category(path, _advice(points))


def _categories(slot: _Slot) -> Iterator[tuple[str, float, bool]]:
    """The name and points of each category that a slot needs, and whether it is for essays."""
    exercise = slot.pools[0].exercise
    if exercise.asked:
        yield slot.category, _points(exercise, written=False), False
    if written_parts(slot.pools):
        yield f"{slot.category}, {_BY_HAND}", _points(exercise, written=True), True


def write(file: IO[bytes], problem_set: ProblemSet, pools: Sequence[Pool]) -> list[str]:
    slots = _slots(problem_set, pools)
    used = [pool for slot in slots for pool in slot.pools]
    writer, steps = _Writer(problem_set.credit), []
    with enclosing(file, writer.xml.quiz()):
        for slot in slots:
            for name, points, written in _categories(slot):
                file.write(xml_bytes(_category([problem_set.id, name], points)))
                steps.append(f"Add to your quiz from the category '{name}': {_advice(points)}.")
                for pool in slot.pools:
                    rule = answering_rule(pool.exercise)
                    for item in items(pool):
                        question = writer.essay(item) if written else writer.cloze(item, rule)
                        file.write(xml_bytes(question))
    notes = list(quiz_notes(problem_set, used, "Moodle"))
    if parts := written_parts(used):
        notes.append(f"Moodle cannot mark {parts}: you mark essay questions in their place.")
    notes += (
        f"{pool.exercise.id} is left out of its pick: a draw cannot bring its written parts along."
        for pool in pools
        if pool not in used
    )
    if writer.scaled:
        notes.append(
            "A box's weight must be a whole number, so the bank shows a multiple of the points "
            f"for {listed(writer.scaled)}. However you add questions, give them the marks below."
        )
    steps.append("Show general feedback and right answers only after the quiz is closed.")
    return notes + steps
