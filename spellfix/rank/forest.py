"""Boosted trees, evaluated in numpy by QuickScorer (Lucchese and others, 2015).

A test that sends a row right rules out the leaves on its left. With a bit for each leaf, the
tests of all trees on one feature reduce to a table of masks, a row for each threshold passed.
AND the masks of all features, and each tree's lowest surviving bit is the leaf reached.
"""

from functools import cached_property

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.store import Arrays

LEAVES = 32
_BATCH = 128  # Few enough rows for their masks to stay in the cache.


class Forest:
    def __init__(self, arrays: Arrays) -> None:
        """`feature`, `threshold`, `tree` and `mask` describe tests; `leaves` is [tree, leaf]."""
        self.arrays = arrays

    def probabilities(self, rows: Floats, prior: Floats | float = 0) -> Floats:
        """The logistic of the prior plus the leaves that each of `rows[row, feature]` reaches."""
        leaves = self.arrays["leaves"]
        first_leaf = np.arange(len(leaves)) * LEAVES - 1
        passed = [thresholds.searchsorted(rows[:, f]) for f, thresholds, _ in self._tables]
        totals = np.empty(len(rows))
        for start in range(0, len(rows), _BATCH):
            batch = slice(start, start + _BATCH)
            alive = np.full((len(totals[batch]), len(leaves)), ~np.uint32(0))
            for (_, _, masks), counts in zip(self._tables, passed, strict=True):
                alive &= masks.take(counts[batch], axis=0)
            reached = first_leaf + np.bitwise_count(alive ^ (alive - 1))
            totals[batch] = leaves.take(reached).sum(axis=1)
        probabilities: Floats = 1 / (1 + np.exp(-totals - prior))
        return probabilities

    @cached_property
    def _tables(self) -> list[tuple[int, Floats, Ints]]:
        """For each feature, its thresholds and `masks[thresholds below the value, tree]`."""
        arrays, tables = self.arrays, []
        for feature in np.flatnonzero(np.bincount(arrays["feature"])).tolist():
            tests = np.flatnonzero(arrays["feature"] == feature)
            thresholds, place = np.unique(arrays["threshold"][tests], return_inverse=True)
            masks = np.full((len(thresholds) + 1, len(arrays["leaves"])), ~np.uint32(0))
            np.bitwise_and.at(masks, (place + 1, arrays["tree"][tests]), arrays["mask"][tests])
            tables.append((feature, thresholds, np.bitwise_and.accumulate(masks)))
        return tables
