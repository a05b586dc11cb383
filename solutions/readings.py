"""The graph read as on paper: as it should be, from a student's own answers, or with a mistake."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from .errors import ByhandError
from .evaluate import Stored, batch_texts, compute_step
from .graph import Graph, upstream
from .rounded import Paper, Rounded
from .steps import Remark, Step
from .value import Value

# The most ways to one step that are followed; those nearest the main routes come first.
MAX_WAYS = 20
# Two units of the last decimal that the sheet asks for, in units of the band's coarser rounding.
_UNLISTED_ROUTE = 0.2


class _Way(NamedTuple):
    detours: int
    value: Rounded


class Working:
    """Each step of a batch of variants, with what rounding can do to it by any route.

    A step that is `asked` is never taken as quite exact, since a student may reach it by a route
    that nobody listed. `reuse` may widen a step further before later steps use it.
    """

    def __init__(
        self,
        graph: Graph,
        variants: Sequence[Mapping[str, Stored]],
        paper: Paper,
        asked: Collection[str] = (),
        reuse: Callable[[str, Rounded], Rounded] | None = None,
    ) -> None:
        self.graph, self.paper, self.batch = graph, paper, len(variants)
        self._asked, self._reuse = asked, reuse
        self._arithmetic = Rounded(paper, np.ones(1))
        self._values: dict[str, Rounded] = {}
        self._used: dict[str, Rounded] = {}
        self._voids: dict[str, list[Rounded]] = {}
        for name, texts in batch_texts(variants).items():
            paper.begin(name)
            with np.errstate(all="ignore"):
                self._values[name] = paper.read(texts).shared()

    def __getitem__(self, name: str) -> Rounded:
        if name not in self._values:
            self._values[name] = self._by_every_route(self.graph[name])
        return self._values[name]

    @np.errstate(all="ignore")
    def _by_every_route(self, step: Step) -> Rounded:
        main = self.run(step, step.routes[0], self.used)
        others = [self._other_route(step, route, main) for route in step.routes[1:]]
        value = main.joined(others) if others else main
        if step.name in self._asked and step.kind not in ("count", "choice"):
            value = value.at_least(_UNLISTED_ROUTE * self.paper.unit(value.cells))
        return self.settled(step, value)

    def _other_route(self, step: Step, route: str, main: Rounded) -> Rounded:
        value = self.run(step, route, self.used)
        return value if value.shape == main.shape else main

    def used(self, name: str) -> Rounded:
        """A step as later steps see it."""
        if self._reuse is None:
            return self[name]
        if name not in self._used:
            value = self[name]
            self.paper.begin(name)
            self._used[name] = self._reuse(name, value).shared("reused")
        return self._used[name]

    def run(self, step: Step, text: str, lookup: Callable[[str], Rounded], by: str = "") -> Rounded:
        """One formula of a step. Formulas run `by` different names share no error symbols."""
        inputs: dict[str, Value] = {}
        for name in step.inputs(text):
            inputs[name] = lookup(name)
        self.paper.begin(by or step.name)
        value = compute_step(step, text, inputs, self._arithmetic)
        assert isinstance(value, Rounded)
        return value

    def settled(
        self, step: Step, value: Rounded, by: str = "", *, is_last: bool = False
    ) -> Rounded:
        """A step's result, ready for later steps unless it `is_last`."""
        if step.name not in self._voids:
            cases = (self.run(step, case.formula, self.__getitem__, "?") for case in step.undefined)
            self._voids[step.name] = [case for case in cases if (case.cells == 1).any()]
        for condition in self._voids[step.name]:
            value = value.voided(condition, "")
        self.paper.begin(by or step.name)
        value = value.spread(self.batch)
        return value if is_last or step.kind == "choice" else value.shared("result")

    def is_valid(self, name: str, value: Rounded) -> np.ndarray:
        """For each cell, whether the step's `valid` could hold for this value."""
        step = self.graph[name]
        if not step.valid:
            return np.ones(value.cells.shape, dtype=bool)
        holds = self.run(step, step.valid, lambda n: value if n == name else self[n], "?")
        return np.broadcast_to(holds.cells + holds.radius() > 0.5, value.cells.shape)


class OwnWorking:
    """The steps as they follow from earlier answers.

    Routes that agree on true values part ways on a wrong one, so a step has several `ways`.
    `carry` gives the value that later steps take from an answered step; it is passed a function
    for the step's computed value, for cells that are blank.
    """

    def __init__(
        self,
        true: Working,
        answered: Collection[str],
        carry: Callable[[str, Callable[[], Rounded]], Rounded],
        most_ways: int = MAX_WAYS,
    ) -> None:
        self.true, self.answered = true, answered
        self._carry, self._most = carry, most_ways
        self._ways: dict[str, list[_Way]] = {}
        self._sources: dict[str, set[str]] = {}
        self._carried: dict[str, Rounded] = {}

    def sources(self, name: str) -> set[str]:
        """The answers that this step can be computed from."""
        if name not in self._sources:
            behind = upstream(self.true.graph, [name], stop=self.answered)
            self._sources[name] = behind.intersection(self.answered)
        return self._sources[name]

    def ways(self, name: str) -> list[Rounded]:
        return [way.value for way in self._ranked(name)]

    def _ranked(self, name: str) -> list[_Way]:
        if name not in self._ways:
            self._ways[name] = list(self._by_each_route(name)) if self.sources(name) else []
        return self._ways[name] or [_Way(0, self.true[name])]

    def _by_each_route(self, name: str) -> Iterator[_Way]:
        step, plans = self.true.graph[name], []
        for place, route in enumerate(step.routes):
            partial: list[tuple[int, dict[str, Rounded]]] = [(place > 0, {})]
            for needed in step.inputs(route):
                extended = [
                    (detours + way.detours, {**inputs, needed: way.value})
                    for detours, inputs in partial
                    for way in self._offered(needed)
                ]
                partial = sorted(extended, key=itemgetter(0))[: self._most]
            plans += [(detours, route, inputs) for detours, inputs in partial]
        for detours, route, inputs in sorted(plans, key=itemgetter(0))[: self._most]:
            value = self.true.run(step, route, inputs.__getitem__)
            if value.shape == self.true[name].shape:
                yield _Way(detours, self.true.settled(step, value))

    def _offered(self, name: str) -> list[_Way]:
        return [_Way(0, self.used(name))] if name in self.answered else self._ranked(name)

    def used(self, name: str) -> Rounded:
        """A step as later steps see it, by its first route."""
        if name not in self.answered:
            return self.ways(name)[0]
        if name not in self._carried:
            value = self._carry(name, lambda: self.ways(name)[0])
            self.true.paper.begin(name)
            self._carried[name] = value.shared("carried")
        return self._carried[name]


class Slips:
    """What each known mistake makes of a step, whether made in it or in unasked steps before it."""

    def __init__(
        self, true: Working, answered: Collection[str], own: OwnWorking | None = None
    ) -> None:
        self.true, self.answered, self.own = true, answered, own
        self._lookup = own.used if own else true.__getitem__
        self._values: dict[tuple[str, int, str], Rounded] = {}
        self._behind: dict[str, set[str]] = {}

    def at(self, name: str) -> Iterator[tuple[Remark, Rounded]]:
        graph = self.true.graph
        for origin in (
            name,
            *(n for n in reversed(list(graph)) if n in self._unasked_behind(name)),
        ):
            for number, mistake in enumerate(graph[origin].mistakes):
                value = self._value(origin, number, name)
                if value is None:
                    continue
                if origin != name:
                    mistake = replace(mistake, say=f"{graph[origin].title}: {mistake.say}")
                yield mistake, value

    def _unasked_behind(self, name: str) -> set[str]:
        if name not in self._behind:
            behind = upstream(self.true.graph, [name], stop=self.answered, main_only=True)
            self._behind[name] = behind.difference(self.answered)
        return self._behind[name]

    def _value(self, origin: str, number: int, name: str) -> Rounded | None:
        key = (origin, number, name)
        if key not in self._values:
            step = self.true.graph[name]
            if name == origin:
                value = self._made(step, step.mistakes[number])
            else:
                value = self._passed_on(origin, number, step)
            if value is None or value.shape != self.true[name].shape:
                return None
            is_last = name in self.answered
            self._values[key] = self.true.settled(step, value, f"wrong {name}", is_last=is_last)
        return self._values[key]

    def _made(self, step: Step, mistake: Remark) -> Rounded:
        def lookup(name: str) -> Rounded:
            return self.own.ways(name)[0] if self.own and name == step.name else self._lookup(name)

        try:
            return self.true.run(step, mistake.formula, lookup, f"wrong {step.name}")
        except ByhandError as error:
            raise ByhandError(error.message, mistake.place) from None

    def _passed_on(self, origin: str, number: int, step: Step) -> Rounded | None:
        def touched(name: str) -> bool:
            return name not in self.answered and origin in (name, *self._unasked_behind(name))

        route, inputs = step.routes[0], {}
        for name in step.inputs(route):
            inputs[name] = (
                self._value(origin, number, name) if touched(name) else self._lookup(name)
            )
            if inputs[name] is None:
                return None
        return self.true.run(step, route, inputs.__getitem__, f"wrong {step.name}")
