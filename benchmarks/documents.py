"""Count what spellfix, codespell and Aspell flag in well-edited technical documents and novels.

    python benchmarks/documents.py FOLDER [NOVEL.txt ...]

It fetches Debian packages into the folder, and needs apt-get, codespell and Aspell. The peers are
given just the prose that spellfix reads. Each part's findings and patch are saved, to be read.
"""

import gzip
import subprocess
import sys
from pathlib import Path

from spellfix import formats
from spellfix.text.tokens import is_word, tokenize

PARTS = {
    "Markdown": ("nodejs-doc", "usr/share/doc/nodejs/api/[a-h]*.md*"),
    "reST": ("sphinx-doc", "usr/share/doc/sphinx-doc/html/_sources/[deftu]*/**/*.rst.txt"),
    "Go comments": ("golang-1.19-src", "usr/share/go-1.19/src/[b-d]*/[a-z][a-z][a-z]*/*.go"),
    "Python comments": ("python3-twisted", "usr/lib/python3/dist-packages/twisted/internet/*.py"),
}


def fetch(package: str, pattern: str, folder: Path) -> list[Path]:
    if not (folder / package).exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", *folder.glob(f"{package}_*"), folder / package], check=True)
    for packed in list((folder / package).glob(pattern.removesuffix("*") + ".gz")):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    return sorted(path for path in (folder / package).glob(pattern) if path.suffix != ".gz")


def prose_of(path: Path) -> str:
    return formats.read(path.read_text("utf-8"), formats.format_of(path.name)).text[:]


def output(*command: str | Path, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main(folder: Path, novels: list[Path]) -> None:
    print("part\twords\tspellfix\tcodespell\tAspell")
    parts = [(part, name, fetch(name, pattern, folder)) for part, (name, pattern) in PARTS.items()]
    for part, package, paths in parts + [("Fiction", "fiction", novels)] * bool(novels):
        prose = "\n\n".join(map(prose_of, paths)).replace("X0", "0")
        tokens = tokenize(prose)
        words = sum(is_word(tokens.forms[form]) for form in tokens.form)
        (folder / f"{package}.txt").write_text(ours := output("spellfix", "check", *paths), "utf-8")
        (folder / f"{package}.patch").write_text(
            output("spellfix", "fix", "--diff", *paths), "utf-8"
        )
        codespell = output("codespell", "-", stdin=prose).count("==>")
        aspell = output("aspell", "list", "-d", "en", "--encoding=utf-8", stdin=prose).count("\n")
        print(part, words, ours.count("\n") // 3, codespell, aspell, sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), [*map(Path, sys.argv[2:])])
