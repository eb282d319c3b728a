"""Read a file as the text that its writer saw, and remember how to write that text back."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from spellfix.errors import FileError, NotTextError, UnencodableError
from spellfix.text.edits import Edit, chunks
from spellfix.text.lazy import LazyText, Text

STANDARD_INPUT = "-"
LONG_FILE, LARGEST_FILE = 1_000_000, 200_000_000  # bytes
# What English text is saved as. Offered more, a detector reads a short file as Turkish or Thai.
ENCODINGS = "utf-8", "utf-16-le", "utf-16-be", "cp1252"
# Python's codecs that read a byte order mark forget it, so each mark has a codec that does not.
_MARKS = {
    "\ufeff".encode(c): c for c in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
}
# Bells, backspaces and escapes are at home in logs, but chardet takes them for binary.
_TERMINAL_CODES = bytes.maketrans(b"\a\b\x1b", b"   ")


@dataclass(frozen=True)
class TextFile:
    path: str
    data: bytes
    content: Text  # with no byte order mark, and with line ends as they are
    codec: str = "utf-8"
    mark: bytes = b""

    @cached_property
    def text(self) -> str:
        return self.content[:]

    @classmethod
    def read(cls, path: str) -> Self:
        return cls.decode(path, read_bytes(path))

    @classmethod
    def decode(cls, path: str, data: bytes, encoding: tuple[str, bytes] | None = None) -> Self:
        codec, mark = encoding or encoding_of(path, data)
        try:
            if len(data) > LONG_FILE:
                return cls(path, data, LazyText(data, codec, len(mark)), codec, mark)
            return cls(path, data, data[len(mark) :].decode(codec), codec, mark)
        except UnicodeDecodeError as error:
            at = len(mark) + error.start
            raise FileError(f"{path}: the byte at offset {at} is not valid {codec}") from error

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes after these edits, which change no other byte."""
        if self._encode([]) != self.data:
            raise FileError(f"{self.path}: left alone: its text does not encode back to its bytes")
        try:
            return self._encode(edits)
        except UnicodeEncodeError as error:
            raise UnencodableError(self.path, self.codec, error.object[error.start]) from error

    def _encode(self, edits: Iterable[Edit]) -> bytes:
        return b"".join([self.mark, *(c.encode(self.codec) for c in chunks(self.content, edits))])


def read_bytes(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > LARGEST_FILE else file.read(-1 if size else LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    if max(size, len(data)) > LARGEST_FILE:
        raise FileError(f"{path}: larger than the limit of {LARGEST_FILE // 10**6} MB")
    return data


def encoding_of(path: str, data: bytes) -> tuple[str, bytes]:
    """The codec, and the byte order mark if there is one."""
    mark = next(filter(data.startswith, _MARKS), b"")
    codec = _MARKS.get(mark) or _detected(data)
    if codec is None:
        error = NotTextError if b"\0" in data else FileError
        raise error(f"{path}: not text in UTF-8, UTF-16 or Windows-1252 (a binary file?)")
    return codec, mark


def _detected(data: bytes) -> str | None:
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # Loading the detector takes longer than checking a page.
    import chardet

    return chardet.detect(
        data.translate(_TERMINAL_CODES),
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        no_match_encoding=None,
    )["encoding"]
