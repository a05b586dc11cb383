"""A formula with its numbers put in, in the stages that a person would write down."""

from collections.abc import Mapping
from functools import cached_property

from ..language import matrices
from ..language.evaluate import Trace
from ..language.functions import FUNCTIONS
from ..language.syntax import Call, Name, Node, Number, walk
from ..language.value import Array, Shape, Value
from ..steps.graph import Graph
from ..steps.meaning import margin_of
from .notation import Math, fraction_math, product_math, sum_math, symbol_of, typeset
from .numbers import MAX_MATRIX, MAX_TERMS, Put, fits_a_line, laid_out

MAX_TABLE_ROWS = 30
_ONE = Math("1", "1")


def first_rows(value: Value) -> Array:
    """As much of a value as can be printed. The rest of a long list is never worked out."""
    if value.shape and value.shape[0] > MAX_TABLE_ROWS:
        value = value.arranged(lambda cells: cells[:MAX_TABLE_ROWS])
    return value.cells


def is_by_cell(call: Call) -> bool:
    return FUNCTIONS[call.function].worked == "by_cell"


def is_sum_or_difference(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("+", "-")


def terms_of(node: Node) -> list[Node]:
    """The terms of `a + b - c`; anything else is its own only term."""
    if isinstance(node, Call) and is_sum_or_difference(node):
        return [*terms_of(node.arguments[0]), node.arguments[1]]
    return [node]


class Substitution:
    """One traced formula. With `case`, each list in it stands for that one entry."""

    def __init__(self, graph: Graph, trace: Trace, case: int | None = None) -> None:
        self.graph, self.trace, self.case = graph, trace, case

    def shape(self, node: Node) -> Shape:
        return self.trace[id(node)].shape

    def cells(self, node: Node) -> Array:
        return first_rows(self.trace[id(node)])

    def total(self, node: Node) -> Array:
        return self.trace[id(node)].total().cells

    def is_total(self, node: Node) -> bool:
        return isinstance(node, Call) and node.function in ("sum", "mean") and not self.shape(node)

    def in_symbols(self, tree: Node) -> Math:
        def shown(node: Node) -> Math | None:
            if isinstance(node, Name):
                return symbol_of(node.name, self.graph.get(node.name))
            return None

        return typeset(tree, shown, self.shape)

    @cached_property
    def _cofactors(self) -> dict[int, tuple[Node, Array, Array]]:
        """For each small matrix that is inverted: its node, determinant and adjugate."""
        found = {}
        for node in walk(self.trace.tree):
            if isinstance(node, Call) and node.function == "inv":
                matrix = self.trace[id(node.arguments[0])]
                if 1 < matrix.shape[0] <= matrices.BY_COFACTORS:
                    parts = matrices.determinant(matrix), matrices.adjugate(matrix)
                    found[id(node)] = node.arguments[0], parts[0].cells, parts[1].cells
        return found

    @cached_property
    def _across(self) -> set[int]:
        """The lists that meet each row of a matrix, and so are written as rows."""
        return {
            id(argument)
            for node in walk(self.trace.tree)
            if isinstance(node, Call) and is_by_cell(node) and len(self.shape(node)) == 2
            for argument in node.arguments
            if len(self.shape(argument)) == 1
        }

    @cached_property
    def margins(self) -> set[int]:
        """The terms that follow a ±, of which only the size is written."""
        return {id(term) for term in map(margin_of, walk(self.trace.tree)) if term}

    @property
    def stages(self) -> int:
        return 3 if self._cofactors else 2

    def _worked_out_first(self, tree: Node) -> set[int]:
        """The matrices to invert, or else the last operation's operands."""
        if self._cofactors:
            return {id(matrix) for matrix, _, _ in self._cofactors.values()}
        operands = terms_of(tree) if is_sum_or_difference(tree) else getattr(tree, "arguments", ())
        return set(map(id, operands))

    def with_numbers(self, tree: Node, stage: int, put: Put, *, tabulated: bool = False) -> Math:
        """Stage 0 puts the numbers in, 1 works out the operands, and 2 writes out inverses.

        Sums that are `tabulated` have their terms in a table, so only their totals appear.
        """
        worked_out = self._worked_out_first(tree) if stage else ()

        def value(node: Node) -> Math | None:
            if self.case is None and not fits_a_line(self.shape(node)):
                return None
            cells = self.cells(node)
            if id(node) in self.margins:
                return put(cells[1])
            one_case = self.case is not None and cells.ndim == 2
            cells = cells[None] if id(node) in self._across else cells
            return laid_out(cells[self.case] if one_case else cells, put)

        def shown(node: Node) -> Math | None:
            if isinstance(node, Name):
                return value(node) or self.in_symbols(node)
            if not isinstance(node, Call):
                return None
            takes_whole_lists = self.case is not None and not is_by_cell(node)
            is_read_off = FUNCTIONS[node.function].worked == "read_off"
            if id(node) in worked_out or is_read_off or takes_whole_lists:
                return value(node)
            if stage == 2 and id(node) in self._cofactors:
                _, determinant, adjugate = self._cofactors[id(node)]
                scale = fraction_math(_ONE, put(determinant))
                return product_math(scale, laid_out(adjugate, put) or _ONE)
            if node.function == "sum" and self.is_total(node):
                terms = self.cells(node.arguments[0])
                too_many = stage or tabulated or len(terms) > MAX_TERMS
                return value(node) if too_many else sum_math([put(term) for term in terms])
            if node.function == "@" and not self.shape(node):
                left, right = map(self.cells, node.arguments)
                if len(left) > MAX_MATRIX:
                    return value(node)
                pairs = zip(left, right, strict=True)
                return sum_math([product_math(put(one), put(other)) for one, other in pairs])
            return None

        return typeset(tree, shown, lambda node: () if self.case is not None else self.shape(node))


def with_values(tree: Node, values: Mapping[str, str]) -> Node:
    """The tree with numbers for some of its names, written as `12 - 2x` and not `12 + -2x`."""
    if isinstance(tree, Name) and tree.name in values:
        return Number(values[tree.name])
    if not isinstance(tree, Call):
        return tree
    arguments = tuple(with_values(argument, values) for argument in tree.arguments)
    if is_sum_or_difference(tree) and (size := _without_minus(arguments[1])):
        return Call("-" if tree.function == "+" else "+", (arguments[0], size))
    return Call(tree.function, arguments)


def _without_minus(node: Node) -> Node | None:
    """A term that starts with a negative number, with that sign taken off."""
    if isinstance(node, Number):
        return Number(node.text[1:]) if node.text.startswith("-") else None
    if isinstance(node, Call) and node.function in ("*", "/"):
        first = _without_minus(node.arguments[0])
        return first and Call(node.function, (first, node.arguments[1]))
    return None
