"""Which neighbours might make one word. Hashes say so, with no string made for each pair."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from spellfix.arrays import Array, Bools, Ints, lengths
from spellfix.bloom import Bloom
from spellfix.lexicon import LONGEST_WORD, Lexicon

FEW_PAIRS = 5000  # Up to here, looking up every pair is quicker than making the filter.
# A word's hash is Σ byte · baseⁱ, so hash(ab) = hash(a) + base^len(a) · hash(b).
_POWERS = np.array([pow(0x100000001B3, n, 2**64) for n in range(LONGEST_WORD + 1)], np.uint64)


class JoinFilter:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def may_join(self, keys: Sequence[str], first: Ints, second: Ints) -> Bools:
        """For pairs of indexes into `keys`. A no is certain, and a yes is not."""
        if len(first) <= FEW_PAIRS:
            return np.ones(len(first), bool)
        encoded = [key.encode("utf-8", "replace") for key in keys]
        hashes, shifts = _hashes(_padded(encoded)), _POWERS.take(lengths(encoded), mode="clip")
        return self._words.may_have(hashes[first] + shifts[first] * hashes[second])

    @cached_property
    def _words(self) -> Bloom:
        table = self._lexicon.table
        own = self._lexicon.keys(np.arange(len(table), len(self._lexicon.entries) - 1))
        groups = [table.of_length(length) for length in range(1, table.longest + 1)]
        groups.append(_padded([key.encode("utf-8", "replace") for key in own]))
        return Bloom(map(_hashes, groups), 2 * len(table))


def _padded(words: list[bytes]) -> Array:
    return np.array(words, f"S{LONGEST_WORD}")


def _hashes(words: Array) -> Ints:
    letters = words.view(np.uint8).reshape(len(words), words.itemsize)
    hashes: Ints = letters @ _POWERS[: words.itemsize]
    return hashes
