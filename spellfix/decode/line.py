"""The text to decode, as a line of characters from which the spaces have been lifted.

A word may then start and end at any place between two characters, whatever was typed there.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import compress
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints, offsets, ranges
from spellfix.candidates.batch import TokenBatch
from spellfix.lexicon import EVERYDAY_LEVEL, Flag
from spellfix.text.casing import Shape
from spellfix.text.mapped import PLACEHOLDER
from spellfix.text.tokens import APOSTROPHES, BOUNDARY, CODE, NUMBER, POSSESSIVE

CONTEXT = 3  # tokens on each side of those that may change
LONGEST_PASSAGE, LONGEST_LINE = 2500, 2500  # characters; these bound the memory
NEARBY = 50  # characters on each side, from which the rate of errors is estimated
_AROUND = np.arange(-CONTEXT, CONTEXT + 1)

# The tokenizer takes these for code or numbers, but they may be words: `wi11`, `the end.Then`.
_MAY_BE_WORDS = re.compile(
    rf"(?!.*{PLACEHOLDER})(?=.*[A-Za-z])[A-Za-z0-9]++(?:[-'’][A-Za-z0-9]++|\.[A-Z][a-z]++)*+"
)


class Sort(IntEnum):
    """What a character can be part of."""

    LETTER = 0
    APOSTROPHE = 1
    HYPHEN = 2
    DIGIT = 3
    MARK = 4
    FIXED = 5  # a whole token that cannot change, such as a URL
    BOUNDARY = 6


class Gap(IntEnum):
    """What was typed before a character."""

    NONE = 0
    SPACE = 1
    WIDE = 2  # a line break, a tab or several spaces, which no word spans by accident


@dataclass(frozen=True)
class Line(Columns):
    """A row for each character. Place `i` lies just before row `i`.

    Boundaries stand at both ends, and cut it into passages that have no effect on each other.
    """

    start: Ints  # in the text of the batch's tokens
    end: Ints
    token: Ints
    sort: Ints
    gap: Ints
    starts_token: Bools
    is_solid: Bools  # It is in an everyday word, which is not worth cutting.

    @classmethod
    def all_of(cls, batch: TokenBatch, opened: Ints) -> Iterator[Self]:
        """Yield lines of bounded size that hold the opened tokens and their context."""
        is_open, is_near = np.zeros((2, len(batch)), bool)
        is_open[opened] = True
        is_near.put(opened[:, None] + _AROUND, True, mode="clip")
        line = cls._of(batch, is_near.nonzero()[0], is_open[is_near])._in_passages()
        boundaries, at = np.flatnonzero(line.sort == Sort.BOUNDARY).tolist(), 0
        while at + 1 < len(boundaries):
            low = boundaries[at]
            at = max(at + 1, bisect(boundaries, low + LONGEST_LINE) - 1)
            yield line[np.arange(low, boundaries[at] + 1)]

    @property
    def tokens(self) -> tuple[Ints, Ints]:
        """The places at which each typed token starts and ends."""
        starts = np.flatnonzero(self.starts_token)
        return starts, np.r_[starts[1:], len(self)]

    @property
    def breaks_word(self) -> Bools:
        """Whether each character is a hyphen that could have ended a line in mid-word."""
        is_letter = self.sort == Sort.LETTER
        is_attached = (self.sort == Sort.HYPHEN) & (self.gap == Gap.NONE)
        breaks: Bools = is_attached & np.roll(is_letter, 1) & np.roll(is_letter, -1)
        return breaks

    def around(self, values: Floats, start: Ints, end: Ints) -> Floats:
        """Sum the values of the places near each span, in its passage but outside the span."""
        is_boundary = self.sort == Sort.BOUNDARY
        edges, passage = np.r_[np.flatnonzero(is_boundary), len(self)], is_boundary.cumsum()[start]
        low = np.maximum(start - NEARBY, edges[passage - 1])
        high = np.minimum(end + NEARBY, np.maximum(edges[passage], end))
        sums = np.r_[0, values.cumsum()]
        near: Floats = sums[high] - sums[end] + sums[start] - sums[low]
        return near.clip(0)

    @classmethod
    def _of(cls, batch: TokenBatch, tokens: Ints, is_open: Bools) -> Self:
        """Lay out these tokens. One that is not open, or cannot change, takes a single row."""
        text, low, high = batch.tokens.text, batch.tokens.start[tokens], batch.tokens.end[tokens]
        keys = batch.keys_of(tokens)
        typed = [text[start:end] for start, end in zip(low.tolist(), high.tolist(), strict=True)]
        is_spelled = is_open & (batch.is_word[tokens] | [*map(_has_characters, keys, typed)])
        owner, start = ranges(low, np.where(is_spelled, high - low, 1))
        end, token = np.where(is_spelled[owner], start + 1, high[owner]), tokens[owner]
        sort = np.where(np.array(keys, object) == BOUNDARY, Sort.BOUNDARY, Sort.FIXED)[owner]
        sort[is_spelled[owner]] = [*map(_sort_of, "".join(compress(typed, is_spelled)))]
        width = start - np.concatenate([[0], end[:-1]])
        gap, narrow = np.where(width > 0, Gap.WIDE, Gap.NONE), np.flatnonzero(width == 1)
        is_space = np.array([text[at - 1] in " \xa0" for at in start[narrow].tolist()], bool)
        gap[narrow[is_space]] = Gap.SPACE
        lexicon, entry = batch.lexicon, batch.entry[token]
        is_solid = (lexicon.entries.level[entry] <= EVERYDAY_LEVEL) & ~batch.unknown[token]
        is_solid &= (batch.shape[token] <= Shape.UPPER) | lexicon.has(entry, Flag.OWN)
        return cls(start, end, token, sort, gap, start == low[owner], is_solid)

    def _in_passages(self) -> Self:
        """Put boundaries at both ends, where tokens are left out, and in long paragraphs."""
        rows, skips = np.arange(len(self)), np.diff(self.token, prepend=-2) > 1
        opening = np.maximum.accumulate(np.where(skips | (self.sort == Sort.BOUNDARY), rows, 0))
        cuts = np.flatnonzero((rows > opening) & ((rows - opening) % LONGEST_PASSAGE == 0))
        token_start = np.maximum.accumulate(np.where(self.starts_token, rows, 0))[cuts]
        cuts = np.where(cuts - token_start < LONGEST_PASSAGE // 2, token_start, cuts)
        copies = 1 + np.bincount([*cuts, *np.flatnonzero(skips), len(self) - 1], None, len(self))
        line, added = self[np.repeat(rows, copies)], np.zeros(copies.sum(), bool)
        added[offsets(copies)[:-1][copies > 1]] = True
        added[-2:] = False, True
        return replace(
            line,
            sort=np.where(added, Sort.BOUNDARY, line.sort),
            starts_token=line.starts_token | added | np.roll(added, 1),
        )


def _has_characters(key: str, typed: str) -> bool:
    """Say whether a token that is no word is still taken a character at a time."""
    if key == POSSESSIVE or (len(typed) == 1 and key not in (BOUNDARY, CODE)):
        return True
    return key in (CODE, NUMBER) and _MAY_BE_WORDS.fullmatch(typed) is not None


@cache
def _sort_of(character: str) -> Sort:
    if character in APOSTROPHES:
        return Sort.APOSTROPHE
    if character.isalnum():
        return Sort.LETTER if character.isalpha() else Sort.DIGIT
    return Sort.HYPHEN if character == "-" else Sort.MARK
