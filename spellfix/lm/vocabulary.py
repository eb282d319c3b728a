"""A model's words, the classes that stand for all other words, and how its text was cut."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Ints
from spellfix.store import Arrays
from spellfix.text.table import WordTable
from spellfix.text.tokens import BOUNDARY

UNKNOWN = "<unk>"
NAME = "<name>"
_NEVER_CAPITALS = bytes(byte for byte in range(128) if not chr(byte).isupper())


class Tokenizer(StrEnum):
    """A way to cut text into tokens. A model records the one that it was trained with."""

    WORDS = "words"  # as the spelling checker does, but in any script
    LATIN = "latin"  # exactly as the spelling checker does: a word in another script is `<code>`
    SPACES = "spaces"  # only at spaces, keeping case, as KenLM does


class Vocabulary:
    """The words of a model, each with an id.

    An unknown word is `UNKNOWN` or, given a capital and a model with that class, `NAME`.

    One id, `boundary`, serves as both the start of a paragraph (in a history) and its end (when
    predicted). No n-gram has it in the middle, so context never crosses it.
    """

    mixes_tokenizers = False

    def __init__(self, table: WordTable, tokenizer: Tokenizer | None = None) -> None:
        """With no `tokenizer`, infer it: only models of the checker's tokens have `NAME`."""
        self.table = table
        self.boundary, self.unknown, name = table.find([BOUNDARY, UNKNOWN, NAME]).tolist()
        self.name = self.unknown if name < 0 else name
        self.tokenizer = tokenizer or (Tokenizer.SPACES if name < 0 else Tokenizer.LATIN)

    @classmethod
    def build(cls, words: Iterable[str], tokenizer: Tokenizer | None = None) -> Self:
        return cls(WordTable.build({*words, BOUNDARY, UNKNOWN}), tokenizer)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        table = WordTable(arrays["letters"], arrays["counts"])
        if "tokenizer" in arrays:
            return cls(table, Tokenizer(bytes(arrays["tokenizer"]).decode()))
        # Version 0.1 stored no tokenizer, and trained with only A to Z counted as capitals.
        vocabulary, letters = cls(table), arrays["letters"]
        vocabulary._has_capitals = bool(((letters >= ord("A")) & (letters <= ord("Z"))).any())
        return vocabulary

    @property
    def arrays(self) -> Arrays:
        return {**self.table.arrays, "tokenizer": np.array(bytearray(self.tokenizer.encode()))}

    def __len__(self) -> int:
        return len(self.table)

    def find(self, words: Sequence[str]) -> Ints:
        return self.table.find(words)

    def words(self, ids: Ints) -> list[str]:
        return self.table.words(ids)

    def starting_with(self, prefix: str) -> Ints:
        return self.table.starting_with(prefix)

    def encode(self, words: Sequence[str]) -> Ints:
        """Return the words' ids, ignoring case. In a cased vocabulary, an exact match wins."""
        first, *others = (str, str.lower, str.upper) if self._has_capitals else (str.lower,)
        ids = self.find(list(map(first, words)))
        for recase in others:
            missing = (ids < 0).nonzero()[0].tolist()
            ids[missing] = self.find([recase(words[row]) for row in missing])
        for row in (ids < 0).nonzero()[0].tolist():
            ids[row] = self.unknown if words[row] == words[row].lower() else self.name
        return ids

    def knows(self, ids: Ints) -> Bools:
        """Return whether each id is one word, and not a class of unknown words."""
        known: Bools = (ids != self.unknown) & (ids != self.name)
        return known

    @cached_property
    def _has_capitals(self) -> bool:
        letters = self.table.arrays["letters"].tobytes().translate(None, _NEVER_CAPITALS).decode()
        return letters != letters.lower()


class Union(Vocabulary):
    """Two vocabularies as one. The first keeps its ids, and the second's other words follow."""

    def __init__(self, first: Vocabulary, second: Vocabulary) -> None:
        same = first.tokenizer is second.tokenizer
        super().__init__(first.table, first.tokenizer if same else Tokenizer.WORDS)
        self.mixes_tokenizers = not same and Tokenizer.SPACES in (first.tokenizer, second.tokenizer)
        self._has_capitals = first._has_capitals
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
