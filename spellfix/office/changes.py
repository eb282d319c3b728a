"""Find the letters in which a corrected text differs from the original."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from spellfix.text.edits import Edit

_TOKEN = re.compile(r"(?s)\w++|.")


def changes(old: str, new: str, offset: int = 0) -> Iterator[Edit]:
    """Yield the edits from one text to another, in order: for each changed word, the shortest."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    edges = [0, *accumulate(map(len, before))]
    # With a hint that they are alike, two long texts are compared in nearly linear time.
    steps = Levenshtein.opcodes(before, after, score_hint=1)
    for is_same, group in groupby(steps, lambda step: step.tag == "equal"):
        if not is_same:
            stretch = list(group)
            start, end = edges[stretch[0].src_start], edges[stretch[-1].src_end]
            text = "".join(after[stretch[0].dest_start : stretch[-1].dest_end])
            head = Prefix.similarity(old[start:end], text)
            tail = Postfix.similarity(old[start + head : end], text[head:])
            yield Edit(offset + start + head, offset + end - tail, text[head : len(text) - tail])
