"""Time the installed spellfix beside its peers, on the same work, in one run.

    python benchmarks/speed.py ../shared [ROW ...]

Needs Aspell and Hunspell with their English dictionaries, and symspellpy, codespell and typos
from PyPI. All run on one core, and with no cache, unless a row says otherwise. A peer that takes
too long is stopped, so its ratio is only a bound, and it sits out the later races.
"""

import os
import subprocess
import sys
import tempfile
from filecmp import cmp
from pathlib import Path

from calls import PIPES
from timing import Command, Cost, compare, measure, median

HERE = Path(__file__).absolute().parent
CHECK = ["spellfix", "check", "--no-cache"]
PATIENCE = 40  # seconds, or half again as long as we take
STOPPED = set[str]()


def peers(work: str) -> dict[str, tuple[Command, str]]:
    """Aspell and Hunspell read no tree, so they get its prose."""
    path, piped = ("tree", "million.piped") if work == "tree" else (f"{work}.txt", f"{work}.piped")
    return {
        **{name: (command, piped) for name, command in PIPES.items()},
        "symspellpy": ([sys.executable, HERE / "calls.py", "symspellpy", path], os.devnull),
        "codespell": (["codespell", path], os.devnull),
        "typos": (["typos", "--format", "brief", path], os.devnull),
    }


def race(title: str, ours: Command, rivals: dict[str, tuple[Command, str]], runs: int) -> Cost:
    """Each run times every program, so a busy moment slows all alike."""
    own, costs = [], {name: list[Cost]() for name in rivals}
    for _ in range(runs):
        own.append(measure(ours, cores=1))
        patience = max(PATIENCE, 1.5 * own[0].seconds)
        for name, (command, stdin) in rivals.items():
            if name not in STOPPED:
                costs[name].append(measure(command, stdin, cores=1, patience=patience))
                STOPPED.update([name] * (not costs[name][-1].finished))
    announce(title, cost := median(own))
    for name, theirs in costs.items():
        if theirs:
            compare(name, cost, median(theirs))
    return cost


def announce(title: str, cost: Cost) -> None:
    print(f"{title}: {cost.seconds:.4g} s, {cost.megabytes:.0f} MB", flush=True)


def line() -> None:
    numpy = [sys.executable, "-c", "import numpy"], os.devnull
    race("one line", [*CHECK, "line.txt"], {"import numpy": numpy, **peers("line")}, runs=9)


def million() -> None:
    race("a million words", [*CHECK, "million.txt"], peers("million"), runs=3)


def learners() -> None:
    race("learners' essays", [*CHECK, "learners.txt"], peers("learners"), runs=1)


def tree() -> None:
    race("a tree of 2,000 documents", [*CHECK, "tree"], peers("tree"), runs=1)


def again() -> None:
    measure(["spellfix", "check", "tree"])
    runs = []
    for number in range(7):
        with Path(f"tree/0/0/{number}.md").open("a") as file:
            file.write("\nWe recieve one more line.\n")
        commands = ["spellfix", "check", "tree"], ["codespell", "tree"]
        runs.append([measure(command, cores=1) for command in commands])
    ours, theirs = map(median, zip(*runs, strict=True))
    announce("the tree again, with one file changed, and the cache", ours)
    compare("codespell", ours, theirs)


def long() -> None:
    before = measure([*CHECK, "tenth.txt"], cores=1)
    ours = race("ten million words", [*CHECK, "long.txt"], peers("long"), runs=1)
    compare("a tenth of them", ours, median([before, measure([*CHECK, "tenth.txt"], cores=1)]))


def cores() -> None:
    for path in "million.txt", "tree":
        command = [*CHECK, "--format", "jsonl", path]
        runs = [[measure(command, stdout=f"{n}.out", cores=n) for n in (1, 2)] for _ in range(3)]
        one, two = map(median, zip(*runs, strict=True))
        output = "the same" if cmp("1.out", "2.out", shallow=False) else "ANOTHER"
        announce(f"{path} on two cores", two)
        print(f"  {one.seconds / two.seconds:.2f}× as fast as on one, with {output} output")


def warm() -> None:
    """codespell and typos cannot be kept running, so the row for one line is all that they have."""
    costs = {}
    for name in "spellfix", "symspellpy", *PIPES:
        command = [sys.executable, HERE / "calls.py", "warm", name, "learners.txt"]
        cost = measure(command, stdout="warm.out", cores=1)
        costs[name] = cost._replace(seconds=float(Path("warm.out").read_text()))
    announce("one sentence, on a warm checker", ours := costs.pop("spellfix"))
    for name, theirs in costs.items():
        compare(name, ours, theirs)


def main(shared: Path, wanted: list[str]) -> None:
    rows = {r.__name__: r for r in (line, learners, million, again, cores, tree, long, warm)}
    with tempfile.TemporaryDirectory() as folder:
        # In another process, since a child inherits its parent's peak memory.
        subprocess.run([sys.executable, HERE / "workloads.py", shared, folder], check=True)
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
        for name in wanted or rows:
            rows[name]()


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), sys.argv[2:])
