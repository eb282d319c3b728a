"""Tell quickly which numbers are surely not in a set, to avoid a slower search for them."""

from collections.abc import Iterable

import numpy as np

from spellfix.arrays import MIXER, Bools, Ints


class Bloom:
    """A Bloom filter with one hash function, and 16 to 32 bits for each key."""

    def __init__(self, parts: Iterable[Ints], size: int) -> None:
        """The keys are 64-bit numbers, which come in parts. There are about `size` in all."""
        self._shift = np.uint64(60 - size.bit_length())
        flags = np.zeros(16 << size.bit_length(), bool)
        for keys in parts:
            flags[self._slots(keys)] = True
        self._bits = np.packbits(flags, bitorder="little")

    def may_have(self, keys: Ints) -> Bools:
        slots = self._slots(keys)
        found: Bools = (self._bits.take(slots >> 3) >> (slots & 7).astype(np.uint8) & 1).view(bool)
        return found

    def _slots(self, keys: Ints) -> Ints:
        slots: Ints = (keys.view(np.uint64) * MIXER >> self._shift).view(np.int64)
        return slots
