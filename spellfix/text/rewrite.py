"""Span edits: the one way that text changes, and the way back to the untouched source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Rewrite:
    """A source with edits applied, which must be in order and must not overlap."""

    def __init__(self, source: str, edits: Iterable[Edit]) -> None:
        self._edits = [Edit(0, 0, ""), *edits]
        self._starts: list[int] = []  # of each replacement, in the new text
        self._ends: list[int] = []
        pieces: list[str] = []
        read = written = 0
        for start, end, text in self._edits:
            pieces += source[read:start], text
            self._starts.append(written + start - read)
            read, written = end, self._starts[-1] + len(text)
            self._ends.append(written)
        self.text = "".join(pieces) + source[read:]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The shortest span of the source that gave this non-empty span of the new text."""
        first = bisect_right(self._starts, start) - 1
        last = bisect_left(self._starts, end) - 1
        past = start - self._ends[first]
        return (
            self._edits[first].end + past if past >= 0 else self._edits[first].start,
            self._edits[last].end + max(0, end - self._ends[last]),
        )
