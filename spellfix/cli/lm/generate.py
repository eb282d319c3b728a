"""continue a text, to the end of its line"""

import argparse

from spellfix import lm
from spellfix.cli import models
from spellfix.cli.lm import shared
from spellfix.cli.terminal import at_least
from spellfix.report.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="*", metavar="TEXT", help="the prompt")
    add(
        "--length",
        type=at_least(1),
        default=40,
        metavar="N",
        help="the most tokens to add (default: 40)",
    )
    add(
        "--temperature",
        type=float,
        default=1,
        metavar="T",
        help="lower is less random; 0 is greedy (default: 1)",
    )
    add(
        "--greedy",
        dest="temperature",
        action="store_const",
        const=0,
        help="take the likeliest word, as --temperature 0 does",
    )
    add("--seed", type=at_least(0), metavar="N", help="the random seed, to get the same text again")
    models.add_arguments(parser)
    shared.add_pretokenized(parser)


def run(args: argparse.Namespace) -> None:
    options = {name: vars(args)[name] for name in ("length", "temperature", "seed", "pretokenized")}
    model = models.chosen(args) or lm.load()
    print(printable(lm.generate(model, " ".join(args.words), **options)))
