"""What the decision model is told of a doubtful word, whatever its candidates."""

import numpy as np

from spellfix.arrays import Array, Floats, Ints, offsets
from spellfix.candidates.batch import TokenBatch
from spellfix.lexicon import ZIPF, Flag
from spellfix.rank.decision import Features
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.scores import ScoredSites
from spellfix.rank.stats import DocumentStats
from spellfix.text.casing import Shape
from spellfix.text.tokens import BOUNDARY, CODE, NUMBER, POSSESSIVE

# Tokens that are no words, in an order that puts like with like, since trees split on ranges.
_MARKS = [BOUNDARY, *".?!…:\"'([—;,)]&", POSSESSIVE, *"-/", NUMBER, CODE]
ONE_SLIP, COMMON = 9.0, 3 * ZIPF  # a channel cost that few single edits exceed; a frequency
PAGE, ORDINARY = 10, -9  # log2 of a size in words, and of listed misspellings for each word
_HOPELESS = -9.0  # the score of a token that has no candidate
_MARK_CLASS = {mark: place for place, mark in enumerate(_MARKS)}


def site_features(scored: ScoredSites) -> Features:
    batch, ranking, stats, odds = scored.batch, scored.open, scored.stats, scored.detection.log_odds
    sites = ranking.sites
    return {
        "detector odds": odds[sites],
        "detector rival": np.maximum(odds[sites - 1], odds[sites + 1]) - odds[sites],
        **_listing(batch, sites),
        **_fit(batch, ranking),
        **_neighbours(batch, sites),
        **_surroundings(batch, ranking),
        **_document(batch, ranking, stats),
    }


def _document(batch: TokenBatch, ranking: Ranking, stats: DocumentStats) -> Features:
    """Say how often the document uses the word, and what sort of document it is.

    A long, clean document makes a doubtful word likelier to be right. That must not excuse a plain
    typo: an unknown word in lower case, used once, and one slip from a common word. For those, the
    document counts as no longer than a page, and no cleaner than one by an ordinary writer.
    """
    sites, rows = ranking.sites, ranking.candidates
    uses = stats.uses_of(batch, sites)
    is_near = (rows.cost <= ONE_SLIP) & (batch.lexicon.entries.frequency[rows.first] >= COMMON)
    is_plain = np.bincount(ranking.site_of, is_near & (rows.second < 0), len(sites)) > 0
    is_plain &= batch.unknown[sites] & (batch.shape[sites] == Shape.LOWER) & (uses == 1)
    features = {name: column[batch.document[sites]] for name, column in stats.features.items()}
    for name, limits in ("document size", (None, PAGE)), ("document misspelt", (ORDINARY, None)):
        features[name] = np.where(is_plain, features[name].clip(*limits), features[name])
    return {"uses": uses, **features}


def _listing(batch: TokenBatch, sites: Ints) -> Features:
    lexicon, ids = batch.lexicon, batch.entry[sites]
    entries = lexicon.entries[ids]
    return {
        "length": batch.tokens.end[sites] - batch.tokens.start[sites],
        "shape": batch.shape[sites],
        "lacks capital": batch.lacks_capital[sites],
        "unknown": batch.unknown[sites],
        "known in some case": lexicon.has(ids, Flag.KNOWN),
        "listed misspelling": lexicon.has(ids, Flag.MISSPELLING),
        "level": entries.level,
        "frequency": entries.frequency,
        "attested": entries.attested,
        "foreign": entries.foreign.astype(int) - entries.frequency,
        "capitalised": entries.capitalised,
        "acronym": np.bitwise_count(entries.capitals),
    }


def _fit(batch: TokenBatch, ranking: Ranking) -> Features:
    """Say how much likelier the word and the next are here than anywhere."""
    fit, sites = ranking.site_fit, ranking.sites
    return {
        "fit own": fit.own - batch.lexicon.log_frequency(batch.entry[sites]),
        "fit next": fit.next,
        "fit next lift": lift(batch, fit.next, sites + 1),
        "fit later": fit.later,
        "candidates": np.bincount(ranking.site_of, minlength=len(sites)),
    }


def best_at_each_token(batch: TokenBatch, ranking: Ranking, score: Floats, least: float) -> Floats:
    """Return the highest score of each token's candidates, or else the `least`."""
    best = np.full(len(batch), least)
    np.maximum.at(best, ranking.candidates.site, score)
    return best


def lift(batch: TokenBatch, log_prob: Floats, tokens: Ints) -> Floats:
    """Return how far context raises each token's ln P. A mark or unknown word counts as common."""
    alone = batch.lexicon.log_frequency(batch.entry[tokens])
    listed = batch.is_word[tokens] & ~batch.unknown[tokens]
    return log_prob - np.where(listed, alone, -4)


def _neighbours(batch: TokenBatch, sites: Ints) -> Features:
    tokens, entries = batch.tokens, batch.lexicon.entries
    marks = np.array([_MARK_CLASS.get(key, len(_MARKS)) for key in batch.keys])
    sort = np.where(batch.is_word, len(_MARKS) + 1 + batch.shape, marks[tokens.form])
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
            f"{side} unknown": batch.unknown[other],
            f"{side} frequency": entries.frequency[batch.entry[other]],
            f"{side} capitalised": entries.capitalised[batch.entry[other]],
        }
    return features


def _surroundings(batch: TokenBatch, ranking: Ranking) -> Features:
    """Say whether the sentence is quoted, a title, a list of names, foreign, or full of errors."""
    sites, entries = ranking.sites, batch.lexicon.entries
    opens, closes = (edge[sites] for edge in batch.paragraph)
    start, end = np.maximum(sites - 8, opens + 1), np.minimum(sites + 9, closes)

    def nearby(values: Array) -> Ints:
        totals = offsets(values)
        total: Ints = totals[end] - totals[start] - values[sites]
        return total

    best = best_at_each_token(batch, ranking, ranking.score, _HOPELESS)
    lower, words = batch.is_word & (batch.shape == Shape.LOWER), nearby(batch.is_word)
    foreign = entries.foreign[batch.entry].astype(int) - entries.frequency[batch.entry]
    shares = {
        "unknown": batch.unknown & lower,
        "misspelt": batch.lexicon.has(batch.entry, Flag.MISSPELLING),
        "mendable": batch.unknown & (best > 8),
        "doubted": ~batch.unknown & (best > 3),
        "foreign": foreign > 10,
        "foreignness": np.clip(foreign, -30, 30) * batch.is_word,
        "lower": lower,
        "upper": batch.is_word & (batch.shape == Shape.UPPER),
        "code": batch.where(CODE),
        "rare": lower & ~batch.unknown & (entries.frequency[batch.entry] < COMMON),
    }
    quotes = np.cumsum(batch.where('"'))
    second_left = np.maximum(sites - 2, opens)
    second_right = np.minimum(sites + 2, closes)
    return {
        "quoted": (quotes[sites] - quotes[opens]) % 2,
        "nearby words": words,
        "nearby marks": end - start - 1 - words,
        "tokens before": sites - start,
        "tokens after": end - sites,
        **{
            f"nearby {name}": nearby(values) / np.maximum(words, 1)
            for name, values in shares.items()
        },
        # A neighbour's candidate may explain the same poor fit better.
        "rival": np.maximum(best[sites - 1], best[sites + 1]) - best[sites],
        "far rival": np.maximum(best[second_left], best[second_right]) - best[sites],
    }
