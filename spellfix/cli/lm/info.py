"""show a model's size for each order, and how much of a text it has seen

For a pruned model, "seen" means seen and kept."""

import argparse
import json
from dataclasses import asdict

from spellfix import lm
from spellfix.cli.lm import shared
from spellfix.report.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_texts(parser, "*")
    shared.add_model(parser)
    shared.add_pretokenized(parser)
    shared.add_format(parser)


def run(args: argparse.Namespace) -> None:
    model, text = lm.load(args.lm), shared.text_of(args.texts)
    if not isinstance(model, lm.NgramModel):
        about = asdict(model.shape) | {
            "tokenizer": model.vocabulary.tokenizer,
            "words": len(model.vocabulary),
            "parameters": model.parameters,
        }
        if args.format == "json":
            print(json.dumps(about))
        else:
            shared.print_table(list(about.items()))
        return
    coverage = lm.coverage(model, text, pretokenized=args.pretokenized) if args.texts else []
    if args.format == "text":
        print_sizes(model, coverage)
        return
    orders = [{"order": n, "ngrams": k, "bytes": b} for n, (k, b) in enumerate(model.sizes(), 1)]
    for order, (seen, present) in zip(orders, coverage, strict=False):
        order |= {"seen": seen, "in_text": present}
    about = {"smoothing": model.smoothing, "tokenizer": model.vocabulary.tokenizer}
    print(json.dumps(about | {"orders": orders}))


def print_sizes(model: lm.NgramModel, coverage: list[tuple[int, int]] | None = None) -> None:
    scores = "" if model.is_distribution else " (scores, not probabilities)"
    print(f"smoothing: {printable(model.smoothing)}{scores}")
    print(f"tokenizer: {model.vocabulary.tokenizer}")
    rows = [["order", "n-grams", "of all possible", "bytes"]]
    for n, (count, size) in enumerate(model.sizes(), 1):
        rows.append(
            [str(n), f"{count:,}", f"{count / len(model.vocabulary) ** n:.2g}", f"{size:,}"]
        )
    if coverage:
        rows[0] += "in the text", "seen"
        for row, (seen, present) in zip(rows[1:], coverage, strict=True):
            row += f"{present:,}", f"{seen / max(1, present):.1%}"
    shared.print_table(rows)
