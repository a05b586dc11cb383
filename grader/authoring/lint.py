"""`lint`: everything that would go wrong with an exercise or set, before a class meets it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from ...exercises.load.problem_set import Source, find_source, is_set, load_set
from ...exercises.records import Exercise, Given, ProblemSet
from ...exercises.variants.calibration import prepared
from ...solutions.errors import ByhandError
from ...solutions.translation import ENGLISH
from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.parser import read_document
from .drawn_checks import print_pages, refused_keys, stray_routes, too_few_variants, unfair_marking
from .findings import Finding, Kind, Measures, Report
from .guessing import guessable, skewed
from .leaks import leaks
from .measures import measures
from .origins import Origin, entries, origin_of
from .static_checks import misprints, unused
from .survey import Survey
from .trial import Trial

DRAWS = 1000


def lint(name: str | Path, draws: int = DRAWS) -> Report:
    """Check a file or library id. The same file always gives the same report."""
    try:
        source = find_source(str(name), Path())
    except ByhandError as error:
        return Report(str(name), [Finding.of("unreadable", error, str(name))], [])
    linter = _Linter(source, draws)
    with linter.noting("file", source.name):
        linter.run(name)
    return Report(str(name), list(dict.fromkeys(linter.findings)), linter.measures, linter.notes)


class _Linter:
    def __init__(self, source: Source, draws: int) -> None:
        self.source, self.draws = source, draws
        self.findings: list[Finding] = []
        self.measures: list[Measures] = []
        self.notes: list[str] = []

    @contextmanager
    def noting(self, kind: Kind, place: str, origin: Origin | None = None) -> Iterator[None]:
        """An error ends this check alone, and becomes a finding."""
        try:
            yield
        except ByhandError as error:
            if origin and error.place == origin.document.place:
                # The error is about the exercise as a whole, and a nearer line is known here.
                place = origin.place_quoted_by(error.message) or place
            else:
                place = error.place or place
            self.findings.append(Finding(kind, place, error.message))
        except Exception as error:
            # Even a fault of ours on one file must not keep the others from being checked.
            if os.environ.get("BYHAND_DEBUG"):
                raise
            message = f"byhand itself fails on this ({type(error).__name__}); please report it."
            self.findings.append(Finding(kind, place, message))

    def run(self, name: str | Path) -> None:
        document = read_document(self.source.text, self.source.name)
        origins = self.origins(document)
        problem_set = load_set(name)
        if problem_set.language != ENGLISH:
            from .translating import still_in_english

            self.notes += still_in_english(str(name))
        pairs = list(zip(problem_set.exercises, origins, strict=True))
        misprinted = [*misprints(document, problem_set.exercises)] if is_set(document) else []
        for exercise, origin in pairs:
            with self.noting("file", origin.document.place):
                uses = [other for other, its in pairs if its.source == origin.source]
                self.findings += unused(origin, uses)
            misprinted += misprints(origin.document, (exercise,))
        self.findings += misprinted
        ready = self.drawable(problem_set, origins)
        exercises = [exercise for exercise, _ in ready]
        drawn: dict[str, list[Given]] = {}
        for exercise, origin in ready:
            if exercise.recipe.leader and exercise.recipe.leader not in drawn:
                continue
            with self.noting("data", origin.place("given"), origin):
                survey = Survey(exercise, self.draws, drawn.get(exercise.recipe.leader), exercises)
                drawn[exercise.id] = survey.drawn
                trial = Trial(problem_set, origin, survey)
                with self.noting("page", origin.place("text"), origin):
                    self.try_out(trial, with_pages=not misprinted)
                    self.findings += skewed(trial)
                    self.measures.append(measures(trial))

    def origins(self, document: Field) -> list[Origin]:
        """Each exercise is read alone first, so that one bad file in a set hides no other."""
        found = [] if is_set(document) else [Origin(self.source, document)]
        for entry in entries(document) if is_set(document) else ():
            with self.noting("file", entry.place):
                found.append(origin_of(entry, self.source.folder))
        for origin in found:
            if isinstance(origin.document.content, dict) and "ask" in origin.document.content:
                with self.noting("file", origin.document.place):
                    origin.alone()
        return found

    def drawable(
        self, problem_set: ProblemSet, origins: Sequence[Origin]
    ) -> list[tuple[Exercise, Origin]]:
        """Each exercise is prepared with only those whose data it shares, so it fails alone."""
        lines: dict[str, tuple[Exercise, ...]] = {"": ()}
        ready = []
        for exercise, origin in zip(problem_set.exercises, origins, strict=True):
            if exercise.recipe.leader in lines:
                line = (*lines[exercise.recipe.leader], exercise)
                with self.noting("data", origin.place("given"), origin):
                    ready.append(
                        (prepared(replace(problem_set, exercises=line)).exercises[-1], origin)
                    )
                    lines[exercise.id] = line
        return ready

    def try_out(self, trial: Trial, *, with_pages: bool) -> None:
        self.findings += [*unfair_marking(trial), *too_few_variants(trial)]
        self.findings += [*stray_routes(trial), *refused_keys(trial)]
        # A part that is marked too loosely is easy to guess for that reason, which is said already.
        said = {finding.place for finding in self.findings}
        self.findings += [finding for finding in guessable(trial) if finding.place not in said]
        self.findings += leaks(trial)
        if with_pages:
            print_pages(trial)
