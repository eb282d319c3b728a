"""Word processors' documents, e-books and PDFs: their text, and corrections to it.

    archive → xmltree → docx | odt | epub → runs → opening → file → splice → repack
                        pdf → typesetting ↗

A reader turns a file into `runs`: stretches of text, each with its style and its bytes. `opening`
joins those into one text, which is checked like any other, and `layout` says which parts of it are
prose. `splice` writes a correction into the XML, and `repack` puts that back in the archive.
"""

import os
from importlib.util import find_spec
from pathlib import PurePath
from typing import TYPE_CHECKING

from spellfix.errors import FileError, FormatError
from spellfix.files.binary import COMPOUND_FILE, PDF, ZIP
from spellfix.files.reading import STANDARD_INPUT, TextFile, read_bytes
from spellfix.files.writing import overwrite
from spellfix.office.file import OfficeFile
from spellfix.types import OfficeFinding

if TYPE_CHECKING:
    from spellfix.checker import Checker

__all__ = ["OfficeFile", "check", "decode", "fix", "is_named", "read"]

ENDINGS = frozenset(".docx .docm .dotx .dotm .odt .ott .epub .pdf".split())


def check(path: str | os.PathLike[str], checker: "Checker | None" = None) -> list[OfficeFinding]:
    """Return the errors in a .docx, .odt, .epub or PDF file, in order.

    Raises:
        FileError: If the file is of another kind, or cannot be read.
    """
    return _findings(_read(path), checker)


def fix(path: str | os.PathLike[str], checker: "Checker | None" = None) -> list[OfficeFinding]:
    """Write the automatic fixes to a file, and return the errors that it had before.

    Raises:
        FileError: If the file cannot be read, or has such fixes and cannot be changed.
    """
    file = _read(path)
    findings = _findings(file, checker)
    if edits := file.automatic_edits(findings):
        overwrite(file.path, file.data, file.edited(edits))
    return findings


def is_named(path: str | PurePath) -> bool:
    """Say whether a name is that of an office file, of a kind that this installation can read."""
    ending = _ending(path)
    return ending in ENDINGS and (ending != ".pdf" or find_spec("pypdfium2") is not None)


def read(path: str) -> TextFile:
    """Read any file that can be checked: an office file, or else a text."""
    return decode(path, read_bytes(path))


def decode(path: str, data: bytes) -> TextFile:
    """Decode an office file or a text. Its name says which or, if it was piped, its first bytes."""
    is_piped = path == STANDARD_INPUT and data.startswith((ZIP, PDF, COMPOUND_FILE))
    if is_piped or _ending(path) in ENDINGS:
        return _decoded(path, data)
    return TextFile.decode(path, data)


def _ending(path: str | PurePath) -> str:
    return os.path.splitext(path)[1].lower()  # noqa: PTH122


def _read(path: str | os.PathLike[str]) -> OfficeFile:
    return _decoded(name := os.fspath(path), read_bytes(name))


def _decoded(path: str, data: bytes) -> OfficeFile:
    from spellfix.office.opening import opened

    try:
        return opened(path, data)
    except FormatError as error:
        raise FileError(f"{path}: {error}") from error


def _findings(file: OfficeFile, checker: "Checker | None") -> list[OfficeFinding]:
    from spellfix.checker import Checker

    findings = (checker or Checker()).stream(file.text, format=file.layout, path=file.path)
    return [found for found in file.located(findings) if isinstance(found, OfficeFinding)]
