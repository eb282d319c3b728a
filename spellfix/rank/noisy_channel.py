"""Rank candidates by the noisy channel, against leaving the text as it is.

    score = ln P(typed | intended) + ln P(sentence with intended) - ln P(sentence as typed)

The two sentences differ only in the phrase itself and the few words whose history includes it.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from spellfix.arrays import Columns, Floats, Ints, best_first
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Candidates
from spellfix.lexicon import Lexicon
from spellfix.lm import LanguageModel
from spellfix.text.casing import Shape

# Only so many of a site's candidates are scored in full, and a known word's only if they reach this
# score with one word on each side. These limits lose about one in 300 of the training errors.
MOST_CANDIDATES, LEAST_FOR_KNOWN = 6, -5.5
UNKNOWN_SHARE = -4.5  # ln of the share of running text that is outside a model's vocabulary
_BATCH = 65_536  # phrases; scoring takes about 1 KB of memory for each


@dataclass(frozen=True)
class Fit(Columns):
    """How well a phrase sits in its sentence, in three parts, each a log probability."""

    own: Floats  # of the phrase, after the words before it
    next: Floats  # of the word after it
    later: Floats  # of the words after that

    @property
    def total(self) -> Floats:
        total: Floats = self.own + self.next + self.later
        return total


@dataclass(frozen=True)
class Ranking:
    """The doubtful tokens of a batch, and their candidates in order of site and then score."""

    sites: Ints  # [site] token
    site_fit: Fit  # [site]
    candidates: Candidates
    site_of: Ints  # [candidate] index into `sites`
    intended: Fit  # [candidate]
    typed: Fit  # [candidate] of the tokens that it would replace
    near_gain: Floats  # [candidate] the gain with one word of context on each side

    @property
    def gain(self) -> Floats:
        gain: Floats = self.intended.total - self.typed.total
        return gain

    @property
    def score(self) -> Floats:
        score: Floats = self.gain - self.candidates.cost
        return score

    def narrowed(self, sites: Ints, rows: Ints) -> "Ranking":
        """Return some sites, and some of their candidates. Both must be in order."""
        site_of = sites.searchsorted(self.site_of[rows])
        of_rows = self.intended[rows], self.typed[rows], self.near_gain[rows]
        return Ranking(
            self.sites[sites], self.site_fit[sites], self.candidates[rows], site_of, *of_rows
        )


class Ranker:
    """Scores candidates in their sentences with a language model."""

    def __init__(
        self, lexicon: Lexicon, lm: LanguageModel, prefilter: LanguageModel | None = None
    ) -> None:
        """A model that is too slow to see every candidate needs another as its `prefilter`."""
        self.lm = lm
        self._prefilter = Ranker(lexicon, prefilter) if prefilter else self
        self._lm_ids = np.full(len(lexicon.entries), -1, np.int32)  # by lexicon id, as needed

    def rank(self, batch: TokenBatch, candidates: Candidates) -> Ranking:
        """Sift all candidates with a little context, then score the survivors with all of it."""
        words = self._prefilter.lm.vocabulary.encode(batch.tokens.forms)[batch.tokens.form]
        near = _Sentences(self._prefilter, batch, words, words, reach=1)
        gain = near.intended(candidates).total - near.typed(candidates.start, candidates.end).total
        score, unknown = gain - candidates.cost, batch.unknown[candidates.site]
        rows, place = best_first(candidates.site, score)

        # An error beside another is scored as if that other were already mended.
        best = candidates[rows[(place == 0) & unknown[rows] & (score[rows] > 0)]]
        best = best[(batch.shape[best.site] == Shape.LOWER) & (best.end - best.start == 1)]
        best = best[best.second < 0]
        if self._prefilter is not self:
            words = self.lm.vocabulary.encode(batch.tokens.forms)[batch.tokens.form]
        mended = words.copy()
        mended[best.site] = self.encode(best.first, batch.lexicon)

        is_hopeful = unknown[rows] | (score[rows] >= LEAST_FOR_KNOWN)
        rows = rows[is_hopeful & (place < MOST_CANDIDATES)]
        kept, far = (
            candidates[rows],
            _Sentences(self, batch, words, mended, max(1, self.lm.reach)),
        )
        intended, typed = far.intended(kept), far.typed(kept.start, kept.end)
        order, _ = best_first(kept.site, intended.total - typed.total - kept.cost)
        sites = np.flatnonzero(batch.unknown | np.bincount(kept.site, minlength=len(batch)))
        return Ranking(
            sites,
            far.typed(sites, sites + 1),
            kept[order],
            sites.searchsorted(kept.site[order]),
            intended[order],
            typed[order],
            gain[rows[order]],
        )

    def encode(self, entries: Ints, lexicon: Lexicon) -> Ints:
        """Return the language model's ids for these. A document's own terms are not cached."""
        ids = self._lm_ids.take(entries, mode="clip")
        new, which = np.unique(entries[ids < 0], return_inverse=True)
        found, is_kept = self.lm.vocabulary.encode(lexicon.forms(new)), new < len(self._lm_ids) - 1
        ids[ids < 0], self._lm_ids[new[is_kept]] = found[which], found[is_kept]
        return ids


@dataclass(frozen=True)
class _Sentences:
    """A batch in which to try phrases, seeing `reach` words of `context` on each side."""

    ranker: Ranker
    batch: TokenBatch
    words: Ints  # [token] the language model's ids, as typed
    context: Ints  # [token]
    reach: int

    def intended(self, candidates: Candidates) -> Fit:
        entries = np.stack([candidates.first, candidates.last], axis=1)
        size = 1 + (candidates.second >= 0)
        words = self.ranker.encode(entries, self.batch.lexicon)
        return self._fit(candidates.start, candidates.end, words, entries, size)

    def typed(self, start: Ints, end: Ints) -> Fit:
        """Many candidates replace the same tokens, so each span is scored once."""
        spans = 2 * start + (end - start - 1)
        wanted = np.zeros(2 * len(self.batch), bool)
        wanted[spans] = True
        first, extra = np.divmod(np.flatnonzero(wanted), 2)
        tokens = np.stack([first, first + extra], axis=1)
        words, entries = self.words[tokens], self.batch.entry[tokens]
        fit = self._fit(first, first + extra + 1, words, entries, 1 + extra)
        return fit[(np.cumsum(wanted) - 1)[spans]]

    def _fit(self, start: Ints, end: Ints, words: Ints, entries: Ints, size: Ints) -> Fit:
        """Put the first `size` of each row of `words[row, 2]` in place of the tokens."""
        lm, reach = self.ranker.lm, self.reach
        opens, closes = self.batch.paragraph
        parts = np.zeros((3, len(start)), np.float32)
        for first, n in product(range(0, len(start), _BATCH), (1, 2)):
            rows = first + np.flatnonzero(size[first : first + _BATCH] == n)
            close = closes[start[rows], None]
            left = np.maximum(start[rows, None] + np.arange(-reach, 0), opens[start[rows], None])
            right = end[rows, None] + np.arange(reach)
            phrase = words[rows, :n]
            around = self.context[left], phrase, self.context[np.minimum(right, close)]
            scores = lm.log_probs(np.concatenate(around, axis=1))
            # A word outside the vocabulary has its class's probability, times its share of it.
            outside = np.nonzero(~lm.vocabulary.knows(phrase))
            share = self.batch.lexicon.log_frequency(entries[rows[outside[0]], outside[1]])
            own, after = scores[:, reach : reach + n], scores[:, reach + n :] * (right <= close)
            own[outside] += np.minimum(share - UNKNOWN_SHARE, 0)
            parts[:, rows] = own.sum(axis=1), after[:, 0], after[:, 1:].sum(axis=1)
        return Fit(*parts)
