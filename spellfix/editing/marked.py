"""A text with its findings. Checks run elsewhere, and their reports are moved to fit it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from spellfix import formats
from spellfix.editing.buffer import Buffer, Change
from spellfix.editing.marks import Mark, Marks
from spellfix.editing.proofreader import Report, Request
from spellfix.errors import FileError
from spellfix.project.places import Place
from spellfix.project.wordlists import personal_list
from spellfix.project.workspace import Options, Workspace, folder_of
from spellfix.text.edits import Edit
from spellfix.text.positions import LINE_END
from spellfix.types import Kind

LARGEST_DOCUMENT, LONGEST_LINE = 5_000_000, 50_000  # characters
UNTITLED = "Untitled"  # the name of a page that has no path yet
IN_CONTEXT = Kind.REALWORD, Kind.APOSTROPHE, Kind.SPLIT, Kind.DOUBLED

_REST_OF_WORD = re.compile(r"[\w'’]*")
_NEXT_WORD = re.compile(r" ?[\w'’]*")


def check_size(path: str, text: str) -> None:
    """Raise `FileError` if a text is past the limits of an editor."""
    advice = "so too large to edit; use `spellfix check` or `spellfix fix`"
    if len(text) > LARGEST_DOCUMENT:
        raise FileError(f"{path}: over {LARGEST_DOCUMENT // 10**6} MB, {advice}")
    if max(map(len, LINE_END.split(text))) > LONGEST_LINE:
        raise FileError(f"{path}: has a line of over {LONGEST_LINE:,} characters, {advice}")


class MarkedText:
    """An open text and its findings. Call `configure` before the first check."""

    def __init__(self, path: str, text: str, options: Options, default_format: str = "") -> None:
        self.path = path
        self.buffer = Buffer(text)
        self.marks = Marks.of([])
        self.is_checked = False  # whether the marks cover the whole text
        self.typing_at: int | None = None  # just after the last key, until the cursor moves
        self.ignored: set[str] = set()  # lower case
        self._options, self._default_format = options, default_format or formats.UNKNOWN
        self._found = self.marks  # including those that are ignored
        self._configured = 0  # the revision at which the settings were last read
        self._fully_checked = -1  # the revision of the last final report
        self._log: list[Sequence[Edit]] = []  # the edits of each revision since the settings

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def revision(self) -> int:
        return self._configured + len(self._log)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the marks are what a fresh check of the present text would find."""
        return self._fully_checked == self.revision

    def configure(self) -> None:
        """Read the settings, the word lists and the baseline again."""
        path, self.workspace = Path(self.path or UNTITLED), Workspace(self._options)
        self.format: formats.Format = self.workspace.format(path, self.text) or self._default_format
        self.policy = self.workspace.policy(path)
        self.checker = self.policy.checker
        # A new revision makes `accept` drop any report that used the old settings.
        self._configured, self._log = self.revision + 1, []

    def word_list(self, *, personal: bool) -> Path:
        """Return the path of the user's own word list, or of the project's."""
        folder = folder_of(self.policy.path)
        return personal_list() if personal else self.workspace.project_list(folder)

    def place(self, mark: Mark) -> Place:
        """Return a mark's entry for the baseline."""
        finding = replace(mark.note.finding, start=mark.start, end=mark.end)
        return self.policy.place(finding, self.text)

    def request(self, focus: int = 0) -> Request:
        """Return a request to check the present text, starting near the offset `focus`."""
        text, reported = self.text, self.policy.reported
        return Request(self.revision, text, self.format, self.checker, focus, self.path, reported)

    def accept(self, report: Report) -> None:
        """Show a report's marks, moved through the edits made since its check began."""
        if report.revision >= self._configured:
            marks = report.marks
            for edits in self._log[report.revision - self._configured :]:
                marks = marks.after_edits(edits)
            self.is_checked |= report.complete
            self._fully_checked = report.revision if report.final else -1
            self.show(marks)

    def show(self, marks: Marks) -> None:
        """Take these as the text's marks, less those of the words that are ignored."""
        self._found = marks
        self.marks = marks.where(lambda note: note.word.lower() not in self.ignored)

    def visible_marks(self, start: int, end: int) -> list[Mark]:
        """Return the marks to show in a span."""
        return [mark for mark in self.marks.touching(start, end) if not self.is_premature(mark)]

    def is_premature(self, mark: Mark) -> bool:
        """Say whether a mark is on the word being typed, or on one that depends on that word."""
        if (at := self.typing_at) is None or at < mark.start:
            return False
        rest = _NEXT_WORD if mark.note.finding.kind in IN_CONTEXT else _REST_OF_WORD
        return at <= mark.end or bool(rest.fullmatch(self.text, mark.end, at))

    def mark_at(self, offset: int) -> Mark | None:
        """Return the mark at the cursor or, while typing, the last one shortly before it."""
        reach = 0 if self.typing_at is None else min(self.buffer.location(offset)[1], 80)
        return next(reversed(self.visible_marks(offset - reach, offset)), None)

    def ignore(self, word: str, ignored: bool = True) -> None:
        """Hide every finding of this word until the editor is closed."""
        (self.ignored.add if ignored else self.ignored.discard)(word.lower())
        self.show(self._found)

    def apply(self, edits: Sequence[Edit]) -> tuple[Change, list[Edit]]:
        """Make edits as `Buffer.apply` does, and move the marks with the text."""
        self._log.append(edits)
        self._found, self.marks = self._found.after_edits(edits), self.marks.after_edits(edits)
        self.typing_at = None
        return self.buffer.apply(edits)
