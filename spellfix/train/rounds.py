"""Fit each round's decision, on the sites that the rounds before it leave open."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from spellfix.lm.hub import DEFAULT_MASKED_MODEL, locate
from spellfix.model import Investigator, Model, load_part, save_part
from spellfix.rank.decision import Decision
from spellfix.rank.deep import consult
from spellfix.train import documents, sources
from spellfix.train.channel import learn_rules
from spellfix.train.corpus import WORKERS
from spellfix.train.decision import Growth, fit_decision
from spellfix.train.examples import Examples, Gather, Lesson, examples_of
from spellfix.train.faults import Catalogue, Fault
from spellfix.train.manners import restyle, roughen
from spellfix.train.sources import Folders
from spellfix.train.synthetic import corrupt

SYNTHETIC_WEIGHT = 0.25  # against 1 for a real error


class Round(NamedTuple):
    name: str
    gather: Callable[[Folders], Gather]
    passes: int  # over the clean text, each with other errors, bound into other documents
    share: float  # of that text
    growth: Growth


def build_decision(round_: Round, folders: Folders, clean: list[list[str]]) -> None:
    decision = fit_decision(examples_for(round_, folders, clean), round_.growth)
    save_part(folders.output, round_.name, decision.arrays)


def examples_for(round_: Round, folders: Folders, clean: list[list[str]]) -> Examples:
    """Each job has its own seed, so the result does not depend on which worker gets it."""
    shares = (source[: int(round_.share * len(source))] for source in clean)
    jobs = [None, *filter(None, shares)] * round_.passes
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(_examples, round_, folders), jobs, range(len(jobs)))
        return Examples.concatenate(list(tqdm(parts, round_.name, len(jobs), unit="source")))


def _examples(round_: Round, folders: Folders, paragraphs: list[str] | None, job: int) -> Examples:
    lessons = _lessons(folders, paragraphs, Random(f"{round_.name} {job}"))
    return examples_of(lessons, _investigator(folders).lexicon, round_.gather(folders))


def _lessons(folders: Folders, paragraphs: list[str] | None, random: Random) -> Iterator[Lesson]:
    """With synthetic errors in these paragraphs or, given none, from the labelled sentences."""
    if paragraphs is None:
        for document in documents.labelled_documents(folders.records.sentences, random):
            yield Lesson(document, 1, is_thorough=False)
        return
    (faults, compounds, babble), lexicon = _workshop(folders), _investigator(folders).lexicon
    knows = cache(lexicon.knows)
    for text in documents.clean_documents(paragraphs, babble, random):
        rate = documents.error_rate(text, random)
        written = restyle(roughen(text, rate, knows, random), rate, compounds, random)
        document = corrupt(written, rate, faults, lexicon, random)
        yield Lesson(document, SYNTHETIC_WEIGHT, is_thorough=True)


@cache
def _investigator(folders: Folders) -> Investigator:
    return Investigator(folders.output)


@cache
def _workshop(folders: Folders) -> tuple[list[Fault], dict[str, list[int]], documents.Babble]:
    investigator, records = _investigator(folders), folders.records
    catalogue = Catalogue(
        investigator.search, investigator.ranker.lm, records, learn_rules(records.misspellings)
    )
    return catalogue.faults(), catalogue.compounds, documents.Babble(sources.foreign_frequencies())


def _survey(folders: Folders) -> Gather:
    return _investigator(folders).survey


@cache
def _study(folders: Folders) -> Gather:
    survey = Decision.from_arrays(load_part(folders.output, "survey"))
    return partial(_investigator(folders).study, survey)


@cache
def _deep(folders: Folders) -> Gather:
    import torch

    from spellfix.lm.masked import MaskedModel

    torch.set_num_threads(1)
    model = Model(_investigator(folders))
    filler = MaskedModel(locate(DEFAULT_MASKED_MODEL, download=False))
    return lambda passage, summary: consult(model.inquire(passage, summary), filler)


# The study's trees see few features each, so that none leans too hard on the n-grams. Those know
# the sources of the clean text better than they will know a user's text.
_CAUTIOUS = Growth(320, 768, rate=0.06, feature_share=0.2, smallest_leaf=100, damping=30)

SURVEY = Round("survey", _survey, passes=1, share=1, growth=Growth(48, 96, rate=0.25))
STUDY = Round("study", _study, passes=6, share=1, growth=_CAUTIOUS)
DEEP = Round("deep", _deep, passes=1, share=0.25, growth=Growth(192, 256, rate=0.04, leaves=12))
