"""An open document. Checks run elsewhere, and their reports are moved to fit the text as it is."""

import os
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spellfix import formats
from spellfix.editing.buffer import Buffer, Change
from spellfix.editing.marks import Mark, Marks
from spellfix.editing.proofreader import Report, Request
from spellfix.errors import FileError
from spellfix.files.reading import TextFile, read_bytes
from spellfix.files.writing import create, overwrite
from spellfix.project.workspace import Options, Workspace, folder_of
from spellfix.text.edits import Edit
from spellfix.text.positions import LINE_END
from spellfix.types import Kind

LARGEST_DOCUMENT, LONGEST_LINE = 5_000_000, 50_000  # bytes, and characters
PAUSE = 2  # seconds without typing that end an undo step
IN_CONTEXT = Kind.REALWORD, Kind.APOSTROPHE, Kind.SPLIT, Kind.DOUBLED

_REST_OF_WORD = re.compile(r"[\w'’]*")
_NEXT_WORD = re.compile(r" ?[\w'’]*")


@dataclass
class _Step:
    """What takes the document back, or forward again."""

    batches: list[list[Edit]]  # to apply last first
    marks: Marks


def read_for_editing(path: str) -> TextFile:
    """A file that does not exist yet is empty."""
    if not os.path.exists(path):
        return TextFile(path, b"", "")
    if not os.path.isfile(path):
        raise FileError(f"{path}: not a regular file")
    check_size(file := TextFile.read(path))
    return file


def check_size(file: TextFile) -> None:
    advice = "so too large to edit; use `spellfix check` or `spellfix fix`"
    if len(file.data) > LARGEST_DOCUMENT:
        raise FileError(f"{file.path}: over {LARGEST_DOCUMENT // 10**6} MB, {advice}")
    if max(map(len, LINE_END.split(file.text))) > LONGEST_LINE:
        raise FileError(f"{file.path}: has a line of over {LONGEST_LINE:,} characters, {advice}")


class Document:
    def __init__(self, file: TextFile, options: Options) -> None:
        self.file = file  # as last read or saved
        self.buffer = Buffer(file.text)
        self.marks = Marks.of([])
        self.is_checked = False  # whether the marks cover the whole text
        self.typing_at: int | None = None  # just after the last key, until the cursor moves
        self.on_change: Callable[[Change], object] = lambda change: None
        self._options = options
        self.ignored: set[str] = set()  # lower case
        self._found = self.marks  # including those that are ignored
        self._log: list[Sequence[Edit]] = []  # [revision] the edits that ended it
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._last_key = 0.0
        self.configure()

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def revision(self) -> int:
        return len(self._log)

    @property
    def is_modified(self) -> bool:
        return self.text != self.file.text

    def configure(self) -> None:
        """Read the settings and word lists again."""
        path, self.workspace = Path(self.file.path), Workspace(self._options)
        self.format = self.workspace.format(path, self.text) or formats.TEXT
        self.checker = self.workspace.checker(folder_of(path))
        self._log.append([])  # What was checked with the old ones is now out of date.
        self._configured = self.revision

    # Findings

    def request(self, focus: int = 0) -> Request:
        return Request(self.revision, self.text, self.format, self.checker, focus)

    def accept(self, report: Report) -> None:
        if report.revision >= self._configured:
            marks = report.marks
            for edits in filter(None, self._log[report.revision :]):
                marks = marks.after_edits(edits)
            self.is_checked |= report.complete
            self.show(marks)

    def show(self, marks: Marks) -> None:
        self._found = marks
        self.marks = marks.where(lambda note: note.word.lower() not in self.ignored)

    def visible_marks(self, start: int, end: int) -> list[Mark]:
        """Not the word being typed, nor one whose verdict waits on that word."""

        def is_premature(mark: Mark, at: int) -> bool:
            rest = _NEXT_WORD if mark.note.finding.kind in IN_CONTEXT else _REST_OF_WORD
            return mark.start <= at <= mark.end or bool(rest.fullmatch(self.text, mark.end, at))

        marks, at = self.marks.touching(start, end), self.typing_at
        return marks if at is None else [mark for mark in marks if not is_premature(mark, at)]

    def mark_at(self, offset: int) -> Mark | None:
        """The one at the cursor or, while typing, the last one shortly before it."""
        reach = 0 if self.typing_at is None else min(self.buffer.location(offset)[1], 80)
        return next(reversed(self.visible_marks(offset - reach, offset)), None)

    def ignore(self, word: str, ignored: bool = True) -> None:
        """Everywhere, until the editor is closed."""
        (self.ignored.add if ignored else self.ignored.discard)(word.lower())
        self.show(self._found)

    # Edits

    def type(self, start: int, end: int, text: str) -> Edit:
        """Keys pressed in a row are one undo step, up to the start of the next word."""
        edit = self.buffer.typed(start, end, text)
        is_key, now = len(text) + end - start == 1, time.monotonic()
        goes_on = is_key and self.typing_at in (start, end) and now - self._last_key < PAUSE
        starts_word = text.isalnum() and self.text[start - 1 : start].isspace()
        self.edit([edit], joins=goes_on and not starts_word)
        self.typing_at, self._last_key = (start + len(edit.text) if is_key else None), now
        return edit

    def edit(self, edits: Sequence[Edit], *, joins: bool = False) -> bool:
        """As one undo step. Returns whether anything changed."""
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
        safe = [m for m in self.visible_marks(0, len(self.text)) if m.note.finding.autofix]
        self.edit([Edit(m.start, m.end, m.note.finding.suggestions[0].text) for m in safe])
        return len(safe)

    def undo(self) -> int | None:
        """Returns where the cursor belongs, or None if there is nothing to undo."""
        return self._travel(self._undo, self._redo)

    def redo(self) -> int | None:
        return self._travel(self._redo, self._undo)

    # The file

    def save(self, path: str | None = None, *, force: bool = False, codec: str = "") -> None:
        """With `force`, write over whatever is there. A new `codec` has no byte order mark."""
        file = TextFile(self.file.path, b"", "", codec) if codec else self.file
        path = path or file.path
        data = file.edited([Edit(0, len(file.text), self.text)])
        if not os.path.exists(path):
            create(path, data)
        else:
            expected = self.file.data if path == file.path else b""
            overwrite(path, read_bytes(path) if force else expected, data)
        self.file = replace(file, path=path, data=data, text=self.text)

    def reload(self) -> None:
        """Take what is on disk, as an edit that can be undone."""
        self.file = read_for_editing(self.file.path)
        self.replace_text(self.file.text)

    def _travel(self, source: list[_Step], destination: list[_Step]) -> int | None:
        if not source:
            return None
        step = source.pop()
        destination.append(_Step([], self._found))
        destination[-1].batches += [self._apply(batch) for batch in reversed(step.batches)]
        self.show(step.marks)
        return destination[-1].batches[-1][0].end

    def _apply(self, edits: Sequence[Edit]) -> list[Edit]:
        change, inverse = self.buffer.apply(edits)
        self._log.append(edits)
        self._found, self.marks = self._found.after_edits(edits), self.marks.after_edits(edits)
        self.typing_at = None
        self.on_change(change)
        return inverse
