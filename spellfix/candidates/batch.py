"""A block of tokens, with what the lexicon says of each."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, partial
from typing import Self

import numpy as np

from spellfix.arrays import Array, Bools, Ints, lengths, offsets, ranges, unique
from spellfix.candidates.forms import describe
from spellfix.candidates.joins import find_joined
from spellfix.english.speech import is_unfinished, lacks_g
from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon
from spellfix.text.mapped import MappedText
from spellfix.text.tokens import BOUNDARY, POSSESSIVE, Tokens, tokenize
from spellfix.text.typography import plain

_BETWEEN_TEXTS = "\u2029"  # It ends a paragraph whatever stands beside it.


def _column(name: str) -> "cached_property[Array]":
    """Return a property with one field of each token's description, which `forms.py` explains."""
    return cached_property(lambda batch: batch.described[name].take(batch.tokens.form))


class TokenBatch:
    """One block of a long document, or many short documents. Arrays have a row for each token."""

    entry, hash, identity = map(_column, ("entry", "hash", "identity"))
    shape, is_word, is_lower = map(_column, ("shape", "is_word", "is_lower"))
    unknown, is_deliberate = map(_column, ("unknown", "is_deliberate"))
    lacks_capital, is_miscased = map(_column, ("lacks_capital", "is_miscased"))

    def __init__(
        self, texts: Sequence[MappedText], tokens: Tokens, lexicon: Lexicon, offset: int
    ) -> None:
        self.texts = texts  # without their typography
        self.starts = offsets(lengths(text.text for text in texts) + 1)  # [text]
        self.tokens, self.lexicon, self._offset = tokens, lexicon, offset
        self.keys = list(map(str.lower, tokens.forms))  # [form]
        self.described = describe(tokens.forms, lexicon)  # [form]
        self._where: dict[str, Bools] = {}

    @classmethod
    def of(cls, proses: Sequence[str], lexicon: Lexicon, offset: int = 0) -> Self:
        """Tokenize some prose. `offset` is where a block starts in its document's prose."""
        tests = lexicon.knows, partial(lacks_g, lexicon), partial(is_unfinished, lexicon)
        texts = [plain(prose, *tests) for prose in proses]
        tokens = tokenize(_BETWEEN_TEXTS.join(text.text for text in texts))
        return cls(texts, tokens, lexicon, offset)

    def __len__(self) -> int:
        return len(self.tokens)

    def paragraphs_of(self, tokens: Ints) -> Ints:
        """Return all the tokens of the paragraphs that these are in, with their boundaries."""
        opens, closes = self.paragraph
        first, _ = unique(opens[tokens])
        return unique(ranges(first, closes[first] + 1 - first)[1])[0]

    def excerpt(self, rows: Ints, lexicon: Lexicon) -> "TokenBatch":
        """Return some runs of tokens, each between boundaries, as a lexicon describes them."""
        return TokenBatch(self.texts, self.tokens[rows], lexicon, self._offset)

    def with_terms(self, forms: Sequence[str]) -> "TokenBatch":
        """Return a copy whose lexicon has ids for these words too. Nothing is looked up again."""
        batch = copy(self)
        batch.lexicon = self.lexicon.with_terms(forms)
        return batch

    @cached_property
    def key(self) -> Array:
        return self._key_by_form[self.tokens.form]

    @cached_property
    def non_words(self) -> list[int]:
        """The forms that are in lower case and unknown."""
        return [*np.flatnonzero(self.described["unknown"] & self.described["is_lower"])]

    @cached_property
    def joined(self) -> Ints:
        """The id of this word and the next run together, or -1."""
        at, form = (self.is_word[:-1] & self.is_word[1:]).nonzero()[0], self.tokens.form
        ids = np.full(len(self), -1)
        ids[at] = find_joined(self.lexicon, self.keys, form[at], form[at + 1])
        return ids

    @cached_property
    def document(self) -> Ints:
        """The index of the text that each token is from."""
        first = self.tokens.start.searchsorted(self.starts)
        return np.arange(len(self.texts)).repeat(first[1:] - first[:-1])

    @cached_property
    def is_possessive(self) -> Bools:
        return self.where(POSSESSIVE)

    @cached_property
    def paragraph(self) -> tuple[Ints, Ints]:
        """The boundary tokens before and after each token."""
        is_boundary = self.where(BOUNDARY)
        boundaries, number = is_boundary.nonzero()[0], is_boundary.cumsum()
        return boundaries[number - 1], boundaries.take(number, mode="clip")

    def keys_of(self, tokens: Ints) -> list[str]:
        return [self.keys[form] for form in self.tokens.form[tokens].tolist()]

    def is_rare(self, token: int) -> bool:
        """Say whether a word is neither everyday nor a listed misspelling: "int", "t", "rootfs"."""
        entry, key = self.entry[token], self.key[token]
        is_letter = len(key) == 1 and key != "a" and self.is_word[token]
        is_unusual = self.unknown[token] or self.lexicon.entries.level[entry] > EVERYDAY_LEVEL
        return bool(is_letter or (is_unusual and not self.lexicon.has(entry, Flag.MISSPELLING)))

    def pair_identity(self, tokens: Ints) -> Ints:
        """Return a hash of each of these tokens with the next."""
        identity: Ints = (31 * self.hash[tokens] + self.hash[tokens + 1]) % 2**32
        return identity

    def where(self, key: str) -> Bools:
        """Say which tokens have this key."""
        if key not in self._where:
            self._where[key] = (self._key_by_form == key)[self.tokens.form]
        return self._where[key]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where the tokens from `start` up to `end` lie in `tokens.text`."""
        return int(self.tokens.start[start]), int(self.tokens.end[end - 1])

    def typed(self, start: int, end: int) -> str:
        return self.tokens.text[slice(*self.span(start, end))]

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Return where the tokens from `start` up to `end` lie in their document's prose."""
        return self.locate_span(self.document[start], *self.span(start, end))

    def locate_span(self, document: int, start: int, end: int) -> tuple[int, int]:
        """Return where a span of `tokens.text` lies in its document's prose."""
        low, high = (at - int(self.starts[document]) for at in (start, end))
        low, high = self.texts[document].source_span(low, high)
        return self._offset + low, self._offset + high

    @cached_property
    def _key_by_form(self) -> Array:
        return np.array(self.keys, object)
