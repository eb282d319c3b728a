"""Read a folder of text into one stream of tokens, less some held out for the decision model."""

import lzma
from collections.abc import Set
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from spellfix.arrays import Bools, Ints, lengths
from spellfix.text.blocks import blocks
from spellfix.text.tokens import BOUNDARY, Tokens, tokenize

WORKERS = 2
HELD_OUT_CHARACTERS = 480_000  # from the end of each file, and at most half of it
# Held-out text stands for correct English, so sources with more listed misspellings give none.
SLOPPY = 3e-4  # a token


class Source(NamedTuple):
    size: int  # tokens
    is_sloppy: bool


@dataclass(frozen=True)
class Corpus:
    forms: list[str]
    stream: Ints  # indexes into `forms`, with a boundary around each paragraph
    sources: list[Source]  # in the stream's order
    held_out: list[list[str]]  # paragraphs, by source


def read_corpus(folder: Path, misspelt: Set[str]) -> Corpus:
    """Read `*.txt` and `*.txt.xz`, a paragraph to a line.

    Paragraphs that repeat are dropped, as are those with a misspelling: their writers' other
    slips, such as "its" for "it's", would be learned as good English.
    """
    paths = sorted([*folder.glob("*.txt"), *folder.glob("*.txt.xz")])
    ids = {BOUNDARY: 0}
    streams, sources, held_out = [np.zeros(1, np.int32)], [], []
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = pool.map(partial(_read_file, misspelt=misspelt), paths)
        for part in tqdm(parts, "corpus", len(paths), unit="file"):
            streams.append(_intern(part.forms, ids)[part.stream])
            sources += part.sources
            held_out += part.held_out
    return Corpus(list(ids), np.concatenate(streams), sources, held_out)


def is_clean(paragraph: str, misspelt: Set[str]) -> bool:
    return not _misspellings(tokenize(paragraph), misspelt).any()


def _read_file(path: Path, misspelt: Set[str]) -> Corpus:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    paragraphs = list(dict.fromkeys(filter(None, map(str.strip, data.decode().splitlines()))))
    sizes = np.cumsum(lengths(reversed(paragraphs)))
    cut = len(paragraphs) - sizes.searchsorted(min(HELD_OUT_CHARACTERS, len(data) // 2))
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
    return Corpus(list(ids), stream, [source], [] if source.is_sloppy else [clean])


def _misspellings(tokens: Tokens, misspelt: Set[str]) -> Bools:
    """Beside a hyphen, a listed misspelling is more often part of a compound, as in "add-ons"."""
    listed = np.array([form in misspelt for form in tokens.forms])[tokens.form]
    hyphen = np.array([form == "-" for form in tokens.forms])[tokens.form]
    wrong: Bools = listed & ~np.roll(hyphen, 1) & ~np.roll(hyphen, -1)
    return wrong


def _intern(forms: list[str], ids: dict[str, int]) -> Ints:
    return np.array([ids.setdefault(form, len(ids)) for form in forms], np.int32)
