"""Find the strings within a few edits of a query, without measuring the distance to them all.

Count a letter's place from the middle of its word. Then each edit loses at most one of the query's
letters, and moves the others by half a place. So a key within k edits has all but k of the query's
letters, each near its place. The keys that lack a letter near a place are a bit set, so numpy
counts the losses of 64 keys at a stroke. Only the few keys that are left are measured.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Self

import numpy as np

from spellfix.arrays import Ints, offsets, ranges, sort_with_order
from spellfix.candidates.distance import edit_distances
from spellfix.store import Arrays
from spellfix.text.table import WordTable
from spellfix.text.typography import unaccented

# Outer places count as the outermost of these, and rare letters share a class. More of either
# would rule out few more keys, and each pair of a place and a class costs a bit for every key.
_PLACES, _CLASSES = 6, 22
_CHUNK = 64  # A bit set is an array of numbers, each of which stands for this many keys.
_ALL = -1  # This number has every bit set.
# These keep the arrays in the processor's cache. They were tuned on learners' essays.
_ALIKE_AT_ONCE, _WORK_AT_ONCE = 16, 2048
_NO_ROWS: tuple[Ints, ...] = (np.zeros(0, np.int64),) * 3


class EditIndex:
    """An index of keys, such as spellings or sounds, each of which stands for some word ids."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._table = WordTable(arrays["letters"], arrays["counts"])
        self._ids, self._starts = arrays["ids"], arrays["starts"]  # where each key's ids start
        self._classes = arrays["classes"]  # [byte]
        self._lacking = arrays["lacking"]  # [place, class, chunk]
        self._first_ids: list[int] = self._table.first_ids.tolist()

    @classmethod
    def build(cls, keys: Sequence[str], ids: Ints) -> Self:
        """Index each id under its key, less any accents."""
        ids_of = defaultdict(list)
        for key, id_ in zip(map(_ascii, keys), ids.tolist(), strict=True):
            ids_of[key].append(id_)
        listed = sorted(filter(None, ids_of), key=WordTable.order)
        ordered = np.array([id_ for key in listed for id_ in ids_of[key]], int)
        counts = np.array([len(ids_of[key]) for key in listed], int)
        return cls._of(WordTable.build(listed), ordered, offsets(counts))

    @classmethod
    def over(cls, table: WordTable) -> Self:
        """Index a whole table where it lies. An accented letter then counts as two or more."""
        return cls._of(table, np.arange(len(table)), np.arange(len(table) + 1))

    @classmethod
    def _of(cls, table: WordTable, ids: Ints, starts: Ints) -> Self:
        classes = _letter_classes(table)
        sets = {"classes": classes, "lacking": _lacking(table, classes)}
        owners = {"ids": ids.astype(np.int32), "starts": starts.astype(np.int32)}
        return cls(table.arrays | owners | sets)

    def near(self, queries: Sequence[str], limits: Sequence[int]) -> tuple[Ints, Ints, Ints]:
        """Return rows of a query's index, the id of a key within its limit, and their distance."""
        queries, found = list(map(_ascii, queries)), [_NO_ROWS]
        for batch in _batches(queries, limits):
            some = [queries[n] for n in batch], [limits[n] for n in batch]
            owner, ids, distances = self._near(*some)
            found.append((np.array(batch)[owner], ids, distances))
        owner, ids, distances = map(np.concatenate, zip(*found, strict=True))
        return owner, ids, distances

    def _near(self, queries: list[str], limits: list[int]) -> tuple[Ints, Ints, Ints]:
        owner, keys = self._shortlisted(queries, limits)
        keys, order = sort_with_order(keys)
        owner = owner[order]
        distances = edit_distances(queries, owner, self._table, keys)
        close = (distances <= np.array(limits)[owner]).nonzero()[0]
        starts = self._starts[keys[close]]
        row, places = ranges(starts, self._starts[keys[close] + 1] - starts)
        return owner[close[row]], self._ids[places], distances[close[row]]

    def _shortlisted(self, queries: list[str], limits: list[int]) -> tuple[Ints, Ints]:
        """Return pairs of a query's index and a key that has enough of its letters."""
        alike, longest = defaultdict(list), self._table.longest
        for n, (query, limit) in enumerate(zip(queries, limits, strict=True)):
            if len(query) <= longest + limit:
                alike[len(query), limit].append(n)
        found = [_NO_ROWS]
        for (length, limit), members in alike.items():
            low, high = self._shorter_than(length - limit), self._shorter_than(length + limit + 1)
            chunks = slice(low // _CHUNK, _chunks(high))
            for start in range(0, len(members), _ALIKE_AT_ONCE):
                some = members[start : start + _ALIKE_AT_ONCE]
                sets = self._fitting([queries[n] for n in some], limit, chunks)
                row, chunk = np.divmod((sets != 0).ravel().nonzero()[0], sets.shape[1])
                found.append((np.array(some)[row], chunks.start + chunk, sets[row, chunk]))
        owner, chunk, sets = map(np.concatenate, zip(*found, strict=True))
        bits = np.unpackbits(sets.view(np.uint8), bitorder="little").view(bool).nonzero()[0]
        row = bits // _CHUNK
        keys = bits + _CHUNK * (chunk[row] - row)
        is_key = keys < len(self._table)  # The last chunk may not be full.
        return owner[row[is_key]], keys[is_key]

    def _fitting(self, queries: list[str], limit: int, chunks: slice) -> Ints:
        """Return, at [query, chunk], the keys that lose at most `limit` of a query's letters."""
        length = len(queries[0])  # They all have one length.
        letters = np.frombuffer("".join(queries).encode(), np.uint8)
        classes = self._classes[letters.reshape(len(queries), length).T]
        # A letter may move `limit` half places either way, and one set covers four half places.
        first, *others = {*range(1 - limit, limit, 4), limit - 1}
        lacking = self._lacking[_places(length, first), classes, chunks]
        for shift in others:
            lacking &= self._lacking[_places(length, shift), classes, chunks]
        # lost[n] has the keys with n losses or more. A longer key starts with its extra letters.
        lost = np.zeros((limit + 2, *lacking.shape[1:]), lacking.dtype)
        lost[0] = _ALL
        for extra in range(1, limit + 1):
            lost[extra, :, _chunks(self._shorter_than(length + extra)) - chunks.start :] = _ALL
        fewer, more = lost[:-1], lost[1:]
        for lacks in lacking:
            more |= fewer & lacks
        fitting: Ints = ~lost[-1]
        return fitting

    def _shorter_than(self, length: int) -> int:
        """Return how many keys are shorter."""
        return self._first_ids[min(max(length, 0), len(self._first_ids) - 1)]


def _batches(queries: list[str], limits: Sequence[int]) -> Iterator[list[int]]:
    """Yield the queries' indexes, with like ones together. Each edit makes four times the work."""
    batch, work = [], 0
    for limit, _, n in sorted(zip(limits, map(len, queries), range(len(queries)), strict=True)):
        batch.append(n)
        if (work := work + 4**limit) >= _WORK_AT_ONCE:
            yield batch
            batch, work = [], 0
    if batch:
        yield batch


def _lacking(table: WordTable, classes: Ints) -> Ints:
    """Return, for each place and class, the set of keys that have no such letter near there."""
    has = np.zeros((_PLACES, _chunks(len(table)) * _CHUNK), np.uint32)  # a bit for each class
    bits = np.uint32(1) << classes
    for length, group in table.groups.items():
        keys = slice(*table.first_ids[length : length + 2])
        letters = bits[group.view(np.uint8).reshape(-1, length).T]
        for shift in -1, 1:
            for place, letter in zip(_places(length, shift)[:, 0], letters, strict=True):
                has[place, keys] |= letter
    flags = (row & (1 << n) == 0 for row in has for n in range(_CLASSES))
    sets = np.array([np.packbits(members, bitorder="little") for members in flags])
    return sets.view("<i8").reshape(_PLACES, _CLASSES, _chunks(len(table)))


def _chunks(keys: int) -> int:
    """Return how many chunks it takes to hold so many keys."""
    return (keys + _CHUNK - 1) // _CHUNK


@cache
def _places(length: int, shift: int) -> Ints:
    """Return, as a column, the place of each letter of a word once moved by `shift` half places."""
    places = np.arange(length) + (_PLACES - length + 1 + shift) // 2
    return places.clip(0, _PLACES - 1)[:, None]


def _letter_classes(table: WordTable) -> Ints:
    """Give each of the commonest bytes a class of its own, and let the rare ones share."""
    uses = np.zeros(256, np.int64)
    for group in table.groups.values():
        uses += np.bincount(group.view(np.uint8), minlength=len(uses))
    rank = np.argsort(np.argsort(-uses, kind="stable")) % (2 * _CLASSES)
    return np.minimum(rank, 2 * _CLASSES - 1 - rank).astype(np.uint8)


def _ascii(key: str) -> str:
    return key if key.isascii() else unaccented(key).encode("ascii", "replace").decode()
