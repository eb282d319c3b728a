"""Spans of bytes, read by numpy without a Python object for each.

A field of up to 16 bytes fits in two 64-bit numbers, which are quick to hash and to compare.
"""

from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Array, Ints

WIDTH = 16  # bytes
_MASKS = (255 * np.tri(WIDTH + 1, WIDTH, -1, np.uint8)).view("<u8")  # [size] keeps so many bytes


class Fields(NamedTuple):
    """Some spans of `data`, which ends in padding so that a span can be read past its end."""

    data: bytes
    starts: Ints
    sizes: Ints

    @classmethod
    def of(cls, data: bytes, starts: Ints, sizes: Ints) -> Self:
        return cls(data + bytes(2 * WIDTH), starts, sizes)

    @classmethod
    def ending_at(cls, data: bytes, separators: Ints) -> Self:
        """Return the span before each separator. It is empty between two that are adjacent."""
        starts = np.concatenate([[0], separators + 1])[:-1]
        return cls.of(data, starts, separators - starts)

    def take(self, rows: Ints) -> Self:
        return type(self)(self.data, self.starts.take(rows), self.sizes.take(rows))

    def strings(self) -> list[bytes]:
        spans = map(slice, self.starts.tolist(), (self.starts + self.sizes).tolist())
        return list(map(self.data.__getitem__, spans))

    def byte(self, offset: Ints | int) -> Ints:
        """Return the byte at this offset from the start of each field."""
        places: Ints = self.starts + offset
        return np.frombuffer(self.data, np.uint8).take(places)

    def heads(self) -> Array:
        """Return the first 16 bytes of each field, padded with zeros, as [field, half]."""
        at_each_byte = np.ndarray(len(self.data) - WIDTH, f"V{WIDTH}", self.data, strides=(1,))
        heads: Array = at_each_byte[self.starts].view("<u8").reshape(-1, 2)
        heads &= _MASKS.take(self.sizes, axis=0, mode="clip")
        return heads
