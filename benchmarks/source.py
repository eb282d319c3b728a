"""Check real source code beside codespell and typos: what each finds, and how long it takes.

    python benchmarks/source.py FOLDER

If the folder is not there, the projects are fetched into it, which needs Debian 12's `deb-src`
lines. What is a true typo is read from `source-labels.tsv`, whose labels are a model's. Anything
that has no label yet is written to `unlabelled.tsv` with its line, and counts as false.

These projects were picked after the scores were tuned. That was done on 134 development projects in
the same languages, among them MNE, Json.NET, aria2, KeePass, Jackson and gloox.
"""

import json
import re
import resource
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

PROJECTS = """golang-github-emicklei-go-restful golang-github-jacobsa-fuse
    golang-github-nsf-termbox-go golang-github-samuel-go-zookeeper golang-github-tarm-serial
    golang-gopkg-mgo.v2 ifupdown2 jzlib libcommons-dbcp-java libconfig libnfc libphp-adodb
    motion node-commander node-request node-xml2js php-net-ldap2 python-jenkins python-mpd
    python-pysnmp4 rsnapshot ruby-fog-libvirt ruby-gitlab ruby-highline ruby-net-ssh
    rust-rustyline rust-sniffglue rust-tiff tinyxml trilead-ssh2 uriparser xmlunit""".split()
LABELS = Path(__file__).with_name("source-labels.tsv")
SAMPLE = 150  # findings
CHECK = ["spellfix", "check", "--no-cache", "-j", "1", "--format", "jsonl"]


class Hit(NamedTuple):
    """A word that a tool flags. In a file's name, its line is 0."""

    word: str
    path: str
    line: int


def fetch(folder: Path) -> None:
    for project in PROJECTS:
        with tempfile.TemporaryDirectory() as scratch:
            command = ["apt-get", "source", "--tar-only", "--only-source", project]
            subprocess.run(command, cwd=scratch, check=True)
            with tarfile.open(min(Path(scratch).glob("*.orig.tar.*"))) as archive:
                for member in filter(tarfile.TarInfo.isfile, archive):
                    inside = member.replace(name=member.name.partition("/")[2])
                    archive.extract(inside, folder / project, filter="data")


def run(command: list[str], folder: Path) -> tuple[list[str], float]:
    """Return the lines that a tool prints, and its processor time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return done.stdout.split("\n")[:-1], seconds


def spellfix(folder: Path, *options: str) -> tuple[list[Hit], float]:
    lines, seconds = run([*CHECK, *options, "."], folder)
    return [hit(f["text"], f["path"], f["line"]) for f in map(json.loads, lines)], seconds


def codespell(folder: Path) -> tuple[list[Hit], float]:
    lines, seconds = run(["codespell", "."], folder)
    found = filter(None, map(re.compile(r"(.*?):(\d+): (\S+) ==>").match, lines))
    return [hit(f[3], f[1], int(f[2])) for f in found], seconds


def typos(folder: Path) -> tuple[list[Hit], float]:
    lines, seconds = run(["typos", "--isolated", "--threads", "1", "--format", "json"], folder)
    found = (f for f in map(json.loads, lines) if f["type"] == "typo")
    return [hit(f["typo"], f["path"], f.get("line_num", 0)) for f in found], seconds


def hit(text: str, path: str, line: int) -> Hit:
    return Hit(" ".join(text.lower().replace("’", "'").split()), path.removeprefix("./"), line)


def is_same(theirs: str, ours: str) -> bool:
    """A peer flags `doens` where we flag `doens't`, and `non-existant` where we flag its end."""
    return theirs in ours or ours in theirs.split("-")


def sample(hits: set[Hit]) -> list[Hit]:
    """Draw by a hash, so that most of a sample and its labels outlast a change to the checker."""
    return sorted(hits, key=lambda each: sha256(repr(tuple(each)).encode()).digest())[:SAMPLE]


class Labels:
    """Which words are true typos somewhere, and which findings of the samples are true."""

    def __init__(self, folder: Path) -> None:
        rows = (line.split("\t") for line in LABELS.read_text("utf-8").splitlines())
        self._labels = {key: label == "true" for key, label in rows}
        self._folder, self.missing = folder, dict[str, str]()

    def is_true(self, key: str, where: Hit) -> bool:
        if key not in self._labels:
            lines = (self._folder / where.path).read_text("utf-8", "replace").split("\n")
            line = lines[where.line - 1] if 0 < where.line <= len(lines) else ""
            at = max(0, line.lower().find(where.word.split()[0]))
            self.missing[key] = f"{where.path}\t{' '.join(line[max(0, at - 40) : at + 40].split())}"
        return self._labels.get(key, False)

    def share_true(self, hits: list[Hit]) -> float:
        return sum(self.is_true(f"{h.path}:{h.line}:{h.word}", h) for h in hits) / len(hits)


def main(folder: Path) -> None:
    if not folder.exists():
        fetch(folder)
    found = {tool.__name__: tool(folder) for tool in (spellfix, codespell, typos)}
    old_scope, old_seconds = spellfix(folder, "--no-strings", "--no-names", "--disable", "filename")
    labels, ours = Labels(folder), found["spellfix"][0]
    flagged = {name: {each.word: each for each in hits} for name, (hits, _) in found.items()}
    theirs = flagged["typos"] | flagged["codespell"]
    true = {word for word, where in theirs.items() if labels.is_true(word, where)}
    lines = defaultdict(list)
    for each in ours:
        lines[each.path, each.line].append(each.word)
    caught = true & flagged["spellfix"].keys()
    for each in (each for name in ("codespell", "typos") for each in found[name][0]):
        if each.word in true and any(is_same(each.word, w) for w in lines[each.path, each.line]):
            caught.add(each.word)
    only_ours = {where for word, where in flagged["spellfix"].items() if word not in theirs}
    more = labels.share_true(sample(only_ours)) * len(only_ours)
    new = set(ours) - set(old_scope)

    print(f"{len(true)} distinct true typos among the {len(theirs)} words that either peer flags")
    for name, (hits, seconds) in found.items():
        count = len(caught if name == "spellfix" else true & flagged[name].keys())
        print(
            f"  {name:<10}{count:5} ({count / max(1, len(true)):.1%}) in {len(hits):6} findings;"
            f" {seconds:5.1f} s, {seconds / found['codespell'][1]:.1f}× codespell"
        )
    print(f"about {more:.0f} true typos among the {len(only_ours)} words that only we flag")
    print(f"{labels.share_true(sample(new)):.1%} true of our {len(new)} in strings and names")
    print(f"without strings and names: {old_seconds:.1f} s")
    print("missed:", *sorted(true - caught))
    if labels.missing:
        rows = (f"{key}\t{context}\n" for key, context in sorted(labels.missing.items()))
        Path("unlabelled.tsv").write_text("".join(rows), "utf-8")
        print(f"{len(labels.missing)} have no label, and count as false: see unlabelled.tsv")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
