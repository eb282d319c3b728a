"""Write the texts that `speed.py` times. No paragraph is used twice in any one of them.

python benchmarks/workloads.py ../shared FOLDER
"""

import json
import lzma
import re
import sys
from pathlib import Path
from random import Random

WORDS, DOCUMENTS, LONG_BYTES = 1_000_000, 2000, 100_000_000
SENTENCE = "The café’s driver found a peice of paper, and left it their on the seat."
INFORMAL = "forum_", "blog_", "dialog_selfdialogue"
EDITED = "wikipedia_", "textbooks_", "fiction_", "news_", "health_", "sotu", "docs_"
MANUAL = "documents/rails+rails.txt.xz"


def paragraphs_of(path: Path) -> list[str]:
    return [*filter(None, lzma.decompress(path.read_bytes()).decode().splitlines())]


def prose(corpus: Path, size: int, sources: tuple[str, ...] = ("",)) -> list[str]:
    """Take so many words from the ends of the files, which the models were not trained on."""
    paths = [path for path in corpus.glob("*.txt.xz") if path.name.startswith(sources)]
    paragraphs, words = dict[str, None](), 0
    for done, path in enumerate(sorted(paths, key=lambda path: path.stat().st_size), 1):
        lines = paragraphs_of(path)
        while lines and words < size * done / len(paths):
            if (line := lines.pop()) not in paragraphs:
                paragraphs[line] = None
                words += len(line.split())
    return list(paragraphs)


def write(folder: Path, name: str, paragraphs: list[str]) -> None:
    """Write a text as a file, and as input for `aspell -a`."""
    (folder / f"{name}.txt").write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    (folder / f"{name}.piped").write_text("!\n" + "".join(f"^{p}\n" for p in paragraphs), "utf-8")


def as_markdown(paragraphs: list[str], random: Random) -> str:
    """Give some paragraphs a heading or a bullet, and a link, emphasis or code inside."""
    marks = "[{}](https://example.org/page)", "**{}**", "*{}*", "`{}`", "{}", "{}", "{}", "{}"
    blocks = []
    for paragraph in paragraphs:
        words = paragraph.split(" ")
        if words[at := random.randrange(len(words))].isalpha():
            words[at] = random.choice(marks).format(words[at])
        start = random.choices(["", "- ", f"## Part {len(blocks)}\n\n"], [8, 1, 1])[0]
        blocks.append(start + " ".join(words) + "\n\n")
    return "".join(blocks)


def write_tree(folder: Path, paragraphs: list[str], random: Random) -> None:
    write(folder, "tree", paragraphs)
    cuts = [0, *sorted(random.sample(range(1, len(paragraphs)), DOCUMENTS - 1)), len(paragraphs)]
    for number in range(DOCUMENTS):
        path = folder / f"tree/{number // 200}/{number // 20}/{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        body = as_markdown(paragraphs[cuts[number] : cuts[number + 1]], random)
        path.write_text(f"# Page {number}\n\n{body}", "utf-8")


def write_long(folder: Path, corpus: Path, random: Random) -> None:
    """An emoji would make Python keep four bytes for every character of the text."""
    text = "# A long read 🎉\n\n" + as_markdown(prose(corpus, LONG_BYTES // 5), random)
    (folder / "long.md").write_text(text.encode()[:LONG_BYTES].decode(errors="ignore"), "utf-8")


def main(shared: Path, folder: Path, with_long: bool) -> None:
    corpus, random = shared / "corpus", Random(0)
    write(folder, "line", [SENTENCE])
    essays = (shared / "errors/dev/jfleg-dev.jsonl").read_bytes().splitlines()
    write(folder, "learners", [json.loads(record)["text"] for record in essays])
    write(folder, "informal", prose(corpus, WORDS, INFORMAL))
    write(folder, "edited", prose(corpus, WORDS, EDITED))
    write_tree(folder, mixed := prose(corpus, WORDS), random)
    sentences = [s for p in mixed for s in re.split(r"(?<=[.?!]) +", p) if len(s.split()) == 14]
    write(folder, "sentences", random.sample(sentences, 1100))
    manual = paragraphs_of(shared / MANUAL)
    (folder / "field").mkdir()
    write(folder / "field", "learned", manual[::2])
    write(folder, "manual", manual[1::2])
    if with_long:
        write_long(folder, corpus, random)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), "long" in sys.argv[3:])
