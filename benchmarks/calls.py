"""Print the mean seconds that a warm `correct` takes, on sentences that are new to it.

python benchmarks/calls.py FILE
"""

import sys
import time
from pathlib import Path

import spellfix

WARMING = 100  # sentences

if __name__ == "__main__":
    sentences = Path(sys.argv[1]).read_text("utf-8").strip().split("\n\n")
    for sentence in sentences[:WARMING]:
        spellfix.correct(sentence)
    start = time.perf_counter()
    for sentence in sentences[WARMING:]:
        spellfix.correct(sentence)
    print((time.perf_counter() - start) / len(sentences[WARMING:]))
