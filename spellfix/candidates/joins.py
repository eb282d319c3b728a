"""Which neighbours make one word. Hashes rule most out, with no string made for each pair."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from spellfix.arrays import Array, Ints, lengths
from spellfix.bloom import Bloom
from spellfix.lexicon import LONGEST_WORD, Lexicon

FEW_PAIRS = 5000  # Up to here, looking up every pair is quicker than making the filter.
# A word's hash is Σ byte · baseⁱ, so hash(ab) = hash(a) + base^len(a) · hash(b).
_POWERS = np.array([pow(0x100000001B3, n, 2**64) for n in range(LONGEST_WORD + 1)], np.uint64)


def find_joined(lexicon: Lexicon, keys: Sequence[str], first: Ints, second: Ints) -> Ints:
    """For pairs of indexes into `keys`, the id of the two run together, or -1."""
    ids, rows = np.full(len(first), -1), np.arange(len(first))
    if len(first) > FEW_PAIRS:
        encoded = [key.encode("utf-8", "replace") for key in keys]
        hashes, shifts = _hashes(_padded(encoded)), _POWERS.take(lengths(encoded), mode="clip")
        rows = rows[_filter(lexicon).may_have(hashes[first] + shifts[first] * hashes[second])]
    pairs = zip(first[rows].tolist(), second[rows].tolist(), strict=True)
    ids[rows] = lexicon.find([keys[a] + keys[b] for a, b in pairs])
    return ids


@lru_cache(4)
def _filter(lexicon: Lexicon) -> Bloom:
    table = lexicon.table
    own = lexicon.keys(np.arange(len(table), len(lexicon.entries) - 1))
    groups = [*table.by_length(), _padded([key.encode("utf-8", "replace") for key in own])]
    return Bloom(map(_hashes, groups), 2 * len(table))


def _padded(words: list[bytes]) -> Array:
    return np.array(words, f"S{LONGEST_WORD}")


def _hashes(words: Array) -> Ints:
    letters = words.view(np.uint8).reshape(len(words), words.itemsize)
    hashes: Ints = letters @ _POWERS[: words.itemsize]
    return hashes
