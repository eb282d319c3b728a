"""Time `--deep` beside Hunspell, on the text of the development errors.

    python benchmarks/deep.py ../shared

Needs the neural extra, and Hunspell with its US and British dictionaries.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import compare, measure

HUNSPELL = ["hunspell", "-a", "-d", "en_US,en_GB", "-i", "utf-8"]


def main(shared: Path) -> None:
    sets = sorted(shared.glob("errors/dev/*.jsonl"))
    records = (line for path in sets for line in path.read_bytes().splitlines())
    sentences = [json.loads(record)["text"] for record in records]
    with tempfile.TemporaryDirectory() as folder:
        text, piped = Path(folder, "text.txt"), Path(folder, "piped")
        text.write_text("\n\n".join(sentences), "utf-8")
        piped.write_text("!\n" + "".join(f"^{sentence}\n" for sentence in sentences), "utf-8")
        ours = measure(["spellfix", "check", "--no-cache", "--deep", text])
        print(f"spellfix check --deep: {ours.seconds:.0f} s, {ours.megabytes:.0f} MB")
        compare("hunspell -a", ours, measure(HUNSPELL, piped))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
