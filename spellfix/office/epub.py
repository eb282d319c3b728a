"""E-books, as EPUB 2 and 3 define them: chapters in XHTML, which a package document lists."""

import sys

from spellfix.errors import FormatError
from spellfix.formats.elements import INLINE, OpenElements
from spellfix.formats.markup import is_label
from spellfix.office import xmltree
from spellfix.office.archive import Archive
from spellfix.office.runs import ENCRYPTED, SIGNED, Extract, Paragraph, Spacing, Story, Style, Text
from spellfix.office.xmltree import Element

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION, _SIGNATURES = "META-INF/encryption.xml", "META-INF/signatures.xml"
# Fonts are scrambled by these methods in books that are not otherwise encrypted.
_OBFUSCATIONS = "http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"
_CHAPTER_TYPES = "application/xhtml+xml", "text/html"
_INLINE = INLINE | set("acronym code data kbd label rb ruby samp sub sup tt var".split())
_OBJECTS = frozenset("img math svg".split())
_SKIPPED = frozenset("del head rp rt script style".split())
# By their `epub:type` or role, these repeat the headings, or are numbers that interrupt a sentence.
_GENERATED = frozenset("backlink landmarks noteref page-list pagebreak pagelist toc".split())


def extract(archive: Archive) -> Extract | None:
    """Return the text of a book, in its reading order, or None if the archive lists no book."""
    if not (rootfile := next(archive.tree(_CONTAINER).descendants("rootfile"), None)):
        return None
    encrypted = _encrypted(archive)
    chapters = _chapters(archive, archive.resolve(rootfile.get("full-path") or ""))
    if not encrypted.isdisjoint(chapters):
        raise FormatError(ENCRYPTED)
    contents = {member: archive.read(member) for member in chapters}
    stories = [Story(m, m, _Reader().read(m, data)) for m, data in contents.items()]
    if _SIGNATURES in archive:
        return Extract(stories, read_only=SIGNED)
    return Extract(stories, read_only="some of it is encrypted" if encrypted else None)


def _chapters(archive: Archive, package: str) -> list[str]:
    """Return the XHTML members: first those of the spine, and then any that are only linked to."""
    root = xmltree.parse(package, archive.read(package))
    members = {
        item.get("id"): archive.resolve(item.get("href") or "", package)
        for item in root.descendants("item")
        if item.get("media-type") in _CHAPTER_TYPES
    }
    spine = [members.get(reference.get("idref")) for reference in root.descendants("itemref")]
    others = [member for member in members.values() if member in archive]
    return list(dict.fromkeys(filter(None, [*spine, *others])))


def _encrypted(archive: Archive) -> set[str]:
    return {
        archive.resolve(reference.get("URI") or "")
        for data in archive.tree(_ENCRYPTION).descendants("EncryptedData")
        if data.find("EncryptionMethod").get("Algorithm") not in _OBFUSCATIONS
        for reference in data.descendants("CipherReference")
    }


class _Reader:
    """Reads one chapter. What is code, a heading or another language is decided as in HTML."""

    def __init__(self) -> None:
        self._paragraphs = [Paragraph()]
        self._open = OpenElements()

    def read(self, member: str, data: bytes) -> list[Paragraph]:
        self._visit(xmltree.parse(member, data), Style())
        return self._paragraphs

    def _visit(self, element: Element, outer: Style, is_preformatted: bool = False) -> None:
        tag, attributes = element.tag, element.attributes
        kinds = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}"
        if tag == "del":
            self._paragraphs[-1].add_seam()
        if tag in _SKIPPED or not _GENERATED.isdisjoint(kinds.replace("doc-", "").split()):
            return
        if tag == "br":
            self._paragraphs[-1].add_mark("\n", outer)
        elif tag in _OBJECTS:
            self._paragraphs[-1].add_object(outer)
        else:
            self._open.add(tag, attributes, sys.maxsize)
            style = Style(
                is_unproofed=not self._open.is_checked,
                is_raised=outer.is_raised or tag in ("sub", "sup"),
                is_rigid=self._open.is_rigid,
                is_italic=outer.is_italic or tag in ("i", "em"),
            )
            self._break_at(tag)
            for child in element.children:
                if isinstance(child, Element):
                    self._visit(child, style, is_preformatted or tag == "pre")
                else:
                    self._add_text(child, style, is_preformatted or tag == "pre")
            self._break_at(tag)
            self._open.close(tag)

    def _add_text(self, text: Text, style: Style, is_preformatted: bool) -> None:
        if is_preformatted:
            self._paragraphs[-1].add_mark(text.text, style)
        else:
            if self._open.target and is_label(text.text, self._open.target):
                style = style._replace(is_rigid=True)
            self._paragraphs[-1].add(text, style, Spacing.COLLAPSED)

    def _break_at(self, tag: str) -> None:
        if tag not in _INLINE and self._paragraphs[-1]:
            self._paragraphs.append(Paragraph())
