"""Joining calls that arrive together, since marking thirty students costs little more than one."""

import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Runs one batch at a time. A lone call runs at once; those that wait for it run together."""

    def __init__(self, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._changed = threading.Condition()
        self._waiting: dict[Hashable, list[tuple[Item, Future[Result]]]] = {}
        self._busy = False

    def __call__(self, kind: Hashable, item: Item) -> Result:
        """Only items of one `kind` share a batch."""
        outcome: Future[Result] = Future()
        with self._changed:
            self._waiting.setdefault(kind, []).append((item, outcome))
            # The kind that has waited longest goes next, so a popular one starves no other.
            self._changed.wait_for(
                lambda: outcome.done() or (not self._busy and next(iter(self._waiting)) == kind)
            )
            if outcome.done():
                return outcome.result()
            self._busy, batch = True, self._waiting.pop(kind)
        try:
            self._run(batch)
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()
        return outcome.result()

    def _run(self, batch: Sequence[tuple[Item, Future[Result]]]) -> None:
        try:
            results = self._work([item for item, _ in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:
                # What one student typed must not fail the checks of the others.
                for job in batch:
                    self._run([job])
        else:
            for (_, outcome), result in zip(batch, results, strict=True):
                outcome.set_result(result)
