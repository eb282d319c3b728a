"""Findings that keep their places while the text changes around them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Array, Columns, Ints, lengths, offsets
from spellfix.text.edits import Edit
from spellfix.types import Finding


@dataclass(frozen=True)
class Note:
    """What a mark says: the finding, and the scores that explain it."""

    finding: Finding  # Its own offsets may be out of date.
    word: str  # its text, less any markup
    offers: tuple[str, ...]  # [suggestion] its text, less any markup
    scores: tuple[tuple[float, float], ...]  # [suggestion] channel, language model
    is_prose: bool = True  # It is in no name, string or data that a program may depend on.


class Mark(NamedTuple):
    """A finding at its present place in the text."""

    start: int
    end: int
    note: Note


@dataclass(frozen=True)
class Marks(Columns):
    """A document's marks, in text order. They are immutable, so an undo step can keep them."""

    start: Ints
    end: Ints
    note: Array

    @classmethod
    def of(cls, notes: Iterable[Note]) -> Self:
        held = np.fromiter(notes, object)
        spans = np.array([(n.finding.start, n.finding.end) for n in held], np.int64).reshape(-1, 2)
        return cls(spans[:, 0], spans[:, 1], held)

    def __iter__(self) -> Iterator[Mark]:
        return map(Mark, self.start.tolist(), self.end.tolist(), self.note)

    def after_edits(self, edits: Sequence[Edit]) -> "Marks":
        """Return the marks at their new places, without those whose word an edit touched."""
        starts, ends = np.array([edit[:2] for edit in edits]).T
        shifts = offsets(lengths(edit.text for edit in edits) - (ends - starts))
        earlier = ends.searchsorted(self.start)
        untouched = earlier == starts.searchsorted(self.end, "right")
        return Marks(self.start + shifts[earlier], self.end + shifts[earlier], self.note)[untouched]

    def where(self, wanted: Callable[[Note], bool]) -> "Marks":
        return self[np.fromiter(map(wanted, self.note), bool)]

    def touching(self, start: int, end: int) -> list[Mark]:
        """Return the marks that overlap a span, or meet one of its ends."""
        return [*map(self.nth, range(self.end.searchsorted(start), self.count_before(end + 1)))]

    def count_before(self, offset: int) -> int:
        """Return how many marks start before this offset."""
        return int(self.start.searchsorted(offset))

    def index(self, mark: Mark) -> int:
        """Return a mark's number, from 0. Several with empty spans may have the same start."""
        rows = range(self.count_before(mark.start), self.count_before(mark.start + 1))
        return next((row for row in rows if self.note[row].word == mark.note.word), rows.start)

    def nth(self, n: int) -> Mark:
        return Mark(int(self.start[n]), int(self.end[n]), self.note[n])


def safe_fixes(marks: Iterable[Mark]) -> list[Edit]:
    """Return the edit for each mark whose fix is automatic."""
    safe = (mark for mark in marks if mark.note.finding.autofix)
    return [Edit(mark.start, mark.end, mark.note.finding.suggestions[0].text) for mark in safe]
