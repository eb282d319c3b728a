"""All that a finding may know of the document outside its own paragraph.

Summaries of parts merge into the summary of the whole, so a document can be streamed in blocks,
split over cores, or rechecked a paragraph at a time.

Words are counted by their settings: the different pairs of tokens seen around them. A word met in
many settings is probably meant, but a typo pasted a hundred times is still a typo. Each setting
hashes to one of 64 bits, so a word costs one number, and merging is a bitwise or.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from zlib import crc32

import numpy as np

from spellfix.candidates.passage import Passage
from spellfix.lexicon import Flag
from spellfix.text.casing import Shape
from spellfix.types import Dialect


@dataclass(frozen=True)
class Summary:
    settings: dict[str, int]  # by key
    misspelt: set[str]  # lower-case words that are listed misspellings
    novel: set[str]  # other lower-case words that are unknown, or the user's own
    curly: int  # curly apostrophes, less straight ones
    british: int  # British spellings, less US ones

    @classmethod
    def of(cls, passage: Passage) -> Self:
        tokens, words = passage.tokens, np.flatnonzero(passage.is_word)
        keys = [form.lower() for form in tokens.forms]
        hashes = np.array([crc32(key.encode(errors="replace")) for key in keys], np.uint64)
        places = (hashes[tokens.form[words - 1]] + (hashes[tokens.form[words + 1]] >> 8)) % 64
        masks = np.zeros(len(keys), np.uint64)
        np.bitwise_or.at(masks, tokens.form[words], np.uint64(1) << places)
        settings: dict[str, int] = {}
        _combine(settings, zip(keys, masks.tolist(), strict=True))
        jargon = passage.unknown | passage.lexicon.has(passage.entry, Flag.OWN)
        strange = jargon & (passage.shape == Shape.LOWER)
        listed = passage.lexicon.has(passage.entry, Flag.MISSPELLING)
        misspelt, novel = set(passage.key[strange & listed]), set(passage.key[strange & ~listed])
        curly = tokens.text.count("’") - tokens.text.count("'")
        ordinary = passage.entry[passage.shape == Shape.LOWER]
        british, us = (passage.lexicon.has(ordinary, f).sum() for f in (Flag.NOT_US, Flag.NOT_GB))
        return cls(settings, misspelt, novel, curly, int(british - us))

    @classmethod
    def merge(cls, parts: Iterable[Self]) -> Self:
        settings: dict[str, int] = {}
        misspelt: set[str] = set()
        novel: set[str] = set()
        curly = british = 0
        for part in parts:
            _combine(settings, part.settings.items())
            misspelt |= part.misspelt
            novel |= part.novel
            curly += part.curly
            british += part.british
        return cls(settings, misspelt, novel, curly, british)

    def uses(self, key: str) -> int:
        """In about how many settings the document uses a word, up to 64."""
        return self.settings.get(key, 0).bit_count()

    @property
    def dialect(self) -> Dialect | None:
        return None if not self.british else Dialect.GB if self.british > 0 else Dialect.US

    @cached_property
    def size(self) -> int:
        return sum(map(int.bit_count, self.settings.values()))

    @property
    def character(self) -> dict[str, int]:
        """What sort of document it is, in powers of two. Rates are smoothed for short ones."""
        misspelt, novel = ((len(k) + 0.3) / (self.size + 100) for k in (self.misspelt, self.novel))
        measures = {
            "document size": 1 + self.size,
            "document misspelt": misspelt,  # Is the writer careful?
            "document novel": novel,  # Is there much jargon?
        }
        return {name: round(math.log2(value)) for name, value in measures.items()}

    @property
    def outline(self) -> object:
        """All that bears on every finding alike. It seldom changes as a document is edited."""
        return self.character, self.curly > 0, self.dialect


def _combine(settings: dict[str, int], more: Iterable[tuple[str, int]]) -> None:
    for key, mask in more:
        if mask:
            settings[key] = settings.get(key, 0) | mask
