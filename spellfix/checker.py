"""The checker: a whole document in, findings out, a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from spellfix.field import Field
from spellfix.formats import TEXT
from spellfix.judge import Block, Judge
from spellfix.lm import LanguageModel, Mixture, NgramModel, load
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.model import Deep, Model, language_model
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import MOST_SUGGESTIONS
from spellfix.reading import Reading
from spellfix.store import SHIPPED
from spellfix.text.blocks import blocks
from spellfix.text.edits import Edit, apply
from spellfix.text.tokens import is_word, tokenize
from spellfix.text.typography import plain
from spellfix.types import Dialect, Explanation, Finding, Suggestion

MIN_CONFIDENCE = 0.57
MORE_LIKELY_THAN_NOT = 0.5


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
        forms = tokenize(plain(" ".join(words), bool).text).forms
        own, folder = [form for form in forms if is_word(form)], Path(model)
        masked = DEFAULT_MASKED_MODEL if isinstance(deep, bool) else os.fspath(deep)
        ranker = load(lm) if isinstance(lm, str | os.PathLike) else lm or language_model(folder)
        is_slow = not isinstance(ranker, NgramModel)
        general, informed = Model.load(folder, own, ranker, is_slow), None
        field = Field.load(Path(field)) if isinstance(field, str | os.PathLike) else field
        if field:
            listed = {word.lower() for word in own}
            own += [term for term in field.terms if term.lower() not in listed]
            informed = Model.load(folder, own, Mixture(ranker, field.lm, field.weight), is_slow)
        self.judge = Judge(
            model=informed or general,
            general=general if informed else None,
            names=field.names if field else frozenset(),
            deep=Deep(folder, masked, download=download) if deep else None,
            dialect=None if dialect is None else Dialect(dialect),
            is_calibrated=lm is None and masked == DEFAULT_MASKED_MODEL,
        )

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
        reading = Reading(text, format, self.judge.names)
        doubts = (
            doubt
            for offset, block, summary in self._blocks(reading.prose.text, progress)
            for doubt in self.judge.doubts(block, summary, line, offset)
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
        for offset, block, summary in self._blocks(text):
            for found in self.judge.verdicts(block, summary).explanations():
                reasons = tuple(block.placed(reason, offset) for reason in found.candidates)
                explanations.append(replace(block.placed(found, offset), candidates=reasons))
        return explanations

    def _blocks(
        self, text: str, progress: Callable[[float], object] | None = None
    ) -> Iterator[tuple[int, Block, Summary]]:
        """Read the document twice: to summarise it, and then to hand out each block."""
        read = lru_cache(1)(self.judge.read)  # Most documents are one block, and so are read once.
        summary = Summary.merge(Summary.of(read(part).passage) for _, part in blocks(text))
        for offset, part in blocks(text):
            yield offset, read(part), summary
            if progress:
                progress(len(part) / len(text))


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"min_confidence must be from 0 to 1, not {value}")
    return value
