"""A model's own words, and the classes that stand for all others."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Ints
from spellfix.text.table import WordTable
from spellfix.text.tokens import BOUNDARY

UNKNOWN = "<unk>"
NAME = "<name>"


class Vocabulary:
    """An unknown word is `UNKNOWN` or, given a capital and a model with that class, `NAME`.

    One id, `boundary`, serves as both the start of a paragraph (in a history) and its end (when
    predicted). No n-gram has it in the middle, so context never crosses it.
    """

    def __init__(self, table: WordTable) -> None:
        self.table = table
        self.boundary, self.unknown, name = table.find([BOUNDARY, UNKNOWN, NAME]).tolist()
        self.name = self.unknown if name < 0 else name

    @classmethod
    def build(cls, words: Iterable[str]) -> Self:
        return cls(WordTable.build({*words, BOUNDARY, UNKNOWN}))

    def __len__(self) -> int:
        return len(self.table)

    def find(self, words: Sequence[str]) -> Ints:
        return self.table.find(words)

    def words(self, ids: Ints) -> list[str]:
        return self.table.words(ids)

    def starting_with(self, prefix: str) -> Ints:
        return self.table.starting_with(prefix)

    def encode(self, words: Sequence[str]) -> Ints:
        """In lower case. A vocabulary with capitals is asked for the word as it is, too."""
        ids, missing = np.full(len(words), -1), list(words)
        for recase in (str, str.lower, str.upper) if self._has_capitals else (str.lower,):
            rows = np.flatnonzero(ids < 0)
            ids[rows] = self.find(list(map(recase, missing)))
            missing = [words[row] for row in np.flatnonzero(ids < 0).tolist()]
        ids[ids < 0] = [self.unknown if word == word.lower() else self.name for word in missing]
        return ids

    def knows(self, ids: Ints) -> Bools:
        """Whether each id is one word, and not a class of unknown words."""
        known: Bools = (ids != self.unknown) & (ids != self.name)
        return known

    @cached_property
    def _has_capitals(self) -> bool:
        letters = self.table.arrays["letters"]
        return bool(((letters >= ord("A")) & (letters <= ord("Z"))).any())


class Union(Vocabulary):
    """The first's words with their own ids, and after them those that only the second has."""

    def __init__(self, first: Vocabulary, second: Vocabulary) -> None:
        super().__init__(first.table)
        self._first, self._second = first, second
        self.from_second = first.find(second.words(np.arange(len(second))))  # [second's id]
        self.from_second[[second.name, second.unknown]] = first.name, first.unknown
        self._added = np.flatnonzero(self.from_second < 0)
        self.from_second[self._added] = len(first) + np.arange(len(self._added))

    def __len__(self) -> int:
        return len(self._first) + len(self._added)

    def find(self, words: Sequence[str]) -> Ints:
        second = self._second.find(words)
        return np.where(second >= 0, self.from_second[second], self._first.find(words))

    def words(self, ids: Ints) -> list[str]:
        words, is_added = np.empty(len(ids), object), ids >= len(self._first)
        words[~is_added] = self._first.words(ids[~is_added])
        words[is_added] = self._second.words(self._added[ids[is_added] - len(self._first)])
        return list(words)

    def starting_with(self, prefix: str) -> Ints:
        second = self.from_second[self._second.starting_with(prefix)]
        return np.concatenate(
            [self._first.starting_with(prefix), second[second >= len(self._first)]]
        )
