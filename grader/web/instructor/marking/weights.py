"""The form that writes `gradebook.yaml`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from flask import flash, redirect, request, url_for

from .....exercises.io.files import write_file
from .....exercises.io.spreadsheets import number_text
from .....exercises.store import locked
from .....solutions.errors import ByhandError
from ....classwork.ledger import fingerprint
from ....classwork.term.course import folder_name
from ....classwork.term.totals import group_of, natural_order
from ....classwork.term.weights import (
    EVERYTHING,
    WeightedGroup,
    read_weights,
    weights_path,
    weights_text,
    written_weights,
)
from ...assignment import Served
from ...replies import page
from ...site import current_site
from ..blueprint import routes
from .deciding import refusal, typed

_SPARE_GROUPS, _MOST_GROUPS = 2, 50
_NOT_COUNTED = "Not counted"


def _assignments() -> dict[str, Served]:
    found = {folder_name(served.folder): served for served in current_site().assignments()}
    return {name: found[name] for name in sorted(found, key=natural_order)}


def _fields(every: Sequence[WeightedGroup]) -> dict[str, str]:
    """The form's fields for these groups. A field `in NAME` has the place of NAME's group."""
    groups = [group for group in every if group.name != _NOT_COUNTED or group.weight]
    fields = {"groups": str(min(len(groups) + _SPARE_GROUPS, _MOST_GROUPS))}
    for at, group in enumerate(groups):
        fields[f"name {at}"], fields[f"weight {at}"] = group.name, number_text(group.weight)
        fields[f"drop {at}"] = str(group.drop)
        if "*" in group.patterns:
            fields["later"] = str(at)
    for name, served in _assignments().items():
        group = group_of(every, name, served.edition().assignment.problem_set.id)
        fields[f"in {name}"] = str(groups.index(group)) if group and group in groups else ""
    return fields


def _count(fields: Mapping[str, str]) -> int:
    return next((n for n in range(_MOST_GROUPS + 1) if str(n) == fields.get("groups")), 0)


def _typed_groups() -> list[WeightedGroup]:
    groups: list[WeightedGroup] = []
    chosen = {name: request.form.get(f"in {name}") for name in _assignments()}
    chosen["*"] = request.form.get("later")
    for at in range(_count(request.form)):
        members = tuple(name for name, own in chosen.items() if own == str(at))
        if not (name := typed(f"name {at}")) and not members:
            continue
        weight = typed(f"weight {at}").removesuffix("%").strip().replace(",", ".")
        if not name or name in (_NOT_COUNTED, *(group.name for group in groups)):
            raise ByhandError(f"group {at + 1} needs a name of its own.")
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", weight):
            raise ByhandError(f"'{name}' needs a weight, such as 40.")
        if not re.fullmatch(r"[0-9]{1,2}", drop := typed(f"drop {at}") or "0"):
            raise ByhandError(f"say how many to drop from '{name}' as a whole number.")
        groups.append(WeightedGroup(name, float(weight), int(drop), members))
    if chosen["*"] and any(own == "" for own in chosen.values()):
        # The group for later assignments takes every one that no other group names.
        left_out = tuple(name for name, own in chosen.items() if own == "")
        groups.append(WeightedGroup(_NOT_COUNTED, 0, 0, left_out))
    if not any(group.weight and group.patterns for group in groups):
        raise ByhandError("put an assignment in a group whose weight is above 0.")
    return groups


def _weights_page(fields: Mapping[str, str] | None = None, problem: str = "") -> str:
    text = weights_text(course := current_site().folder)
    if fields is None:
        try:
            fields = _fields(read_weights(text, weights_path(course).name))
        except ByhandError as error:
            fields, problem = _fields([EVERYTHING]), f"{error} Saving here replaces that file."
    sets = {name: own.edition().assignment.problem_set for name, own in _assignments().items()}
    return page(
        "instructor/marking/weights",
        fields=fields,
        count=_count(fields),
        sets=sets,
        seen=fingerprint(text),
        problem=problem,
    )


@routes.get("/gradebook/weights")
def weights() -> str:
    return _weights_page()


@routes.post("/gradebook/weights")
def save_weights() -> Any:
    course = current_site().folder
    try:
        text = written_weights(_typed_groups())
        read_weights(text, "")
    except ByhandError as error:
        words, status = refusal(error)
        return _weights_page(request.form, words), status
    with locked(course, "weights"):
        if request.form.get("seen") != fingerprint(weights_text(course)):
            problem = "The weights were changed elsewhere just now. Save again to replace them."
            return _weights_page(request.form, problem), 409
        write_file(weights_path(course), text, durable=True)
    flash("The weights are saved.")
    return redirect(url_for(".gradebook"), 303)
