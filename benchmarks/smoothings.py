"""Measure the perplexity of each smoothing, with one text and one vocabulary.

    python benchmarks/smoothings.py ../shared

It trains on every tenth line of the corpus, and measures on every thousandth, which are others.
With `--f1` it also scores the checker with each model in place of the shipped n-grams.
"""

import argparse
import lzma
import subprocess
import sys
import tempfile
from pathlib import Path

from spellfix import lm
from spellfix.cli.lm.compare import ROWS

ORDER, WORDS = 3, 60_000


def arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("shared", type=Path, help="the folder of corpus, errors and scorer")
    parser.add_argument("--f1", action="store_true", help="also score the checker with each model")
    return parser.parse_args()


def samples(shared: Path, *slices: slice) -> list[list[str]]:
    """Return a text for each slice, which has those lines of every file of the corpus."""
    texts = [[] for _ in slices]
    for path in sorted(shared.glob("corpus/*.txt.xz")):
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
        for text, taken in zip(texts, slices, strict=True):
            text += lines[taken]
    print("words:", *(f"{sum(len(line.split()) for line in text):,}" for text in texts))
    return texts


def f1(shared: Path, model, *, prefiltered: bool = False) -> str:
    """Score the checker. If `prefiltered`, the shipped model picks the candidates to rank."""
    sets = sorted(shared.glob("errors/dev/*.jsonl"))
    with tempfile.TemporaryDirectory() as folder:
        lm.save(model, path := Path(folder, "model"))
        command = f"spellfix check --format jsonl --lm {path}"
        if prefiltered:  # A model mixed with itself is unchanged, but any mixture is prefiltered.
            command += f" --mix-with {path}"
        scorer = [sys.executable, shared / "yardstick/score.py", *sets, "--run", command]
        table = subprocess.check_output(scorer, text=True)
    header, *_, pooled = map(str.split, table.splitlines())
    return pooled[header.index("F1")]


def main() -> None:
    args = arguments(__doc__)
    train, test = samples(args.shared, slice(0, None, 10), slice(5, None, 1000))
    counted = lm.Counted(train, ORDER, vocabulary_size=WORDS)
    print("smoothing", "perplexity", "F1" * args.f1, sep="\t")
    for name, smoothing in ROWS.items():
        perplexity = lm.evaluate(model := counted.model(smoothing), test).known_perplexity
        score = f1(args.shared, model) if args.f1 else ""
        print(name, f"{perplexity:.1f}", score, sep="\t", flush=True)


if __name__ == "__main__":
    main()
