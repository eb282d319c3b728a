"""What the letters say: of a doubtful word alone, and beside each of its candidates."""

from itertools import chain

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cpdist

from spellfix.arrays import Floats, Ints, distinct, hashes, lengths
from spellfix.candidates.batch import TokenBatch
from spellfix.english.inflection import inflects, without_prefix, without_suffix
from spellfix.english.sounds import sound_keys
from spellfix.lexicon import LONGEST_WORD, Flag, Lexicon
from spellfix.lm import LanguageModel
from spellfix.rank.decision import Features
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.stats import DocumentStats

_ANALYSES = "after prefix", "before suffix", "between affixes", "compound"


def plausibility(
    batch: TokenBatch, ranking: Ranking, stats: DocumentStats, letters: LanguageModel
) -> Features:
    """Say whether each site's word looks like English, or is made from other words."""
    keys, key_of = distinct([key[:LONGEST_WORD] for key in batch.key[ranking.sites]])
    features = _letters(keys, letters) | _parts(keys, batch.lexicon)
    stem_uses = _stem_uses(batch, ranking.sites, stats)
    return {name: column[key_of] for name, column in features.items()} | {"stem uses": stem_uses}


def against_new_word(batch: TokenBatch, ranking: Ranking, log_letters: Floats) -> Features:
    """Score each candidate as if an unknown word had the probability of its letters."""
    sites = ranking.candidates.site
    score = ranking.score + batch.lexicon.log_frequency(batch.entry[sites])
    return {"score by letters": (score - log_letters[ranking.site_of]) * batch.unknown[sites]}


def likeness(batch: TokenBatch, ranking: Ranking, stats: DocumentStats) -> Features:
    """Say how like the typed word each candidate is, and how often the document uses it."""
    rows = ranking.candidates
    all_typed = [key[:LONGEST_WORD] for key in batch.key[rows.site]]
    pairs, pair_of = distinct(list(zip(all_typed, rows.texts(batch.lexicon), strict=True)))
    typed, intended = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    words, word_of = distinct(typed + intended)
    stems_of = {key: _stems(key) for key in set(typed)}
    sounds = np.array(sound_keys(words), object)[word_of].tolist()
    features = {
        "distance": cpdist(typed, intended, scorer=OSA.distance),
        "sound distance": cpdist(sounds[: len(typed)], sounds[len(typed) :], scorer=OSA.distance),
        "same start": cpdist(typed, intended, scorer=Prefix.similarity),
        "same end": cpdist(typed, intended, scorer=Postfix.similarity),
        "longer by": lengths(intended) - lengths(typed),
        "same letters": np.array([set(a) == set(b) for a, b in pairs]),
        "inflection": np.array([inflects(a, b) for a, b in pairs]),
        "derived": np.array([b in stems_of[a] for a, b in pairs]),
        "first length": lengths(phrase.partition(" ")[0] for phrase in intended),
    }
    owners = hashes([phrase.removesuffix("'s").removesuffix("'") for phrase in intended])
    document, is_pair = batch.document[rows.site], rows.end - rows.start > 1
    intended_uses = stats.uses(owners[pair_of], document)
    return {name: column[pair_of] for name, column in features.items()} | {
        "intended uses": intended_uses,
        "uses ratio": (intended_uses + 0.5) / stats.uses_of(batch, rows.site).clip(1),
        "pair uses": stats.uses(batch.pair_identity(rows.start), document) * is_pair,
    }


def _stems(key: str) -> list[str]:
    return without_prefix(key) + without_suffix(key)


def _stem_uses(batch: TokenBatch, sites: Ints, stats: DocumentStats) -> Ints:
    """Return how often the document uses a word that each unknown word could be made from."""
    rows = batch.unknown[sites].nonzero()[0]
    stems = [_stems(key[:LONGEST_WORD]) for key in batch.key[sites[rows]]]
    rows, most = rows.repeat([*map(len, stems)]), np.zeros(len(sites), int)
    uses = stats.uses(hashes([*chain(*stems)]), batch.document[sites[rows]])
    np.maximum.at(most, rows, uses)
    return most


def _letters(keys: list[str], letters: LanguageModel) -> Features:
    """Say how likely each word's letters are, by a model of English words."""
    size = lengths(keys)
    inside = np.arange(size.max(initial=0) + 1) < size[:, None]
    rows = np.full((len(keys), inside.shape[1] + 1), letters.vocabulary.boundary)
    alphabet, letter_of = distinct("".join(keys))
    rows[:, 1:][inside] = letters.vocabulary.encode(alphabet)[letter_of]
    scores = letters.log_probs(rows)[:, 1:] * (np.arange(inside.shape[1]) <= size[:, None])
    total = scores.cumsum(axis=1)[:, -1]
    return {
        "ends in s": np.array([key[-1] == "s" for key in keys]),
        "accented": np.array([not key.isascii() for key in keys]),
        "apostrophe": np.array(["'" in key for key in keys]),
        "letters total": total,
        "letters mean": total / (size + 1),
        "letters worst": scores.min(axis=1),
    }


def _parts(keys: list[str], lexicon: Lexicon) -> Features:
    """Give the frequency of each word's best analysis of each kind: that of its rarer part."""
    found = [
        (kind * len(keys) + row, parts)
        for row, key in enumerate(keys)
        for kind, analyses in enumerate(_analyses(key))
        for parts in analyses
    ]
    ids = lexicon.find([word for _, parts in found for word in parts]).reshape(-1, 2)
    frequency = (lexicon.entries.frequency[ids] * lexicon.has(ids, Flag.KNOWN)).min(axis=1)
    best = np.zeros((len(_ANALYSES), len(keys)), np.uint8)
    np.maximum.at(best.ravel(), np.array([cell for cell, _ in found], int), frequency)
    return dict(zip(_ANALYSES, best, strict=True))


def _analyses(key: str) -> list[list[tuple[str, str]]]:
    """Return the words that `key` could be made of, for each of `_ANALYSES`. A stem comes twice."""
    bases = without_prefix(key)
    inner = [stem for base in bases for stem in without_suffix(base)]
    derived = [[(stem, stem) for stem in stems] for stems in (bases, without_suffix(key), inner)]
    return [*derived, [(key[:at], key[at:]) for at in range(3, len(key) - 2)]]
