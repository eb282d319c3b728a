"""A file that is open in our own editor: typing, undo, and saving."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from spellfix import formats, office
from spellfix.editing.buffer import Change
from spellfix.editing.marked import UNTITLED, MarkedText, check_size
from spellfix.editing.marks import Mark, Marks, safe_fixes
from spellfix.errors import FileError
from spellfix.files.reading import TextFile, read_bytes
from spellfix.files.writing import create, overwrite
from spellfix.project.workspace import Options
from spellfix.text.edits import Edit
from spellfix.types import Kind

PAUSE = 2  # seconds without typing that end an undo step


@dataclass
class _Step:
    """One undo or redo step: the edits to make, and the marks to restore."""

    batches: list[list[Edit]]  # to apply last first
    marks: Marks


def read_for_editing(path: str) -> TextFile:
    """Read a file, or refuse one that is too large. A text file that does not exist is empty."""
    if not (os.path.exists(path) or office.is_named(path)):
        return TextFile(path, b"", "")
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileError(f"{path}: not a regular file")
    file = office.read(path)
    check_size(path, file.text)
    return file


class Document(MarkedText):
    """A file in the terminal editor: a marked text with an undo history and a way to save."""

    takes_typing = True

    def __init__(self, file: TextFile, options: Options) -> None:
        super().__init__(file.path, file.text, options, "" if file.path else formats.TEXT)
        self.file = file  # as last read or saved
        self.on_change: Callable[[Change], object] = lambda change: None
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._last_key = 0.0
        self.configure()

    @property
    def is_modified(self) -> bool:
        return self.text != self.file.text

    @property
    def name(self) -> str:
        return self.path or UNTITLED

    @property
    def format_name(self) -> str:
        return str(self.format)

    def where(self, offset: int) -> str:
        """Name the place of an offset for a person."""
        return f"line {self.buffer.location(offset)[0] + 1}"

    def why_unchangeable(self, mark: Mark) -> str:
        """Return why no suggestion can be written at a mark, or "" if one can."""
        if mark.note.finding.kind is Kind.FILENAME:
            return "To change this, rename the file."
        if mark.note.finding.kind is Kind.NAME:
            return "Other code may use this name, so rename it with a tool that knows the language."
        return "" if mark.start < mark.end else "This text is encoded, and cannot be changed here."

    def safe_marks(self) -> Iterator[Mark]:
        """Yield the marks whose best suggestion can be applied automatically."""
        safe = (mark for mark in self.marks if mark.note.finding.autofix)
        return (m for m in safe if not (self.is_premature(m) or self.why_unchangeable(m)))

    # Edits

    def type(self, start: int, end: int, text: str) -> Edit:
        """Type over a span. Keys pressed in a row are one undo step, until the next word starts."""
        edit = self.buffer.typed(start, end, text)
        is_key, now = len(text) + end - start == 1, time.monotonic()
        continues = is_key and self.typing_at in (start, end) and now - self._last_key < PAUSE
        starts_word = text.isalnum() and self.text[start - 1 : start].isspace()
        self.edit([edit], joins=continues and not starts_word)
        self.typing_at, self._last_key = (start + len(edit.text) if is_key else None), now
        return edit

    def edit(self, edits: Sequence[Edit], *, joins: bool = False) -> bool:
        """Make edits as one undo step, or join them to the last. Return whether any was made."""
        edits = [edit for edit in edits if self.text[edit.start : edit.end] != edit.text]
        if edits:
            if not (joins and self._undo):
                self._undo.append(_Step([], self._found))
            self._undo[-1].batches.append(self._apply(edits))
            self._redo.clear()
        return bool(edits)

    def replace_text(self, text: str) -> None:
        self.edit([Edit(0, len(self.text), text)])

    def fix_safely(self) -> int:
        """Apply every safe fix, and say how many there were."""
        self.edit(safe := safe_fixes(self.safe_marks()))
        return len(safe)

    def undo(self) -> int | None:
        """Undo one step. Return where the cursor belongs, or None if there was no step."""
        return self._take_step(self._undo, self._redo)

    def redo(self) -> int | None:
        return self._take_step(self._redo, self._undo)

    # The file

    def save(self, path: str | None = None, *, force: bool = False, codec: str = "") -> None:
        """Write the text to its file, or to `path`.

        With `force`, write over whatever is there. A new `codec` gets no byte order mark.
        """
        file = TextFile(self.file.path, b"", "", codec) if codec else self.file
        path = path or file.path
        if self.takes_typing and office.is_named(path):
            raise FileError(f"{path}: this is plain text, so it needs a name such as letter.txt")
        revised = self._revised(file)
        if not os.path.exists(path):
            create(path, revised.data)
        else:
            expected = self.file.data if path == file.path else b""
            overwrite(path, read_bytes(path) if force else expected, revised.data)
        self.path, self.file = path, replace(revised, path=path)

    def reload(self) -> None:
        """Load the file from disk again, as an edit that can be undone."""
        self.file = read_for_editing(self.file.path)
        self.replace_text(self.file.text)

    def _revised(self, file: TextFile) -> TextFile:
        """Return the file as it will be with the present text."""
        data = file.edited([Edit(0, len(file.text), self.text)])
        return replace(file, data=data, content=self.text)

    def _take_step(self, source: list[_Step], destination: list[_Step]) -> int | None:
        """Undo or redo the last step of `source`, and add its reverse to `destination`."""
        if not source:
            return None
        step = source.pop()
        destination.append(_Step([], self._found))
        destination[-1].batches += [self._apply(batch) for batch in reversed(step.batches)]
        self.show(step.marks)
        return destination[-1].batches[-1][0].end

    def _apply(self, edits: Sequence[Edit]) -> list[Edit]:
        change, inverse = self.apply(edits)
        self.on_change(change)
        return inverse
