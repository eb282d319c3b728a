"""Rebuild all of spellfix's data. The same inputs give the same bytes."""

import argparse
import os
from pathlib import Path


def main() -> None:
    # Each worker has one core. numpy and PyTorch read this as they are first imported.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from spellfix.store import SHIPPED
    from spellfix.train.build import build
    from spellfix.train.sources import Folders

    parser = argparse.ArgumentParser(prog="python -m spellfix.train", description=__doc__)
    for name, patterns, holds in (
        ("corpus", ["*.txt", "*.txt.xz"], "*.txt or *.txt.xz, a paragraph to a line"),
        ("documents", ["*.txt", "*.txt.xz"], "such text, with a file for each project"),
        ("errors", ["*.jsonl", "*.jsonl.xz"], "labelled text (*.jsonl) and misspellings (*.tsv)"),
        ("lexicons", ["scowl.tsv.xz"], "word lists, such as lexicons/"),
    ):
        parser.add_argument(name, type=_Folder(patterns), help=f"a folder of {holds}")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=SHIPPED,
        help="the folder to write (default: the package's own)",
    )
    parser.add_argument(
        "--networks",
        type=int,
        default=0,
        metavar="STEPS",
        help="train the networks anew, for so many steps; needs the neural extra",
    )
    parser.add_argument(
        "--deep",
        action="store_true",
        help="fit the decision for --deep too; needs the neural extra",
    )
    parser.add_argument(
        "--scan", action="store_true", help="learn the scan profile's channel anew; needs Tesseract"
    )
    parser.add_argument(
        "--wordnet",
        type=_Folder(["data.noun"]),
        metavar="FOLDER",
        help="build the editor's meanings anew; Debian's wordnet-base has /usr/share/wordnet",
    )
    args = parser.parse_args()
    folders = Folders(args.corpus, args.errors, args.lexicons, args.documents, args.output)
    build(folders, args.networks, args.deep, args.scan, args.wordnet)


class _Folder:
    """The type of an argument that must be a folder with certain files in it."""

    def __init__(self, patterns: list[str]) -> None:
        self._patterns = patterns

    def __call__(self, name: str) -> Path:
        if not any(any(Path(name).glob(pattern)) for pattern in self._patterns):
            raise argparse.ArgumentTypeError(f"{name} has no {' or '.join(self._patterns)}")
        return Path(name)


if __name__ == "__main__":
    main()
