"""Names for array types, and the few numpy idioms that the whole package shares."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any, Self, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

# Widths vary with what is stored, so the aliases only tell the reader the kind of number.
Array = NDArray[Any]
Ints = NDArray[Any]
Floats = NDArray[Any]
Bools = NDArray[np.bool_]

MIXER = np.uint64(0x9E3779B97F4A7C15)  # The top bits of a product with this make a good hash.

T = TypeVar("T", bound=Hashable)


class Columns:
    """The base of a dataclass whose fields are arrays of one length. Indexing it selects rows."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Array) -> Self:
        rows = rows.nonzero()[0] if rows.dtype == bool else rows
        return type(self)(*[column[rows] for column in vars(self).values()])

    @classmethod
    def concatenate(cls, tables: Sequence[Self]) -> Self:
        columns = zip(*[vars(table).values() for table in tables], strict=True)
        return cls(*map(np.concatenate, columns))


def distinct(items: Sequence[T]) -> tuple[list[T], Ints]:
    """Return the distinct items in order of first appearance, and each item's index in them."""
    index = defaultdict[T, int](count().__next__)
    numbers = np.fromiter(map(index.__getitem__, items), np.int64, len(items))
    return list(index), numbers


def hashes(keys: Sequence[str]) -> Ints:
    """Return 32 bits for each string, which are the same in every process."""
    return np.array([crc32(key.encode("utf-8", "replace")) for key in keys], np.int64)


def lengths(strings: Iterable[str] | Iterable[bytes]) -> Ints:
    return np.fromiter(map(len, strings), np.int64)


def offsets(counts: Ints) -> Ints:
    """Return where each of several consecutive runs starts, followed by their total length."""
    totals = np.zeros(len(counts) + 1, np.int64)
    totals[1:] = counts
    return np.add.accumulate(totals, out=totals)


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lay ranges end to end, and return each element's range and its value."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (starts - offsets(counts)[:-1])[owner]


def sort_with_order(keys: Ints) -> tuple[Ints, Ints]:
    """Return the sorted keys and the order that sorts them. No key may be negative.

    Sorting is several times faster than argsort, so each key carries its index if there is room.
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)) >> (63 - bits):
        order = np.argsort(keys)
        return keys[order], order
    packed = keys.astype(np.int64, copy=False) << bits
    packed |= np.arange(len(keys))
    packed.sort()
    order = packed & ((1 << bits) - 1)
    packed >>= bits
    return packed, order


def starts_run(keys: Ints) -> Bools:
    """Say which keys differ from the one before. The first does."""
    is_new = np.empty(len(keys), bool)
    is_new[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
    return is_new


def unique(keys: Ints) -> tuple[Ints, Ints]:
    """Return the distinct keys in order, and each key's index in them. None may be negative."""
    ordered, order = sort_with_order(keys)
    is_new, index = starts_run(ordered), np.empty(len(keys), np.int64)
    index[order] = is_new.cumsum() - 1
    return ordered[is_new], index


def best_first(group: Ints, score: Floats) -> tuple[Ints, Ints]:
    """Return the order by group and falling score, and each sorted row's rank in its group."""
    # One key sorts faster than two. A float's bits sort as it does, once a negative's are flipped.
    bits = (0 - score).astype(np.float32).view(np.int32)
    keys = (group.astype(np.int64) << 32) + (bits ^ (bits >> 31 & 0x7FFFFFFF))
    order = keys.argsort(kind="stable")
    grouped = group[order]
    return order, np.arange(len(order)) - grouped.searchsorted(grouped)


def lead(group: Ints, score: Floats, most: float = 30) -> Floats:
    """Return how far each row is ahead of the best other row in its group, up to `most`."""
    order, place = best_first(group, score)
    ranked, leads = score[order].astype(float), np.empty(len(order))
    rival = ranked[np.arange(len(order)) - place]
    rival[place == 0] = -np.inf
    seconds = (place == 1).nonzero()[0]
    rival[seconds - 1] = ranked[seconds]
    leads[order] = np.minimum(ranked - rival, most)
    return leads
