"""Read a file as the text that its writer saw."""

import sys
from pathlib import Path

import chardet

from spellfix.errors import FileError

STANDARD_INPUT = "-"
LARGEST_FILE = 200_000_000  # bytes
# What English text is saved as. Offered more, a detector reads a short file as Turkish or Thai.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Bells, backspaces and escapes are at home in logs, but chardet takes them for binary.
_TERMINAL_CODES = bytes.maketrans(b"\a\b\x1b", b"   ")


def read_text(path: str) -> str:
    """The text of a file or of standard input: no byte order mark, and line ends as they are."""
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise FileError(f"{path}: larger than the limit of {LARGEST_FILE // 10**6} MB")
    found = chardet.detect(
        data.translate(_TERMINAL_CODES),
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        no_match_encoding=None,
    )
    if found["encoding"] is None:
        raise FileError(f"{path}: not text in UTF-8, UTF-16 or Windows-1252 (a binary file?)")
    return data.decode(found["encoding"])
