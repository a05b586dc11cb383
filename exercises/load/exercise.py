"""Reading an exercise file, with the changes that a set asks for."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...solutions.errors import ByhandError, suggestion
from ...solutions.language.syntax import names_in
from ...solutions.rounding.bands import MAX_DECIMALS, Precision
from ...solutions.steps.formula_sheets import sheet_steps
from ...solutions.steps.graph import Graph, Uncomputable, resolve, upstream
from ...solutions.steps.meaning import with_kinds
from ...solutions.steps.step import Step, read_step
from ...solutions.worked.notation import symbol_of
from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.wording import InTurn, Reword, reworded
from ..plots.declaration import read_plot
from ..plots.record import Plot
from ..records import Exercise, Part, Recipe
from .parts import read_parts
from .recipe import drawn_names, read_recipe
from .text import names_held, names_used, plots_shown, wording_of

EXERCISE_KEYS = {
    "id": "What answers files call the exercise. By default, the file's name.",
    "title": "The heading.",
    "source": "Where the exercise comes from; printed under it.",
    "week": "The week of the course under which the library lists it.",
    "notation": "'byhand' says that this file writes symbols as the formula sheets do, so that a "
    "set's notation can change them.",
    "uses": "Formula sheets to bring in.",
    "data": "A table in this file's folder. Its columns become hidden values for 'given'.",
    "stories": "Settings with the same names, whose words and numbers go together. One is drawn.",
    "draw": "Hidden values that only 'given' may use.",
    "given": "The values that are drawn, in order, and printed.",
    "require": "Conditions that a draw must meet.",
    "assume": "Conditions, as 'that' and 'say', that even fixed data must meet.",
    "text": "The problem, in Markdown, with $LaTeX$ and {{ values }}.",
    "steps": "The steps of the calculation.",
    "plots": "Plots by name. {{ plot(name) }} places one; any other follows the text.",
    "ask": "The parts, in order.",
    "conclusion": "A closing paragraph for the worked solution.",
    "decimals": "How many decimals students carry. It rises if the data need more.",
    "by": "hand, or software if intermediate results are not rounded.",
}


def check_id(text: str, field: Field) -> str:
    if not re.fullmatch(r"\w[\w .()+-]{0,59}", text):
        raise field.error(f"'{text}' cannot be an id; set 'id' to letters, digits and hyphens.")
    return text


def read_exercise(
    document: Field,
    default_id: str,
    folder: Path | None = None,
    changes: Mapping[str, Field] | None = None,
    leader: Exercise | None = None,
    reword: Reword | None = None,
    translate: Reword | None = None,
) -> Exercise:
    """`changes` are a set's entry for the exercise, and `leader` the one whose data it shares.

    `reword` puts byhand's own texts in the set's notation. An author's file may already be in it,
    and is left alone unless it says that it is in byhand's. `translate` comes first, for all.
    """
    if translate:
        document = reworded(document, translate)
        changes = reworded(Field(dict(changes or {}), "", 0), translate).mapping()
    stated = document.mapping(EXERCISE_KEYS).get("notation")
    is_ours = bool(stated and stated.one_of(("byhand",))) or folder is None
    if is_ours and reword:
        document = reworded(document, reword)
    own, changes = document.mapping(EXERCISE_KEYS), changes or {}
    fields = {**own, **{key: changes[key] for key in changes if key not in ("given", "data")}}

    def text(key: str) -> str:
        return fields[key].text().strip() if key in fields else ""

    for_sheets = InTurn(translate, reword) if translate and reword else translate or reword
    inherited = _sheet_steps(fields["uses"], for_sheets) if "uses" in fields else {}
    recipe, drawn = read_recipe(own, inherited, folder, changes, leader)
    steps, givens = {**inherited, **drawn}, recipe.given
    written = fields["steps"].mapping() if "steps" in fields else {}
    for name, field in written.items():
        steps[name] = read_step(field, steps.get(name))
    asks = changes["ask"] if "ask" in changes else document.required("ask")
    points = [changes[key] for key in ("shares", "points") if key in changes]
    parts, asked_at = read_parts(asks, steps, givens, points, own.get("ask"))
    _check_names(steps, written, inherited, recipe)
    software = "by" in fields and fields["by"].one_of(("hand", "software")) == "software"
    if software:
        # A program makes no slips on the way, and its working is not worth reading.
        shown = {*written, *(part.name for part in parts)}
        steps |= {n: replace(steps[n], mistakes=(), quiet=True) for n in steps.keys() - shown}
    plots = _read_plots(own, fields, folder)
    mentions = [*asked_at, *_mentions(fields, recipe, parts, asks, plots)]
    graph = _resolved(steps, givens, mentions)
    # Which steps are kept is known only now, and their own wording may mention further ones.
    worded = [(text, step.place) for step in graph.values() for text in wording_of(step)]
    worded += [(part.hint, asks.place) for part in parts]
    if more := [(name, place) for text, place in worded for name in names_held(text, steps)]:
        graph = _resolved(steps, givens, [*mentions, *more])
    graph = with_kinds(graph)
    if reword:
        graph = {
            n: _in_notation(s, reword) if is_ours or n in inherited else s for n, s in graph.items()
        }
    _check_choices_are_last(graph, asked_at)
    return Exercise(
        id=check_id(text("id") or default_id, fields.get("id", document)),
        title=text("title") or document.required("title").text(),
        text=text("text"),
        steps=tuple(graph.values()),
        parts=parts,
        recipe=_without_fixed_requirements(recipe, graph),
        precision=Precision(
            decimals=fields["decimals"].whole(2, MAX_DECIMALS) if "decimals" in fields else 4,
            software=software,
            wholes_in_full=True,
        ),
        plots=plots,
        conclusion=text("conclusion"),
        source=text("source"),
        place=changes["use"].place if "use" in changes else document.place,
    )


def _read_plots(
    own: Mapping[str, Field], fields: Mapping[str, Field], folder: Path | None
) -> dict[str, Plot]:
    """`own` are the exercise's fields, and `fields` the same after a set's changes."""
    declared = fields["plots"].mapping() if "plots" in fields else {}
    plots = {name: read_plot(field, folder) for name, field in declared.items()}
    if "conclusion" not in own or own["conclusion"] is fields["conclusion"]:
        return plots
    # A plot that no text places goes on the sheet, where one meant for the solution must not.
    texts = (fields[key].text() for key in ("text", "conclusion") if key in fields)
    spoilers = set(plots_shown(own["conclusion"].text())).difference(*map(plots_shown, texts))
    return {name: plot for name, plot in plots.items() if name not in spoilers}


def _in_notation(step: Step, reword: Reword) -> Step:
    """A step named `b_1` or `k` has a symbol without stating one, and that changes too."""
    if step.symbol or not re.fullmatch(r"k|b_?[0-9]+", step.name):
        return step
    return replace(step, symbol=reword(symbol_of(step.name).latex, ("symbol",)))


def _sheet_steps(uses: Field, reword: Reword | None) -> dict[str, Step]:
    try:
        return sheet_steps(*(item.text() for item in uses.items()), reword=reword)
    except ByhandError as error:
        raise error.at(uses.place) from None


def _mentions(
    fields: Mapping[str, Field],
    recipe: Recipe,
    parts: Iterable[Part],
    asks: Field,
    plots: Mapping[str, Plot],
) -> Iterable[tuple[str, str]]:
    """The names that texts and conditions use, each with its place."""
    texts = [(fields[key].text(), fields[key]) for key in ("text", "conclusion") if key in fields]
    texts += [(part.label, asks) for part in parts]
    yield from ((name, asks.place) for part in parts for name in part.values_used)
    texts += [(part.answer, asks) for part in parts if part.mode == "manual"]
    for name, plot in plots.items():
        field = fields["plots"].mapping()[name]
        texts += [(text, field) for text in plot.texts]
        yield from ((used, field.place) for text in plot.formulas for used in names_in(text))
    for text, field in texts:
        try:
            for name in plots_shown(text):
                if name not in plots:
                    raise ByhandError(f"there is no plot '{name}'.{suggestion(name, plots)}")
            yield from ((name, field.place) for name in names_used(text))
        except ByhandError as error:
            raise error.at(field.place) from None
    for condition in (*recipe.assume, *recipe.require):
        yield from ((name, condition.place) for name in names_in(condition.formula))


def _formulas(step: Step) -> dict[str, str]:
    """Each formula of a step, with its place."""
    remarks = {remark.formula: remark.place for remark in (*step.mistakes, *step.undefined)}
    return dict.fromkeys(step.formulas, step.place) | remarks


def _check_names(
    steps: Mapping[str, Step],
    written: Mapping[str, Field],
    inherited: Mapping[str, Step],
    recipe: Recipe,
) -> None:
    """A sheet's formula may lack inputs and drop out. In an author's own, that is a typing slip."""
    for name, field in written.items():
        from_sheet = _formulas(inherited[name]) if name in inherited else {}
        for text, place in _formulas(steps[name]).items():
            place = place if place.startswith(field.source) else field.place
            for needed in () if text in from_sheet else steps[name].inputs(text):
                if needed in recipe.hidden and needed not in steps:
                    advice = "To use it here, make it a given with 'show: false'."
                    raise ByhandError(
                        f"'{needed}' is hidden, so only 'given' may use it. {advice}", place
                    )
                if needed not in steps:
                    raise ByhandError(f"unknown name '{needed}'.{suggestion(needed, steps)}", place)


def _resolved(
    steps: Mapping[str, Step],
    givens: Collection[str],
    mentions: Iterable[tuple[str, str]],
) -> Graph:
    places: dict[str, str] = {}
    for name, place in mentions:
        if name not in steps:
            raise ByhandError(f"unknown name '{name}'.{suggestion(name, steps)}", place)
        places.setdefault(name, place)
    try:
        return resolve(steps, givens, list(places))
    except Uncomputable as error:
        raise error.at(places[error.name]) from None
    except ByhandError as error:
        raise error.at(next(iter(places.values()), "")) from None


def _check_choices_are_last(graph: Graph, asked_at: Sequence[tuple[str, str]]) -> None:
    """A sheet carries the steps to its numbers, which would then give the choice away."""
    choices = {name for name, _ in asked_at if graph[name].kind in ("choice", "words")}
    for name, place in asked_at:
        if name not in choices and (used := upstream(graph, [name]) & choices):
            message = (
                f"'{name}' is computed from the choice '{min(used)}'; "
                "give the condition a step of its own."
            )
            raise ByhandError(message, place)


def _without_fixed_requirements(recipe: Recipe, graph: Graph) -> Recipe:
    """A condition on values that are all fixed, or taken from another exercise, is skipped."""
    drawn = drawn_names(recipe)

    def is_open(text: str) -> bool:
        names = names_in(text)
        return not drawn.isdisjoint(upstream(graph, names, main_only=True).union(names))

    return replace(recipe, require=tuple(rule for rule in recipe.require if is_open(rule.formula)))
