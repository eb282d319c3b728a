"""Train each architecture for the same steps, on one text and vocabulary, beside Kneser-Ney.

    python benchmarks/neural.py ../shared

Each network is also mixed with the Kneser-Ney model, at a weight fitted on the validation text.
With `--f1` it also scores the checker with each model in place of the shipped n-grams.
"""

import time

import numpy as np
import torch
from smoothings import arguments, f1, samples

from spellfix import lm
from spellfix.lm.corpus import first_tokens
from spellfix.lm.mixture import fit_weights
from spellfix.lm.neural import ARCHITECTURES, Schedule, Shape, training

WORDS, EPOCHS = 10_000, 2


def mixed(ngrams: lm.NgramModel, network: lm.LanguageModel, validation: list[str]) -> lm.Mixture:
    even = lm.Mixture(ngrams, network, 0.5)
    stream = first_tokens(validation, even.vocabulary, training.VALIDATION)
    weights = fit_weights(np.exp(even.parts(stream[None])[:, 0], dtype=float))
    return lm.Mixture(ngrams, network, weights[1])


def main() -> None:
    args = arguments(__doc__)
    torch.set_num_threads(1)
    lines = slice(0, None, 80), slice(1, None, 8000), slice(2, None, 1600)
    train, validation, test = samples(args.shared, *lines)
    ngrams = lm.Counted(train, 4, vocabulary_size=WORDS).model()
    print("model", "parameters", "CPU seconds", "perplexity", "mixed", "F1" * args.f1, sep="\t")
    score = f1(args.shared, ngrams, prefiltered=True) if args.f1 else ""
    print("kneser-ney", "", "", f"{lm.evaluate(ngrams, test).perplexity:.1f}", "", score, sep="\t")
    for name in ARCHITECTURES:
        start, schedule = time.process_time(), Schedule(epochs=EPOCHS)
        network = training.train(
            train, Shape(name), schedule, validation=validation, vocabulary_size=WORDS
        )
        row = [name, f"{network.parameters:,}", f"{time.process_time() - start:.0f}"]
        for model in network, mixed(ngrams, network, validation):
            row.append(f"{lm.evaluate(model, test).perplexity:.1f}")
        print(*row, f1(args.shared, network) if args.f1 else "", sep="\t", flush=True)


if __name__ == "__main__":
    main()
