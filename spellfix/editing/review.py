"""Go through a document's findings one by one. Every decision can be taken back."""

from collections.abc import Callable
from pathlib import Path

from spellfix.editing.document import Document
from spellfix.editing.marks import Mark
from spellfix.project.wordlists import add_words, remove_words
from spellfix.text.casing import Shape, match_case, shape_of
from spellfix.text.edits import Edit
from spellfix.types import Kind

Undo = Callable[[], object]


def is_learnable(mark: Mark) -> bool:
    """A listed word is never doubted again, so listing "there" would do harm."""
    return mark.note.finding.kind in (Kind.NONWORD, Kind.JOIN, Kind.CASE, Kind.DIALECT)


class Review:
    """The document must change only through the review, for as long as that lasts."""

    def __init__(self, document: Document, start: int = 0) -> None:
        self.document = document
        self._at = start  # The current mark is the first from here on.
        self._settled = 0  # findings that are gone
        self._history: list[tuple[int, int, Undo]] = []

    @property
    def current(self) -> Mark | None:
        marks = self.document.marks
        n = marks.count_before(self._at)
        return marks.nth(n) if n < len(marks) else None

    @property
    def progress(self) -> tuple[int, int]:
        """As in "3 of 17"."""
        marks = self.document.marks
        return self._settled + marks.count_before(self._at) + 1, self._settled + len(marks)

    def skip(self, mark: Mark) -> None:
        self._decide(mark.end, lambda: lambda: None)

    def back(self) -> None:
        if before := self.document.marks.count_before(self._at):
            self._decide(self.document.marks.nth(before - 1).start, lambda: lambda: None)

    def replace(self, mark: Mark, text: str, *, everywhere: bool = False) -> None:
        """Everywhere means at each finding of the same word, in that one's own case."""
        word, edits = mark.note.word, []
        for other in self.document.marks if everywhere else [mark]:
            if other.note.word.lower() == word.lower():
                edits.append(Edit(other.start, other.end, _recased(text, word, other.note.word)))
        shift = sum(len(e.text) - (e.end - e.start) for e in edits if e.start <= mark.start)
        self._decide(mark.end + shift, lambda: self._undoable(self.document.edit(edits)))

    def fix_safely(self) -> int:
        """The review then starts again from the top, with what is left."""
        settled = self._settled
        self._decide(0, lambda: self._undoable(self.document.fix_safely()))
        return self._settled - settled

    def ignore(self, mark: Mark) -> None:
        def act() -> Undo:
            self.document.ignore(mark.note.word)
            return lambda: self.document.ignore(mark.note.word, False)

        self._decide(mark.end, act)

    def learn(self, mark: Mark, *, personal: bool) -> Path:
        """Add the word to a list, and return that list's path."""
        document, word = self.document, mark.note.word
        path = document.word_list(personal=personal)

        def act() -> Undo:
            added, marks = add_words(path, [word]), document.marks
            document.configure()
            document.show(marks.where(lambda note: note.word != word))

            def undo() -> None:
                remove_words(path, added)
                document.configure()
                document.show(marks)

            return undo

        self._decide(mark.end, act)
        return path

    def undo(self) -> bool:
        if not self._history:
            return False
        at, settled, undo = self._history[-1]
        undo()
        self._at, self._settled = at, settled
        self._history.pop()
        return True

    def _decide(self, next_from: int, act: Callable[[], Undo]) -> None:
        count = len(self.document.marks)
        self._history.append((self._at, self._settled, act()))
        self._at, self._settled = next_from, self._settled + count - len(self.document.marks)

    def _undoable(self, changed: int) -> Undo:
        return self.document.undo if changed else lambda: None


def _recased(fix: str, word: str, other: str) -> str:
    """The fix that was given for `word`, as it should be for `other`."""
    if word == other or not fix:
        return fix
    if shape_of(word) is not Shape.LOWER and match_case(word, fix.lower()) == fix:
        fix = fix.lower()
    return match_case(other, fix)
