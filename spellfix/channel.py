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
from numpy.lib.stride_tricks import as_strided

from spellfix.arrays import Ints, lengths, offsets
from spellfix.store import Arrays, pack
from spellfix.text.typography import unaccented

ALPHABET = "_abcdefghijklmnopqrstuvwxyz' ^$?"  # _ is nothing, ^ and $ the ends, ? any other letter
LONGEST_GROUP = 3
STEPS = 8  # Costs are stored in bytes, as this many steps to a nat.
NEVER = 255

_BATCH = 256  # So few pairs are aligned at once that a row stays in the processor's cache.


def marked(word: str) -> str:
    """Return a word as the channel sees it: without accents, and with its ends marked."""
    return f"^{unaccented(word)}$"


def group_code(group: str, alphabet: str = ALPHABET) -> int:
    """Return a group of letters as a number whose base is the size of the alphabet."""
    code = 0
    for letter in _codes(alphabet)[list(group.encode("ascii", "replace"))].tolist():
        code = code * len(alphabet) + letter
    return code


@cache
def _codes(alphabet: str) -> Ints:
    """Return each byte's place in the alphabet, whose last letter stands for all others."""
    return np.array([alphabet.find(chr(byte)) % len(alphabet) for byte in range(256)])


class Channel:
    """The learned cost of typing each group of letters in place of each other group."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._alphabet = bytes(arrays["alphabet"]).decode()
        # [group code] Id 0 is for a group in no rule. The added code is for one that crosses a gap.
        self._group_ids = np.append(arrays["group_ids"], np.uint16(0))
        self._costs = arrays["costs"]  # [intended group id, typed group id]

    @classmethod
    def build(cls, rules: Mapping[tuple[str, str], float], alphabet: str) -> Self:
        """Make a channel from P(typed | intended), given for each (typed, intended) group."""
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
        typed, intended = list(map(unaccented, typed)), list(map(unaccented, intended))
        steps, longest_first = np.empty(len(typed), np.uint8), (-lengths(intended)).argsort()
        for start in range(0, len(typed), _BATCH):
            rows = longest_first[start : start + _BATCH].tolist()
            steps[rows] = self._align([typed[n] for n in rows], [intended[n] for n in rows])
        return steps

    def _align(self, typed: list[str], intended: list[str]) -> Ints:
        """Fill the pairs' alignment tables, which lie side by side with the tallest first."""
        typed_groups, widths, lefts = self._groups(typed)
        intended_groups, heights, tops = self._groups(intended)
        intended_groups = intended_groups[1:] * len(self._costs)
        # best[i, left + j] is the cost of typing a pair's first j letters for its first i.
        shape = LONGEST_GROUP + int(heights[0]), LONGEST_GROUP + int(lefts[-1])
        padded = np.full(shape, NEVER, np.int16)
        best = padded[LONGEST_GROUP:, LONGEST_GROUP:]
        best[0, lefts[:-1]] = 0
        # before[i, size - 1, typed size, j] is best[i - size, j - typed size].
        down, right = best.strides
        before = as_strided(
            padded[LONGEST_GROUP - 1 :, LONGEST_GROUP:],
            (len(best), LONGEST_GROUP, LONGEST_GROUP + 1, best.shape[1]),
            (down, -down, -right, right),
        )
        reaching = (-heights).searchsorted(-np.arange(len(best)))  # [i] how many tables have row i
        for i, pairs in enumerate(reaching[1:].tolist(), 1):
            end = int(lefts[pairs])
            meant = intended_groups.take(tops[:pairs] + i, axis=1).repeat(widths[:pairs], axis=1)
            costs = self._costs.take(meant[:, None] + typed_groups[:, :end]) + before[i, :, :, :end]
            np.minimum.reduce(costs, (0, 1), out=best[i, :end], initial=NEVER)
        steps: Ints = best[heights - 1, lefts[1:] - 1]
        return steps

    def _groups(self, words: list[str]) -> tuple[Ints, Ints, Ints]:
        """Lay out the marked words end to end, each after a gap that no group may cross.

        Return the id of each group at [its size, its end], and the words' sizes and offsets.
        """
        text = " ^" + "$ ^".join(words) + "$"
        sizes = lengths(words) + len(" ^$")
        starts = offsets(sizes)
        letters = _codes(self._alphabet).take(np.frombuffer(text.encode("ascii", "replace"), "u1"))
        letters[starts[:-1]] = len(self._group_ids)
        codes = np.zeros((LONGEST_GROUP + 1, len(letters)), np.int64)
        codes[1:] = letters
        for size in range(2, LONGEST_GROUP + 1):
            codes[size, 1:] += codes[size - 1, :-1] * len(self._alphabet)
        return self._group_ids.take(codes, mode="clip").astype(np.int64), sizes, starts
