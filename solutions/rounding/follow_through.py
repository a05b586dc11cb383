"""The steps worked again from a student's own answers."""

from collections.abc import Callable, Collection, Iterator
from operator import itemgetter
from typing import NamedTuple

from ..errors import ByhandError
from ..steps.graph import upstream
from .arithmetic import Rounded
from .working import Working

# The most ways to one step that are followed; those nearest the main routes come first.
MAX_WAYS = 20


class _Way(NamedTuple):
    detours: int
    value: Rounded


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
            try:
                value = self.true.run(step, route, inputs.__getitem__)
            except ByhandError:
                # A wrong answer can leave a formula without meaning, as a list of length 2.5 is.
                continue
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
            self.true.rounding.begin(name)
            self._carried[name] = value.shared("carried")
        return self._carried[name]
