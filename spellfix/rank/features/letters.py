"""What the letters say: of a doubtful word alone, and beside each of its candidates."""

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cpdist

from spellfix.arrays import Floats, distinct, lengths
from spellfix.candidates.batch import TokenBatch
from spellfix.english.inflection import inflects, stems, without_prefix, without_suffix
from spellfix.english.sounds import sound_keys
from spellfix.lexicon import LONGEST_WORD, Flag, Lexicon
from spellfix.lm import LanguageModel
from spellfix.rank.decision import Features
from spellfix.rank.noisy_channel import Ranking

_ANALYSES = "after prefix", "before suffix", "between affixes", "compound"


def plausibility(batch: TokenBatch, ranking: Ranking, letters: LanguageModel) -> Features:
    """Say whether each site's word looks like English, or is made from other words."""
    keys, key_of = distinct([key[:LONGEST_WORD] for key in batch.key[ranking.sites]])
    features = _letters(keys, letters) | _parts(keys, batch.lexicon)
    return {name: column[key_of] for name, column in features.items()}


def against_new_word(batch: TokenBatch, ranking: Ranking, log_letters: Floats) -> Features:
    """Score each candidate as if an unknown word had the probability of its letters."""
    sites = ranking.candidates.site
    score = ranking.score + batch.lexicon.log_frequency(batch.entry[sites])
    return {"score by letters": (score - log_letters[ranking.site_of]) * batch.unknown[sites]}


def likeness(batch: TokenBatch, ranking: Ranking) -> Features:
    """Say how like the typed word each candidate is."""
    rows = ranking.candidates
    all_typed = [key[:LONGEST_WORD] for key in batch.key[rows.site]]
    pairs, pair_of = distinct(list(zip(all_typed, rows.texts(batch.lexicon), strict=True)))
    typed, intended = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    words, word_of = distinct(typed + intended)
    stems_of = {key: stems(key) for key in set(typed)}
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
    return {name: column[pair_of] for name, column in features.items()}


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
    derived = [[(stem, stem) for stem in some] for some in (bases, without_suffix(key), inner)]
    return [*derived, [(key[:at], key[at:]) for at in range(3, len(key) - 2)]]
