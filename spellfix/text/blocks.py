"""Cut a document into blocks that can be checked apart: big enough for numpy, small in memory."""

import re
from collections.abc import Iterator

from spellfix.text.tokens import PARAGRAPH_BREAK

BLOCK_SIZE = 200_000

# The last place to cut, in order of preference. Only an overlong paragraph needs the later ones.
_CUTS = [re.compile(f"(?s:.*){cut}") for cut in (rf"(?<!\r){PARAGRAPH_BREAK}", r"[.!?]\s", r"\s")]


def blocks(text: str, size: int = BLOCK_SIZE) -> Iterator[tuple[int, str]]:
    """Runs of whole paragraphs, of at most `size` characters, each with its offset."""
    start = 0
    while len(text) - start > size:
        cuts = (cut.match(text, start, start + size) for cut in _CUTS)
        end = next((cut.end() for cut in cuts if cut), start + size)
        yield start, text[start:end]
        start = end
    if start < len(text):
        yield start, text[start:]
