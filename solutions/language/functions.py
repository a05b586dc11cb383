"""Every function and operator that a formula may use, each as one record."""

import inspect
import operator
from collections.abc import Callable, Mapping
from functools import cache, partial, reduce

import numpy as np

from ..errors import ByhandError, suggestion
from . import groups, lists, matrices, summaries
from .function_record import Function
from .number_functions import F_QUANTILE, NUMBER_FUNCTIONS
from .syntax import PRECEDENCE, Call, Node, is_name, walk
from .value import Value, joint_shape
from .words import Words, check_alike


def _compare(test: Callable[..., bool], left: Value, right: Value) -> Value:
    check_alike(left, right)
    return left.compared(test, right)


def _true(value: Value) -> Value:
    """A number as a condition. Comparing with a half keeps a doubtful condition doubtful."""
    return FUNCTIONS["abs"](value).compared(operator.gt, value.number("0.5"))


def _not(value: Value) -> Value:
    return value.count(1) - _true(value)


def _and(left: Value, right: Value) -> Value:
    return _true(left) * _true(right)


def _or(left: Value, right: Value) -> Value:
    return _not(_not(left) * _not(right))


def _any(value: Value) -> Value:
    return _true(reduce(lambda cells, _: cells.total(), value.shape, _true(value)))


def _where(condition: Value, then: Value, otherwise: Value) -> Value:
    check_alike(then, otherwise)
    check_alike(condition, condition.count(0))
    if isinstance(then, Words):
        joint_shape(condition, then, otherwise)
        return then.where(np.abs(condition.floats()) > 0.5, otherwise)
    # Adding `blank` gives both branches one shape, and makes them undefined where the condition is.
    nothing = condition * condition.count(0)
    blank = nothing + then.wholes(np.zeros((*joint_shape(condition, then, otherwise), 1)))
    return (then + blank).where(np.abs(condition.floats()) > 0.5, otherwise + blank)


def _t_tail(t: Value, df: Value) -> Value:
    """P(T > t), from the two tails that F gives together."""
    one, half = t.count(1), t.number("0.5")
    both = FUNCTIONS["f_tail"](t * t, one, df)
    return _where(t.compared(operator.ge, t.count(0)), half * both, one - half * both)


def _t_quantile(probability: Value, df: Value) -> Value:
    middle = probability + probability - df.count(1)
    square = FUNCTIONS["abs"](middle).applied(F_QUANTILE, df.count(1), df)
    return (FUNCTIONS["sign"](middle) * FUNCTIONS["sqrt"](square)).from_table(3)


_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}

_of_any = partial(Function, takes_words=True)
_PRODUCT, _POWER = PRECEDENCE["*"], PRECEDENCE["^"]

FUNCTIONS: dict[str, Function] = {
    "+": Function(operator.add, worked="by_cell"),
    "-": Function(operator.sub, worked="by_cell"),
    "*": Function(operator.mul, worked="by_cell"),
    "/": Function(operator.truediv, worked="by_cell"),
    "^": Function(operator.pow, worked="by_cell"),
    "@": Function(matrices.multiply),
    "negate": Function(lambda value: -value, worked="by_cell"),
    **{symbol: _of_any(partial(_compare, test)) for symbol, test in _TESTS.items()},
    "and": Function(_and),
    "or": Function(_or),
    "not": Function(_not),
    "list": _of_any(lists.make_list),
    "index": _of_any(lists.index, worked="read_off"),
    **NUMBER_FUNCTIONS,
    "where": _of_any(_where),
    "any": Function(_any),
    "all": Function(lambda value: _not(_any(_not(value)))),
    "len": _of_any(lists.length, worked="read_off"),
    "sum": Function(lists.total),
    "mean": Function(summaries.mean),
    "sd": Function(summaries.standard_deviation),
    "median": Function(lambda values: summaries.quantile(values, values.number("0.5"))),
    "quantile": Function(summaries.quantile, r"Q_{{{1}}}\left({0}\right)"),
    "logistic_fit": Function(
        summaries.logistic_fit, r"\text{{logistic fit of }}{b1}\text{{ on }}{b0}", 0, "read_off"
    ),
    "row_sums": Function(lambda matrix: lists.total(matrices.transpose(matrix))),
    "max": Function(partial(lists.extreme, 1)),
    "min": Function(partial(lists.extreme, -1)),
    "argmax": Function(lists.argmax),
    "order": _of_any(lists.order),
    "sort": _of_any(lambda values: lists.index(values, lists.order(values))),
    "seq": Function(lists.sequence, worked="read_off"),
    "ones": Function(lists.ones, worked="read_off"),
    "join": _of_any(lists.join),
    "without": _of_any(lists.without),
    "columns": Function(lists.columns),
    "column": _of_any(
        lambda matrix, position: lists.index(matrices.transpose(matrix), position),
        worked="read_off",
    ),
    "per_row": _of_any(lists.per_row, "{b0}"),
    "transpose": _of_any(matrices.transpose, "{{{b0}}}'", _POWER),
    "outer": Function(matrices.outer, r"{b0}\,{{{b1}}}'", _PRODUCT),
    "identity": Function(matrices.identity, "I", worked="read_off"),
    "diag": Function(matrices.diagonal),
    "trace": Function(
        lambda matrix: lists.total(matrices.diagonal(matrix)),
        r"\operatorname{{tr}}\left({0}\right)",
    ),
    "det": Function(matrices.determinant),
    "adjugate": Function(matrices.adjugate),
    "inv": Function(matrices.inverse, "{{{b0}}}^{{-1}}", _POWER),
    "solve": Function(matrices.solve, r"{{{b0}}}^{{-1}}\,{b1}", _PRODUCT),
    "eigenvalues": Function(matrices.eigenvalues),
    "eigenvectors": Function(matrices.eigenvectors),
    "levels": _of_any(groups.levels, worked="read_off"),
    "indicators": _of_any(groups.indicators, worked="read_off"),
    "dummies": _of_any(groups.dummies, worked="read_off"),
    "effects": _of_any(groups.effects, worked="read_off"),
    "group_sizes": _of_any(groups.group_sizes, r"\text{{cases in each group}}", worked="read_off"),
    "group_sums": _of_any(groups.group_sums, r"\sum_{{\text{{group}}}} {b0}", _PRODUCT, "read_off"),
    "group_means": _of_any(groups.group_means, r"\text{{group means of }}{b0}", worked="read_off"),
    "repeat": _of_any(groups.repeat, worked="read_off"),
    "capital": _of_any(groups.capital, worked="read_off"),
    "t_tail": Function(_t_tail, r"P\left(T_{{{1}}} > {0}\right)"),
    "t_quantile": Function(_t_quantile, r"t_{{{0};\,{1}}}"),
}


_signature = cache(inspect.signature)


def check_calls(tree: Node, functions: Mapping[str, Function] = FUNCTIONS) -> None:
    """Refuse an unknown function, or one given the wrong arguments, before anything is run."""
    for node in walk(tree):
        if not isinstance(node, Call) or (
            node.function in PRECEDENCE and not is_name(node.function)
        ):
            continue
        if node.function not in functions:
            advice = suggestion(node.function, filter(str.isidentifier, functions))
            advice = advice or " To multiply, write '*' before the bracket."
            raise ByhandError(f"there is no function '{node.function}' here.{advice}")
        signature = _signature(functions[node.function].compute)
        try:
            signature.bind(*node.arguments, **dict(node.options))
        except TypeError as error:
            usage = ", ".join(signature.parameters)
            raise ByhandError(f"{node.function}({usage}): {error}.") from None
