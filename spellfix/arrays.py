"""Names for array types, and the few numpy idioms that the whole package shares."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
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

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Columns:
    """A table whose fields are arrays of one length. Indexing it selects rows."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, rows: Array) -> Self:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})

    @classmethod
    def concatenate(cls, tables: Sequence[Self]) -> Self:
        names = [field.name for field in fields(cls)]
        return cls(**{name: np.concatenate([vars(t)[name] for t in tables]) for name in names})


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
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lay ranges end to end, and return each element's range and its value."""
    owner = np.repeat(np.arange(len(counts)), counts)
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


def unique(keys: Ints) -> tuple[Ints, Ints]:
    """Return the distinct keys in order, and each key's index in them. None may be negative."""
    ordered, order = sort_with_order(keys)
    is_new, index = np.ones(len(keys), bool), np.empty(len(keys), np.int64)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    index[order] = is_new.cumsum() - 1
    return ordered[is_new], index


def best_first(group: Ints, score: Floats) -> tuple[Ints, Ints]:
    """Return the order by group and falling score, and each sorted row's rank in its group."""
    # One key sorts faster than two. A float's bits sort as it does, once a negative's are flipped.
    bits = (0 - score).astype(np.float32).view(np.int32)
    order = np.argsort(
        (group.astype(np.int64) << 32) + (bits ^ (bits >> 31 & 0x7FFFFFFF)), kind="stable"
    )
    grouped = group[order]
    return order, np.arange(len(order)) - np.searchsorted(grouped, grouped)


def lead(group: Ints, score: Floats, most: float = 30) -> Floats:
    """Return how far each row is ahead of the best other row in its group, up to `most`."""
    order, place = best_first(group, score)
    top = np.full((2, group.max(initial=-1) + 1), -np.inf)
    for n in 0, 1:
        top[n, group[order[place == n]]] = score[order[place == n]]
    rival = np.where(score == top[0, group], top[1, group], top[0, group])
    leads: Floats = np.minimum(score - rival, most)
    return leads
