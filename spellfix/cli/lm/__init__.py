"""train, measure and use language models

A text has a sentence or paragraph on each line, and may be compressed with gzip, bzip2 or xz."""

import argparse

from spellfix.cli.lm import compare, export, generate, info, neighbours, perplexity, predict, train
from spellfix.cli.terminal import Exit, add_commands
from spellfix.errors import ModelError

ACTIONS = train, perplexity, predict, generate, info, compare, export, neighbours


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_commands(parser, "action", ACTIONS)


def run(args: argparse.Namespace) -> Exit:
    try:
        args.action(args)
    except ValueError as error:
        raise ModelError(str(error)) from error
    return Exit.CLEAN
