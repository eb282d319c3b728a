"""run a language server for your editor

It speaks over standard input and output, and needs the lsp extra."""

import argparse
from importlib.util import find_spec

from spellfix.cli import selection
from spellfix.cli.terminal import importing, version
from spellfix.errors import SpellfixError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(read_as=None, exclude=[], force_exclude=False)
    parser.add_argument(
        "--stdio", action="store_true", help="has no effect, but some editors pass it"
    )
    selection.add_ways_to_check(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("pygls"):
        raise SpellfixError('this needs the lsp extra: in the source folder, pip install ".[lsp]"')
    with importing():  # At the top, this would slow `spellfix --help`.
        from spellfix.lsp.server import serve

    return 0 if serve(selection.options_of(args), version()) else 1  # as the protocol says
