"""The graph read aloud: each step as its formula, the numbers put in, and the result."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

import numpy as np
from msgspec import Struct

from ..exact.arrays import Exact
from ..exact.deferred import as_floats
from ..exact.key import Key
from ..exact.scalars import Rational, Scalar, Undefined
from ..language.syntax import Call, Name, Node, Word, walk
from ..language.value import Array, by_variant
from ..steps.graph import Graph
from ..steps.step import Step
from .notation import Math, indexed, number_math, symbol_of, tuple_math
from .numbers import MAX_TERMS, Filled, Numerals, Put, Stencil, as_format, fits_a_line, laid_out
from .substitution import Substitution, first_rows, is_by_cell, is_sum_or_difference, terms_of

_SPACING = re.compile(r"[{} ]|\\,|\\left|\\right")
_CASE = Math("i", "i")
_EQUALS, _ABOUT, _AS = Math("= ", "= "), Math("\\approx ", "≈ "), Math("\\text{, as } ", "as ")

Line = Sequence[Filled]


class WorkedTable(Struct, frozen=True, gc=False):
    """Numbers as text, a row for each case. `totals` has an entry for each column, or is empty."""

    header: Sequence[Math]
    rows: Sequence[Sequence[str]]
    totals: Sequence[str] = ()
    rows_left_out: int = 0


class WorkedStep(Struct, frozen=True, gc=False):
    """`lines` are chains of equalities; each link but the first starts with its = or ≈."""

    step: Step
    lines: Sequence[Line]
    table: WorkedTable | None = None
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


def worked_steps(key: Key, wanted: Sequence[str], numerals: Numerals) -> list[Sequence[WorkedStep]]:
    """The worked solution of each variant of a `traced` key."""
    steps = [_StepWriter(key, name, numerals).write() for name in steps_to_show(key.graph, wanted)]
    return list(zip(*steps, strict=True)) if steps else [()] * numerals.batch


@lru_cache(maxsize=4096)
def _after(lead: Math, stencil: Stencil) -> Stencil:
    return Stencil(as_format(lead.latex) + stencil.latex, lead.plain + stencil.plain)


def _linked(link: Filled, lead: Math = _EQUALS) -> Filled:
    return Filled(lead.latex + link.latex, _after(lead, link.stencil), link.digits)


def _is_short_fraction(number: Scalar) -> bool:
    return isinstance(number, Rational) and number.denominator < 30 and abs(number.numerator) < 100


def _alternatives(condition: Node) -> list[Node]:
    """The sides of an `or`, of which only one that holds is worth showing."""
    if isinstance(condition, Call) and condition.function == "or":
        return [own for side in condition.arguments for own in _alternatives(side)]
    return [condition]


class _StepWriter:
    """Each method returns a list with an entry for every variant."""

    def __init__(self, key: Key, name: str, numerals: Numerals) -> None:
        self.graph, self.step, self.numerals = key.graph, key.graph[name], numerals
        self.result, self.traces = key[name], key.traces[name]
        self.whole, self.tree = Substitution(key.graph, self.traces[0]), self.traces[0].tree
        self.symbol, self.formula = symbol_of(name, self.step), self.whole.in_symbols(self.tree)
        self.summed = [
            n.arguments[0]
            for n in walk(self.tree)
            if isinstance(n, Call) and self.whole.is_total(n)
        ]
        self.by_case = self._is_by_case()
        self.columns = self._columns()
        repeats = _SPACING.sub("", self.formula.latex) == _SPACING.sub("", self.symbol.latex)
        self.statement = [Filled.of(self.symbol)]
        self.statement += [] if repeats else [_linked(Filled.of(self.formula))]

    def _lists_in(self, node: Node) -> Iterable[Node]:
        """The lists that a list is computed from cell by cell, and then the list itself."""
        if len(self.whole.shape(node)) == 1:
            if isinstance(node, Call) and is_by_cell(node):
                for argument in node.arguments:
                    yield from self._lists_in(argument)
            yield node

    def _is_by_case(self) -> bool:
        """Short lists are written whole, unless the formula would not read as vector algebra."""
        calls = [node for node in self._lists_in(self.tree) if isinstance(node, Call)]
        calls = [call for call in calls if is_by_cell(call)]
        if not calls or self.step.each or self.step.kind == "choice" or self.whole.margins:
            return False
        return self.result.shape[0] > 3 or not all(map(self._is_linear, calls))

    def _is_linear(self, call: Call) -> bool:
        lists = [bool(self.whole.shape(argument)) for argument in call.arguments]
        if call.function in ("+", "-", "negate"):
            return all(lists)
        return not all(lists) if call.function == "*" else call.function == "/" and not lists[1]

    def _columns(self) -> list[Node]:
        """What a person would tabulate: the data, each bracket, and the terms to be added."""
        shape, ends = self.whole.shape, [self.tree] if self.by_case else self.summed
        in_a_line = all(isinstance(end, Name) and shape(end)[0] <= MAX_TERMS for end in ends)
        if self.step.each or self.step.kind == "choice" or in_a_line:
            return []
        nodes = [n for end in ends for n in self._lists_in(end) if shape(n) == shape(ends[0])]
        partial_sums = [
            n.arguments[0] for n in nodes if isinstance(n, Call) and len(terms_of(n)) > 2
        ]
        brackets = [n for n in nodes if is_sum_or_difference(n) and n not in (*ends, *partial_sums)]
        data = [node for node in nodes if isinstance(node, Name)]
        return list(dict.fromkeys([*data, *brackets, *(end for end in ends if end in nodes)]))

    def write(self) -> list[WorkedStep]:
        batch, cells = self.numerals.batch, first_rows(self.result)
        if self.step.kind == "choice":
            lines = self._conditions()
        elif isinstance(self.tree, Word):
            lines = [([Filled.of(self.formula)],)] * batch
        elif self.step.each:
            rows = [self._for_entry(entry) for entry in range(self.result.shape[0])]
            lines = list(zip([self.statement] * batch, *rows, strict=True))
        elif self.by_case:
            start = [[Filled.of(indexed(self.symbol, number_math("1")))]] * batch
            first = self._chains(start, Substitution(self.graph, self.traces[0], case=0), cells[0])
            lines = [(self.statement, chain) for chain in first]
        else:
            lines = [
                (chain,) for chain in self._chains([self.statement] * batch, self.whole, cells)
            ]
        return list(map(WorkedStep, [self.step] * batch, lines, self._tables(), self._reasons()))

    def _reasons(self) -> list[str]:
        result, batch = self.result, self.numerals.batch
        # Floats show which entries of a long list can be undefined, and only those are worked out.
        cells = as_floats(result, 1) if isinstance(result, Exact) and result.depth else result.cells
        if Undefined not in map(type, cells.flat):
            return [""] * batch
        variants = np.broadcast_to(by_variant(cells), (cells[..., 0].size, batch)).T
        return [
            "; ".join(sorted({cell.reason for cell in own if isinstance(cell, Undefined)}))
            for own in variants
        ]

    def _conditions(self) -> list[list[Line]]:
        """Why the right option is right, if there is just one."""
        lines: list[list[Line]] = [[] for _ in range(self.numerals.batch)]
        conditions = (
            self.tree.arguments if self.step.options and isinstance(self.tree, Call) else ()
        )
        for condition in conditions:
            # A hidden draw means nothing to a student, so the step's `explain` must say why.
            names = (node.name for node in walk(condition) if isinstance(node, Name))
            steps = (self.graph[name] for name in names if name in self.graph)
            if not any(step.show and not step.quiet for step in steps):
                continue
            is_open = np.ones(len(lines), dtype=bool)
            for reason in _alternatives(condition):
                holds = is_open & (self.whole.cells(reason) != 0)
                symbols = Filled.of(self.whole.in_symbols(reason))
                numbers = self.numerals.each_variant(partial(self.whole.with_numbers, reason, 0))
                for row in np.flatnonzero(holds):
                    lines[row].append([symbols, _linked(numbers[row], _AS)])
                is_open &= ~holds
        return [own if len(own) == 1 or self.step.tick == "all" else [] for own in lines]

    def _for_entry(self, entry: int) -> list[Line]:
        variable = Name(self.step.each[0] if self.step.each else "")
        formula = Substitution(self.graph, self.traces[entry])
        node = next((node for node in walk(self.tree) if node == variable), None)

        def start(put: Put) -> Math:
            if node is None or formula.shape(node):
                return indexed(self.symbol, number_math(str(entry + 1)))
            name, value = formula.in_symbols(node), put(formula.cells(node))
            latex = f"{self.symbol.latex}({name.latex} = {value.latex})"
            return Math(latex, f"{self.symbol.plain}({name.plain} = {value.plain})")

        starts = [[own] for own in self.numerals.each_variant(start)]
        return self._chains(starts, formula, self.result.cells[entry])

    def _chains(self, starts: Sequence[Line], formula: Substitution, result: Array) -> list[Line]:
        """Each start, = numbers = simpler numbers = result, leaving out what repeats."""
        numerals = self.numerals
        build = partial(formula.with_numbers, self.tree, tabulated=bool(self.columns))
        stages = [numerals.each_variant(partial(build, stage)) for stage in range(formula.stages)]
        if self.step.kind == "interval" and result.shape[:-1] == (2,):
            stages.append(numerals.each_variant(lambda put: tuple_math(list(map(put, result)))))
        elif fits_a_line(result.shape[:-1]):
            stages.append(numerals.each_variant(lambda put: laid_out(result, put) or self.symbol))
        numbers = np.broadcast_to(result if result.ndim == 1 else np.array(None), numerals.batch)
        chains: list[Line] = []
        for start, number, links in zip(
            starts, numbers.tolist(), map(list, zip(*stages, strict=True)), strict=True
        ):
            last = links[-1]
            if not last.exact and _is_short_fraction(number) and all(k.exact for k in links[:-1]):
                links.insert(-1, Filled.of(number_math(str(number))))
            previous, was_exact, chain = self.formula.latex, True, [*start]
            for link in links:
                if link.latex != previous or (link is last and len(chain) == 1):
                    chain.append(_linked(link, _EQUALS if link.exact and was_exact else _ABOUT))
                    previous, was_exact = link.latex, link.exact
            chains.append(chain)
        return chains

    def _tables(self) -> Sequence[WorkedTable | None]:
        cells, batch = first_rows(self.result), self.numerals.batch
        if self.columns:
            header = [self.whole.in_symbols(node) for node in self.columns]
            columns = [self.whole.cells(node) for node in self.columns]
            if self.by_case:
                header[-1], columns[-1] = self.symbol, cells
        elif self.step.kind == "choice" or fits_a_line(self.result.shape):
            return [None] * batch
        elif cells.ndim == 2:
            header, columns = [self.symbol], [cells]
        else:
            columns = list(cells.swapaxes(0, 1))
            header = [indexed(self.symbol, number_math(str(at + 1))) for at in range(len(columns))]
        count = (self.whole.shape(self.columns[0]) if self.columns else self.result.shape)[0]
        header, cases = (_CASE, *header), [str(case + 1) for case in range(len(columns[0]))]
        texts = list(map(self.numerals.texts, columns))
        return [
            WorkedTable(header, list(zip(cases, *own, strict=True)), totals, count - len(cases))
            for totals, *own in zip(self._totals(), *texts, strict=True)
        ]

    def _totals(self) -> list[Sequence[str]]:
        batch = self.numerals.batch
        if set(self.summed).isdisjoint(self.columns):
            return [()] * batch
        totals = [
            self.numerals.texts(self.whole.total(node)) if node in self.summed else [("",)] * batch
            for node in self.columns
        ]
        return [("Σ", *(text for (text,) in own)) for own in zip(*totals, strict=True)]
