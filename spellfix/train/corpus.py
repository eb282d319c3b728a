"""Read the training text into one stream of tokens, less what is held out for the decisions."""

import lzma
import os
from collections import Counter
from collections.abc import Iterable, Set
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from spellfix.arrays import Bools, Floats, Ints, lengths, offsets
from spellfix.text.blocks import blocks
from spellfix.text.tokens import BOUNDARY, Tokens, tokenize

WORKERS = min(os.cpu_count() or 1, 16)
HELD_OUT_CHARACTERS = 480_000  # from the end of each corpus file, and at most half of it
HELD_OUT_EVERY = 5  # One project in so many is held out whole, so that its jargon is new too.
EVENNESS = 0.75  # The networks read a source in proportion to this power of its size.
HABIT = 3  # A source that uses a word so often has not just slipped.
# Held-out text stands for correct English, so a sloppier source than this gives none.
SLOPPY = 3e-4  # listed misspellings to a token


class Source(NamedTuple):
    """One file's part of the stream."""

    size: int  # tokens
    is_sloppy: bool


@dataclass(frozen=True)
class Corpus:
    """All the text that the lexicon, the n-grams and the networks learn from."""

    forms: list[str]
    stream: Ints  # indexes into `forms`, with a boundary around each paragraph
    sources: list[Source]  # in the stream's order
    held_out: list[list[str]]  # paragraphs, by source

    @cached_property
    def source_weights(self) -> Floats:
        """The share of its reading that a network gives each source. A sloppy one counts half."""
        sizes, is_sloppy = np.array(self.sources).T
        weights: Floats = sizes**EVENNESS / (1 + is_sloppy)
        return weights / float(weights.sum())

    @cached_property
    def weighted_uses(self) -> Floats:
        """How often a network meets each form, if it reads as many tokens as the stream has."""
        sizes = np.array(self.sources)[:, 0].clip(1)
        uses: Floats = (self.source_weights * len(self.stream) / sizes) @ self.uses_by_source()
        return uses

    def uses_by_source(self) -> Ints:
        """Return `[source, form]` the number of uses."""
        parts = np.split(self.stream, 1 + offsets(np.array(self.sources)[:, 0]))[1:-1]
        return np.array([np.bincount(part, minlength=len(self.forms)) for part in parts], np.int32)


def read_text(path: Path) -> str:
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode()


def text_files(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.txt"), *folder.glob("*.txt.xz")])


def held_out_projects(documents: Path) -> list[Path]:
    return text_files(documents)[::HELD_OUT_EVERY]


def trained_files(corpus: Path, documents: Path) -> dict[Path, int]:
    """Return the files that the models learn from, each with how much of its end is held out."""
    projects = sorted({*text_files(documents)} - {*held_out_projects(documents)})
    return dict.fromkeys(text_files(corpus), HELD_OUT_CHARACTERS) | dict.fromkeys(projects, 0)


def sources_using(words: Set[str], paths: Iterable[Path]) -> Counter[str]:
    """Return how many of these files use each word again and again."""
    with ProcessPoolExecutor(WORKERS) as pool:
        return Counter(chain.from_iterable(pool.map(partial(_words_in, words), paths)))


def _words_in(words: Set[str], path: Path) -> Set[str]:
    uses = Counter[str]()
    for piece, count in Counter(read_text(path).split()).items():
        uses[piece.rstrip(".,")] += count
    return {word for word in words & uses.keys() if uses[word] >= HABIT}


def read_corpus(corpus: Path, documents: Path, misspelt: Set[str]) -> Corpus:
    """Read the text files of both folders, which have a paragraph to a line.

    Paragraphs that repeat are dropped, as are those with a misspelling: their writers' other
    slips, such as "its" for "it's", would be learned as good English.
    """
    paths, ids = trained_files(corpus, documents), {BOUNDARY: 0}
    streams, sources, held_out = [np.zeros(1, np.int32)], [], []
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(_read_file, misspelt=misspelt), paths, paths.values())
        for part in tqdm(parts, "corpus", len(paths), unit="file"):
            streams.append(_intern(part.forms, ids)[part.stream])
            sources += part.sources
            held_out += part.held_out
    held_out += [_sample(path, misspelt) for path in held_out_projects(documents)]
    return Corpus(list(ids), np.concatenate(streams), sources, held_out)


def _sample(path: Path, misspelt: Set[str]) -> list[str]:
    paragraphs = read_text(path)[:HELD_OUT_CHARACTERS].splitlines()
    return [paragraph for paragraph in paragraphs if paragraph and is_clean(paragraph, misspelt)]


def is_clean(paragraph: str, misspelt: Set[str]) -> bool:
    return not _misspellings(tokenize(paragraph), misspelt).any()


def _read_file(path: Path, held_out_characters: int, misspelt: Set[str]) -> Corpus:
    text = read_text(path)
    paragraphs = list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))
    sizes = np.cumsum(lengths(reversed(paragraphs)))
    cut = len(paragraphs) - sizes.searchsorted(min(held_out_characters, len(text) // 2))
    ids = {BOUNDARY: 0}
    streams, slips = [np.zeros(0, np.int32)], 0
    for _, block in blocks("\n\n".join(paragraphs[:cut]), 2_000_000):
        tokens = tokenize(block.strip())
        stream = _intern(tokens.forms, ids)[tokens.form]
        paragraph = np.cumsum(stream == 0)[:-1]  # [token after the first], closing boundary and all
        wrong = _misspellings(tokens, misspelt)[1:]
        slips += wrong.sum()
        streams.append(stream[1:][~np.isin(paragraph, paragraph[wrong])])
    stream = np.concatenate(streams)
    clean = [p for p in paragraphs[cut:] if is_clean(p, misspelt)]
    source = Source(len(stream), slips > SLOPPY * len(stream))
    return Corpus(list(ids), stream, [source], [clean] if clean and not source.is_sloppy else [])


def _misspellings(tokens: Tokens, misspelt: Set[str]) -> Bools:
    """Say which tokens are listed misspellings, unless a hyphen joins them, as in "add-ons"."""
    listed = np.array([form in misspelt for form in tokens.forms])[tokens.form]
    hyphen = np.array([form == "-" for form in tokens.forms])[tokens.form]
    wrong: Bools = listed & ~np.roll(hyphen, 1) & ~np.roll(hyphen, -1)
    return wrong


def _intern(forms: list[str], ids: dict[str, int]) -> Ints:
    """Return the forms' ids, and add the new forms to `ids`."""
    return np.array([ids.setdefault(form, len(ids)) for form in forms], np.int32)
