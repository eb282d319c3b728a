"""list the likeliest next words

The text is taken to start a line. </s> is the end of one."""

import argparse
import json

from spellfix import lm
from spellfix.cli import models
from spellfix.cli.lm import shared
from spellfix.report.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="TEXT", help="the words so far")
    shared.add_top(parser)
    models.add_arguments(parser)
    shared.add_pretokenized(parser)
    shared.add_format(parser)


def run(args: argparse.Namespace) -> None:
    model = models.chosen(args) or lm.load()
    found = lm.predict(model, " ".join(args.words), args.top, pretokenized=args.pretokenized)
    measure = "probability" if model.is_distribution else "score"
    if args.format == "json":
        print(json.dumps([{"word": word, measure: value} for word, value in found]))
    else:
        shared.print_table([("word", measure), *((printable(w), f"{p:.4f}") for w, p in found)])
