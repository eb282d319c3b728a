"""Go through a document's findings one by one. Every decision can be undone.

A fix changes the context of the words around it, so the next check may find new errors anywhere,
even behind the reviewer. The review therefore remembers which findings have been answered, and
goes round the document until none is left.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spellfix.arrays import Ints
from spellfix.editing.document import Document
from spellfix.editing.marks import Mark, Note, safe_fixes
from spellfix.project.wordlists import add_words, remove_words
from spellfix.text.casing import Shape, match_case, shape_of
from spellfix.text.edits import Edit, mover
from spellfix.types import Kind

Undo = Callable[[], object]

_LEARNABLE = Kind.NONWORD, Kind.JOIN, Kind.CASE, Kind.DIALECT, Kind.NAME, Kind.FILENAME


def is_learnable(mark: Mark) -> bool:
    """Return whether the word may go in a word list. Listing "there" would hide real errors."""
    return mark.note.finding.kind in _LEARNABLE


class _Key(NamedTuple):
    """What identifies a finding from one check to the next: its place and its word."""

    start: int
    word: str


@dataclass(frozen=True)
class _State:
    """Where a review stands. An undo restores an earlier one."""

    position: int = 0  # The search for the current finding starts at this offset.
    chosen: Mark | None = None  # It starts at this mark instead, if the reviewer moved to one.
    answered: int = 0  # how many findings have been dealt with
    skipped: tuple[_Key, ...] = ()  # oldest first
    replaced: tuple[_Key, ...] = ()  # so that "then" → "than" → "then" comes to an end


class Review:
    """One pass over the findings. While it lasts, the text must change only through it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._state = _State()
        self._history: list[tuple[_State, Undo]] = []

    @property
    def current(self) -> Mark | None:
        """The next unanswered finding, if there is one."""
        left = self._unanswered()
        return self.document.marks.nth(left[self._turn(left)]) if len(left) else None

    @property
    def is_finished(self) -> bool:
        """Whether all findings are answered, and the last fix has been checked for new ones."""
        return self.document.is_up_to_date and not self.current

    @property
    def progress(self) -> tuple[int, int]:
        """The current finding's number and the total, as in "3 of 17"."""
        left, answered = self._unanswered(), self._state.answered
        return answered + 1 + self._turn(left), answered + len(left)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def skipped(self) -> list[Mark]:
        """The findings that were skipped and are still there, in the order of skipping."""
        return [*map(self.document.marks.nth, self._numbers(self._state.skipped))]

    def skip(self, mark: Mark) -> None:
        self._decide(position=mark.end, skipped=(*self._state.skipped, _key(mark)))

    def go_to(self, mark: Mark) -> None:
        """Make a finding the current one, even if it was skipped. This is no decision to undo."""
        state, key = self._state, _key(mark)
        self._state = _State(
            mark.start,
            mark,
            state.answered - (key in (*state.skipped, *state.replaced)),
            tuple(other for other in state.skipped if other != key),
            tuple(other for other in state.replaced if other != key),
        )

    def back(self) -> None:
        """Offer again the finding that was last skipped."""
        if skipped := self.skipped:
            self._decide(position=skipped[-1].start, skipped=tuple(map(_key, skipped[:-1])))

    def replace(self, mark: Mark, text: str, *, everywhere: bool = False) -> None:
        """Replace a mark or, with `everywhere`, each mark of its word in prose, in its own case."""
        document, word = self.document, mark.note.word
        same = [
            other
            for other in (document.marks if everywhere else [mark])
            if other.note.word.lower() == word.lower()
            and (other.note.is_prose or other == mark)
            and not document.why_unchangeable(other)
        ]
        edits = [Edit(m.start, m.end, _recased(text, word, m.note.word)) for m in same]
        self._edit(same, edits, mark.end)

    def fix_safely(self) -> int:
        """Apply every safe fix, and return how many there were. The review resumes at the top."""
        marks = list(self.document.safe_marks())
        self._edit(marks, safe_fixes(marks), 0)
        return len(marks)

    def ignore(self, mark: Mark) -> None:
        def act() -> Undo:
            self.document.ignore(mark.note.word)
            return lambda: self.document.ignore(mark.note.word, False)

        self._decide(act, position=mark.end)

    def learn(self, mark: Mark, *, personal: bool) -> Path:
        """Add the word to a word list, and return that list's path."""
        path, word = self.document.word_list(personal=personal), mark.note.word

        def add() -> Undo:
            return partial(remove_words, path, add_words(path, [word]))

        self._record(mark, add, lambda note: note.word != word)
        return path

    def accept(self, mark: Mark) -> Path:
        """Add this one finding to the project's baseline, and return the baseline's path."""
        policy, place = self.document.policy, self.document.place(mark)

        def add() -> Undo:
            policy.accept(place)
            return partial(policy.retract, place)

        self._record(mark, add, lambda note: note is not mark.note)
        return policy.baseline.path

    def undo(self) -> bool:
        """Undo the last decision. Return False if there was none."""
        if not self._history:
            return False
        state, undo = self._history[-1]
        undo()
        self._state = state
        self._history.pop()
        return True

    def _record(self, mark: Mark, add: Callable[[], Undo], stays: Callable[[Note], bool]) -> None:
        """Write a decision to a file of the settings, and drop its marks before the next check."""
        document, marks = self.document, self.document.marks

        def act() -> Undo:
            remove = add()
            document.configure()
            document.show(marks.where(stays))

            def undo() -> None:
                remove()
                document.configure()
                document.show(marks)

            return undo

        self._decide(act, position=mark.end)

    def _edit(self, marks: Sequence[Mark], edits: Sequence[Edit], position: int) -> None:
        """Replace these marks, and move the remembered offsets to fit the new text."""
        moved = mover(edits)
        skipped, replaced = (
            tuple(_Key(moved(start), word) for start, word in keys)
            for keys in (self._state.skipped, (*self._state.replaced, *map(_key, marks)))
        )
        self._decide(
            lambda: self.document.undo if self.document.edit(edits) else _nothing,
            position=moved(position),
            skipped=skipped,
            replaced=replaced,
        )

    def _decide(self, act: Callable[[], Undo] = lambda: _nothing, **changes: Any) -> None:
        """Run an action, which returns how to undo it, and make these changes to the state."""
        before = len(self._unanswered())
        self._history.append((self._state, act()))
        self._state = replace(self._state, chosen=None, **changes)
        answered = self._state.answered + before - len(self._unanswered())
        self._state = replace(self._state, answered=answered)

    def _unanswered(self) -> Ints:
        """Return the numbers of the marks that were neither skipped nor replaced."""
        answered = self._numbers((*self._state.skipped, *self._state.replaced))
        return np.delete(np.arange(len(self.document.marks)), answered)

    def _turn(self, numbers: Ints) -> int:
        """Return which of these marks comes next. After the last in the text comes the first."""
        marks, state = self.document.marks, self._state
        first = marks.index(state.chosen) if state.chosen else marks.count_before(state.position)
        return int(numbers.searchsorted(first)) % max(1, len(numbers))

    def _numbers(self, keys: Sequence[_Key]) -> list[int]:
        """Return the number of the mark that has each key, if there still is one."""
        marks = self.document.marks
        rows = np.flatnonzero(np.isin(marks.start, [key.start for key in keys])).tolist()
        numbers = {_key(marks.nth(row)): row for row in rows}
        return [numbers[key] for key in keys if key in numbers]


def _key(mark: Mark) -> _Key:
    return _Key(mark.start, mark.note.word)


def _nothing() -> None:
    pass


def _recased(fix: str, word: str, other: str) -> str:
    """Return the fix that was given for `word`, in the case that suits `other`."""
    if word == other or not fix:
        return fix
    if shape_of(word) is not Shape.LOWER and match_case(word, fix.lower()) == fix:
        fix = fix.lower()
    return match_case(other, fix)
