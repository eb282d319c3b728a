"""The channel model: how likely a writer who gets a word wrong is to type each other string.

After Brill and Moore (2000), both strings are cut into groups of up to three letters, and

    P(typed | intended) = max over ways to cut them of  Π P(typed group | intended group)

Costs are -ln P. Every intended group has a letter at least (an insertion belongs to the letter
beside it), so a whole row of the alignment table can be filled at once.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Self

import numpy as np

from spellfix.arrays import Ints, lengths
from spellfix.store import Arrays, pack
from spellfix.text.typography import unaccented

ALPHABET = "_abcdefghijklmnopqrstuvwxyz' ^$?"  # _ is nothing, ^ and $ the ends, ? any other letter
LONGEST_GROUP = 3
STEPS = 8  # Costs are stored in bytes, as this many steps to a nat.
NEVER = 255

_BATCH = 2048


def marked(word: str) -> str:
    return f"^{unaccented(word)}$"


def group_code(group: str, alphabet: str = ALPHABET) -> int:
    """Return a group of letters as a number whose base is the size of the alphabet."""
    code = 0
    for letter in _codes(alphabet)[list(group.encode("ascii", "replace"))].tolist():
        code = code * len(alphabet) + letter
    return code


@cache
def _codes(alphabet: str) -> Ints:
    return np.array([alphabet.find(chr(byte)) % len(alphabet) for byte in range(256)])


class Channel:
    """The learned cost of typing each group of letters in place of each other group."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._alphabet = bytes(arrays["alphabet"]).decode() if "alphabet" in arrays else ALPHABET
        self._group_ids = arrays["group_ids"]  # [group code]; 0 for a group in no rule
        self._costs = arrays["costs"]  # [intended group id, typed group id]

    @classmethod
    def build(cls, rules: Mapping[tuple[str, str], float], alphabet: str) -> Self:
        """`rules` has P(typed | intended) for pairs of a typed group and an intended one."""
        rules = {**rules, **{(letter, letter): 1 for letter in alphabet[1:]}}
        codes = np.array([[group_code(group, alphabet) for group in rule] for rule in rules])
        used = np.unique(codes)
        group_ids = np.zeros(len(alphabet) ** LONGEST_GROUP, np.uint16)
        group_ids[used] = np.arange(1, len(used) + 1)
        costs = np.full((len(used) + 1, len(used) + 1), NEVER, np.uint8)
        steps = np.minimum(np.rint(-np.log([*rules.values()]) * STEPS), NEVER).astype(np.uint8)
        np.minimum.at(costs, (group_ids[codes[:, 1]], group_ids[codes[:, 0]]), steps)
        return cls({"group_ids": group_ids, "costs": costs, "alphabet": pack([alphabet])})

    def steps(self, typed: Sequence[str], intended: Sequence[str]) -> Ints:
        """Return -ln P(typed | intended) for each pair of lower-case strings, in `STEPS`."""
        steps = np.empty(len(typed), np.uint8)
        by_length = np.argsort(lengths(intended))  # Words of similar length need little padding.
        for start in range(0, len(typed), _BATCH):
            rows = by_length[start : start + _BATCH].tolist()
            pairs = [marked(typed[row]) for row in rows], [marked(intended[row]) for row in rows]
            steps[rows] = np.minimum(self._align(*pairs), NEVER)
        return steps

    def _align(self, typed: list[str], intended: list[str]) -> Ints:
        typed_groups = self._groups(typed)
        intended_groups = self._groups(intended) * len(self._costs)
        rows, columns = intended_groups.shape[1], typed_groups.shape[1]
        # best[i, j, pair] is the cost of typing the first j letters for the first i.
        best = np.full((rows, columns, len(typed)), NEVER * rows, np.int16)
        best[0, 0] = 0
        for i in range(1, rows):
            for size in range(1, min(i, LONGEST_GROUP) + 1):
                step = self._costs.take(intended_groups[size, i] + typed_groups)
                for typed_size in range(min(columns, LONGEST_GROUP + 1)):
                    before = best[i - size, : columns - typed_size]
                    cells = best[i, typed_size:]
                    np.minimum(cells, before + step[typed_size, typed_size:], out=cells)
        return best[lengths(intended), lengths(typed), np.arange(len(typed))]

    def _groups(self, words: list[str]) -> Ints:
        """Return, at [size, end, word], the id of the group of `size` letters that ends there."""
        padded = np.array([word.encode("ascii", "replace") for word in words])
        letters = _codes(self._alphabet)[padded.view(np.uint8).reshape(len(words), -1).T]
        codes = np.zeros((LONGEST_GROUP + 1, len(letters) + 1, len(words)), np.int64)
        for size in range(1, LONGEST_GROUP + 1):
            codes[size, 1:] = codes[size - 1, :-1] * len(self._alphabet) + letters
        return self._group_ids[codes].astype(np.int64)
