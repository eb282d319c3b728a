"""Refresh the third-party word lists in this folder. Needs Debian's apt-get, and npm.

The lists are committed, so building the model never needs this.
"""

import gzip
import lzma
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).parent
SCOWL = "scowl=2020.12.07-2"
CSPELL_TRIE = "cspell-trie@9.7.0"
LARGEST_SCOWL_SIZE = 80
# SCOWL's spelling categories, by who writes them: u for US, g for British, c for Canadian and a
# for Australian. Canada's variants are left out, since they take in `color` and `center`.
DIALECTS = {
    "english": "ugca",
    "special": "ugca",
    "american": "u",
    "british": "g",
    "british_z": "g",
    "variant_1": "u",
    "variant_2": "",
    "british_variant_1": "g",
    "british_variant_2": "",
    "canadian": "c",
    "australian": "a",
    "australian_variant_1": "a",
}


def scowl(work: Path) -> None:
    subprocess.run(["apt-get", "download", SCOWL], cwd=work, check=True)
    subprocess.run(["dpkg", "-x", next(work.glob("scowl*.deb")), work], check=True)
    sizes: dict[str, int] = {}
    dialects = defaultdict(set)
    for path in (work / "usr/share/dict/scowl").iterdir():
        category, size = path.name.partition("-")[0], int(path.suffix[1:])
        if category in DIALECTS and size <= LARGEST_SCOWL_SIZE and "hacker" not in path.name:
            for word in path.read_text("utf-8").split():
                sizes[word] = min(size, sizes.get(word, size))
                dialects[word].update(DIALECTS[category])
    rows = (f"{w}\t{sizes[w]}\t{''.join(sorted(dialects[w]))}\n" for w in sorted(sizes))
    (HERE / "scowl.tsv.xz").write_bytes(lzma.compress("".join(rows).encode()))
    shutil.copy(work / "usr/share/doc/scowl/copyright", HERE / "licences/scowl.txt")


def npm(package: str, work: Path, licence: str) -> Path:
    command = ["npm", "pack", "--silent", package]
    archive = subprocess.check_output(command, cwd=work, text=True).strip()
    with tarfile.open(work / archive) as tar:
        tar.extractall(work / licence, filter="data")
    root = work / licence / "package"
    terms = next(path for path in root.iterdir() if path.name.lower() == "license")
    shutil.copy(terms, HERE / f"licences/{licence}.txt")
    return root


def cspell_words(paths: list[Path]) -> set[str]:
    """Plain entries only: cspell marks forbidden words and parts of compounds with signs."""
    texts = (
        gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in paths
    )
    return set(re.findall(r"(?m)^[^\W\d_]{2,}$", b"\n".join(texts).decode()))


def trie_words(path: Path) -> Path:
    """Unpack a dictionary in cspell's own trie format to a list, with cspell's own tool."""
    listing = path.with_suffix(".txt")
    subprocess.run(["npx", "--yes", CSPELL_TRIE, "reader", path, "-o", listing], check=True)
    return listing


def write(name: str, words: set[str]) -> None:
    data = "".join(word + "\n" for word in sorted(words)).encode()
    (HERE / name).write_bytes(lzma.compress(data) if name.endswith(".xz") else data)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        scowl(work)
        terms = npm("@cspell/dict-software-terms@5.4.11", work, "cspell-software-terms")
        write("software.txt", cspell_words(list(terms.glob("dict/*.txt*"))))
        companies = npm("@cspell/dict-companies@3.2.14", work, "cspell-companies")
        write("companies.txt", cspell_words([companies / "dict/companies.txt"]))
        names = npm("@cspell/dict-people-names@1.1.16", work, "cspell-people-names")
        write("names.txt.xz", cspell_words([names / "dict/people-names.txt"]))
        science = [
            npm(f"@cspell/dict-scientific-terms-{at}@{version}", work, f"cspell-science-{at}")
            for at, version in (("us", "3.1.0"), ("gb", "1.0.6"))
        ]
        tries = (path for package in science for path in package.glob("dict/*.trie.gz"))
        write("science.txt.xz", cspell_words(list(map(trie_words, tries))))
        # cuss rates a word 2 if it is rarely anything but profane.
        cuss = (npm("cuss@2.2.0", work, "cuss") / "index.js").read_text("utf-8")
        naughty = (npm("naughty-words@1.2.0", work, "ldnoobw") / "en.json").read_text("utf-8")
        profane = re.findall(r"(?m)^  ([a-z]+): 2", cuss) + re.findall(r'"([a-z]+)"', naughty)
        write("offensive.txt", set(profane))


if __name__ == "__main__":
    main()
