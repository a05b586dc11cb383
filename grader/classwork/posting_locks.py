"""Personal codes, and the sealing of pages under them. `templates/unlock.js` is the reverse.

A class's pages are mostly the same text. What all the pages of one kind have in common is sealed
once, under a key that travels inside each of those pages, so a code opens no text that is not on
its owner's own pages.
"""

import base64
import hmac
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import msgspec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

# Consonants spell no words, look like no digits, and never make a number for a gradebook or a
# spreadsheet to reformat. Twenty of them hold 84 bits.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 20
_GROUP = 5

# Lines, and within a line the long runs of base64 that hold packed exercises and pictures.
_PIECE_ENDS = re.compile(r"(?<=\n)|(?<=[\",])([A-Za-z0-9+/=]{200,})")


class Page(NamedTuple):
    """`name` is sheet or feedback. Pages of one `kind` are alike but for the student's data."""

    code: str
    name: str
    file_name: str
    kind: Hashable
    text: str


def personal_code(key: bytes, student_id: str) -> str:
    number = int.from_bytes(hmac.digest(key, student_id.encode(), "sha256"), "big")
    letters = "".join(
        ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(CODE_LENGTH)
    )
    return "-".join(letters[at : at + _GROUP] for at in range(0, CODE_LENGTH, _GROUP))


def _derived(salt: bytes, code: str, purpose: str) -> bytes:
    return hmac.digest(salt, f"{purpose} {code.replace('-', '')}".encode(), "sha256")


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _seal(key: bytes, value: object) -> str:
    nonce = os.urandom(12)
    packed = zlib.compress(msgspec.json.encode(value))
    return _text(nonce + AESGCM(key).encrypt(nonce, packed, None))


def sealed(pages: Iterable[Page]) -> dict[str, Any]:
    """What the posted page carries: a locker for each code, and the text that lockers share."""
    waiting: dict[str, list[tuple[Page, bytes]]] = defaultdict(list)
    common: dict[Hashable, list[str]] = {}
    for page in pages:
        pieces = [piece for piece in _PIECE_ENDS.split(page.text) if piece]
        own = set(pieces)
        common[page.kind] = [p for p in common.get(page.kind, dict.fromkeys(pieces)) if p in own]
        # What is common is known only at the end, and until then a class's pages are bulky.
        shelved = zlib.compress(msgspec.json.encode(pieces), 1)
        waiting[page.code].append((page._replace(text=""), shelved))
    salt = os.urandom(16)
    keys = {kind: AESGCM.generate_key(256) for kind in common}
    labels = {kind: _text(os.urandom(9)) for kind in common}
    places = {kind: {piece: at for at, piece in enumerate(common[kind])} for kind in common}
    boxes = {labels[kind]: _seal(keys[kind], pieces) for kind, pieces in common.items()}
    for code, own_pages in waiting.items():
        locker = {
            page.name: {
                "file": page.file_name,
                "common": labels[page.kind],
                "key": _text(keys[page.kind]),
                "pieces": [
                    places[page.kind].get(piece, piece)
                    for piece in msgspec.json.decode(zlib.decompress(shelved))
                ],
            }
            for page, shelved in own_pages
        }
        label = _text(_derived(salt, code, "label")[:9])
        boxes[label] = _seal(_derived(salt, code, "key"), locker)
    # In the roster's order, a box's place would say whose it is.
    return {"salt": _text(salt), "boxes": dict(sorted(boxes.items()))}
