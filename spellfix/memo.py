"""Remember what a function of many strings said of each. Most words of a text have come before."""

from collections.abc import Callable, Sequence
from itertools import filterfalse

import numpy as np
from numpy.typing import DTypeLike

from spellfix.arrays import Array

_MOST_KEYS = 100_000


class Memo:
    """Wraps a function that gives a row for each string. Threads may share one."""

    def __init__(self, function: Callable[[list[str]], Array], dtype: DTypeLike) -> None:
        self._function, self._dtype = function, np.dtype(dtype)
        self._rows: dict[str, bytes] = {}

    def __call__(self, keys: Sequence[str]) -> Array:
        if len(self._rows) > _MOST_KEYS:
            self._rows = {}
        rows = self._rows
        if new := [*filterfalse(rows.__contains__, keys)]:
            found = self._function(new).astype(self._dtype).view(f"V{self._dtype.itemsize}")
            rows.update(zip(new, found.tolist(), strict=True))
        return np.frombuffer(bytearray().join(map(rows.__getitem__, keys)), self._dtype)
