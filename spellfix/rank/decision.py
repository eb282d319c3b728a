"""The learned part of the ranker: at each site, what was meant, and is it wrong at all?"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spellfix.arrays import Floats, Ints, best_first
from spellfix.rank.forest import Forest
from spellfix.rank.site_features import Features
from spellfix.store import Arrays, nest, part

MISSING = -1000.0  # stands for each feature of the best candidate, at a site that has none


@dataclass(frozen=True)
class Evidence:
    site: Floats  # [site, feature]
    candidate: Floats  # [candidate, feature]
    site_of: Ints  # [candidate]

    @classmethod
    def of(cls, site: Features, candidate: Features, site_of: Ints) -> Self:
        sites, candidates = (np.array([*f.values()], np.float32).T for f in (site, candidate))
        return cls(sites, candidates, site_of)

    def for_meant(self) -> Floats:
        """A row for each candidate."""
        return np.hstack([self.site[self.site_of], self.candidate])

    def for_wrong(self, meant: Floats) -> Floats:
        """A row for each site, with the features of the candidate likeliest to be meant."""
        order, place = best_first(self.site_of, meant)
        best = order[place == 0]
        candidate = np.full((len(self.site), self.candidate.shape[1]), MISSING, np.float32)
        candidate[self.site_of[best]] = self.candidate[best]
        return np.hstack([self.site, candidate])


@dataclass(frozen=True)
class Decision:
    meant: Forest
    wrong: Forest

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Forest(part(arrays, "meant")), Forest(part(arrays, "wrong")))

    @property
    def arrays(self) -> Arrays:
        return nest(meant=self.meant.arrays, wrong=self.wrong.arrays)

    def judge(
        self, evidence: Evidence, wrong_prior: Floats | float = 0, meant_prior: Floats | float = 0
    ) -> tuple[Floats, Floats]:
        """P(error) for each site, and P(meant | error) for each candidate.

        A site's candidates may sum to less than one: perhaps none of them was meant.
        """
        meant = self.meant.probabilities(evidence.for_meant(), meant_prior)
        meant /= np.maximum(np.bincount(evidence.site_of, meant), 1)[evidence.site_of]
        return self.wrong.probabilities(evidence.for_wrong(meant), wrong_prior), meant
