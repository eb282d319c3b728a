"""tabulate the perplexity of every smoothing at every order

Unknown words are left out, since the smoothings would differ most in what they guess for them."""

import argparse
import json

from spellfix import lm
from spellfix.cli.lm import shared
from spellfix.cli.lm.perplexity import record
from spellfix.lm.corpus import encoded
from spellfix.lm.evaluation import evaluate_streams
from spellfix.lm.training import HIGHEST_ORDER

ROWS = {
    "mle": lm.MaximumLikelihood(),
    "laplace": lm.Laplace(),
    "laplace, δ = 0.01": lm.Laplace(0.01),
    "backoff": lm.StupidBackoff(),
    "interpolated": lm.Interpolated(),
    "katz": lm.Katz(),
    "kneser-ney, one discount": lm.KneserNey(modified=False),
    "kneser-ney": lm.KneserNey(),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("train", metavar="TRAIN", help="the text to train on")
    add("test", metavar="TEST", help="the text to measure on")
    add(
        "--order",
        type=int,
        choices=range(1, HIGHEST_ORDER + 1),
        default=4,
        help="the highest order (default: 4)",
    )
    shared.add_vocabulary(parser, "all")
    shared.add_pretokenized(parser, trains=True)
    shared.add_format(parser)


def run(args: argparse.Namespace) -> None:
    # The test is read first, so that a fault in it shows before the long wait for the counts.
    test, orders = list(shared.text_of([args.test])), range(1, args.order + 1)
    text = shared.text_of([args.train])
    counted = lm.Counted(
        text, args.order, vocabulary_size=args.vocabulary, pretokenized=args.pretokenized
    )
    streams = list(encoded(test, counted.vocabulary))
    rows, records = [["smoothing", *(f"n = {n}" for n in orders)]], []
    for name, smoothing in ROWS.items():
        results = []
        for n in orders:
            model = counted.model(smoothing, order=n)
            results.append(evaluate_streams(model, streams))
            figures = record(results[-1], model.is_distribution)
            records.append({"smoothing": name, "order": n} | figures)
        shared.report_step(f"measured {name}")
        rows.append([name + "*" * (not model.is_distribution)])
        rows[-1] += (f"{result.known_perplexity:,.1f}" for result in results)
    if args.format == "json":
        print(json.dumps(records))
    else:
        shared.print_table(rows)
        print(f"\nPerplexity of known words; {results[0].unknown_rate:.1%} were unknown.")
        print("* Scores, not probabilities, so not comparable.")
