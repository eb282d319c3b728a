"""Fit each round's decision, on the sites that the rounds before it leave open."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain
from pathlib import Path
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
from spellfix.train.corpus import WORKERS, held_out_projects, text_files
from spellfix.train.decision import BoostingParams, fit_decision
from spellfix.train.examples import Examples, TrainingDocument, examples_of
from spellfix.train.generators import ErrorCatalogue, ErrorGenerator
from spellfix.train.manners import in_dialect, restyle, roughen
from spellfix.train.projects import project_documents, project_name
from spellfix.train.sources import Folders
from spellfix.train.synthetic import corrupt

# A paragraph from a project's history has a weight of 1. This was tuned on the development sets.
SENTENCE_WEIGHT = 3.0
LABELLED_BY_PEOPLE, LABELLED_IF_SYNTHETIC = 0.9, 0.98  # shares of the errors in such text


class Plan(NamedTuple):
    """How much a round is trained on, and how."""

    passes: int  # over the clean text, each with other errors, bound into other documents
    synthetic_share: float  # of that text
    real_share: float  # of the projects' documents
    params: BoostingParams
    labelled_share: float  # of the errors in those documents
    synthetic_weight: float = 0.2
    # These are the costs of passing an error, against that of a false alarm.
    non_word_cost: float = 1.4
    cost_in_projects: float = 1  # of a wrong word
    cost_in_sentences: float = 1  # of a wrong word


# These were tuned on the development sets. The second round's trees see few features each, so that
# none leans too hard on the n-grams, which know the clean text's sources better than a user's.
PLANS = {
    Round.SCREEN: Plan(1, 1, 1, BoostingParams(48, 160, rate=0.2), labelled_share=0.8),
    Round.RERANK: Plan(
        4,
        1,
        1,
        BoostingParams(320, 800, rate=0.05, feature_share=0.25, smallest_leaf=100, damping=30),
        labelled_share=0.7,
        synthetic_weight=0.3,
        non_word_cost=1.5,
        cost_in_projects=1.3,
        cost_in_sentences=1.5,
    ),
    Round.DEEP: Plan(
        1,
        0.15,
        1,
        BoostingParams(192, 448, rate=0.04, leaves=16),
        labelled_share=0.9,
        cost_in_projects=2,
        cost_in_sentences=2,
    ),
}

Job = Callable[[Random], Iterable[TrainingDocument]]


def build_decision(round_: Round, folders: Folders, clean: list[list[str]]) -> None:
    examples = Examples.concatenate([*chain(*examples_for(round_, folders, clean))])
    save_decision(folders.output, round_, fit_decision(examples, PLANS[round_].params))


def examples_for(round_: Round, folders: Folders, clean: list[list[str]]) -> list[list[Examples]]:
    """Gather a round's examples. Each job has its own seed, so any worker gives the same result."""
    plan = PLANS[round_]
    shares = filter(None, (source[: int(plan.synthetic_share * len(source))] for source in clean))
    jobs: list[Job] = [partial(_sentences, folders, plan)]
    jobs += [
        partial(_synthetic, folders, paragraphs, plan.synthetic_weight) for paragraphs in shares
    ]
    jobs *= plan.passes
    jobs += [partial(_project, folders, p, plan) for p in text_files(folders.documents)]
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(_examples, round_, folders), jobs, range(len(jobs)))
        return list(tqdm(parts, round_, len(jobs), unit="source"))


def _examples(round_: Round, folders: Folders, job: Job, seed: int) -> list[Examples]:
    cost, texts = PLANS[round_].non_word_cost, job(Random(f"{round_} {seed}"))
    costed = (each._replace(non_word_cost=cost) for each in texts)
    return examples_of(costed, _pipeline(folders, round_))


def _sentences(folders: Folders, plan: Plan, random: Random) -> Iterator[TrainingDocument]:
    """Yield the labelled sentences that are from no project, bound into documents."""
    sentences = [sentence for sentence in folders.records.sentences if not sentence.source]
    for document in documents.labelled_documents(sentences, random):
        cost = plan.cost_in_sentences
        yield TrainingDocument(document, SENTENCE_WEIGHT, LABELLED_BY_PEOPLE, real_word_cost=cost)


def _project(
    folders: Folders, path: Path, plan: Plan, random: Random
) -> Iterator[TrainingDocument]:
    """Yield a share of one project's documents, with the errors from its history."""
    name, is_held_out = project_name(path), path in held_out_projects(folders.documents)
    errors = [sentence for sentence in folders.records.sentences if sentence.source == name]
    for each in project_documents(path, errors, is_held_out, plan.labelled_share, random):
        if random.random() < plan.real_share:
            yield each._replace(real_word_cost=plan.cost_in_projects)


def _synthetic(
    folders: Folders, paragraphs: list[str], weight: float, random: Random
) -> Iterator[TrainingDocument]:
    """Yield these paragraphs with the kinds of error, and of writer, that the real ones lack."""
    generators, compounds, foreign = _generators(folders)
    lexicon = _resources(folders).lexicon
    knows = cache(lexicon.knows)
    for text in documents.clean_documents(paragraphs, foreign, random):
        rate = documents.error_rate(text, random)
        written = restyle(roughen(text, rate, knows, random), rate, compounds, random)
        written = in_dialect(written, rate, folders.records.pronunciations, random)
        document = corrupt(written, rate, generators, lexicon, random)
        yield TrainingDocument(document, weight, LABELLED_IF_SYNTHETIC, is_synthetic=True)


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
    catalogue = ErrorCatalogue(models.search, models.lm, records, learn_rules(records.slips))
    foreign = documents.ForeignText(sources.foreign_frequencies())
    return catalogue.generators(), catalogue.compounds, foreign
