"""A set as its form shows it, and the changes that the form makes to the set's text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from ruamel.yaml.scalarstring import LiteralScalarString

from ....exercises.io.spreadsheets import number_text
from ....exercises.records import ProblemSet
from ....solutions.errors import ByhandError
from ....solutions.yamlfile.fields import Field
from .yaml_text import editable, new_document

_LATE = ("deduct", "per", "days")
_PLAIN = ("title", "instructions", "time_zone", "checks", "attempts", "solutions")
SETTINGS = (*_PLAIN, "due", *_LATE)


class SetRow(msgspec.Struct):
    """One item of `exercises`. A group has several, of which each student gets `pick`."""

    ids: list[str]
    titles: list[str]
    points: str
    pick: int = 0


def rows_of(document: Field, problem_set: ProblemSet) -> Iterator[SetRow]:
    exercises = iter(problem_set.exercises)
    for item in document.required("exercises").items():
        group = item.mapping() if isinstance(item.content, dict) and "from" in item.content else {}
        own = [next(exercises) for _ in (group["from"].items() if group else [item])]
        pick = group["pick"].whole(1, len(own)) if group else 0
        ids, titles = [e.id for e in own], [e.title for e in own]
        yield SetRow(ids, titles, number_text(own[0].points), pick)


def settings_of(document: Field, problem_set: ProblemSet) -> dict[str, str]:
    fields, schedule = document.mapping(), problem_set.schedule
    due, late = schedule.due, schedule.late
    return {
        "title": problem_set.title,
        "instructions": problem_set.instructions.strip(),
        "time_zone": schedule.time_zone,
        "checks": "" if schedule.checks is None else str(schedule.checks),
        "attempts": str(schedule.attempts) if schedule.attempts > 1 else "",
        "solutions": fields["solutions"].text() if schedule.solutions else "",
        "due": f"{due.astimezone(schedule.zone):%Y-%m-%dT%H:%M}" if due else "",
        "deduct": number_text(late.percent) if late else "",
        "per": late.per if late else "",
        "days": number_text(late.days) if late and late.days else "",
    }


def _late_rule(typed: Mapping[str, str]) -> dict[str, str]:
    if not (typed["deduct"] or typed["days"]):
        return {}
    rule = {"deduct": f"{typed['deduct'] or 0}%", "per": typed["per"], "days": typed["days"]}
    return {key: value for key, value in rule.items() if value}


def _put(document: Any, key: str, value: Any) -> None:
    if not value:
        document.pop(key, None)
    elif key in document:
        document[key] = value
    else:
        document.insert(list(document).index("exercises"), key, value)


def _keep_shares(item: Any) -> None:
    """A total takes the place of points by part, so those move to where they still count."""
    if isinstance(by_part := item.get("points"), dict):
        if isinstance(item.get("shares"), dict):
            item["shares"].update(by_part)
        else:
            item["shares"] = by_part


def _with_points(item: Any, points: str, before: str) -> Any:
    if isinstance(item, str):
        return {"use": item, "points": points} if points else item
    if "from" in item:
        for at, entry in enumerate(item["from"]):
            item["from"][at] = _with_points(entry, points, before)
        return item
    # Parts that come to nothing have no proportions.
    if float(before):
        _keep_shares(item)
    if points:
        item["points"] = points
    else:
        item.pop("points", None)
    return item


class SetChanges(msgspec.Struct):
    """`settings` and `points` are what the form holds. `up` and `remove` count rows from 0."""

    settings: dict[str, str] = {}
    points: list[str] = []
    up: int | None = None
    remove: int | None = None
    add: list[str] = []


def changed_text(
    text: str, shown: Mapping[str, str], rows: Sequence[SetRow], changes: SetChanges
) -> str:
    """Only what differs from `shown` and `rows` is written, so the rest keeps its own form."""
    document, typed = editable(text), {**shown, **changes.settings}
    for key in (key for key in (*_PLAIN, "due") if typed[key] != shown[key]):
        value = typed[key].replace("T", " ") if key == "due" else typed[key]
        _put(document, key, LiteralScalarString(f"{value}\n") if "\n" in value else value)
    if any(typed[key] != shown[key] for key in _LATE):
        _put(document, "late", _late_rule(typed))
    items = document["exercises"]
    for at, (row, points) in enumerate(zip(rows, changes.points, strict=False)):
        if points != row.points:
            items[at] = _with_points(items[at], points, row.points)
    if changes.up and changes.up in range(len(items)):
        items.insert(changes.up - 1, items.pop(changes.up))
    if changes.remove in range(len(items)):
        if len(items) == 1:
            raise ByhandError("an assignment needs an exercise; add another before this one goes.")
        del items[changes.remove]
    items.extend(changes.add)
    return new_document(document)
