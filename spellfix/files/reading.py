"""Read a file as the text that its writer saw, and remember how to write that text back."""

import codecs
import io
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import bytesense

from spellfix.errors import FileError, NotTextError, UnencodableError
from spellfix.files import binary
from spellfix.text.edits import Edit, edited_parts
from spellfix.text.lazy import LazyText, Text
from spellfix.types import Finding

STANDARD_INPUT = "-"
LONG_FILE, LARGEST_FILE = 1_000_000, 200_000_000  # bytes
# Offered more encodings, a detector reads a short English file as Turkish or Thai.
_UNICODE = "utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"
_EIGHT_BIT = "latin_1"  # It takes every byte, so it stands for any text that is not valid Unicode.


@dataclass(frozen=True)
class TextFile:
    """A file's bytes, their text, and the encoding that leads from one to the other."""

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
        """Make a file of some bytes. An `encoding` is a codec and its byte order mark."""
        codec, mark = encoding or encoding_of(path, data)
        try:
            if len(data) > LONG_FILE:
                return cls(path, data, LazyText(data, codec, len(mark)), codec, mark)
            return cls(path, data, data[len(mark) :].decode(codec), codec, mark)
        except UnicodeDecodeError as error:
            at = len(mark) + error.start
            line = data.count(b"\n", 0, at) + 1
            raise FileError(
                f"{path}: the byte {data[at]:#04x} on line {line} (offset {at}) is not valid "
                f"{codec}, which the rest seems to be; mend it, or save the file again as UTF-8"
            ) from error

    def in_whole_text(self, finding: Finding) -> Finding:
        """Return a reported finding with offsets into `text`. Only an office file's differ."""
        return finding

    def automatic_edits(self, findings: Iterable[Finding]) -> list[Edit]:
        fixes = (self.in_whole_text(finding) for finding in findings if finding.autofix)
        return [Edit(fix.start, fix.end, fix.suggestions[0].text) for fix in fixes]

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """Return the file's bytes after these edits, which change no other byte."""
        if self._encode([]) != self.data:
            raise FileError(f"{self.path}: left alone: its text does not encode back to its bytes")
        try:
            return self._encode(edits)
        except UnicodeEncodeError as error:
            raise UnencodableError(self.path, self.codec, error.object[error.start]) from error

    def _encode(self, edits: Iterable[Edit]) -> bytes:
        buffer = io.BytesIO()  # Joining a list of the parts would take twice the memory.
        buffer.write(self.mark)
        buffer.writelines(part.encode(self.codec) for part in edited_parts(self.content, edits))
        return buffer.getvalue()


def read_bytes(path: str) -> bytes:
    """Return all of a file, or of standard input, unless it is too large."""
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else open(path, "rb") as file:  # noqa: PTH123
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > LARGEST_FILE else file.read(-1 if size else LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    if max(size, len(data)) > LARGEST_FILE:
        raise FileError(f"{path}: larger than the limit of {LARGEST_FILE // 10**6} MB")
    return data


def encoding_of(path: str, data: bytes) -> tuple[str, bytes]:
    """Return the codec, and the byte order mark if there is one."""
    found = bytesense.from_bytes(
        data, cp_isolation=[*_UNICODE, _EIGHT_BIT], encoding_hint=_EIGHT_BIT
    )
    if found.status == "binary":
        raise NotTextError(f"{path}: not text: {binary.describe(path)}")
    if found.encoding is None:
        raise FileError(f"{path}: damaged: it is not in the encoding that its first bytes declare")
    codec = _eight_bit_codec(data) if found.encoding == _EIGHT_BIT else found.encoding
    mark = "\ufeff".encode(codec, "ignore")
    return codecs.lookup(codec).name, mark if data.startswith(mark) else b""


def _eight_bit_codec(data: bytes) -> str:
    """Tell Windows-1252 from UTF-8 with a stray byte, which would read as mojibake in it."""
    from ftfy.badness import is_bad

    return "utf-8" if is_bad(data.decode("sloppy-windows-1252")) else "cp1252"
