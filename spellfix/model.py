"""The built data, and the path that a block of prose takes through it."""

import threading
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from spellfix import store
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import ProposalTable
from spellfix.candidates.search import Indexes, Search
from spellfix.candidates.sites import candidates_for
from spellfix.channel import Channel
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm import LanguageModel, NgramModel
from spellfix.lm.hub import locate
from spellfix.lm.protocol import GapFiller
from spellfix.rank.candidate_features import candidate_features
from spellfix.rank.decision import Decision, Evidence
from spellfix.rank.deep import Hearing
from spellfix.rank.dialect import in_dialect
from spellfix.rank.noisy_channel import Ranker, Ranking
from spellfix.rank.site_features import site_features
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import Verdicts
from spellfix.text.tokens import tokenize
from spellfix.types import Dialect


def load_part(folder: Path, name: str) -> store.Arrays:
    return store.load(folder / f"{name}.bin", name)


def language_model(folder: Path) -> NgramModel:
    return NgramModel(load_part(folder, "language"))


def save_part(folder: Path, name: str, arrays: store.Arrays) -> None:
    store.save(folder / f"{name}.bin", name, arrays)


@dataclass(frozen=True)
class Investigator:
    """Everything short of the decision, which is trained on what this gathers."""

    lexicon: Lexicon
    search: Search
    ranker: Ranker
    letters: LanguageModel

    @classmethod
    def load(
        cls,
        folder: Path,
        words: Collection[str] = (),
        lm: LanguageModel | None = None,
        is_slow: bool = False,
    ) -> Self:
        lexicon = Lexicon.from_arrays(load_part(folder, "lexicon"))
        indexes = [Indexes(load_part(folder, "indexes"))]
        if words:
            lexicon = lexicon.with_words(words)
            indexes.append(Indexes.build(lexicon, lexicon.having(Flag.OWN)))
        channel = Channel(load_part(folder, "channel"))
        search = Search(lexicon, channel, indexes, ProposalTable(load_part(folder, "neighbours")))
        ranker = Ranker(
            lexicon, lm or language_model(folder), language_model(folder) if is_slow else None
        )
        return cls(lexicon, search, ranker, NgramModel(load_part(folder, "letters")))

    def read(self, prose: str) -> Passage:
        return Passage(tokenize(prose), self.lexicon)

    def gather(self, passage: Passage, summary: Summary) -> tuple[Ranking, Evidence]:
        candidates = candidates_for(passage, self.search)
        ranking = self.ranker.rank(passage, candidates)
        evidence = Evidence.of(
            site_features(passage, ranking, summary, self.letters),
            candidate_features(passage, ranking, summary, self.ranker.lm),
            ranking.site_of,
        )
        return ranking, evidence


class Deep:
    """A masked model, which is loaded when first needed, and the decision that weighs it."""

    def __init__(self, folder: Path, name: str, *, download: bool) -> None:
        self._weights = locate(name, download=download)
        self.decision = Decision.from_arrays(load_part(folder, "deep"))

    @property
    def filler(self) -> GapFiller:
        with _LOADING:
            return _masked_model(self._weights)


_LOADING = threading.Lock()


@lru_cache(1)
def _masked_model(folder: Path) -> GapFiller:
    from spellfix.lm.masked import MaskedModel

    return MaskedModel(folder)


@dataclass(frozen=True)
class Model:
    investigator: Investigator
    decision: Decision

    @classmethod
    def load(
        cls,
        folder: Path,
        words: Collection[str] = (),
        lm: LanguageModel | None = None,
        is_slow: bool = False,
    ) -> Self:
        decision = Decision.from_arrays(load_part(folder, "decision"))
        return cls(Investigator.load(folder, words, lm, is_slow), decision)

    def judge(
        self, passage: Passage, summary: Summary, dialect: Dialect | None, deep: Deep | None = None
    ) -> Verdicts:
        ranking, evidence = self.investigator.gather(passage, summary)
        wrong, meant = self.decision.judge(evidence)
        if deep:
            hearing = Hearing.of(passage, ranking, evidence, wrong, meant, deep.filler)
            hearing.revise(deep.decision, ranking, wrong, meant)
        if dialect := dialect or summary.dialect:
            ranking, meant = in_dialect(dialect, passage, ranking, meant)
        return Verdicts(passage, ranking, summary, wrong, meant)
