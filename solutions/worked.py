"""The graph read aloud: each step as its formula, the numbers put in, and the result."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from . import matrices
from .display import rounded_text
from .evaluate import Trace
from .exact import Exact
from .graph import Graph
from .key import Key
from .notation import (
    Math,
    fraction_math,
    grid_math,
    indexed,
    number_math,
    product_math,
    sum_math,
    symbol_of,
    tuple_math,
    typeset,
)
from .numbers import Rational, Scalar, Undefined
from .steps import Step
from .syntax import Call, Name, Node, Number, walk
from .value import Array, Value

MAX_TABLE_ROWS = 30
_MAX_TERMS = 12
_MAX_MATRIX = 5
_CELL_BY_CELL = ("+", "-", "*", "/", "^", "negate", "sqrt", "abs", "log", "exp")
_EQUALS, _ABOUT = Math("=", "="), Math(r"\approx", "≈")


class Table(NamedTuple):
    """Numbers as text, a row for each case. `totals` has an entry for each column, or is empty."""

    header: Sequence[Math]
    rows: Sequence[Sequence[str]]
    totals: Sequence[str] = ()
    rows_left_out: int = 0


class WorkedStep(NamedTuple):
    """`lines` are chains of equalities; each link but the first starts with its = or ≈."""

    step: Step
    lines: Sequence[Sequence[Math]]
    table: Table | None = None
    undefined: str = ""


def steps_to_show(graph: Graph, wanted: Sequence[str]) -> list[str]:
    """What is wanted and the steps on the main route to it, each just before it is needed."""
    order: dict[str, None] = {}

    def visit(name: str) -> None:
        step = graph[name]
        if step.routes and name not in order:
            for needed in step.inputs(step.routes[0]):
                visit(needed)
            order[name] = None

    for name in wanted:
        visit(name)
    return [name for name in order if name in wanted or not graph[name].quiet]


class Numerals:
    """Writes exact numbers to a sheet's precision, and notes whether any had to be rounded."""

    def __init__(self, decimals: int) -> None:
        self.decimals = decimals
        self.all_exact = True
        self._known: dict[Scalar, tuple[str, bool]] = {}

    def text(self, number: Scalar) -> str:
        if (known := self._known.get(number)) is None:
            known = self._known[number] = rounded_text(number, self.decimals)
        self.all_exact &= known[1]
        return known[0]

    def math(self, cells: Array) -> Math | None:
        """A number, list or matrix; or None if it is too large to print in a line."""
        if cells.ndim == 0:
            return number_math(self.text(cells[()]))
        if cells.ndim == 1 and _MAX_MATRIX < len(cells) <= _MAX_TERMS:
            return tuple_math([number_math(self.text(cell)) for cell in cells])
        if max(cells.shape) > _MAX_MATRIX:
            return None
        rows = cells.reshape(len(cells), -1)
        return grid_math([[number_math(self.text(cell)) for cell in row] for row in rows])


def _variant(value: Value, row: int) -> Array:
    assert isinstance(value, Exact)
    return value.variant(row)


class StepWriter:
    """Writes one step out for any variant of a batch. What they all share is done once."""

    def __init__(self, key: Key, name: str, numerals: Numerals) -> None:
        self.step, self.result, self.numerals = key.graph[name], key[name], numerals
        self.graph, self.traces = key.graph, key.traces[name]
        self.tree = self.traces[0].tree
        self.symbol = symbol_of(name, self.step)
        self.trace = self.traces[0]
        self.sums = [n for n in walk(self.tree) if isinstance(n, Call) and self._is_sum(n)]
        self.by_case = self._is_by_case()
        self.formula = self._in_symbols(self.tree)
        self.columns = self._columns()
        self.header = [Math("i", "i"), *(self._in_symbols(node) for node in self.columns)]
        if self.by_case:
            self.header[-1] = self.symbol
        self.cofactors = [self._cofactors(trace) for trace in self.traces]

    def _shape(self, node: Node) -> tuple[int, ...]:
        return self.trace[id(node)].shape

    def _is_sum(self, node: Call) -> bool:
        return node.function in ("sum", "mean") and not self._shape(node)

    def _lists_in(self, node: Node) -> Iterable[Node]:
        """The lists that a list is computed from cell by cell, and then the list itself."""
        if len(self._shape(node)) == 1:
            if isinstance(node, Call) and node.function in _CELL_BY_CELL:
                for argument in node.arguments:
                    yield from self._lists_in(argument)
            yield node

    def _is_by_case(self) -> bool:
        lists = list(self._lists_in(self.tree))
        long_enough = len(lists) > 1 and self._shape(self.tree)[0] > 3
        return long_enough and not self.step.each and self.step.kind != "choice"

    def _columns(self) -> list[Node]:
        """What a person would tabulate: the data, each bracket, and the terms to be added."""
        ends = [self.tree] if self.by_case else [total.arguments[0] for total in self.sums]
        in_a_line = all(isinstance(e, Name) and self._shape(e)[0] <= _MAX_TERMS for e in ends)
        if self.step.each or in_a_line:
            return []
        nodes = [
            n for end in ends for n in self._lists_in(end) if self._shape(n) == self._shape(ends[0])
        ]
        data = [node for node in nodes if isinstance(node, Name)]
        brackets = [
            n for n in nodes if isinstance(n, Call) and n.function in "+-" and n not in ends
        ]
        return list(dict.fromkeys([*data, *brackets, *(end for end in ends if end in nodes)]))

    def _cofactors(self, trace: Trace) -> dict[int, tuple[Value, Value]]:
        """The determinant and adjugate of each small matrix that the formula inverts."""
        found = {}
        for node in walk(self.tree):
            if isinstance(node, Call) and node.function == "inv":
                matrix = trace[id(node.arguments[0])]
                if 1 < matrix.shape[0] <= matrices.BY_COFACTORS:
                    found[id(node)] = matrices.determinant(matrix), matrices.adjugate(matrix)
        return found

    def _in_symbols(self, tree: Node) -> Math:
        def shown(node: Node) -> Math | None:
            if isinstance(node, Name):
                return symbol_of(node.name, self.graph.get(node.name))
            return None

        return typeset(tree, shown)

    def write(self, row: int) -> WorkedStep:
        result = self.result.variant(row)
        reasons = {cell.reason for cell in result.flat if isinstance(cell, Undefined)}
        if self.step.kind == "choice":
            lines = self._conditions(row, result)
        elif self.step.each:
            lines = [[self.symbol, _link(_EQUALS, self.formula)]]
            lines += [
                self._for_entry(row, entry, result[entry, ...]) for entry in range(len(result))
            ]
        elif self.by_case:
            first = self._chain(
                indexed(self.symbol, Math("1", "1")), row, 0, result[0, ...], case=0
            )
            lines = [[self.symbol, _link(_EQUALS, self.formula)], first]
        else:
            lines = [self._chain(self.symbol, row, 0, result, with_formula=True)]
        return WorkedStep(self.step, lines, self._table(row, result), "; ".join(sorted(reasons)))

    def _conditions(self, row: int, holds: Array) -> list[list[Math]]:
        """Why the right options are right."""
        if not self.step.options or not isinstance(self.tree, Call):
            return []
        return [
            [self._in_symbols(condition), _link(Math(r"\text{, as }", "as"), numbers)]
            for condition, true in zip(self.tree.arguments, holds, strict=True)
            if true == 1 and not isinstance(condition, Number)
            for numbers in [self._with_numbers(condition, row, 0, stage=0)]
        ]

    def _for_entry(self, row: int, entry: int, result: Array) -> list[Math]:
        assert self.step.each
        variable = self.step.each[0]
        node = next((n for n in walk(self.tree) if n == Name(variable)), None)
        value = node and self.numerals.math(_variant(self.traces[entry][id(node)], row))
        if value is None:
            return self._chain(
                indexed(self.symbol, number_math(str(entry + 1))), row, entry, result
            )
        name = symbol_of(variable, self.graph.get(variable))
        latex = rf"{self.symbol.latex}\left({name.latex} = {value.latex}\right)"
        start = Math(latex, f"{self.symbol.plain}({name.plain} = {value.plain})")
        return self._chain(start, row, entry, result)

    def _chain(
        self,
        start: Math,
        row: int,
        entry: int,
        result: Array,
        *,
        case: int | None = None,
        with_formula: bool = False,
    ) -> list[Math]:
        """`start` = formula = numbers = simpler numbers = result, leaving out what repeats."""
        links = [(_EQUALS, self.formula)] if with_formula else []
        for stage in range(3 if self.cofactors[entry] else 2):
            self.numerals.all_exact = True
            math = self._with_numbers(self.tree, row, entry, stage, case)
            links.append((_EQUALS if self.numerals.all_exact else _ABOUT, math))
        self.numerals.all_exact = True
        final = self.numerals.math(result)
        exact = self.numerals.all_exact
        if not exact and _is_short_fraction(result) and all(sign is _EQUALS for sign, _ in links):
            links.append((_EQUALS, number_math(str(result[()]))))
        if final:
            links.append((_EQUALS if exact else _ABOUT, final))
        seen, chain = {start.latex}, [start]
        for sign, math in links:
            if math.latex not in seen:
                seen.add(math.latex)
                chain.append(_link(sign, math))
        return chain

    def _with_numbers(
        self, tree: Node, row: int, entry: int, stage: int, case: int | None = None
    ) -> Math:
        """Stage 0 puts the numbers in, 1 works out the operands, and 2 writes out inverses."""
        trace, cofactors, numerals = self.traces[entry], self.cofactors[entry], self.numerals
        operands = _operands(tree, cofactors) if stage else ()

        def value(node: Node) -> Math | None:
            cells = _variant(trace[id(node)], row)
            return numerals.math(
                cells[case, ...] if case is not None and cells.ndim == 1 else cells
            )

        def shown(node: Node) -> Math | None:
            if isinstance(node, Name):
                return value(node) or self._in_symbols(node)
            if not isinstance(node, Call) or node.function == "identity":
                return value(node) if isinstance(node, Call) else None
            if id(node) in operands or node.function in ("index", "len", "column"):
                return value(node)
            if stage == 2 and id(node) in cofactors:
                scale, adjugate = (numerals.math(_variant(v, row)) for v in cofactors[id(node)])
                assert scale and adjugate
                return product_math(fraction_math(Math("1", "1"), scale), adjugate)
            if node.function == "sum" and self._is_sum(node):
                return (
                    self._terms(node, trace, row) if not stage and not self.columns else value(node)
                )
            if node.function == "@" and not trace[id(node)].shape:
                return self._terms_of_product(node, value, trace, row)
            return None

        return typeset(tree, shown)

    def _terms(self, total: Call, trace: Trace, row: int) -> Math | None:
        terms = _variant(trace[id(total.arguments[0])], row)
        if len(terms) > _MAX_TERMS:
            return self.numerals.math(_variant(trace[id(total)], row))
        return sum_math([number_math(self.numerals.text(term)) for term in terms])

    def _terms_of_product(
        self, product: Call, value: Callable[[Node], Math | None], trace: Trace, row: int
    ) -> Math | None:
        left, right = (_variant(trace[id(side)], row) for side in product.arguments)
        if len(left) > _MAX_MATRIX:
            return value(product)
        pairs = (
            [number_math(self.numerals.text(cell)) for cell in pair]
            for pair in zip(left, right, strict=True)
        )
        return sum_math([product_math(*pair) for pair in pairs])

    def _table(self, row: int, result: Array) -> Table | None:
        if self.columns:
            header = self.header
            columns = [_variant(self.trace[id(node)], row) for node in self.columns]
            if self.by_case:
                columns[-1] = result
        elif result.ndim and self.step.kind != "choice" and not self.numerals.math(result):
            columns = list(result.reshape(len(result), -1).T)
            places = (number_math(str(place + 1)) for place in range(len(columns)))
            names = [indexed(self.symbol, place) for place in places]
            header = [self.header[0], *(names if result.ndim > 1 else [self.symbol])]
        else:
            return None
        text, count = self.numerals.text, len(columns[0])
        rows = [
            [str(case + 1), *(text(column[case]) for column in columns)]
            for case in range(min(count, MAX_TABLE_ROWS))
        ]
        sums = {node.arguments[0]: node for node in self.sums}
        totals = [
            text(c.sum()) if n in sums else "" for n, c in zip(self.columns, columns, strict=False)
        ]
        return Table(header, rows, ["Σ", *totals] if any(totals) else (), count - len(rows))


def _link(sign: Math, math: Math) -> Math:
    return Math(f"{sign.latex} {math.latex}", f"{sign.plain} {math.plain}")


def _is_short_fraction(result: Array) -> bool:
    return (
        not result.ndim and isinstance(result.item(), Rational) and result.item().denominator < 1000
    )


def _operands(tree: Node, inverses: Iterable[int]) -> set[int]:
    """The nodes to work out first: matrices to invert, or else the last operation's operands."""
    if inverses := set(inverses):
        return {id(n.arguments[0]) for n in walk(tree) if id(n) in inverses and isinstance(n, Call)}
    if not isinstance(tree, Call):
        return set()
    first = tree.arguments[0]
    if tree.function in "+-" and isinstance(first, Call) and first.function in "+-":
        return {*_operands(first, ()), id(tree.arguments[1])}
    return set(map(id, tree.arguments))


def writers(key: Key, wanted: Sequence[str], decimals: int) -> list[StepWriter]:
    """A writer for each step of the worked solution. The key must be `traced`."""
    numerals = Numerals(decimals)
    return [StepWriter(key, name, numerals) for name in steps_to_show(key.graph, wanted)]
