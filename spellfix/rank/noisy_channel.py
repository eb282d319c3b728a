"""Rank candidates by the noisy channel, against leaving the text as it is.

    score = ln P(typed | intended) + ln P(sentence with intended) - ln P(sentence as typed)

The two sentences differ only in the phrase itself and the few words whose history includes it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints, best_first, unique
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Candidates
from spellfix.candidates.propose import NO_CANDIDATES
from spellfix.lexicon import Lexicon
from spellfix.lm import LanguageModel
from spellfix.memo import memoized

# Only so many of a site's candidates are scored in full, and a known word's only if they reach this
# score with one word on each side. These limits lose about one in 300 of the training errors.
MOST_CANDIDATES, LEAST_SCORE_IF_KNOWN = 6, -5.5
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

    @cached_property
    def gain(self) -> Floats:
        gain: Floats = self.intended.total - self.typed.total
        return gain

    @cached_property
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


_NO_FIT = Fit(*np.zeros((3, 0), np.float32))
NOTHING_RANKED = Ranking(
    NO_CANDIDATES.site, _NO_FIT, NO_CANDIDATES, NO_CANDIDATES.site, _NO_FIT, _NO_FIT, _NO_FIT.own
)


class Ranker:
    """Scores candidates in their sentences with a language model."""

    def __init__(
        self, lexicon: Lexicon, lm: LanguageModel, prefilter: LanguageModel | None = None
    ) -> None:
        """A model that is too slow to see every candidate needs another as its `prefilter`."""
        self.lm = lm
        self._prefilter = Ranker(lexicon, prefilter) if prefilter else self
        self._encode_forms = memoized(lm.vocabulary.encode, np.int64)
        # For each entry, this has the model's id plus one, or 0 if that has not been looked up.
        self._lm_ids = np.zeros(len(lexicon.entries), np.int32)

    def rank(self, batch: TokenBatch, candidates: Candidates) -> Ranking:
        """Sift all candidates with a little context, then score the survivors with all of it."""
        if not len(candidates) and not batch.unknown.any():
            return NOTHING_RANKED
        words = self._prefilter._encode_forms(batch.tokens.forms)[batch.tokens.form]
        intended, typed, _ = _Sentences(self._prefilter, batch, words, words, 1).fits(candidates)
        gain = intended.total - typed.total
        score, unknown = gain - candidates.cost, batch.unknown[candidates.site]
        rows, place = best_first(candidates.site, score)
        is_hopeful = unknown[rows] | (score[rows] >= LEAST_SCORE_IF_KNOWN)
        best = rows[(place == 0) & unknown[rows] & (score[rows] > 0)]
        kept = candidates[rows := rows[is_hopeful & (place < MOST_CANDIDATES)]]
        is_site = batch.unknown.copy()
        is_site[kept.site] = True
        if not len(sites := is_site.nonzero()[0]):
            return NOTHING_RANKED

        if self._prefilter is not self:
            words = self._encode_forms(batch.tokens.forms)[batch.tokens.form]
        context = self._mended(batch, words, candidates[best]) if len(best) else words
        sentences = _Sentences(self, batch, words, context, max(1, self.lm.reach))
        intended, typed, site_fit = sentences.fits(kept, sites)
        order, _ = best_first(kept.site, intended.total - typed.total - kept.cost)
        of_rows = intended[order], typed[order], gain[rows[order]]
        return Ranking(sites, site_fit, kept[order], sites.searchsorted(kept.site), *of_rows)

    def encode(self, entries: Ints, lexicon: Lexicon) -> Ints:
        """Return the language model's ids for these. A document's own terms are not cached."""
        ids = self._lm_ids.take(entries, mode="clip") - 1
        if (is_new := ids < 0).any():
            new, which = unique(entries[is_new])
            found, is_kept = (
                self.lm.vocabulary.encode(lexicon.forms(new)),
                new < len(self._lm_ids) - 1,
            )
            ids[is_new], self._lm_ids[new[is_kept]] = found[which], found[is_kept] + 1
        return ids

    def _mended(self, batch: TokenBatch, words: Ints, fixes: Candidates) -> Ints:
        """Make the fixes of one word in lower case, so that they hide no error beside them."""
        is_simple = batch.is_lower[fixes.site] & (fixes.end - fixes.start == 1) & (fixes.second < 0)
        mended = words.copy()
        mended[fixes.site[is_simple]] = self.encode(fixes.first[is_simple], batch.lexicon)
        return mended


class _Sentences(NamedTuple):
    """A batch in which to try phrases, seeing `reach` words of `context` on each side."""

    ranker: Ranker
    batch: TokenBatch
    words: Ints  # [token] the language model's ids, as typed
    context: Ints  # [token]
    reach: int

    def fits(self, rows: Candidates, sites: Ints = NO_CANDIDATES.site) -> tuple[Fit, Fit, Fit]:
        """Return the fit of each candidate, of the tokens that it replaces, and of some sites.

        Many candidates replace the same tokens, so each span is scored once.
        """
        spans, span_of = unique(np.concatenate([rows.start + rows.end - 1, 2 * sites]))
        tokens = np.array([spans, spans + 1]) >> 1  # A span's number is its first plus its last.
        entries = np.array([rows.first, rows.last])
        parts = self._fit(
            np.concatenate([rows.start, tokens[0]]),
            np.concatenate([rows.end, tokens[1] + 1]),
            np.concatenate(
                [self.ranker.encode(entries, self.batch.lexicon), self.words[tokens]], 1
            ),
            np.concatenate([entries, self.batch.entry[tokens]], 1),
            np.concatenate([rows.second >= 0, tokens[0] < tokens[1]]),
        )
        size, typed = len(rows), parts.take(len(rows) + span_of, axis=1)
        return Fit(*parts[:, :size]), Fit(*typed[:, :size]), Fit(*typed[:, size:])

    def _fit(self, start: Ints, end: Ints, words: Ints, entries: Ints, is_pair: Bools) -> Floats:
        """Return the parts of `Fit`, with one or both of `words[2, row]` in place of the tokens."""
        lm, reach = self.ranker.lm, self.reach
        (opens, closes), steps = self.batch.paragraph, np.arange(reach)[:, None]
        # A word outside the vocabulary has its class's probability, times its share of that.
        shares = np.minimum(self.batch.lexicon.log_frequency(entries) - UNKNOWN_SHARE, 0)
        shares *= ~lm.vocabulary.knows(words)
        parts = np.empty((3, len(start)), np.float32)
        for size, all_rows in (1, (~is_pair).nonzero()[0]), (2, is_pair.nonzero()[0]):
            for rows in (all_rows[at : at + _BATCH] for at in range(0, len(all_rows), _BATCH)):
                first, right = start[rows], end[rows] + steps
                left, close = np.maximum(first - reach + steps, opens[first]), closes[first]
                phrase = words[:size].take(rows, axis=1)
                around = self.context[left], phrase, self.context[np.minimum(right, close)]
                scores = lm.log_probs(np.concatenate(around).T.copy()).T[reach:].copy()
                scores[:size] += shares[:size].take(rows, axis=1)
                scores[size:] *= right <= close
                parts[:, rows] = scores[:size].sum(0), scores[size], scores[size + 1 :].sum(0)
        return parts
