"""Find the sentence around a word, to show with its finding."""

import re

REACH = 200  # characters on each side of the word; a longer sentence is cut between two words

_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Fig No cf vs e.g i.e".split()
_END = re.compile(
    r"[.!?…](?<!\b[A-Z]\.)"
    + "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS)
    + r"""["'”’)\]]{0,3}+(?P<gap>\s++)(?![a-z\d])"""
)
_SPACE = re.compile(r"\s")


def sentence_around(text: str, start: int, end: int, paragraph: tuple[int, int]) -> tuple[int, int]:
    """Return the span of the sentence that holds a span of a paragraph."""
    low, high = max(paragraph[0], start - REACH), min(paragraph[1], end + REACH)
    if low > paragraph[0] and (space := _SPACE.search(text, low, start)):
        low = space.end()
    if high < paragraph[1]:
        high = max(end, text.rfind(" ", end, high))
    for stop in _END.finditer(text, low, high):
        if stop.end() <= start:
            low = stop.end()
        elif stop.start("gap") >= end:
            high = stop.start("gap")
            break
    return start - len(text[low:start].lstrip()), end + len(text[end:high].rstrip())
