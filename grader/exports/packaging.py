"""What the XML formats share: templates, numbers, identifiers and zipped content packages."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from jinja2 import Template

from ...exercises.html.gaps import GAP
from ...exercises.html.pages import environment
from ...exercises.variants.issue import digest

# XML cannot hold these, even escaped.
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")


@cache
def _template(name: str) -> Template:
    own = environment().overlay()
    own.filters = {**own.filters, "decimal": decimal, "base64": lambda b: b64encode(b).decode()}
    return own.get_template(f"grader/exports/{name}")


def macros(name: str) -> Any:
    return _template(name).module


def xml_bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace").translate(None, _CONTROLS)


@contextmanager
def enclosing(file: IO[bytes], gapped: str) -> Iterator[None]:
    """What is written within the block fills the gap, so that it need not all be held."""
    opening, closing = xml_bytes(gapped).split(GAP.encode())
    file.write(opening)
    yield
    file.write(closing)


def decimal(value: float) -> str:
    """A number with no exponent, which some QTI readers refuse, and no floating-point dust."""
    text = f"{value + 0.0:.13g}"
    return np.format_float_positional(float(text), trim="-") if "e" in text else text


def identifier(*names: object) -> str:
    """A name that is valid in any XML format, and differs whenever `names` do."""
    letters = re.sub(r"[^A-Za-z0-9]+", "_", "_".join(map(str, names)))[:40]
    return f"q{digest(*names)[:8]}_{letters}"


class Resource(NamedTuple):
    """A manifest's entry. The first of `paths` is its main file."""

    name: str
    kind: str
    paths: Sequence[str]
    needs: Sequence[str] = ()


class Package(ZipFile):
    """A zip whose bytes depend only on what is in it."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w")

    @staticmethod
    def entry(path: str, mode: int = 0o644) -> ZipInfo:
        info = ZipInfo(path)
        info.compress_type, info.create_system = ZIP_DEFLATED, 3
        info.external_attr = (0o100000 | mode) << 16
        return info

    def add(self, path: str, content: bytes | str, mode: int = 0o644) -> None:
        if path not in self.NameToInfo:
            self.writestr(self.entry(path, mode), content)

    def add_all(self, files: Mapping[str, bytes], folder: str) -> list[str]:
        for path, content in files.items():
            self.add(folder + path, content)
        return [folder + path for path in files]

    def add_manifest(self, name: str, resources: Iterable[Resource], namespace: str) -> None:
        text = _template("manifest.xml").render(name=name, resources=resources, namespace=namespace)
        self.add("imsmanifest.xml", xml_bytes(text))
