"""Search a text for what may be names in a program, and for the words that they are made of."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterable

from spellfix.text.blocks import blocks
from spellfix.text.casing import WORD_IN_NAME
from spellfix.text.lazy import Text

_IN_WORDS = re.sub(rb"[^A-Za-z]", b" ", bytes(range(256)))
_IN_NAMES = re.sub(rb"\W", b" ", bytes(range(256)))
_REST_OF_NAME = re.compile(r"[A-Z_](?:(?<=[a-z][A-Z])|(?<=[A-Za-z]_)[A-Za-z])\w*+", re.ASCII)
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_"
_LONGEST_FIRST_WORD = 60  # characters


def compound_names(text: Text) -> dict[str, list[int]]:
    """Map each name of several words, like `maxSize`, to its offsets."""
    found = defaultdict(list)
    for offset, block in blocks(text):
        for rest in _REST_OF_NAME.finditer(block):
            before = block[max(0, rest.start() - _LONGEST_FIRST_WORD) : rest.start()]
            first = before[len(before.rstrip(_NAME_CHARACTERS)) :]
            found[first + rest[0]].append(offset + rest.start() - len(first))
    return dict(found)


def count_names(text: Text) -> Counter[str]:
    """Count each run of letters, digits and underscores."""
    return Counter(name for _, block in blocks(text) for name in _split(block, _IN_NAMES))


def words_in(code: Iterable[str]) -> set[str]:
    """Return each run of letters in lower case, both whole and cut at its capitals."""
    runs = " ".join({run for part in code for run in _split(part, _IN_WORDS)})
    return set(" ".join([runs, *WORD_IN_NAME.findall(runs)]).lower().split())


def _split(text: str, kept: bytes) -> list[str]:
    """Return the runs of the characters that a table keeps. A regular expression is far slower."""
    return text.encode("ascii", "replace").translate(kept).decode().split()
