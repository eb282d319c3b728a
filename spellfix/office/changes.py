"""Find the letters in which a corrected text differs from the original."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from spellfix.text.edits import Edit

_TOKEN = re.compile(r"(?s)\w++|.")


def changes(old: str, new: str, offset: int = 0) -> Iterator[Edit]:
    """Yield the edits from one text to another, in order: for each changed word, the shortest."""
    for low, high, lines in _differences(old.splitlines(True), new.splitlines(True)):
        for first, last, words in _differences(*map(_TOKEN.findall, (old[low:high], lines))):
            start, end = low + first, low + last
            head = Prefix.similarity(old[start:end], words)
            tail = Postfix.similarity(old[start + head : end], words[head:])
            yield Edit(offset + start + head, offset + end - tail, words[head : len(words) - tail])


def _differences(old: list[str], new: list[str]) -> Iterator[Edit]:
    """Compare two texts that are cut into pieces. Yield an edit for each run of changed pieces."""
    edges = [0, *accumulate(map(len, old))]
    # With a hint that they are alike, two long texts are compared in nearly linear time.
    steps = Levenshtein.opcodes(old, new, score_hint=1)
    for is_same, group in groupby(steps, lambda step: step.tag == "equal"):
        if not is_same:
            stretch = list(group)
            first, last = stretch[0], stretch[-1]
            text = "".join(new[first.dest_start : last.dest_end])
            yield Edit(edges[first.src_start], edges[last.src_end], text)
