"""Build all the data, stage by stage. Each stage saves its files, and later ones read them back."""

import shutil
from collections import defaultdict
from pathlib import Path

from spellfix.candidates.proposals import ProposalTable
from spellfix.candidates.search import Indexes
from spellfix.lexicon import Flag, Lexicon
from spellfix.lm.hub import DEFAULT_MASKED_MODEL, locate
from spellfix.rank.decision import Round
from spellfix.resources import load_part, save_part
from spellfix.store import SHIPPED
from spellfix.train import slips
from spellfix.train.channel import build_channel, learn_rules
from spellfix.train.corpus import Corpus, read_corpus, sources_using, trained_files
from spellfix.train.language_models import letter_model, word_model
from spellfix.train.lexicon import KNOWN_LEVEL, build_lexicon, listed_words
from spellfix.train.meanings import build_meanings
from spellfix.train.neighbours import build_table
from spellfix.train.noise import NoiseBuilder, network_vocabulary
from spellfix.train.rounds import build_decision
from spellfix.train.scan import build_scan
from spellfix.train.sources import Folders, Pair

# A listed misspelling is a word if so many sources use it, and so many times as many as correct it.
MANY_SOURCES, USED_OVER_CORRECTED = 6, 2


def build(
    folders: Folders,
    network_steps: int = 0,
    deep: bool = False,
    scan: bool = False,
    wordnet: Path | None = None,
) -> None:
    """Write the data. The networks and the scan channel are kept or copied, unless asked for."""
    if deep:  # Fail now if the model cannot be had, and not after the other stages.
        locate(DEFAULT_MASKED_MODEL, download=True)
    folders.output.mkdir(parents=True, exist_ok=True)
    corpus = build_words(folders)
    build_candidates(folders)
    if network_steps:
        build_networks(folders, corpus, network_steps)
    if scan:
        save_part(folders.output, "scan", build_scan(folders.corpus))
    for name in "networks.bin", "scan.bin":
        if not (folders.output / name).exists():
            shutil.copy(SHIPPED / name, folders.output)
    if wordnet:
        build_meanings(wordnet, folders.lexicons, folders.output)
    clean = corpus.held_out
    del corpus  # It is large, and every worker would inherit it.
    for round_ in Round if deep else Round.DEEP.earlier:
        build_decision(round_, folders, clean)


def build_words(folders: Folders) -> Corpus:
    """Build the lexicon and the n-gram models, and return the text that they are built from."""
    listed, misspelt = listed_words(folders.lexicons), misspellings(folders)
    corpus = read_corpus(folders.corpus, folders.documents, misspelt)
    lexicon = build_lexicon(folders.lexicons, listed, misspelt, corpus)
    save_part(folders.output, "lexicon", lexicon.arrays)
    save_part(folders.output, "letters", letter_model(lexicon).arrays)
    save_part(folders.output, "language", word_model(corpus, lexicon).arrays)
    return corpus


def misspellings(folders: Folders) -> set[str]:
    """Return the misspellings on record that are no words.

    One that many sources keep to, and far fewer have corrected, is also a word: "iff", or "per se".
    """
    listed = listed_words(folders.lexicons).items()
    words = {word for word, listing in listed if listing.level <= KNOWN_LEVEL}
    corrected: dict[str, float] = defaultdict(float)
    for pair, weight in folders.records.misspellings.items():
        corrected[pair.typed] += weight
    used = sources_using(corrected.keys() - words, trained_files(folders.corpus, folders.documents))
    words.update(
        w for w, n in used.items() if n >= max(MANY_SOURCES, USED_OVER_CORRECTED * corrected[w])
    )
    return corrected.keys() - words


def build_candidates(folders: Folders) -> None:
    """Build the channel, the search indexes, and the table of neighbours."""
    lexicon, records = Lexicon.from_arrays(load_part(folders.output, "lexicon")), folders.records
    channel = build_channel(learn_rules(records.slips))
    save_part(folders.output, "channel", channel.arrays)
    indexes = Indexes.build(lexicon, lexicon.having(Flag.SUGGESTED))
    save_part(folders.output, "indexes", indexes.arrays)
    pairs: dict[Pair, float] = defaultdict(float, records.misspellings)
    for pair, weight in records.confusions.items():
        pairs[pair] += weight
    table = build_table(lexicon, channel, indexes, pairs, records.pronunciations)
    save_part(folders.output, "neighbours", table.arrays)


def build_networks(folders: Folders, corpus: Corpus, steps: int) -> None:
    """Train the detector and the denoiser. Only this stage and the deep round need PyTorch."""
    from spellfix.train.batches import Batches
    from spellfix.train.networks import train_networks

    lexicon, records = Lexicon.from_arrays(load_part(folders.output, "lexicon")), folders.records
    table = ProposalTable(load_part(folders.output, "neighbours"))
    rules = slips.by_intended(learn_rules(records.slips))
    vocabulary = network_vocabulary(corpus, lexicon)
    noise = NoiseBuilder(corpus, vocabulary).build(lexicon, table, records.confusions, rules)
    checkpoint = folders.output / "networks.checkpoint"
    arrays = train_networks(Batches(corpus, vocabulary, noise), steps, checkpoint)
    save_part(folders.output, "networks", arrays)
    checkpoint.unlink(missing_ok=True)
