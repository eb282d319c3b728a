"""show the candidates and scores for each suspect word of a sentence

The column "channel" is ln P(typed | candidate), "language" is how much the candidate raises
ln P(sentence), and "probability" is the chance that it was meant, if the word is wrong."""

import argparse

from spellfix.checker import Checker
from spellfix.cli.terminal import Exit, style
from spellfix.profiles import Profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="SENTENCE", help="the text to explain")
    parser.add_argument(
        "--profile",
        choices=[profile.value for profile in Profile],
        default=Profile.PROSE,
        help="where the text came from (default: prose)",
    )


def run(args: argparse.Namespace) -> Exit:
    explanations = Checker(profile=args.profile).explain(" ".join(args.words))
    tables = ("\n".join(style().explanation(each)) for each in explanations)
    print("\n\n".join(tables) or "No word is in doubt.")
    return Exit.CLEAN
