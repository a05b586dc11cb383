"""What the XML formats share: elements, numbers, identifiers and zipped content packages."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import XMLGenerator
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from ...exercises.issuing import digest

# XML cannot hold these, even escaped.
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'


def node(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    """An element that holds either text or other elements."""
    element = Element(tag, attributes)
    for piece in content:
        if isinstance(piece, str):
            element.text = piece
        else:
            element.append(piece)
    return element


def fit_for_xml(text: str) -> bytes:
    return text.encode("utf-8", "replace").translate(None, _CONTROLS)


def xml_bytes(element: Element) -> bytes:
    return fit_for_xml(tostring(element, "unicode"))


def document(root: Element) -> bytes:
    return _DECLARATION + xml_bytes(root)


@contextmanager
def enclosing(file: IO[bytes], tag: str, **attributes: str) -> Iterator[None]:
    """An element whose children are written one at a time, so that they need not all be held."""
    writer = XMLGenerator(file, "utf-8")  # type: ignore[arg-type]
    printable = {name: "".join(filter(str.isprintable, v)) for name, v in attributes.items()}
    writer.startElement(tag, printable)  # type: ignore[arg-type]
    yield
    writer.endElement(tag)


@contextmanager
def streamed_document(file: IO[bytes], tag: str, **attributes: str) -> Iterator[None]:
    file.write(_DECLARATION)
    with enclosing(file, tag, **attributes):
        yield


def decimal(value: float) -> str:
    """A number with no exponent, which some QTI readers refuse, and no floating-point dust."""
    text = f"{value + 0.0:.13g}"
    return np.format_float_positional(float(text), trim="-") if "e" in text else text


def identifier(*names: object) -> str:
    """A name that is valid in any XML format, and differs whenever `names` do."""
    letters = re.sub(r"[^A-Za-z0-9]+", "_", "_".join(map(str, names)))[:40]
    return f"q{digest(*names)[:8]}_{letters}"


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

    def add_manifest(self, name: str, resources: Iterable[Element], namespace: str) -> None:
        metadata = node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3"))
        manifest = node("manifest", metadata, node("organizations"), xmlns=namespace)
        manifest.set("identifier", f"{name}_manifest")
        SubElement(manifest, "resources").extend(resources)
        self.add("imsmanifest.xml", document(manifest))


def resource(name: str, kind: str, paths: list[str], needs: Iterable[str] = ()) -> Element:
    """A manifest's entry. The first of `paths` is its main file."""
    return node(
        "resource",
        *(node("file", href=path) for path in paths),
        *(node("dependency", identifierref=other) for other in needs),
        identifier=name,
        type=kind,
        href=paths[0],
    )
