"""Weigh the findings in strings and values, which the models take for ordinary prose.

A string that reads like prose may still be a translation, a test's data or somebody's name.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spellfix.autofix.context import Around
from spellfix.document import Document
from spellfix.english.language import votes
from spellfix.lexicon import Lexicon
from spellfix.rank.findings import ProseFinding, Standing
from spellfix.types import Kind

# These were tuned on the development projects of `benchmarks/source.py`.
ODDS = 1 / 3  # of an error in a string, against those of the same finding in prose
_PLAINLY_WRONG = 5  # letters, from which a listed misspelling is as wrong here as anywhere
_CLEARLY_ENGLISH = 3  # votes for English to each one against, in a file of another language
_NEAR = 200  # characters on each side


def weighed(
    document: Document, lexicon: Lexicon, findings: Iterable[ProseFinding], threshold: float
) -> Iterator[ProseFinding]:
    """Pass on the findings, with less confidence in those that are inside code or data."""
    for finding in findings:
        if not document.prose.is_embedded(finding.start, finding.end):
            yield finding
        elif finding.kind is not Kind.CASE and _is_among_english(document, lexicon, finding):
            confidence = _confidence(finding)
            if confidence >= threshold:
                yield replace(finding, confidence=confidence)


def _confidence(finding: ProseFinding) -> float:
    if finding.standing is Standing.MISSPELLING and finding.end - finding.start >= _PLAINLY_WRONG:
        return finding.confidence
    wrong, right = ODDS * finding.confidence, 1 - finding.confidence
    return round(wrong / (wrong + right), 3)


def _is_among_english(document: Document, lexicon: Lexicon, finding: ProseFinding) -> bool:
    """Say whether the rest of the string is English. In a translated file, it must clearly be."""
    around = Around.of(document.prose.text, finding.start, finding.end).paragraph().within(_NEAR)
    english, other = votes(" ".join(around), lexicon)
    if document.is_english(lexicon):
        return english >= other
    return english >= _CLEARLY_ENGLISH * max(1, other)
