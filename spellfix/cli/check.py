"""report the spelling errors in files

Exit status: 0 if clean, 1 with findings, 2 if a file could not be checked."""

import argparse
from contextlib import suppress
from pathlib import Path

from spellfix.checker import MIN_CONFIDENCE, Checker
from spellfix.cli.terminal import Exit, complain, progress_bar, style
from spellfix.errors import FileError
from spellfix.files import read_text
from spellfix.report import as_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, or - for standard input")
    parser.add_argument(
        "--format",
        choices=["text", "jsonl"],
        default="text",
        help="text for people (the default), or one JSON object for each finding",
    )
    parser.add_argument(
        "--min-confidence",
        type=probability,
        default=MIN_CONFIDENCE,
        metavar="P",
        help="report what is at least this likely to be wrong (default %(default)s); "
        "0 lists every unknown word",
    )


def run(args: argparse.Namespace) -> Exit:
    checker, paint, status = Checker(min_confidence=args.min_confidence), style(), Exit.CLEAN
    sizes = [_size(path) for path in args.paths]
    with progress_bar() as progress:
        progress.expect(sum(sizes))
        for path, size in zip(args.paths, sizes, strict=True):
            try:
                text = read_text(path)
            except FileError as error:
                progress.make_room()
                complain(error)
                text, status = "", Exit.ERROR
            progress.expect(len(text) - size)
            for finding in checker.stream(text, path=path, progress=progress.advance):
                progress.make_room()
                print(as_json(finding) if args.format == "jsonl" else paint.finding(finding, text))
                status = max(status, Exit.FINDINGS)
    return status


def probability(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _size(path: str) -> int:
    """A guess at the work ahead, put right once the file is read."""
    try:
        return Path(path).stat().st_size
    except OSError:
        return 0
