"""Run a command, and say what it cost."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process


def measure(
    command: Command,
    stdin: str | Path = os.devnull,
    stdout: str | Path = os.devnull,
    cores: int | None = None,
) -> Cost:
    if cores:
        allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        command = ["taskset", "--cpu-list", allowed, *command]
    with Path(stdin).open("rb") as source, Path(stdout).open("wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    has_findings = {"codespell": 65, "typos": 2}.get(str(command[3 if cores else 0]), 1)
    if os.waitstatus_to_exitcode(status) not in (0, has_findings):
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def median(costs: Sequence[Cost]) -> Cost:
    seconds, megabytes = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), max(megabytes))


def compare(name: str, ours: Cost, theirs: Cost) -> None:
    print(
        f"  {name:<22}{theirs.seconds:9.4g} s {theirs.megabytes:5.0f} MB"
        f"   ours: time {ours.seconds / theirs.seconds:.2f}×,"
        f" memory {ours.megabytes / theirs.megabytes:.2f}×",
        flush=True,
    )
