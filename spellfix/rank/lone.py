"""Rank what a word with no context may have been meant as.

With no sentence to go by, how a candidate sounds counts for more than it does in a text. So the
search is far wider, and the noisy channel's score gains a few terms.
"""

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spellfix.arrays import Floats, Ints
from spellfix.candidates.proposals import Origin, Proposals
from spellfix.candidates.search import Search
from spellfix.channel import NEVER
from spellfix.english.dialects import respelled
from spellfix.english.possessives import ENDINGS
from spellfix.english.sounds import first_vowel, sound_keys
from spellfix.lexicon import ZIPF, Flag, Lexicon
from spellfix.rank.findings import LEAST_FOR_BEST
from spellfix.text.casing import match_case
from spellfix.types import Dialect, Suggestion

BREADTH = 6
# These were fitted by logistic regression on learners' misspellings, and on words that were
# respelled at random from their pronunciations.
CHANNEL, FREQUENCY, SOUND_EDIT, SAME_START, NAME = -0.45, 0.64, -2.2, 0.6, -3.0
# These are estimates, since that data has no phrases, and no silent e to mark a long vowel.
PAIR, SAME_VOWEL = -2.0, 1.3
NONE_OF_THEM = -22.0  # the score that a candidate must beat to be like the word at all
OBSCURE_LEVEL = 50  # A rarer name that is typed in lower case, as `luv` is, may be a misspelling.
FAR_COMMONER = 2 * ZIPF  # A known word is suspected only if a homophone is this much commoner.


def suggest_alone(search: Search, word: str, dialect: Dialect | None) -> list[Suggestion]:
    """Return all candidates for a word, best first, or none if it looks right."""
    lexicon, key = search.lexicon, word.lower().replace("’", "'")
    entry = lexicon.find([key])
    _, rows = Search(lexicon, search.channel, search.indexes, search.table, BREADTH).propose([key])
    rows = rows[~np.isin(rows.first, lexicon.find(ENDINGS))]
    is_known = lexicon.has(entry, Flag.KNOWN) and not lexicon.has(entry, Flag.MISSPELLING)
    is_obscure = lexicon.entries.level[entry] > OBSCURE_LEVEL
    if is_known and word.islower() and is_obscure and not lexicon.has(entry, Flag.LOWER):
        rows, is_known = Proposals.concatenate([rows, Proposals.of(Origin.CASE, entry)]), False
    texts = rows.texts(lexicon)
    sound_edits = cdist(sound_keys([key]), sound_keys(texts), scorer=OSA.distance)[0].astype(float)
    if is_known and not _is_suspect(lexicon, entry, rows[sound_edits == 0]):
        return []
    is_name = ~lexicon.has(rows.first, Flag.LOWER | Flag.OWN) & word.islower()
    is_listed, vowel = rows.listed_cost < NEVER, first_vowel(key)
    scores = CHANNEL * rows.cost + FREQUENCY * rows.log_frequency(lexicon)
    scores += (SOUND_EDIT * sound_edits + PAIR * (rows.second >= 0)) * ~is_listed + NAME * is_name
    scores += SAME_START * np.array([text[0] == key[0] for text in texts])
    scores += SAME_VOWEL * np.array([first_vowel(text) == vowel for text in texts])
    shares = np.exp(scores - np.logaddexp.reduce(scores, initial=NONE_OF_THEM))
    if shares.sum() < LEAST_FOR_BEST:
        return []
    if dialect:
        rows.first[:] = respelled(dialect, lexicon, rows.first)
    return _suggestions(word, rows.texts(lexicon, cased=True), shares)


def _is_suspect(lexicon: Lexicon, entry: Ints, homophones: Proposals) -> bool:
    """Say whether a known word is likely to be a misspelling of a far commoner homophone.

    It must be on record as one, or else be an informal spelling such as "nite". The lexicon has
    those as regional, but no rule pairs them with another dialect's spelling.
    """
    if lexicon.has(entry, Flag.OWN):
        return False
    is_paired = any(respelled(each, lexicon, entry) != entry for each in Dialect)
    is_informal = lexicon.has(entry, Flag.NOT_US | Flag.NOT_GB) & (not is_paired)
    is_rival = ((homophones.listed_cost < NEVER) | is_informal) & (homophones.second < 0)
    frequency = lexicon.entries.frequency
    is_commoner = frequency[homophones.first] >= int(frequency[entry[0]]) + FAR_COMMONER
    return bool((is_rival & is_commoner).any())


def _suggestions(word: str, texts: list[str], shares: Floats) -> list[Suggestion]:
    """Write each text in the manner of the word, and pool those that then look the same."""
    pooled: dict[str, float] = {}
    for text, share in zip(texts, shares.tolist(), strict=True):
        text = match_case(word, text.replace("'", "’") if "’" in word else text)
        pooled[text] = pooled.get(text, 0) + share
    best = sorted(pooled.items(), key=lambda pair: -pair[1])
    return [Suggestion(text, round(share, 4)) for text, share in best if text != word]
