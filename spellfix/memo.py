"""Remember what a function of many keys said of each. Most words of a text have come before."""

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import filterfalse
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from spellfix.arrays import Array

_MOST_BYTES = 5_000_000  # of keys, which is some 90,000 words

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Memo(Generic[K, V]):
    """Wraps a function that gives a value for each of some keys. When full, it starts afresh."""

    def __init__(self, function: Callable[[list[K]], Iterable[V]]) -> None:
        self._function = function
        self._values: dict[K, V] = {}
        self._bytes = 0

    def __call__(self, keys: Sequence[K]) -> list[V]:
        if self._bytes > _MOST_BYTES:
            self._values, self._bytes = {}, 0
        values = self._values  # Another thread may start afresh, but it never empties this one.
        if new := [*dict.fromkeys(filterfalse(values.__contains__, keys))]:
            values.update(zip(new, self._function(new), strict=True))
            self._bytes += sum(map(sys.getsizeof, new))
        return [*map(values.__getitem__, keys)]


def memoized(
    function: Callable[[list[str]], Array], dtype: DTypeLike
) -> Callable[[Sequence[str]], Array]:
    """Do the same for a function that gives an array, with a row of this type for each string."""
    packed = f"V{np.dtype(dtype).itemsize}"
    memo = Memo[str, bytes](lambda keys: function(keys).astype(dtype).view(packed).tolist())
    return lambda keys: np.frombuffer(bytearray().join(memo(keys)), dtype)
