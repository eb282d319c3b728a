"""Turn pretokenized text into a model's ids, without making a Python string for each word.

A word of under 16 bytes is two 64-bit numbers, so numpy can hash and compare a million at once.
Longer words, unknown ones, and those that collide in the hash table are looked up as strings.
"""

import numpy as np

from spellfix.arrays import Array, Ints, distinct, offsets
from spellfix.lm.vocabulary import Vocabulary

_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


class Scanner:
    """A hash table from the bytes of a word to its id."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, table = vocabulary, vocabulary.table
        sizes = np.repeat(np.arange(table.longest + 1), table.arrays["counts"])
        self._halves = _halves(table.arrays["letters"].tobytes(), offsets(sizes)[:-1], sizes)
        self._bits = len(table).bit_length() + 3
        self._slots = np.zeros(1 << self._bits, np.int32)
        # In reverse, so that where two words collide, the shorter keeps the slot.
        self._slots[self._slot(*self._halves)[::-1]] = np.arange(len(table))[::-1]

    def ids(self, data: bytes) -> Ints:
        """Return the ids of the words, which ASCII spaces and control characters separate."""
        is_letter = np.frombuffer(b" " + data + b" ", np.uint8) > 32
        starts, ends = np.flatnonzero(is_letter[1:] != is_letter[:-1]).reshape(-1, 2).T.copy()
        first, second = _halves(data, starts, sizes := ends - starts)
        ids = self._slots.take(self._slot(first, second))
        differs = (self._halves[0].take(ids) != first) | (self._halves[1].take(ids) != second)
        rest = np.flatnonzero(differs | (sizes >= 16))
        spans = map(slice, starts[rest].tolist(), ends[rest].tolist())
        words, word_of = distinct(list(map(data.__getitem__, spans)))
        ids[rest] = self._vocabulary.encode([w.decode(errors="replace") for w in words])[word_of]
        return ids

    def _slot(self, first: Array, second: Array) -> Ints:
        mixed: Ints = first * _MIXERS[0] + second * _MIXERS[1]
        return (mixed >> (64 - self._bits)).view(np.int64)


def _halves(data: bytes, starts: Ints, sizes: Ints) -> tuple[Array, Array]:
    """The first eight bytes of each word and the next eight, padded with zero."""
    at_each_byte = np.ndarray(len(data) + 9, "<u8", data + bytes(16), strides=(1,))
    first, second = (
        at_each_byte[starts] & _MASKS.take(sizes, mode="clip"),
        np.zeros(len(starts), "<u8"),
    )
    long = np.flatnonzero(sizes > 8)
    second[long] = at_each_byte[starts[long] + 8] & _MASKS.take(sizes[long] - 8, mode="clip")
    return first, second
