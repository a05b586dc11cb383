"""The interpreter: a formula's tree and the values of its names in, a value out."""

from collections.abc import Callable, Mapping, Sequence
from math import prod
from typing import Any

import numpy as np

from ..errors import ByhandError
from ..steps.step import Step
from .function_record import Function
from .functions import FUNCTIONS
from .lists import entries
from .syntax import Name, Node, Number, Word, formula
from .value import Array, Shape, UnevenBatch, Value, split_if_large
from .words import Words

Stored = str | list[Any]
"""A given as it is stored: a decimal, fraction or marked word as text, or lists of them."""

MAX_EACH = 200


class Trace(dict[int, Value]):
    """The value of each node of `tree`, by the node's `id`."""

    def __init__(self, tree: Node) -> None:
        self.tree = tree


def compute(
    node: Node,
    lookup: Callable[[str], Value],
    arithmetic: Value,
    trace: Trace | None = None,
    functions: Mapping[str, Function] = FUNCTIONS,
) -> Value:
    """Evaluate a tree. `arithmetic` is any value of the kind that constants should have."""
    # What does not exist becomes NaN or 'undefined', and is dealt with where it is read.
    with np.errstate(all="ignore"):
        return _value_of(node, lookup, arithmetic, trace, functions)


def _value_of(
    node: Node,
    lookup: Callable[[str], Value],
    arithmetic: Value,
    trace: Trace | None,
    functions: Mapping[str, Function],
) -> Value:
    if isinstance(node, Name):
        value = lookup(node.name)
    elif isinstance(node, Number):
        value = arithmetic.number(node.text)
    elif isinstance(node, Word):
        value = Words(np.array([node.text], dtype=object), arithmetic)
    else:
        scope = lookup, arithmetic, trace, functions
        arguments = [_value_of(argument, *scope) for argument in node.arguments]
        options = (
            {name: _value_of(one, *scope) for name, one in node.options} if node.options else {}
        )
        function = functions[node.function]
        if not function.takes_words and Words in map(type, (*arguments, *options.values())):
            raise ByhandError(f"'{node.function}' needs numbers, not words.")
        value = function.compute(*arguments, **options)
    if trace is not None:
        trace[id(node)] = value
    return value


def compute_step(
    step: Step,
    text: str,
    inputs: Mapping[str, Value],
    arithmetic: Value,
    traces: list[Trace] | None = None,
) -> Value:
    """Evaluate one of a step's formulas, once for each entry if the step has `each`."""

    tree = formula(text)

    def once(scope: Mapping[str, Value]) -> Value:
        if traces is not None:
            traces.append(Trace(tree))
        return compute(tree, scope.__getitem__, arithmetic, traces[-1] if traces else None)

    try:
        if step.each is None:
            return once(inputs)
        among = entries(compute(formula(step.each[1]), inputs.__getitem__, arithmetic))
        if len(among) > MAX_EACH:
            raise ByhandError(f"'each' may repeat at most {MAX_EACH} times.")
        return FUNCTIONS["list"](*(once({**inputs, step.each[0]: entry}) for entry in among))
    except ByhandError as error:
        raise ByhandError(f"in '{step.name}': {error.message}", error.place or step.place) from None


def _layout(stored: Stored) -> Shape:
    return () if isinstance(stored, str) else (len(stored), *_layout(stored[0]))


def numbers_in(given: Mapping[str, Stored]) -> int:
    return sum(prod(_layout(stored)) for stored in given.values())


def batch_texts(variants: Sequence[Mapping[str, Stored]]) -> dict[str, Array]:
    """Each given of several variants as one array of text, with the batch axis last."""
    if len(variants) > 1:
        layouts = [tuple(map(_layout, given.values())) for given in variants]
        if len(set(layouts)) > 1:
            raise UnevenBatch(layouts)
        split_if_large(numbers_in(variants[0]), len(variants))
    return {
        name: np.moveaxis(np.array([given[name] for given in variants], dtype=object), 0, -1)
        for name in variants[0]
    }
