"""Find the strings within a few edits of a query, without measuring the distance to them all.

Each edit takes at most one letter from a word's bag of letters. The words that lack each letter are
a bit set, so numpy counts what 64 words lack at a stroke, and rapidfuzz measures the few left.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spellfix.arrays import Array, Ints
from spellfix.store import Arrays
from spellfix.text.table import WordTable
from spellfix.text.typography import unaccented

_BATCH = 16  # Few enough queries for their sets to stay in the cache.


class EditIndex:
    """Keys, such as spellings or sounds, each standing for a word id. Keys may repeat."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._table = WordTable(arrays["letters"], arrays["counts"])
        self._ids, self._lacking = arrays["ids"], arrays["lacking"]

    @classmethod
    def build(cls, keys: Sequence[str], ids: Ints) -> Self:
        plain = [_ascii(key).decode() for key in keys]
        rows = [row for row, key in enumerate(plain) if key]
        rows.sort(key=lambda row: WordTable.order(plain[row]))
        table = WordTable.build(plain[row] for row in rows)
        return cls(table.arrays | {"ids": ids[rows].astype(np.int32), "lacking": _lacking(table)})

    @classmethod
    def over(cls, table: WordTable) -> Self:
        """Index a whole table where it lies. An accented letter then counts as two or more."""
        return cls(table.arrays | {"ids": np.arange(len(table)), "lacking": _lacking(table)})

    def near(self, queries: Sequence[str], limits: Sequence[int]) -> tuple[Ints, Ints, Ints]:
        """Every key within its query's limit, as rows of (query's index, word id, distance)."""
        encoded = [_ascii(query) for query in queries]
        alike = defaultdict(list)
        for owner, query in enumerate(encoded):
            alike[len(query), limits[owner]].append(owner)
        bags, found = _bags(np.array(encoded, "S")), [np.zeros((3, 0), np.int64)]
        for (length, limit), members in alike.items():
            for start in range(0, len(members), _BATCH):
                some = np.array(members[start : start + _BATCH])
                which, rows = self._hopeful(bags[some], length, limit)
                distances = self._distances([encoded[n] for n in some], which, rows, limit)
                close = np.flatnonzero(distances <= limit)
                found.append(np.stack([some[which[close]], rows[close], distances[close]]))
        owners, rows, distances = np.hstack(found)
        return owners, self._ids[rows], distances

    def _distances(self, queries: list[bytes], which: Ints, rows: Ints, limit: int) -> Ints:
        edges, keys = which.searchsorted(np.arange(len(queries) + 1)), self._keys[rows].tolist()
        return np.concatenate(
            [
                cdist([query], keys[start:end], scorer=OSA.distance, score_cutoff=limit)[0]
                for query, (start, end) in zip(queries, pairwise(edges.tolist()), strict=True)
            ]
        )

    def _hopeful(self, bags: Ints, length: int, limit: int) -> tuple[Ints, Ints]:
        """Pairs of a bag and a key's row. A longer key has spent edits on its extra letters."""
        up_to = self._up_to.take(np.arange(length - limit - 1, length + limit + 1), 0, mode="clip")
        low, high = self._table.first_ids.take([length - limit, length + limit + 1], mode="clip")
        window = slice(low // 64, high // 64 + 1)
        bits = np.unpackbits(bags.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, 64)
        planes = np.sort(np.where(bits, np.arange(64), 64), axis=1)[:, :length]
        # lacks_over[n] has the keys that lack more than n of a bag's letters.
        lacks_over = np.zeros((limit + 1, len(bags), window.stop - window.start), "<u8")
        for plane in planes.T:
            lacks = self._lacking[plane, window]
            lacks_over[1:] |= lacks_over[:-1] & lacks
            lacks_over[0] |= lacks
        fit = np.bitwise_or.reduce(~lacks_over & up_to[:limit:-1, None, window])
        fit &= ~up_to[0, window]
        which, word = np.nonzero(fit)
        set_bits = np.flatnonzero(np.unpackbits(fit[which, word].view(np.uint8), bitorder="little"))
        return which[set_bits >> 6], (window.start + word[set_bits >> 6]) * 64 + (set_bits & 63)

    @cached_property
    def _keys(self) -> Array:
        return np.concatenate(self._table.by_length())

    @cached_property
    def _up_to(self) -> Ints:
        """[length] the set of keys that are no longer."""
        return _sets([np.ones(end, bool) for end in self._table.first_ids[1:]], len(self._table))


def _lacking(table: WordTable) -> Ints:
    """[bit of a bag] the set of keys without it. An empty set at the end pads a small bag."""
    bags = np.concatenate([np.zeros(0, np.uint64), *map(_bags, table.by_length())])
    flags = [bags >> np.uint64(bit) & np.uint64(1) == 0 for bit in range(64)]
    return _sets([*flags, np.zeros(0, bool)], len(table))


def _sets(flags: list[Array], size: int) -> Ints:
    sets = np.zeros((len(flags), 8 * (size // 64 + 1)), np.uint8)
    for row, members in zip(sets, flags, strict=True):
        packed = np.packbits(members, bitorder="little")
        row[: len(packed)] = packed
    return sets.view("<u8")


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
