"""Reading how an exercise's data are drawn: from `data`, `stories`, `draw` and `given`."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from msgspec.structs import replace

from ...solutions.errors import ByhandError, listed, suggestion
from ...solutions.language.syntax import formula, names_in
from ...solutions.steps.meaning import gives_words
from ...solutions.steps.step import (
    STEP_KEYS,
    Remark,
    Step,
    check_name,
    read_formula,
    read_remarks,
    read_step,
)
from ...solutions.yamlfile.fields import Field
from ..records import Exercise, Recipe
from ..variants.attempt import rolls_dice
from ..variants.random_functions import RECIPE_FUNCTIONS
from .own_files import table_columns
from .stories import STORY, read_stories, with_words
from .text import names_used

GIVEN_KEYS = {key: STEP_KEYS[key] for key in ("formula", "label", "symbol", "rows", "columns")}
GIVEN_KEYS["show"] = "false leaves it off the sheet, unless the text prints it."
ASSUME_KEYS = {"that": "The condition.", "say": "What is wrong with data that do not meet it."}
MAX_VALUES = 100


def read_recipe(
    fields: Mapping[str, Field],
    sheet: Mapping[str, Step],
    folder: Path | None,
    changes: Mapping[str, Field],
    leader: Exercise | None,
) -> tuple[Recipe, dict[str, Step]]:
    """The recipe, and a step for each given and for each name in the stories.

    `changes` are a set's entry for the exercise, and `leader` the one whose data it shares.
    """
    values = _Values(fields, sheet, folder, changes.get("given"))
    story, count, places = values.story, values.stories, values.places
    is_words = _words_among(values.given | values.hidden)
    inherited = _shared(values.given, leader, count) if leader else ()
    settled = values.settled(inherited, changes.get("given"), is_words)
    # A set's own numbers or words may not suit every story, so they go with the first.
    is_first = story and (settled or _tells_no_story(changes.get("text"), story))
    given = values.given | ({STORY: "1"} if is_first else {}) | settled
    needed = set().union(*values.hidden_uses(given).values())
    assume = read_remarks(fields["assume"], ASSUME_KEYS) if "assume" in fields else ()
    if story and STORY in settled:
        exists = f"any({STORY} == seq({count}))"
        assume = (Remark(exists, f"'{STORY}' must be from 1 to {count}", places[STORY]), *assume)
    recipe = Recipe(
        given=given,
        hidden={name: text for name, text in values.hidden.items() if name in needed},
        require=tuple(map(_requirement, fields["require"].items() if "require" in fields else ())),
        assume=assume,
        leader=leader.id if leader else "",
        inherited=inherited,
        places=places,
        warnings=tuple(values.warnings),
        stories=count,
    )
    steps = {n: replace(s, kind="words") if is_words(n) else s for n, s in values.steps.items()}
    told = {n: Step(n, (text,), quiet=True, place=places[n]) for n, text in story.items()}
    return recipe, steps | told


class _Values:
    """The formulas of the `given` and `hidden` values, and a step for each given.

    A data table's columns are read only if the exercise or the `fixed` givens of a set name them.
    """

    def __init__(
        self,
        fields: Mapping[str, Field],
        sheet: Mapping[str, Step],
        folder: Path | None,
        fixed: Field | None,
    ) -> None:
        self.story, self.stories = (
            read_stories(fields["stories"]) if "stories" in fields else ({}, 0)
        )
        self.places = {n: fields["stories"].place for n in (*self.story, STORY) if self.story}
        draw, given = (fields[key].mapping() if key in fields else {} for key in ("draw", "given"))
        self.hidden, self.columns, self.warnings = dict(self.story), [], []
        if "data" in fields:
            written = (own for own in (fixed, fields.get("draw"), fields.get("given")) if own)
            words = re.findall(r"\w+", " ".join(str(own.plain()) for own in written))
            used = set(words).difference(draw, given)
            columns, self.columns, self.warnings = table_columns(fields["data"], folder, used)
            self.hidden |= columns
        self.known = {*self.story, *self.columns, *draw, *given, STORY}
        choose = Step(STORY, (f"integer(1, {self.stories})",), kind="count", show=False)
        self.steps = {STORY: choose} if self.story else {}
        for name, field in draw.items():
            self._add_hidden(name, field)
        for name, field in given.items():
            self._add_given(name, field, sheet.get(name))
        self.given = {name: step.routes[0] for name, step in self.steps.items()}
        self._uses = self.hidden_uses(self.given)

    def _add_hidden(self, name: str, field: Field) -> None:
        check_name(name, field)
        if name in self.story:
            raise field.error(f"'{name}' is also a name in the stories.")
        self.hidden[name] = read_formula(with_words(field, self.known), RECIPE_FUNCTIONS)
        self.places[name] = field.place

    def _add_given(self, name: str, field: Field, base: Step | None) -> None:
        if name in self.hidden or name in self.steps:
            raise field.error(f"'{name}' is also the name of a hidden value.")
        if len(self.steps) + len(self.hidden) - len(self.story) > MAX_VALUES:
            raise field.error(f"at most {MAX_VALUES} values can be drawn.")
        self.steps[name] = _read_given(with_words(field, self.known), base)
        self.places[name] = field.place

    def settled(
        self, inherited: Collection[str], fixed: Field | None, is_words: Callable[[str], bool]
    ) -> dict[str, str]:
        """The formulas that replace some givens, whose steps and places change with them."""
        settled = dict.fromkeys(inherited, "0")
        for name, field in (fixed.mapping(self.given) if fixed else {}).items():
            if name in settled:
                raise field.error(f"'{name}' comes from the exercise whose data are shared.")
            field = with_words(field, self.known, replaces_words=is_words(name))
            self.steps[name] = _read_given(field, self.steps[name])
            settled[name], self.places[name] = self.steps[name].routes[0], field.place
        uses = {name: own.difference(self.story) for name, own in self._uses.items()}
        _check_all_or_none(uses, settled, fixed.place if fixed else "")
        return settled

    def hidden_uses(self, given: Mapping[str, str]) -> dict[str, set[str]]:
        """The hidden values behind each given. A formula may use only what is drawn before it."""
        hidden, uses = self.hidden, {}
        order = {name: position for position, name in enumerate(hidden)}

        def follow(name: str, text: str, found: set[str]) -> None:
            for needed in names_in(text):
                if needed in hidden and order[needed] < order.get(name, len(order)):
                    if needed not in found:
                        found.add(needed)
                        follow(needed, hidden[needed], found)
                elif (needed in given and needed not in uses) or needed in hidden:
                    raise ByhandError(f"'{needed}' is used before it is drawn.", self.places[name])
                elif needed not in given:
                    advice = suggestion(needed, [*given, *hidden, *self.columns])
                    raise ByhandError(f"unknown name '{needed}'.{advice}", self.places[name])

        for name, text in given.items():
            follow(name, text, found := set())
            uses[name] = found
        return uses


def _tells_no_story(text: Field | None, story: Collection[str]) -> bool:
    """Whether a set gives the exercise another text, which prints nothing of the stories."""
    if text is None or not text.text().strip():
        return False
    try:
        return set(names_used(text.text())).isdisjoint(story)
    except ByhandError as error:
        raise error.at(text.place) from None


def _shared(given: Mapping[str, str], leader: Exercise, count: int) -> tuple[str, ...]:
    """The givens of the same names. The story goes with them if both have as many stories."""
    names = tuple(
        name for name in given if name in leader.recipe.given and not (count and name == STORY)
    )
    return (STORY, *names) if names and count and count == leader.recipe.stories else names


def _words_among(formulas: Mapping[str, str]) -> Callable[[str], bool]:
    def is_words(name: str) -> bool:
        return name in formulas and gives_words(formula(formulas[name]), is_words)

    return is_words


def _read_given(field: Field, base: Step | None) -> Step:
    if isinstance(field.content, dict):
        field.mapping(GIVEN_KEYS)
        field.required("formula")
    return read_step(field, base, RECIPE_FUNCTIONS, GIVEN_KEYS)


def _requirement(field: Field) -> Remark:
    text = read_formula(field)
    return Remark(text, f"the requirement '{text}' fails", field.place)


def _check_all_or_none(uses: Mapping[str, set[str]], settled: Collection[str], place: str) -> None:
    for name in settled:
        if loose := [other for other in uses if other not in settled and uses[other] & uses[name]]:
            names = listed(f"'{other}'" for other in loose)
            raise ByhandError(f"'{name}' is drawn together with {names}; fix all or none.", place)


def drawn_names(recipe: Recipe) -> set[str]:
    """The givens that this exercise's own dice can change."""
    formulas = {**recipe.hidden, **recipe.given}
    drawn = {name for name, text in formulas.items() if rolls_dice(text)}
    while more := {n for n, text in formulas.items() if drawn.intersection(names_in(text))} - drawn:
        drawn |= more
    return drawn.intersection(recipe.given)
