"""A finding's place, given by the words beside it, so that it is known after its line moves."""

import re
import unicodedata
from typing import NamedTuple, Self

from rapidfuzz.distance import OSA

from spellfix.text.lazy import Text
from spellfix.text.positions import LINE_END

NEIGHBOURS = 4  # words on each side, as far as the line has them
LEAST_IN_COMMON = 3  # neighbours, for a place to be recognised in a line that was edited
_REACH, _LONGEST_WORD = 300, 30  # characters
_ALIKE = 0.6  # the share of letters that a word of three keeps when one is mended
_WORD = re.compile(r"\w++(?:'\w++)*+")
_WRITTEN = re.compile(r"([^«»]*+)«([^«»]*+)»([^«»]*+)")

Words = tuple[str, ...]


class Place(NamedTuple):
    """A finding's words and their neighbours. It is written as `We left «there» coats at home`."""

    words: Words
    before: Words
    after: Words

    @classmethod
    def of(cls, source: Text, start: int, end: int) -> Self:
        before = LINE_END.split(source[max(0, start - _REACH) : start])[-1]
        after = LINE_END.split(source[end : end + _REACH])[0]
        neighbours = _words(before)[-NEIGHBOURS:], _words(after)[:NEIGHBOURS]
        return cls(_words(source[start:end]), *neighbours)

    @classmethod
    def parse(cls, written: str) -> Self:
        if not (match := _WRITTEN.fullmatch(written)):
            raise ValueError(f"{written!r:.80} has no word in « »")
        before, words, after = (tuple(part.split()) for part in match.groups())
        return cls(words, before, after)

    def __str__(self) -> str:
        return " ".join([*self.before, f"«{' '.join(self.words)}»", *self.after])

    def resembles(self, other: Self) -> bool:
        """Say whether the two differ only in their line ends, or in how a neighbour is spelled.

        So a place survives when its paragraph is wrapped again, or a typo beside it is fixed.
        """
        pairs = [
            *zip(reversed(self.before), reversed(other.before), strict=False),
            *zip(self.after, other.after, strict=False),
        ]
        changed = [pair for pair in pairs if pair[0] != pair[1]]
        return (
            self.words == other.words
            and len(pairs) - len(changed) >= LEAST_IN_COMMON
            and all(OSA.normalized_similarity(*pair) >= _ALIKE for pair in changed)
        )


def _words(text: str) -> Words:
    plain = unicodedata.normalize("NFC", text).replace("’", "'")
    return tuple(word[:_LONGEST_WORD] for word in _WORD.findall(plain))
