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
ODDS = 1 / 4
ODDS_IN_A_FRAGMENT = 1 / 20  # for a real word, which only its sentence could show to be wrong
_SENTENCE = 4  # different words around a finding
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
            continue
        span = finding.start, finding.end
        around = " ".join(Around.of(document.prose.text, *span).paragraph().within(_NEAR))
        if finding.kind is not Kind.CASE and _is_english(around, document, lexicon):
            wrong, right = _odds(finding, around) * finding.confidence, 1 - finding.confidence
            if (confidence := round(wrong / (wrong + right), 3)) >= threshold:
                yield replace(finding, confidence=confidence)


def _odds(finding: ProseFinding, around: str) -> float:
    """Return the odds of an error here, against those of the same finding in prose."""
    if finding.standing is Standing.MISSPELLING and finding.end - finding.start >= _PLAINLY_WRONG:
        return 1
    is_fragment = len(set(around.lower().split())) < _SENTENCE
    return ODDS_IN_A_FRAGMENT if is_fragment and finding.standing is Standing.KNOWN else ODDS


def _is_english(around: str, document: Document, lexicon: Lexicon) -> bool:
    """Say whether the rest of a string is English. In a translated file, it must clearly be."""
    english, other = votes(around, lexicon)
    if document.is_english(lexicon):
        return english >= other
    return english >= _CLEARLY_ENGLISH * max(1, other)
