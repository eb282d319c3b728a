"""Parse XML into a tree whose text knows its place in the bytes.

No entity is expanded, and nothing that a document refers to is fetched. Names have the prefixes
that their standards use, whichever the file itself chose.
"""

import codecs
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from html.entities import html5
from xml.parsers import expat

from spellfix.errors import FormatError
from spellfix.office.runs import OBJECT, Text

DEEPEST = 200  # elements, one inside another

_ODF = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0".format
_PREFIXES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",
    "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing": "wp",
    "http://purl.oclc.org/ooxml/drawingml/wordprocessingDrawing": "wp",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    **{_ODF(name): name for name in ("office", "text", "style", "table", "manifest")},
    _ODF("drawing"): "draw",
    _ODF("xsl-fo-compatible"): "fo",
    "http://www.idpf.org/2007/ops": "epub",
    "http://www.w3.org/XML/1998/namespace": "xml",
}
_DECLARED = re.compile(rb"""<\?xml[^>]{0,80}?encoding\s*=\s*["']([\w.-]+)""")


class Element:
    """An element. Its tag has no prefix if its namespace is not listed here, as XHTML's is not."""

    __slots__ = "_attributes", "children", "tag"

    def __init__(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag, self._attributes = tag, attributes
        self.children: list[Element | Text] = []

    @property
    def attributes(self) -> dict[str, str]:
        return {_short(name): value for name, value in self._attributes.items()}

    def get(self, name: str) -> str | None:
        """Return the value of an attribute, named as in "w:val"."""
        for long_name in _long(name):
            if long_name in self._attributes:
                return self._attributes[long_name]
        return None

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def find(self, tag: str) -> "Element":
        """Return the first child with this tag, or else an empty element whose tag is empty."""
        for child in self.children:
            if isinstance(child, Element) and child.tag == tag:
                return child
        return _MISSING

    def descendants(self, tag: str) -> Iterator["Element"]:
        for child in self.elements():
            if child.tag == tag:
                yield child
            yield from child.descendants(tag)

    def text(self) -> str:
        return "".join(c.text if isinstance(c, Text) else c.text() for c in self.children)


_MISSING = Element("", {})

Consumers = Mapping[str, Callable[[Element], object]]


def parse(member: str, data: bytes, consumers: Consumers | None = None) -> Element:
    """Return the root element.

    The children of an element that has a consumer are handed to it one by one, and are not kept.
    So the tree of a long document is never all in memory.
    """
    try:
        return _Builder(member, consumers or {}).build(data)
    except expat.ExpatError as error:
        raise FormatError(f"damaged: {member} is not well-formed XML: {error}") from error


def codec_of(data: bytes) -> str:
    """Return the encoding of well-formed XML, as its first bytes declare it."""
    for codec in "utf-16-le", "utf-16-be":
        if data.startswith(("\ufeff".encode(codec), "<".encode(codec))):
            return codec
    declared = _DECLARED.match(data.removeprefix(codecs.BOM_UTF8))
    return declared[1].decode() if declared else "utf-8"


class _Builder:
    """Builds a tree from expat's events. A text ends at the byte where the next event starts."""

    def __init__(self, member: str, consumers: Consumers) -> None:
        self._member, self._consumers = member, consumers
        self._open = [Element("", {})]
        self._chunks: list[str] = []
        self._text_start = 0
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.CommentHandler = parser.ProcessingInstructionHandler = self._end_text
        parser.StartCdataSectionHandler = self._end_text
        parser.EndCdataSectionHandler = self._end_literal_text
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_declaration
        # XHTML's own entities, such as &rsquo;, are reported by name and are no error.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = self._named_character

    def build(self, data: bytes) -> Element:
        try:
            self._parser.Parse(data, True)
        except (LookupError, ValueError) as error:
            if self._open[0].children or len(self._open) > 1:
                raise
            raise FormatError(f"{self._member} is in an encoding that is not read") from error
        return self._open[0].elements()[0]

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._chunks:
            self._end_text()
        if len(self._open) > DEEPEST:
            raise FormatError(f"{self._member} is nested deeper than the limit of {DEEPEST}")
        self._open.append(Element(_short(name), attributes))

    def _end(self, name: str) -> None:
        if self._chunks:
            self._end_text()
        element = self._open.pop()
        parent = self._open[-1]
        self._consumers.get(parent.tag, parent.children.append)(element)

    def _characters(self, text: str) -> None:
        if not self._chunks:
            self._text_start = self._parser.CurrentByteIndex
        self._chunks.append(text)

    def _named_character(self, name: str, is_parameter: bool) -> None:
        """Read a reference as one character, so that letters can be paired with bytes."""
        if not is_parameter:
            meaning = html5.get(f"{name};", OBJECT)
            self._characters(meaning if len(meaning) == 1 else OBJECT)

    def _end_text(self, *_: object) -> None:
        if self._chunks:
            text = Text("".join(self._chunks), self._text_start, self._parser.CurrentByteIndex)
            self._open[-1].children.append(text)
            self._chunks.clear()

    def _end_literal_text(self) -> None:
        """End a CDATA section. Its text gets no span, since nothing can be escaped there."""
        self._open[-1].children.append(Text("".join(self._chunks)))
        self._chunks.clear()

    def _refuse_declaration(self, *_: object) -> None:
        """Refuse an entity or a default attribute, which could expand to any amount of text."""
        raise FormatError(
            f"{self._member} declares an XML entity or attribute, and those are never expanded"
        )


@lru_cache(1024)
def _short(name: str) -> str:
    """Return a name that expat gave as "namespace local" with its standard prefix."""
    namespace, _, local = name.rpartition(" ")
    return f"{_PREFIXES[namespace]}:{local}" if namespace in _PREFIXES else local


@cache
def _long(name: str) -> list[str]:
    """Return the names that expat may give for one with a standard prefix."""
    prefix, _, local = name.rpartition(":")
    return [f"{uri} {local}" for uri, known in _PREFIXES.items() if known == prefix] or [local]
