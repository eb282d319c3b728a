"""What the rest of the document says: of a doubtful word, and of each of its candidates."""

from itertools import chain

import numpy as np

from spellfix.arrays import hashes
from spellfix.candidates.batch import TokenBatch
from spellfix.english.inflection import stems
from spellfix.lexicon import LONGEST_WORD
from spellfix.rank.decision import Features
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.stats import DocumentStats


def usage_of_sites(batch: TokenBatch, ranking: Ranking, stats: DocumentStats) -> Features:
    """Say how often the document uses a word that each unknown word could be made from."""
    sites = ranking.sites
    rows = batch.unknown[sites].nonzero()[0]
    found = [stems(key[:LONGEST_WORD]) for key in batch.key[sites[rows]]]
    rows, most = rows.repeat([*map(len, found)]), np.zeros(len(sites), int)
    np.maximum.at(most, rows, stats.uses(hashes([*chain(*found)]), batch.document[sites[rows]]))
    return {"stem uses": most}


def usage_of_candidates(batch: TokenBatch, ranking: Ranking, stats: DocumentStats) -> Features:
    """Say how often the document uses each candidate, and any pair of words that it replaces."""
    rows = ranking.candidates
    document, is_pair = batch.document[rows.site], rows.end - rows.start > 1
    owners = [phrase.removesuffix("'s").removesuffix("'") for phrase in rows.texts(batch.lexicon)]
    uses = stats.uses(hashes(owners), document)
    return {
        "intended uses": uses,
        "uses ratio": (uses + 0.5) / stats.uses_of(batch, rows.site).clip(1),
        "pair uses": stats.uses(batch.pair_identity(rows.start), document) * is_pair,
    }
