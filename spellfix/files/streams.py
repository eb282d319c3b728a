"""Files too large to hold, and perhaps compressed: read and written in parts."""

import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from spellfix.errors import FileError, SpellfixError
from spellfix.files.reading import STANDARD_INPUT, encoding_of
from spellfix.files.writing import replacing

_COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_SIGNATURES = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ": "lzma"}
# This is the level of the gzip command. Python's takes twice as long, to save 1% of the bytes.
_OPTIONS = {"gzip": {"compresslevel": 6}}
_PART = 1 << 19
LONGEST_LINE = 5_000_000  # characters; a longer one is read as several


@contextmanager
def reading(
    path: Path,
    failure: type[SpellfixError] = FileError,
    opened: Callable[[BinaryIO], object] = lambda file: None,
) -> Iterator[io.BufferedReader]:
    """Open a file's bytes, unpacked. `opened` is given the file as it is on disk."""
    from lzma import LZMAError

    try:
        with ExitStack() as stack:
            is_input = str(path) == STANDARD_INPUT
            raw: Any = io.FileIO(sys.stdin.fileno(), closefd=False) if is_input else io.FileIO(path)
            opened(file := stack.enter_context(io.BufferedReader(raw, _PART)))
            signed = (name for start, name in _SIGNATURES.items() if file.peek().startswith(start))
            if packer := next(signed, None) or _COMPRESSORS.get(path.suffix):
                file = io.BufferedReader(
                    stack.enter_context(import_module(packer).open(file)), _PART
                )
            yield file
    except (OSError, EOFError, LZMAError, zlib.error) as error:
        raise failure(f"{path}: {getattr(error, 'strerror', None) or error}") from error


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Open a file to write, compressed if its name says so. It appears only when it is whole."""
    with replacing(path) as file:
        if packer := _COMPRESSORS.get(path.suffix):
            with import_module(packer).open(file, "wb", **_OPTIONS.get(packer, {})) as packed:
                yield packed
        else:
            yield file


def lines_of(path: str, progress: Callable[[int], object] = lambda size: None) -> Iterator[str]:
    """Yield a text file, many whole lines at a time. `progress` is told the bytes read."""
    on_disk: list[BinaryIO] = []
    with reading(Path(path), opened=on_disk.append) as file:
        codec, mark = encoding_of(path, _whole_lines(file.peek()))
        file.read(len(mark))
        text, done = io.TextIOWrapper(file, codec), 0
        try:
            while part := text.read(_PART):
                yield part + text.readline(LONGEST_LINE)
                if on_disk[0].seekable():
                    progress(on_disk[0].tell() - done)
                    done = on_disk[0].tell()
        except UnicodeDecodeError as error:
            raise FileError(f"{path}: it starts as {codec}, but does not go on so") from error


def _whole_lines(head: bytes) -> bytes:
    """Cut the start of a file after a line end, so as not to end within a character."""
    end = head.rfind(b"\n") + 1 or len(head)
    return head[: end + -end % 4 if b"\0" in head else end]  # UTF-16 and UTF-32 have wide units.
