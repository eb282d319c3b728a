"""The checkers that are Python libraries, as commands for `speed.py` to time.

python benchmarks/calls.py symspellpy PATH     suggest for each unknown word
python benchmarks/calls.py warm NAME FILE      print the seconds that correcting a line takes
"""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

PIPES = {
    "aspell": ["aspell", "-a", "-d", "en", "--encoding=utf-8"],
    "hunspell": ["hunspell", "-a", "-d", "en_US,en_GB", "-i", "utf-8"],
}


def symspell() -> Callable[[str], object]:
    from symspellpy import SymSpell, Verbosity

    speller = SymSpell(2, 7)
    speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)

    def check(text: str) -> None:
        for match in re.finditer(r"[^\W\d_]+", text):
            if (word := match[0].lower()) not in speller.words:
                speller.lookup(word, Verbosity.CLOSEST, 2)

    return check


def piped(name: str) -> Callable[[str], object]:
    pipe = subprocess.PIPE
    process = subprocess.Popen(PIPES[name], stdin=pipe, stdout=pipe, encoding="utf-8", bufsize=1)
    process.stdout.readline()

    def check(text: str) -> list[str]:
        process.stdin.write(f"^{text}\n")
        return list(iter(process.stdout.readline, "\n"))

    return check


def warm(name: str, path: Path) -> float:
    """Each sentence is new to the checker."""
    if name == "spellfix":
        from spellfix import correct as call
    else:
        call = symspell() if name == "symspellpy" else piped(name)
    seconds = []
    for sentence in path.read_text("utf-8").split("\n\n")[:200]:
        start = time.perf_counter()
        call(sentence)
        seconds.append(time.perf_counter() - start)
    return statistics.mean(seconds[20:])


if __name__ == "__main__":
    path = Path(sys.argv[-1])
    if sys.argv[1] == "warm":
        print(warm(sys.argv[2], path))
    else:
        check = symspell()
        for file in path.rglob("*.md") if path.is_dir() else [path]:
            check(file.read_text("utf-8"))
