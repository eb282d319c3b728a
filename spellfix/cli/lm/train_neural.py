"""The part of `lm train` that is for neural models."""

import argparse
import sys
from dataclasses import fields
from typing import Any

from spellfix.cli.lm import shared
from spellfix.cli.terminal import at_least
from spellfix.lm.extra import require_neural
from spellfix.lm.neural import ARCHITECTURES, VOCABULARY, Schedule, Shape

OPTIONS = [field.name for field in (*fields(Shape), *fields(Schedule)) if field.name != "order"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("neural models").add_argument
    add(
        "--arch",
        dest="architecture",
        choices=ARCHITECTURES,
        help="train a neural model of this kind",
    )
    add("--direct", action="store_const", const=True, help="nnlm: add direct connections")
    for name, kind, meaning in (
        ("embedding", at_least(1), "the size of a word vector; rnn and cnn use --hidden"),
        ("hidden", at_least(1), "the size of the hidden layer"),
        ("epochs", at_least(1), "the most passes over the text"),
        ("seconds", float, "the time budget"),
        ("patience", at_least(1), "stop after this many validations with no gain"),
        ("seed", at_least(0), "the random seed, for the first weights and the order of the text"),
        ("learning_rate", float, "the initial learning rate"),
        ("weight_decay", float, "the decay of all weights but the biases"),
        ("dropout", float, "the share of features dropped"),
    ):
        default = getattr(Shape if hasattr(Shape, name) else Schedule, name)
        add(
            f"--{name.replace('_', '-')}",
            type=kind,
            metavar="N",
            help=f"{meaning} (default: {'no limit' if default is None else default})",
        )


def run(args: argparse.Namespace) -> None:
    shape, schedule = Shape(**_given(args, Shape)), Schedule(**_given(args, Schedule))
    if shape.architecture != "nnlm" and (args.order or args.direct):
        raise ValueError("among neural models, --order and --direct apply only to nnlm")
    require_neural()
    from tqdm import tqdm

    from spellfix.lm.neural.training import Status, train

    checkpoint, last = args.output.with_name(args.output.name + ".checkpoint"), Status()
    if checkpoint.exists():
        print("spellfix: resuming from the checkpoint", file=sys.stderr)
    with tqdm(total=100, leave=False, disable=None, bar_format="{l_bar}{bar}| {elapsed}") as bar:

        def show(status: Status) -> None:
            if status.perplexity != last.perplexity:
                measure = "pseudo-" * (shape.architecture == "birnn") + "perplexity"
                report = f"epoch {status.epoch:.1f}, {status.seconds:.0f} s: validation {measure}"
                bar.write(f"{report} {status.perplexity:.1f}", file=sys.stderr)
                last.perplexity = status.perplexity
            done = max(status.epoch / schedule.epochs, status.seconds / (schedule.seconds or 1e99))
            bar.update(min(100, int(100 * done)) - bar.n)

        model = train(
            shared.text_of(args.texts),
            shape,
            schedule,
            validation=shared.text_of([args.held_out]) if args.held_out else None,
            vocabulary_size=args.vocabulary or VOCABULARY,
            pretokenized=args.pretokenized,
            checkpoint=checkpoint,
            progress=show,
        )
    model.save(args.output)
    checkpoint.unlink(missing_ok=True)
    print(f"{shape.architecture}: {model.parameters:,} parameters, {len(model.vocabulary):,} words")


def _given(args: argparse.Namespace, kind: Any) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}
