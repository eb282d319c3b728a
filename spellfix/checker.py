"""The checker: a whole document in, findings out, a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from spellfix.candidates.passage import Passage
from spellfix.field import Field, tempered
from spellfix.formats import TEXT
from spellfix.lm import LanguageModel, Mixture, load
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.model import Deep, Model, language_model
from spellfix.rank.dialect import foreign_spellings
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import MOST_SUGGESTIONS, Doubt, Verdicts
from spellfix.reading import Reading
from spellfix.store import SHIPPED
from spellfix.text.blocks import blocks
from spellfix.text.edits import Edit, apply
from spellfix.text.excerpt import Excerpt
from spellfix.text.tokens import is_word, tokenize
from spellfix.text.typography import plain
from spellfix.types import Dialect, Explanation, Finding, Reason, Suggestion

MIN_CONFIDENCE = 0.55
MORE_LIKELY_THAN_NOT = 0.5

Spanned = TypeVar("Spanned", Doubt, Explanation, Reason)


class Checker:
    """Checks English text. One checker can serve many threads at once.

    Args:
        words: More words to accept and to suggest, each in its proper case.
        dialect: "us" or "gb", to flag the other's spellings. By default both pass.
        min_confidence: Report findings at least this likely to be errors. At 0, that is every
            unknown word.
        lm: A language model, or the path of one, to rank with. Confidence was calibrated on the
            shipped one, so with this, no finding is marked `autofix`.
        field: What `spellfix.learning.learn` gave, or the path that it was saved at.
        deep: Ask a pretrained masked model about doubtful words: True for RoBERTa, or another's
            hub name or folder. With another, no finding is marked `autofix`.
        download: Whether that model may be fetched, if it is not on this machine.
        model: A folder of data built by `python -m spellfix.train`, in place of the shipped one.

    Raises:
        ModelError: If a model file is missing or damaged.
    """

    def __init__(
        self,
        *,
        words: Iterable[str] = (),
        dialect: str | None = None,
        min_confidence: float = MIN_CONFIDENCE,
        lm: LanguageModel | str | os.PathLike[str] | None = None,
        field: Field | str | os.PathLike[str] | None = None,
        deep: bool | str | os.PathLike[str] = False,
        download: bool = True,
        model: str | os.PathLike[str] = SHIPPED,
    ) -> None:
        if isinstance(words, str):
            raise TypeError("words must be a collection of strings, not one string")
        self.min_confidence = _probability(min_confidence)
        self.dialect = None if dialect is None else Dialect(dialect)
        forms = tokenize(plain(" ".join(words), bool).text).forms
        own = [form for form in forms if is_word(form)]
        masked = DEFAULT_MASKED_MODEL if isinstance(deep, bool) else os.fspath(deep)
        self.deep = Deep(Path(model), masked, download=download) if deep else None
        self._is_calibrated = lm is None and masked == DEFAULT_MASKED_MODEL
        lm = load(lm) if isinstance(lm, str | os.PathLike) else lm or language_model(Path(model))
        self.model = self._general = Model.load(Path(model), own, lm)
        self.names: frozenset[str] = frozenset()
        if field := Field.load(Path(field)) if isinstance(field, str | os.PathLike) else field:
            listed = {word.lower() for word in own}
            own += [term for term in field.terms if term.lower() not in listed]
            self.model = Model.load(Path(model), own, Mixture(lm, field.lm, field.weight))
            self.names = field.names

    def check(
        self, text: str, *, format: str = TEXT, min_confidence: float | None = None
    ) -> list[Finding]:
        """The errors in a text, in order. `format` is a name such as "markdown" or "python"."""
        return list(self.stream(text, format=format, min_confidence=min_confidence))

    def stream(
        self,
        text: str,
        *,
        format: str = TEXT,
        path: str | None = None,
        min_confidence: float | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Iterator[Finding]:
        """As `check`, but lazily. `progress` is told the share of the work that each step did."""
        line = self.min_confidence if min_confidence is None else _probability(min_confidence)
        reading = Reading(text, format, self.names)
        doubts = (
            _placed(prose, offset, doubt)
            for offset, prose, verdicts in self._judge(reading.prose.text, progress)
            for doubt in self._doubts(verdicts, line)
        )
        return (finding for _, finding in reading.findings(doubts, path))

    def correct(
        self,
        text: str,
        *,
        format: str = TEXT,
        min_confidence: float | None = None,
        safe: bool = False,
    ) -> str:
        """The text with each finding fixed, if that fix is more likely right than wrong.

        `min_confidence` moves that line. With `safe`, only the fixes marked `autofix` are made.
        """
        line = MORE_LIKELY_THAN_NOT if min_confidence is None else min_confidence
        edits = [
            Edit(finding.start, finding.end, best.text)
            for finding in self.stream(text, format=format, min_confidence=min_confidence)
            for best in finding.suggestions[:1]
            if finding.confidence * best.probability >= line and (finding.autofix or not safe)
        ]
        return apply(text, edits)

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

    def summarise(self, block: str) -> Summary:
        """With `doubts`, for those who keep a document in blocks and recheck only some."""
        return Summary.of(self._read(block)[1])

    def judge(self, block: str, summary: Summary) -> Verdicts:
        return self._verdicts(self._read(block)[1], summary)

    def doubts(self, block: str, summary: Summary, *, quickly: bool = False) -> list[Doubt]:
        """`quickly` is without the masked model."""
        prose, passage = self._read(block)
        verdicts = self._verdicts(passage, summary, quickly)
        return [_placed(prose, 0, doubt) for doubt in self._doubts(verdicts, self.min_confidence)]

    def _judge(
        self, text: str, progress: Callable[[float], object] | None = None
    ) -> Iterator[tuple[int, Excerpt, Verdicts]]:
        """Read the document twice: to summarise it, and then to judge each block."""
        read = lru_cache(1)(self._read)  # Most documents are one block, and so are read once.
        summary = Summary.merge(Summary.of(read(block)[1]) for _, block in blocks(text))
        for offset, block in blocks(text):
            prose, passage = read(block)
            yield offset, prose, self._verdicts(passage, summary)
            if progress:
                progress(len(block) / len(text))

    def _verdicts(self, passage: Passage, summary: Summary, quickly: bool = False) -> Verdicts:
        deep = None if quickly else self.deep
        verdicts = self.model.judge(passage, summary, self.dialect, deep)
        if self.model is self._general:
            return verdicts
        unlearned = Passage(passage.tokens, self._general.investigator.lexicon)
        return tempered(verdicts, self._general.judge(unlearned, summary, self.dialect, deep))

    def _doubts(self, verdicts: Verdicts, min_confidence: float) -> list[Doubt]:
        doubts = verdicts.doubts(min_confidence)
        if self.dialect:
            taken = {edge for doubt in doubts for edge in (doubt.start, doubt.end)}
            foreign = foreign_spellings(self.dialect, verdicts.passage)
            doubts += [doubt for doubt in foreign if taken.isdisjoint((doubt.start, doubt.end))]
        if not self._is_calibrated:
            doubts = [replace(doubt, autofix=False) for doubt in doubts]
        return sorted(doubts, key=lambda doubt: doubt.start)

    def _read(self, block: str) -> tuple[Excerpt, Passage]:
        investigator = self.model.investigator
        prose = plain(block, investigator.lexicon.knows)
        return prose, investigator.read(prose.text)


def _placed(prose: Excerpt, offset: int, found: Spanned) -> Spanned:
    """With offsets into the whole text, not into one block made plain."""
    start, end = prose.source_span(found.start, found.end)
    return replace(found, start=offset + start, end=offset + end)


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"min_confidence must be from 0 to 1, not {value}")
    return value
