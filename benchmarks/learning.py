"""Learn from half of a technical manual, and measure on the other half. Needs apt-get.

    python benchmarks/learning.py FOLDER

The findings before and after are saved in the folder, to be read.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

from documents import fetch

from spellfix import Checker, formats
from spellfix.learning import learn
from spellfix.text.edits import Edit, apply
from spellfix.train.slips import by_finger

MANUAL = "linux-doc-6.1", "usr/share/doc/linux-doc-6.1/html/_sources/filesystems/**/*.rst.txt"


def planted(text: str, is_target, share: float, random: Random) -> tuple[str, dict[int, str]]:
    """The text with slips in some words of its prose, and what was meant at each one's offset."""
    prose, edits, meant, shift = formats.read(text, "rst"), [], {}, 0
    for match in re.finditer(r"(?<=\s)[a-z]{5,}(?=\s)", prose.text):
        if is_target(match[0]) and random.random() < share and prose.is_free(*match.span()):
            typo = by_finger(match[0], random)
            if typo.isalpha() and not LEXICON.knows(typo) and not is_target(typo):
                edits.append(Edit(*prose.source_span(*match.span()), typo))
                meant[edits[-1].start + shift] = match[0]
                shift += len(typo) - len(match[0])
    return apply(text, edits), meant


def mended(checker: Checker, documents: list[tuple[str, dict[int, str]]]) -> str:
    count = Counter()
    for text, meant in documents:
        for finding in checker.check(text, format="rst"):
            best = finding.suggestions[0].text.lower() if finding.suggestions else ""
            is_right = best == meant.get(finding.start)
            count.update(flagged=finding.start in meant, fixed=is_right)
            count.update(
                safe=finding.autofix and finding.start in meant, right=finding.autofix and is_right
            )
    total = sum(len(meant) for _, meant in documents)
    shares = f"{count['flagged'] / total:.1%} flagged, fix@1 {count['fixed'] / total:.1%}"
    return f"of {total}, {shares}, auto-right {count['right']}/{count['safe']}"


def main(folder: Path, manual: tuple[str, ...]) -> None:
    texts, random = [path.read_text("utf-8") for path in fetch(*manual, folder)], Random(0)
    uses = Counter(
        re.findall(r"[a-z]+", "\n".join(formats.read(t, "rst").text for t in texts[::2]))
    )

    def is_term(word: str) -> bool:
        return uses[word] >= 5 and not LEXICON.knows(word)

    lesson = [planted(text, uses.get, 0.005, random) for text in texts[::2]]
    field = learn((text, "rst") for text, _ in lesson)
    print(f"{uses.total():,} words gave {len(field.terms)} terms, weight {field.weight:.2f}")
    in_terms = [planted(text, is_term, 0.5, random) for text in texts[1::2]]
    for name, checker in ("before", Checker()), ("after", Checker(field=field)):
        found = [(text, f) for text in texts[1::2] for f in checker.check(text, format="rst")]
        lines = (
            f"{t[max(0, f.start - 30) : f.start]}[{f.text}]{t[f.end : f.end + 20]}"
            for t, f in found
        )
        (folder / f"{name}.txt").write_text(
            "".join(" ".join(line.split()) + "\n" for line in lines)
        )
        print(f"{name}: {len(found)} findings in the other half")
        print(f"  typos in its terms: {mended(checker, in_terms)}")
        print(f"  typos in the learned half: {mended(checker, lesson)}")


LEXICON = Checker().resources.lexicon

if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), tuple(sys.argv[2:]) or MANUAL)
