"""A few words on what a word means, to help a writer choose between suggestions.

The file has an array for each first letter: compressed lines, each a word, a tab and its meaning.
`spellfix/train/meanings.py` builds it.
"""

import lzma
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy as np

from spellfix import store

KIND = "meanings"
FILE_NAME = "meanings.bin"


def meaning(word: str) -> str:
    # spellfix: ignore-next-line
    """Return a word's meaning, or "" if none is known. A name's differs from the plain word's."""
    word = word.replace("’", "'")
    forms = word, word[:1].lower() + word[1:], word.lower(), word.capitalize()
    if listed := next(filter(None, map(_starting_with(_initial(word)).get, forms)), None):
        return listed
    if word.endswith("'s"):
        return f"belonging to {word[:-2]}, or “{word[:-2]} is”"
    return f"belonging to {word[:-1]}" if word.endswith("s'") else ""


def arrays(meanings: Mapping[str, str]) -> store.Arrays:
    """Return these words' meanings in the form in which they are stored."""
    lines = defaultdict[str, list[str]](list)
    for word in sorted(meanings):
        lines[_initial(word)].append(f"{word}\t{meanings[word]}")
    return {
        initial: np.frombuffer(lzma.compress(store.pack(lines[initial]).tobytes()), np.uint8)
        for initial in sorted(lines)
    }


@cache
def _starting_with(initial: str) -> dict[str, str]:
    stored = store.load(store.SHIPPED / FILE_NAME, KIND).get(initial)
    lines = [] if stored is None else lzma.decompress(stored.tobytes()).decode().split("\n")
    return dict(line.split("\t") for line in lines)


def _initial(word: str) -> str:
    return word[:1].lower()
