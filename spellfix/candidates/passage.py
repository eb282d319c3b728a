"""A block of tokens, with what the lexicon says of each."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from zlib import crc32

import numpy as np

from spellfix.arrays import Array, Bools, Ints, lengths, offsets
from spellfix.candidates.joins import find_joined
from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon
from spellfix.text.casing import Shape, shape_of
from spellfix.text.tokens import BOUNDARY, POSSESSIVE, is_word, tokenize

NEARLY_ALWAYS = 97  # percent
_BETWEEN_TEXTS = "\u2029"  # It ends a paragraph whatever stands beside it.


def hashes(keys: Sequence[str]) -> Ints:
    return np.array([crc32(key.encode("utf-8", "replace")) for key in keys], np.int64)


class Passage:
    """Part of one document, or many whole ones. Arrays have a row for each token."""

    def __init__(self, texts: Sequence[str], lexicon: Lexicon) -> None:
        self.texts = texts
        self.starts = offsets(lengths(texts) + 1)  # [text]
        self.tokens = tokens = tokenize(_BETWEEN_TEXTS.join(texts))
        self.lexicon = lexicon
        self.keys = list(map(str.lower, tokens.forms))  # [form]
        self.entry = lexicon.find(self.keys)[tokens.form]
        self.shape = np.fromiter(map(shape_of, tokens.forms), np.int8)[tokens.form]
        self.is_word = np.fromiter(map(is_word, tokens.forms), bool)[tokens.form]
        is_lower, entries = self.shape == Shape.LOWER, lexicon.entries
        needs_capital = is_lower & ~lexicon.has(self.entry, Flag.LOWER)
        self.unknown = self.is_word & (~lexicon.has(self.entry, Flag.KNOWN) | needs_capital)
        is_proper = self.unknown | (entries.capitalised[self.entry] >= NEARLY_ALWAYS)
        self.lacks_capital = is_lower & is_proper & (entries.capitals[self.entry] > 0)

    def __len__(self) -> int:
        return len(self.tokens)

    def with_lexicon(self, lexicon: Lexicon) -> "Passage":
        """Which must give each word the id that it had."""
        passage = copy(self)
        passage.lexicon = lexicon
        return passage

    @cached_property
    def key(self) -> Array:
        return np.array(self.keys, object)[self.tokens.form]

    @cached_property
    def hash(self) -> Ints:
        return hashes(self.keys)[self.tokens.form]

    @cached_property
    def identity(self) -> Ints:
        """The hash, except that a name without its capital is another word, contracted or not."""
        identity, miscased = self.hash.copy(), np.flatnonzero(self.lacks_capital)
        identity[miscased] = 1 ^ hashes([key.partition("'")[0] for key in self.key[miscased]])
        return identity

    @cached_property
    def joined(self) -> Ints:
        """The id of this word and the next run together, or -1."""
        at, form = np.flatnonzero(self.is_word[:-1] & self.is_word[1:]), self.tokens.form
        ids = np.full(len(self), -1)
        ids[at] = find_joined(self.lexicon, self.keys, form[at], form[at + 1])
        return ids

    @cached_property
    def document(self) -> Ints:
        """Which text it is from."""
        return self.starts.searchsorted(self.tokens.start, "right") - 1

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

    def pair_identity(self, tokens: Ints) -> Ints:
        """A hash of each of these tokens with the next."""
        identity: Ints = (31 * self.hash[tokens] + self.hash[tokens + 1]) % 2**32
        return identity

    def where(self, key: str) -> Bools:
        return np.fromiter(map(key.__eq__, self.keys), bool)[self.tokens.form]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where the tokens from `start` up to `end` lie in the text."""
        return int(self.tokens.start[start]), int(self.tokens.end[end - 1])
