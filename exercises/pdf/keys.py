"""The answers with their accepted ranges, as Typst source."""

from collections.abc import Sequence

from ..paper.parts import KeyNumber, KeyText, key_lines
from ..paper.printout import PrintedExercise, Printout, fixed_words
from .literals import boolean, content, string
from .markdown import phrase
from .statements import FEW_LINES, label, page, title


def key_source(printout: Printout) -> str:
    """A key to mark from. A version's names no student, since several have it."""
    words = fixed_words()
    exercises = (
        f"key-title({title(own)}, {string(own.points)});{key_parts(own, points=True)}"
        for own in printout.exercises
    )
    body = [f"note({string(words.about_key)})", f"on-one-page({{{';'.join(exercises)}}})"]
    return page(printout, "key", words.key, body, who=not printout.enrolment.version)


def key_parts(exercise: PrintedExercise, *, points: bool = False) -> str:
    found = []
    for part in exercise.parts:
        lines = key_lines(part.question, exercise.solution.answers[part.question.part.name])
        # A model answer can be of any length.
        short = all(isinstance(line, KeyNumber) or line.short for line in lines)
        worth = f"aside({string(f' [{part.points}]')})" if points else ""
        heading = content([string(f"{part.number}\u2002"), label(part, noted=False), worth])
        whole = boolean(short and len(lines) <= FEW_LINES)
        found.append(f"key-part({heading}, {whole}, {content(map(_line, lines))})")
    return content(found)


def _line(line: KeyNumber | KeyText) -> str:
    if isinstance(line, KeyText):
        return content(["linebreak()", key_text([line])])
    names = [piece for name in line.names for piece in ('", "', phrase(name))][1:]
    start = content(["linebreak()", *names]) if names else "none"
    return f"key-line({start}, {string(line.value)}, {string(line.accepted)})"


def key_text(lines: Sequence[KeyText]) -> str:
    texts = (f"tall({'bold' * line.short}({phrase(line.text)}))" for line in lines)
    return content([piece for text in texts for piece in ("linebreak()", text)][1:])
