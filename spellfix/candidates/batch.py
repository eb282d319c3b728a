"""A block of tokens, with what the lexicon says of each."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import Self

import numpy as np

from spellfix.arrays import Array, Bools, Ints, hashes, lengths, offsets, ranges, unique
from spellfix.candidates.joins import find_joined
from spellfix.english.speech import is_unfinished, lacks_g
from spellfix.lexicon import EVERYDAY_LEVEL, Flag, Lexicon
from spellfix.memo import Memo
from spellfix.text.casing import Shape, shape_of
from spellfix.text.mapped import MappedText
from spellfix.text.tokens import BOUNDARY, POSSESSIVE, Tokens, is_word, tokenize
from spellfix.text.typography import plain

NEARLY_ALWAYS = 97  # A word with a capital in this percentage of its uses needs one.
_BETWEEN_TEXTS = "\u2029"  # It ends a paragraph whatever stands beside it.
_FLAGS = "is_word", "is_lower", "is_slipped", "is_deliberate", "unknown", "lacks_capital"
_DESCRIPTION = np.dtype(
    [("entry", "i8"), ("hash", "i8"), ("identity", "i8"), ("shape", "i1")]
    + [(flag, "?") for flag in _FLAGS],
    align=True,
)


class TokenBatch:
    """One block of a long document, or many short documents. Arrays have a row for each token."""

    def __init__(
        self, texts: Sequence[MappedText], tokens: Tokens, lexicon: Lexicon, offset: int
    ) -> None:
        self.texts = texts  # without their typography
        self.starts = offsets(lengths(text.text for text in texts) + 1)  # [text]
        self.tokens, self.lexicon, self._offset = tokens, lexicon, offset
        self.keys = list(map(str.lower, tokens.forms))  # [form]
        self._by_form = _descriptions(lexicon)(tokens.forms)
        self.entry, self.shape = self._column("entry"), self._column("shape")
        self.is_word, self.is_lower = self._column("is_word"), self._column("is_lower")
        self.unknown, self.lacks_capital = self._column("unknown"), self._column("lacks_capital")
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
        """Return some whole paragraphs, with what another lexicon says of them."""
        text, forms, form, start, end = vars(self.tokens).values()
        used, form = unique(form[rows])
        tokens = Tokens(text, [forms[each] for each in used.tolist()], form, start[rows], end[rows])
        return TokenBatch(self.texts, tokens, lexicon, self._offset)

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
        forms: list[int] = (
            (self._by_form["unknown"] & self._by_form["is_lower"]).nonzero()[0].tolist()
        )
        return forms

    @property
    def is_deliberate(self) -> Bools:
        """Whether a word is known, and of a kind that nobody types by accident."""
        return self._column("is_deliberate")

    @cached_property
    def is_miscased(self) -> Bools:
        """Whether a word lacks a capital that it needs, or the shift key slipped in it."""
        is_miscased: Bools = self.lacks_capital | self._column("is_slipped")
        return is_miscased

    @cached_property
    def hash(self) -> Ints:
        return self._column("hash")

    @cached_property
    def identity(self) -> Ints:
        """The hash that a word is counted under. A name that lacks its capital is counted apart."""
        return self._column("identity")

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

    def _column(self, name: str) -> Array:
        column: Array = self._by_form[name].take(self.tokens.form)
        return column

    @cached_property
    def _key_by_form(self) -> Array:
        return np.array(self.keys, object)


@lru_cache(4)
def _descriptions(lexicon: Lexicon) -> Memo:
    return Memo(partial(_described, lexicon), _DESCRIPTION)


def _described(lexicon: Lexicon, forms: list[str]) -> Array:
    """Return what is known of each form, wherever it stands."""
    keys, rows = list(map(str.lower, forms)), np.empty(len(forms), _DESCRIPTION)
    entry = rows["entry"] = lexicon.find(keys)
    rows["shape"], rows["is_word"] = list(map(shape_of, forms)), list(map(is_word, forms))
    is_lower = rows["is_lower"] = rows["shape"] == Shape.LOWER.value
    rows["is_slipped"] = rows["shape"] == Shape.SLIPPED.value
    is_listed = lexicon.has(entry, Flag.KNOWN)
    is_science = ~is_listed
    is_science[is_science] = lexicon.is_science([*compress(keys, is_science)])
    is_known = is_science | is_listed & (~is_lower | lexicon.has(entry, Flag.LOWER))
    unknown = rows["unknown"] = rows["is_word"] & ~is_known
    # A finger does not slip onto an accent, nor onto a rare term of science or a user's own word.
    is_accented = ~np.fromiter(map(str.isascii, keys), bool)
    rows["is_deliberate"] = is_known & (is_accented | is_science | lexicon.has(entry, Flag.OWN))
    is_proper = unknown | (lexicon.entries.capitalised[entry] >= NEARLY_ALWAYS)
    rows["lacks_capital"] = is_lower & is_proper & (lexicon.entries.capitals[entry] > 0)
    rows["identity"] = rows["hash"] = hashes(keys)
    owners = [key.partition("'")[0] for key in compress(keys, rows["lacks_capital"])]
    rows["identity"][rows["lacks_capital"]] = 1 ^ hashes(owners)
    return rows
