"""What the rule can see: a bounded stretch of text around a finding, and its document.

Because the stretch is bounded, and a document is searched once for each pattern, the rule takes
linear time.
"""

import re
import unicodedata
from collections.abc import Set
from functools import cached_property
from typing import NamedTuple, Self

from spellfix.document import Document
from spellfix.lexicon import Lexicon
from spellfix.rank.findings import ProseFinding
from spellfix.text.lazy import Text

_REACH = 2000  # characters on each side of a finding
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


class Around(NamedTuple):
    """The text on each side of a finding. Accents are composed, and every line ends in LF."""

    before: str
    after: str

    @classmethod
    def of(cls, text: Text, start: int, end: int) -> Self:
        return cls(_normal(text[max(0, start - _REACH) : start]), _normal(text[end : end + _REACH]))

    def within(self, reach: int) -> "Around":
        return Around(self.before[-reach:], self.after[:reach])

    def line(self) -> "Around":
        return Around(self.before.rpartition("\n")[2], self.after.partition("\n")[0])

    def paragraph(self) -> "Around":
        return Around(_BLANK_LINE.split(self.before)[-1], _BLANK_LINE.split(self.after, 1)[0])


class Context:
    """A finding that has a suggestion, with the prose and the source around it."""

    def __init__(
        self, finding: ProseFinding, document: Document, lexicon: Lexicon, misspelt: Set[str]
    ) -> None:
        self.finding, self.document, self.lexicon = finding, document, lexicon
        self.misspelt = misspelt  # the words that are reported in the document's names
        self.typed = _normal(document.prose.text[finding.start : finding.end])
        self.fix = finding.suggestions[0].text
        self.prose = Around.of(document.prose.text, finding.start, finding.end)
        self.paragraph, self.line = self.prose.paragraph(), self.prose.line()

    @cached_property
    def source(self) -> Around:
        """The text around the finding with its markup and code, which `prose` leaves out."""
        span = self.document.prose.source_span(self.finding.start, self.finding.end)
        return Around.of(self.document.source, *span)


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
