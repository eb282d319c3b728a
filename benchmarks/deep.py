"""Score `--deep` on the development errors, and time it beside Hunspell on the same text.

    python benchmarks/deep.py ../shared

Needs the neural extra, and Hunspell with its US and British dictionaries.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from calls import PIPES
from timing import compare, measure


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
        ours = measure(["spellfix", "check", "--no-cache", "--deep", text])
        print(f"the same text, deeply: {ours.seconds:.0f} s, {ours.megabytes:.0f} MB")
        compare("hunspell -a", ours, measure(PIPES["hunspell"], piped))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
