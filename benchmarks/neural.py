"""Train each architecture with one text, vocabulary and time budget, beside Kneser-Ney.

    python benchmarks/neural.py ../shared

Each network gets one core. A mix's weight is fitted on the validation text.
"""

import lzma
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from smoothings import f1

from spellfix import lm
from spellfix.lm.corpus import encoded
from spellfix.lm.mixture import fit_weights
from spellfix.lm.neural import ARCHITECTURES, Schedule, Shape

WORDS, SECONDS = 10_000, 120


def texts(shared: Path) -> list[list[str]]:
    """For training, validation and the test: every 80th line of the corpus, and fewer others."""
    paths = sorted(shared.glob("corpus/*.txt.xz"))
    lines = [
        line for path in paths for line in lzma.decompress(path.read_bytes()).decode().splitlines()
    ]
    return [lines[::80], lines[1::8000], lines[2::1600]]


def row(shared: Path, train: list[str], validation: list[str], test: list[str], name: str) -> str:
    start = time.perf_counter()
    model = ngrams = lm.Counted(train, 4, vocabulary_size=WORDS).model()
    seconds, mixed = time.perf_counter() - start, ["", ""]
    with tempfile.TemporaryDirectory() as folder:
        lm.save(ngrams, path := Path(folder, "ngrams"))
        if name in ARCHITECTURES:
            import torch

            from spellfix.lm.neural import training

            torch.set_num_threads(1)
            start, schedule = time.perf_counter(), Schedule(seconds=SECONDS)
            model = training.train(
                train, Shape(name), schedule, validation=validation, vocabulary_size=WORDS
            )
            seconds, even = time.perf_counter() - start, lm.Mixture(ngrams, model, 0.5)
            stream = np.concatenate(list(encoded(validation, even.vocabulary)))
            weight = fit_weights(np.exp(even.parts(stream[None])[:, 0], dtype=float))[1]
            mixed = [
                f"{lm.evaluate(lm.Mixture(ngrams, model, weight), test).perplexity:.1f}",
                f"{weight:.2f}",
            ]
            lm.save(model, path := Path(folder, name))
        # Mixed with itself, the n-gram is unchanged, but gets the same sieve as the networks.
        options = str(path) if name in ARCHITECTURES else f"{path} --mix-with {path}"
        size, perplexity = path.stat().st_size / 1e6, lm.evaluate(model, test).perplexity
        return "\t".join(
            [
                name,
                f"{size:.1f}",
                f"{seconds:.0f}",
                f"{perplexity:.1f}",
                *mixed,
                f1(shared, options),
            ]
        )


def main(shared: Path) -> None:
    with ProcessPoolExecutor(2) as pool:
        parts = pool.submit(texts, shared).result()
        print("words:", *(sum(len(line.split()) for line in part) for part in parts))
        print("model\tMB\tseconds\tperplexity\tmixed\tweight\tF1", flush=True)
        for line in pool.map(partial(row, shared, *parts), [*ARCHITECTURES, "kneser-ney"]):
            print(line, flush=True)


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"
    main(Path(sys.argv[1]))
