"""Find the pattern of capitals in a typed word, and give a suggestion the same one."""

import re
from enum import IntEnum

# A name is cut at its capitals and at all but letters: `parseHTTPReply_v2`, `userIDs`.
WORD_IN_NAME = re.compile(r"[A-Z]{2,}+s(?![a-z])|[A-Z]?[a-zß-ɏ\u0300-\u036f]++|[A-Z]+(?![a-z])")


class Shape(IntEnum):
    """The pattern of capitals in a word."""

    LOWER = 0  # word
    TITLE = 1  # Word, I
    UPPER = 2  # WORD
    SLIPPED = 3  # `WOrd` or `wORD`: the shift key was late, or caps lock on
    MIXED = 4  # iPhone, APIs


def shape_of(word: str) -> Shape:
    if word == word.lower():
        return Shape.LOWER
    if word[1:] == word[1:].lower():
        return Shape.TITLE
    if word.isupper():
        return Shape.UPPER
    if len(word) > 2 and word[1].isupper() and word.isalpha():
        late_shift = word[0].isupper() and word[2:].islower()
        if late_shift or (word[0].islower() and word[1:].isupper()):
            return Shape.SLIPPED
    return Shape.MIXED


def match_case(typed: str, intended: str) -> str:
    """Return `intended`, given in its proper case, with the capitals that `typed` calls for."""
    shape = shape_of(typed)
    if shape is Shape.UPPER:
        return intended.upper()
    if shape is Shape.MIXED and _letters(typed.lower()) == _letters(intended.lower()):
        letters = iter(_letters(typed))  # Only spaces and apostrophes change.
        return "".join(next(letters) if c.isalpha() else c for c in intended)
    first_word = intended.partition(" ")[0]
    if (typed[0].isupper() or shape is Shape.SLIPPED) and first_word.islower():
        return intended[0].upper() + intended[1:]
    return intended


def _letters(phrase: str) -> list[str]:
    return [c for c in phrase if c.isalpha()]
