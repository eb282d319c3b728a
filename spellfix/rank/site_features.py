"""What the decision model is told of a doubtful word, whatever its candidates."""

from collections.abc import Callable

import numpy as np

from spellfix.arrays import Array, Floats, Ints, distinct, lengths, offsets
from spellfix.candidates.passage import Passage
from spellfix.lexicon import LONGEST_WORD, Flag, Lexicon
from spellfix.lm import LanguageModel
from spellfix.rank.noisy_channel import SIEVE, Ranking
from spellfix.rank.summary import Summary
from spellfix.text.casing import Shape
from spellfix.text.morphology import without_prefix, without_suffix
from spellfix.text.tokens import BOUNDARY, CODE, NUMBER, POSSESSIVE

Features = dict[str, Array]

# Tokens that are no words, in an order that puts like with like, since trees split on ranges.
_MARKS = [BOUNDARY, *".?!…:\"'([—;,)]&", POSSESSIVE, *"-/", NUMBER, CODE]
_MARK_CLASS = {mark: place for place, mark in enumerate(_MARKS)}


def site_features(
    passage: Passage, ranking: Ranking, summary: Summary, letters: LanguageModel
) -> Features:
    keys, key_of = distinct(passage.key[ranking.sites].tolist())
    spelling = _spelling([key[:LONGEST_WORD] for key in keys], passage.lexicon, letters)
    spelling["uses"] = np.array([summary.uses(key) for key in keys])
    return {
        **{name: column[key_of] for name, column in spelling.items()},
        **_listing(passage, ranking.sites),
        **_fit(passage, ranking),
        **_neighbours(passage, ranking.sites),
        **_surroundings(passage, ranking),
        **{name: np.full(len(key_of), value) for name, value in summary.character.items()},
    }


def _spelling(keys: list[str], lexicon: Lexicon, letters: LanguageModel) -> Features:
    """Does it look like English, or like something made from English words?"""
    size = lengths(keys)
    inside = np.arange(size.max(initial=0) + 1) < size[:, None]
    rows = np.full((len(keys), inside.shape[1] + 1), letters.vocabulary.encode([BOUNDARY])[0])
    alphabet, letter_of = distinct("".join(keys))
    rows[:, 1:][inside] = letters.vocabulary.encode(alphabet)[letter_of]
    scores = letters.log_probs(rows)[:, 1:] * (np.arange(inside.shape[1]) <= size[:, None])

    def commonest(parts: Callable[[str], list[tuple[str, str]]]) -> Ints:
        """The best of each word's analyses, each as good as the rarer of its two words."""
        found = [(row, *pair) for row, key in enumerate(keys) for pair in parts(key)]
        ids = lexicon.find([word for _, *pair in found for word in pair]).reshape(-1, 2)
        frequency = (lexicon.entries.frequency[ids] * lexicon.has(ids, Flag.KNOWN)).min(axis=1)
        best = np.zeros(len(keys), np.uint8)
        np.maximum.at(best, np.array([row for row, _, _ in found], int), frequency)
        return best

    return {
        "length": size,
        "ends in s": np.array([key[-1] == "s" for key in keys]),
        "accented": np.array([not key.isascii() for key in keys]),
        "apostrophe": np.array(["'" in key for key in keys]),
        "letters mean": scores.cumsum(axis=1)[:, -1] / (size + 1),
        "letters worst": scores.min(axis=1),
        "after prefix": commonest(lambda key: [(stem, stem) for stem in without_prefix(key)]),
        "before suffix": commonest(lambda key: [(stem, stem) for stem in without_suffix(key)]),
        "between affixes": commonest(
            lambda key: [(s, s) for rest in without_prefix(key) for s in without_suffix(rest)]
        ),
        "compound": commonest(lambda key: [(key[:n], key[n:]) for n in range(3, len(key) - 2)]),
    }


def _listing(passage: Passage, sites: Ints) -> Features:
    lexicon, ids = passage.lexicon, passage.entry[sites]
    entries = lexicon.entries[ids]
    return {
        "shape": passage.shape[sites],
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
    marks = np.array([_MARK_CLASS.get(form.lower(), len(_MARKS)) for form in tokens.forms])
    sort = np.where(passage.is_word, len(_MARKS) + 1 + passage.shape, marks[tokens.form])
    features: Features = {}
    for side, other, left in ("before", sites - 1, sites - 1), ("after", sites + 1, sites):
        spans = zip(tokens.end[left].tolist(), tokens.start[left + 1].tolist(), strict=True)
        gaps = (tokens.text[start:end] for start, end in spans)
        space = np.array([bool(gap) + ("\n" in gap or "\r" in gap) for gap in gaps], int)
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
        **{
            f"nearby {name}": nearby(values) / np.maximum(words, 1)
            for name, values in shares.items()
        },
        # A neighbour's candidate may explain the same oddity better.
        "rival": np.maximum(best[sites - 1], best[sites + 1]) - best[sites],
        "far rival": np.maximum(best[second_left], best[second_right]) - best[sites],
    }
