"""Tables of candidates: for a string on its own, and for a place in a text."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np

from spellfix.arrays import Columns, Floats, Ints, offsets, ranges
from spellfix.channel import NEVER, STEPS
from spellfix.lexicon import Lexicon
from spellfix.store import Arrays, nest, part


class Origin(IntEnum):
    """The rule that proposed a candidate. If several did, the first here gets the credit."""

    CASE = 0  # `monday` → Monday
    APOSTROPHE = 1  # `dont` → don't
    SPLIT = 2  # `alot` → a lot
    JOIN = 3  # `be cause` → because
    SPACE = 4  # `th eother` → the other
    DOUBLED = 5  # `the the` → the
    EDIT = 6  # `form` → from
    SOUND = 7  # `enuf` → enough
    LIST = 8  # far from the word both ways, but people have been seen to type it
    TERM = 9  # in no list, but used all over the document


@dataclass(frozen=True)
class Proposals(Columns):
    """Each row is an intended phrase of one or two tokens, given as lexicon ids."""

    first: Ints
    second: Ints  # -1 if there is none
    origin: Ints
    letter_cost: Ints  # by the channel, in its steps
    listed_cost: Ints  # by the share of the phrase's recorded misspellings that are this one

    @classmethod
    def of(
        cls, origin: Ints | int, first: Ints, second: Ints | int = -1, listed: Ints | int = NEVER
    ) -> Self:
        """Return rows that have no channel cost yet."""
        words, small = np.empty((2, len(first)), np.int32), np.zeros((3, len(first)), np.uint8)
        words[0], words[1], small[0], small[2] = first, second, origin, listed
        return cls(words[0], words[1], small[0], small[1], small[2])

    @property
    def last(self) -> Ints:
        return np.where(self.second >= 0, self.second, self.first)

    @property
    def cost(self) -> Floats:
        """This is -ln P(typed | intended): by the channel, or by the slip's record if less."""
        cost: Floats = np.minimum(self.letter_cost, self.listed_cost) / np.float32(STEPS)
        return cost

    def texts(self, lexicon: Lexicon, *, cased: bool = False) -> list[str]:
        """Return each phrase in lower case, or else in its proper case."""
        spell, pairs = lexicon.forms if cased else lexicon.keys, (self.second >= 0).nonzero()[0]
        texts = spell(np.concatenate([self.first, self.second[pairs]]))
        for row in reversed(pairs.tolist()):
            second = texts.pop()
            texts[row] += second if second[0] == "'" else " " + second
        return texts

    def log_frequency(self, lexicon: Lexicon) -> Floats:
        """Return ln P(phrase), as if its words were independent."""
        second = np.where(self.second >= 0, lexicon.log_frequency(self.second), 0)
        return lexicon.log_frequency(self.first) + second


@dataclass(frozen=True)
class Candidates(Proposals):
    """Proposals to replace the tokens from `start` up to `end`, for the doubtful token `site`."""

    site: Ints
    start: Ints
    end: Ints

    @classmethod
    def at(cls, rows: Proposals, site: Ints, start: Ints, end: Ints) -> Self:
        return cls(**vars(rows), site=site, start=start, end=end)


class ProposalTable:
    """Proposals worked out at build time, by the lexicon id of what was typed."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._typed = arrays["typed"]  # sorted ids
        self._starts = arrays["starts"]
        self._rows = Proposals(**part(arrays, "rows"))

    @classmethod
    def build(cls, typed: Ints, rows: Proposals) -> Self:
        ids, counts = np.unique(typed, return_counts=True)
        index = {"typed": ids.astype(np.int32), "starts": offsets(counts).astype(np.int32)}
        return cls({**index, **nest(rows=vars(rows[np.argsort(typed, kind="stable")]))})

    def of(self, typed: Ints) -> tuple[Ints, Proposals]:
        """Return the rows for these ids, each with the index of its id."""
        typed = typed.astype(np.int32)
        starts = self._starts[self._typed.searchsorted(typed)]
        ends = self._starts[self._typed.searchsorted(typed, "right")]
        owner, rows = ranges(starts, ends - starts)
        return owner, self._rows[rows]
