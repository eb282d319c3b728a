"""A block of tokens, with what the lexicon says of each."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, partial
from itertools import compress
from typing import Self

import numpy as np

from spellfix.arrays import Array, Bools, Ints, hashes, lengths, offsets
from spellfix.candidates.joins import find_joined
from spellfix.english.speech import is_unfinished, lacks_g
from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon
from spellfix.text.casing import Shape, shape_of
from spellfix.text.mapped import MappedText
from spellfix.text.tokens import BOUNDARY, POSSESSIVE, Tokens, is_word, tokenize
from spellfix.text.typography import plain

NEARLY_ALWAYS = 97  # A word with a capital in this percentage of its uses needs one.
_BETWEEN_TEXTS = "\u2029"  # It ends a paragraph whatever stands beside it.


class TokenBatch:
    """One block of a long document, or many short documents. Arrays have a row for each token."""

    def __init__(
        self, texts: Sequence[MappedText], tokens: Tokens, lexicon: Lexicon, offset: int
    ) -> None:
        self.texts = texts  # without their typography
        self.starts = offsets(lengths(text.text for text in texts) + 1)  # [text]
        self.tokens, self.lexicon, self._offset = tokens, lexicon, offset
        self.keys = list(map(str.lower, tokens.forms))  # [form]
        ids = lexicon.find(self.keys)
        self.entry = ids[tokens.form]
        self.shape = np.fromiter(map(shape_of, tokens.forms), np.int8)[tokens.form]
        self.is_word = np.fromiter(map(is_word, tokens.forms), bool)[tokens.form]
        is_lower, entries = self.shape == Shape.LOWER, lexicon.entries
        needs_capital = is_lower & ~lexicon.has(self.entry, Flag.LOWER)
        is_science = ~lexicon.has(ids, Flag.KNOWN)
        is_science[is_science] = lexicon.is_science([*compress(self.keys, is_science)])
        is_unlisted = ~lexicon.has(self.entry, Flag.KNOWN) | needs_capital
        self.unknown = self.is_word & is_unlisted & ~is_science[tokens.form]
        is_proper = self.unknown | (entries.capitalised[self.entry] >= NEARLY_ALWAYS)
        self.lacks_capital = is_lower & is_proper & (entries.capitals[self.entry] > 0)

    @classmethod
    def of(cls, proses: Sequence[str], lexicon: Lexicon, offset: int = 0) -> Self:
        """Tokenize some prose. `offset` is where a block starts in its document's prose."""
        tests = lexicon.knows, partial(lacks_g, lexicon), partial(is_unfinished, lexicon)
        texts = [plain(prose, *tests) for prose in proses]
        tokens = tokenize(_BETWEEN_TEXTS.join(text.text for text in texts))
        return cls(texts, tokens, lexicon, offset)

    def __len__(self) -> int:
        return len(self.tokens)

    def looked_up_in(self, lexicon: Lexicon) -> "TokenBatch":
        """Return the same tokens, with what another lexicon says of them."""
        return TokenBatch(self.texts, self.tokens, lexicon, self._offset)

    def with_terms(self, forms: Sequence[str]) -> "TokenBatch":
        """Return a copy whose lexicon has ids for these words too. Nothing is looked up again."""
        batch = copy(self)
        batch.lexicon = self.lexicon.with_terms(forms)
        return batch

    @cached_property
    def key(self) -> Array:
        return np.array(self.keys, object)[self.tokens.form]

    @cached_property
    def non_words(self) -> list[int]:
        """The forms that are in lower case and unknown."""
        is_non_word = self.unknown & (self.shape == Shape.LOWER)
        return [*np.flatnonzero(np.bincount(self.tokens.form[is_non_word])).tolist()]

    @cached_property
    def hash(self) -> Ints:
        return hashes(self.keys)[self.tokens.form]

    @cached_property
    def identity(self) -> Ints:
        """The hash that a word is counted under. A name that lacks its capital is counted apart."""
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
        """The index of the text that each token is from."""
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
        return np.fromiter(map(key.__eq__, self.keys), bool)[self.tokens.form]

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
