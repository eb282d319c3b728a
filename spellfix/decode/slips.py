"""A channel that also allows for slips of the finger, which fall on any letter alike.

The learned channels favour the mistakes that people and scanners are known to make. They have
seldom seen a word lose its first letter, or gain one from the far side of the keyboard.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import cpdist

from spellfix.arrays import Floats, Ints, lengths
from spellfix.channel import NEVER, STEPS, Channel
from spellfix.store import Arrays

# A slip is one of five kinds, each as likely: a letter lost, two swapped, the next key struck, and
# any letter added or put in another's place.
KINDS, NEXT_KEYS, LETTERS = 5, 5, 26
FURTHER_SLIP = 9.0  # the cost of each after the first

KEYBOARD = "qwertyuiop", "asdfghjkl", "zxcvbnm"
NEAR_KEYS = {  # each key's neighbours, and itself
    key: "".join(near[max(0, x - 1) : x + 2] for near in KEYBOARD[max(0, y - 1) : y + 2])
    for y, row in enumerate(KEYBOARD)
    for x, key in enumerate(row)
}


class SlipChannel(Channel):
    """A mixture of a learned channel and random slips, which have `share` of the probability."""

    def __init__(self, arrays: Arrays, share: float) -> None:
        super().__init__(arrays)
        self._share = share

    def steps(self, typed: Sequence[str], intended: Sequence[str]) -> Ints:
        learned = np.exp(super().steps(typed, intended) / -STEPS)
        mixed = (1 - self._share) * learned + self._share * _by_slips(typed, intended)
        steps: Ints = np.minimum(np.rint(-np.log(mixed) * STEPS), NEVER)
        return steps.astype(np.uint8)


def _by_slips(typed: Sequence[str], intended: Sequence[str]) -> Floats:
    """Return P(typed | intended) if every edit is a random slip."""
    edits = cpdist(typed, intended, scorer=OSA.distance, dtype=np.int32)
    ways, rows = np.full(len(typed), float(LETTERS)), np.flatnonzero(edits == 1).tolist()
    ways[rows] = [_ways(typed[row], intended[row]) for row in rows]
    first = 1 / (KINDS * lengths(intended).clip(1) * ways)
    probabilities: Floats = first * np.exp(-FURTHER_SLIP * (edits - 1).clip(0))
    return probabilities


def _ways(typed: str, intended: str) -> int:
    """Return in how many ways a slip like the one between these can happen at one letter."""
    if len(typed) != len(intended):
        return 1 if len(typed) < len(intended) else LETTERS
    at = Prefix.similarity(typed, intended)
    if typed[at + 1 :] != intended[at + 1 :]:
        return 1
    return NEXT_KEYS if typed[at] in NEAR_KEYS.get(intended[at], "") else LETTERS
