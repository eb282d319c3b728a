"""What the decision model is told of a doubtful word, whatever its candidates."""

import numpy as np

from spellfix.arrays import Floats, Ints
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
_REACH = 8  # tokens on each side, which make a site's surroundings
_NEARBY = np.r_[-_REACH:0, 1 : _REACH + 1][:, None]
_MARK_CLASS = {mark: place for place, mark in enumerate(_MARKS)}


def site_features(scored: ScoredSites) -> Features:
    batch, ranking, stats, odds = scored.batch, scored.open, scored.stats, scored.detection.log_odds
    sites = ranking.sites
    return {
        "detector odds": odds[sites],
        "detector rival": rivalry(odds, sites),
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
    is_plain &= batch.unknown[sites] & batch.is_lower[sites] & (uses == 1)
    features = {name: column[batch.document[sites]] for name, column in stats.features.items()}
    size, misspelt = features["document size"], features["document misspelt"]
    np.minimum(size, PAGE, out=size, where=is_plain)
    np.maximum(misspelt, ORDINARY, out=misspelt, where=is_plain)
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


def rivalry(scores: Floats, sites: Ints) -> Floats:
    """Return how much higher a neighbour scores. Its error may explain the same poor fit better."""
    margins: Floats = np.maximum(scores[sites - 1], scores[sites + 1]) - scores[sites]
    return margins


def lift(batch: TokenBatch, log_prob: Floats, tokens: Ints) -> Floats:
    """Return how far context raises each token's ln P. A mark or unknown word counts as common."""
    alone = batch.lexicon.log_frequency(batch.entry[tokens])
    listed = batch.is_word[tokens] & ~batch.unknown[tokens]
    return log_prob - np.where(listed, alone, -4)


def _neighbours(batch: TokenBatch, sites: Ints) -> Features:
    """Say what stands on each side: its sort, and whether a space or a line break comes first."""
    tokens, entries, other = batch.tokens, batch.lexicon.entries, np.array([sites - 1, sites + 1])
    marks = [_MARK_CLASS.get(key, len(_MARKS)) for key in batch.keys_of(other.ravel())]
    as_word = len(_MARKS) + 1 + batch.shape[other]
    sort = np.where(batch.is_word[other], as_word, np.reshape(marks, other.shape))
    letters = np.frombuffer(tokens.text.encode("ascii", "replace"), np.uint8)
    line_ends = ((letters == ord("\n")) | (letters == ord("\r"))).nonzero()[0]
    left = np.minimum(other, sites)
    start, end = tokens.end[left], tokens.start[left + 1]
    is_new_line = line_ends.searchsorted(start) < line_ends.searchsorted(end)
    columns = {
        "sort": sort,
        "space": np.where(sort == 0, 1, (start < end).astype(int) + is_new_line),
        "unknown": batch.unknown[other],
        "frequency": entries.frequency[batch.entry[other]],
        "capitalised": entries.capitalised[batch.entry[other]],
    }
    return {
        f"{side} {name}": column[row]
        for row, side in enumerate(("before", "after"))
        for name, column in columns.items()
    }


def _surroundings(batch: TokenBatch, ranking: Ranking) -> Features:
    """Say whether the sentence is quoted, a title, a list of names, foreign, or full of errors."""
    sites, entries, is_word = ranking.sites, batch.lexicon.entries, batch.is_word
    opens, closes = (edge[sites] for edge in batch.paragraph)
    best = best_at_each_token(batch, ranking, ranking.score, _HOPELESS)
    lower, frequency = is_word & batch.is_lower, entries.frequency[batch.entry]
    foreign = entries.foreign[batch.entry].astype(np.int16) - frequency
    counted = {
        "unknown": batch.unknown & lower,
        "misspelt": batch.lexicon.has(batch.entry, Flag.MISSPELLING),
        "mendable": batch.unknown & (best > 8),
        "doubted": ~batch.unknown & (best > 3),
        "foreign": foreign > 10,
        "foreignness": np.maximum(np.minimum(foreign, 30), -30) * is_word,
        "lower": lower,
        "upper": is_word & (batch.shape == Shape.UPPER.value),
        "code": batch.where(CODE),
        "rare": lower & ~batch.unknown & (frequency < COMMON),
    }
    values = np.array([is_word, *counted.values()], np.int8).T.copy()  # [token, what is counted]
    values[0] = 0  # The first token stands for those outside the paragraph.
    around = sites + _NEARBY
    is_inside = (opens < around) & (around < closes)
    totals = values.take(around * is_inside, axis=0).sum(axis=0, dtype=np.int16).T
    words, shares = totals[0], totals[1:] / np.maximum(totals[0], 1).astype(float)
    before, after = is_inside.reshape(2, _REACH, -1).sum(axis=1)
    quotes = batch.where('"').nonzero()[0]
    far = best[np.maximum(sites - 2, opens)], best[np.minimum(sites + 2, closes)]
    return {
        "quoted": (quotes.searchsorted(sites) - quotes.searchsorted(opens)) % 2,
        "nearby words": words,
        "nearby marks": before + after - words,
        "tokens before": before,
        "tokens after": after + 1,
        **{f"nearby {name}": share for name, share in zip(counted, shares, strict=True)},
        "rival": rivalry(best, sites),
        "far rival": np.maximum(*far) - best[sites],
    }
