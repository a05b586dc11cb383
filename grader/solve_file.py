"""`solve` for a file: which columns are which, and then the analysis."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from ..exercises.io.correlations import lacks_names, read_correlations
from ..exercises.io.datasets import CaseTable, Dataset, open_data
from ..exercises.io.tables import find_column
from ..solutions.analysis import (
    MAX_PREDICTORS,
    Analysis,
    Extras,
    analyse_correlations,
    analyse_data,
    analyse_eigenvalues,
    analyse_logistic,
)
from ..solutions.errors import ByhandError, listed

_EIGENVALUES = re.compile(r"eigen ?values?|λ", re.IGNORECASE)


class _Model(NamedTuple):
    response: str | None
    predictors: Sequence[str]
    factors: Sequence[str]
    weights: str | None
    logistic: bool


def solve(
    path: Path | str,
    response: str | None = None,
    predictors: Sequence[str] = (),
    extras: Extras | None = None,
    *,
    correlations: bool = False,
    cases: int | None = None,
    factors: Sequence[str] = (),
    sheet: str | None = None,
    weights: str | None = None,
    logistic: bool = False,
) -> Analysis:
    """Analyse a table of data, or of `correlations`. By default every other column predicts.

    Columns of words, and those named as `factors`, are coded against their first level.
    """
    extras = extras or Extras()
    try:
        if logistic and (response is None or weights is not None):
            raise ByhandError("a logistic fit needs a response, and takes no weights.")
        if correlations and (factors or logistic or weights is not None):
            raise ByhandError("factors, weights and logistic fits need data, not correlations.")
        named = [*predictors, *factors, *filter(None, [response, weights])]
        file = open_data(path, sheet, named, cases=not correlations)
        if not named and (column := next(filter(_EIGENVALUES.fullmatch, file.table.header), None)):
            data = file.read([column], numbers=[column])
            return _with_warnings(analyse_eigenvalues(data.columns[column], extras), data.warnings)
        if correlations:
            file = open_data(path, sheet) if lacks_names(file.table) else file
            return _from_correlations(file, response, predictors, extras, cases)
        model = _Model(response, predictors, factors, weights, logistic)
        return _from_data(file, model, extras)
    except ByhandError as error:
        raise error.at(str(path)) from None


def _with_warnings(analysis: Analysis, warnings: Sequence[str]) -> Analysis:
    return replace(analysis, warnings=[*warnings, *analysis.warnings])


def _from_data(file: CaseTable, model: _Model, extras: Extras) -> Analysis:
    def headings(*names: str | None) -> list[str]:
        return [file.table.header[file.table.column(name)] for name in names if name is not None]

    outcome, weights = headings(model.response), headings(model.weights)
    groups, chosen = headings(*model.factors), headings(*model.predictors)
    others = [] if chosen else [name for name in file.variables() if name not in outcome + weights]
    names = [name for name in others if name not in groups and file.names_the_cases(name)]
    chosen = list(dict.fromkeys([*chosen, *(n for n in others if n not in names), *groups]))
    _refuse_both_roles(outcome, chosen)
    data = file.read(
        [*chosen, *outcome, *weights],
        numbers=weights if model.logistic else outcome + weights,
        groups=groups,
    )
    columns, terms = _coded(data, chosen)
    extras = replace(extras, omit=[term for n in extras.omit for term in terms.get(n, [n])])
    if model.logistic:
        analysis = analyse_logistic(columns, _as_events(data, outcome[0]), extras)
    else:
        target = (outcome[0], data.columns[outcome[0]]) if outcome else None
        analysis = analyse_data(columns, target, extras, _weights(data, *weights))
    unused = [f"'{name}' has another word in every row, so it is no predictor." for name in names]
    return replace(
        _with_warnings(analysis, [*data.warnings, *unused]),
        cases=data.cases,
        left_out=data.left_out,
        levels={name: levels for name, levels in data.levels.items() if name in chosen},
    )


def _refuse_both_roles(response: list[str], predictors: list[str]) -> None:
    if response and response[0] in predictors:
        raise ByhandError(f"'{response[0]}' cannot be both the response and a predictor.")


def _weights(data: Dataset, name: str | None = None) -> list[str] | None:
    if name is None:
        return None
    for case, weight in zip(data.cases, data.columns[name], strict=True):
        if float(weight) <= 0:
            raise ByhandError(
                f"case {case} has the weight {weight}, and a weight must be above 0. "
                "To leave a case out, write NA for its weight."
            )
    return data.columns[name]


def _as_events(data: Dataset, name: str) -> tuple[str, list[str]]:
    """A response of two values as zeros and ones. As in R, the later value is the event."""
    cells = data.columns[name] if name in data.levels else list(map(Decimal, data.columns[name]))
    values = data.levels.get(name) or sorted(set(cells))
    if len(values) != 2:
        shown = listed(f"'{value}'" for value in values[:4]) + (
            ", among others" * (len(values) > 4)
        )
        raise ByhandError(f"a logistic response has two values, but '{name}' has {shown}.")
    title = name if values == [0, 1] else f"{name} = {values[1]}"
    return title, ["1" if cell == values[1] else "0" for cell in cells]


def _coded(
    data: Dataset, names: Sequence[str]
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The predictors as numbers, under R's names, and the names that each column became."""
    columns: dict[str, list[str]] = {}
    terms: dict[str, list[str]] = {}
    for name in names:
        cells, levels = data.columns[name], data.levels.get(name)
        if levels is None:
            coded = {name: cells}
        elif 1 < len(levels) <= MAX_PREDICTORS + 1:
            coded = {
                name + level: ["1" if cell == level else "0" for cell in cells]
                for level in levels[1:]
            }
        else:
            raise ByhandError(
                f"the values of '{name}', such as '{levels[0][:40]}', must make 2 to "
                f"{MAX_PREDICTORS + 1} groups, not {len(levels)}. "
                "Leave it out by naming the other columns with --predictors."
            )
        if clash := coded.keys() & columns.keys():
            raise ByhandError(f"a column and a group would both be called '{min(clash)}'.")
        columns |= coded
        terms[name] = list(coded)
    return columns, terms


def _from_correlations(
    file: CaseTable,
    response: str | None,
    predictors: Sequence[str],
    extras: Extras,
    cases: int | None,
) -> Analysis:
    header, rows = read_correlations(file.table)
    target = None if response is None else find_column(response, header)
    chosen = [find_column(name, header[: len(rows)]) for name in predictors]
    _refuse_both_roles([] if target is None else [header[target]], [header[at] for at in chosen])
    chosen = chosen or [column for column in range(len(rows)) if column != target]
    r_xx = [[rows[row][column] for column in chosen] for row in chosen]
    r_xy = None if target is None else (header[target], [rows[row][target] for row in chosen])
    analysis = analyse_correlations([header[at] for at in chosen], r_xx, r_xy, extras, cases)
    return _with_warnings(analysis, file.table.warnings)
