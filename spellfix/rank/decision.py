"""The learned part of the ranker: at each site, what was meant, and is it wrong at all?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from spellfix.arrays import Array, Floats, Ints, best_first
from spellfix.rank.forest import Forest
from spellfix.store import Arrays, nest, part

MISSING = -1000.0  # stands for each feature of the best candidate, at a site that has none
_BATCH = 8192  # sites; judging takes about 6 KB of memory for each

Features = dict[str, Array]


@dataclass(frozen=True)
class Evidence:
    """The first feature of each row is the log odds to start from."""

    site: Floats  # [site, feature]
    candidate: Floats  # [candidate, feature]
    site_of: Ints  # [candidate]

    @classmethod
    def of(cls, site: Features, candidate: Features, site_of: Ints) -> Self:
        sites, candidates = (np.array([*f.values()], np.float32).T for f in (site, candidate))
        return cls(sites, candidates, site_of)

    def batches(self) -> Iterator["Evidence"]:
        """Yield runs of sites with their candidates, or one empty run if there are no sites."""
        for first in range(0, max(1, len(self.site)), _BATCH):
            rows = slice(*self.site_of.searchsorted([first, first + _BATCH]))
            sites = self.site[first : first + _BATCH]
            yield Evidence(sites, self.candidate[rows], self.site_of[rows] - first)

    def for_meant(self) -> Floats:
        """A row for each candidate."""
        return np.hstack([self.candidate, self.site[self.site_of]])

    def for_wrong(self, meant: Floats) -> Floats:
        """A row for each site, with its likeliest candidate's probability and features."""
        order, place = best_first(self.site_of, meant)
        best = order[place == 0]
        candidate = np.full((len(self.site), 1 + self.candidate.shape[1]), MISSING, np.float32)
        candidate[self.site_of[best]] = np.column_stack([meant[best], self.candidate[best]])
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

    def judge(self, evidence: Evidence) -> tuple[Floats, Floats]:
        """P(error) for each site, and P(meant | error) for each candidate."""
        wrong, meant = zip(*map(self._judge, evidence.batches()), strict=True)
        return np.concatenate(wrong), np.concatenate(meant)

    def _judge(self, evidence: Evidence) -> tuple[Floats, Floats]:
        meant = shared_out(self.meant.probabilities(evidence.for_meant()), evidence.site_of)
        return self.wrong.probabilities(evidence.for_wrong(meant)), meant


def shared_out(meant: Floats, site_of: Ints) -> Floats:
    """A site's candidates may sum to less than one: perhaps none of them was meant."""
    shares: Floats = meant / np.maximum(np.bincount(site_of, meant), 1)[site_of]
    return shares
