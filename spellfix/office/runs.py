"""What a reader finds in a file: parts, made of paragraphs, made of runs of text in one style."""

import re
from enum import Enum, auto
from typing import NamedTuple

OBJECT = "\ufffc"  # stands in the text for a picture, a formula or a symbol
SIGNED = "it is signed, and any change would break the signature"
ENCRYPTED = "it is encrypted, so it can be neither checked nor changed"
_WHITESPACE = re.compile(r"[ \t\r\n]{2,}+|[\t\r\n]")
_LINE_ENDS = str.maketrans("\r\n", "  ")


class Style(NamedTuple):
    """All that the formatting of some text says about checking it."""

    language: str = ""  # a tag such as "en-GB", if one applies
    is_deleted: bool = False  # in a tracked change
    is_hidden: bool = False
    is_field: bool = False  # A program wrote it, and will write it again.
    is_code: bool = False
    is_unproofed: bool = False  # The writer turned off the checking of its spelling.
    is_raised: bool = False  # a superscript or a subscript
    is_rigid: bool = False  # a heading, a quotation, or text that is also stored elsewhere
    is_struck: bool = False
    is_monospace: bool = False
    is_italic: bool = False


class Spacing(Enum):
    """What becomes of the whitespace in an XML element's text."""

    KEPT = auto()
    TRIMMED = auto()  # Word drops it at both ends, unless the element says otherwise.
    COLLAPSED = auto()  # Each stretch is one space, as in HTML.


class Text(NamedTuple):
    """Some text, and the span of its bytes in a member. With an empty span, it cannot change."""

    text: str
    start: int = 0
    end: int = 0


class Run(NamedTuple):
    """Text in one style, as a reader of the document sees it."""

    text: str
    style: Style
    start: int = 0  # as in `Text`
    end: int = 0
    spacing: Spacing = Spacing.KEPT
    copy: "Run | None" = None  # the same text, stored again in the same member


class Paragraph(list[Run]):
    """The runs of a paragraph, in order."""

    def __init__(self) -> None:
        self.seams: list[int] = []  # how many runs precede each edge of a tracked change

    def add(self, stored: Text, style: Style, spacing: Spacing = Spacing.KEPT) -> None:
        """Add text that is stored as such in the file."""
        text, start, end = stored
        if spacing is Spacing.COLLAPSED:
            text = _WHITESPACE.sub(" ", text)
            if not self or (self[-1].end and self[-1].text.endswith(" ")):
                text = text.removeprefix(" ")
        elif "\n" in text or "\r" in text:
            text = text.translate(_LINE_ENDS)
        if text and not (style.is_deleted or style.is_hidden):
            self.append(Run(text, style, start, end, spacing))

    def add_mark(self, text: str, style: Style) -> None:
        """Add text that an element stands for, such as a tab, or that cannot be changed."""
        if text and not (style.is_deleted or style.is_hidden):
            self.append(Run(text, style))

    def add_object(self, style: Style) -> None:
        self.add_mark(OBJECT, style._replace(is_field=True))

    def add_seam(self) -> None:
        self.seams.append(len(self))


class Story(NamedTuple):
    """One flow of text, such as the body, the footnotes, a chapter or a page."""

    name: str
    member: str | None  # of the archive
    paragraphs: list[Paragraph]


class Extract(NamedTuple):
    """All the text of a file."""

    stories: list[Story]
    language: str = ""  # that of any text which has no language of its own
    read_only: str | None = None  # why the file must not be changed
