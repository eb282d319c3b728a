"""Time the installed spellfix beside its peers, on the same work, in one run.

    python benchmarks/speed.py ../shared [ROW ...]

It needs Aspell with its English dictionary, and the `benchmarks` extra. Everything runs on one core
and with no cache, unless a row says otherwise. Each figure is the median of a few runs.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from filecmp import cmp
from pathlib import Path

from timing import Command, Cost, compare, measure, median

HERE = Path(__file__).absolute().parent
RELEASE = "c9aa9d8"  # version 0.1
CHECK = ["spellfix", "check", "--no-cache"]
ASPELL = ["aspell", "-a", "-d", "en", "--encoding=utf-8"]

Rivals = dict[str, tuple[Command, str]]  # each one's command, and its standard input


def peers(path: str) -> Rivals:
    """Aspell reads no tree, so it gets the prose through one pipe."""
    return {
        "aspell": (ASPELL, f"{Path(path).stem}.piped"),
        "codespell": (["codespell", path], os.devnull),
        "typos": (["typos", "--format", "brief", path], os.devnull),
    }


def race(title: str, ours: Command, rivals: Rivals, runs: int = 3) -> dict[str, Cost]:
    """Each run times every program, so that a busy moment slows all alike."""
    programs = {"ours": (ours, os.devnull), **rivals}
    costs = [[measure(*program, cores=1) for program in programs.values()] for _ in range(runs)]
    medians = dict(zip(programs, map(median, zip(*costs, strict=True)), strict=True))
    announce(title, medians["ours"])
    for name in rivals:
        compare(name, medians["ours"], medians[name])
    return medians


def announce(title: str, cost: Cost) -> None:
    print(f"{title}: {cost.seconds:.4g} s, {cost.megabytes:.0f} MB", flush=True)


def on_one_core_and_two(title: str, path: str) -> None:
    costs = race(title, [*CHECK, path], peers(path))
    measure([*CHECK, path], stdout="1.out", cores=1)
    two = median([measure([*CHECK, path], stdout="2.out", cores=2) for _ in range(3)])
    output = "the same" if cmp("1.out", "2.out", shallow=False) else "ANOTHER"
    announce(f"{title}, on two cores, with {output} output", two)
    compare("aspell", two, costs["aspell"])
    compare("one core", two, costs["ours"])


def informal() -> None:
    on_one_core_and_two("a million words of informal prose", "informal.txt")


def edited() -> None:
    on_one_core_and_two("a million words of edited prose", "edited.txt")


def tree() -> None:
    on_one_core_and_two("2,000 Markdown files", "tree")


def learners() -> None:
    race("learners' essays", [*CHECK, "learners.txt"], peers("learners.txt"), runs=9)


def line() -> None:
    numpy = [sys.executable, "-c", "import numpy"], os.devnull
    race("one line", [*CHECK, "line.txt"], {"import numpy": numpy, **peers("line.txt")}, runs=15)


def again() -> None:
    measure(["spellfix", "check", "tree"])
    runs = []
    for number in range(7):
        with Path(f"tree/0/0/{number}.md").open("a") as file:
            file.write("\nWe recieve one more line.\n")
        commands = ["spellfix", "check", "tree"], ["codespell", "tree"]
        runs.append([measure(command, cores=1) for command in commands])
    ours, theirs = map(median, zip(*runs, strict=True))
    announce("the 2,000 files from the cache, with one changed", ours)
    compare("codespell", ours, theirs)


def warm() -> None:
    """The release is installed from this clone's history, in an environment of its own."""
    subprocess.run([sys.executable, "-m", "venv", "release"], check=True)
    source = f"git+{HERE.parent.as_uri()}@{RELEASE}"
    subprocess.run(["release/bin/pip", "install", "--quiet", source], check=True)

    def cost_in(python: str) -> Cost:
        cost = measure([python, HERE / "calls.py", "sentences.txt"], stdout="warm.out", cores=1)
        return cost._replace(seconds=float(Path("warm.out").read_text()))

    runs = [[*map(cost_in, (sys.executable, "release/bin/python"))] for _ in range(3)]
    ours, theirs = map(median, zip(*runs, strict=True))
    announce("a warm correct() on 14 words", ours)
    compare("version 0.1", ours, theirs)


def field() -> None:
    """Learn from every other paragraph of a manual, and check the rest."""
    Path("field/spellfix.toml").touch()
    subprocess.run(
        ["spellfix", "learn", "learned.txt"], cwd="field", check=True, stdout=subprocess.PIPE
    )
    shutil.copy("manual.txt", "field")
    without = [*CHECK, "manual.txt"], os.devnull
    race("a manual, with a learned field", [*CHECK, "field/manual.txt"], {"without": without}, 5)


def long() -> None:
    announce("100 MB of Markdown", measure([*CHECK, "long.md"], cores=1))


def main(shared: Path, wanted: list[str]) -> None:
    def ngrams() -> None:
        subprocess.run([sys.executable, HERE / "ngrams.py", shared / "corpus", "kenlm"], check=True)

    every = informal, edited, learners, tree, again, warm, line, field, long, ngrams
    rows = {row.__name__: row for row in every}
    wanted = wanted or list(rows)
    with tempfile.TemporaryDirectory() as folder:
        # A child inherits its parent's peak memory, so the texts are made in another process.
        subprocess.run([sys.executable, HERE / "workloads.py", shared, folder, *wanted], check=True)
        os.chdir(folder)
        os.environ.update(XDG_CACHE_HOME=f"{folder}/cache", XDG_DATA_HOME=f"{folder}/data")
        for name in wanted:
            rows[name]()


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), sys.argv[2:])
