"""Train and score beside KenLM and nltk.lm, in one run. Needs `lmplz`, and the modules of both.

    python benchmarks/ngrams.py ../shared/corpus

All get the same ten million words of Wikipedia, ready cut into tokens, and a million to score.
"""

import lzma
import math
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from timing import compare, measure, median

from spellfix import lm
from spellfix.lm.corpus import batches
from spellfix.text.tokens import BOUNDARY

ORDER, TRAINING, TEST, SLICE = 4, 10_000_000, 1_000_000, 200_000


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


def timed(work):
    """Its result, and the best of three times."""
    times = []
    for _ in range(3):
        start, result = time.perf_counter(), work()
        times.append(time.perf_counter() - start)
    return result, min(times)


def training(folder: Path) -> None:
    ours = ["spellfix", "lm", "train", folder / "train", "--pretokenized", "--order", str(ORDER)]
    lmplz = ["lmplz", "-o", str(ORDER), "-S", "2G", "-T", folder, "--arpa", folder / "theirs.arpa"]
    for work, options in ("training", []), ("training in 200 MB", ["--memory", "200M"]):
        command = [*ours, *options, "-o", folder / "ours.lm"]
        runs = [(measure(command), measure(lmplz, folder / "train")) for _ in range(2)]
        compare(f"{work}: lmplz", *map(median, zip(*runs, strict=True)))


def scoring(folder: Path) -> None:
    import kenlm

    lines, model = (folder / "test").read_text("utf-8").splitlines(), lm.load(folder / "ours.lm")
    result, ours = timed(lambda: lm.evaluate(model, lines, pretokenized=True))
    print(f"perplexity: {result.perplexity:.4f}, on {result.tokens:,} tokens")
    lm.export(model, folder / "ours.arpa")
    for name in "ours", "theirs":
        peer = kenlm.Model(str(folder / f"{name}.arpa"))
        log10, theirs = timed(lambda peer=peer: math.fsum(map(peer.score, lines)))
        print(f"  KenLM, with {name}.arpa: {10 ** (-log10 / result.tokens):.4f}")
    loaded = lm.evaluate(lm.load(folder / "theirs.arpa"), lines, pretokenized=True)
    print(f"  spellfix, with theirs.arpa: {loaded.perplexity:.4f}")
    print(f"scoring: {ours:.2f} s; {ours / theirs:.2f}× KenLM ({theirs:.2f} s)")


def beside_nltk(folder: Path) -> None:
    from nltk.lm import KneserNeyInterpolated
    from nltk.lm.preprocessing import padded_everygram_pipeline
    from nltk.util import ngrams

    with (folder / "train").open(encoding="utf-8") as file:
        lines = file.readlines(5 * SLICE)
    words = (folder / "test").read_text("utf-8").split()[:100]
    model, ours = timed(lambda: lm.Counted(lines, ORDER, pretokenized=True).model())
    peer, start = KneserNeyInterpolated(ORDER), time.perf_counter()
    peer.fit(*padded_everygram_pipeline(ORDER, [line.split() for line in lines]))
    print(f"training on a slice: {ours:.2f} s; nltk.lm {time.perf_counter() - start:.2f} s")
    _, ours = timed(lambda: lm.evaluate(model, " ".join(words), pretokenized=True))
    start = time.perf_counter()
    peer.entropy(ngrams(words, ORDER))
    print(f"scoring 100 words: {ours:.4f} s; nltk.lm {time.perf_counter() - start:.2f} s")


def main(corpus: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with ProcessPoolExecutor(1) as pool:  # A child inherits its parent's peak memory.
            for number, part, size in (0, "train", TRAINING), (1, "test", TEST):
                source = corpus / f"wikipedia_2018_core_{number}.txt.xz"
                pool.submit(write_tokens, source, folder / part, size).result()
        training(folder)
        scoring(folder)
        beside_nltk(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
