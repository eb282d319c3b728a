"""All that a finding may know of its document outside its own paragraph.

The statistics of parts merge into those of the whole, so a document can be streamed in blocks,
split over cores, or rechecked a paragraph at a time. One object can also cover the many short
documents of a batch, each apart from the others.

Words are counted by their contexts: the different pairs of tokens seen around them. A word met in
many contexts is probably meant, but a typo pasted a hundred times is still a typo. Each context
hashes to one of 64 bits, so a word costs one number, and merging is a bitwise or. Two words
that could be one are counted as a word too, since "any thing" again and again is a style.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Ints, sort_with_order, starts_run
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.terms import Terms
from spellfix.lexicon import LONGEST_WORD, Flag
from spellfix.text.tokens import CODE

# A word's marks say whether it is a listed misspelling, another unknown or user's word in lower
# case, or a pair of words that could be one.
MISSPELT, NOVEL, APART = 1, 2, 4
MOSTLY = 3  # A document keeps to a dialect if it uses those spellings this many times as often.
SHORTEST_TERM, TERM_FROM = 5, 4  # An unknown word with so many letters and uses is a term.
STYLE_FROM = 12  # uses; this was tuned on the development sentences
MOST_TERMS = 1000  # in a document


@dataclass(frozen=True, eq=False)
class DocumentStats:
    """How often each document uses each word, and what sort of document it is."""

    words: Ints  # in order, each as its document · 2³² + its hash
    contexts: Ints  # [word]
    marks: Ints  # [word]
    spellings: dict[int, str]  # by word, for unknown and own ones that may be terms
    # [document, 4] curly apostrophes less straight ones; British spellings; US ones; pieces of code
    counts: Ints

    @classmethod
    def of(cls, batch: TokenBatch) -> Self:
        at, lexicon, tokens = batch.is_word.nonzero()[0], batch.lexicon, batch.tokens
        pairs, is_lower = (batch.joined >= 0).nonzero()[0], batch.is_lower[at]
        entry, document = batch.entry[at], batch.document[at]
        is_misspelt, is_own = lexicon.has(entry, Flag.MISSPELLING), lexicon.has(entry, Flag.OWN)
        marks = np.where(is_misspelt, MISSPELT, NOVEL) * (is_lower & (batch.unknown[at] | is_own))
        curly = [each.text.count("’") - each.text.count("'") for each in batch.texts]
        chosen = [document[is_lower & lexicon.has(entry, f)] for f in (Flag.NOT_US, Flag.NOT_GB)]
        counts = [
            np.bincount(documents, minlength=len(batch.texts))
            for documents in (*chosen, batch.document[batch.where(CODE)])
        ]
        words = document << 32 | batch.identity[at]
        is_listed = lexicon.has(entry, Flag.KNOWN | Flag.MISSPELLING | Flag.OFFENSIVE)
        terms = (~is_listed | is_own).nonzero()[0]  # A field's general model lacks its own words.
        forms = map(tokens.forms.__getitem__, tokens.form[at[terms]].tolist())
        spellings = zip(words[terms].tolist(), forms, strict=True)
        before, after = np.concatenate([at, pairs]) - 1, np.concatenate([at + 1, pairs + 2])
        return cls(
            *_pooled(
                np.concatenate([words, batch.document[pairs] << 32 | batch.pair_identity(pairs)]),
                _contexts(batch, before, after),
                np.concatenate([marks, np.full(len(pairs), APART, np.int8)]),
            ),
            _plainest({pair for pair in spellings if SHORTEST_TERM <= len(pair[1]) < LONGEST_WORD}),
            np.array([curly, *counts]).T,
        )

    @classmethod
    def merge(cls, parts: Iterable[Self]) -> Self:
        """Return the statistics of one document, from those of its parts."""
        nothing, zeros = np.zeros(0, np.int64), np.zeros((1, 4), np.int64)
        held = [cls(nothing, nothing.view(np.uint64), nothing, {}, zeros)]
        for part in parts:
            held.append(part)
            if sum(len(each.words) for each in held) > 2 * len(held[0].words):
                held = [cls._joined(held)]
        return cls._joined(held)

    def uses(self, hashes: Ints, document: Ints | int = 0) -> Ints:
        """Return in about how many contexts its document uses each word, up to 64."""
        wanted = np.left_shift(document, 32, dtype=np.int64) | hashes
        if not len(self.words):
            return np.zeros_like(wanted)
        rows = np.minimum(self.words.searchsorted(wanted), len(self.words) - 1)
        return np.where(self.words[rows] == wanted, np.bitwise_count(self.contexts[rows]), 0)

    def uses_of(self, batch: TokenBatch, tokens: Ints) -> Ints:
        return self.uses(batch.identity[tokens], batch.document[tokens])

    def is_style(self, batch: TokenBatch, tokens: Ints) -> Bools:
        """Say which of these tokens lack their capital so often that it is their writer's style."""
        is_misspelt = batch.lexicon.has(batch.entry[tokens], Flag.MISSPELLING)
        is_kept_up = self.uses_of(batch, tokens) >= STYLE_FROM
        is_style: Bools = batch.lacks_capital[tokens] & is_kept_up & ~is_misspelt
        return is_style

    @cached_property
    def terms(self) -> dict[int, list[str]]:
        """By document, the unknown words that it uses most."""
        terms = defaultdict(list)
        for word, form in self.trimmed().spellings.items():
            terms[word >> 32].append(form)
        return {document: forms[:MOST_TERMS] for document, forms in terms.items()}

    def terms_for(self, batch: TokenBatch) -> Terms:
        """Return the terms, with the unknown tokens that are rare enough to be slips of them."""
        unknown = batch.unknown.nonzero()[0]
        if not len(unknown) or not self.terms:
            return Terms({}, unknown[:0])
        return Terms(self.terms, unknown[self.uses_of(batch, unknown) <= TERM_FROM // 2])

    def trimmed(self) -> Self:
        """Return a smaller copy, which gives the same findings but cannot be merged again."""
        words = np.array(sorted(self.spellings), np.int64)
        uses = np.bitwise_count(self.contexts[self.words.searchsorted(words)]).astype(int)
        kept = words[np.argsort(-uses, kind="stable")[: (uses >= TERM_FROM).sum()]].tolist()
        return replace(self, spellings={word: self.spellings[word] for word in kept})

    @cached_property
    def features(self) -> dict[str, Ints]:
        """Each document's size and rates, as powers of two. Rates are smoothed for short ones."""
        uses = np.bitwise_count(self.contexts) * (self.marks != APART)
        size, misspelt, novel = (
            np.bincount(self.words >> 32, counts, len(self.counts))
            for counts in (uses, self.marks & MISSPELT > 0, self.marks & NOVEL > 0)
        )
        misspelt, novel, code = (np.array([misspelt, novel, self.counts[:, 3]]) + 0.3) / (
            size + 100
        )
        measures = {
            "document size": 1 + size,
            "document misspelt": misspelt,  # Is the writer careful?
            "document novel": novel,  # Is there much jargon?
            "document code": np.minimum(code, 1 / 16),  # Is it a manual?
        }
        return {name: np.log2(values).round() for name, values in measures.items()}

    @property
    def curly(self) -> Bools:
        """Whether each document mostly has curly apostrophes."""
        return self.counts[:, 0] > 0

    @property
    def british(self) -> Ints:
        """[document] 1 if it mostly keeps to British spelling, -1 if to US, and otherwise 0."""
        british, us = self.counts[:, 1:3].T
        leaning: Ints = (british > MOSTLY * us).astype(int) - (us > MOSTLY * british)
        return leaning

    @property
    def fingerprint(self) -> object:
        """The document-wide features. If they change, every block must be checked again."""
        terms = set(self.terms.get(0, ()))
        return np.r_[*self.features.values(), self.curly, self.british].tolist(), terms

    @classmethod
    def _joined(cls, parts: list[Self]) -> Self:
        words, contexts, marks, counts = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("words", "contexts", "marks", "counts")
        )
        spellings = _plainest(pair for part in parts for pair in part.spellings.items())
        return cls(*_pooled(words, contexts, marks), spellings, counts.sum(axis=0, keepdims=True))


def _contexts(batch: TokenBatch, before: Ints, after: Ints) -> Ints:
    places = (batch.hash[before] + (batch.hash[after] >> 8)) & 63
    bits: Ints = np.uint64(1) << places.view(np.uint64)
    return bits


def _plainest(spellings: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Keep each word in the form with the fewest capitals, since lower case sorts last."""
    return dict(sorted(spellings))


def _pooled(words: Ints, contexts: Ints, marks: Ints) -> tuple[Ints, Ints, Ints]:
    words, order = sort_with_order(words)
    firsts = starts_run(words).nonzero()[0]
    pool = np.bitwise_or.reduceat
    return words[firsts], pool(contexts[order], firsts), pool(marks[order], firsts, dtype="i1")
