"""Arguments and output that the `lm` commands have in common."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from spellfix.cli.terminal import at_least, file_size, progress_bar
from spellfix.errors import FileError
from spellfix.files.streams import lines_of


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lm", metavar="MODEL", help="a model or ARPA file (default: the shipped one)"
    )


def add_pretokenized(parser: argparse.ArgumentParser, *, trains: bool = False) -> None:
    meaning = "cut the text only at spaces, and keep its case, as KenLM does"
    parser.add_argument(
        "--pretokenized",
        action="store_true" if trains else argparse.BooleanOptionalAction,
        help=meaning if trains else f"{meaning} (default: as the model was trained)",
    )


def add_texts(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument(
        "texts", nargs=nargs, metavar="TEXT", help="a file, or - for standard input"
    )


def add_vocabulary(parser: argparse.ArgumentParser, default: str) -> None:
    meaning = f"keep only the N commonest words (default: {default})"
    parser.add_argument("--vocabulary", type=at_least(1), metavar="N", help=meaning)


def add_top(parser: argparse.ArgumentParser) -> None:
    meaning = "how many words to list (default: 10)"
    parser.add_argument("-n", "--top", type=at_least(1), default=10, metavar="N", help=meaning)


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=["text", "json"],
        default="text",
        help="how to print the result (default: text)",
    )


def text_of(paths: Sequence[str]) -> Iterator[str]:
    """Yield the files' lines, with a progress bar."""
    total = sum(map(file_size, paths))
    with progress_bar(total) as progress:
        progress.begin(total)
        for path in paths:
            yield from lines_of(path, lambda size: progress.advance(size / max(1, total)))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Align the first column to the left, and the others to the right."""
    from rich.cells import cell_len  # A Chinese character fills two columns, and an accent none.

    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        print("  ".join([row[0] + pads[0], *map(str.__add__, pads[1:], row[1:])]).rstrip())


def report_step(step: str) -> None:
    """Show progress on a terminal, once the text has been read."""
    if sys.stderr.isatty():
        print(step, file=sys.stderr)


def check_output(output: Path, inputs: Sequence[str | None]) -> None:
    """Refuse an unusable output path now, and not after a long run."""
    if os.path.isdir(output) or not os.access(output.absolute().parent, os.W_OK):
        raise FileError(f"{output}: cannot write a file there")
    if any(path and os.path.realpath(path) == os.path.realpath(output) for path in inputs):
        raise FileError(f"{output}: that is also an input")
