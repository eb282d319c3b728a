"""Cut a document into blocks, which are large enough to suit numpy and still small in memory."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spellfix.text.lazy import Text
from spellfix.text.tokens import PARAGRAPH_BREAK

BLOCK_SIZE = 200_000
_GROWTH = 3  # Any longer, and blocks would cost much memory for little speed.
LONGEST_BLOCK = BLOCK_SIZE * _GROWTH
_OVERHEAD = 20  # Each text counts as this much longer, so that even empty ones fill a batch.

T = TypeVar("T")

# The last place to cut, in order of preference. Only an overlong paragraph needs the later ones.
_CUTS = [re.compile(f"(?s:.*){cut}") for cut in (rf"(?<!\r){PARAGRAPH_BREAK}", r"[.!?]\s", r"\s")]


def blocks(text: Text, size: int = BLOCK_SIZE, grow: bool = False) -> Iterator[tuple[int, str]]:
    """Yield runs of whole paragraphs, of at most `size` characters, each with its offset.

    With `grow`, those far from the end are a few times longer. Long blocks are cheaper for each
    word, but short ones at the end let workers finish together.
    """
    start = 0
    while start < len(text):
        block = text[start : start + (_grown(size, len(text) - start) if grow else size)]
        if start + len(block) < len(text):
            block = next((match[0] for cut in _CUTS if (match := cut.match(block))), block)
        yield start, block
        start += len(block)


def batches(
    items: Iterable[T], length: Callable[[T], int], total: int = sys.maxsize, size: int = BLOCK_SIZE
) -> Iterator[list[T]]:
    """Yield runs of short texts that together make about a block.

    The first has this `size`, so that results come soon, and the later ones grow. If the `total`
    of all the lengths is given, the last are short again, as the last blocks of a text are.
    """
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        if (filled := filled + length(item) + _OVERHEAD) >= size:
            yield batch
            total -= filled
            batch, filled, size = [], 0, min(2 * size, _grown(BLOCK_SIZE, total))
    if batch:
        yield batch


def _grown(size: int, left: int) -> int:
    return min(max(size, left // 4), size * _GROWTH)
