"""How likely a programmer is to coin a word that no dictionary has, and to mean it.

Most such words are run together from words and single letters: `maxcount`, `nbytes`, `ctx`. So

    P(w | meant) = Σ Π P(piece), over the ways to cut w into pieces

to which are added the words that take a prefix or a suffix, and those that are in use on the web.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from spellfix.arrays import Floats, Ints, lengths
from spellfix.english.inflection import without_prefix, without_suffix
from spellfix.lexicon import Flag, Lexicon

# These are natural logarithms, tuned on the development projects of `benchmarks/source.py`.
COINED = -2.5  # that a word in a name is run together from pieces
LETTER = -math.log(26)  # a piece that is one letter
DERIVED = -5.0  # `unparse`, `charsets`
PLURAL = -1.0  # `befores`: a list of anything is named so
SHORTENED = -5.0  # `calc`, `chptr`
SEEN = -1.0  # `symfony`
# Names favour no word as prose favours "the", and they use terms that the web seldom does.
COMMONEST, RAREST = -8.5, -14.0
RAREST_IF_SHORT, _SHORT = -11.0, 4  # Short forms such as `len` and `tok` abound in them.

_PLURAL = re.compile(r"(?:[^sxyz]|[aeou]y)(?<![cs]h)s$")  # It is spelled as a plural should be.
_VOWELS = frozenset("aeiou")


def log_prior(lexicon: Lexicon, ids: Ints) -> Floats:
    """Return ln P(word) in a name, or minus infinity for what is no word."""
    prior = lexicon.log_frequency(ids).clip(RAREST, COMMONEST)
    return np.where(lexicon.has(ids, Flag.KNOWN), prior, -np.inf)


def log_meant(words: Sequence[str], lexicon: Lexicon) -> Floats:
    """Return ln P(w | meant) for each word, by every way but shortening."""
    ids = lexicon.find(words)
    is_seen = (lexicon.entries.frequency[ids] > 0) & ~lexicon.has(ids, Flag.MISSPELLING)
    seen = np.where(is_seen, SEEN + lexicon.log_frequency(ids), -np.inf)
    meant: Floats = np.logaddexp(seen, COINED + _log_run_together(words, lexicon))
    is_plural = np.array([_PLURAL.search(word) is not None for word in words], bool)
    singular = log_prior(lexicon, lexicon.find([word[:-1] for word in words]))
    meant = np.logaddexp(meant, np.where(is_plural, PLURAL + singular, -np.inf))
    if stems := [(row, stem) for row, word in enumerate(words) for stem in _stems(word)]:
        prior = log_prior(lexicon, lexicon.find([stem for _, stem in stems]))
        np.logaddexp.at(meant, np.array([row for row, _ in stems]), DERIVED + prior)
    return meant


def shortening(typed: str, word: str) -> float:
    """Return P(typed | word) as a short form: its start, or it less its vowels or apostrophe."""
    if typed == word.replace("'", ""):
        return 1.0
    letters = iter(word)
    is_part = typed[0] == word[0] and all(letter in letters for letter in typed)
    is_usual = word.startswith(typed) or _VOWELS.isdisjoint(typed[1:-1])
    return math.exp(SHORTENED) * (is_part and is_usual)


def _log_run_together(words: Sequence[str], lexicon: Lexicon) -> Floats:
    """Sum over all ways to cut each word, by the forward algorithm."""
    sizes = lengths(words)
    # forward[i, word] is ln P of the word's first i letters.
    forward = np.zeros((sizes.max(initial=0) + 1, len(words)))
    for end in range(1, len(forward)):
        forward[end] = forward[end - 1] + LETTER
        rows, starts = np.flatnonzero(sizes >= end), range(end - 1)
        pieces = [words[row][start:end] for start in starts for row in rows.tolist()]
        if pieces:
            prior = log_prior(lexicon, lexicon.find(pieces)).reshape(len(starts), -1)
            short = prior[-(_SHORT - 1) :]  # The last rows hold the shortest pieces.
            short[np.isfinite(short)] = short[np.isfinite(short)].clip(RAREST_IF_SHORT)
            by_word = np.logaddexp.reduce(forward[: end - 1, rows] + prior)
            forward[end, rows] = np.logaddexp(forward[end, rows], by_word)
    return forward[sizes, np.arange(len(words))]


def _stems(word: str) -> set[str]:
    """Return what a word may be derived from. A short stem between two affixes is mere chance."""
    bases = without_prefix(word)
    inner = (stem for base in bases for stem in without_suffix(base) if len(stem) > 4)
    return {*bases, *without_suffix(word), *inner}
