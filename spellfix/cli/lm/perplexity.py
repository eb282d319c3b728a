"""measure how well a model predicts a text

The end of each line counts as a token. An unknown word is scored as the whole class of them."""

import argparse
import json
import math
import re
import sys

from spellfix import lm
from spellfix.cli import models
from spellfix.cli.lm import shared
from spellfix.lm.corpus import tokenizer_for
from spellfix.report.text import counted

_FIGURES = (
    "tokens unknown unknown_rate impossible cross_entropy perplexity known_perplexity".split()
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_texts(parser)
    models.add_arguments(parser)
    shared.add_pretokenized(parser)
    shared.add_format(parser)


def run(args: argparse.Namespace) -> None:
    model = models.chosen(args) or lm.load()
    result = lm.evaluate(model, shared.text_of(args.texts), pretokenized=args.pretokenized)
    pseudo, own = "pseudo-" * model.sees_ahead, model.vocabulary.tokenizer
    tokenizer = tokenizer_for(args.pretokenized, own)
    if tokenizer is not own and not model.vocabulary.mixes_tokenizers:
        note = f"the model was trained with the {own} tokenizer, but is measured with {tokenizer}"
        print(f"spellfix: {note}", file=sys.stderr)
    if args.format == "json":
        figures = record(result, model.is_distribution, pseudo.replace("-", "_"))
        print(json.dumps(figures | {"tokenizer": tokenizer}))
        return
    shared.print_table(
        [
            ("tokens", f"{result.tokens:,}"),
            ("unknown words", f"{result.unknown_rate:.2%}"),
            (f"{pseudo}cross-entropy, bits", f"{result.cross_entropy:.3f}"),
            (f"{pseudo}perplexity", f"{result.perplexity:,.2f}"),
            (f"{pseudo}perplexity of known words", f"{result.known_perplexity:,.2f}"),
            ("tokenizer", tokenizer),
        ]
    )
    if result.impossible:
        zeros = counted(result.impossible, "token")
        print(f"The model gives probability zero to {zeros}, so the perplexity is infinite.")
    if not model.is_distribution:
        print("This model gives scores, not probabilities, so these are not true perplexities.")


def record(result: lm.Evaluation, is_distribution: bool, prefix: str = "") -> dict[str, object]:
    """Return the figures for JSON, with null for infinity."""
    figures = {name: getattr(result, name) for name in _FIGURES}
    finite = {name: None if math.isinf(value) else value for name, value in figures.items()}
    named = {re.sub("(?=perplexity|cross)", prefix, name): v for name, v in finite.items()}
    return named | {"is_distribution": is_distribution}
