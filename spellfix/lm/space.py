"""Where training keeps its large arrays: in memory or, to stay under a cap, in temporary files.

Code that walks its arrays by `spans`, and reaches into them only by `take`, `put` and `add`, never
has more than a block of them in memory. With no cap there is one block, and these are plain numpy.
"""

import mmap
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from weakref import WeakSet

import numpy as np
from numpy.typing import DTypeLike

from spellfix.arrays import Array, Ints

LEAST_MEMORY = 150 << 20
_OVERHEAD = 110 << 20  # Python, numpy, and a vocabulary of some 300,000 words
_ROW_BYTES = 200  # what the most demanding step needs for each row of a block


class Space:
    """A memory budget, and the block-wise array operations that keep to it."""

    def __init__(self, memory: int | None = None, folder: Path | None = None) -> None:
        if memory is not None and memory < LEAST_MEMORY:
            raise ValueError(f"training needs at least {LEAST_MEMORY >> 20} MB of memory")
        self.spills = memory is not None
        self.block = sys.maxsize if memory is None else (memory - _OVERHEAD) // _ROW_BYTES
        self.folder = folder
        self.maps: WeakSet[mmap.mmap] = WeakSet()

    def release(self) -> None:
        """Release the pages that were touched. The files keep what was written."""
        for mapped in self.maps if hasattr(mmap, "MADV_DONTNEED") else ():
            mapped.madvise(mmap.MADV_DONTNEED)

    def spans(self, size: int, groups: Ints | None = None) -> Iterator[slice]:
        """Cover an array a block at a time, never splitting equal values of the sorted `groups`."""
        start = 0
        while start < size:
            end = min(start + self.block, size)
            if groups is not None and end < size:
                end = int(groups.searchsorted(groups[end - 1], "right"))
            yield slice(start, end)
            self.release()
            start = end

    def full(self, size: int, value: float, dtype: DTypeLike) -> Array:
        column = Column(self, dtype)
        for span in self.spans(size):
            column.append(np.full(span.stop - span.start, value, dtype))
        return column.array()

    def take(self, array: Array, rows: Ints) -> Array:
        if not self.spills:
            return array.take(rows)
        taken = np.empty(len(rows), array.dtype)
        for chosen in self._windows(rows):
            taken[chosen] = array[rows[chosen]]
        return taken

    def put(self, array: Array, rows: Ints, values: Array) -> None:
        for chosen in self._windows(rows):
            array[rows[chosen]] = values[chosen]

    def add(self, array: Array, rows: Ints, values: Array) -> None:
        for chosen in self._windows(rows):
            np.add.at(array, rows[chosen], values[chosen].astype(array.dtype, copy=False))

    def _windows(self, rows: Ints) -> Iterator[Ints | slice]:
        """Sort scattered rows by the part of the array that they fall in."""
        if not self.spills:
            yield slice(None)
            return
        window = (rows // (4 * self.block)).astype(np.uint16)
        order = np.argsort(window, kind="stable")
        for chosen in np.split(order, np.flatnonzero(np.diff(window[order])) + 1):
            yield chosen
            self.release()


class Column:
    """An array that is built by appending, in memory or in a temporary file."""

    def __init__(self, space: Space, dtype: DTypeLike) -> None:
        self._space, self._dtype, self.size = space, np.dtype(dtype), 0
        self._parts: list[Array] = []
        self._file: IO[bytes] | None = None
        if space.spills:
            from tempfile import TemporaryFile  # It would slow the start of every spelling check.

            self._file = TemporaryFile(dir=space.folder)  # noqa: SIM115

    def append(self, part: Array) -> None:
        part, self.size = np.ascontiguousarray(part, self._dtype), self.size + len(part)
        if self._file:
            self._file.write(part.data)
        else:
            self._parts.append(part)

    def array(self) -> Array:
        if self._file:
            with self._file as file:
                file.flush()
                if self.size:
                    self._space.maps.add(mapped := mmap.mmap(file.fileno(), 0))
                    return np.frombuffer(mapped, self._dtype)
        parts, self._parts = self._parts or [np.zeros(0, self._dtype)], []
        return parts[0] if len(parts) == 1 else np.concatenate(parts)
