"""Rank what a word with no context may have been meant as.

With no sentence to go by, how a candidate sounds counts for more than it does in a text. So the
search is far wider, and the noisy channel's score gains a few terms.
"""

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import Search
from spellfix.channel import NEVER
from spellfix.english.dialects import respelled
from spellfix.english.sounds import first_vowel, sound_keys
from spellfix.lexicon import ZIPF, Flag
from spellfix.rank.findings import LEAST_FOR_BEST
from spellfix.text.casing import match_case
from spellfix.types import Dialect, Suggestion

BREADTH = 6
# These were fitted by logistic regression on learners' misspellings, and on words that were
# respelled at random from their pronunciations.
CHANNEL, FREQUENCY, SOUND_EDIT, SAME_START, NAME = -0.45, 0.64, -2.2, 0.6, -3.0
# These are estimates: those words have no pairs, and ignore how a silent e marks a long vowel.
PAIR, SAME_VOWEL = -2.0, 1.3
NONE_OF_THEM = -22.0  # the score that a candidate must beat to be like the word at all
OBSCURE_LEVEL = 50  # A rarer name in lower case may be another word: `luv`.
FAR_COMMONER = 2 * ZIPF  # A known word is suspected only if a homophone is this much commoner.


def suggest_alone(search: Search, word: str, dialect: Dialect | None) -> list[Suggestion]:
    """Return all candidates for a word, best first, or none if it looks right."""
    lexicon, key = search.lexicon, word.lower().replace("’", "'")
    entry = lexicon.find([key])
    _, rows = Search(lexicon, search.channel, search.indexes, search.table, BREADTH).propose([key])
    is_known = lexicon.has(entry, Flag.KNOWN) and not lexicon.has(entry, Flag.MISSPELLING)
    is_obscure = lexicon.entries.level[entry] > OBSCURE_LEVEL
    if is_known and word.islower() and is_obscure and not lexicon.has(entry, Flag.LOWER):
        rows, is_known = Proposals.concatenate([rows, Proposals.of(Origin.CASE, entry)]), False
    texts = rows.texts(lexicon)
    sound_edits = cdist(sound_keys([key]), sound_keys(texts), scorer=OSA.distance)[0].astype(float)
    is_listed, frequency = rows.listed_cost < NEVER, lexicon.entries.frequency
    if is_known:
        is_commoner = frequency[rows.first] >= int(frequency[entry[0]]) + FAR_COMMONER
        # An informal spelling such as "nite" is regional, but no rule pairs it with another.
        is_paired = any(respelled(each, lexicon, entry) != entry for each in Dialect)
        is_variant = lexicon.has(entry, Flag.NOT_US | Flag.NOT_GB) & (not is_paired)
        is_homophone = (is_listed | is_variant) & (sound_edits == 0) & (rows.second < 0)
        if lexicon.has(entry, Flag.OWN) or not (is_homophone & is_commoner).any():
            return []
    is_name = ~lexicon.has(rows.first, Flag.LOWER | Flag.OWN) & word.islower()
    scores = CHANNEL * rows.cost + FREQUENCY * rows.log_frequency(lexicon)
    scores += (SOUND_EDIT * sound_edits + PAIR * (rows.second >= 0)) * ~is_listed + NAME * is_name
    scores += SAME_START * np.array([text[0] == key[0] for text in texts])
    scores += SAME_VOWEL * np.array([first_vowel(text) == first_vowel(key) for text in texts])
    shares = np.exp(scores - np.logaddexp.reduce(scores, initial=NONE_OF_THEM))
    if shares.sum() < LEAST_FOR_BEST:
        return []
    if dialect:
        rows.first[:] = respelled(dialect, lexicon, rows.first)
    pooled: dict[str, float] = {}
    for text, share in zip(rows.texts(lexicon, cased=True), shares.tolist(), strict=True):
        text = match_case(word, text.replace("'", "’") if "’" in word else text)
        pooled[text] = pooled.get(text, 0) + share
    best = sorted(pooled.items(), key=lambda pair: -pair[1])
    return [Suggestion(text, round(share, 4)) for text, share in best if text != word]
