"""What the subcommands share: exit codes, colour, complaints and the progress bar."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NoReturn

from spellfix.report import Style, printable

if TYPE_CHECKING:
    from tqdm import tqdm

LONG_WORK = 400_000  # bytes: about a second


class Exit(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    ERROR = 2
    INTERRUPTED = 130


def style() -> Style:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(colour=wanted and sys.stdout.isatty())


def complain(problem: object) -> None:
    print(f"spellfix: {printable(str(problem))}", file=sys.stderr)


@dataclass
class Progress:
    """A bar on standard error, shown only to a person who is waiting for long work."""

    bar: "tqdm[NoReturn] | None" = None
    total: int = 0
    done: int = 0

    def expect(self, size: int) -> None:
        self.total += size
        if self.bar is not None:
            self.bar.total = self.total
        elif self.total >= LONG_WORK and sys.stderr.isatty():
            from tqdm import tqdm

            self.bar = tqdm(
                total=self.total, initial=self.done, unit="B", unit_scale=True, leave=False
            )

    def advance(self, size: int) -> None:
        self.done += size
        if self.bar is not None:
            self.bar.update(size)

    def make_room(self) -> None:
        """Wipe the bar so that a line can be printed. The next advance draws it again."""
        if self.bar is not None:
            self.bar.clear()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    progress = Progress()
    try:
        yield progress
    finally:
        if progress.bar is not None:
            progress.bar.close()
