"""Score `--deep` on the development errors, and time it beside Hunspell on the same text.

    python benchmarks/deep.py ../shared

Needs the neural extra, and Hunspell with its US and British dictionaries.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import compare, measure


def main(shared: Path) -> None:
    sets = sorted(shared.glob("errors/dev/*.jsonl"))
    scorer = [sys.executable, shared / "yardstick/score.py", *sets]
    subprocess.run([*scorer, "--run", "spellfix check --deep --format jsonl"], check=True)
    records = (line for path in sets for line in path.read_bytes().splitlines())
    sentences = [json.loads(record)["text"] for record in records]
    with tempfile.TemporaryDirectory() as folder:
        text, piped = Path(folder, "text.txt"), Path(folder, "piped")
        text.write_text("\n\n".join(sentences), "utf-8")
        piped.write_text("!\n" + "".join(f"^{sentence}\n" for sentence in sentences), "utf-8")
        hunspell = ["hunspell", "-a", "-d", "en_US,en_GB", "-i", "utf-8"]
        run = measure(["spellfix", "check", "--deep", text]), measure(hunspell, piped)
    compare("the same text, deeply", [run], "hunspell -a")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
