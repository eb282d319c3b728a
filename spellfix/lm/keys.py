"""Sorted 64-bit keys in four bytes each, searched where they lie on disk."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from spellfix.arrays import Ints, offsets, sort_with_order
from spellfix.bloom import Bloom
from spellfix.lm.space import Column, Space

# A filter pays for itself over many queries, if it is small enough to stay in the cache.
_MANY_QUERIES, _MOST_FILTERED = 4000, 2_000_000


class SortedKeys:
    """A sorted set of keys. It stores their low halves, and where each high half starts."""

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
        plausible = None
        if len(keys) >= _MANY_QUERIES and len(self) <= _MOST_FILTERED:
            keys = keys.take(plausible := np.flatnonzero(self._filter.may_have(keys)))
        wanted, order = sort_with_order(keys)
        is_new = np.ones(len(wanted), bool)
        np.not_equal(wanted[1:], wanted[:-1], out=is_new[1:])
        rows = self._search(wanted[is_new]).take(is_new.cumsum() - 1)
        found = order.take(listed := np.flatnonzero(rows >= 0))
        return found if plausible is None else plausible.take(found), rows.take(listed)

    def _search(self, wanted: Ints) -> Ints:
        """The row of each of these sorted keys, or -1."""
        lows, runs = wanted.astype(np.uint32), self._runs.tolist()
        cuts = wanted.searchsorted(np.arange(len(runs)) << 32).tolist()
        rows = np.full(len(wanted), -1)
        for start, end, first, last in zip(runs, runs[1:], cuts, cuts[1:], strict=False):
            if start < end and first < last:
                run, queries = self._lows[start:end], lows[first:last]
                places = run.searchsorted(queries)
                is_there = run.take(places, mode="clip") == queries
                rows[first:last] = np.where(is_there, start + places, -1)
        return rows

    @cached_property
    def _filter(self) -> Bloom:
        runs = enumerate(pairwise(self._runs.tolist()))
        parts = (self._lows[start:end] + np.int64(high << 32) for high, (start, end) in runs)
        return Bloom(parts, len(self))
