"""Find the stretches of prose that are too broken to mend one site at a time.

Technical prose is full of names such as `gethostbyname`, and of variables such as `a b c`. So a
repair is kept only if it makes plain English that no single site could have reached. The decoder
is costly, so a stretch goes to it only if plain words could be made of its letters at all.
"""

from collections.abc import Iterable
from itertools import accumulate, compress

import numpy as np

from spellfix.arrays import Bools, Ints, lengths, ranges
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.search import Search
from spellfix.decode.plain import SMALL_WORDS, is_plain, may_be_phrases
from spellfix.decode.repair import Repair
from spellfix.lexicon import LONGEST_WORD, ZIPF, Lexicon
from spellfix.rank.stats import DocumentStats
from spellfix.text.casing import Shape

# These were tuned for no false alarm in three million words of manuals and of the corpus.
SHORTEST_RUN, LONG_RUN = 8, 20  # letters; few names in lower case are as long as the second
LONGEST_FRAGMENT, RAREST_LEVEL = 5, 50  # A fragment is a lone letter, or a short and rare word.
FRAGMENTS, AMONG = 3, 5  # So many fragments among so many words open a stretch.
MARGIN = 2  # The stretch takes in this many tokens on each side.
MOSTLY_CAPITALISED = 50  # percent; lone letters often spell an acronym by chance
FOREIGN_SHARE = 0.25  # of a paragraph's words
LEAST_PROBABILITY = 0.5  # of a repair's best reading
LONGEST_RUN = 2500  # letters; a longer one is data, such as a strand of DNA
LONGEST_STRETCH = 500  # tokens; so many fragments in a row are data, and costly to decode


def find_broken(batch: TokenBatch, stats: DocumentStats, search: Search) -> Ints:
    """Return the tokens that may be words run together, or lie among the fragments of words."""
    size, level = batch.tokens.end - batch.tokens.start, batch.lexicon.entries.level
    is_odd = batch.unknown | (level.take(batch.entry) > RAREST_LEVEL) | (size == 1)
    odd = (is_odd & batch.is_word).nonzero()[0]
    runs, short = odd[size[odd] >= SHORTEST_RUN], odd[size[odd] <= LONGEST_FRAGMENT]
    runs = runs[(batch.entry[runs] < 0) & (size[runs] <= LONGEST_RUN)]
    short = short[batch.is_lower[short]]
    found = _run_together(batch, stats, runs, search) if len(runs) else []
    if len(short) >= FRAGMENTS:
        found += _in_pieces(batch, short, size)
    return np.array(sorted({*found}), int)


def beyond_one_site(batch: TokenBatch, repairs: Iterable[Repair]) -> list[Repair]:
    """Keep the likely repairs that make plain words, unless they only cut a word in two."""
    return [
        repair
        for repair in repairs
        for best in repair.readings[:1]
        if best.probability >= LEAST_PROBABILITY
        and _is_sound(batch.tokens.text[repair.start : repair.end], best.text, batch.lexicon)
    ]


def _run_together(batch: TokenBatch, stats: DocumentStats, runs: Ints, search: Search) -> list[int]:
    """Return those unlisted strings that are used only once, and are long or read as a phrase."""
    runs = runs[batch.unknown[runs] & _is_ordinary(batch, runs) & (stats.uses_of(batch, runs) <= 1)]
    keys = batch.keys_of(runs)
    is_kept = lengths(keys) >= LONG_RUN
    # A capital inside a sentence marks a name, unless it may be the pronoun.
    is_name = (batch.shape[runs] == Shape.TITLE) & batch.is_word[runs - 1]
    is_name &= np.array([key[0] != "i" for key in keys], bool)
    is_tried = ~is_kept & ~is_name
    if is_tried.any():
        is_kept[is_tried] = may_be_phrases([*compress(keys, is_tried)], search)
    return [run for run in runs[is_kept].tolist() if not _is_foreign(batch, run)]


def _in_pieces(batch: TokenBatch, short: Ints, size: Ints) -> list[int]:
    """Return the words of each stretch in which fragments crowd, if some join into a word."""
    is_a = np.array(batch.keys_of(short)) == "a"  # It is a fragment only among other letters.
    fragments = short[~is_a | (size[short - 1] <= 1) & (size[short + 1] <= 1)]
    first, last = fragments[: 1 - FRAGMENTS], fragments[FRAGMENTS - 1 :]
    first, last = first[last - first < AMONG], last[last - first < AMONG]
    crowd, between = ranges(first, last - first)
    is_unbroken = np.bincount(crowd, ~_is_ordinary(batch, between), len(first)) == 0
    first, last = first[is_unbroken] - MARGIN, last[is_unbroken] + MARGIN
    is_near = np.zeros(len(batch), bool)
    is_near.put(ranges(first, last + 1 - first)[1], True, mode="clip")
    near = is_near.nonzero()[0]
    words = near[_is_ordinary(batch, near)]
    return [
        word
        for stretch in np.split(words, 1 + np.flatnonzero(np.diff(words) > 1))
        if 1 < len(stretch) <= LONGEST_STRETCH
        and _has_word(_joins(batch, stretch), batch.lexicon)
        and not _is_foreign(batch, stretch[0])
        for word in stretch.tolist()
    ]


def _joins(batch: TokenBatch, words: Ints) -> list[str]:
    """Return each string that two or more neighbours make together."""
    keys = batch.keys_of(words)
    return [
        joined
        for at in range(len(keys) - 1)
        for joined in accumulate(keys[at + 2 : at + LONGEST_WORD], initial=keys[at] + keys[at + 1])
    ]


def _is_ordinary(batch: TokenBatch, tokens: Ints) -> Bools:
    """Say which tokens are words with no capital after their first letter."""
    is_ordinary: Bools = batch.is_word[tokens] & (batch.shape[tokens] <= Shape.TITLE)
    return is_ordinary


def _is_foreign(batch: TokenBatch, token: int) -> bool:
    """Say whether a token's paragraph has many of another language's commonest words."""
    around = slice(*(edge[token] for edge in batch.paragraph))
    is_word = batch.is_word[around] & (batch.tokens.end[around] - batch.tokens.start[around] > 1)
    entries, entry = batch.lexicon.entries, batch.entry[around][is_word]
    foreign = entries.foreign[entry] > entries.frequency[entry].astype(int) + ZIPF
    return bool(foreign.sum() > FOREIGN_SHARE * len(entry) + 1)


def _has_word(keys: list[str], lexicon: Lexicon) -> bool:
    """Say whether any key is a plain word of three letters or more, and not mostly a name."""
    ids = lexicon.find([key for key in keys if len(key) > 2])
    is_name = lexicon.entries.capitalised[ids] >= MOSTLY_CAPITALISED
    return bool((is_plain(ids, lexicon) & ~is_name).any())


def _is_sound(typed: str, intended: str, lexicon: Lexicon) -> bool:
    """Say whether a repair joins fragments into plain words, or makes a plain phrase of a run."""
    before, after = typed.lower().split(), intended.lower().split()
    stems = [word.removesuffix("'s") for word in after]
    plain_share = is_plain(lexicon.find(stems), lexicon).mean()
    is_respelled, is_long = "".join(before) != "".join(after), len(typed) >= LONG_RUN
    if len(after) <= len(before):
        is_joined = len(after) < len(before) and not is_respelled
        return bool(plain_share == 1) and is_joined and _has_word(after, lexicon)
    is_phrase = not SMALL_WORDS.isdisjoint(after)
    if is_long and is_phrase:
        return bool(plain_share > 0.75)
    is_beyond = len(after) - len(before) + is_respelled > 1
    return bool(plain_share == 1) and is_beyond and (is_phrase or is_long)
