"""Load, score and train beside KenLM and nltk.lm. It needs `lmplz`, and the modules of both.

    python benchmarks/ngrams.py ../shared/corpus                # every part
    python benchmarks/ngrams.py ../shared/corpus kenlm          # only loading and scoring

All get the same ten million words of Wikipedia, already cut into tokens, and a million to score.
"""

import argparse
import lzma
import math
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from timing import compare, measure, median

from spellfix import lm
from spellfix.lm.corpus import batches
from spellfix.text.tokens import BOUNDARY

ORDER, TRAINING, TEST, SLICE = 4, 10_000_000, 1_000_000, 1_000_000


def write_tokens(source: Path, target: Path, wanted: int) -> None:
    with (
        lzma.open(source, "rt", encoding="utf-8") as text,
        target.open("w", encoding="utf-8") as out,
    ):
        for forms, stream in batches(text):
            tokens = np.array([form.lower() for form in forms], object)[stream]
            out.write(" ".join(tokens).replace(f" {BOUNDARY}", "\n").replace("\n ", "\n"))
            if (wanted := wanted - len(stream)) <= 0:
                return


def race(work: str, ours, peer: str, theirs, rounds: int):
    """Run two functions by turns, print the least time of each, and return their results."""
    results, least = [None, None], [math.inf, math.inf]
    for _ in range(rounds):
        for side, run in enumerate((ours, theirs)):
            results[side], start = None, time.perf_counter()
            results[side] = run()
            least[side] = min(least[side], time.perf_counter() - start)
    print(f"{work}: {least[0]:.3g} s; {least[0] / least[1]:.2g}× {peer} ({least[1]:.3g} s)")
    return results


def lmplz(folder: Path) -> list[str | Path]:
    return ["lmplz", "-o", str(ORDER), "-S", "2G", "-T", folder, "--arpa", folder / "theirs.arpa"]


def training(folder: Path) -> None:
    """Time both commands whole. `lmplz` writes ARPA, and spellfix its own format."""
    ours = ["spellfix", "lm", "train", folder / "train", "--pretokenized", "--order", str(ORDER)]
    for work, options in ("training", []), ("training in 200 MB", ["--memory", "200M"]):
        command = [*ours, *options, "-o", folder / "ours.lm"]
        runs = [(measure(command), measure(lmplz(folder), folder / "train")) for _ in range(2)]
        cost, peer_cost = map(median, zip(*runs, strict=True))
        print(f"{work}: {cost.seconds:.3g} s, {cost.megabytes:.0f} MB")
        compare("lmplz", cost, peer_cost)
    with (folder / "test").open(encoding="utf-8") as test:
        print(f"  perplexity: {lm.evaluate(lm.load(folder / 'ours.lm'), test).perplexity:.4f}")


def beside_kenlm(folder: Path) -> None:
    """On one core, both load the ARPA file that `lmplz` wrote, and score the same strings with it.

    Loading runs from the path to a model that is ready to query. Scoring runs from a list of lines
    to their total log probability, so it includes splitting the lines and looking up their words.
    """
    import kenlm

    if not (path := folder / "theirs.arpa").exists():
        subprocess.run(
            [*lmplz(folder), "--text", folder / "train"], check=True, capture_output=True
        )
    quiet, lines = kenlm.Config(), (folder / "test").read_text("utf-8").splitlines()
    quiet.show_progress, quiet.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    model, peer = race(
        "loading ARPA", lambda: lm.load(path), "KenLM", lambda: kenlm.Model(str(path), quiet), 2
    )
    print(f"  {sum(count for count, _ in model.sizes()):,} n-grams")
    result, log10 = race(
        "scoring",
        lambda: lm.evaluate(model, lines),
        "KenLM",
        lambda: sum(map(peer.score, lines)),
        5,
    )
    theirs = 10 ** (-log10 / result.tokens)
    print(f"  {result.tokens:,} tokens; perplexity {result.perplexity:.4f}, and KenLM {theirs:.4f}")
    os.sched_setaffinity(0, cores)


def beside_nltk(folder: Path) -> None:
    """nltk.lm is so much slower that it gets only a slice of each text."""
    from nltk.lm import KneserNeyInterpolated
    from nltk.lm.preprocessing import padded_everygram_pipeline
    from nltk.util import ngrams

    with (folder / "train").open(encoding="utf-8") as file:
        lines = file.readlines(SLICE)
    words, peer = (folder / "test").read_text("utf-8").split()[:100], KneserNeyInterpolated(ORDER)
    model, _ = race(
        f"training on {SLICE:,} characters",
        lambda: lm.Counted(lines, ORDER, pretokenized=True).model(),
        "nltk.lm",
        lambda: peer.fit(*padded_everygram_pipeline(ORDER, [line.split() for line in lines])),
        1,
    )
    race(
        "scoring 100 words",
        lambda: lm.evaluate(model, " ".join(words)),
        "nltk.lm",
        lambda: peer.entropy(ngrams(words, ORDER)),
        1,
    )


# Training comes first, since a command's peak memory starts from that of this process.
PARTS = {"training": training, "kenlm": beside_kenlm, "nltk": beside_nltk}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("part", nargs="?", choices=PARTS)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with ProcessPoolExecutor(1) as pool:  # This keeps our own peak memory low.
            for number, text, size in (0, "train", TRAINING), (1, "test", TEST):
                source = args.corpus / f"wikipedia_2018_core_{number}.txt.xz"
                pool.submit(write_tokens, source, folder / text, size).result()
        for part in [args.part] if args.part else PARTS:
            PARTS[part](folder)


if __name__ == "__main__":
    main()
