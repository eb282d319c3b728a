"""Whether text is English, judged by its script and by how common its words are elsewhere.

Each word votes. One that is commoner in English than in any other language votes for English. One
that is far commoner in another language, or is in another script, votes against. A word in no list
casts half a vote against, since it may as well be jargon or a typo. The rest, such as "die" and
"in", are common in several languages and do not vote.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

import numpy as np

from spellfix.arrays import Bools, Floats, distinct
from spellfix.lexicon import EVERYDAY_LEVEL, ZIPF, Flag, Lexicon
from spellfix.text.lazy import Text
from spellfix.text.tokens import is_word

# Far commoner means ten times, or a thousand for a string that is also a listed misspelling.
_FAR_COMMONER, _IF_MISSPELT = ZIPF, 3 * ZIPF
_STRAY_VOTES = 2  # Abbreviations, as in "lat, lon, alt", can cast this many votes against.
# A long text is judged by so many parts of such a length: first by a glance, then by a sample.
_GLANCE, _SAMPLE = (3, 100), (16, 500)
_PLAINLY_ENGLISH = 20  # A glance settles it if English leads by this many of its 50 or so votes.
# Chinese and Japanese have no spaces, so two of their characters count as a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\d_\u3040-\u9fff]{2,}+(?:'[a-z]++)?")


def is_english(text: Text, lexicon: Lexicon) -> bool:
    """Say whether a text is mostly English. It is taken to be, until enough words vote against."""
    return are_english([text], lexicon)[0]


def are_english(texts: Sequence[Text], lexicon: Lexicon) -> list[bool]:
    """Say it of each of many texts, which takes far less time than one by one."""
    english, other = _count([_sample(text, *_GLANCE) for text in texts], lexicon)
    is_cut = np.array([len(text) > _GLANCE[0] * _GLANCE[1] for text in texts], bool)
    if unsure := np.flatnonzero(is_cut & (english - other < _PLAINLY_ENGLISH)).tolist():
        samples = [_sample(texts[row], *_SAMPLE) for row in unsure]
        english[unsure], other[unsure] = _count(samples, lexicon)
    verdicts: list[bool] = (other <= np.maximum(english, _STRAY_VOTES)).tolist()
    return verdicts


def votes(text: Text, lexicon: Lexicon) -> tuple[int, float]:
    """Return the votes for English, and those against."""
    english, other = _votes_of(_words(_sample(text, *_SAMPLE)), lexicon)
    return int(english.sum()), float(other.sum())


def _count(texts: Sequence[str], lexicon: Lexicon) -> list[Floats]:
    """Return each text's votes for English, and each text's votes against."""
    in_each = [_words(text) for text in texts]
    words, word = distinct(list(chain.from_iterable(in_each)))
    text = np.repeat(np.arange(len(texts)), list(map(len, in_each)))
    return [np.bincount(text, cast[word], len(texts)) for cast in _votes_of(words, lexicon)]


def _votes_of(words: Sequence[str], lexicon: Lexicon) -> tuple[Bools, Floats]:
    """Return whether each word votes for English, and how much it votes against."""
    ids = lexicon.find([word.lower() for word in words])
    entries, is_known = lexicon.entries[ids], lexicon.has(ids, Flag.KNOWN)
    foreign_lead = entries.foreign.astype(int) - entries.frequency
    is_other_script = np.array([not is_word(word) for word in words], bool)
    is_lower = np.array([word.islower() for word in words], bool)  # A name says nothing.
    lead_needed = np.where(lexicon.has(ids, Flag.MISSPELLING), _IF_MISSPELT, _FAR_COMMONER)
    is_foreign = (foreign_lead >= lead_needed) & (entries.level > EVERYDAY_LEVEL)
    against = np.where(is_other_script | is_foreign, 1, ((ids < 0) & is_lower) / 2)
    return is_known & (foreign_lead < 0), against


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).replace("’", "'"))


def _sample(text: Text, parts: int, length: int) -> str:
    """Return the middles of so many equal parts of a text, or all of it if it is short."""
    if len(text) <= parts * length:
        return text[:]
    step = len(text) // parts
    starts = range((step - length) // 2, parts * step, step)
    return " ".join(text[start : start + length] for start in starts)
