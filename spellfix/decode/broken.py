"""The stretches of prose that are too broken to mend one site at a time.

Technical prose is full of names such as `gethostbyname`, and of variables such as `a b c`. So a
repair is kept only if it makes plain English that no single site could have reached.
"""

import re
from collections.abc import Iterable
from itertools import compress

import numpy as np

from spellfix.arrays import Bools, Ints, lengths
from spellfix.candidates.batch import TokenBatch
from spellfix.decode.repair import Repair
from spellfix.lexicon import ZIPF, Flag, Lexicon
from spellfix.rank.stats import DocumentStats
from spellfix.text.casing import Shape

# These were tuned for no false alarm in three million words of manuals and of the corpus.
SHORTEST_RUN, LONG_RUN = 8, 20  # letters; few names in lower case are as long as the second
FRAGMENTS, AMONG, LONGEST_FRAGMENT = 3, 5, 5  # So many among so many tokens are worth decoding.
PLAIN_LEVEL, PLAIN_FREQUENCY = 50, 3 * ZIPF
SMALL_LETTERS = 3  # in a run that is not long
MOSTLY_CAPITALISED = 50  # percent; lone letters often spell an acronym by chance
FOREIGN_SHARE = 0.25
LEAST_PROBABILITY = 0.5
LONGEST_STRETCH = 500  # tokens; so many fragments in a row are data, and costly to decode

# A sentence can hardly do without these, and a name in a program seldom has one.
# spellfix: off
_SMALL_WORDS = (
    "a i he we it me my of as is the and you she they him them our your his her their this that "
    "are was were been have had will would could should what where how why who there very"
).split()
# spellfix: on
_SMALL_WORD = re.compile(f"(?=({'|'.join(reversed(_SMALL_WORDS))}))")


def find_broken(batch: TokenBatch, stats: DocumentStats) -> Bools:
    """Say which tokens may be words run together, or lie among the fragments of words."""
    size, is_broken = batch.tokens.end - batch.tokens.start, np.zeros(len(batch), bool)
    is_plain = batch.is_word & (batch.shape <= Shape.TITLE)
    runs = np.flatnonzero(batch.unknown & is_plain & (size >= SHORTEST_RUN))
    runs = runs[~batch.lexicon.has(batch.entry[runs], Flag.KNOWN | Flag.MISSPELLING)]
    runs = runs[stats.uses_of(batch, runs) <= 1]
    is_broken[runs] = _may_be_phrases(batch.key[runs].tolist(), batch.lexicon)

    fragments = _fragments(batch, size)
    first, last = fragments[: 1 - FRAGMENTS], fragments[FRAGMENTS - 1 :]
    for low, high in zip(*(at[last - first < AMONG].tolist() for at in (first, last)), strict=True):
        is_broken[max(low - 2, 0) : high + 3] |= is_plain[low:high].all()
    stretch = np.cumsum(~is_broken)
    is_broken &= is_plain & (np.bincount(stretch)[stretch] <= LONGEST_STRETCH)
    return is_broken & ~_is_foreign(batch, size) if is_broken.any() else is_broken


def beyond_one_site(batch: TokenBatch, repairs: Iterable[Repair]) -> list[Repair]:
    """Keep the likely repairs that make plain words, unless they only cut a word in two."""
    return [
        repair
        for repair in repairs
        for best in repair.readings[:1]
        if best.probability >= LEAST_PROBABILITY
        and _is_sound(batch.tokens.text[repair.start : repair.end], best.text, batch.lexicon)
    ]


def _is_foreign(batch: TokenBatch, size: Ints) -> Bools:
    """Say which tokens are in a paragraph that has many of another language's commonest words."""
    entries, entry, (opening, _) = batch.lexicon.entries, batch.entry, batch.paragraph
    is_word = batch.is_word & (size > 1)
    is_foreign = is_word & (entries.foreign[entry] > entries.frequency[entry].astype(int) + ZIPF)
    foreign, words = (np.bincount(opening, flags, len(batch)) for flags in (is_foreign, is_word))
    has_many: Bools = (foreign > FOREIGN_SHARE * words + 1)[opening]
    return has_many


def _may_be_phrases(keys: list[str], lexicon: Lexicon) -> Bools:
    """Say which strings are long, or have enough letters in small words that stand out.

    One stands out if nothing, or a plain word, is on one side of it. On both, that counts extra.
    """
    found = [(n, *m.span(1)) for n, key in enumerate(keys) for m in _SMALL_WORD.finditer(key)]
    sides = [side for n, low, high in found for side in (keys[n][:low], keys[n][high:])]
    clear = (_is_plain(sides, lexicon) | (lengths(sides) == 0)).reshape(-1, 2).sum(axis=1)
    owner, low, high = np.array(found, int).reshape(-1, 3).T
    letters = np.bincount(owner, (high - low + clear - 1) * (clear > 0), len(keys))
    return (lengths(keys) >= LONG_RUN) | (letters >= SMALL_LETTERS)


def _is_plain(keys: list[str], lexicon: Lexicon) -> Bools:
    ids = lexicon.find(keys)
    is_common = lexicon.has(ids, Flag.KNOWN) & (lexicon.entries.frequency[ids] >= PLAIN_FREQUENCY)
    is_plain: Bools = is_common & np.array([len(k) > 1 or k in _SMALL_WORDS for k in keys], bool)
    return is_plain


def _fragments(batch: TokenBatch, size: Ints) -> Ints:
    """Return the lone letters, and the short words that are rare, in lower case."""
    short = np.flatnonzero(
        (size <= LONGEST_FRAGMENT) & batch.is_word & (batch.shape == Shape.LOWER)
    )
    entry = batch.entry[short]
    is_rare = batch.unknown[short] | (batch.lexicon.entries.level[entry] > PLAIN_LEVEL)
    is_letter = size[short] == 1
    is_article = (entry == batch.lexicon.find(["a"])) & (
        (size[short - 1] > 1) | (size[short + 1] > 1)
    )
    fragments: Ints = short[is_rare | is_letter & ~is_article]
    return fragments


def _is_sound(typed: str, intended: str, lexicon: Lexicon) -> bool:
    before, after = typed.lower().split(), intended.lower().split()
    is_plain = _is_plain([word.removesuffix("'s") for word in after], lexicon)
    is_respelled, is_long = "".join(before) != "".join(after), len(typed) >= LONG_RUN
    if len(after) <= len(before):
        is_joined = len(after) < len(before) and not is_respelled
        is_ordinary = lexicon.entries.capitalised[lexicon.find(after)] < MOSTLY_CAPITALISED
        has_word = any(len(word) > 2 for word in compress(after, is_ordinary))
        return bool(is_plain.all()) and is_joined and has_word
    is_phrase = any(word in _SMALL_WORDS for word in after)
    if is_long and is_phrase:
        return bool(is_plain.mean() > 0.75)
    is_beyond = len(after) - len(before) + is_respelled > 1
    return bool(is_plain.all()) and is_beyond and (is_phrase or is_long)
