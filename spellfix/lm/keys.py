"""Sorted 64-bit keys in four bytes each, searched where they lie on disk."""

from typing import Self

import numpy as np

from spellfix.arrays import Ints


class SortedKeys:
    """Only the low halves are stored. The high halves are few, so their runs are listed."""

    def __init__(self, lows: Ints, runs: Ints) -> None:
        self.arrays = {"lows": lows, "runs": runs}
        self._lows = lows
        self._runs = runs  # [high half] first row that has it, and at the end the row count

    @classmethod
    def build(cls, keys: Ints) -> Self:
        highs = keys >> 32
        return cls(keys.astype(np.uint32), highs.searchsorted(np.arange(highs.max(initial=0) + 2)))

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
        """Each key's row, or -1. Sorting the queries first keeps the search in the cache."""
        order = np.argsort(keys)
        wanted = keys[order]
        lows = wanted.astype(np.uint32)
        cuts = wanted.searchsorted(np.arange(len(self._runs)) << 32)
        rows = np.full(len(keys), -1)
        for high in np.flatnonzero((np.diff(cuts) > 0) & (np.diff(self._runs) > 0)).tolist():
            run = self._lows[self._runs[high] : self._runs[high + 1]]
            queries = slice(cuts[high], cuts[high + 1])
            places = run.searchsorted(lows[queries])
            found = run.take(places, mode="clip") == lows[queries]
            rows[order[queries]] = np.where(found, self._runs[high] + places, -1)
        return rows
