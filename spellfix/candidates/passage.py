"""A block of tokens, with what the lexicon says of each."""

from functools import cached_property

import numpy as np

from spellfix.arrays import Bools, Ints
from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import BOUNDARY, POSSESSIVE, Tokens, is_word


class Passage:
    """All arrays have a row for each token."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self.tokens = tokens
        self.lexicon = lexicon
        keys = [form.lower() for form in tokens.forms]
        self.key = np.array(keys, object)[tokens.form]
        self.entry = lexicon.find(keys)[tokens.form]
        self.shape = np.array([shape_of(form) for form in tokens.forms], np.int8)[tokens.form]
        self.is_word = np.array([is_word(form) for form in tokens.forms])[tokens.form]
        lacks_capital = (self.shape == Shape.LOWER) & ~lexicon.has(self.entry, Flag.LOWER)
        self.unknown = self.is_word & (~lexicon.has(self.entry, Flag.KNOWN) | lacks_capital)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def is_possessive(self) -> Bools:
        return self.where(POSSESSIVE)

    @cached_property
    def paragraph(self) -> tuple[Ints, Ints]:
        """The boundary tokens before and after each token."""
        is_boundary = self.where(BOUNDARY)
        boundaries, number = np.flatnonzero(is_boundary), np.cumsum(is_boundary)
        return boundaries[number - 1], boundaries.take(number, mode="clip")

    def is_odd(self, token: int) -> bool:
        """Whether a word is neither everyday nor a listed misspelling: "int", "t", "rootfs"."""
        entry, key = self.entry[token], self.key[token]
        is_letter = len(key) == 1 and key != "a" and self.is_word[token]
        is_rare = self.unknown[token] or self.lexicon.entries.level[entry] > EVERYDAY_LEVEL
        return bool(is_letter or (is_rare and not self.lexicon.has(entry, Flag.MISSPELLING)))

    def where(self, key: str) -> Bools:
        return np.array([form.lower() == key for form in self.tokens.forms])[self.tokens.form]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where the tokens from `start` up to `end` lie in the text."""
        return int(self.tokens.start[start]), int(self.tokens.end[end - 1])
