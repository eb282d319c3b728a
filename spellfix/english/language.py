"""Whether text is English, judged by its script and by how common its words are elsewhere.

Each word votes. One that is commoner in English than in any other language votes for English. One
that is far commoner in another language, or is in another script, votes against. A word in no list
casts half a vote against, since it may as well be jargon or a typo. The rest, such as "die" and
"in", are common in several languages and do not vote.
"""

import re
import unicodedata

import numpy as np

from spellfix.lexicon import EVERYDAY_LEVEL, ZIPF, Flag, Lexicon
from spellfix.text.lazy import Text
from spellfix.text.tokens import is_word

# Far commoner means ten times, or a thousand for a string that is also a listed misspelling.
_FAR_COMMONER, _IF_MISSPELT = ZIPF, 3 * ZIPF
_STRAY_VOTES = 2  # Abbreviations, as in "lat, lon, alt", can cast this many votes against.
_SAMPLES, _SAMPLE_SIZE = 16, 500  # A longer text is judged by this many parts, of this length.
# Chinese and Japanese have no spaces, so two of their characters count as a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\d_\u3040-\u9fff]{2,}+(?:'[a-z]++)?")


def is_english(text: Text, lexicon: Lexicon) -> bool:
    """Say whether a text is mostly English. It is taken to be, until enough words vote against."""
    english, other = votes(text, lexicon)
    return other <= max(english, _STRAY_VOTES)


def votes(text: Text, lexicon: Lexicon) -> tuple[int, float]:
    """Return the votes for English, and those against."""
    words = _WORD.findall(unicodedata.normalize("NFC", _sample(text)).replace("’", "'"))
    ids = lexicon.find([word.lower() for word in words])
    entries, is_known = lexicon.entries[ids], lexicon.has(ids, Flag.KNOWN)
    foreign_lead = entries.foreign.astype(int) - entries.frequency
    is_other_script = np.array([not is_word(word) for word in words], bool)
    is_lower = np.array([word.islower() for word in words], bool)  # A name says nothing.
    lead_needed = np.where(lexicon.has(ids, Flag.MISSPELLING), _IF_MISSPELT, _FAR_COMMONER)
    is_foreign = (foreign_lead >= lead_needed) & (entries.level > EVERYDAY_LEVEL)
    english = (is_known & (foreign_lead < 0)).sum()
    other = np.where(is_other_script | is_foreign, 1, ((ids < 0) & is_lower) / 2).sum()
    return int(english), float(other)


def _sample(text: Text) -> str:
    if len(text) <= _SAMPLES * _SAMPLE_SIZE:
        return text[:]
    starts = range(0, len(text), len(text) // _SAMPLES)
    return " ".join(text[start : start + _SAMPLE_SIZE] for start in starts)
