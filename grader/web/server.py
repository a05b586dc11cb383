"""Running the application on a production server: waitress alone, or gunicorn's processes."""

import logging
import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from flask import Flask

from ...solutions.errors import ByhandError
from .replies import MAX_UPLOAD_BYTES

# Threads mostly wait for a batch to be marked, so more of them make larger, cheaper batches.
THREADS = 128
_BACKLOG = 2048
_MOST_DEFAULT_WORKERS = 4


def default_workers() -> int:
    # Windows cannot fork, and macOS's system libraries may crash in a process that has.
    if sys.platform != "linux":
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_DEFAULT_WORKERS)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0].lower()
        raise ByhandError(
            f"cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host."
        ) from None


def run(app: Flask, listener: socket.socket, workers: int, in_worker: Callable[[], None]) -> None:
    """Serve until stopped. Neither server keeps an access log."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if workers > 1:
        _run_processes(app, listener, workers, in_worker)
        return
    import waitress

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    in_worker()
    waitress.serve(
        app,
        sockets=[listener],
        threads=THREADS,
        backlog=_BACKLOG,
        # Windows watches at most 512 sockets.
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=MAX_UPLOAD_BYTES,
        # The application decides how many proxies to believe.
        clear_untrusted_proxy_headers=False,
    )


def _run_processes(
    app: Flask, listener: socket.socket, workers: int, in_worker: Callable[[], None]
) -> None:
    from gunicorn.app.base import BaseApplication

    settings = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "gthread",
        "threads": THREADS,
        "backlog": _BACKLOG,
        "loglevel": "warning",
        "graceful_timeout": 10,
        "post_worker_init": lambda _worker: in_worker(),
        "control_socket_disable": True,
    }

    class Server(BaseApplication):
        def load_config(self) -> None:
            config: Any = self.cfg
            for name in settings.keys() & config.settings.keys():
                config.set(name, settings[name])

        def load(self) -> Any:
            return app

    Server().run()
