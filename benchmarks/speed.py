"""Time the installed spellfix beside its peers, in one run. Needs Aspell with `aspell-en`.

    python benchmarks/speed.py ../shared/corpus

The prose is the end of each corpus file, which the language model never saw.
"""

import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

WORDS = 1_000_000


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str | Path], stdin: str | Path = os.devnull) -> Cost:
    with Path(stdin).open("rb") as source:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command[0]} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def compare(work: str, runs: list[tuple[Cost, Cost]], peer: str) -> None:
    """Each run times both programs, so a busy moment slows the two alike."""
    ours, theirs = (statistics.median(run[side].seconds for run in runs) for side in (0, 1))
    memory = max(run[0].megabytes for run in runs)
    print(f"{work}: {ours:.2f} s, {memory:.0f} MB; {ours / theirs:.2f}× {peer} ({theirs:.2f} s)")


def prose(corpus: Path) -> list[str]:
    paths, paragraphs, words = sorted(corpus.glob("*.txt.xz")), [], 0
    for done, path in enumerate(paths, 1):
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
        while lines and words < WORDS * done / len(paths):
            paragraphs.append(lines.pop())
            words += len(paragraphs[-1].split())
    return paragraphs


def main(corpus: Path) -> None:
    with ProcessPoolExecutor(1) as pool:  # A child inherits its parent's peak memory.
        paragraphs = pool.submit(prose, corpus).result()
    with tempfile.TemporaryDirectory() as folder:
        line, book, piped = (Path(folder, name) for name in ("line.txt", "book.txt", "piped"))
        line.write_text("The driver found a peice of paper.\n", "utf-8")
        book.write_text("\n\n".join(paragraphs), "utf-8")
        piped.write_text("!\n" + "".join(f"^{paragraph}\n" for paragraph in paragraphs), "utf-8")

        numpy = [sys.executable, "-c", "import numpy"]
        runs = [(measure(["spellfix", "check", line]), measure([*numpy])) for _ in range(25)]
        compare("one line", runs, "import numpy")
        aspell = ["aspell", "-a", "-d", "en", "--encoding=utf-8"]
        runs = [(measure(["spellfix", "check", book]), measure([*aspell], piped)) for _ in range(3)]
        compare("a million words", runs, "aspell -a")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
