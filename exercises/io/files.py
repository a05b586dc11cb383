"""Reading and writing files, with every failure turned into a message that names its cause."""

import errno
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ...solutions.errors import ByhandError, listed

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_NAME_BYTES = 100

_PLAIN_NAME = re.compile(r"\w(?:[\w.@+ -]*[\w@+-])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_FILE_IN_THE_WAY = "a file stands where one of its folders should be"
_DISK_FULL = "the disk is full. Free some space and run the command again"
_WRITE_CAUSES = {
    errno.ENOSPC: _DISK_FULL,
    errno.EDQUOT: _DISK_FULL,
    # Windows reports a file that another program holds open as a lack of permission.
    errno.EACCES: (
        "it is open in another program, such as Excel, or you may not write here. "
        "Close it and run the command again"
    ),
    errno.EISDIR: "a folder has that name",
    errno.EEXIST: _FILE_IN_THE_WAY,
    errno.ENOTDIR: _FILE_IN_THE_WAY,
}


def read_bytes(path: Path | str, limit: int = MAX_FILE_BYTES) -> bytes:
    path = Path(path)
    try:
        if path.is_dir():
            raise ByhandError("this is a folder; name a file in it.", str(path))
        with path.open("rb") as file:
            # Pipes report no size, so the limit is held by reading one byte past it.
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise ByhandError("there is no such file.", str(path)) from None
    except OSError as error:
        raise ByhandError(f"cannot read this file: {error.strerror}.", str(path)) from None
    if len(data) > limit:
        raise ByhandError(
            f"this file is too large; the limit is {limit / MEGABYTE:.3g} MB.", str(path)
        )
    return data


def decode(data: bytes, source: str) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with every line ending as `\\n`."""
    return decode_with_doubts(data, source)[0]


def decode_with_doubts(data: bytes, source: str) -> tuple[str, list[str]]:
    """The text, and a warning if its bytes could as well spell other letters.

    A list of names is too short to tell one old code page from another. Detectors that try
    get Western names wrong too, so the usual code page is assumed and the reader is told.
    """
    from charset_normalizer import from_bytes

    # Names and numbers are too little language to score, and scoring misreads a short file's
    # minus sign. With no sample to judge, what counts is which encoding fits all the bytes.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise ByhandError(
            "this is not a text file, or its encoding is not UTF-8, UTF-16 or Windows-1252. "
            "Save it as UTF-8.",
            source,
        )
    doubts = []
    if match.encoding == "cp1252" and not text.isascii():
        words = (
            word for word in re.split(r'[\s,;|"]+', text, flags=re.ASCII) if not word.isascii()
        )
        examples = listed(f"'{word[:30]}'" for word in list(dict.fromkeys(words))[:3])
        doubts.append(
            f"{source} is not UTF-8, so its encoding was taken to be Windows-1252, which gives "
            f"{examples}. If that is misspelt, the file is in another encoding, such as "
            "Windows-1250, Mac Roman or GBK; save it as 'CSV UTF-8'."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n"), doubts


def read_text(path: Path | str) -> str:
    return decode(read_bytes(path), str(path))


def write_file(path: Path | str, content: str | bytes, *, durable: bool = False) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole.

    `durable` waits for the disk, so that the file also outlasts a power cut.
    """
    path = Path(path)
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if not _holds(path, data):
        with replacing(path, durable=durable) as file:
            file.write(data)


@contextmanager
def replacing(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file to write bit by bit, which takes the place of `path` only once it is whole."""
    folder = path.parent
    draft = folder / f".{os.urandom(8).hex()}.tmp"
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if not isinstance(error, OSError):
            raise
        cause = _WRITE_CAUSES.get(error.errno or 0, error.strerror)
        raise ByhandError(f"cannot write this file: {cause}.", str(path)) from None
    if durable:
        _sync_folder(folder)


def remove_drafts(folder: Path) -> None:
    """Clear away half-written files that a kill left in this folder's own folders."""
    for draft in folder.glob(f"*/.{'[0-9a-f]' * 16}.tmp"):
        draft.unlink(missing_ok=True)


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot open a folder; there the rename is all there is.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def safe_name(text: str) -> str:
    """A file or folder name that Windows, macOS and Linux all accept.

    An ordinary id is its own name. Any other keeps its letters and gains `~` and a hash, which
    no ordinary id can hold. Letter case is kept, so rosters refuse ids that differ only in case.
    """
    data = text.encode("utf-8", "surrogatepass")
    if (
        len(data) <= MAX_NAME_BYTES
        and _PLAIN_NAME.fullmatch(text)
        and not _WINDOWS_DEVICE.fullmatch(text)
        and unicodedata.is_normalized("NFC", text)
    ):
        return text
    letters = "-".join(re.findall(r"\w+", unicodedata.normalize("NFKD", text), re.ASCII))
    return f"{letters[:40] or 'id'}~{hashlib.sha256(data).hexdigest()[:16]}"


def file_state(path: Path) -> object:
    """Something that changes when the file is made, replaced or removed."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
