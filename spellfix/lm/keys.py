"""Sorted 64-bit keys in four bytes each, searched where they lie on disk."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from spellfix.arrays import Ints, offsets, sort_with_order
from spellfix.lm.space import Column, Space


class SortedKeys:
    """Only the low halves are stored. The high halves are few, so their runs are listed."""

    def __init__(self, lows: Ints, runs: Ints) -> None:
        self.arrays = {"lows": lows, "runs": runs}
        self._lows = lows
        self._runs = runs  # [high half] first row that has it, and at the end the row count

    @classmethod
    def build(cls, parts: Iterable[Ints], space: Space) -> Self:
        lows, sizes = Column(space, np.uint32), np.zeros(1, np.int64)
        for keys in parts:
            lows.append(keys.astype(np.uint32))
            more = np.bincount(keys >> 32, minlength=len(sizes))
            sizes = more + np.pad(sizes, (0, len(more) - len(sizes)))
        return cls(lows.array(), offsets(sizes))

    def __len__(self) -> int:
        return len(self._lows)

    def at(self, rows: Ints) -> Ints:
        keys: Ints = (self._runs.searchsorted(rows, "right") - 1) << 32 | self._lows[rows]
        return keys

    def row_of(self, key: int) -> int:
        """The first row whose key is no smaller."""
        if key >> 32 >= len(self._runs) - 1:
            return len(self)
        start, end = self._runs[key >> 32 :][:2].tolist()
        return int(start + self._lows[start:end].searchsorted(np.uint32(key & 0xFFFFFFFF)))

    def find(self, keys: Ints) -> Ints:
        """Each key's row, or -1."""
        rows, (found, their_rows) = np.full(len(keys), -1), self.hits(keys)
        rows[found] = their_rows
        return rows

    def hits(self, keys: Ints) -> tuple[Ints, Ints]:
        """Which keys are listed, and their rows. Sorting first keeps the search in the cache."""
        if not len(self):
            return np.zeros(0, int), np.zeros(0, int)
        wanted, order = sort_with_order(keys)
        lows, runs = wanted.astype(np.uint32), self._runs.tolist()
        cuts = wanted.searchsorted(np.arange(len(runs)) << 32)
        rows = np.empty(cuts[-1], np.int64)
        for high in np.flatnonzero(np.diff(cuts)).tolist():
            start, end, queries = runs[high], runs[high + 1], slice(cuts[high], cuts[high + 1])
            rows[queries] = self._lows[start:end].searchsorted(lows[queries]) + start
        in_run = rows < np.repeat(self._runs[1:], np.diff(cuts))
        found = np.flatnonzero(in_run & (self._lows.take(rows, mode="clip") == lows[: len(rows)]))
        return order.take(found), rows.take(found)
