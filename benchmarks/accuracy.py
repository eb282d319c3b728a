"""Score the installed spellfix on the development errors, and fail if it is under its floors.

python benchmarks/accuracy.py ../shared
"""

import subprocess
import sys
from pathlib import Path

FLOORS = {"F1": 83, "caught": 95, "context": 64.5, "auto-right": 98.5, "auto-share": 42}
CEILINGS = {"alarms/1k": 0.55}


def main(shared: Path) -> int:
    sets = sorted(shared.glob("errors/dev/*.jsonl"))
    table = subprocess.check_output(
        [sys.executable, shared / "yardstick/score.py", *sets], text=True
    )
    print(table)
    header, *rows = (line.split() for line in table.splitlines())
    pooled = next(dict(zip(header, row, strict=True)) for row in rows if row[0] == "all")
    faults = [f"{name} is under {n}" for name, n in FLOORS.items() if float(pooled[name]) < n]
    faults += [f"{name} is over {n}" for name, n in CEILINGS.items() if float(pooled[name]) > n]
    print("\n".join(faults) or "Accuracy holds.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
