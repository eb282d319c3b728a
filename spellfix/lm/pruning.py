"""Choose the n-grams worth their storage."""

from collections.abc import Sequence
from itertools import chain, pairwise, repeat

import numpy as np

from spellfix.arrays import Bools, Floats, Ints
from spellfix.lm.counts import Counts
from spellfix.lm.space import Column, Space


def by_count(orders: Sequence[Counts], limits: Sequence[int], space: Space) -> list[Bools | None]:
    """Drop the 2-grams seen at most `limits[0]` times, and so on. The last limit repeats."""
    keep: list[Bools | None] = [None]
    last = max(limits, default=0)
    for counts, limit in zip(orders[1:], chain(limits, repeat(last)), strict=False):
        keep.append(_above(counts.count, limit, space) if limit else None)
    return keep


def _above(count: Ints, limit: int, space: Space) -> Bools:
    column = Column(space, bool)
    for span in space.spans(len(count)):
        column.append(count[span] > limit)
    return column.array()


def by_worth(orders: list[Counts], budget: int, min_count: int = 2) -> list[Bools]:
    """Return the rows of each order to keep: all unigrams, and at most `budget` longer n-grams.

    An n-gram is worth at least as much as any that extends it on either side, so whatever is
    kept has its history and its suffix kept too.
    """
    worth = [np.full(len(orders[0].count), np.inf, np.float32)]
    lower = orders[0].count / orders[0].count.sum()
    for shorter, counts in pairwise(orders):
        seen = np.flatnonzero(counts.count >= min_count)
        history_count = shorter.count[counts.history[seen]]
        worth.append(np.zeros(len(counts.count), np.float32))
        expected = history_count * lower[counts.suffix[seen]]
        worth[-1][seen] = _deviance(counts.count[seen], expected)
        lower = np.zeros(len(counts.count), np.float32)
        lower[seen] = counts.count[seen] / history_count
    for n in range(len(orders) - 1, 1, -1):
        rows = np.flatnonzero(worth[n])
        np.maximum.at(worth[n - 1], orders[n].history[rows], worth[n][rows])
        np.maximum.at(worth[n - 1], orders[n].suffix[rows], worth[n][rows])
    ranked = np.sort(np.concatenate([np.zeros(1), *(w[w > 0] for w in worth[1:])]))[::-1]
    return [w > ranked[min(budget, len(ranked) - 1)] for w in worth]


def _deviance(count: Floats, expected: Floats) -> Floats:
    """Return how badly the order below predicts a count, as c·ln(c/e) - (c - e).

    That is the Poisson deviance. The count is first reduced by one, since rare n-grams recur less
    often in new text.
    """
    count = count - 1 + 1e-3
    deviance: Floats = count * np.log(count / expected) - (count - expected)
    return deviance
