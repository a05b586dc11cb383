"""An exam's formula sheet: the formulas of its worked solutions, in symbols only."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from ...solutions.errors import ByhandError
from ...solutions.language.equivalence import equivalent, points_for
from ...solutions.language.syntax import Call, Name, Node, formula, names_in, walk
from ...solutions.language.value import UnevenBatch
from ...solutions.steps.graph import Graph
from ...solutions.steps.step import Step
from ...solutions.worked.notation import symbol_of
from ...solutions.worked.steps import steps_to_show
from ...solutions.worked.substitution import Substitution
from ..present.math_text import math_text
from ..present.problem import Presenter
from ..records import Form

# Every way of pairing two formulas' letters is tried, and 5 letters have 120. With more,
# the step is left out to be safe.
_MOST_LETTERS = 5


class Formula(NamedTuple):
    title: str
    latex: str


def formula_sheet(presenters: Sequence[Presenter], leave_out: Collection[str]) -> list[Formula]:
    """Each formula once, in the order that the exercises need them, less any that is an answer."""
    found: dict[str, Formula] = {}
    for presenter in presenters:
        for step in _steps(presenter):
            answers = (a for other in presenters for a in _answers(other, step, other is presenter))
            if step.name in leave_out or any(_is_same(step.routes[0], a) for a in answers):
                continue
            presenter.key[step.name]  # Computing a step records the shapes that its symbols need.
            trace = presenter.key.traces[step.name][0]
            written = Substitution(presenter.graph, trace).in_symbols(trace.tree).latex
            symbol = symbol_of(step.name, step).latex
            if math_text(written) != math_text(symbol):
                latex = f"{symbol} = {written}"
                found.setdefault(latex, Formula(_title(step), latex))
    return list(found.values())


def _title(step: Step) -> str:
    """A label may have values put into it, and those may be answers."""
    return Step(step.name).title if "{{" in step.label else step.title


def _steps(presenter: Presenter) -> Iterator[Step]:
    """The steps that state a method. That of a choice or a word would say what to answer."""
    graph, asked = presenter.graph, presenter.exercise.asked
    for step in (graph[name] for name in steps_to_show(graph, asked)):
        tree = formula(step.routes[0])
        is_copied = step.name in asked and isinstance(tree, Name)
        if step.kind not in ("choice", "words") and not is_copied and _needs_data(tree, graph):
            yield step


def _needs_data(node: Node, graph: Graph) -> bool:
    """Whether a formula leaves anything to work out. One of constants and signs is its own key."""
    if isinstance(node, Name):
        step = graph.get(node.name)
        return not (step and step.routes) or _needs_data(formula(step.routes[0]), graph)
    if isinstance(node, Call) and node.function != "sign":
        return any(_needs_data(argument, graph) for argument in node.arguments)
    return False


def _answers(presenter: Presenter, step: Step, is_its_own: bool) -> Iterator[str]:
    """The formulas that an exercise asks for, which this step could give away."""
    for part in presenter.exercise.parts_of(Form.FORMULA):
        # An answer as bare as a / b has the shape of many formulas that have nothing to do with it.
        is_bare = sum(isinstance(node, Call) for node in walk(formula(part.answer))) < 2
        # An answer with the student's own numbers in it still has to be worked out.
        if not part.values_used and (is_its_own or not is_bare or part.name == step.name):
            yield part.answer


@lru_cache(maxsize=4096)
def _is_same(text: str, answer: str) -> bool:
    """Whether a step's formula equals an answer, whatever letters the answer uses."""
    names, letters = names_in(text), names_in(answer)
    if len(letters) != len(names) or len(letters) > _MOST_LETTERS:
        return len(letters) == len(names)
    points, own, key = points_for(answer, letters), _renamed(formula(text)), formula(answer)
    try:
        return any(
            equivalent(own, key, dict(zip(map(_apart, names), order, strict=True)) | points)
            for order in permutations(points.values())
        )
    except (ByhandError, UnevenBatch):
        return False  # The step works on lists, and an answer works on single numbers.


def _apart(name: str) -> str:
    return f"step {name}"


def _renamed(node: Node) -> Node:
    """The same formula, with names that no answer's letters can clash with."""
    if isinstance(node, Call):
        return node._replace(arguments=tuple(map(_renamed, node.arguments)))
    return Name(_apart(node.name)) if isinstance(node, Name) else node
