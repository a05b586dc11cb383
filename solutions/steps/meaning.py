"""What a step's formula shows it to be: a p-value, an interval, a percentage and so on.

How precise an answer must be, and how it may be typed, follow from this. An author therefore gets
fair marking without declaring anything.
"""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ..language.functions import FUNCTIONS
from ..language.syntax import COMPARISONS, Call, Name, Node, Number, Word, formula, walk
from .graph import Graph, upstream
from .step import Step

_MINUS_PLUS = formula("[-1, 1]")
_BY_GROUP = ("group_sizes", "group_sums", "group_means")
# These give some or all of the entries of their first argument, and nothing else.
_PICKING = ("index", "sort", "without", "column", "per_row", "transpose", "repeat", "shuffle")
# These give words if they are given words.
_KEEP_WORDS = (*_PICKING, "list", "join", "levels", "capital", "choice")


def gives_words(tree: Node, is_words: Callable[[str], bool]) -> bool:
    """`is_words` says the same of a name."""
    if isinstance(tree, Name):
        return is_words(tree.name)
    if _is_call(tree, "where", *_KEEP_WORDS) and (arguments := _arguments(tree)):
        return gives_words(arguments[-1] if _is_call(tree, "where") else arguments[0], is_words)
    return isinstance(tree, Word)


def with_kinds(graph: Graph) -> Graph:
    """Each step with the kind that its formula implies, unless it has one already."""
    found: dict[str, Step] = {}
    for name, step in graph.items():
        found[name] = _with_kind(step, found)
    return found


def _with_kind(step: Step, earlier: Graph) -> Step:
    if step.kind != "number" or not step.routes:
        return step
    tree = formula(step.routes[0])
    if gives_words(tree, lambda name: name in earlier and earlier[name].kind == "words"):
        return replace(step, kind="words")
    if _is_tail(tree, earlier):
        return replace(step, kind="probability")
    if _is_count(tree, earlier):
        return replace(step, kind="count")
    return replace(step, kind="interval") if _is_interval(tree) and not step.each else step


def _is_call(node: Node, *functions: str) -> bool:
    return isinstance(node, Call) and node.function in functions


def _arguments(node: Node) -> tuple[Node, ...]:
    return node.arguments if isinstance(node, Call) else ()


def _factors(node: Node) -> Iterator[Node]:
    """What a product multiplies, leaving out what it divides by."""
    if not _is_call(node, "*", "/"):
        yield node
        return
    for argument in _arguments(node)[: 2 if _is_call(node, "*") else 1]:
        yield from _factors(argument)


def _picked_from(node: Node) -> Node:
    """The list, if the node only picks from one or rearranges it; or else the node itself."""
    is_extreme = _is_call(node, "min", "max") and len(_arguments(node)) == 1
    return _picked_from(_arguments(node)[0]) if is_extreme or _is_call(node, *_PICKING) else node


def _names_a(kind: str, node: Node, earlier: Graph) -> bool:
    return isinstance(node, Name) and node.name in earlier and earlier[node.name].kind == kind


def _is_tail(node: Node, earlier: Graph) -> bool:
    """A tail area, twice one, or what one leaves."""
    node = _picked_from(node)
    if _is_call(node, "*", "-"):
        others = [own for own in _arguments(node) if own not in (Number("1"), Number("2"))]
        return len(others) == 1 and _is_tail(others[0], earlier)
    is_tail = isinstance(node, Call) and node.function.endswith("_tail")
    return is_tail or _names_a("probability", node, earlier)


def _is_count(node: Node, earlier: Graph) -> bool:
    """A place in a list, or a number of cases."""
    node = _picked_from(node)
    if _is_call(node, "sum"):
        return _is_condition(_arguments(node)[0], earlier)
    return _is_call(node, "argmax", "order", "len", "group_sizes") or _names_a(
        "count", node, earlier
    )


def _is_condition(node: Node, earlier: Graph) -> bool:
    if isinstance(node, Name) and node.name in earlier and earlier[node.name].routes:
        return _is_condition(formula(earlier[node.name].routes[0]), earlier)
    return _is_call(node, *COMPARISONS, "and", "or", "not")


def _is_interval(node: Node) -> bool:
    if _is_call(node, "exp"):
        return _is_interval(_arguments(node)[0])
    if _is_call(node, "list") and len(ends := _arguments(node)) == 2:
        return _is_call(ends[0], "-") and ends[1] == Call("+", _arguments(ends[0]))
    return _is_call(node, "+") and _MINUS_PLUS in _factors(_arguments(node)[1])


def margin_of(node: Node) -> Node | None:
    """The second term of `centre + [-1, 1] * margin`, if that is how the node is written."""
    if _is_call(node, "+") and _is_call(term := _arguments(node)[1], "*", "/"):
        return term if next(_factors(term)) == _MINUS_PLUS else None
    return None


def after_both_signs(node: Node) -> Node | None:
    """What `[-1, 1]` multiplies, if the node is that product."""
    is_product = _is_call(node, "*") and _arguments(node)[0] == _MINUS_PLUS
    return _arguments(node)[1] if is_product else None


def levels_behind(graph: Graph, node: Node) -> str | None:
    """If this is a list with an entry for each group, the formula that names them in its order."""
    if isinstance(node, Name):
        step = graph.get(node.name)
        is_plain = step and step.routes and not step.each
        return levels_behind(graph, formula(step.routes[0])) if step and is_plain else None
    if not isinstance(node, Call):
        return None
    if node.function in _BY_GROUP:
        groups, *order = node.arguments[node.function != "group_sizes" :]
        if not isinstance(named := order[0] if order else groups, Name):
            return None
        return named.name if order else f"levels({named.name})"
    if FUNCTIONS[node.function].worked != "by_cell":
        return None
    return next(filter(None, (levels_behind(graph, own) for own in node.arguments)), None)


def is_percentage(step: Step, label: str) -> bool:
    named = re.search(r"(?i)per ?cent|pct|(?<![0-9]) ?%", f"{step.name} {label or step.label}")
    return bool(named) or Number("100") in _factors(formula(step.routes[0]))


def _has_quantile(tree: Node) -> bool:
    return any(isinstance(n, Call) and n.function.endswith("_quantile") for n in walk(tree))


def is_critical_value(step: Step) -> bool:
    """Whether this is the quantile of a symmetric distribution, which people write with ±."""
    tree = formula(step.routes[0])
    while _is_call(tree, "abs", "round", "negate"):
        tree = _arguments(tree)[0]
    return _is_call(tree, "t_quantile", "normal_quantile")


def two_terms(step: Step) -> tuple[Node, ...]:
    """The two sides, if the step's formula is a sum or a difference."""
    tree = formula(step.routes[0])
    return _arguments(tree) if _is_call(tree, "+", "-") and not step.each else ()


def is_end_of_interval(graph: Graph, name: str) -> bool:
    """Whether the step is a centre plus or minus a margin."""
    if not (terms := two_terms(graph[name])):
        return False
    trees = {own: formula(step.routes[0]) for own, step in graph.items() if step.routes}
    if {Call("+", terms), Call("-", terms)} <= set(trees.values()):
        return True
    names = {node.name for node in walk(terms[1]) if isinstance(node, Name)} & graph.keys()
    behind = (trees[own] for own in (names | upstream(graph, names)) & trees.keys())
    return any(map(_has_quantile, [terms[1], *behind]))
