"""The steps worked rightly, with what rounding can do to each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import cast

import numpy as np
from msgspec.structs import replace

from ..language.evaluate import Stored, batch_texts, compute, compute_step
from ..language.syntax import Node
from ..language.value import Value, in_every_cell
from ..language.words import Words, read_stored
from ..steps.graph import Graph, upstream
from ..steps.step import Step
from .arithmetic import Rounded, Rounding

# Two units of the last decimal that the sheet asks for, in units of the band's coarser rounding.
_UNLISTED_ROUTE = 0.2
_MANY_CASES = 200


class Working:
    """Each step of a batch of variants, with what rounding can do to it by any route.

    A step that is `asked` is never taken as quite exact, since a student may reach it by a route
    that nobody listed.
    """

    def __init__(
        self,
        graph: Graph,
        variants: Sequence[Mapping[str, Stored]],
        rounding: Rounding,
        asked: Collection[str] = (),
    ) -> None:
        self.graph, self.rounding, self.batch = graph, rounding, len(variants)
        self._asked = asked
        self._arithmetic = Rounded(rounding, np.ones(1))
        self._values: dict[str, Rounded] = {}
        self._voids: dict[str, list[Rounded]] = {}
        for name, texts in batch_texts(variants).items():
            rounding.begin(name)
            with np.errstate(all="ignore"):
                self._values[name] = read_stored(texts, rounding.read, self._arithmetic).shared()

    def __getitem__(self, name: str) -> Rounded:
        if name not in self._values:
            self._values[name] = self._by_every_route(self.graph[name])
        return self._values[name]

    @np.errstate(all="ignore")
    def _by_every_route(self, step: Step) -> Rounded:
        main = self.run(step, step.routes[0], self.used)
        if isinstance(main, Words):
            return main
        # Nobody rounds on the way through so many cases, so there the route makes no difference.
        is_bulk = self.rounding.decimals is None and max(main.shape, default=0) > _MANY_CASES
        others = [] if is_bulk else [self._other_route(step, r, main) for r in step.routes[1:]]
        value = main.joined(others) if others else main
        if step.name in self._asked and step.kind not in ("count", "choice"):
            value = value.at_least(_UNLISTED_ROUTE * self.rounding.unit(value.cells))
        return self.settled(step, value)

    def _other_route(self, step: Step, route: str, main: Rounded) -> Rounded:
        value = self.run(step, route, self.used)
        return value if value.shape == main.shape else main

    def used(self, name: str) -> Rounded:
        """A step as later steps see it."""
        return self[name]

    def run(self, step: Step, text: str, lookup: Callable[[str], Rounded], by: str = "") -> Rounded:
        """One formula of a step. Formulas run `by` different names share no error symbols."""
        inputs: dict[str, Value] = {}
        for name in step.inputs(text):
            inputs[name] = lookup(name)
        self.rounding.begin(by or step.name)
        value = compute_step(step, text, inputs, self._arithmetic)
        # The value may also be `Words`, which only later formulas and a word's marking look at.
        return cast(Rounded, value)

    def compute(self, tree: Node) -> Value:
        """Any formula in the graph's names."""
        self.rounding.begin("?")
        return compute(tree, self.__getitem__, self._arithmetic)

    def settled(
        self, step: Step, value: Rounded, by: str = "", *, is_last: bool = False
    ) -> Rounded:
        """A step's result, ready for later steps unless it `is_last`."""
        if isinstance(value, Words):
            return value
        if step.name not in self._voids:
            cases = (self.run(step, case.formula, self.__getitem__, "?") for case in step.undefined)
            self._voids[step.name] = [case for case in cases if (case.cells == 1).any()]
        for condition in self._voids[step.name]:
            value = value.voided(condition, "")
        self.rounding.begin(by or step.name)
        value = value.spread(self.batch)
        return value if is_last or step.kind == "choice" else value.shared("result")

    def is_valid(self, name: str, value: Rounded) -> np.ndarray:
        """For each cell, whether the step's `valid` could hold for this value."""
        step = self.graph[name]
        if not step.valid:
            return np.ones(value.cells.shape, dtype=bool)
        # The condition is about the step's whole value, so it is not repeated for `each` entry.
        whole = replace(step, each=None)

        def lookup(needed: str) -> Rounded:
            if step.each and needed == step.each[0]:
                return self.run(whole, step.each[1], self.__getitem__, "?")
            return value if needed == name else self[needed]

        result = self.run(whole, step.valid, lookup, "?")
        holds = result.cells + result.radius() > 0.5
        return np.broadcast_to(
            holds if result.shape == value.shape else in_every_cell(holds), value.cells.shape
        )


class ReusingWorking(Working):
    """The same steps for a student who carries on from their answers, which `widen` stands for.

    It takes from `true` all that no answer leads to.
    """

    def __init__(self, true: Working, widen: Callable[[str, Rounded], Rounded]) -> None:
        vars(self).update(vars(true), _values={})
        self._true, self._widen = true, widen
        self._used: dict[str, Rounded] = {}

    def __getitem__(self, name: str) -> Rounded:
        if name not in self._values and upstream(self.graph, [name]).isdisjoint(self._asked):
            self._values[name] = self._true[name]
        return super().__getitem__(name)

    def used(self, name: str) -> Rounded:
        if name not in self._asked or self.graph[name].kind in ("choice", "words"):
            return self[name]
        if name not in self._used:
            widened = self._widen(name, self[name])
            self.rounding.begin(name)
            self._used[name] = widened.shared("reused")
        return self._used[name]
