"""What the rule can see: a bounded stretch of text around a finding, and its document.

Because the stretch is bounded, and a document is searched once for each pattern, the rule takes
linear time.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from spellfix.english.language import is_english
from spellfix.lexicon import Lexicon
from spellfix.rank.verdicts import Doubt
from spellfix.text.blocks import blocks
from spellfix.text.excerpt import Excerpt, Verbatim
from spellfix.text.lazy import Text

REACH = 2000  # characters on each side of a finding
WORD = re.compile(r"[^\W\d_]++(?:['’][^\W\d_]++)*+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


class Around(NamedTuple):
    """The text on each side of a finding. Accents are composed, and every line ends in LF."""

    before: str
    after: str

    @classmethod
    def of(cls, text: Text, start: int, end: int) -> Self:
        return cls(_normal(text[max(0, start - REACH) : start]), _normal(text[end : end + REACH]))

    def within(self, reach: int) -> "Around":
        return Around(self.before[-reach:], self.after[:reach])

    def line(self) -> "Around":
        return Around(self.before.rpartition("\n")[2], self.after.partition("\n")[0])

    def paragraph(self) -> "Around":
        return Around(_BLANK_LINE.split(self.before)[-1], _BLANK_LINE.split(self.after, 1)[0])

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self))


@dataclass(frozen=True)
class Document:
    """A source with its prose, and the lexicon to judge its words by."""

    source: Text
    prose: Excerpt | Verbatim
    path: str | None
    lexicon: Lexicon
    _found: dict[re.Pattern[str], list[int]] = field(default_factory=dict)

    @property
    def is_plain(self) -> bool:
        """Whether it is plain text, where no markup has said which parts are prose."""
        return isinstance(self.prose, Verbatim)

    @cached_property
    def is_english(self) -> bool:
        return is_english(self.prose.text, self.lexicon)

    def lines_starting(self, pattern: re.Pattern[str]) -> list[int]:
        """Return the offsets of a pattern that starts with LF, as if one also began the source."""
        if pattern not in self._found:
            self._found[pattern] = [
                offset + match.start()
                for offset, block in blocks(self.source)
                for match in pattern.finditer("\n" + block.replace("\r", "\n"))
            ]
        return self._found[pattern]


class Context:
    """A finding that has a suggestion, with the prose and the source around it."""

    def __init__(self, doubt: Doubt, document: Document) -> None:
        self.doubt, self.document, self.lexicon = doubt, document, document.lexicon
        self.typed = _normal(document.prose.text[doubt.start : doubt.end])
        self.fix = doubt.suggestions[0].text
        self.prose = Around.of(document.prose.text, doubt.start, doubt.end)
        self.paragraph, self.line = self.prose.paragraph(), self.prose.line()

    @cached_property
    def source(self) -> Around:
        span = self.document.prose.source_span(self.doubt.start, self.doubt.end)
        return Around.of(self.document.source, *span)


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
