"""Print how often findings of each confidence are right, and plot precision against recall.

    python benchmarks/confidence.py ../shared docs/precision.svg

Needs matplotlib, the neural extra, and the peers that `speed.py` needs.
"""

import sys
from itertools import pairwise
from pathlib import Path

from matplotlib import pyplot
from scoring import Sets

from spellfix import Checker

PEERS = {  # each with its label, and how far that is from its dot
    "aspell": ("Aspell", (6, 2)),
    "hunspell": ("Hunspell", (-6, 2)),
    "symspell": ("symspellpy", (-6, -9)),
    "codespell": ("codespell", (6, 2)),
    "typos": ("typos", (6, -9)),
}
EDGES = 0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1.001


def calibration(sets: Sets, found: list[list[dict]]) -> None:
    """The scorer leaves out findings of letter case and a/an, which the labels do not mark."""
    for low, high in pairwise(EDGES):
        count = sets.tally(found, low, high)
        share = 1 - count["alarms"] / count["findings"]
        print(f"  {low:.2f} to {high:.2f}: {count['findings']:4} findings, {share:.0%} errors")


def peer(sets: Sets, shared: Path, name: str) -> tuple[float, float]:
    command = f"{sys.executable} {shared / 'yardstick/peers.py'} {name}"
    figures = sets.scorer.score(command, sets.paths, [])["all"]
    recall, f1 = figures["fix@1"], figures["F1"]
    return recall, f1 * recall / (2 * recall - f1)


def main(shared: Path, picture: Path) -> None:
    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "spellfix"}
    sets, (figure, axes) = Sets(shared), pyplot.subplots(figsize=(7, 4.6), layout="tight")
    for name, checker in ("spellfix", Checker()), ("spellfix --deep", Checker(deep=True)):
        found = sets.findings(checker)
        print(name, sets.scorer.figures(sets.tally(found, checker.min_confidence)))
        calibration(sets, found)
        axes.plot(*zip(*sets.curve(found), strict=True), label=name)
    for name, (label, shift) in PEERS.items():
        axes.plot(*(point := peer(sets, shared, name)), "o", color="dimgray")
        side = "left" if shift[0] > 0 else "right"
        axes.annotate(label, point, shift, textcoords="offset points", ha=side)
    axes.set(xlim=(0, 100), ylim=(0, 100))
    axes.set(xlabel="Errors corrected (%)", ylabel="Findings that are right (%)")
    axes.grid(alpha=0.3)
    axes.legend(loc="center left")
    figure.savefig(picture, metadata={"Date": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]))
