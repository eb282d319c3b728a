"""A list of words that is searched where it lies on disk, so that start-up builds no dict."""

from collections.abc import Iterable, Sequence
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
        self._letters = letters

    @staticmethod
    def order(word: str) -> tuple[int, bytes]:
        """Return the sort key that puts words in id order."""
        encoded = word.encode()
        return len(encoded), encoded

    @classmethod
    def build(cls, words: Iterable[str]) -> Self:
        encoded = [word.encode() for word in sorted(words, key=cls.order)]
        letters = np.frombuffer(b"".join(encoded), np.uint8)
        return cls(letters, np.bincount(lengths(encoded), minlength=2))

    def __len__(self) -> int:
        return int(self.first_ids[-1])

    @property
    def longest(self) -> int:
        return len(self.first_ids) - 2

    def of_length(self, length: int) -> Array:
        """Return the sorted words of this many bytes, as an array of byte strings."""
        start, end = self._first_bytes[length : length + 2]
        return self._letters[start:end].view(f"S{length}")

    def by_length(self) -> list[Array]:
        return [self.of_length(length) for length in range(1, self.longest + 1)]

    def find(self, words: Sequence[str]) -> Ints:
        """Return each word's id, or -1."""
        encoded = [word.encode("utf-8", "surrogatepass") for word in words]
        sizes = lengths(encoded)
        queries = np.array(encoded, f"S{self.longest}")
        ids = np.full(len(words), -1)
        for length in (1 + np.flatnonzero(np.bincount(sizes)[1 : self.longest + 1])).tolist():
            if len(group := self.of_length(length)):
                rows = np.flatnonzero(sizes == length)
                wanted = queries[rows].astype(group.dtype)
                places = np.minimum(group.searchsorted(wanted), len(group) - 1)
                ids[rows] = np.where(group[places] == wanted, self.first_ids[length] + places, -1)
        return ids

    def starting_with(self, prefix: str) -> Ints:
        """Return the ids of the words that have this prefix."""
        low, found = prefix.encode(), [np.zeros(0, np.int64)]
        for length in range(max(1, len(low)), self.longest + 1):
            bounds = np.array([low, low.ljust(length, b"\xff")], f"S{length}")
            group = self.of_length(length)
            start, end = group.searchsorted(bounds[0]), group.searchsorted(bounds[1], "right")
            found.append(self.first_ids[length] + np.arange(start, end))
        return np.concatenate(found)

    def words(self, ids: Ints) -> list[str]:
        sizes = self.first_ids.searchsorted(ids, "right") - 1
        starts = self._first_bytes[sizes] + (ids - self.first_ids[sizes]) * sizes
        letters = self._letters.data
        spans = zip(starts.tolist(), (starts + sizes).tolist(), strict=True)
        return [str(letters[start:end], "utf-8") for start, end in spans]
