"""show the candidates and scores for each suspect word of a sentence

channel is ln P(typed | candidate). language is how much the candidate raises
ln P(sentence). probability is that the candidate was meant, if the word is wrong."""

import argparse

from spellfix.checker import Checker
from spellfix.cli.terminal import Exit, style


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="SENTENCE", help="the text to explain")


def run(args: argparse.Namespace) -> Exit:
    tables = ("\n".join(style().explanation(e)) for e in Checker().explain(" ".join(args.words)))
    print("\n\n".join(tables) or "No word is in doubt.")
    return Exit.CLEAN
