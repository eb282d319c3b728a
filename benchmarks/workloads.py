"""Write the texts that `speed.py` times. No paragraph is used twice in any of them.

python benchmarks/workloads.py ../shared FOLDER
"""

import json
import lzma
import sys
from pathlib import Path
from random import Random

WORDS, DOCUMENTS = 1_000_000, 2000
SENTENCE = "The driver found a peice of paper, and left it their on the seat."


def prose(corpus: Path, size: int) -> list[str]:
    """From the end of each corpus file. No model has seen the first million words."""
    paths, paragraphs, words = sorted(corpus.glob("*.txt.xz")), dict[str, None](), 0
    for done, path in enumerate(sorted(paths, key=lambda path: path.stat().st_size), 1):
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
        while lines and words < size * done / len(paths):
            if (line := lines.pop()) not in paragraphs:
                paragraphs[line] = None
                words += len(line.split())
    return list(paragraphs)


def write(folder: Path, name: str, paragraphs: list[str]) -> None:
    """As a file, and as input for `aspell -a`."""
    (folder / f"{name}.txt").write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    (folder / f"{name}.piped").write_text("!\n" + "".join(f"^{p}\n" for p in paragraphs), "utf-8")


def main(shared: Path, folder: Path) -> None:
    write(folder, "line", [SENTENCE])
    essays = (shared / "errors/dev/jfleg-dev.jsonl").read_bytes().splitlines()
    write(folder, "learners", [json.loads(record)["text"] for record in essays])
    write(folder, "long", long := prose(shared / "corpus", 10 * WORDS))
    write(folder, "tenth", [p for at, p in enumerate(long) if at // 50 % 10 == 0])
    write(folder, "million", million := prose(shared / "corpus", WORDS))
    cuts = [0, *sorted(Random(0).sample(range(1, len(million)), DOCUMENTS - 1)), len(million)]
    for number in range(DOCUMENTS):
        path = folder / f"tree/{number // 200}/{number // 20}/{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        body = "\n\n".join(million[cuts[number] : cuts[number + 1]])
        path.write_text(f"# Part {number}\n\n{body}\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
