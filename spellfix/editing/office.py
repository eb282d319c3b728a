"""An office file that is open in the editor. Its text is shown, and only corrections change it."""

import re
from pathlib import PurePath

from spellfix.editing.buffer import Buffer
from spellfix.editing.document import Document, read_for_editing
from spellfix.editing.marks import Mark
from spellfix.errors import FileError
from spellfix.files.reading import TextFile
from spellfix.office import OfficeFile
from spellfix.project.workspace import Options
from spellfix.text.edits import Edit

_NOT_LETTERS = re.compile("[\n\t\ufffc]")  # a line break, a tab or a picture


def open_document(path: str, options: Options) -> Document:
    """Open a file of any kind. With no path, open an empty page."""
    file = read_for_editing(path)
    return (OfficeDocument if isinstance(file, OfficeFile) else Document)(file, options)


class OfficeDocument(Document):
    """A document whose lines and formatting are fixed, since they belong to another program."""

    file: OfficeFile
    takes_typing = False

    def configure(self) -> None:
        super().configure()
        self.format, self._lines = self.file.layout, Buffer(self.file.text)

    @property
    def format_name(self) -> str:
        return _ending(self.path).lstrip(".") + " · read-only" * bool(self.file.read_only)

    def where(self, offset: int) -> str:
        """Name the part and paragraph of an offset. No correction adds a line, so none moves."""
        return self.file.place_of(self._lines.offset((self.buffer.location(offset)[0], 0)))

    def why_unchangeable(self, mark: Mark) -> str:
        if self.file.read_only:
            return f"This file is not changed: {self.file.read_only}."
        if _NOT_LETTERS.search(self.text, mark.start, mark.end):
            return "This spans a line break or a tab, so change it in your word processor."
        return super().why_unchangeable(mark)

    def save(self, path: str | None = None, *, force: bool = False, codec: str = "") -> None:
        if path and _ending(path) != _ending(self.path):
            raise FileError(f"{path}: the name must end in {_ending(self.path)}")
        super().save(path, force=force)
        self._lines = Buffer(self.file.text)

    def reload(self) -> None:
        """Load the file again. An undo would put old text over new changes, so none is kept."""
        super().reload()
        self._undo.clear()
        self.configure()

    def _revised(self, file: TextFile) -> TextFile:
        return self.file.revised([Edit(0, len(file.text), self.text)])


def _ending(path: str) -> str:
    return PurePath(path).suffix.lower()
