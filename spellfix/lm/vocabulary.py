"""A model's own words, and the classes that stand for all others."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Ints
from spellfix.text.table import WordTable
from spellfix.text.tokens import BOUNDARY

UNKNOWN = "<unk>"
NAME = "<name>"


class Vocabulary:
    """Lower-cased words. An unknown word is `NAME` if it has a capital, or else `UNKNOWN`.

    One id, `boundary`, serves as both the start of a paragraph (in a history) and its end (when
    predicted). No n-gram has it in the middle, so context never crosses it.
    """

    def __init__(self, table: WordTable) -> None:
        self.table = table
        self.boundary, self.unknown, self.name = table.find([BOUNDARY, UNKNOWN, NAME]).tolist()

    @classmethod
    def build(cls, words: Iterable[str]) -> Self:
        return cls(WordTable.build({word.lower() for word in words} | {BOUNDARY, UNKNOWN, NAME}))

    def __len__(self) -> int:
        return len(self.table)

    def encode(self, words: Sequence[str]) -> Ints:
        keys = [word.lower() for word in words]
        ids = self.table.find(keys)
        for row in np.flatnonzero(ids < 0).tolist():
            ids[row] = self.unknown if keys[row] == words[row] else self.name
        return ids

    def knows(self, ids: Ints) -> Bools:
        known: Bools = (ids != self.unknown) & (ids != self.name)
        return known
