"""How likely a string is as a token, even if it is outside the language model's vocabulary.

P(string | history) = P(its word or class | history) · P(string | class) · P(its capitals)
"""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints, lengths, offsets
from spellfix.english.inflection import stems
from spellfix.lexicon import ZIPF, Flag, Lexicon
from spellfix.lm import LanguageModel
from spellfix.rank.noisy_channel import UNKNOWN_SHARE
from spellfix.text.casing import WORD_IN_NAME, Shape, shape_of
from spellfix.text.tokens import CODE, NUMBER, form_of, is_word
from spellfix.text.typography import unaccented

# These are natural logarithms, tuned on corrupted text from the held-out part of the corpus.
NOVEL = -6.0  # the share of running text that is in no list
NOVEL_NAME = 1.0  # how much more of it there is among words with a capital
RAREST_KNOWN = -19.0
UNCONFIRMED = -2.0  # A string seen on the web, but in no word list, may owe its uses to slips.
MISSPELT = -6.0  # more so if it is on record as one
UNLISTED_DOUBT = 2.0  # An unknown string is typed this much oftener than it is meant.
DERIVED = -7.0  # a word with a prefix or suffix, against its stem
ACRONYM = -6.0  # the share of running text that is capitals in any order
COMPOUND_NAME, ODD_CASE = -2.5, -7.0  # `WebGPU` against its parts; `queryFor`
_ANY_LETTER, _DIGIT, _LETTER_IN_CODE, _LETTER_IN_NUMBER = -3.3, -1.5, -3.5, -5.0

FOREIGN_LETTERS = 0.15  # the share of the letters of new words that do not follow English
OBSCURE_LEVEL, OBSCURE_FREQUENCY = 50, 4 * ZIPF
LEAST_FOR_CASE = 0.03  # No word is written with a capital, or without, less often than this.

_BATCH = 10_000  # strings; scoring takes about 1 KB of memory for each
_USUAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)$|(?<=\d0)s$")


@dataclass(frozen=True)
class Words(Columns):
    """What the models say of some strings."""

    word: Ints  # the language model's id
    share: Floats  # ln P(string | word)
    alone: Floats  # ln P(string) on the web, or -inf if it is not a word
    case: Floats  # ln P(its capitals), inside a sentence
    doubt: Floats  # ln of how much oftener it is typed than meant
    is_known: Bools
    is_obscure: Bools  # It is a word, but an unknown or a rare one.
    is_own: Bools  # The caller listed it.


class WordModel:
    """Scores any string, by the lexicon's frequencies or else by a model of English letters."""

    def __init__(self, lexicon: Lexicon, lm: LanguageModel, letters: LanguageModel) -> None:
        self._lexicon, self._vocabulary, self._letters = lexicon, lm.vocabulary, letters

    def score(self, texts: Sequence[str], is_typed: Bools) -> Words:
        """Score distinct strings. Only those that were typed as tokens are analysed for parts."""
        forms = [text if text.isascii() and text.isalpha() else form_of(text) for text in texts]
        lexicon, vocabulary = self._lexicon, self._vocabulary
        has_spelling = np.fromiter(map(is_word, forms), bool, len(forms))
        others = np.flatnonzero(~has_spelling)
        is_listed = lexicon.has(lexicon.find([texts[n].lower() for n in others.tolist()]), Flag.OWN)
        for row in others[is_listed].tolist():  # A catalogue's codes are words like any other.
            forms[row], has_spelling[row] = texts[row], True
        keys = list(map(str.lower, forms))
        entry, word = lexicon.find(keys), vocabulary.encode(forms)
        shape = np.fromiter(map(shape_of, forms), np.int8, len(forms))
        is_misspelt = lexicon.has(entry, Flag.MISSPELLING)
        is_known = lexicon.has(entry, Flag.KNOWN) & ~is_misspelt

        alone, case = np.where(has_spelling, self._listed(entry), -np.inf), self._case(entry, shape)
        rows = np.flatnonzero(has_spelling & ~lexicon.has(entry, Flag.KNOWN))
        novel = self._novel([keys[row] for row in rows.tolist()], shape[rows])
        alone[rows] = np.logaddexp(alone[rows], novel)
        rows = rows[is_typed[rows]]
        alone[rows] = np.maximum(alone[rows], self._derived([keys[row] for row in rows.tolist()]))
        terms = rows[lexicon.is_science([keys[row] for row in rows.tolist()])]
        alone[terms], is_known[terms] = np.maximum(alone[terms], RAREST_KNOWN), True
        rows = rows[shape[rows] == Shape.MIXED]
        compound = self._compound([forms[row] for row in rows.tolist()]) - case[rows]
        alone[rows] = np.maximum(alone[rows], compound)
        is_outside = has_spelling & ~vocabulary.knows(word)
        share = np.where(is_outside, np.minimum(alone - UNKNOWN_SHARE, 0), 0)

        codes = [row for row in others.tolist() if forms[row] in (CODE, NUMBER)]
        share[codes] = self._codes([texts[row] for row in codes])

        listed = MISSPELT * is_misspelt
        doubt = UNLISTED_DOUBT * (has_spelling & ~is_known) - listed
        is_obscure = has_spelling & (lexicon.entries.level[entry] > OBSCURE_LEVEL)
        is_obscure &= lexicon.entries.frequency[entry] < OBSCURE_FREQUENCY
        flags = is_known, is_obscure, lexicon.has(entry, Flag.OWN)
        return Words(word, share + listed, alone + listed, case * has_spelling, doubt, *flags)

    def _listed(self, entry: Ints) -> Floats:
        """Score entries by their frequency on the web, or as -inf if nothing is known of them."""
        lexicon = self._lexicon
        on_web = lexicon.log_frequency(entry)
        unknown = np.where(lexicon.entries.frequency[entry] > 0, on_web + UNCONFIRMED, -np.inf)
        return np.where(lexicon.has(entry, Flag.KNOWN), np.maximum(on_web, RAREST_KNOWN), unknown)

    def _novel(self, keys: list[str], shape: Ints) -> Floats:
        """Score strings as new words, names or acronyms."""
        parts = (self._by_letters(keys[at : at + _BATCH]) for at in range(0, len(keys), _BATCH))
        words = np.concatenate([[], *parts]) + NOVEL + NOVEL_NAME * (shape != Shape.LOWER)
        acronyms = np.where(shape == Shape.UPPER, ACRONYM + _ANY_LETTER * lengths(keys), -np.inf)
        novel: Floats = np.logaddexp(words, acronyms)
        return novel

    def _by_letters(self, keys: list[str]) -> Floats:
        """Score all the words as one stream of letters, with a line end for each boundary."""
        vocabulary, stream = self._letters.vocabulary, "\n".join(["", *map(unaccented, keys), ""])
        codes = np.frombuffer(stream.encode("utf-32-le"), np.uint32)
        alphabet = np.flatnonzero(np.bincount(codes))
        ids = np.zeros(alphabet[-1] + 1, np.int32)
        ids[alphabet] = vocabulary.encode(list(map(chr, alphabet.tolist())))
        ids[ord("\n")] = vocabulary.boundary
        english = np.exp(self._letters.log_probs(ids[codes][None])[0, 1:])
        scores = np.log((1 - FOREIGN_LETTERS) * english + FOREIGN_LETTERS * np.exp(_ANY_LETTER))
        return np.add.reduceat(scores, np.flatnonzero(codes == ord("\n"))[:-1], dtype=float)

    def _derived(self, keys: list[str]) -> Floats:
        """Score each string as a known word with a prefix or a suffix."""
        found = [[*stems(key), ""] for key in keys]
        ids = self._lexicon.find([stem for some in found for stem in some])
        scores = np.minimum(self._lexicon.log_frequency(ids) + DERIVED, RAREST_KNOWN)
        scores[~self._lexicon.has(ids, Flag.KNOWN)] = -np.inf
        return np.maximum.reduceat(scores, offsets(np.fromiter(map(len, found), int))[:-1])

    def _compound(self, forms: list[str]) -> Floats:
        """Score each string as a name that is made of words, each with a capital."""
        parts = [WORD_IN_NAME.findall(form) or [form] for form in forms]
        keys = [part.lower() for some in parts for part in some]
        novel = self._novel(keys, np.full(len(keys), Shape.UPPER))
        scores = np.logaddexp(self._listed(self._lexicon.find(keys)), novel)
        totals = np.add.reduceat(scores, offsets(np.fromiter(map(len, parts), int))[:-1])
        compound: Floats = totals + [COMPOUND_NAME if f[0].isupper() else ODD_CASE for f in forms]
        return compound

    def _codes(self, texts: list[str]) -> Floats:
        # spellfix: ignore-next-line
        """Score each number or code within its class: spelled out, or as a word and a number."""
        words = [text.rstrip(string.digits).lower() for text in texts]
        digits = lengths(texts) - lengths(words)
        numbered = self._listed(self._lexicon.find(words)) + _DIGIT * digits
        numbered[lengths(words) <= 2] = -np.inf
        scores: Floats = np.maximum([*map(_spelled_out, texts)], numbered)
        return scores

    def _case(self, entry: Ints, shape: Ints) -> Floats:
        """Return ln P(capitals | word). An unlisted word's is in its class, that of names."""
        entries = self._lexicon.entries
        capital = (entries.capitalised[entry] / 100).clip(LEAST_FOR_CASE, 1 - LEAST_FOR_CASE)
        usual = np.log(np.where(shape == Shape.LOWER, 1 - capital, capital))
        is_odd = (shape > Shape.UPPER) & (entries.capitals[entry] <= 1)
        return np.where(is_odd, ODD_CASE, usual * self._lexicon.has(entry, Flag.KNOWN))


def _spelled_out(text: str) -> float:
    """Return ln P(text | its class), for a number or a piece of code."""
    letters = sum(map(str.isalpha, _USUAL_ENDING.sub("", text)))
    if text[0].isdigit():
        return _DIGIT * (len(text) - letters) + _LETTER_IN_NUMBER * letters
    return _LETTER_IN_CODE * len(text)
