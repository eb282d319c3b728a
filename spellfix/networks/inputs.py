"""Tokens as the networks see them: a word of their vocabulary, and a few traits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from spellfix.arrays import Bools, Columns, Ints
from spellfix.lm.vocabulary import Vocabulary
from spellfix.memo import memoized
from spellfix.text.casing import Shape

ENDING_SIZES = 3, 2  # letters
# A token's traits are its `Shape` plus each of these that holds.
STARTS_WITH_VOWEL, REPEATS_LAST_WORD = len(Shape), 2 * len(Shape)
TRAITS = 4 * len(Shape)
_VOWELS = tuple("aeiouAEIOU")


def ending_class(word: str, size: int) -> str:
    return f"<-{word[-size:]}>"


def starts_with_vowel(words: Sequence[str]) -> Bools:
    """The networks need this to choose between "a" and "an" before a word that they lack."""
    return np.fromiter(map(str.startswith, words, repeat(_VOWELS)), bool, len(words))


class NetworkVocabulary(Vocabulary):
    """An unknown word in lower case is read as its ending, which hints at its part of speech."""

    def encode(self, words: Sequence[str]) -> Ints:
        return self._encoded(words)

    @cached_property
    def _encoded(self) -> Callable[[Sequence[str]], Ints]:
        return memoized(self._encode, np.int64)

    def _encode(self, words: Sequence[str]) -> Ints:
        ids = super().encode(words)
        if rows := (ids == self.unknown).nonzero()[0].tolist():
            ids[rows] = self.endings([words[row] for row in rows])
        return ids

    def endings(self, words: Sequence[str]) -> Ints:
        """Return the class of each word's longest ending that has one, or else `unknown`."""
        ids = np.full(len(words), self.unknown)
        for size in sorted(ENDING_SIZES):
            found = self.find([ending_class(word, size) for word in words])
            ids[found >= 0] = found[found >= 0]
        return ids

    def knows(self, ids: Ints) -> Bools:
        known: Bools = super().knows(ids) & ~self._is_ending[ids]
        return known

    @cached_property
    def _is_ending(self) -> Bools:
        is_ending = np.zeros(len(self), bool)
        is_ending[self.starting_with("<-")] = True
        return is_ending


@dataclass(frozen=True)
class Inputs(Columns):
    """A row for each token. The first and the last are paragraph boundaries."""

    words: Ints
    traits: Ints
    paragraph: Ints  # Context never crosses from one number to another. A boundary has -1.

    @classmethod
    def of(
        cls,
        vocabulary: NetworkVocabulary,
        forms: Sequence[str],
        form: Ints,
        shape: Ints,
        non_words: Sequence[int] = (),
    ) -> "Inputs":
        """`form[token]` and `non_words` are indexes into `forms`, and `shape[token]` is a `Shape`.

        The vocabulary ignores case, so it would take the non-word `hs` for the known word `HS`.
        """
        ids = vocabulary.encode(forms)
        if non_words:
            ids[non_words] = vocabulary.endings([forms[each] for each in non_words])
        return cls.of_words(vocabulary, ids[form], shape, starts_with_vowel(forms)[form])

    @classmethod
    def of_words(
        cls, vocabulary: NetworkVocabulary, words: Ints, shape: Ints, has_vowel: Bools
    ) -> "Inputs":
        traits = shape + STARTS_WITH_VOWEL * has_vowel
        traits[1:] += REPEATS_LAST_WORD * (words[1:] == words[:-1])
        is_boundary = words == vocabulary.boundary
        return cls(words, traits, np.where(is_boundary, -1, is_boundary.cumsum()))

    @property
    def starts_with_vowel(self) -> Bools:
        return self.traits % REPEATS_LAST_WORD >= STARTS_WITH_VOWEL
