"""A source as the checker reads it: prose goes in, and findings in the source come out."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property

from spellfix import autofix, formats, store
from spellfix.lexicon import Lexicon
from spellfix.rank.verdicts import Doubt
from spellfix.text.excerpt import Excerpt, Verbatim
from spellfix.text.lazy import Text
from spellfix.text.markers import Markers
from spellfix.text.positions import Cursor
from spellfix.types import Finding, Suggestion

_NAME = re.compile(r"[A-Za-z]++")
_PART_OF_NAME = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")


@cache
def _general_lexicon() -> Lexicon:
    return Lexicon.from_arrays(store.load(store.SHIPPED / "lexicon.bin", "lexicon"))


class Reading:
    """A source, with the prose that its format finds in it."""

    def __init__(
        self, source: Text, format_: str, known_names: Container[str] = (), path: str | None = None
    ) -> None:
        self._known_names, self._path = known_names, path
        self._is_marked_up = format_ != formats.TEXT
        self.source = source[:] if self._is_marked_up else source
        self.prose: Excerpt | Verbatim = (
            formats.read(self.source[:], format_) if self._is_marked_up else Verbatim(source)
        )

    def findings(self, doubts: Iterable[Doubt]) -> Iterator[tuple[Doubt, Finding]]:
        """Place doubts about the prose, in order, and drop those that the source excuses."""
        prose, cursor = self.prose, Cursor(self.source)
        document = autofix.Document(self.source, prose, self._path, _general_lexicon())
        for doubt in doubts:
            span, typed = (doubt.start, doubt.end), prose.text[doubt.start : doubt.end]
            start, end = prose.source_span(*span)
            line, column = cursor.locate(start)
            if any(map(self._is_name, doubt.oddities)) or self._markers.mute(start, line, typed):
                continue
            suggestions = tuple(
                Suggestion(prose.respell(*span, offer.text), offer.probability)
                for offer in doubt.suggestions
            )
            is_automatic = autofix.is_automatic(doubt, document)
            place = self._path, line, column, start, end, self.source[start:end]
            yield doubt, Finding(*place, doubt.kind, doubt.confidence, is_automatic, suggestions)

    def _is_name(self, word: str) -> bool:
        return any(
            w in self.names or w in self._known_names for w in (word, word.removesuffix("s"))
        )

    @cached_property
    def _markers(self) -> Markers:
        return Markers.of(self.source)

    @cached_property
    def names(self) -> set[str]:
        """The words of the source's own code, which its prose may use and mean."""
        spans = self.prose.left_out()
        names = {name for start, end in spans for name in _NAME.findall(self.source[start:end])}
        return {part.lower() for name in names for part in (name, *_PART_OF_NAME.findall(name))}
