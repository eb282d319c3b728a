"""The whole build, stage by stage. Each stage saves its files, and later ones read them back."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from random import Random

from tqdm import tqdm

from spellfix.candidates.search import Indexes
from spellfix.lexicon import Flag, Lexicon
from spellfix.model import Investigator, load_part, save_part
from spellfix.train import documents, sources
from spellfix.train.channel import build_channel, learn_rules
from spellfix.train.corpus import WORKERS, read_corpus
from spellfix.train.decision import fit_decision
from spellfix.train.examples import Examples, Lesson, examples_of
from spellfix.train.faults import Catalogue, Fault
from spellfix.train.language_models import letter_model, word_model
from spellfix.train.lexicon import KNOWN_LEVEL, build_lexicon, listed_words
from spellfix.train.neighbours import build_table
from spellfix.train.sources import Pair, Records
from spellfix.train.synthetic import corrupt

PASSES = 4  # over the held-out text, each with other errors, bound into other documents
SYNTHETIC_WEIGHT = 0.5  # against 1 for a real error


@dataclass(frozen=True)
class Folders:
    corpus: Path
    errors: Path
    lexicons: Path
    output: Path


def build(folders: Folders) -> list[list[str]]:
    """All but the deep decision. Returns the text that the language model has not seen."""
    folders.output.mkdir(parents=True, exist_ok=True)
    held_out = build_words(folders)
    build_candidates(folders)
    build_decision(folders, held_out)
    return held_out


def build_words(folders: Folders) -> list[list[str]]:
    """The lexicon and the language models. Returns the text that they have not seen."""
    listed = listed_words(folders.lexicons)
    words = {word for word, listing in listed.items() if listing.level <= KNOWN_LEVEL}
    misspelt = {pair.typed for pair in _records(folders).misspellings} - words
    corpus = read_corpus(folders.corpus, misspelt)
    lexicon = build_lexicon(folders.lexicons, listed, misspelt, corpus)
    save_part(folders.output, "lexicon", lexicon.arrays)
    save_part(folders.output, "letters", letter_model(lexicon).arrays)
    save_part(folders.output, "language", word_model(corpus, lexicon).arrays)
    return corpus.held_out


def build_candidates(folders: Folders) -> None:
    """The channel, the search indexes, and the table of neighbours."""
    lexicon, records = Lexicon.from_arrays(load_part(folders.output, "lexicon")), _records(folders)
    channel = build_channel(learn_rules(records.misspellings))
    save_part(folders.output, "channel", channel.arrays)
    indexes = Indexes.build(lexicon, lexicon.having(Flag.SUGGESTED))
    save_part(folders.output, "indexes", indexes.arrays)
    pairs: dict[Pair, float] = defaultdict(float, records.misspellings)
    for pair, weight in records.confusions.items():
        pairs[pair] += weight
    table = build_table(lexicon, channel, indexes, pairs, records.pronunciations)
    save_part(folders.output, "neighbours", table.arrays)


def build_decision(folders: Folders, held_out: list[list[str]]) -> None:
    """Each job has its own seed, so the result does not depend on which worker gets it."""
    jobs = [None, *held_out] * PASSES
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(_examples, folders), jobs, range(len(jobs)))
        examples = Examples.concatenate(list(tqdm(parts, "examples", len(jobs), unit="source")))
    save_part(folders.output, "decision", fit_decision(examples).arrays)


def training_documents(
    folders: Folders, paragraphs: list[str] | None, random: Random
) -> Iterator[Lesson]:
    """With synthetic errors in these paragraphs or, given none, from the labelled sentences."""
    investigator, faults, babble = _workshop(folders)
    if paragraphs is None:
        for document in documents.labelled_documents(_records(folders).sentences, random):
            yield Lesson(document, 1, labels_case=False)
        return
    for text in documents.clean_documents(paragraphs, babble, random):
        rate = documents.error_rate(text, random)
        document = corrupt(text, rate, faults, investigator.lexicon, random)
        yield Lesson(document, SYNTHETIC_WEIGHT, labels_case=True)


def _examples(folders: Folders, paragraphs: list[str] | None, seed: int) -> Examples:
    lessons = training_documents(folders, paragraphs, Random(seed))
    return Examples.concatenate([examples_of(lesson, _workshop(folders)[0]) for lesson in lessons])


@cache
def _records(folders: Folders) -> Records:
    return Records.read(folders.errors, folders.lexicons)


@cache
def _workshop(folders: Folders) -> tuple[Investigator, list[Fault], documents.Babble]:
    investigator, records = Investigator.load(folders.output), _records(folders)
    catalogue = Catalogue(investigator.search, records, learn_rules(records.misspellings))
    return investigator, catalogue.faults(), documents.Babble(sources.foreign_frequencies())
