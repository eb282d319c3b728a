"""Ask the denoiser which word fits a gap. It sees farther than the n-grams, and generalises."""

import numpy as np

from spellfix.arrays import Floats, distinct, ranges, unique
from spellfix.candidates.batch import TokenBatch
from spellfix.decode.edges import Edges
from spellfix.decode.line import Line
from spellfix.networks.denoiser import Denoiser
from spellfix.networks.inputs import Inputs

REACH = 11  # tokens on each side
SETTLED = 0.998  # A token is not asked about if one reading, or else being no word, is this likely.
USUAL_LIFT = 1.0  # A word outside the network's vocabulary is taken to fit this well.


def cloze_lifts(
    denoiser: Denoiser, batch: TokenBatch, line: Line, edges: Edges, posteriors: Floats
) -> Floats:
    """Return, for each edge that is one doubtful token, ln P(word | context) / P(word)."""
    token, tokens, vocabulary = line.token[edges.start], batch.tokens, denoiser.vocabulary
    is_whole = (line.start[edges.start] == tokens.start[token]) & batch.is_word[token]
    rows = np.flatnonzero(is_whole & (line.end[edges.end - 1] == tokens.end[token]))
    texts, text = distinct(edges.text[rows].tolist())
    _, reading = unique(token[rows] * len(texts) + text)
    is_settled = np.bincount(reading, posteriors[rows])[reading] >= SETTLED
    is_settled |= np.bincount(token[rows], posteriors[rows])[token[rows]] <= 1 - SETTLED
    words = vocabulary.encode(texts)[text]
    is_asked = (np.bincount(token[rows], is_settled)[token[rows]] == 0) & vocabulary.knows(words)
    rows, words, lifts = rows[is_asked], words[is_asked], np.zeros(len(edges))
    if not len(rows):
        return lifts

    # Each gap gets its own copy of the tokens around it.
    gaps, gap = unique(token[rows])
    opens, closes = (edge[gaps] for edge in batch.paragraph)
    low, high = np.maximum(gaps - REACH - 1, opens), np.minimum(gaps + REACH + 1, closes)
    copy, seen = ranges(low, high + 1 - low)
    seen[(seen == low[copy]) | (seen == high[copy])] = 0  # That token is a boundary.
    copies = batch.excerpt(seen, batch.lexicon)
    forms, form = copies.tokens.forms, copies.tokens.form
    inputs = Inputs.of(vocabulary, forms, form, copies.shape, copies.non_words)
    at = np.flatnonzero(seen == gaps[copy])
    inputs.words[at] = vocabulary.unknown
    _, scores = denoiser.log_probs(inputs, at[gap], words)
    lifts[rows] = scores - denoiser.log_shares[words] - USUAL_LIFT
    return lifts
