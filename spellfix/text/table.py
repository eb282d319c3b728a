"""A list of words that is searched where it lies on disk, so that start-up builds no dict."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from spellfix.arrays import Array, Ints, lengths, offsets


class WordTable:
    """Words in order of length and then of UTF-8 bytes; a word's id is its place in that order.

    Words of one length make a fixed-width array, so the table needs no offsets or separators.
    """

    def __init__(self, letters: Array, counts: Ints) -> None:
        self.arrays = {"letters": letters, "counts": counts}
        self.first_ids = offsets(counts)  # [length]
        self._first_bytes = offsets(counts * np.arange(len(counts)))
        # Word `id` of `length` bytes starts at byte `_origins[length] + id * length`.
        self._origins = self._first_bytes - self.first_ids * np.arange(len(counts) + 1)
        self.letters = letters

    @staticmethod
    def order(word: str) -> tuple[int, bytes]:
        """Return the sort key that puts words in id order."""
        encoded = word.encode()
        return len(encoded), encoded

    @classmethod
    def build(cls, words: Iterable[str]) -> Self:
        encoded = sorted(sorted(map(str.encode, words)), key=len)
        letters = np.frombuffer(b"".join(encoded), np.uint8)
        return cls(letters, np.bincount(lengths(encoded), minlength=2))

    def __len__(self) -> int:
        return int(self.first_ids[-1])

    @property
    def longest(self) -> int:
        return len(self.first_ids) - 2

    @cached_property
    def groups(self) -> dict[int, Array]:
        """For each length in bytes that some words have, those words as sorted byte strings."""
        edges = enumerate(pairwise(self._first_bytes.tolist()))
        return {
            n: self.letters[start:end].view(f"S{n}") for n, (start, end) in edges if start < end
        }

    def find(self, words: Sequence[str]) -> Ints:
        """Return each word's id, or -1."""
        encoded = [word.encode("utf-8", "surrogatepass") for word in words]
        sizes, ids, end = lengths(encoded), np.full(len(words), -1), 0
        order = sizes.argsort()
        queries = np.array(encoded, f"S{self.longest}")[order]
        for length, count in enumerate(np.bincount(sizes)[: self.longest + 1].tolist()):
            rows, end = slice(end, end + count), end + count
            if count and (group := self.groups.get(length)) is not None:
                places = group.searchsorted(wanted := queries[rows].astype(group.dtype))
                is_listed = group.take(places, mode="clip") == wanted
                ids[order[rows]] = np.where(is_listed, places + self.first_ids[length], -1)
        return ids

    def starting_with(self, prefix: str) -> Ints:
        """Return the ids of the words that have this prefix."""
        low, found = prefix.encode("utf-8", "surrogatepass"), [np.zeros(0, np.int64)]
        for length, group in self.groups.items():
            if length >= len(low):
                bounds = np.array([low, low.ljust(length, b"\xff")], group.dtype)
                start, end = group.searchsorted(bounds[0]), group.searchsorted(bounds[1], "right")
                found.append(self.first_ids[length] + np.arange(start, end))
        return np.concatenate(found)

    def spans(self, ids: Ints) -> tuple[Ints, Ints]:
        """Return where each word starts in `letters`, and its length in bytes."""
        sizes = self.first_ids[1:].searchsorted(ids, "right")
        return self._origins[sizes] + ids * sizes, sizes

    def words(self, ids: Ints) -> list[str]:
        """Return the words that have these ids, by splitting one string that holds them all."""
        starts, sizes = self.spans(ids)
        sizes += 1
        ends = sizes.cumsum()
        places = (starts - ends + sizes).repeat(sizes)
        places += np.arange(len(places))
        letters = self.letters.take(places, mode="clip")
        letters[ends - 1] = 0xFF  # This byte is never part of UTF-8.
        return str(letters.data, "utf-8", "surrogateescape").split("\udcff")[:-1]
