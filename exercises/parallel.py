"""Spreading a large class over the machine's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CHUNK = 320
# For a smaller class, starting the workers costs more than they save.
_WORTH_SHARING = 1500
_MOST_WORKERS = 4

_pool: ContextVar[Callable[[], Any] | None] = ContextVar("pool", default=None)


def _start_worker(collector_threshold: int) -> None:
    import gc
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(collector_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def all_cores() -> Iterator[None]:
    """Let work within this block use worker processes.

    Workers import the main module afresh, so a script needs `if __name__ == "__main__":`.
    """
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    with ExitStack() as stack:

        @cache
        def pool() -> Any:
            import gc
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            # A forked worker would inherit the folder's lock, and the whole class's data.
            started = ProcessPoolExecutor(
                workers, get_context("spawn"), _start_worker, gc.get_threshold()[:1]
            )
            stack.callback(started.shutdown, cancel_futures=True)
            return started

        stack.callback(_pool.reset, _pool.set(pool if workers > 1 else None))
        yield


def in_chunks(
    work: Callable[[Any], Result],
    items: Sequence[Item],
    prepare: Callable[[Sequence[Item]], Any] = list,
) -> Iterator[Result]:
    """The result of `work(prepare(chunk))` for each chunk of the items, in order.

    `work` may run in another process, so it and what `prepare` returns must be picklable.
    """
    tasks = (prepare(items[start : start + CHUNK]) for start in range(0, len(items), CHUNK))
    pool = _pool.get()
    return pool().map(work, tasks) if pool and len(items) >= _WORTH_SHARING else map(work, tasks)
