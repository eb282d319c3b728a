"""write a model as ARPA, for KenLM or SRILM"""

import argparse
from pathlib import Path

from spellfix import lm
from spellfix.cli.lm import shared


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help="the file to write; a name that ends in .gz, .bz2 or .xz compresses it",
    )
    shared.add_model(parser)


def run(args: argparse.Namespace) -> None:
    shared.check_output(args.output, [args.lm])
    if not isinstance(model := lm.load(args.lm), lm.NgramModel):
        raise ValueError("only an n-gram model can be written as ARPA")
    lm.export(model, args.output)
