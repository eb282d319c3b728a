"""Find the neighbours that make one word. Hashes rule most out, with no string made for a pair."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from spellfix.arrays import Array, Ints, lengths, unique
from spellfix.candidates.bloom import Bloom
from spellfix.lexicon import LONGEST_WORD, Lexicon

FEW_PAIRS = 20_000  # Up to here, looking up every pair is quicker than making the filter.
# A word's hash is Σ byte · baseⁱ, so hash(ab) = hash(a) + base^len(a) · hash(b).
_POWERS = np.array([pow(0x100000001B3, n, 2**64) for n in range(LONGEST_WORD + 1)], np.uint64)


def find_joined(lexicon: Lexicon, keys: Sequence[str], first: Ints, second: Ints) -> Ints:
    """Return, for pairs of indexes into `keys`, the id of the two run together, or -1."""
    if len(first) <= FEW_PAIRS:
        return _find(lexicon, keys, first, second)
    encoded = [key.encode("utf-8", "replace") for key in keys]
    hashes, sizes = _hashes(_padded(encoded)), lengths(encoded)
    shifts = _POWERS.take(sizes, mode="clip")
    joined = hashes.take(first) + shifts.take(first) * hashes.take(second)
    is_long = sizes.take(first) + sizes.take(second) > LONGEST_WORD  # A user's word may be.
    rows, ids = (_filter(lexicon).may_have(joined) | is_long).nonzero()[0], np.full(len(first), -1)
    pairs, pair_of = unique(first[rows] * np.int64(len(keys)) + second[rows])
    ids[rows] = _find(lexicon, keys, *np.divmod(pairs, len(keys)))[pair_of]
    return ids


def _find(lexicon: Lexicon, keys: Sequence[str], first: Ints, second: Ints) -> Ints:
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    return lexicon.find([keys[a] + keys[b] for a, b in pairs])


@lru_cache(16)
def _filter(lexicon: Lexicon) -> Bloom:
    added = _padded([key.encode("utf-8", "replace") for key in lexicon.added])
    return Bloom(map(_hashes, [*lexicon.table.groups.values(), added]), len(lexicon.table))


def _padded(words: list[bytes]) -> Array:
    return np.array(words, f"S{LONGEST_WORD}")


def _hashes(words: Array) -> Ints:
    letters = words.view(np.uint8).reshape(len(words), words.itemsize)
    hashes: Ints = np.einsum("wi,i->w", letters, _POWERS[: words.itemsize])
    return hashes
