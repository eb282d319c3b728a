"""A document: its prose goes to the pipeline, and the findings are put back in its source."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import chain, starmap
from pathlib import PurePath
from typing import NamedTuple, Self

from spellfix import formats
from spellfix.english.language import is_english
from spellfix.formats.markup import in_order
from spellfix.formats.prose import Prose
from spellfix.lexicon import Lexicon
from spellfix.rank.findings import ProseFinding
from spellfix.text.blocks import blocks
from spellfix.text.casing import match_case
from spellfix.text.lazy import Text
from spellfix.text.mapped import Piece, is_string
from spellfix.text.markers import Markers
from spellfix.text.names import compound_names, words_in
from spellfix.text.positions import Cursor
from spellfix.types import Finding, Kind, Suggestion

_WORTH_DROPPING = 2000  # characters


class Misspelling(NamedTuple):
    """A misspelt word in a name. If it is in the file's name, `start` and `end` are 0."""

    start: int
    end: int
    text: str
    kind: Kind
    confidence: float
    suggestions: tuple[Suggestion, ...]

    @classmethod
    def of(cls, word: re.Match[str], at: int, confidence: float, offers: list[Suggestion]) -> Self:
        """Return the misspelling of a word that was matched in the name at an offset."""
        cased = tuple(replace(offer, text=match_case(word[0], offer.text)) for offer in offers)
        return cls(at + word.start(), at + word.end(), word[0], Kind.NAME, confidence, cased)


class Document:
    """A source, with the prose that its format finds in it."""

    def __init__(
        self,
        source: Text,
        format_: formats.Format,
        path: str | None = None,
        *,
        strings: bool = True,
        names: bool = True,
    ) -> None:
        self.path, self._format = path, format_
        self.is_plain = format_ == formats.TEXT  # No markup says which parts of it are prose.
        self.prose = prose = formats.read(source, format_, strings)
        self.source = prose.source
        self.definitions = prose.names if names else {}  # each name, and where it starts
        self._has_names = names
        # The rule for automatic fixes asks these for every finding, so the answers are kept.
        self.is_english = cache(partial(is_english, self.prose.text))
        self.lines_starting = cache(partial(_lines_starting, self.source))

    def drop_translations(self, lexicon: Lexicon) -> None:
        """Leave out the strings if they are in another language, which is slow to check in vain."""
        if not self.is_plain and len(self.prose.text) >= _WORTH_DROPPING:
            strings = self.prose.embedded_text()
            if len(strings) >= _WORTH_DROPPING and not is_english(strings, lexicon):
                self.prose = formats.read(self.source, self._format, strings=False)
                self.is_english = cache(partial(is_english, self.prose.text))

    def place(
        self,
        findings: Iterable[ProseFinding],
        is_name: Callable[[str], bool],
        is_automatic: Callable[[ProseFinding], bool],
    ) -> Iterator[tuple[ProseFinding, Finding]]:
        """Yield each finding with its place in the source, unless it is muted or names code."""
        prose, cursor = self.prose, Cursor(self.source)
        for found in findings:
            span, typed = (found.start, found.end), prose.text[found.start : found.end]
            start, end = prose.source_span(*span)
            line, column = cursor.locate(start)
            words = (form for word in found.rare_words for form in (word, word.removesuffix("s")))
            if any(map(is_name, words)) or self._markers.mute(start, line, typed):
                continue
            offers = found.suggestions
            if start < end:  # Decoded text may have no span in the source that could be replaced.
                typed = self.source[start:end]
                offers = tuple(replace(o, text=prose.respell(*span, o.text)) for o in offers)
            place = self.path, line, column, start, end, typed
            yield found, Finding(*place, found.kind, found.confidence, is_automatic(found), offers)

    def place_names(self, found: Iterable[Misspelling]) -> Iterator[tuple[ProseFinding, Finding]]:
        """Do the same for names. They are not in the prose, and are never fixed automatically."""
        cursor = Cursor(self.source)
        for start, end, text, kind, confidence, offers in found:
            line, column = cursor.locate(start)
            if not self._markers.mute(start, line, text):
                place = self.path, line, column, start, end, text
                nowhere = ProseFinding(0, 0, kind, confidence, offers)
                yield nowhere, Finding(*place, kind, confidence, False, offers)

    def may_correct(self, finding: ProseFinding) -> bool:
        """Say whether a finding has a span in the source, outside any name, code or data.

        Nor may it join or part words over markup, since a mark's meaning depends on the spaces
        beside it. A doubled word can be deleted beside one mark, but not from between two.
        """
        prose, span = self.prose, (finding.start, finding.end)
        if finding.start == finding.end or prose.is_embedded(*span):
            return False
        start, end = prose.source_span(*span)
        fix = finding.suggestions[0].text if finding.suggestions else ""
        is_one_word = len((prose.text[finding.start : finding.end] + fix).split()) == 1
        most_markup = int(finding.kind is Kind.DOUBLED)
        return start < end and (is_one_word or prose.count_markup(*span) <= most_markup)

    @cached_property
    def _markers(self) -> Markers:
        return Markers(formats.authored(self.source, self._format))

    @cached_property
    def commentary(self) -> Prose:
        """This is where people mention names: a program's comments and messages, or else prose."""
        if (comments := self.prose.comments) is None:
            return self.prose
        messages = (piece for piece in self.prose.pieces if is_string(piece.escape))
        return Prose.of(self.source, in_order([starmap(Piece, comments), messages]))

    @cached_property
    def mentions(self) -> dict[str, list[int]]:
        """This maps each name of several words, like `maxSize`, to its offsets in `commentary`."""
        return compound_names(self.commentary.text) if self._has_names else {}

    @cached_property
    def names(self) -> set[str]:
        """These are the words of the source's own code and name, which its prose may mean."""
        return words_in(chain([self.stem], self.prose.code()))

    @cached_property
    def own_words(self) -> set[str]:
        """These are the words of its file's name, and of the names that it defines."""
        return words_in([self.stem, *self.prose.names])

    @property
    def stem(self) -> str:
        """This is the name of its file, less the ending."""
        return PurePath(self.path).stem if self.path else ""


def _lines_starting(source: Text, pattern: re.Pattern[str]) -> list[int]:
    """Return the offsets of the lines that match a pattern. It must start with a line feed."""
    return [
        offset + match.start()
        for offset, block in blocks(source)
        for match in pattern.finditer("\n" + block.replace("\r", "\n"))
    ]
