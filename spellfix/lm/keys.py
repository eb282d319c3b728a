"""Sorted 64-bit keys in four bytes each, searched where they lie on disk."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from spellfix.arrays import Ints, offsets, sort_with_order
from spellfix.bloom import Bloom
from spellfix.lm.space import Column, Space

# A Bloom filter speeds up a call with many queries, if it is small enough to stay in the cache. It
# is built once the searches have cost as much as building it does. These were tuned on the shipped
# model, with the checker's queries.
_MANY_QUERIES, _MOST_FILTERED, _KEYS_PER_SEARCH = 300, 2_000_000, 10


class SortedKeys:
    """A sorted set of keys. It stores their low halves, and where each high half starts."""

    def __init__(self, lows: Ints, runs: Ints) -> None:
        self.arrays = {"lows": lows, "runs": runs}
        self._lows = lows
        self._runs = runs  # [high half] first row that has it, and at the end the row count
        self._each_run = [lows[start:end] for start, end in pairwise(runs.tolist())]
        self._least_keys = np.arange(len(runs)) << 32  # [high half]
        self._queries = 0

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
        """Return which keys are listed, and their rows, both in order of key."""
        self._queries += len(keys)
        if len(keys) < _MANY_QUERIES or not self._is_worth_filtering():
            return self._search(keys)
        plausible = self._filter.may_have(keys).nonzero()[0]
        found, rows = self._search(keys.take(plausible))
        return plausible.take(found), rows

    def _search(self, keys: Ints) -> tuple[Ints, Ints]:
        """Search once for each distinct key. Sorting them first keeps the search in the cache."""
        keys, order = sort_with_order(keys)
        is_new = np.empty(len(keys), bool)
        is_new[:1], is_new[1:] = True, keys[1:] != keys[:-1]
        firsts = is_new.nonzero()[0]
        rows = self._rows(keys.take(firsts)).take(is_new.cumsum() - 1)
        listed = (rows >= 0).nonzero()[0]
        return order.take(listed), rows.take(listed)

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

    def _is_worth_filtering(self) -> bool:
        return len(self) <= min(_MOST_FILTERED, self._queries * _KEYS_PER_SEARCH)

    @cached_property
    def _filter(self) -> Bloom:
        parts = (run + least for run, least in zip(self._each_run, self._least_keys, strict=False))
        return Bloom(parts, len(self))
