"""Sorted 64-bit keys in four bytes each, searched where they lie on disk."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Self

import numpy as np

from spellfix.arrays import Ints, sort_with_order
from spellfix.lm.space import Column, Space


class SortedKeys:
    """A sorted set of keys. It stores their low halves, and where each high half starts."""

    def __init__(self, lows: Ints, runs: Ints) -> None:
        self.arrays = {"lows": lows, "runs": runs}
        self._lows = lows
        self._runs = runs  # [high half] first row that has it, and at the end the row count
        self._each_run = [lows[start:end] for start, end in pairwise(runs.tolist())]
        self._least_keys = np.arange(len(runs)) << 32  # [high half]

    @classmethod
    def build(cls, parts: Iterable[Ints], space: Space) -> Self:
        """The parts must be in order, as must the keys in each."""
        lows, runs = Column(space, np.uint32), [0]
        for keys in filter(len, parts):
            new_highs = np.arange(len(runs), (keys[-1] >> 32) + 1)
            runs += (lows.size + keys.searchsorted(new_highs << 32)).tolist()
            lows.append(keys.astype(np.uint32))
        return cls(lows.array(), np.array([*runs, lows.size], np.int64))

    def __len__(self) -> int:
        return len(self._lows)

    def at(self, rows: Ints) -> Ints:
        keys: Ints = (self._runs.searchsorted(rows, "right") - 1) << 32 | self._lows[rows]
        return keys

    def row_of(self, key: int) -> int:
        """Return the first row whose key is no smaller."""
        if key >> 32 >= len(self._runs) - 1:
            return len(self)
        start, end = self._runs[key >> 32 :][:2].tolist()
        return int(start + self._lows[start:end].searchsorted(np.uint32(key & 0xFFFFFFFF)))

    def find(self, keys: Ints) -> Ints:
        """Return each key's row, or -1."""
        rows, (order, sorted_rows) = np.empty(len(keys), np.int64), self._search(keys)
        rows[order] = sorted_rows
        return rows

    def hits(self, keys: Ints) -> tuple[Ints, Ints]:
        """Return which keys are listed, and their rows, both in order of key."""
        order, rows = self._search(keys)
        listed = (rows >= 0).nonzero()[0]
        return order.take(listed), rows.take(listed)

    def _search(self, keys: Ints) -> tuple[Ints, Ints]:
        """Return the order that sorts the keys, and each sorted key's row or -1.

        Sorting keeps the search in the cache, and lets a key that repeats be searched for once.
        """
        keys, order = sort_with_order(keys)
        is_edge = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
        edges = is_edge.nonzero()[0]
        return order, self._rows(keys.take(edges[:-1])).repeat(edges[1:] - edges[:-1])

    def _rows(self, keys: Ints) -> Ints:
        """Return the row of each of these sorted keys, or -1."""
        lows, highs = keys.astype(np.uint32), keys >> 32
        rows, cuts = np.zeros(len(keys), np.int64), keys.searchsorted(self._least_keys).tolist()
        for run, first, last in zip(self._each_run, cuts, cuts[1:], strict=False):
            if first < last:
                rows[first:last] = run.searchsorted(lows[first:last])
        rows += self._runs.take(highs, mode="clip")
        is_there = rows < self._runs[1:].take(highs, mode="clip")
        if len(self):
            is_there &= self._lows.take(rows, mode="clip") == lows
        return np.where(is_there, rows, -1)
