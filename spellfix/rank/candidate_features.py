"""What the decision model is told of each candidate."""

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cpdist

from spellfix.arrays import distinct, lengths
from spellfix.candidates.passage import Passage
from spellfix.candidates.sounds import sound_keys
from spellfix.lexicon import LONGEST_WORD
from spellfix.lm import LanguageModel
from spellfix.rank.noisy_channel import Ranking
from spellfix.rank.site_features import Features, lift
from spellfix.rank.summary import Summary
from spellfix.text.morphology import inflects

# How well a word goes with each of these tells its part of speech, with no tagger.
_PROBES = "the", "their", "is", "they", "to", "of"


def candidate_features(
    passage: Passage, ranking: Ranking, summary: Summary, lm: LanguageModel
) -> Features:
    return (
        _scores(passage, ranking)
        | _word_classes(passage, ranking, lm)
        | _listing(passage, ranking)
        | _likeness(passage, ranking, summary)
    )


def _scores(passage: Passage, ranking: Ranking) -> Features:
    rows, intended, typed = ranking.candidates, ranking.intended, ranking.typed
    lexicon, site, score = passage.lexicon, ranking.site_of, ranking.score
    typed_alone = lexicon.log_frequency(passage.entry[rows.start]) + np.where(
        rows.end - rows.start > 1, lexicon.log_frequency(passage.entry[rows.end - 1]), 0
    )
    alone = rows.log_frequency(lexicon)
    first, past = site.searchsorted(site), site.searchsorted(site, "right")
    # Each candidate's strongest rival is the best of its site, or for the best the runner-up.
    rival = first + (np.arange(len(site)) == first)
    return {
        "origin": rows.origin,
        "letter cost": rows.letter_cost,
        "listed cost": rows.listed_cost,
        "score": score,
        "lead": np.where(rival < past, score - score.take(rival, mode="clip"), 30),
        "near score": ranking.near_gain - rows.cost,
        "score alone": alone - typed_alone - rows.cost,
        "gain": ranking.gain,
        "gain from context": ranking.gain - (alone - typed_alone),
        "gain own": intended.own - typed.own,
        "gain own from context": intended.own - typed.own - (alone - typed_alone),
        "gain next": intended.next - typed.next,
        "gain later": intended.later - typed.later,
        "intended fit own": intended.own - alone,
        "intended fit next": lift(passage, intended.next, rows.end),
        "intended fit": intended.own - alone + lift(passage, intended.next, rows.end),
    }


def _word_classes(passage: Passage, ranking: Ranking, lm: LanguageModel) -> Features:
    """What sort of word stands on each side. N-grams say little of a rare one."""
    rows, probes = ranking.candidates, lm.vocabulary.encode(_PROBES)
    forms, form_of = distinct(passage.tokens.form[np.r_[rows.start - 1, rows.end]].tolist())
    words = lm.vocabulary.encode([passage.tokens.forms[form] for form in forms])
    pairs = np.stack(np.broadcast_arrays(words[:, None], probes), axis=2).reshape(-1, 2)
    alone = lm.log_probs(words[:, None])
    before = lm.log_probs(pairs)[:, 1].reshape(-1, len(probes))[form_of[: len(rows)]]
    after = lm.log_probs(pairs[:, ::-1])[:, 1].reshape(-1, len(probes)) - alone
    after = after[form_of[len(rows) :]]
    return {
        "next frequency": passage.lexicon.entries.frequency[passage.entry[rows.end]],
        "typed fit next": lift(passage, ranking.typed.next, rows.end),
        **{f"previous before {probe}": before[:, n] for n, probe in enumerate(_PROBES)},
        **{f"next after {probe}": after[:, n] for n, probe in enumerate(_PROBES)},
    }


def _listing(passage: Passage, ranking: Ranking) -> Features:
    rows, entries = ranking.candidates, passage.lexicon.entries
    partner = passage.entry[np.where(rows.site == rows.start, rows.end - 1, rows.start)]
    return {
        "reaches": (rows.end - rows.site - 1) - (rows.site - rows.start),
        "partner frequency": entries.frequency[partner],
        "intended level": np.maximum(entries.level[rows.first], entries.level[rows.last]),
        "intended frequency": entries.frequency[rows.first],
        "intended attested": entries.attested[rows.first],
        "intended capitalised": entries.capitalised[rows.first],
        "second frequency": entries.frequency[rows.second],
    }


def _likeness(passage: Passage, ranking: Ranking, summary: Summary) -> Features:
    rows = ranking.candidates
    all_typed = [key[:LONGEST_WORD] for key in passage.key[rows.site]]
    pairs, pair_of = distinct(list(zip(all_typed, rows.texts(passage.lexicon), strict=True)))
    typed, intended = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    words, word_of = distinct(typed + intended)
    sounds = np.array(sound_keys(words), object)[word_of].tolist()
    features = {
        "distance": cpdist(typed, intended, scorer=OSA.distance),
        "sound distance": cpdist(sounds[: len(typed)], sounds[len(typed) :], scorer=OSA.distance),
        "same start": cpdist(typed, intended, scorer=Prefix.similarity),
        "same end": cpdist(typed, intended, scorer=Postfix.similarity),
        "longer by": lengths(intended) - lengths(typed),
        "same letters": np.array([set(a) == set(b) for a, b in pairs]),
        "inflection": np.array([inflects(a, b) for a, b in pairs]),
        "first length": lengths(phrase.partition(" ")[0] for phrase in intended),
        "intended uses": np.array([summary.uses(phrase) for phrase in intended]),
    }
    return {name: column[pair_of] for name, column in features.items()}
