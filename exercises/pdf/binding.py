"""Joining the sheets of a class into one file, without setting any of them again."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from ...solutions.errors import ByhandError

# A file stays open until its pages are written out, and macOS allows 256 open files.
_OPEN_AT_ONCE = 200


def bind(sheets: Sequence[Path], target: Path) -> None:
    """The pages' contents go from file to file, so they are never all in memory."""
    try:
        if len(sheets) <= _OPEN_AT_ONCE:
            _join(sheets, target)
            return
        with TemporaryDirectory(dir=target.parent) as folder:
            starts = range(0, len(sheets), _OPEN_AT_ONCE)
            bundles = [Path(folder, f"{start}.pdf") for start in starts]
            for start, bundle in zip(starts, bundles, strict=True):
                _join(sheets[start : start + _OPEN_AT_ONCE], bundle)
            bind(bundles, target)
    except OSError as error:
        raise ByhandError(f"cannot write this file: {error.strerror}.", str(target)) from None


def _join(sources: Sequence[Path], target: Path) -> None:
    import pikepdf

    with ExitStack() as stack:
        whole = stack.enter_context(pikepdf.new())
        for source in sources:
            whole.pages.extend(stack.enter_context(pikepdf.open(source)).pages)
        whole.save(target, min_version="1.7", deterministic_id=True)
