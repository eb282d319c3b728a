"""The built data, and the path that a block of prose takes through it."""

import threading
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from spellfix import store
from spellfix.candidates.passage import Passage
from spellfix.candidates.proposals import Origin, ProposalTable
from spellfix.candidates.search import Indexes, Search
from spellfix.candidates.sites import Candidates, candidates_for
from spellfix.candidates.terms import term_candidates
from spellfix.channel import Channel
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm import LanguageModel, NgramModel
from spellfix.lm.cloze import ClozeModel
from spellfix.lm.hub import locate
from spellfix.lm.protocol import GapFiller
from spellfix.rank.candidate_features import candidate_features
from spellfix.rank.cloze_features import cloze_features
from spellfix.rank.decision import Decision
from spellfix.rank.deep import consult
from spellfix.rank.inquiry import Inquiry
from spellfix.rank.noisy_channel import Ranker
from spellfix.rank.site_features import site_features
from spellfix.rank.spelling import likeness, plausibility
from spellfix.rank.summary import TERM_FROM, Summary

OPEN_FROM = 0.02  # A site that the first round finds this likely to be wrong goes to the second,
RIVALS, WORTH_HEARING = 6, 0.001  # with at most so many candidates, at least this likely.


def load_part(folder: Path, name: str) -> store.Arrays:
    return store.load(folder / f"{name}.bin", name)


def save_part(folder: Path, name: str, arrays: store.Arrays) -> None:
    store.save(folder / f"{name}.bin", name, arrays)


def language_model(folder: Path) -> NgramModel:
    return NgramModel(load_part(folder, "language"))


class Investigator:
    """Gathers the evidence of each round. The decisions are trained on what it gives."""

    def __init__(
        self,
        folder: Path,
        words: Collection[str] = (),
        lm: LanguageModel | None = None,
        *,
        is_slow: bool = False,
    ) -> None:
        lexicon = Lexicon.from_arrays(load_part(folder, "lexicon"))
        indexes = [Indexes(load_part(folder, "indexes"))]
        if words:
            lexicon = lexicon.with_words(words)
            indexes.append(Indexes.build(lexicon, lexicon.having(Flag.OWN)))
        channel = Channel(load_part(folder, "channel"))
        table = ProposalTable(load_part(folder, "neighbours"))
        sieve = language_model(folder) if is_slow else None
        self.folder, self.lexicon = folder, lexicon
        self.search = Search(lexicon, channel, indexes, table)
        self.ranker = Ranker(lexicon, lm or language_model(folder), sieve)
        self.letters = NgramModel(load_part(folder, "letters"))
        self.cloze = ClozeModel(load_part(folder, "cloze"))

    def read(self, texts: Sequence[str]) -> Passage:
        return Passage(texts, self.lexicon)

    def survey(self, passage: Passage, summary: Summary) -> Inquiry:
        """Every doubtful site, with what numpy can tell of them all at a stroke."""
        listed, unknown = candidates_for(passage, self.search), np.flatnonzero(passage.unknown)
        uses = summary.uses(passage.identity[unknown], passage.document[unknown])
        rare = unknown[uses <= TERM_FROM // 2]
        passage, terms = term_candidates(passage, rare, summary.terms, self.search.channel)
        ranking = self.ranker.rank(passage, Candidates.concatenate([listed, terms]))
        inquiry = Inquiry(passage, summary, ranking)
        inquiry.of_sites |= site_features(passage, ranking, summary)
        inquiry.of_candidates |= candidate_features(passage, ranking)
        return inquiry

    def study(self, survey: Decision, passage: Passage, summary: Summary) -> Inquiry:
        """The few sites that the survey leaves open, with their letters and sentences too."""
        inquiry = self.survey(passage, summary)
        inquiry.decide(survey)
        inquiry.narrow(inquiry.wrong >= OPEN_FROM, RIVALS, WORTH_HEARING)
        of_sites, of_candidates = cloze_features(inquiry, self.cloze)
        passage, ranking = inquiry.passage, inquiry.open
        inquiry.of_sites |= of_sites | plausibility(passage, ranking, self.letters)
        inquiry.of_candidates |= of_candidates | likeness(passage, ranking, summary)
        return inquiry


class Deep:
    """A masked model, which is loaded when first needed, and the decision that weighs it."""

    def __init__(self, folder: Path, name: str, *, download: bool) -> None:
        self.weights = locate(name, download=download)
        self.decision = Decision.from_arrays(load_part(folder, "deep"))

    @property
    def filler(self) -> GapFiller:
        with _LOADING:
            return _masked_model(self.weights)


_LOADING = threading.Lock()


@lru_cache(1)
def _masked_model(folder: Path) -> GapFiller:
    from spellfix.lm.masked import MaskedModel

    return MaskedModel(folder)


class Model:
    def __init__(self, investigator: Investigator) -> None:
        self.investigator = investigator
        self.survey, self.study = (
            Decision.from_arrays(load_part(investigator.folder, name))
            for name in ("survey", "study")
        )

    def inquire(self, passage: Passage, summary: Summary, deep: Deep | None = None) -> Inquiry:
        inquiry = self.investigator.study(self.survey, passage, summary)
        inquiry.decide(self.study)
        # By listing a word with its capital, the user has said how it is to be written.
        rows, lexicon = inquiry.ranking.candidates, inquiry.passage.lexicon
        inquiry.settle((rows.origin == Origin.CASE) & lexicon.has(rows.first, Flag.OWN))
        if deep:
            consult(inquiry, deep.filler).decide(deep.decision)
        return inquiry
