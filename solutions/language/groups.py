"""The functions of a list that says which group each case is in, by words or by numbers."""

import operator

import numpy as np

from ..errors import ByhandError
from . import lists, matrices
from .value import UnevenBatch, Value, in_every_cell
from .words import Words, check_alike


def levels(groups: Value) -> Value:
    """The distinct entries, in alphabetical or numerical order."""
    if len(groups.shape) != 1:
        raise ByhandError("the groups must be a list, with an entry for each case.")
    firsts = [np.unique(own, return_index=True)[1] for own in groups.floats().T]
    if len(set(counts := list(map(len, firsts)))) > 1:
        raise UnevenBatch(counts)
    return lists.index(groups, groups.wholes(np.array(firsts).T + 1))


def indicators(groups: Value, among: Value | None = None) -> Value:
    """A column for each level, with 1 for the cases in it."""
    among = among or levels(groups)
    check_alike(groups, among)
    return lists.per_row(lists.needs_list(groups)).compared(operator.eq, among)


def dummies(groups: Value, among: Value | None = None) -> Value:
    """The first level is the reference."""
    return indicators(groups, lists.without(among or levels(groups), groups.count(1)))


def effects(groups: Value, among: Value | None = None) -> Value:
    """The last level has -1 in every column."""
    every = indicators(groups, among)
    return every.arranged(lambda cells: cells[:, :-1]) - every.arranged(lambda cells: cells[:, -1:])


def group_sizes(groups: Value, among: Value | None = None) -> Value:
    return indicators(groups, among).total()


def group_sums(values: Value, groups: Value, among: Value | None = None) -> Value:
    check_alike(values, values.count(0))
    return matrices.multiply(values, indicators(groups, among))


def group_means(values: Value, groups: Value, among: Value | None = None) -> Value:
    return group_sums(values, groups, among) / group_sizes(groups, among)


def repeat(values: Value, times: Value) -> Value:
    """Each entry so many times over. `times` is one count, or a count for each entry."""
    check_alike(times, times.count(0))
    values = values if values.shape else lists.make_list(values)
    if times.shape not in ((), values.shape[:1]):
        raise ByhandError("repeat needs one count, or a count for each entry.")
    counts = np.broadcast_to(times.floats(), (values.shape[0], times.batch))
    are_whole = in_every_cell((counts >= 1) & (counts == np.rint(counts)))
    totals = np.where(are_whole, np.fmin(counts.sum(axis=0), lists.MAX_LIST + 1), 0)
    # Variants with different counts can share a batch, so long as their lists are equally long.
    times.wholes(totals).size("each count, and their sum,", lists.MAX_LIST)
    places = [np.repeat(np.arange(len(own)) + 1, own) for own in counts.T.astype(int)]
    return values.picked(times.wholes(np.array(places).T))


def capital(words: Value) -> Value:
    if not isinstance(words, Words):
        raise ByhandError("'capital' needs words.")
    return words.arranged(np.frompyfunc(lambda word: word[:1].upper() + word[1:], 1, 1))
