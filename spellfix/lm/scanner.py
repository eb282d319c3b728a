"""Read the words and numbers in some bytes, without making a Python object for each.

A field of under 16 bytes fits in two 64-bit numbers, so numpy can hash, compare and convert a
million fields at once. The few that it cannot settle are handed to Python.
"""

import math
from collections.abc import Callable

import numpy as np

from spellfix.arrays import Array, Bools, Floats, Ints, distinct, offsets
from spellfix.text.fields import WIDTH, Fields

_MIXERS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F), (0xD6E8FEB86659FD93, 0xA0761D6478BD642F)


class Scanner:
    """A hash table from the bytes of a word to its id. No word may have a zero byte.

    A word that loses its slot to another gets a second chance, in a table with another hash.
    """

    def __init__(self, letters: bytes, sizes: Ints, others: Callable[[list[bytes]], Ints]) -> None:
        """`letters` has the words in order of id. `others` gives the ids that the table cannot."""
        self._heads, self._others = Fields.of(letters, offsets(sizes)[:-1], sizes).heads(), others
        self._bits = len(sizes).bit_length() + 2
        self._tables = np.zeros((len(_MIXERS), 1 << self._bits), np.int32)
        left = np.arange(len(sizes))[::-1]  # Where two words collide, the lower id wins.
        for table, mixers in zip(self._tables, _MIXERS, strict=True):
            slots = self._slots(self._heads[left], mixers)
            table[slots] = left
            left = left[table[slots] != left]

    def ids(self, words: Fields) -> Ints:
        heads = words.heads()
        ids, is_wrong = self._probe(0, heads)
        rest = is_wrong.nonzero()[0]
        ids[rest], is_wrong[rest] = self._probe(1, heads.take(rest, axis=0))
        rest = (is_wrong | (words.sizes >= WIDTH)).nonzero()[0]
        strings, string_of = distinct(words.take(rest).strings())
        ids[rest] = self._others(strings)[string_of]
        return ids

    def _probe(self, table: int, heads: Array) -> tuple[Ints, Bools]:
        """Return the id in each word's slot, and whether it is another word's."""
        ids = self._tables[table].take(self._slots(heads, _MIXERS[table]))
        return ids, _either(self._heads.take(ids, axis=0) != heads)

    def _slots(self, heads: Array, mixers: tuple[int, int]) -> Ints:
        mixed: Ints = heads[:, 0] * mixers[0] + heads[:, 1] * mixers[1]
        return (mixed >> (64 - self._bits)).view(np.int64)


def numbers(fields: Fields) -> Floats:
    """Return each field's value, or NaN if it is not a number. No field may have a zero byte.

    Nearly all logarithms look like `-1.2345`, with one digit before the point. `float` is left
    with the others, such as `-99` and `1e-05`.
    """
    sign = (fields.byte(0) == ord("-")).astype(np.int64)
    units, places = fields.byte(sign) - ord("0"), fields.sizes - sign - 2
    fraction = Fields(fields.data, fields.starts + sign + 2, places).heads().view(np.uint8)
    has_other_bytes = _either(((fraction - ord("0") > 9) & (fraction != 0)).view("<u8") != 0)
    halves = _decimal((fraction & 0x0F).view("<u8"))
    values: Floats = (units + halves[:, 0] / 1e8 + halves[:, 1] / 1e16) * (1 - 2 * sign)
    has_point = fields.byte(sign + 1) == ord(".")
    is_usual = (units <= 9) & (has_point | (places < 0)) & (places <= WIDTH) & ~has_other_bytes
    rest = (~is_usual).nonzero()[0]
    values[rest] = list(map(_float_or_nan, fields.take(rest).strings()))
    return values


def _decimal(digits: Array) -> Ints:
    """Read each number's eight bytes as decimal digits, by joining them in twos, fours and all."""
    twos = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF
    fours = (twos * 100 + (twos >> 16)) & 0x0000FFFF0000FFFF
    eights: Ints = (fours * 10_000 + (fours >> 32)) & 0xFFFFFFFF
    return eights.view(np.int64)


def _either(pairs: Bools) -> Bools:
    """This is `pairs.any(axis=1)`, which numpy is slow at for such short rows."""
    either: Bools = pairs.view(np.uint16)[:, 0] != 0
    return either


def _float_or_nan(text: bytes) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
