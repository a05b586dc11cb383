"""Joining the sheets of a class into one file, without setting any of them again."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf

from ..files import replacing

# A file stays open until its pages are written out, and macOS allows 256 open files.
OPEN_AT_ONCE = 100


def bind(sheets: Sequence[Path], target: Path) -> None:
    """The pages' contents go from file to file, so they are never all in memory."""
    with replacing(target) as file, ExitStack() as stack:
        if len(sheets) > OPEN_AT_ONCE:
            sheets = _bundles(sheets, Path(stack.enter_context(TemporaryDirectory())))
        whole = stack.enter_context(pikepdf.new())
        for sheet in sheets:
            whole.pages.extend(stack.enter_context(pikepdf.open(sheet)).pages)
        whole.save(file, min_version="1.7", deterministic_id=True, fix_metadata_version=False)


def _bundles(sheets: Sequence[Path], folder: Path) -> list[Path]:
    bundles = []
    for start in range(0, len(sheets), OPEN_AT_ONCE):
        bundles.append(folder / f"{start}.pdf")
        bind(sheets[start : start + OPEN_AT_ONCE], bundles[-1])
    return bundles
