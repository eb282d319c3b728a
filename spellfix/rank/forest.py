"""Boosted trees, evaluated in numpy by QuickScorer (Lucchese and others, 2015).

A test that sends a row right rules out the leaves on its left. With a bit for each leaf, AND the
masks of all such tests, and each tree's lowest surviving bit is the leaf reached. For many rows,
the tests of all trees on one feature reduce to a table of masks, a row for each threshold passed.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.store import Arrays

LEAVES = 32
FEW_ROWS = 24  # Up to here, making every test is quicker than the tables.
_BATCH = 256  # Few enough rows for their masks to stay in the cache.
_ALL = ~np.uint32(0)


class Forest:
    """Trees of up to 32 leaves, whose outputs add to a row's log odds."""

    def __init__(self, arrays: Arrays) -> None:
        """`feature`, `threshold` and `mask` are [test, tree], and `leaves` is [tree, leaf]."""
        self.arrays = arrays

    def probabilities(self, rows: Floats) -> Floats:
        """Return one for each of `rows[row, feature]`. The first feature is log odds to add to."""
        leaves = self.arrays["leaves"]
        first_leaf = np.arange(len(leaves)) * LEAVES - 1
        sums = [
            leaves.take(first_leaf + np.bitwise_count(alive ^ (alive - 1))).sum(axis=1)
            for alive in (self._by_tests if len(rows) <= FEW_ROWS else self._by_tables)(rows)
        ]
        probabilities: Floats = 1 / (1 + np.exp(-np.concatenate(sums, dtype=float) - rows[:, 0]))
        return probabilities

    def _by_tests(self, rows: Floats) -> Iterator[Ints]:
        goes_left = rows.take(self.arrays["feature"], axis=1) <= self.arrays["threshold"]
        yield np.bitwise_and.reduce(self.arrays["mask"] | goes_left * _ALL, axis=1)

    def _by_tables(self, rows: Floats) -> Iterator[Ints]:
        passed = [thresholds.searchsorted(rows[:, f]) for f, thresholds, _ in self._tables]
        for start in range(0, len(rows), _BATCH):
            batch = slice(start, start + _BATCH)
            alive = np.full((len(rows[batch]), len(self.arrays["leaves"])), _ALL)
            for (_, _, masks), counts in zip(self._tables, passed, strict=True):
                alive &= masks.take(counts[batch], axis=0)
            yield alive

    @cached_property
    def _tables(self) -> list[tuple[int, Floats, Ints]]:
        """For each feature, its thresholds and `masks[thresholds below the value, tree]`."""
        arrays, tables = self.arrays, []
        for feature in np.flatnonzero(np.bincount(arrays["feature"].ravel())).tolist():
            tests = np.nonzero(arrays["feature"] == feature)
            thresholds, place = np.unique(arrays["threshold"][tests], return_inverse=True)
            masks = np.full((len(thresholds) + 1, len(arrays["leaves"])), _ALL)
            np.bitwise_and.at(masks, (place + 1, tests[1]), arrays["mask"][tests])
            tables.append((feature, thresholds, np.bitwise_and.accumulate(masks)))
        return tables
