"""The `byhand` command. A subcommand is imported only when it is called."""

import atexit
import gc
import os
import pkgutil
from importlib import import_module
from typing import Any

import click

from ...solutions.errors import ByhandError
from . import commands
from .console import BAD_INPUT, prepare_console, say


def tune_process() -> None:
    # The matrices here are tiny, so a pool of BLAS threads would only burn time starting up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A class's pages make millions of small objects and almost no cycles, so the garbage collector
    # can run seldom, and need not run at all when the process ends.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return import_module(f".{cmd_name}", commands.__name__).command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_console()
        tune_process()
        try:
            return super().main(*args, **kwargs)
        except ByhandError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        except Exception as error:
            if os.environ.get("BYHAND_DEBUG"):
                raise
            message = (
                f"byhand itself failed ({type(error).__name__}: {error}). "
                "Set BYHAND_DEBUG=1 to see where, and please report it."
            )
        say(f"Error: {message}", error=True)
        raise SystemExit(BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="byhand", prog_name="byhand")
def main() -> None:
    """Personal regression homework, solved exactly and marked like a good teaching assistant.

    Exit status: 0 done, 1 something needs a person, 2 a bad call or file.
    """
