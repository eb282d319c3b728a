"""Findings on the development errors, scored at every line of confidence."""

import json
import sys
from bisect import bisect_right
from collections import Counter
from dataclasses import asdict
from importlib import import_module
from itertools import accumulate
from pathlib import Path

from spellfix import Checker

LINES = [n / 50 for n in range(2, 50)] + [0.99, 0.995]


class Sets:
    def __init__(self, shared: Path) -> None:
        sys.path.append(str(shared / "yardstick"))
        self.scorer = import_module("score")
        self.paths = sorted(shared.glob("errors/dev/*.jsonl"))
        self.sets = [[*map(json.loads, path.read_bytes().splitlines())] for path in self.paths]
        self.sentences = [sentence for sentences in self.sets for sentence in sentences]

    def findings(self, checker: Checker) -> list[list[dict]]:
        """For each sentence. A set is one document, as it is for the scorer."""
        found = []
        for sentences in self.sets:
            starts = [*accumulate((len(s["text"]) + 2 for s in sentences), initial=0)]
            own = [[] for _ in sentences]
            text = "".join(sentence["text"] + "\n\n" for sentence in sentences)
            for finding in checker.check(text, min_confidence=LINES[0]):
                row = bisect_right(starts, finding.start) - 1
                place = {"start": finding.start - starts[row], "end": finding.end - starts[row]}
                own[row].append(asdict(finding) | place)
            found += own
        return found

    def tally(self, found: list[list[dict]], low: float, high: float = 2) -> Counter:
        kept = [[f for f in own if low <= f["confidence"] < high] for own in found]
        return self.scorer.tally(self.sentences, kept, [])

    def curve(self, found: list[list[dict]]) -> list[tuple[float, float]]:
        """Recall and precision in percent, from the lowest line up."""
        counts = (self.tally(found, line) for line in LINES)
        return [
            (100 * fixed / (n["nonword"] + n["context"]), 100 * fixed / n["findings"])
            for n in counts
            if (fixed := n["nonword_fixed"] + n["context_fixed"])
        ]
