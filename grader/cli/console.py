"""Printing, on any console: text, JSON, aligned columns and progress bars."""

import codecs
import io
import json
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import click
import msgspec

from ...solutions.translation import tr

NEEDS_A_PERSON, BAD_INPUT = 1, 2

PATH = click.Path(path_type=Path)
VARIANTS = click.IntRange(1, 100_000)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")

_STAND_INS = {"≈": "~", "−": "-", "–": "-", "×": "x", "²": "^2", "Σ": "sum", "→": "->", "±": "+/-"}
_STAND_INS |= {"≤": "<=", "≥": ">=", "√": "sqrt", "·": "-", "…": "...", "’": "'", "′": "'"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ERASE_LAST_LINE = "\x1b[A\x1b[2K"
# A class's key repeats most of its paragraphs.
_fill = lru_cache(maxsize=1024)(textwrap.fill)


def _stand_in(character: str) -> str:
    name = unicodedata.name(character, "")
    if character not in _STAND_INS and name.startswith("GREEK"):
        return name.split()[-1].lower().replace("lamda", "lambda")
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or unaccented or "?"


def _spell_out(error: Any) -> tuple[str, int]:
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def prepare_console() -> None:
    """Spell out what the console's encoding lacks, so that δ prints as delta and never fails."""
    codecs.register_error("byhand", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="byhand")


def say(text: str = "", *, error: bool = False, **style: Any) -> None:
    """Print a line. Control characters in users' text never reach the terminal."""
    text = _CONTROL.sub("", text)
    click.echo(click.style(text, **style) if style else text, sys.stderr if error else sys.stdout)


def say_json(value: object) -> None:
    sys.stdout.writelines(_json_pieces(value, depth=2))
    click.echo()


def _json_pieces(value: object, depth: int) -> Iterator[str]:
    """The outer objects go entry by entry, since the whole text can be hundreds of megabytes."""
    if not (depth and value and isinstance(value, dict)):
        yield _ascii_json(value)
        return
    for place, (key, entry) in enumerate(value.items()):
        yield f"{',' if place else '{'}{json.dumps(key)}:"
        yield from _json_pieces(entry, depth - 1)
    yield "}"


def _ascii_json(value: object) -> str:
    """ASCII passes through any console. msgspec is ten times faster, but escapes no letter."""
    try:
        return msgspec.json.encode(value).decode("ascii")
    except (TypeError, UnicodeError):
        return json.dumps(value, allow_nan=False, separators=(",", ":"))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"{tr('Warning')}: {warning}", error=True, fg="yellow")


def wrapped(text: str, indent: int = 0) -> str:
    width, margin = min(shutil.get_terminal_size().columns, 100), " " * indent
    return _fill(text, width, initial_indent=margin, subsequent_indent=margin)


def columns(rows: Sequence[Sequence[str]], *, left: int = 1, indent: int = 2) -> str:
    """Rows of cells, lined up. The first `left` columns are text; the rest are numbers."""
    widths = [
        max(len(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows)))
    ]
    lines = (
        "  ".join(
            c.ljust(widths[at]) if at < left else c.rjust(widths[at]) for at, c in enumerate(row)
        )
        for row in rows
    )
    return "\n".join(" " * indent + line.rstrip() for line in lines)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """A progress callback that shows the current task on a terminal, and nothing in a pipe."""
    if not sys.stderr.isatty():
        yield lambda task, done, total: None
        return
    bars: dict[str, Any] = {}
    with ExitStack() as shown:

        def advance(task: str, done: int, total: int) -> None:
            if task not in bars:
                shown.close()
                bars.clear()
                shown.callback(click.echo, _ERASE_LAST_LINE, sys.stderr, nl=False)
                bar = click.progressbar(length=total, label=task, file=sys.stderr, width=0)
                bars[task] = shown.enter_context(bar)
            bars[task].update(done - bars[task].pos)

        yield advance


def open_page(path: Path) -> None:
    """In the browser, unless the command's output goes to a program."""
    if sys.stdout.isatty():
        import webbrowser

        webbrowser.open(path.resolve().as_uri())
