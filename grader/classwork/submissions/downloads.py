"""The files in a folder or an LMS's zip, as text. Nothing is unpacked onto the disk."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from msgspec.structs import replace

from ....exercises.io.files import MEGABYTE, decode
from ....solutions.errors import ByhandError
from ..ledger import Received


class Limits(NamedTuple):
    files: int
    text_bytes: int
    unpacked_bytes: int


DOWNLOAD_LIMITS = Limits(100_000, 100 * MEGABYTE, 2_000 * MEGABYTE)
# A student's own zip has its own limits, so that it cannot use up the class's.
INNER_ZIP_LIMITS = Limits(200, 2 * MEGABYTE, 50 * MEGABYTE)
MAX_ANSWERS_BYTES = 2 * MEGABYTE
MAX_ZIP_DEPTH = 3
MAX_FOLDER_DEPTH = 20

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

_LITTER = re.compile(
    r"(?i)__MACOSX|thumbs\.db|desktop\.ini|\.DS_Store|\.directory|\.git\w*|Icon\r|\.ipynb_checkpoints"
    r"|(?:\._|~\$|\.~lock|\.Trash|\.Spotlight|\.fseventsd).*|.*(?:~|:Zone\.Identifier)"
    r"|\..*\.(?:swp|tmp)|submission_metadata\.yml|\.Rhistory|\.RData|\.Rproj\.user"
)
_KINDS = {
    "a PDF": ".pdf",
    "a photo or picture": ".jpg .jpeg .png .heic .heif .gif .bmp .tif .tiff .webp",
    "a word processor's document": ".doc .docx .odt .pages",
    "a script or notebook": ".r .rmd .qmd .rproj .py .ipynb .do .sps .sas .tex",
    "a statistics program's file": ".rdata .rds .sav .spv .dta .omv .jasp .jmp .mpx",
    "a web page": ".html .htm .mhtml .webarchive",
    "an archive other than a zip": ".rar .7z .gz .tgz .tar",
    "a spreadsheet": " ".join((*TABLE_SUFFIXES, ".numbers")),
}
_KIND_OF = {suffix: kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}
_SIGNATURES = {b"%PDF": ".pdf", b"\xff\xd8\xff": ".jpg", b"\x89PNG": ".png", b"PK\x03\x04": ".docx"}
_NAME_IT = "If it is the whole class's download, give `byhand grade` that file by itself."
_HEAD_BYTES = 4096
_ZIP_ENTRY = b"PK\x01\x02"

_Opener = Callable[[], IO[bytes]]
_Skip = Callable[[PurePosixPath], bool]


class _TooMuchError(ByhandError):
    """A limit on a whole download or zip, which no one file in it can be blamed for."""


def printable(name: str) -> str:
    """A file's name as it can be stored, even if the disk holds it in another encoding."""
    return name.encode("utf-8", "replace").decode()


def _size(limit: int) -> str:
    return f"{limit // MEGABYTE:,} MB"


def read_download(path: Path, skip: _Skip) -> list[Received]:
    """Each file, named from the folder that holds it, or from the zip's own name, downwards.

    `skip` is asked about each name, of folders too, before it is read.
    """
    reader, real = _Reader(DOWNLOAD_LIMITS, skip), path.resolve()
    try:
        if real.is_dir():
            return list(reader.folder(real, PurePosixPath(real.name)))
        if real.suffix.lower() == ".zip":
            return list(reader.zip(real, PurePosixPath(real.name), 1))
        name = PurePosixPath(real.parent.name, real.name)
        return list(reader.file(name, partial(real.open, "rb"), 0))
    except ByhandError as error:
        raise error.at(str(path)) from None


class _Reader:
    def __init__(self, limits: Limits, skip: _Skip) -> None:
        self.limits, self.skip = limits, skip
        self._files = self._text_bytes = self._unpacked_bytes = 0

    def _check_count(self, files: int) -> None:
        if files > self.limits.files:
            raise _TooMuchError(f"this holds more than {self.limits.files:,} files, the limit.")

    def _spend(self, *, files: int = 0, text: int = 0, unpacked: int = 0) -> None:
        self._files += files
        self._text_bytes += text
        self._unpacked_bytes += unpacked
        self._check_count(self._files)
        if self._text_bytes > (limit := self.limits.text_bytes):
            raise _TooMuchError(f"this holds more than {_size(limit)} of text, the limit.")
        if self._unpacked_bytes > (limit := self.limits.unpacked_bytes):
            raise _TooMuchError(f"this unpacks to more than {_size(limit)}, the limit.")

    def _is_skipped(self, name: PurePosixPath) -> bool:
        return any(map(_LITTER.fullmatch, name.parts[1:])) or self.skip(name)

    def folder(self, folder: Path, name: PurePosixPath) -> Iterator[Received]:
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
                yield from self.folder(path, inner)
            elif os.path.isfile(entry):  # noqa: PTH113 - unlike Path's, it never raises
                yield from self.file(inner, partial(path.open, "rb"), 0)
            else:
                yield _fault(inner, "this is a link or a device, not a file; copy the file here.")

    def zip(self, source: Path | IO[bytes], name: PurePosixPath, depth: int) -> Iterator[Received]:
        try:
            archive = zipfile.ZipFile(source)
        except Exception:  # A damaged zip surfaces as any of several unrelated errors.
            raise ByhandError("this zip file is damaged or incomplete; get it again.") from None
        with archive:
            members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
            self._check_count(len(members))
            for member in sorted(members, key=lambda member: member.filename):
                inner = name.joinpath(*re.split(r"[/\\]", _member_name(member)))
                if self._is_skipped(inner):
                    continue
                if member.flag_bits & 1:
                    yield _fault(inner, "this file has a password; unzip it first.")
                elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # Python cannot hold the other methods to a size while it unpacks them.
                    yield _fault(inner, "this file is packed in an unusual way; unzip it first.")
                else:
                    found = self.file(inner, partial(archive.open, member), depth)
                    # Moodle's names have no order, so the zip's dates stand in for one.
                    order = float("{}{:02}{:02}{:02}{:02}{:02}".format(*member.date_time))
                    yield from (replace(received, order=order) for received in found)

    def file(self, name: PurePosixPath, opener: _Opener, depth: int) -> Iterator[Received]:
        self._spend(files=1)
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
        limit = INNER_ZIP_LIMITS.unpacked_bytes
        if len(data := self._read(opener, limit)) > limit:
            raise ByhandError(f"a zip among the files may be at most {_size(limit)}. {_NAME_IT}")
        inner = self if self.limits is INNER_ZIP_LIMITS else _Reader(INNER_ZIP_LIMITS, self.skip)
        try:
            # Listing a million entries takes seconds; counting their headers does not.
            inner._check_count(data.count(_ZIP_ENTRY))
            found = list(inner.zip(io.BytesIO(data), name, depth))
        except _TooMuchError as error:
            if inner is self:
                raise
            raise ByhandError(f"{error.message} {_NAME_IT}") from None
        if inner is not self:
            self._spend(files=inner._files, text=inner._text_bytes, unpacked=inner._unpacked_bytes)
        if not found:
            raise ByhandError("this zip holds no answers file.")
        return found

    def _read(self, opener: _Opener, limit: int) -> bytes:
        """Up to one byte past the limit, whatever size a zip claims for the file."""
        try:
            with opener() as file:
                data = file.read(limit + 1)
        except Exception as error:  # As above, and the system's own errors too.
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise ByhandError(f"cannot read this file: {cause}.") from None
        self._spend(unpacked=len(data))
        return data

    def _text(self, data: bytes) -> str:
        if len(data) > MAX_ANSWERS_BYTES:
            raise ByhandError(f"this file is too large; the limit is {_size(MAX_ANSWERS_BYTES)}.")
        if not data.strip():
            raise ByhandError("this file is empty.")
        text = decode(data, "")
        self._spend(text=len(data))
        return printable(text)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then takes them for cp437."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def head_digest(path: Path) -> str:
    """The `text` that an attachment would have, were it a copy of this file."""
    try:
        with path.open("rb") as file:
            return hashlib.sha256(file.read(_HEAD_BYTES + 1)).hexdigest()
    except OSError:
        return ""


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
