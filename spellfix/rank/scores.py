"""The doubtful words of a block, with their probabilities so far."""

import sys
from dataclasses import replace

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, best_first
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.detect import Detection
from spellfix.candidates.proposals import Origin
from spellfix.english.dialects import respelled
from spellfix.lexicon import Flag
from spellfix.rank.decision import Decision, FeatureRows, Features, normalised
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.stats import DocumentStats
from spellfix.types import Dialect

_BATCH = 2048  # sites; deciding takes up to 10 KB of memory for each


class ScoredSites:
    """Each site's P(error), and each candidate's P(intended | error).

    Every round of decision narrows the sites that are still open, and adds features for those.
    The others keep the probabilities that they had.
    """

    def __init__(
        self, batch: TokenBatch, stats: DocumentStats, detection: Detection, ranking: Ranking
    ) -> None:
        self.batch, self.stats, self.detection, self.ranking = batch, stats, detection, ranking
        self.p_error = np.full(len(ranking.sites), 0.5)  # [site]
        self.p_intended = np.full(len(ranking.site_of), 0.5)  # [candidate]
        # What is still open, as a ranking of its own and as indexes into the whole.
        self.open = ranking
        self.open_sites, self.open_rows = map(np.arange, (len(ranking.sites), len(ranking.site_of)))
        # The features of what is open. A decision adds its log odds to the first.
        self.site_features: Features = {"odds": np.zeros(len(self.open_sites))}
        self.candidate_features: Features = {"odds": np.zeros(len(self.open_rows))}

    def feature_rows(self, first: int = 0, count: int = sys.maxsize) -> FeatureRows:
        """Return the features of the open sites from the `first` on, with their candidates'."""
        sites = slice(first, first + count)
        rows = slice(*self.open.site_of.searchsorted([sites.start, sites.stop]))
        features = _rows_of(self.site_features, sites), _rows_of(self.candidate_features, rows)
        return FeatureRows.of(*features, self.open.site_of[rows] - first)

    @property
    def best(self) -> Ints:
        """The likeliest candidate of each site that has any."""
        order, place = best_first(self.ranking.site_of, self.p_intended)
        best: Ints = order[place == 0]
        return best

    @property
    def p_fix(self) -> Floats:
        """For each site, the probability that its likeliest fix is both needed and right."""
        best = self.best
        p_best = np.bincount(self.ranking.site_of[best], self.p_intended[best], len(self.p_error))
        p_fix: Floats = self.p_error * p_best
        return p_fix

    def narrow(self, is_open: Bools, most: int, least_likely: float) -> None:
        """Keep these sites open, each with its best candidate and at `most` so many in all."""
        order, place = best_first(self.open.site_of, likely := self.p_intended[self.open_rows])
        is_kept = (place == 0) | ((place < most) & (likely[order] >= least_likely))
        sites, rows = np.flatnonzero(is_open[self.open_sites]), np.sort(order[is_kept])
        rows = rows[is_open[self.open_sites][self.open.site_of[rows]]]
        self.open = self.open.narrowed(sites, rows)
        self.open_sites, self.open_rows = self.open_sites[sites], self.open_rows[rows]
        self.site_features = _rows_of(self.site_features, sites)
        self.candidate_features = _rows_of(self.candidate_features, rows)

    def carry_over(self) -> None:
        """Have the next decision start from the last one's odds, and not afresh."""
        self.site_features["odds"] = _logit(self.p_error[self.open_sites])
        self.candidate_features["odds"] = _logit(self.p_intended[self.open_rows])

    def decide(self, decision: Decision) -> None:
        """Score what is open. A candidate that was dropped stays behind those that were kept."""
        site_of = self.ranking.site_of
        firsts = range(0, max(1, len(self.open_sites)), _BATCH)
        parts = (decision.predict(self.feature_rows(first, _BATCH)) for first in firsts)
        self.p_error[self.open_sites], decided = map(np.concatenate, zip(*parts, strict=True))
        least = np.full(len(self.p_error), np.inf)
        np.minimum.at(least, site_of[self.open_rows], decided)
        self.p_intended = np.minimum(self.p_intended, least[site_of] / 2)
        self.p_intended[self.open_rows] = decided
        self.p_intended = normalised(self.p_intended, site_of)

    def settle_capitals(self) -> None:
        """Accept lower case that the writer keeps up, unless a word list asks for the capital."""
        if not self.batch.is_miscased.any():
            return
        self.p_error[self.stats.is_style(self.batch, self.ranking.sites)] = 0
        rows = self.ranking.candidates
        is_listed = (rows.origin == Origin.CASE) & self.batch.lexicon.has(rows.first, Flag.OWN)
        sites = self.ranking.site_of[is_listed]
        self.p_intended[np.isin(self.ranking.site_of, sites)] = 0
        self.p_error[sites] = self.p_intended[is_listed] = 1

    def respell(self, dialect: Dialect | None) -> None:
        """Spell the candidates in this dialect, or else in the one that their document keeps to.

        Two that become the same pool their probability in the first.
        """
        batch, rows, pooled = self.batch, self.ranking.candidates, self.p_intended
        if not batch.lexicon.has(rows.first, Flag.REGIONAL).any():
            return
        first, british = rows.first.copy(), self.stats.british[batch.document[rows.site]]
        for each, is_kept_to in (Dialect.GB, british > 0), (Dialect.US, british < 0):
            chosen = np.full(len(rows), each is dialect) if dialect else is_kept_to
            first[chosen] = respelled(each, batch.lexicon, first[chosen])
        first = np.where(first == batch.entry[rows.site], rows.first, first)
        for row in np.flatnonzero(first != rows.first).tolist():
            peers = np.arange(*rows.site.searchsorted([rows.site[row], rows.site[row] + 1]))
            same = peers[(first[peers] == first[row]) & (rows.second[peers] == rows.second[row])]
            pooled[same] = np.where(same == same[0], pooled[same].sum(), 0)
        self.ranking = replace(self.ranking, candidates=replace(rows, first=first))


def _rows_of(features: Features, rows: Ints | slice) -> Features:
    return {name: column[rows] for name, column in features.items()}


def _logit(probabilities: Floats) -> Floats:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits
