"""The functions that sum data up: their centre, spread and quantiles, and a logistic fit."""

import operator

from ..errors import ByhandError
from . import lists, matrices
from .number_functions import NUMBER_FUNCTIONS
from .value import Value, describe


def mean(values: Value) -> Value:
    return lists.total(values) / lists.length(values)


def standard_deviation(values: Value) -> Value:
    values = values.shared()
    squares = (values - mean(values)) ** values.count(2)
    return NUMBER_FUNCTIONS["sqrt"](lists.total(squares) / (lists.length(values) - values.count(1)))


def quantile(values: Value, probability: Value) -> Value:
    """The sorted values are spread evenly from 0 to 1 and joined by lines, as in R's default."""
    if len(lists.needs_list(values).shape) == 2:
        return matrices.transpose(lists.by_column(lambda line: quantile(line, probability), values))
    values, one, zero = values.shared(), values.count(1), values.count(0)
    place = (one + (lists.length(values) - one) * probability).shared()
    below = NUMBER_FUNCTIONS["floor"](place)
    above = below + below.compared(operator.lt, lists.length(values))
    order = lists.order(values)
    places = below, above, lists.length(values)
    low, high, last = (lists.index(values, lists.index(order, at)) for at in places)
    outside = probability.compared(operator.lt, zero) + probability.compared(operator.gt, one)
    # The last term is 0, unless some value is undefined and so comes last in the order.
    between = low + (place - below) * (high - low) + zero * last
    return between.voided(outside, "a quantile's probability must lie between 0 and 1")


def logistic_fit(design: Value, y: Value) -> Value:
    if len(design.shape) != 2 or y.shape != design.shape[:1]:
        raise ByhandError(
            "logistic_fit needs a matrix with a row for each case, such as columns(1, x), and a "
            f"list as long, not {describe(design.shape)} and {describe(y.shape)}."
        )
    if design.shape[1] > matrices.MAX_ORDER:
        raise ByhandError(f"a logistic fit may have at most {matrices.MAX_ORDER} coefficients.")
    return design.logistic_fit(y)
