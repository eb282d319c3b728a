"""list the words whose vectors in a neural model are closest to a given word"""

import argparse

from spellfix import lm
from spellfix.cli.lm import shared
from spellfix.report.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="a word of the model's vocabulary")
    parser.add_argument("--lm", metavar="MODEL", required=True, help="a neural model")
    shared.add_top(parser)


def run(args: argparse.Namespace) -> None:
    if isinstance(model := lm.load(args.lm), lm.NgramModel):
        raise ValueError("an n-gram model has no word vectors; train one with --arch")
    found = model.neighbours(args.word, args.top)
    shared.print_table([("word", "cosine"), *((printable(w), f"{c:.3f}") for w, c in found)])
