"""Score the installed spellfix on real errors, and fail if any figure is past its limit.

python benchmarks/accuracy.py ../shared
"""

import json
import subprocess
import sys
from pathlib import Path

FLOORS = {
    "files": {"context": 72, "caught": 98, "fix@1": 86, "auto-share": 38},
    "sentences": {"F1": 85, "context": 67, "caught": 95, "auto-right": 99, "auto-share": 40},
    "queries": {"mended": 76, "kept": 96},
    "spaces": {"F1": 87, "lines": 75},
}
CEILINGS = {"files": {"alarms/1k": 0.15, "auto-wrong": 0}, "sentences": {"alarms/1k": 0.4}}


def last_row(*command: Path) -> dict[str, str]:
    """Run a scorer, and return the last row of its table, which pools all the others."""
    table = subprocess.check_output([sys.executable, *command], text=True)
    print(table)
    header, *_, last = (line.split() for line in table.splitlines())
    return dict(zip(header, last, strict=True))


def pairs(shared: Path, task: str, profile: str) -> dict[str, str]:
    """Run the scorer of short texts, and return its figures."""
    scorer, texts = shared / "yardstick/pairs.py", shared / f"errors/pairs/{task}.tsv"
    command = sys.executable, scorer, task, texts, "--profile", profile
    print(task, figures := subprocess.check_output(command, text=True))
    return json.loads(figures)


def main(shared: Path) -> int:
    scorers, errors, faults = shared / "yardstick", shared / "errors", []
    for name, row in {
        "files": last_row(scorers / "files.py", errors / "history/files.tar.xz"),
        "sentences": last_row(scorers / "score.py", *sorted(errors.glob("dev/*.jsonl"))),
        "queries": pairs(shared, "queries", "query"),
        "spaces": pairs(shared, "spaces", "scan"),
    }.items():
        faults += [
            f"{name}: {k} is under {n}" for k, n in FLOORS[name].items() if float(row[k]) < n
        ]
        faults += [
            f"{name}: {k} is over {n}"
            for k, n in CEILINGS.get(name, {}).items()
            if float(row[k]) > n
        ]
    print("\n".join(faults) or "Accuracy holds.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
