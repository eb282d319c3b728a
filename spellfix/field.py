"""What was learned from someone's documents: their terms, and a small model of their phrasing."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from spellfix import store
from spellfix.arrays import Bools, Floats, Ints
from spellfix.lexicon import Flag
from spellfix.lm import NgramModel
from spellfix.rank.scores import ScoredSites

KIND = "field"
SURELY_WRONG = 0.9  # What the checker is this sure of is never learned, nor excused as a new term.


@dataclass(frozen=True)
class Field:
    """The terms and phrasing of a project or a subject, as `spellfix learn` stores them."""

    terms: tuple[str, ...]  # to accept and to suggest, in their proper case
    names: frozenset[str]  # rarer terms, and words of the documents' code: only to accept
    lm: NgramModel
    weight: float  # of `lm`, against the general model

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = store.load(path, KIND)
        terms, names = (store.unpack(arrays[key]) for key in ("terms", "names"))
        lm = NgramModel(store.part(arrays, "lm"))
        return cls(tuple(terms), frozenset(names), lm, float(arrays["weight"][0]))

    def save(self, path: Path) -> None:
        """Write a file that only its owner can read, since it holds fragments of the text."""
        lists = {"terms": store.pack(self.terms), "names": store.pack(sorted(self.names))}
        arrays = {**lists, "weight": np.array([self.weight]), **store.nest(lm=self.lm.arrays)}
        store.save(path, KIND, arrays, mode=0o600)


def to_cap(informed: ScoredSites, threshold: float) -> Ints:
    """Return the tokens that may reach the threshold, if the general model doubts them too."""
    may_be_slip, is_slip = _slips_of_terms(informed)
    may_reach = may_be_slip | (informed.p_error.round(3) >= threshold)
    tokens: Ints = informed.ranking.sites[may_reach & ~is_slip]
    return tokens


def cap_confidence(informed: ScoredSites, general: Floats) -> None:
    """Make the model that knows the field doubt each token no more than the general model does.

    Confidence was calibrated on ordinary English, where words lie farther apart than terms do. So
    the field may raise it only for a word that is surely a slip of a term, and may lower it for any
    word that is not likely to be one.
    """
    (may_be_slip, is_slip), ceiling = _slips_of_terms(informed), general[informed.ranking.sites]
    capped = np.where(may_be_slip, ceiling, np.minimum(informed.p_error, ceiling))
    informed.p_error = np.where(is_slip, informed.p_error, capped)


def _slips_of_terms(informed: ScoredSites) -> tuple[Bools, Bools]:
    """Say which sites were likely meant as a term if they are wrong, and which surely were."""
    batch, ranking = informed.batch, informed.ranking
    is_term = batch.lexicon.has(ranking.candidates.first, Flag.OWN)
    to_a_term = np.bincount(ranking.site_of, informed.p_intended * is_term, len(ranking.sites))
    may_be_slip = (to_a_term > 0.5) & batch.unknown[ranking.sites]
    return may_be_slip, informed.p_error * to_a_term >= SURELY_WRONG
