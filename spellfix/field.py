"""What was learned from someone's documents: their terms, and a small model of their phrasing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from spellfix import store
from spellfix.arrays import Array
from spellfix.lexicon import Flag
from spellfix.lm import NgramModel
from spellfix.rank.verdicts import Verdicts

KIND = "field"
SURELY_WRONG = 0.9  # What the checker is this sure of is never learned, nor excused as a new term.


@dataclass(frozen=True)
class Field:
    terms: tuple[str, ...]  # to accept and to suggest, in their proper case
    names: frozenset[str]  # rarer terms, and words of the documents' code: only to accept
    lm: NgramModel
    weight: float  # of `lm`, against the general model

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = store.load(path, KIND)
        terms, names = (bytes(arrays[key]).decode().split() for key in ("terms", "names"))
        lm = NgramModel(store.part(arrays, "lm"))
        return cls(tuple(terms), frozenset(names), lm, float(arrays["weight"][0]))

    def save(self, path: Path) -> None:
        """For its owner's eyes only, since it holds fragments of the text."""
        lists = {"terms": _packed(self.terms), "names": _packed(sorted(self.names))}
        arrays = {**lists, "weight": np.array([self.weight]), **store.nest(lm=self.lm.arrays)}
        store.save(path, KIND, arrays, mode=0o600)


def tempered(informed: Verdicts, general: Verdicts) -> Verdicts:
    """The verdicts of a model that knows the field, doubting no more than the general one does.

    Confidence was calibrated on ordinary English, where words lie farther apart than terms do. So
    the field may accuse only a word that is surely a slip of a term, and excuse any that is not
    likely to be one.
    """
    passage, ranking = informed.passage, informed.ranking
    ceiling = np.zeros(len(passage))
    ceiling[general.ranking.sites] = general.wrong
    is_term = passage.lexicon.has(ranking.candidates.first, Flag.OWN)
    to_a_term = np.bincount(ranking.site_of, informed.meant * is_term, len(ranking.sites))
    wrong = np.minimum(informed.wrong, ceiling[ranking.sites])
    wrong = np.where(
        (to_a_term > 0.5) & passage.unknown[ranking.sites], ceiling[ranking.sites], wrong
    )
    is_slip = informed.wrong * to_a_term >= SURELY_WRONG
    return replace(informed, wrong=np.where(is_slip, informed.wrong, wrong))


def _packed(words: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(words).encode(), np.uint8)
