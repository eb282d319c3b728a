"""The checker: whole documents in, findings out, a block at a time."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from spellfix.field import Field
from spellfix.formats import TEXT
from spellfix.lm import LanguageModel
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.rank.summary import Summary
from spellfix.rank.verdicts import MOST_SUGGESTIONS, Doubt
from spellfix.reading import Reading
from spellfix.recipe import Recipe
from spellfix.text.blocks import BLOCK_SIZE, batches, blocks
from spellfix.text.edits import Edit, apply
from spellfix.text.lazy import Text
from spellfix.types import MIN_CONFIDENCE, Dialect, Explanation, Finding, Suggestion

MORE_LIKELY_THAN_NOT = 0.5
_STRETCH = 3  # Any longer, and blocks would cost much memory for little speed.

T = TypeVar("T")
U = TypeVar("U")


class Spread(Protocol):
    """Like `map`, but perhaps over several processes."""

    def __call__(self, function: Callable[[T], U], items: Iterable[T], /) -> Iterable[U]: ...


class Checker:
    """Checks English text. One checker can serve many threads, and be sent to other processes.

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
        model: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(words, str):
            raise TypeError("words must be a collection of strings, not one string")
        self.min_confidence = _probability(min_confidence)
        masked = DEFAULT_MASKED_MODEL if isinstance(deep, bool) else os.fspath(deep)
        if isinstance(deep, str | os.PathLike) and os.path.isdir(deep):
            masked = os.path.abspath(deep)
        self.recipe = Recipe(
            words=tuple(words),
            dialect=None if dialect is None else Dialect(dialect),
            lm=_located(lm),
            field=_located(field),
            masked_model=masked if deep else None,
            download=download,
            folder=_located(model),
        )
        self.judge = self.recipe.judge()

    def __getstate__(self) -> tuple[Recipe, float]:
        return self.recipe, self.min_confidence

    def __setstate__(self, state: tuple[Recipe, float]) -> None:
        self.recipe, self.min_confidence = state
        self.judge = self.recipe.judge()

    def check(
        self, text: str, *, format: str = TEXT, min_confidence: float | None = None
    ) -> list[Finding]:
        """The errors in a text, in order. `format` is a name such as "markdown" or "python"."""
        return list(self.stream(text, format=format, min_confidence=min_confidence))

    def check_many(
        self, texts: Iterable[str], *, format: str = TEXT, min_confidence: float | None = None
    ) -> Iterator[list[Finding]]:
        """What `check` gives for each text, but far sooner. It reads only a block ahead."""
        return (findings for _, findings in self._many(texts, format, min_confidence))

    def stream(
        self,
        text: Text,
        *,
        format: str = TEXT,
        path: str | None = None,
        min_confidence: float | None = None,
        progress: Callable[[float], object] | None = None,
        spread: Spread = map,
    ) -> Iterator[Finding]:
        """As `check`, but lazily. `progress` is told the share of the work that each step did."""
        reading = Reading(text, format, self.judge.names, path)
        doubts = self._doubts(reading.prose.text, self._line(min_confidence), progress, spread)
        return (finding for _, finding in reading.findings(doubts))

    def check_together(
        self, readings: Sequence[Reading], min_confidence: float | None = None
    ) -> list[list[Finding]]:
        """Each reading's findings. Those that are short are judged as one block."""
        line, proses = self._line(min_confidence), [reading.prose.text for reading in readings]
        short = [prose[:] for prose in proses if len(prose) <= BLOCK_SIZE]
        judged = iter(self.judge.doubts_in_each(short, line) if short else [])
        doubts = (next(judged) if len(p) <= BLOCK_SIZE else self._doubts(p, line) for p in proses)
        return [[f for _, f in r.findings(own)] for r, own in zip(readings, doubts, strict=True)]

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
        findings = self.stream(text, format=format, min_confidence=min_confidence)
        return _corrected(text, findings, min_confidence, safe)

    def correct_many(
        self,
        texts: Iterable[str],
        *,
        format: str = TEXT,
        min_confidence: float | None = None,
        safe: bool = False,
    ) -> Iterator[str]:
        """What `correct` gives for each text, but far sooner. It reads only a block ahead."""
        checked = self._many(texts, format, min_confidence)
        return (_corrected(text, findings, min_confidence, safe) for text, findings in checked)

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
        explanations, summary = [], Summary.merge(map(partial(_summarise, self), blocks(text)))
        for offset, part in blocks(text):
            block = self.judge.read(part)
            for found in self.judge.verdicts(block, summary).explanations():
                reasons = tuple(block.placed(reason, offset) for reason in found.candidates)
                explanations.append(replace(block.placed(found, offset), candidates=reasons))
        return explanations

    def _line(self, min_confidence: float | None) -> float:
        return self.min_confidence if min_confidence is None else _probability(min_confidence)

    def _many(
        self, texts: Iterable[str], format_: str, min_confidence: float | None
    ) -> Iterator[tuple[str, list[Finding]]]:
        if isinstance(texts, str):
            raise TypeError("texts must be a collection of strings, not one string")
        line, names = self._line(min_confidence), self.judge.names
        return (
            pair
            for batch in batches(map(_string, texts), len)
            for pair in zip(
                batch,
                self.check_together([Reading(text, format_, names) for text in batch], line),
                strict=True,
            )
        )

    def _doubts(
        self,
        prose: Text,
        line: float,
        progress: Callable[[float], object] | None = None,
        spread: Spread = map,
    ) -> Iterator[Doubt]:
        """A long document is read twice: to summarise it, and then to judge each block."""
        judged: Iterable[tuple[int, list[Doubt]]]
        if len(prose) <= BLOCK_SIZE:
            judged = [(len(prose), self.judge.doubts_in_each([prose[:]], line)[0])] if prose else []
        else:
            cut = partial(blocks, prose, stretch=_STRETCH)
            summary = Summary.merge(spread(partial(_summarise, self), cut())).trimmed()
            judged = spread(partial(_judge, self, summary, line), cut())
        for size, doubts in judged:
            yield from doubts
            if progress:
                progress(size / len(prose))


def _summarise(checker: Checker, block: tuple[int, str]) -> Summary:
    return checker.judge.summarise(block[1])


def _judge(
    checker: Checker, summary: Summary, line: float, block: tuple[int, str]
) -> tuple[int, list[Doubt]]:
    offset, text = block
    return len(text), checker.judge.doubts(text, summary, line, offset)


def _corrected(text: str, findings: Iterable[Finding], line: float | None, safe: bool) -> str:
    line = MORE_LIKELY_THAN_NOT if line is None else line
    edits = [
        Edit(finding.start, finding.end, best.text)
        for finding in findings
        for best in finding.suggestions[:1]
        if finding.confidence * best.probability >= line and (finding.autofix or not safe)
    ]
    return apply(text, edits)


def _located(model: T | str | os.PathLike[str]) -> T | Path:
    """A worker may be in another folder."""
    return Path(model).absolute() if isinstance(model, str | os.PathLike) else model


def _string(text: Any) -> str:
    if not isinstance(text, str):
        raise TypeError(f"each text must be a string, not {text!r:.40}; drop missing values first")
    return text


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"min_confidence must be from 0 to 1, not {value}")
    return value
