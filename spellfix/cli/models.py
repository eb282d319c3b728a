"""The options that choose a language model, for checking and for the `lm` commands."""

import argparse

from spellfix import lm
from spellfix.errors import ModelError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("language model").add_argument
    add("--lm", metavar="MODEL", help="a model or ARPA file to use in place of the shipped one")
    add(
        "--mix",
        type=float,
        metavar="WEIGHT",
        help="interpolate --lm with the shipped model, and give --lm this weight",
    )
    add(
        "--mix-with",
        metavar="MODEL",
        help="interpolate --lm with this model instead, evenly unless --mix is given",
    )


def chosen(args: argparse.Namespace) -> lm.LanguageModel | None:
    """Return the model that the options name, or None for the shipped one."""
    if args.mix is None and not args.mix_with:
        return lm.load(args.lm) if args.lm else None
    weight = 0.5 if args.mix is None else args.mix
    if not (args.lm and 0 < weight < 1):
        raise ModelError("a mixture needs --lm, and any --mix weight must be between 0 and 1")
    return lm.Mixture(lm.load(args.mix_with), lm.load(args.lm), weight)
