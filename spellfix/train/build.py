"""The whole build, stage by stage. Each stage saves its files, and later ones read them back."""

import shutil
from collections import defaultdict

from spellfix.candidates.search import Indexes
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm.hub import DEFAULT_MASKED_MODEL, locate
from spellfix.rank.decision import Round
from spellfix.resources import load_part, save_part
from spellfix.store import SHIPPED
from spellfix.train.channel import build_channel, learn_rules
from spellfix.train.corpus import read_corpus
from spellfix.train.language_models import letter_model, word_model
from spellfix.train.lexicon import KNOWN_LEVEL, build_lexicon, listed_words
from spellfix.train.neighbours import build_table
from spellfix.train.rounds import build_decision
from spellfix.train.sources import Folders, Pair
from spellfix.train.technical import technical_sources


def build(folders: Folders, cloze_steps: int = 0, deep: bool = False) -> None:
    if deep:
        locate(DEFAULT_MASKED_MODEL, download=True)
    folders.output.mkdir(parents=True, exist_ok=True)
    clean = build_words(folders, cloze_steps)
    build_candidates(folders)
    for round_ in Round if deep else Round.DEEP.earlier:
        build_decision(round_, folders, clean)


def build_words(folders: Folders, cloze_steps: int) -> list[list[str]]:
    """The lexicon and the language models. Returns, by source, text that they have not seen."""
    listed, misspelt = listed_words(folders.lexicons), misspellings(folders)
    corpus = read_corpus(folders.corpus, misspelt)
    lexicon = build_lexicon(folders.lexicons, listed, misspelt, corpus)
    save_part(folders.output, "lexicon", lexicon.arrays)
    save_part(folders.output, "letters", letter_model(lexicon).arrays)
    save_part(folders.output, "language", word_model(corpus, lexicon).arrays)
    if cloze_steps:
        from spellfix.train.cloze import cloze_model

        checkpoint = folders.output / "cloze.checkpoint"
        save_part(folders.output, "cloze", cloze_model(corpus, lexicon, cloze_steps, checkpoint))
        checkpoint.unlink()
    elif not (folders.output / "cloze.bin").exists():
        shutil.copy(SHIPPED / "cloze.bin", folders.output)
    return corpus.held_out + technical_sources(folders.documents, misspelt)


def misspellings(folders: Folders) -> set[str]:
    """Those on record that are no words."""
    listed = listed_words(folders.lexicons).items()
    words = {word for word, listing in listed if listing.level <= KNOWN_LEVEL}
    return {pair.typed for pair in folders.records.misspellings} - words


def build_candidates(folders: Folders) -> None:
    """The channel, the search indexes, and the table of neighbours."""
    lexicon, records = Lexicon.from_arrays(load_part(folders.output, "lexicon")), folders.records
    channel = build_channel(learn_rules(records.misspellings))
    save_part(folders.output, "channel", channel.arrays)
    indexes = Indexes.build(lexicon, lexicon.having(Flag.SUGGESTED))
    save_part(folders.output, "indexes", indexes.arrays)
    pairs: dict[Pair, float] = defaultdict(float, records.misspellings)
    for pair, weight in records.confusions.items():
        pairs[pair] += weight
    table = build_table(lexicon, channel, indexes, pairs, records.pronunciations)
    save_part(folders.output, "neighbours", table.arrays)
