"""A document: its prose goes to the pipeline, and the findings are put back in its source."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial

from spellfix import formats
from spellfix.english.language import is_english
from spellfix.rank.findings import ProseFinding
from spellfix.text.blocks import blocks
from spellfix.text.lazy import Text
from spellfix.text.mapped import MappedText, Verbatim
from spellfix.text.markers import Markers
from spellfix.text.positions import Cursor
from spellfix.types import Finding

_NAME = re.compile(r"[A-Za-z]++")
_PART_OF_NAME = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")


class Document:
    """A source, with the prose that its format finds in it."""

    def __init__(self, source: Text, format_: formats.Format, path: str | None = None) -> None:
        self.path, self._format = path, format_
        self.is_plain = format_ == formats.TEXT  # No markup says which parts of it are prose.
        self.source = source if self.is_plain else source[:]
        self.prose: MappedText | Verbatim = (
            Verbatim(source) if self.is_plain else formats.read(self.source[:], format_)
        )
        # The rule for automatic fixes asks these for every finding, so the answers are kept.
        self.is_english = cache(partial(is_english, self.prose.text))
        self.lines_starting = cache(partial(_lines_starting, self.source))

    def place(
        self,
        findings: Iterable[ProseFinding],
        known_names: Container[str],
        is_automatic: Callable[[ProseFinding], bool],
    ) -> Iterator[tuple[ProseFinding, Finding]]:
        """Yield each finding with its place in the source, unless it is muted or names code."""
        prose, cursor = self.prose, Cursor(self.source)
        for found in findings:
            span, typed = (found.start, found.end), prose.text[found.start : found.end]
            start, end = prose.source_span(*span)
            line, column = cursor.locate(start)
            words = (form for word in found.rare_words for form in (word, word.removesuffix("s")))
            is_name = any(word in self.names or word in known_names for word in words)
            if is_name or self._markers.mute(start, line, typed):
                continue
            offers = found.suggestions
            if start < end:  # Decoded text may have no span in the source that could be replaced.
                typed = self.source[start:end]
                offers = tuple(replace(o, text=prose.respell(*span, o.text)) for o in offers)
            place = self.path, line, column, start, end, typed
            yield found, Finding(*place, found.kind, found.confidence, is_automatic(found), offers)

    @cached_property
    def _markers(self) -> Markers:
        return Markers(formats.authored(self.source, self._format))

    @cached_property
    def names(self) -> set[str]:
        """The words of the source's own code, which its prose may use and mean."""
        spans = self.prose.left_out()
        names = {name for start, end in spans for name in _NAME.findall(self.source[start:end])}
        return {part.lower() for name in names for part in (name, *_PART_OF_NAME.findall(name))}


def _lines_starting(source: Text, pattern: re.Pattern[str]) -> list[int]:
    """Return the offsets of the lines that match a pattern. It must start with a line feed."""
    return [
        offset + match.start()
        for offset, block in blocks(source)
        for match in pattern.finditer("\n" + block.replace("\r", "\n"))
    ]
