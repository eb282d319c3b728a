"""train an n-gram or neural model"""

import argparse
import re
from dataclasses import fields
from pathlib import Path

from spellfix import lm, store
from spellfix.cli.lm import shared, train_neural
from spellfix.cli.lm.info import print_sizes
from spellfix.cli.terminal import at_least
from spellfix.errors import FileError
from spellfix.lm.neural import VOCABULARY
from spellfix.lm.smoothing import SMOOTHINGS, Smoothing
from spellfix.lm.storage import KIND
from spellfix.lm.training import check_options

# Each parameter of a smoothing has one option.
_PARAMETERS = {
    "delta": "--delta",
    "alpha": "--alpha",
    "weights": "--lambdas",
    "modified": "--discounts",
}

_NGRAM_OPTIONS = "smoothing", "prune", "memory", "delta", "alpha", "weights", "discounts"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    shared.add_texts(parser)
    add("-o", "--output", required=True, type=Path, metavar="MODEL", help="the file to write")
    add(
        "--order",
        type=at_least(1),
        metavar="N",
        help="the length of the longest n-grams, from 1 to 5 (default: 3, or 5 with --arch nnlm)",
    )
    add(
        "--smoothing",
        choices=SMOOTHINGS,
        help="how to turn counts into probabilities (default: kneser-ney)",
    )
    add(
        "--prune",
        type=lambda text: [at_least(0)(limit) for limit in text.split(",")],
        default=[],
        metavar="N,...",
        help="drop the 2-grams seen at most N times, and so on; the last limit repeats",
    )
    shared.add_vocabulary(parser, f"all, or {VOCABULARY:,} with --arch")
    add(
        "--memory",
        type=_size,
        metavar="SIZE",
        help="the most memory for counts, such as 500M or 4G; the rest go to the disk",
    )
    shared.add_pretokenized(parser, trains=True)
    add = parser.add_argument_group("smoothings' parameters").add_argument
    add("--delta", type=float, help="laplace: what to add to each count (default: 1)")
    add("--alpha", type=float, help="backoff: the factor for each step back (default: 0.4)")
    add(
        "--lambdas",
        dest="weights",
        type=_numbers,
        metavar="L0,L1,...",
        help="interpolated: a weight for the uniform model and for each order (default: fitted)",
    )
    add(
        "--held-out",
        metavar="TEXT",
        help="interpolated and neural: fit or validate on this, not the text's end",
    )
    add(
        "--discounts",
        type=int,
        choices=[1, 3],
        help="kneser-ney: how many discounts each order has (default: 3)",
    )
    train_neural.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    others = _NGRAM_OPTIONS if args.architecture else train_neural.OPTIONS
    for name in others:
        if vars(args)[name] not in (None, []):
            option = _PARAMETERS.get(name, "--" + name.replace("_", "-"))
            condition = "without" if args.architecture else "with"
            raise ValueError(f"{option} applies only {condition} --arch")
    shared.check_output(args.output, [*args.texts, args.held_out])
    (train_neural.run if args.architecture else _train_ngrams)(args)


def _train_ngrams(args: argparse.Namespace) -> None:
    smoothing, order, folder = _smoothing(args), args.order or 3, args.output.absolute().parent
    check_options(smoothing, order, args.prune)
    try:
        counted = lm.Counted(
            shared.text_of(args.texts),
            order,
            vocabulary_size=args.vocabulary,
            pretokenized=args.pretokenized,
            memory=args.memory,
            folder=folder,
            progress=shared.report_step,
        )
        held_out = shared.text_of([args.held_out]) if args.held_out else None
        model = counted.model(smoothing, prune=args.prune, held_out=held_out)
    except OSError as error:
        raise FileError(f"{folder}: cannot keep counts here: {error.strerror}") from error
    store.save(args.output, KIND, model.arrays, between_parts=counted.space.release)
    print_sizes(model)


def _smoothing(args: argparse.Namespace) -> Smoothing:
    kind = SMOOTHINGS[args.smoothing or lm.KneserNey.name]
    values = vars(args) | {"modified": args.discounts and args.discounts == 3}
    given = {name: values[name] for name in _PARAMETERS if values[name] is not None}
    if foreign := sorted(given.keys() - {field.name for field in fields(kind)}):
        raise ValueError(f"{_PARAMETERS[foreign[0]]} does not apply to {kind.name}")
    if args.held_out and (kind is not lm.Interpolated or given):
        raise ValueError("--held-out applies only to interpolated, without --lambdas")
    return kind(**given)


def _numbers(text: str) -> tuple[float, ...]:
    return tuple(map(float, text.split(",")))


def _size(text: str) -> int:
    match = re.fullmatch(r"(?i)(\d+(?:\.\d+)?) ?([MG])(?:i?B)?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 500M or 4G")
    return int(float(match[1]) * 2 ** (20 if match[2] in "mM" else 30))
