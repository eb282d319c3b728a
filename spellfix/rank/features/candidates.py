"""What the decision model is told of each candidate."""

import numpy as np

from spellfix.arrays import lead
from spellfix.candidates.batch import TokenBatch
from spellfix.candidates.proposals import Origin
from spellfix.rank.decision import Features
from spellfix.rank.features.sites import lift
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.scores import ScoredSites


def candidate_features(scored: ScoredSites) -> Features:
    batch, ranking, rows = scored.batch, scored.open, scored.open.candidates
    odds = scored.detection.log_odds[rows.start]
    return {
        **_scores(batch, ranking),
        **_listing(batch, ranking),
        "detector and score": odds + ranking.score / 2,
    }


def _scores(batch: TokenBatch, ranking: Ranking) -> Features:
    rows, intended, typed = ranking.candidates, ranking.intended, ranking.typed
    lexicon, site, score = batch.lexicon, ranking.site_of, ranking.score
    typed_alone = lexicon.log_frequency(batch.entry[rows.start]) + np.where(
        rows.end - rows.start > 1, lexicon.log_frequency(batch.entry[rows.end - 1]), 0
    )
    alone = rows.log_frequency(lexicon)
    gain_alone, gain_own, cost = alone - typed_alone, intended.own - typed.own, rows.cost
    typed_next, intended_next = lift(batch, np.array([typed.next, intended.next]), rows.end)
    return {
        "origin": rows.origin,
        "letter cost": rows.letter_cost,
        "listed cost": rows.listed_cost,
        "score": score,
        "lead": lead(site, score),
        "near score": ranking.near_gain - cost,
        "score alone": gain_alone - cost,
        "gain": ranking.gain,
        "gain from context": ranking.gain - gain_alone,
        "gain own": gain_own,
        "gain own from context": gain_own - gain_alone,
        "gain next": intended.next - typed.next,
        "gain later": intended.later - typed.later,
        "typed fit next": typed_next,
        "intended fit own": intended.own - alone,
        "intended fit next": intended_next,
        "intended fit": intended.own - alone + intended_next,
    }


def _listing(batch: TokenBatch, ranking: Ranking) -> Features:
    rows, entries = ranking.candidates, batch.lexicon.entries
    partner = batch.entry[np.where(rows.site == rows.start, rows.end - 1, rows.start)]
    closed = np.where(rows.second < 0, rows.first, batch.entry[rows.site])
    apart = entries.apart[closed]
    is_spacing = (rows.origin == Origin.JOIN.value) | (rows.origin == Origin.SPLIT.value)
    return {
        "written apart": apart * is_spacing,
        "written closed": (entries.attested[closed].astype(int) - apart) * is_spacing,
        "reaches": (rows.end - rows.site - 1) - (rows.site - rows.start),
        "next frequency": entries.frequency[batch.entry[rows.end]],
        "partner frequency": entries.frequency[partner],
        "intended level": np.maximum(entries.level[rows.first], entries.level[rows.last]),
        "intended frequency": entries.frequency[rows.first],
        "intended attested": entries.attested[rows.first],
        "intended capitalised": entries.capitalised[rows.first],
        "second capitalised": entries.capitalised[rows.second],
        "second frequency": entries.frequency[rows.second],
    }
