"""All that a finding may know of its document outside its own paragraph.

Summaries of parts merge into the summary of the whole, so a document can be streamed in blocks,
split over cores, or rechecked a paragraph at a time. One summary can also cover the many short
documents of a batch, each apart from the others.

Words are counted by their settings: the different pairs of tokens seen around them. A word met in
many settings is probably meant, but a typo pasted a hundred times is still a typo. Each setting
hashes to one of 64 bits, so a word costs one number, and merging is a bitwise or. Two words
that could be one are counted as a word too, since "any thing" again and again is a style.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from spellfix.arrays import Ints, sort_with_order
from spellfix.candidates.passage import Passage
from spellfix.lexicon import LONGEST_WORD, Flag
from spellfix.text.casing import Shape

# Lower-case words that are listed misspellings; other unknown or own ones; pairs that could be one.
MISSPELT, NOVEL, APART = 1, 2, 4
MOSTLY = 3  # times as often
SHORTEST_TERM, TERM_FROM, MOST_TERMS = 5, 4, 1000  # letters; uses; in a document


@dataclass(frozen=True, eq=False)
class Summary:
    words: Ints  # in order, each as its document · 2³² + its hash
    settings: Ints  # [word]
    oddity: Ints  # [word]
    spellings: dict[int, str]  # by word, for unknown and own ones that may be terms
    curly: Ints  # [document] curly apostrophes, less straight ones
    regional: Ints  # [document, 2] British spellings, and US ones

    @classmethod
    def of(cls, passage: Passage) -> Self:
        at, lexicon = np.flatnonzero(passage.is_word), passage.lexicon
        document, entry = passage.document[at], passage.entry[at]
        is_lower = passage.shape[at] == Shape.LOWER
        is_strange = is_lower & (passage.unknown[at] | lexicon.has(entry, Flag.OWN))
        oddity = np.where(lexicon.has(entry, Flag.MISSPELLING), MISSPELT, NOVEL) * is_strange
        regional = [
            np.bincount(document[is_lower & lexicon.has(entry, flag)], minlength=len(passage.texts))
            for flag in (Flag.NOT_US, Flag.NOT_GB)
        ]
        words, tokens = document << 32 | passage.identity[at], passage.tokens
        is_term = ~lexicon.has(entry, Flag.KNOWN | Flag.MISSPELLING | Flag.OFFENSIVE)
        is_term |= lexicon.has(entry, Flag.OWN)  # A field's general model does not know these.
        is_term &= np.isin(tokens.end[at] - tokens.start[at], range(SHORTEST_TERM, LONGEST_WORD))
        forms = map(tokens.forms.__getitem__, tokens.form[at[is_term]].tolist())
        pairs = np.flatnonzero(passage.joined >= 0)
        return cls(
            *_pooled(
                np.r_[words, passage.document[pairs] << 32 | passage.pair_identity(pairs)],
                _settings(passage, np.r_[at, pairs] - 1, np.r_[at + 1, pairs + 2]),
                np.r_[oddity, np.full(len(pairs), APART)],
            ),
            _plainest(zip(words[is_term].tolist(), forms, strict=True)),
            curly=np.array([text.count("’") - text.count("'") for text in passage.texts]),
            regional=np.transpose(regional),
        )

    @classmethod
    def merge(cls, parts: Iterable[Self]) -> Self:
        """Parts of one document."""
        nothing, zeros = np.zeros(0, np.int64), np.zeros((1, 2), np.int64)
        held = [cls(nothing, nothing.view(np.uint64), nothing, {}, zeros[:, 0], zeros)]
        for part in parts:
            held.append(part)
            if sum(len(each.words) for each in held) > 2 * len(held[0].words):
                held = [cls._joined(held)]
        return cls._joined(held)

    def uses(self, hashes: Ints, document: Ints | int = 0) -> Ints:
        """In about how many settings its document uses each word, up to 64."""
        wanted = np.left_shift(document, 32, dtype=np.int64) | hashes
        if not len(self.words):
            return np.zeros_like(wanted)
        rows = np.minimum(self.words.searchsorted(wanted), len(self.words) - 1)
        return np.where(self.words[rows] == wanted, np.bitwise_count(self.settings[rows]), 0)

    @cached_property
    def terms(self) -> dict[int, list[str]]:
        """By document, the unknown words that it uses most."""
        terms = defaultdict(list)
        for word, form in self.trimmed().spellings.items():
            terms[word >> 32].append(form)
        return {document: forms[:MOST_TERMS] for document, forms in terms.items()}

    def trimmed(self) -> Self:
        """Smaller to send, and as good to judge by, but no longer fit to merge."""
        words = np.array(sorted(self.spellings), np.int64)
        uses = np.bitwise_count(self.settings[self.words.searchsorted(words)]).astype(int)
        kept = words[np.argsort(-uses, kind="stable")[: (uses >= TERM_FROM).sum()]].tolist()
        return replace(self, spellings={word: self.spellings[word] for word in kept})

    @cached_property
    def character(self) -> dict[str, Ints]:
        """What sort each document is, in powers of two. Rates are smoothed for short ones."""
        uses = np.bitwise_count(self.settings) * (self.oddity != APART)
        size, misspelt, novel = (
            np.bincount(self.words >> 32, counts, len(self.curly))
            for counts in (uses, self.oddity & MISSPELT > 0, self.oddity & NOVEL > 0)
        )
        measures = {
            "document size": 1 + size,
            "document misspelt": (misspelt + 0.3) / (size + 100),  # Is the writer careful?
            "document novel": (novel + 0.3) / (size + 100),  # Is there much jargon?
        }
        return {name: np.log2(values).round() for name, values in measures.items()}

    @property
    def british(self) -> Ints:
        """[document] 1 if it mostly keeps to British spelling, -1 if to US, and otherwise 0."""
        british, us = self.regional.T
        leaning: Ints = (british > MOSTLY * us).astype(int) - (us > MOSTLY * british)
        return leaning

    @property
    def outline(self) -> object:
        """All that bears on every finding alike. It seldom changes as a document is edited."""
        return np.r_[*self.character.values(), self.curly > 0, self.british].tolist()

    @classmethod
    def _joined(cls, parts: list[Self]) -> Self:
        words, settings, oddity, curly, regional = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("words", "settings", "oddity", "curly", "regional")
        )
        totals = curly.sum(keepdims=True), regional.sum(axis=0, keepdims=True)
        spellings = _plainest(pair for part in parts for pair in part.spellings.items())
        return cls(*_pooled(words, settings, oddity), spellings, *totals)


def _settings(passage: Passage, before: Ints, after: Ints) -> Ints:
    places = (passage.hash[before] + (passage.hash[after] >> 8)) % 64
    bits: Ints = np.uint64(1) << places.astype(np.uint64)
    return bits


def _plainest(spellings: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Each word with its fewest capitals, since lower case sorts last."""
    return dict(sorted(spellings))


def _pooled(words: Ints, settings: Ints, oddity: Ints) -> tuple[Ints, Ints, Ints]:
    words, order = sort_with_order(words)
    firsts = np.flatnonzero(np.diff(words, prepend=-1))
    pool = np.bitwise_or.reduceat
    return words[firsts], pool(settings[order], firsts), pool(oddity[order], firsts, dtype="i1")
