"""What the cloze model makes of each open site, having read both sides of it."""

import numpy as np

from spellfix.arrays import Floats, Ints, lead
from spellfix.lm.cloze import NOTHING, REACH, ClozeModel, Sides
from spellfix.rank.decision import Features
from spellfix.rank.scores import ScoredSites
from spellfix.text.casing import Shape

MENDED_FROM = 0.6  # An unknown word nearby is read as its best candidate, if that is this likely.
_BATCH = 4096  # phrases; the network takes about 10 KB of memory for each


def cloze_features(scored: ScoredSites, model: ClozeModel) -> tuple[Features, Features]:
    """For the sites, and for the candidates."""
    batch, ranking = scored.batch, scored.open
    rows, sites, lexicon = ranking.candidates, ranking.sites, batch.lexicon
    typed = model.vocabulary.encode(batch.tokens.forms)[batch.tokens.form]
    ids, id_of = np.unique(np.r_[rows.first, rows.last], return_inverse=True)
    first, last = model.vocabulary.encode(lexicon.forms(ids))[id_of].reshape(2, -1)

    # The phrases to score: each site as typed, each candidate's span as typed, and the candidate.
    start, end = np.r_[sites, rows.start, rows.start], np.r_[sites + 1, rows.end, rows.end]
    is_pair = np.r_[np.zeros(len(sites), bool), rows.end - rows.start > 1, rows.second >= 0]
    spans = np.stack([start, end - 1], axis=1)[: len(sites) + len(rows)]
    words = np.r_[typed[spans], np.stack([first, last], axis=1)]
    entries = np.r_[batch.entry[spans], np.stack([rows.first, rows.last], axis=1)]
    present = np.stack([np.ones_like(is_pair), is_pair], axis=1)
    scores = _scores(scored, model, typed, start, end, np.where(present, words, NOTHING))

    # How far context raises a phrase's probability holds for a whole class of rare words.
    lift = scores - (model.alone[words] * present).sum(axis=1)
    scores = lift + (lexicon.log_frequency(entries) * present).sum(axis=1)
    cuts = len(sites), len(sites) + len(rows)
    site_lift, typed_lift, intended_lift = np.split(lift, cuts)
    site_score, typed_score, intended_score = np.split(scores, cuts)
    gain = intended_score - typed_score
    blend = (2 * gain + ranking.gain) / 3 - rows.cost
    best = np.full(len(batch), -15.0)
    np.maximum.at(best, rows.site, blend)
    return {
        "cloze fit": site_score,
        "cloze lift": site_lift,
        "cloze rival": np.maximum(best[sites - 1], best[sites + 1]) - best[sites],
    }, {
        "cloze gain": gain,
        "cloze gain from context": intended_lift - typed_lift,
        "cloze score": gain - rows.cost,
        "cloze intended fit": intended_score,
        "cloze intended lift": intended_lift,
        "blended gain": blend + rows.cost,
        "blended score": blend,
        "blended lead": lead(ranking.site_of, blend),
    }


def _scores(
    scored: ScoredSites, model: ClozeModel, typed: Ints, start: Ints, end: Ints, phrases: Ints
) -> Floats:
    """Many phrases share a gap, and gaps share sides. Each is read once."""
    batch, context = scored.batch, _mended(scored, model, typed)
    opens, closes = batch.paragraph
    shapes = np.where(batch.is_word, batch.shape, Shape.LOWER)

    def sides(tokens: Ints, low: Ints, high: Ints) -> tuple[Sides, Ints]:
        """Return the different sides, and which of them each row of tokens has."""
        within = tokens.clip(low[:, None], high[:, None])
        found = Sides(np.where(within == tokens, context[within], NOTHING), shapes[within])
        rows = np.hstack([found.words, found.shapes])
        as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
        _, firsts, side_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        return found[firsts], side_of

    def fill(rows: Ints) -> Floats:
        gaps, gap_of = np.unique(start[rows] + end[rows] - 1, return_inverse=True)
        starts, lasts, steps = gaps // 2, gaps // 2 + gaps % 2, np.arange(REACH, 0, -1)
        left, left_of = sides(starts[:, None] - steps, opens[starts], starts)
        right, right_of = sides(lasts[:, None] + steps, lasts, closes[lasts])
        return model.fill(left, right, np.stack([left_of, right_of], axis=1), gap_of, phrases[rows])

    scores, order = np.zeros(len(start), np.float32), np.argsort(start, kind="stable")
    for first in range(0, len(order), _BATCH):
        rows = order[first : first + _BATCH]
        scores[rows] = fill(rows)
    return scores


def _mended(scored: ScoredSites, model: ClozeModel, typed: Ints) -> Ints:
    best, batch, context = scored.best, scored.batch, typed.copy()
    is_likely = (
        scored.p_error[scored.ranking.site_of[best]] * scored.p_intended[best] >= MENDED_FROM
    )
    rows = scored.ranking.candidates[best[is_likely]]
    rows = rows[batch.unknown[rows.site] & (rows.end - rows.start == 1) & (rows.second < 0)]
    context[rows.site] = model.vocabulary.encode(batch.lexicon.forms(rows.first))
    return context
