"""Find the strings within a few edits of a query, without measuring the distance to them all.

Each edit adds at most one letter to a word's bag of letters and takes at most one away. Bags are
bit sets, so numpy discards nearly all words at a stroke, and rapidfuzz measures the few left.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spellfix.arrays import Array, Ints
from spellfix.store import Arrays
from spellfix.text.table import WordTable
from spellfix.text.typography import unaccented


class EditIndex:
    """Keys, such as spellings or sounds, each standing for a word id. Keys may repeat."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._table = WordTable(arrays["letters"], arrays["counts"])
        self._ids = arrays["ids"]

    @classmethod
    def build(cls, keys: Sequence[str], ids: Ints) -> Self:
        plain = [_ascii(key).decode() for key in keys]
        rows = [row for row, key in enumerate(plain) if key]
        rows.sort(key=lambda row: WordTable.order(plain[row]))
        table = WordTable.build(plain[row] for row in rows)
        return cls(table.arrays | {"ids": ids[rows].astype(np.int32)})

    def near(self, queries: Sequence[str], limits: Sequence[int]) -> tuple[Ints, Ints, Ints]:
        """Every key within its query's limit, as rows of (query's index, word id, distance)."""
        encoded = [_ascii(query) for query in queries]
        first_ids = self._table.first_ids.tolist()
        empty = np.zeros(0, np.int64)
        found = [(empty, empty, empty)]
        for owner, bag in enumerate(_bags(np.array(encoded, "S"))):
            query, limit = encoded[owner], limits[owner]
            start = first_ids[min(max(len(query) - limit, 0), len(first_ids) - 1)]
            end = first_ids[min(len(query) + limit + 1, len(first_ids) - 1)]
            rows = start + np.flatnonzero(np.bitwise_count(self._bags[start:end] & ~bag) <= limit)
            rows = rows[np.bitwise_count(bag & ~self._bags[rows]) <= limit]
            keys = self._keys[rows].tolist()
            distances = cdist([query], keys, scorer=OSA.distance, score_cutoff=limit)[0]
            close = np.flatnonzero(distances <= limit)
            found.append((np.full(len(close), owner), self._ids[rows[close]], distances[close]))
        owners, ids, distances = map(np.concatenate, zip(*found, strict=True))
        return owners, ids, distances

    @cached_property
    def _groups(self) -> list[Array]:
        return [self._table.of_length(n) for n in range(1, self._table.longest + 1)]

    @cached_property
    def _keys(self) -> Array:
        return np.concatenate(self._groups)

    @cached_property
    def _bags(self) -> Ints:
        return np.concatenate([_bags(group) for group in self._groups])


def _ascii(key: str) -> bytes:
    return unaccented(key).encode("ascii", "replace")


_BITS = np.array([0] + [1 << byte % 32 for byte in range(1, 256)], np.uint32)


def _bags(keys: Array) -> Ints:
    """For each byte string, a bit for every letter it has, and another if it has it twice."""
    once, twice = np.zeros((2, len(keys)), np.uint32)
    for letters in keys.view(np.uint8).reshape(len(keys), keys.itemsize).T:
        bits = _BITS.take(letters)
        twice |= once & bits
        once |= bits
    return twice.astype(np.uint64) << 32 | once
