"""The doubtful words of a block, with their probabilities so far."""

from dataclasses import replace

import numpy as np

from spellfix.arrays import Bools, Floats, Ints, best_first
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Origin
from spellfix.english.dialects import respelled
from spellfix.lexicon import Flag
from spellfix.rank.decision import Decision, FeatureRows, Features, normalised
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.stats import DocumentStats
from spellfix.types import Dialect


class ScoredSites:
    """Each site's P(error), and each candidate's P(intended | error).

    Every round of decision narrows the sites that are still open, and adds features for those.
    The others keep the probabilities that they had.
    """

    def __init__(self, batch: TokenBatch, stats: DocumentStats, ranking: Ranking) -> None:
        self.batch, self.stats, self.ranking = batch, stats, ranking
        self.p_error = np.full(len(ranking.sites), 0.5)  # [site]
        self.p_intended = np.full(len(ranking.site_of), 0.5)  # [candidate]
        # What is still open, as a ranking of its own and as indexes into the whole.
        self.open = ranking
        self.open_sites, self.open_rows = map(np.arange, (len(ranking.sites), len(ranking.site_of)))
        # The features of what is open. A decision adds its log odds to the first.
        self.site_features: Features = {"odds": np.zeros(len(self.open_sites))}
        self.candidate_features: Features = {"odds": np.zeros(len(self.open_rows))}

    @property
    def feature_rows(self) -> FeatureRows:
        return FeatureRows.of(self.site_features, self.candidate_features, self.open.site_of)

    @property
    def best(self) -> Ints:
        """The likeliest candidate of each site that has any."""
        order, place = best_first(self.ranking.site_of, self.p_intended)
        best: Ints = order[place == 0]
        return best

    def narrow(self, is_open: Bools, most: int, least_likely: float) -> None:
        """Keep these sites open, each with its best candidate and at `most` so many in all."""
        order, place = best_first(self.open.site_of, likely := self.p_intended[self.open_rows])
        is_kept = (place == 0) | ((place < most) & (likely[order] >= least_likely))
        sites, rows = np.flatnonzero(is_open[self.open_sites]), np.sort(order[is_kept])
        rows = rows[is_open[self.open_sites][self.open.site_of[rows]]]
        self.open = self.open.narrowed(sites, rows)
        self.open_sites, self.open_rows = self.open_sites[sites], self.open_rows[rows]
        self.site_features = {name: f[sites] for name, f in self.site_features.items()}
        self.candidate_features = {name: f[rows] for name, f in self.candidate_features.items()}

    def carry_over(self) -> None:
        """Have the next decision start from the last one's odds, and not afresh."""
        self.site_features["odds"] = _logit(self.p_error[self.open_sites])
        self.candidate_features["odds"] = _logit(self.p_intended[self.open_rows])

    def decide(self, decision: Decision) -> None:
        """Score what is open. A candidate that was dropped stays behind those that were kept."""
        site_of = self.ranking.site_of
        self.p_error[self.open_sites], decided = decision.predict(self.feature_rows)
        least = np.full(len(self.p_error), np.inf)
        np.minimum.at(least, site_of[self.open_rows], decided)
        self.p_intended = np.minimum(self.p_intended, least[site_of] / 2)
        self.p_intended[self.open_rows] = decided
        self.p_intended = normalised(self.p_intended, site_of)

    def enforce_listed_capitals(self) -> None:
        """Be certain of a capital that the user has given a word in a word list."""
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


def _logit(probabilities: Floats) -> Floats:
    clipped = np.clip(probabilities, 1e-4, 1 - 1e-4)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits
