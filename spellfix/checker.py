"""The checker: a whole document in, findings out, a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from spellfix.candidates.passage import Passage
from spellfix.model import SHIPPED, Model
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import MOST_SUGGESTIONS, Verdicts
from spellfix.text.blocks import blocks
from spellfix.text.positions import Cursor
from spellfix.text.rewrite import Edit, Rewrite
from spellfix.text.tokens import is_word, tokenize
from spellfix.text.typography import plain
from spellfix.types import Explanation, Finding, Reason, Suggestion

MIN_CONFIDENCE = 0.5

Spanned = TypeVar("Spanned", Explanation, Reason)


class Checker:
    """Checks English text. One checker can serve many threads at once.

    Args:
        words: More words to accept and to suggest, each in its proper case.
        min_confidence: Report findings at least this likely to be errors. At 0, that is every
            unknown word.
        model: A folder of data built by `python -m spellfix.train`, in place of the shipped one.

    Raises:
        ModelError: If a model file is missing or damaged.
    """

    def __init__(
        self,
        *,
        words: Iterable[str] = (),
        min_confidence: float = MIN_CONFIDENCE,
        model: str | os.PathLike[str] = SHIPPED,
    ) -> None:
        if isinstance(words, str):
            raise TypeError("words must be a collection of strings, not one string")
        self.min_confidence = _probability(min_confidence)
        forms = tokenize(plain(" ".join(words), bool).text).forms
        self._model = Model.load(Path(model), [form for form in forms if is_word(form)])

    def check(self, text: str, *, min_confidence: float | None = None) -> list[Finding]:
        """The errors in a text, in order."""
        return list(self.stream(text, min_confidence=min_confidence))

    def stream(
        self,
        text: str,
        *,
        path: str | None = None,
        min_confidence: float | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Iterator[Finding]:
        """As `check`, but lazily. `progress` is told the length of each block that is done."""
        line = self.min_confidence if min_confidence is None else _probability(min_confidence)
        cursor = Cursor(text)
        for offset, prose, verdicts in self._judge(text, progress):
            for doubt in verdicts.doubts(line):
                start, end = (offset + at for at in prose.source_span(doubt.start, doubt.end))
                place = *cursor.locate(start), start, end, text[start:end]
                verdict = doubt.kind, doubt.confidence, doubt.autofix, doubt.suggestions
                yield Finding(path, *place, *verdict)

    def correct(self, text: str, *, min_confidence: float | None = None, safe: bool = False) -> str:
        """The text with each fix that is at least `min_confidence` likely to be needed and right.

        With `safe`, only the fixes marked `autofix`.
        """
        line = self.min_confidence if min_confidence is None else min_confidence
        edits = [
            Edit(finding.start, finding.end, best.text)
            for finding in self.stream(text, min_confidence=line)
            for best in finding.suggestions[:1]
            if finding.confidence * best.probability >= line and (finding.autofix or not safe)
        ]
        return Rewrite(text, edits).text

    def suggest(self, word: str, left: str = "", right: str = "") -> list[Suggestion]:
        """What may have been meant by `word` between `left` and `right`, best first.

        Empty if there is no doubt about the word, or nothing like it.
        """
        word, start = word.strip(), len(left.rstrip()) + 1
        text = f"{left.rstrip()} {word} {right.lstrip()}"
        offers = [
            Suggestion(word[: r.start - start] + r.text + word[r.end - start :], r.probability)
            for explanation in sorted(self.explain(text), key=lambda e: -e.confidence)
            for r in explanation.candidates
            if start <= r.start and r.end <= start + len(word)
        ]
        return offers[:MOST_SUGGESTIONS]

    def explain(self, text: str) -> list[Explanation]:
        """Every doubtful word, with the scores of its candidates."""
        explanations = []
        for offset, prose, verdicts in self._judge(text):
            for found in verdicts.explanations():
                reasons = tuple(_placed(prose, offset, reason) for reason in found.candidates)
                explanations.append(replace(_placed(prose, offset, found), candidates=reasons))
        return explanations

    def _judge(
        self, text: str, progress: Callable[[int], object] | None = None
    ) -> Iterator[tuple[int, Rewrite, Verdicts]]:
        """Read the document twice: to summarise it, and then to judge each block."""
        read = lru_cache(1)(self._read)  # Most documents are one block, and so are read once.
        summary = Summary.merge(Summary.of(read(block)[1]) for _, block in blocks(text))
        for offset, block in blocks(text):
            prose, passage = read(block)
            yield offset, prose, self._model.judge(passage, summary)
            if progress:
                progress(len(block))

    def _read(self, block: str) -> tuple[Rewrite, Passage]:
        investigator = self._model.investigator
        prose = plain(block, investigator.lexicon.knows)
        return prose, investigator.read(prose.text)


def _placed(prose: Rewrite, offset: int, found: Spanned) -> Spanned:
    """With offsets into the document, not into the block's prose."""
    start, end = prose.source_span(found.start, found.end)
    return replace(found, start=offset + start, end=offset + end)


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"min_confidence must be from 0 to 1, not {value}")
    return value
