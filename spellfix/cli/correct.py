"""print a text with every likely correction made; no file is changed

Exit status: 0, or 2 if a text could not be read."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from spellfix import office
from spellfix.cli import selection
from spellfix.cli.terminal import Exit, output
from spellfix.files.reading import STANDARD_INPUT, TextFile
from spellfix.formats import Format
from spellfix.office import OfficeFile
from spellfix.project.faults import blamed_on
from spellfix.project.workspace import Workspace
from spellfix.text.edits import Edit, apply
from spellfix.types import TEXT

_LINE = re.compile(r"[^\r\n]++")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="FILE",
        help="a text file, or an office file whose text to print (default: standard input)",
    )
    parser.add_argument(
        "--lines", action="store_true", help="take each line alone, as in a list of queries"
    )
    selection.add_format(parser)
    selection.add_ways_to_check(parser)
    parser.set_defaults(exclude=[], force_exclude=False)


def run(args: argparse.Namespace) -> Exit:
    workspace = Workspace(selection.options_of(args))
    for path in args.paths or [STANDARD_INPUT]:
        file = office.read(path)
        with blamed_on(path):
            edits = list(_edits(file, workspace, args))
        if isinstance(file, OfficeFile):
            output([f"{apply(file.text, edits)}\n".encode()])
        else:
            output([file.edited(edits) if edits else file.data])
    return Exit.CLEAN


def _edits(file: TextFile, workspace: Workspace, args: argparse.Namespace) -> Iterator[Edit]:
    path, text = Path(file.path), file.text
    policy = workspace.policy(path)
    format_: Format = workspace.format(path, text) or TEXT
    parts = {line.start(): line[0] for line in _LINE.finditer(text)} if args.lines else {0: text}
    if isinstance(file, OfficeFile):  # Its layout fits only the whole text.
        format_, parts = file.layout, {0: text}
    found = policy.checker.fixes(parts.values(), format=format_, min_confidence=args.min_confidence)
    for (offset, part), fixes in zip(parts.items(), found, strict=True):
        for fix in policy.reported(fixes, part):
            yield Edit(offset + fix.start, offset + fix.end, fix.suggestions[0].text)
