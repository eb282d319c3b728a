"""Fit each round's decision, on the sites that the rounds before it leave open."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.options import Options
from spellfix.pipeline import Pipeline
from spellfix.rank.decision import Round
from spellfix.resources import Resources, save_decision
from spellfix.train import documents, sources
from spellfix.train.channel import learn_rules
from spellfix.train.corpus import WORKERS
from spellfix.train.decision import BoostingParams, fit_decision
from spellfix.train.examples import Examples, TrainingDocument, examples_of
from spellfix.train.generators import Catalogue, ErrorGenerator
from spellfix.train.manners import restyle, roughen
from spellfix.train.sources import Folders
from spellfix.train.synthetic import corrupt

SYNTHETIC_WEIGHT = 0.25  # against 1 for a real error


class Plan(NamedTuple):
    """How much a round is trained on, and how."""

    passes: int  # over the clean text, each with other errors, bound into other documents
    share: float  # of that text
    params: BoostingParams


# These were tuned on the development sentences. The second round's trees see few features each, so
# that none leans too hard on the n-grams, which know the clean text's sources better than a user's.
PLANS = {
    Round.SCREEN: Plan(1, 1, BoostingParams(48, 96, rate=0.25)),
    Round.RERANK: Plan(
        6, 1, BoostingParams(320, 768, rate=0.06, feature_share=0.2, smallest_leaf=100, damping=30)
    ),
    Round.DEEP: Plan(1, 0.25, BoostingParams(192, 256, rate=0.04, leaves=12)),
}


def build_decision(round_: Round, folders: Folders, clean: list[list[str]]) -> None:
    decision = fit_decision(examples_for(round_, folders, clean), PLANS[round_].params)
    save_decision(folders.output, round_, decision)


def examples_for(round_: Round, folders: Folders, clean: list[list[str]]) -> Examples:
    """Each job has its own seed, so the result does not depend on which worker gets it."""
    shares = (source[: int(PLANS[round_].share * len(source))] for source in clean)
    jobs = [None, *filter(None, shares)] * PLANS[round_].passes
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(_examples, round_, folders), jobs, range(len(jobs)))
        return Examples.concatenate(list(tqdm(parts, round_, len(jobs), unit="source")))


def _examples(round_: Round, folders: Folders, paragraphs: list[str] | None, job: int) -> Examples:
    labelled = _documents(folders, paragraphs, Random(f"{round_} {job}"))
    return examples_of(labelled, _pipeline(folders, round_))


def _documents(
    folders: Folders, paragraphs: list[str] | None, random: Random
) -> Iterator[TrainingDocument]:
    """Put synthetic errors in these paragraphs or, given none, use the labelled sentences."""
    if paragraphs is None:
        for document in documents.labelled_documents(folders.records.sentences, random):
            yield TrainingDocument(document, 1, is_thorough=False)
        return
    generators, compounds, foreign = _generators(folders)
    lexicon = _resources(folders).lexicon
    knows = cache(lexicon.knows)
    for text in documents.clean_documents(paragraphs, foreign, random):
        rate = documents.error_rate(text, random)
        written = restyle(roughen(text, rate, knows, random), rate, compounds, random)
        document = corrupt(written, rate, generators, lexicon, random)
        yield TrainingDocument(document, SYNTHETIC_WEIGHT, is_thorough=True)


@cache
def _pipeline(folders: Folders, round_: Round) -> Pipeline:
    masked = DEFAULT_MASKED_MODEL if round_ is Round.DEEP else None
    return Pipeline(Options(folder=folders.output, masked_model=masked), training=round_)


def _resources(folders: Folders) -> Resources:
    return _pipeline(folders, Round.SCREEN).resources


@cache
def _generators(
    folders: Folders,
) -> tuple[list[ErrorGenerator], dict[str, list[int]], documents.ForeignText]:
    models, records = _resources(folders), folders.records
    catalogue = Catalogue(models.search, models.lm, records, learn_rules(records.misspellings))
    foreign = documents.ForeignText(sources.foreign_frequencies())
    return catalogue.generators(), catalogue.compounds, foreign
