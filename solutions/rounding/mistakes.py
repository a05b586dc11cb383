"""The steps worked with one known wrong formula."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ..errors import ByhandError
from ..steps.graph import upstream
from ..steps.step import Remark, Step
from .arithmetic import Rounded
from .follow_through import OwnWorking
from .working import Working


class MistakenWorking:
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
                try:
                    value = self._value(origin, number, name)
                except ByhandError:
                    # From the true values it is the author's fault. A student's may be anything.
                    if self.own is None:
                        raise
                    continue
                if value is None:
                    continue
                if origin != name:
                    mistake = replace(mistake, made_in=graph[origin].title)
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
