"""The public API: texts in, findings or corrected texts out. `pipeline.py` does the work."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from spellfix.document import Document
from spellfix.field import Field
from spellfix.formats import TEXT, Format
from spellfix.lm import LanguageModel
from spellfix.lm.hub import DEFAULT_MASKED_MODEL
from spellfix.options import Options
from spellfix.pipeline import Pipeline
from spellfix.profiles import Profile
from spellfix.rank.findings import MOST_SUGGESTIONS, ProseFinding
from spellfix.resources import Resources
from spellfix.scanning import Progress, Spread, scan
from spellfix.suggestions import suggestions
from spellfix.text.blocks import BLOCK_SIZE, LONGEST_BLOCK, batches
from spellfix.text.edits import Edit, apply
from spellfix.text.lazy import Text
from spellfix.types import MIN_CONFIDENCE, Dialect, Explanation, Finding, Suggestion

MORE_LIKELY_THAN_NOT = 0.5

T = TypeVar("T")
_Found = Iterable[tuple[ProseFinding, Finding]]  # each in the prose, and in the source


class Checker:
    """Checks English text. One checker can serve many threads, and be sent to other processes.

    Args:
        words: More words to accept and to suggest, each in its proper case.
        spellings: The right spelling for each wrong one, such as `{"Github": "GitHub"}`.
        dialect: "us", "gb", "ca" or "au", to flag the others' spellings. By default all pass.
        profile: Where the text came from: "prose", "query" or "scan". Only in prose is a finding
            ever marked `autofix`. A query is likeliest to mean `words`, which may be phrases.
        min_confidence: Report findings at least this likely to be errors. At 0, that is every
            unknown word.
        strings: Whether to check the strings of source code, and the values of data files, where
            they are prose.
        names: Whether to check the names that source code defines.
        lm: A language model, or the path of one, to rank with. Confidence was calibrated on the
            shipped one, so with this, no finding is marked `autofix`.
        field: The result of `spellfix.learning.learn`, or the path that it was saved at.
        deep: Ask a pretrained masked model about suspect words: True for RoBERTa, or another's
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
        spellings: Mapping[str, str] | Iterable[tuple[str, str]] = (),
        dialect: str | None = None,
        profile: str = Profile.PROSE,
        min_confidence: float = MIN_CONFIDENCE,
        strings: bool = True,
        names: bool = True,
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
        self.options = Options(
            words=tuple(words),
            spellings=tuple(dict(spellings).items()),
            dialect=None if dialect is None else Dialect(dialect),
            profile=Profile(profile),
            strings=strings,
            names=names,
            lm=_located(lm),
            field=_located(field),
            masked_model=masked if deep else None,
            download=download,
            folder=_located(model),
        )
        self.pipeline = Pipeline.of(self.options)

    @property
    def resources(self) -> Resources:
        return self.pipeline.resources

    def read(self, text: Text, format: Format = TEXT, path: str | None = None) -> Document:
        """Return a text as a document, with those parts found that this checker is to check."""
        strings, names = self.options.strings, self.options.names
        document = Document(text, format, path, strings=strings, names=names)
        document.drop_translations(self.resources.lexicon)
        return document

    def check(
        self, text: str, *, format: str = TEXT, min_confidence: float | None = None
    ) -> list[Finding]:
        """Return a text's errors, in order. `format` is a name such as "markdown" or "python"."""
        return list(self.stream(text, format=format, min_confidence=min_confidence))

    def check_many(
        self, texts: Iterable[str], *, format: str = TEXT, min_confidence: float | None = None
    ) -> Iterator[list[Finding]]:
        """Yield what `check` gives for each text. Short ones are checked together, for speed."""
        checked = self._check_each(_strings(texts), format, self._threshold(min_confidence))
        return ([finding for _, finding in found] for _, found in checked)

    def stream(
        self,
        text: Text,
        *,
        format: Format = TEXT,
        path: str | None = None,
        min_confidence: float | None = None,
        progress: Progress | None = None,
        spread: Spread = map,
    ) -> Iterator[Finding]:
        """Yield a text's errors as they are found. `progress` is told each step's share."""
        document, threshold = self.read(text, format, path), self._threshold(min_confidence)
        return (finding for _, finding in self._stream(document, threshold, progress, spread))

    def check_together(
        self, documents: Sequence[Document], min_confidence: float | None = None
    ) -> list[list[Finding]]:
        """Return each document's findings. The short ones are checked as one block."""
        threshold = self._threshold(min_confidence)
        return [[finding for _, finding in each] for each in self._together(documents, threshold)]

    def correct(
        self,
        text: str,
        *,
        format: str = TEXT,
        min_confidence: float | None = None,
        safe: bool = False,
    ) -> str:
        """Return the text with each finding fixed, if that is more likely right than wrong.

        `min_confidence` moves that threshold. Without it, a query or a scan gets every fix that
        is likelier than what was typed. With `safe`, only `autofix` fixes are made.
        Names, strings and whatever else is inside code or data are never changed.
        """
        document = self.read(text, format)
        found = self._stream(document, self._threshold(min_confidence))
        return self._corrected(document, found, min_confidence, safe)

    def correct_many(
        self,
        texts: Iterable[str],
        *,
        format: str = TEXT,
        min_confidence: float | None = None,
        safe: bool = False,
    ) -> Iterator[str]:
        """Yield what `correct` gives for each text. Short ones are checked together, for speed."""
        checked = self._check_each(_strings(texts), format, self._threshold(min_confidence))
        return (self._corrected(*each, min_confidence, safe) for each in checked)

    def fixes(
        self, texts: Iterable[str], *, format: Format = TEXT, min_confidence: float | None = None
    ) -> Iterator[list[Finding]]:
        """Yield, for each text, the findings whose first suggestions `correct` would use."""
        checked = self._check_each(_strings(texts), format, self._threshold(min_confidence))
        return (list(self._fixes(*each, min_confidence)) for each in checked)

    def suggest(
        self, word: str, left: str = "", right: str = "", *, count: int = MOST_SUGGESTIONS
    ) -> list[Suggestion]:
        """Return up to `count` things that `word` may be for, between `left` and `right`.

        The best is first. The list is empty if the word is not suspected, or if no word is like it.
        """
        if count < 0:
            raise ValueError(f"count must not be negative, as {count} is")
        return suggestions(self.pipeline, left.rstrip(), word.strip(), right.lstrip())[:count]

    def explain(self, text: str) -> list[Explanation]:
        """Return every suspect word, with the scores of its candidates."""
        return list(
            chain.from_iterable(scan(self.pipeline.tokenize, [text], self.pipeline.explain))
        )

    def _threshold(self, min_confidence: float | None) -> float:
        return self.min_confidence if min_confidence is None else _probability(min_confidence)

    def _check_each(
        self, texts: Iterable[str], format_: Format, threshold: float
    ) -> Iterator[tuple[Document, _Found]]:
        for run in batches(texts, len):
            documents = [self.read(text, format_) for text in run]
            yield from zip(documents, self._together(documents, threshold), strict=True)

    def _together(self, documents: Sequence[Document], threshold: float) -> list[_Found]:
        pipeline, can_batch = self.pipeline, self.resources.can_batch
        short = [d for d in documents if len(d.prose.text) <= BLOCK_SIZE and can_batch]
        accept, found = partial(pipeline.accept, threshold), dict[Document, list[ProseFinding]]()
        for run in batches(short, lambda document: len(document.prose.text), size=LONGEST_BLOCK):
            scanned = scan(pipeline.tokenize, [document.prose.text for document in run], accept)
            found.update(zip(run, next(scanned), strict=True))
        pipeline.names.prepare(documents)
        return [
            pipeline.report(document, found[document], threshold)
            if document in found
            else self._stream(document, threshold)
            for document in documents
        ]

    def _stream(
        self,
        document: Document,
        threshold: float,
        progress: Progress | None = None,
        spread: Spread = map,
    ) -> _Found:
        accept = partial(self.pipeline.accept, threshold)
        blocks = scan(self.pipeline.tokenize, [document.prose.text], accept, progress, spread)
        found = (finding for (findings,) in blocks for finding in findings)
        return self.pipeline.report(document, found, threshold)

    def _corrected(
        self, document: Document, found: _Found, threshold: float | None, safe: bool
    ) -> str:
        fixes = (fix for fix in self._fixes(document, found, threshold) if fix.autofix or not safe)
        return apply(
            document.source[:], (Edit(f.start, f.end, f.suggestions[0].text) for f in fixes)
        )

    def _fixes(self, document: Document, found: _Found, least: float | None) -> Iterator[Finding]:
        for in_prose, finding in found:
            if finding.suggestions and document.may_correct(in_prose):
                is_prose = self.options.profile is Profile.PROSE
                usual = MORE_LIKELY_THAN_NOT if is_prose else 1 - finding.confidence
                p_right = finding.confidence * finding.suggestions[0].probability
                if p_right >= (usual if least is None else least):
                    yield finding


def _located(model: T | str | os.PathLike[str]) -> T | Path:
    """Make a path absolute, since a worker may be in another folder."""
    return Path(model).absolute() if isinstance(model, str | os.PathLike) else model


def _strings(texts: Iterable[str]) -> Iterator[str]:
    if isinstance(texts, str):
        raise TypeError("texts must be a collection of strings, not one string")
    return map(_string, texts)


def _string(text: Any) -> str:
    if not isinstance(text, str):
        raise TypeError(f"each text must be a string, not {text!r:.40}; drop missing values first")
    return text


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"min_confidence must be from 0 to 1, not {value}")
    return value
