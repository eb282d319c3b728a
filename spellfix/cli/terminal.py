"""What the subcommands share: exit codes, colour, complaints and the progress bar."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NoReturn, TextIO

from spellfix.report.text import Style, printable

if TYPE_CHECKING:
    from tqdm import tqdm

LONG_WORK = 400_000  # bytes; any less is checked before a bar could be read
PRE_COMMIT = "--pre-commit"


class Exit(IntEnum):
    """The exit statuses, from best to worst."""

    CLEAN = 0
    FINDINGS = 1
    ERROR = 2
    INTERRUPTED = 130


@contextmanager
def importing() -> Iterator[None]:
    """Pause the garbage collector. Imports make no garbage, and what they make is kept for good."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def add_commands(parser: argparse.ArgumentParser, dest: str, modules: Iterable[ModuleType]) -> None:
    """Add a command for each module, with its name and docstring. `dest` is set to its `run`."""
    commands = parser.add_subparsers(metavar=dest.upper(), required=True)
    for module in modules:
        summary, _, details = (module.__doc__ or "").partition("\n\n")
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=summary, description=summary, epilog=details)
        command.set_defaults(**{dest: module.run})
        module.add_arguments(command)


def at_least(least: int) -> Callable[[str], int]:
    """Return the type of an option that takes a whole number."""

    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return whole_number


def file_size(path: str) -> int:
    """Return a file's size, as a guess at the work ahead, or 0 if it cannot be found."""
    try:
        return Path(path).stat().st_size
    except OSError:
        return 0


def style(stream: TextIO | None = None) -> Style:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(colour=wanted and (stream or sys.stdout).isatty())


def complain(problem: object) -> None:
    """Print a line on standard error, with any control characters escaped."""
    tell(f"spellfix: {printable(str(problem))}", sys.stderr)


def tell(lines: str, stream: TextIO) -> None:
    """Print a report on work that must go on even if the reader has left, as `head` does."""
    try:
        print(lines, file=stream, flush=True)
    except BrokenPipeError:
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere, so that no later write or flush can fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def version() -> str:
    from importlib import metadata  # It is too slow to import on every run.

    return metadata.version("spellfix")


class Progress:
    """A bar on standard error, shown only to a person who is waiting for long work."""

    def __init__(self, total: int = 0) -> None:
        self.total = total  # bytes
        self.bar: tqdm[NoReturn] | None = None
        self._before = self._size = 0  # the size of the earlier files, and of this one
        self._share = 0.0  # of this one that is done

    def begin(self, size: int) -> None:
        """Start on the next file. The total may not have allowed for it, if it is a pipe."""
        self._before, self._size, self._share = self._before + self._size, size, 0
        self.total = max(self.total, self._before + size)
        if self.bar is None and self.total >= LONG_WORK and sys.stderr.isatty():
            from tqdm import tqdm

            self.bar = tqdm(total=self.total, unit="B", unit_scale=True, leave=False)

    def advance(self, share: float) -> None:
        self._share += share
        if self.bar is not None:
            self.bar.total = self.total
            self.bar.update(self._before + int(self._share * self._size) - self.bar.n)

    def make_room(self) -> None:
        """Wipe the bar so that a line can be printed. The next advance draws it again."""
        if self.bar is not None:
            self.bar.clear()


@contextmanager
def progress_bar(total: int) -> Iterator[Progress]:
    progress = Progress(total)
    try:
        yield progress
    finally:
        if progress.bar is not None:
            progress.bar.close()


def output(parts: Iterable[bytes]) -> None:
    """Write bytes to standard output: as they are, or with escapes if that is a terminal."""
    if sys.stdout.isatty():
        for line in b"".join(parts).splitlines():
            print(printable(line.decode(errors="backslashreplace").expandtabs()))
    else:
        sys.stdout.buffer.writelines(parts)
        sys.stdout.buffer.flush()
