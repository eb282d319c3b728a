"""For each smoothing: the perplexity, and the checker's F1 when it ranks with that model.

    python benchmarks/smoothings.py ../shared

The text is every tenth line of the corpus. The perplexity is on every thousandth of the others.
"""

import lzma
import subprocess
import sys
import tempfile
from pathlib import Path

from spellfix import lm
from spellfix.cli.lm.compare import ROWS

ORDER, WORDS = 3, 60_000


def f1(shared: Path, model: Path | str) -> str:
    sets, command = (
        sorted(shared.glob("errors/dev/*.jsonl")),
        f"spellfix check --format jsonl --lm {model}",
    )
    scorer = [sys.executable, shared / "yardstick/score.py", *sets, "--run", command]
    header, *_, pooled = map(str.split, subprocess.check_output(scorer, text=True).splitlines())
    return pooled[header.index("F1")]


def main(shared: Path) -> None:
    train, test = [], []
    for path in sorted(shared.glob("corpus/*.txt.xz")):
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
        train += lines[::10]
        test += lines[5::1000]
    counted = lm.Counted(train, ORDER, vocabulary_size=WORDS)
    print(f"{sum(len(line.split()) for line in train):,} words\nsmoothing\tperplexity\tF1")
    with tempfile.TemporaryDirectory() as folder:
        for name, smoothing in ROWS.items():
            lm.save(model := counted.model(smoothing), path := Path(folder, "model"))
            perplexity = lm.evaluate(model, test).known_perplexity
            print(name, f"{perplexity:.1f}", f1(shared, path), sep="\t", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
