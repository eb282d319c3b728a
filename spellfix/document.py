"""A source and its prose: what a format hands to the pipeline, and the way back from it."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property

from spellfix import formats
from spellfix.english.language import is_english
from spellfix.lexicon import Lexicon
from spellfix.rank.findings import ProseFinding
from spellfix.text.blocks import blocks
from spellfix.text.excerpt import Excerpt, Verbatim
from spellfix.text.lazy import Text
from spellfix.text.markers import Markers
from spellfix.text.positions import Cursor
from spellfix.types import Finding, Suggestion

_NAME = re.compile(r"[A-Za-z]++")
_PART_OF_NAME = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")


class Document:
    """A source, with the prose that its format finds in it."""

    def __init__(self, source: Text, format_: str, path: str | None = None) -> None:
        self.path = path
        self.is_plain = format_ == formats.TEXT  # No markup says which parts of it are prose.
        self.source = source if self.is_plain else source[:]
        self.prose: Excerpt | Verbatim = (
            Verbatim(source) if self.is_plain else formats.read(self.source[:], format_)
        )
        self._lines_starting: dict[re.Pattern[str], list[int]] = {}
        self._is_english: bool | None = None

    def place(
        self,
        findings: Iterable[ProseFinding],
        known_names: Container[str],
        is_automatic: Callable[[ProseFinding], bool],
    ) -> Iterator[tuple[ProseFinding, Finding]]:
        """Find each in the source, unless a marker mutes it or its word is a name in some code."""
        prose, cursor = self.prose, Cursor(self.source)
        for found in findings:
            span, typed = (found.start, found.end), prose.text[found.start : found.end]
            start, end = prose.source_span(*span)
            line, column = cursor.locate(start)
            words = (form for word in found.rare_words for form in (word, word.removesuffix("s")))
            is_name = any(word in self.names or word in known_names for word in words)
            if is_name or self._markers.mute(start, line, typed):
                continue
            offers = tuple(
                Suggestion(prose.respell(*span, offer.text), offer.probability)
                for offer in found.suggestions
            )
            place = self.path, line, column, start, end, self.source[start:end]
            yield found, Finding(*place, found.kind, found.confidence, is_automatic(found), offers)

    def is_english(self, lexicon: Lexicon) -> bool:
        """Say whether the prose is mostly English. The first answer is kept."""
        if self._is_english is None:
            self._is_english = is_english(self.prose.text, lexicon)
        return self._is_english

    def lines_starting(self, pattern: re.Pattern[str]) -> list[int]:
        """Return the offsets of a pattern that starts with LF, as if one also began the source."""
        if pattern not in self._lines_starting:
            self._lines_starting[pattern] = [
                offset + match.start()
                for offset, block in blocks(self.source)
                for match in pattern.finditer("\n" + block.replace("\r", "\n"))
            ]
        return self._lines_starting[pattern]

    @cached_property
    def _markers(self) -> Markers:
        return Markers.of(self.source)

    @cached_property
    def names(self) -> set[str]:
        """The words of the source's own code, which its prose may use and mean."""
        spans = self.prose.left_out()
        names = {name for start, end in spans for name in _NAME.findall(self.source[start:end])}
        return {part.lower() for name in names for part in (name, *_PART_OF_NAME.findall(name))}
