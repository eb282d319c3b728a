"""What the decision model is told of a doubtful word, whatever its candidates."""

import numpy as np

from spellfix.arrays import Array, Floats, Ints, offsets
from spellfix.candidates.passage import Passage
from spellfix.lexicon import Flag
from spellfix.rank.decision import Features
from spellfix.rank.noisy_channel import SIEVE, Ranking
from spellfix.rank.summary import Summary
from spellfix.text.casing import Shape
from spellfix.text.tokens import BOUNDARY, CODE, NUMBER, POSSESSIVE

# Tokens that are no words, in an order that puts like with like, since trees split on ranges.
_MARKS = [BOUNDARY, *".?!…:\"'([—;,)]&", POSSESSIVE, *"-/", NUMBER, CODE]
_MARK_CLASS = {mark: place for place, mark in enumerate(_MARKS)}


def site_features(passage: Passage, ranking: Ranking, summary: Summary) -> Features:
    sites, document = ranking.sites, passage.document[ranking.sites]
    return {
        **_listing(passage, sites),
        **_fit(passage, ranking),
        **_neighbours(passage, sites),
        **_surroundings(passage, ranking),
        "uses": summary.uses(passage.identity[sites], document),
        **{name: column[document] for name, column in summary.character.items()},
    }


def _listing(passage: Passage, sites: Ints) -> Features:
    lexicon, ids = passage.lexicon, passage.entry[sites]
    entries = lexicon.entries[ids]
    return {
        "length": passage.tokens.end[sites] - passage.tokens.start[sites],
        "shape": passage.shape[sites],
        "lacks capital": passage.lacks_capital[sites],
        "unknown": passage.unknown[sites],
        "known in some case": lexicon.has(ids, Flag.KNOWN),
        "listed misspelling": lexicon.has(ids, Flag.MISSPELLING),
        "level": entries.level,
        "frequency": entries.frequency,
        "attested": entries.attested,
        "foreign": entries.foreign.astype(int) - entries.frequency,
        "capitalised": entries.capitalised,
        "acronym": np.bitwise_count(entries.capitals),
    }


def _fit(passage: Passage, ranking: Ranking) -> Features:
    """How much likelier the word and the next are here than anywhere."""
    fit, sites = ranking.site_fit, ranking.sites
    return {
        "fit own": fit.own - passage.lexicon.log_frequency(passage.entry[sites]),
        "fit next": fit.next,
        "fit next lift": lift(passage, fit.next, sites + 1),
        "fit later": fit.later,
        "candidates": np.bincount(ranking.site_of, minlength=len(sites)),
    }


def lift(passage: Passage, log_prob: Floats, tokens: Ints) -> Floats:
    """How far context raises a word's probability. Punctuation has no frequency to compare."""
    alone = passage.lexicon.log_frequency(passage.entry[tokens])
    listed = passage.is_word[tokens] & ~passage.unknown[tokens]
    return log_prob - np.where(listed, alone, -4)


def _neighbours(passage: Passage, sites: Ints) -> Features:
    tokens, entries = passage.tokens, passage.lexicon.entries
    marks = np.array([_MARK_CLASS.get(key, len(_MARKS)) for key in passage.keys])
    sort = np.where(passage.is_word, len(_MARKS) + 1 + passage.shape, marks[tokens.form])
    letters = np.frombuffer(tokens.text.encode("ascii", "replace"), np.uint8)
    line_ends = np.flatnonzero((letters == ord("\n")) | (letters == ord("\r")))
    features: Features = {}
    for side, other, left in ("before", sites - 1, sites - 1), ("after", sites + 1, sites):
        start, end = tokens.end[left], tokens.start[left + 1]
        is_new_line = line_ends.searchsorted(start) < line_ends.searchsorted(end)
        space = (start < end).astype(int) + is_new_line
        features |= {
            f"{side} sort": sort[other],
            f"{side} space": np.where(sort[other] == 0, 1, space),
            f"{side} unknown": passage.unknown[other],
            f"{side} frequency": entries.frequency[passage.entry[other]],
            f"{side} capitalised": entries.capitalised[passage.entry[other]],
        }
    return features


def _surroundings(passage: Passage, ranking: Ranking) -> Features:
    """Is the sentence a title, a list of names, foreign, or full of other errors?"""
    sites, entries = ranking.sites, passage.lexicon.entries
    opens, closes = (edge[sites] for edge in passage.paragraph)
    start, end = np.maximum(sites - 8, opens + 1), np.minimum(sites + 9, closes)

    def nearby(values: Array) -> Ints:
        totals = offsets(values)
        total: Ints = totals[end] - totals[start] - values[sites]
        return total

    best = np.full(len(passage), 3 * SIEVE)
    np.maximum.at(best, ranking.candidates.site, ranking.score)
    lower, words = passage.is_word & (passage.shape == Shape.LOWER), nearby(passage.is_word)
    foreign = entries.foreign[passage.entry].astype(int) - entries.frequency[passage.entry]
    shares = {
        "unknown": passage.unknown & lower,
        "misspelt": passage.lexicon.has(passage.entry, Flag.MISSPELLING),
        "mendable": passage.unknown & (best > 8),
        "doubted": ~passage.unknown & (best > 3),
        "foreign": foreign > 10,
        "foreignness": np.clip(foreign, -30, 30) * passage.is_word,
        "lower": lower,
        "upper": passage.is_word & (passage.shape == Shape.UPPER),
        "code": passage.where(CODE),
    }
    second_left = np.maximum(sites - 2, opens)
    second_right = np.minimum(sites + 2, closes)
    return {
        "nearby words": words,
        "nearby marks": end - start - 1 - words,
        "tokens before": sites - start,
        "tokens after": end - sites,
        **{
            f"nearby {name}": nearby(values) / np.maximum(words, 1)
            for name, values in shares.items()
        },
        # A neighbour's candidate may explain the same oddity better.
        "rival": np.maximum(best[sites - 1], best[sites + 1]) - best[sites],
        "far rival": np.maximum(best[second_left], best[second_right]) - best[sites],
    }
