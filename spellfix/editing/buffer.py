"""The exact text of an open document, with its lines, which end only at LF, CRLF or CR."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spellfix.arrays import Ints
from spellfix.text.edits import Edit, apply
from spellfix.text.positions import LINE_END

Location = tuple[int, int]  # row and column, from 0


class Change(NamedTuple):
    """A change for a view to copy: what stood from `start` to `end` is now `text`."""

    start: Location
    end: Location
    text: str


class Buffer:
    """A text with the offset of each line, to convert between offsets and locations."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = np.concatenate([[0], _line_starts(text)])  # [row]

    def offset(self, location: Location) -> int:
        """Return a location's offset. One past the end of its line or the text is at that end."""
        if location[0] >= len(self._starts):
            return len(self.text)
        start, end = self.line_span(location[0])
        return min(start + location[1], end)

    def location(self, offset: int) -> Location:
        row = int(self._starts.searchsorted(offset, "right")) - 1
        return row, offset - int(self._starts[row])

    def line_span(self, row: int) -> tuple[int, int]:
        """Return the offsets of a line, without its line ending."""
        start = int(self._starts[row])
        if row + 1 == len(self._starts):
            return start, len(self.text)
        end = int(self._starts[row + 1])
        return start, end - 1 - self.text.endswith("\r\n", start, end)

    def typed(self, start: int, end: int, text: str) -> Edit:
        """Return the edit for typed text. New lines copy the ending of the line they split."""
        row = min(self.location(start)[0], len(self._starts) - 2)
        found = LINE_END.match(self.text, self.line_span(row)[1]) if row >= 0 else None
        text = LINE_END.sub(found[0] if found else "\n", text)
        # A CR that came to stand before an LF would make two line ends into one.
        before, after = self.text[max(0, start - 1) : start], self.text[end : end + 1]
        if after == "\n" and (text or before).endswith("\r"):
            end, text = end + 1, text + "\r\n"
        if before == "\r" and text.startswith("\n"):
            text = "\r" + text
        return Edit(start, end, text)

    def widened(self, edit: Edit) -> Edit:
        """Return the same edit, widened to cover both halves of any CRLF that it forms."""
        start, end, text = edit
        before, after = self.text[max(0, start - 1) : start], self.text[end : end + 1]
        if before == "\r" and (text or after).startswith("\n"):
            start, text = start - 1, "\r" + text
        if after == "\n" and text.endswith("\r"):
            end, text = end + 1, text + "\n"
        return Edit(start, end, text)

    def apply(self, edits: Sequence[Edit]) -> tuple[Change, list[Edit]]:
        """Make these edits, given in order. Return the whole change, and edits to undo it."""
        start, end, shift, inverse = edits[0].start, edits[-1].end, 0, []
        for edit in edits:
            old = self.text[edit.start : edit.end]
            inverse.append(Edit(edit.start + shift, edit.start + shift + len(edit.text), old))
            shift += len(edit.text) - len(old)
        span = self.location(start), self.location(end)
        self.text = apply(self.text, edits)
        new = self.text[start : end + shift]
        before, after = self._starts[: span[0][0] + 1], self._starts[span[1][0] + 1 :]
        self._starts = np.concatenate([before, start + _line_starts(new), after + shift])
        return Change(*span, new), inverse


def _line_starts(text: str) -> Ints:
    return np.fromiter((match.end() for match in LINE_END.finditer(text)), np.int64)
