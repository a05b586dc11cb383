"""A limit on the arithmetic that one exercise may ask for, so that no file can hang a command.

It counts operations, not seconds, so an exercise is accepted or refused on every machine alike.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import ByhandError

_left: ContextVar[list[float] | None] = ContextVar("budget", default=None)


@contextmanager
def budget(operations: float, place: str) -> Iterator[None]:
    """An operation costs about as much as adding two short fractions."""
    token = _left.set([operations])
    try:
        yield
    except ByhandError as error:
        raise error.at(place) from None
    finally:
        _left.reset(token)


def spend(operations: float) -> None:
    if (left := _left.get()) is not None:
        left[0] -= operations
        if left[0] < 0:
            raise ByhandError("this takes too much arithmetic; use less data or looser conditions.")
