"""The learned decision: at each site, what was meant, and is the word wrong at all?"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from spellfix.arrays import Array, Floats, Ints, best_first
from spellfix.errors import ModelError
from spellfix.rank.forest import Forest
from spellfix.store import Arrays, nest, pack, part, unpack

MISSING = -1000.0  # stands for each feature of the best candidate, at a site that has none
REBUILD = "build it again with python -m spellfix.train"

Features = dict[str, Array]


class Round(StrEnum):
    """The rounds of decision, in order. Each has a model file of its name."""

    SCREEN = "screen"
    RERANK = "rerank"
    DEEP = "deep"

    @property
    def earlier(self) -> list["Round"]:
        return list(Round)[: list(Round).index(self)]


@dataclass(frozen=True)
class FeatureRows:
    """Features as matrices. The first of each row is the log odds to start from."""

    names: tuple[str, ...]  # of the sites' columns, and then of the candidates'
    site: Floats  # [site, feature]
    candidate: Floats  # [candidate, feature]
    site_of: Ints  # [candidate]

    @classmethod
    def of(cls, site: Features, candidate: Features, site_of: Ints) -> Self:
        sites, candidates = (np.array([*f.values()], np.float32).T for f in (site, candidate))
        return cls((*site, *candidate), sites, candidates, site_of)

    def by_candidate(self) -> Floats:
        """Return a row for each candidate, with its site's features too."""
        return np.hstack([self.candidate, self.site[self.site_of]])

    def by_site(self, p_intended: Floats) -> Floats:
        """Return a row for each site, with its likeliest candidate's probability and features."""
        order, place = best_first(self.site_of, p_intended)
        best = order[place == 0]
        candidate = np.full((len(self.site), 1 + self.candidate.shape[1]), MISSING, np.float32)
        candidate[self.site_of[best]] = np.column_stack([p_intended[best], self.candidate[best]])
        return np.hstack([self.site, candidate])


@dataclass(frozen=True)
class Decision:
    """Two forests, with the names of the features that they were fitted on."""

    names: tuple[str, ...]
    intended: Forest
    error: Forest

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        forests = (Forest(part(arrays, name)) for name in ("intended", "error"))
        return cls(tuple(unpack(arrays["names"])), *forests)

    @property
    def arrays(self) -> Arrays:
        forests = nest(intended=self.intended.arrays, error=self.error.arrays)
        return {"names": pack(self.names), **forests}

    def predict(self, rows: FeatureRows) -> tuple[Floats, Floats]:
        """Return P(error) for each site, and P(intended | error) for each candidate."""
        if rows.names != self.names:
            odd = ", ".join(sorted({*rows.names} ^ {*self.names})) or "their order"
            raise ModelError(f"this data was fitted on other features ({odd}); {REBUILD}")
        p_intended = normalised(self.intended.probabilities(rows.by_candidate()), rows.site_of)
        return self.error.probabilities(rows.by_site(p_intended)), p_intended


def normalised(p_intended: Floats, site_of: Ints) -> Floats:
    """Scale each site's probabilities to sum to at most one. Perhaps no candidate was meant."""
    shares: Floats = p_intended / np.maximum(np.bincount(site_of, p_intended), 1)[site_of]
    return shares
