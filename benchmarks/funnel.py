"""Follow the real errors of whole files down the pipeline, and show where they are lost.

python benchmarks/funnel.py ../shared [--model FOLDER] [--deep]
"""

import argparse
import json
import tarfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from spellfix import Checker, formats
from spellfix.document import Document
from spellfix.rank.stats import DocumentStats

STAGES = "labelled", "read", "doubted", "proposed", "kept", "ranked first", "reported"


def fold(text: str) -> str:
    return "".join(text.replace("’", "'").lower().replace(" ", "_").split())


def stages_passed(checker: Checker, document: Document, errors: list[dict]) -> list[int]:
    """Return, for each error, how many of the stages it gets through."""
    batch = checker.pipeline.tokenize([document.prose.text[:]])
    sites = checker.pipeline.score(batch, DocumentStats.of(batch))
    rows, site_of = sites.ranking.candidates, sites.ranking.site_of
    texts, is_best = rows.texts(sites.batch.lexicon), np.isin(np.arange(len(rows)), sites.best)
    is_kept = np.isin(np.arange(len(rows)), sites.open_rows) | (sites.p_error[site_of] > 0.5)
    words = np.flatnonzero(batch.is_word)
    starts, ends = np.array([place(document, batch, at, at + 1) for at in words]).reshape(-1, 2).T
    findings = checker.check_together([document])[0]

    def mends(error: dict, start: int, end: int, fix: str) -> bool:
        low, high, source = min(start, error["start"]), max(end, error["end"]), document.source
        wanted = source[low : error["start"]] + error["fix"] + source[error["end"] : high]
        return fold(source[low:start] + fix + source[end:high]) == fold(wanted)

    passed = []
    for error in errors:
        tokens = words[(starts < error["end"]) & (ends > error["start"])]
        right = [
            row
            for row in np.flatnonzero(np.isin(rows.site, tokens))
            if mends(error, *place(document, batch, rows.start[row], rows.end[row]), texts[row])
        ]
        near = (f for f in findings if f.start < error["end"] and f.end > error["start"])
        is_reported = any(
            mends(error, f.start, f.end, s.text) for f in near for s in f.suggestions[:1]
        )
        tests = len(tokens), sites.detection.is_doubted[tokens].any(), right, is_kept[right].any()
        tests += is_best[right].any(), is_reported
        passed.append(1 + max((n for n, test in enumerate(tests, 1) if test), default=0))
    return passed


def place(document: Document, batch, start: int, end: int) -> tuple[int, int]:
    return document.prose.source_span(*batch.locate(start, end))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, help="a folder of rebuilt data")
    parser.add_argument("--deep", action="store_true")
    args = parser.parse_args()
    checker, errors = Checker(model=args.model, deep=args.deep), defaultdict(list)
    with tarfile.open(args.shared / "errors/history/files.tar.xz") as archive:
        files = {m.name: archive.extractfile(m).read().decode() for m in archive if m.isfile()}
    for error in json.loads(files["files/index.json"]):
        errors[error["file"]].append(error)
    counts = defaultdict(Counter)
    for name, own in errors.items():
        source = files[f"files/{name}"]
        document = Document(source, formats.format_of(Path(name).name, source) or formats.TEXT)
        for error, passed in zip(own, stages_passed(checker, document, own), strict=True):
            counts[error["kind"]].update(STAGES[:passed])
    print("| Kind |", " | ".join(STAGES), "|\n|---|" + "--:|" * len(STAGES))
    for kind, count in sorted(counts.items(), key=lambda pair: -pair[1][STAGES[0]]):
        print(f"| {kind} |", " | ".join(str(count[stage]) for stage in STAGES), "|")


if __name__ == "__main__":
    main()
