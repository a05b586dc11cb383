"""The files in a folder or an LMS's zip, as text. Nothing is unpacked onto the disk."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from ...exercises.files import MEGABYTE, decode
from ...solutions.errors import ByhandError
from .ledger import Received

MAX_FILES = 100_000
MAX_ANSWERS_BYTES = 2 * MEGABYTE
MAX_INNER_ZIP_BYTES = 50 * MEGABYTE
MAX_INNER_ZIP_FILES = 200
MAX_ZIP_DEPTH = 3
MAX_FOLDER_DEPTH = 20
MAX_TEXT_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 2_000 * MEGABYTE

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

_LITTER = re.compile(
    r"(?i)__MACOSX|thumbs\.db|desktop\.ini|\.DS_Store|\.directory|\.git\w*|Icon\r|\.ipynb_checkpoints"
    r"|(?:\._|~\$|\.~lock|\.Trash|\.Spotlight|\.fseventsd).*|.*(?:~|:Zone\.Identifier)"
    r"|\..*\.(?:swp|tmp)|submission_metadata\.yml"
)
_KINDS = {
    "a PDF": ".pdf",
    "a photo or picture": ".jpg .jpeg .png .heic .heif .gif .bmp .tif .tiff .webp",
    "a word processor's document": ".doc .docx .odt .pages",
    "a web page": ".html .htm .mhtml .webarchive",
    "an archive other than a zip": ".rar .7z .gz .tgz .tar",
    "a spreadsheet": " ".join((*TABLE_SUFFIXES, ".numbers")),
}
_KIND_OF = {suffix: kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}
_SIGNATURES = {b"%PDF": ".pdf", b"\xff\xd8\xff": ".jpg", b"\x89PNG": ".png", b"PK\x03\x04": ".docx"}
_HEAD_BYTES = 4096

_Opener = Callable[[], IO[bytes]]


class _TooMuchError(ByhandError):
    """A limit on the whole download, which no one file can be blamed for."""


def printable(name: str) -> str:
    """A file's name as it can be stored, even if the disk holds it in another encoding."""
    return name.encode("utf-8", "replace").decode()


def _size(limit: int) -> str:
    return f"{limit // MEGABYTE:,} MB"


class Download:
    """`skip` is asked about each path, of folders too, before it is read."""

    def __init__(self, path: Path, skip: Callable[[PurePosixPath], bool]) -> None:
        self.path, self.skip = path, skip
        self._files = self._text_bytes = self._unpacked_bytes = 0

    def files(self) -> list[Received]:
        """Each file, named from the folder that holds it or the zip's own name downwards."""
        path = self.path.resolve()
        try:
            if path.is_dir():
                return list(self._folder(path, PurePosixPath(path.name)))
            if path.suffix.lower() == ".zip":
                return list(self._zip(path, PurePosixPath(path.name), 1))
            name = PurePosixPath(path.parent.name, path.name)
            return list(self._file(name, partial(path.open, "rb"), 0))
        except ByhandError as error:
            raise error.at(str(self.path)) from None

    def _is_skipped(self, name: PurePosixPath) -> bool:
        return any(map(_LITTER.fullmatch, name.parts[1:])) or self.skip(name)

    def _folder(self, folder: Path, name: PurePosixPath) -> Iterator[Received]:
        if len(name.parts) > MAX_FOLDER_DEPTH:
            yield _fault(name, f"folders may be nested at most {MAX_FOLDER_DEPTH} deep.")
            return
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield _fault(name, f"cannot read this folder: {error.strerror}.")
            return
        for entry in entries:
            path, inner = Path(entry.path), name / entry.name
            if self._is_skipped(inner):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from self._folder(path, inner)
            elif os.path.isfile(entry):  # noqa: PTH113 - unlike Path's, it never raises
                yield from self._file(inner, partial(path.open, "rb"), 0)
            else:
                yield _fault(inner, "this is a link or a device, not a file; copy the file here.")

    def _zip(self, source: Path | IO[bytes], name: PurePosixPath, depth: int) -> Iterator[Received]:
        try:
            archive = zipfile.ZipFile(source)
        except Exception:  # A damaged zip surfaces as any of several unrelated errors.
            raise ByhandError("this zip file is damaged or incomplete; get it again.") from None
        with archive:
            members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
            limit = MAX_FILES if isinstance(source, Path) else MAX_INNER_ZIP_FILES
            if len(members) > limit:
                raise ByhandError(f"this zip holds more than {limit:,} files, the limit.")
            for member in sorted(members, key=lambda member: member.filename):
                inner = name.joinpath(*re.split(r"[/\\]", member.filename))
                # Brightspace lists its download in an index.html.
                if self._is_skipped(inner) or member.filename == "index.html":
                    continue
                if member.flag_bits & 1:
                    yield _fault(inner, "this file has a password; unzip it first.")
                elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # Python cannot hold the other methods to a size while it unpacks them.
                    yield _fault(inner, "this file is packed in an unusual way; unzip it first.")
                else:
                    yield from self._file(inner, partial(archive.open, member), depth)

    def _file(self, name: PurePosixPath, opener: _Opener, depth: int) -> Iterator[Received]:
        self._files += 1
        if self._files > MAX_FILES:
            raise _TooMuchError(f"there are more than {MAX_FILES:,} files here, the limit.")
        suffix, data = name.suffix.lower(), b""
        try:
            if suffix == ".zip":
                yield from self._inner_zip(name, opener, depth + 1)
                return
            data = self._read(opener, _HEAD_BYTES if suffix in _KIND_OF else MAX_ANSWERS_BYTES)
            shown = next((s for start, s in _SIGNATURES.items() if data.startswith(start)), "")
            if kind := _KIND_OF.get(suffix) or _KIND_OF.get(shown):
                yield _attachment(name, kind, data)
            else:
                yield Received(printable(str(name)), text=self._text(data))
        except _TooMuchError:
            raise
        except ByhandError as error:
            yield _fault(name, error.message, data)

    def _inner_zip(self, name: PurePosixPath, opener: _Opener, depth: int) -> list[Received]:
        if depth > MAX_ZIP_DEPTH:
            raise ByhandError(f"zips may be nested at most {MAX_ZIP_DEPTH} deep.")
        data = self._read(opener, MAX_INNER_ZIP_BYTES)
        if len(data) > MAX_INNER_ZIP_BYTES:
            raise ByhandError(f"a zip among the files may be at most {_size(MAX_INNER_ZIP_BYTES)}.")
        if found := list(self._zip(io.BytesIO(data), name, depth)):
            return found
        raise ByhandError("this zip holds no answers file.")

    def _read(self, opener: _Opener, limit: int) -> bytes:
        """Up to one byte past the limit, whatever size a zip claims for the file."""
        try:
            with opener() as file:
                data = file.read(limit + 1)
        except Exception as error:  # As above, and the system's own errors too.
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise ByhandError(f"cannot read this file: {cause}.") from None
        self._unpacked_bytes += len(data)
        if self._unpacked_bytes > MAX_UNPACKED_BYTES:
            raise _TooMuchError(
                f"this unpacks to more than {_size(MAX_UNPACKED_BYTES)}, the limit."
            )
        return data

    def _text(self, data: bytes) -> str:
        if len(data) > MAX_ANSWERS_BYTES:
            raise ByhandError(f"this file is too large; the limit is {_size(MAX_ANSWERS_BYTES)}.")
        if not data.strip():
            raise ByhandError("this file is empty.")
        text = decode(data, "")
        self._text_bytes += len(data)
        if self._text_bytes > MAX_TEXT_BYTES:
            raise _TooMuchError(f"there is more than {_size(MAX_TEXT_BYTES)} of text, the limit.")
        return printable(text)


def _fault(name: PurePosixPath, problem: str, data: bytes = b"") -> Received:
    # The digest stands in for the text, so that another bad file of this name counts as new.
    return Received(printable(str(name)), "file", hashlib.sha256(data).hexdigest(), problem)


def _attachment(name: PurePosixPath, kind: str, data: bytes) -> Received:
    problem = f"this is {kind}, not an answers file."
    if name.suffix.lower() in TABLE_SUFFIXES:
        # A table can give points to anyone, so it is never taken from among students' uploads.
        problem += " If it is your own table of answers, give `byhand grade` that file by itself."
    fault = _fault(name, problem, data)
    return Received(fault.file, "attachment", fault.text, problem)
