"""The templates, scripts, style sheet and font that pages are made of.

A plain name such as `sheet.html` is a file of this package. `grader/web/sheet.html` is another's.
"""

import base64
import re
from functools import cache
from importlib.resources import files

import msgspec
from markupsafe import Markup

from ...solutions.translation import cached_by_language, spoken

_ROOT = (__package__ or "").partition(".")[0]
_WORDS_ENTRY = re.compile(r'^  (\w+): \[?(".*")\]?,$', re.MULTILINE)
_FOR_BOXES = ("boxes.js", "storage.js", "page.js")


def _read(folder: str, name: str) -> bytes:
    package, _, name = name.rpartition("/")
    home = files(f"{_ROOT}.{package.replace('/', '.')}" if package else __package__ or "")
    return (home / folder / name).read_bytes()


def template_source(name: str) -> str:
    return _read("templates", name).decode()


def script_bytes(value: object) -> bytes:
    """JSON that cannot end the script element that holds it."""
    return msgspec.json.encode(value).replace(b"<", b"\\u003c")


def script_json(value: object) -> Markup:
    return Markup(script_bytes(value).decode())


def script_words() -> dict[str, list[str]]:
    """The sentences of `words.js`, each with its plural if it has one."""
    entries = _WORDS_ENTRY.findall(_read("static", "words.js").decode())
    return {name: msgspec.json.decode(f"[{texts}]") for name, texts in entries}


def _words_source() -> str:
    language = spoken()
    if not language.messages:
        return _read("static", "words.js").decode()
    words = {}
    for name, english in script_words().items():
        one = [english[0] if form == language.plural(1) else english[-1] for form in range(6)]
        words[name] = language.messages.get(english[0]) or (one if english[1:] else english)
    plurals = script_json(list(map(language.plural, range(200))))
    start = f"const WORDS = {script_json(words)};\nconst PLURALS = {plurals};\n"
    return start + _read("static", "translated.js").decode()


@cached_by_language(256)
def script(*names: str) -> Markup:
    """These files as one script, after the words and helpers that all of them use.

    It makes no global name, because the posted page opens other pages in its own window.
    """
    sources = "\n".join(
        [_words_source(), *(_read("static", n).decode() for n in ("dom.js", *names))]
    )
    return Markup(f'(() => {{\n"use strict";\n{sources}}})();')


def boxes_script(*names: str) -> Markup:
    """The script that every page with boxes runs, and then these files, which start it."""
    numerals = ["numerals.js", *["decimal_comma.js"] * spoken().has_decimal_comma]
    return script(*numerals, *_FOR_BOXES, *names)


@cache
def style_sheet() -> Markup:
    """The font goes inside, since most phones have none that can stretch a root or a bracket."""
    font = base64.b64encode(_read("static", "byhand-math.woff2")).decode()
    return Markup(_read("static", "page.css").decode().replace("FONT_IN_BASE64", font))
