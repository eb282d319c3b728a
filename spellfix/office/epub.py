"""E-books, as EPUB 2 and 3 define them: chapters in XHTML, which a package document lists."""

import sys

from spellfix.errors import FormatError
from spellfix.formats.elements import INLINE, OpenElements
from spellfix.formats.markup import is_label
from spellfix.office import xmltree
from spellfix.office.archive import Archive
from spellfix.office.css import StyleSheet
from spellfix.office.runs import ENCRYPTED, SIGNED, Extract, Paragraph, Spacing, Story, Style, Text
from spellfix.office.styles import applied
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
    chapters, sheets = _members(archive, archive.resolve(rootfile.get("full-path") or ""))
    if not encrypted.isdisjoint(chapters):
        raise FormatError(ENCRYPTED)
    contents, sheet = {member: archive.read(member) for member in chapters}, StyleSheet()
    for member in sheets:
        sheet.add(archive.read(member).decode("utf-8-sig", "replace"))
    stories = [Story(m, m, _Reader(sheet).read(m, data)) for m, data in contents.items()]
    if _SIGNATURES in archive:
        return Extract(stories, read_only=SIGNED)
    return Extract(stories, read_only="some of it is encrypted" if encrypted else None)


def _members(archive: Archive, package: str) -> tuple[list[str], list[str]]:
    """Return the chapters, with those outside the reading order last, and the style sheets."""
    root = xmltree.parse(package, archive.read(package))
    chapters, sheets = dict[str | None, str](), list[str]()
    for item in root.descendants("item"):
        member = archive.resolve(item.get("href") or "", package)
        if item.get("media-type") in _CHAPTER_TYPES:
            chapters[item.get("id")] = member
        elif item.get("media-type") == "text/css" and member in archive:
            sheets.append(member)
    spine = [chapters.get(reference.get("idref")) for reference in root.descendants("itemref")]
    others = [member for member in chapters.values() if member in archive]
    return list(dict.fromkeys(filter(None, [*spine, *others]))), sheets


def _encrypted(archive: Archive) -> set[str]:
    return {
        archive.resolve(reference.get("URI") or "")
        for data in archive.tree(_ENCRYPTION).descendants("EncryptedData")
        if data.find("EncryptionMethod").get("Algorithm") not in _OBFUSCATIONS
        for reference in data.descendants("CipherReference")
    }


class _Reader:
    """Reads one chapter. What is code, a heading or another language is decided as in HTML."""

    def __init__(self, sheet: StyleSheet) -> None:
        self._sheet = sheet
        self._paragraphs = [Paragraph()]
        self._open = OpenElements()

    def read(self, member: str, data: bytes) -> list[Paragraph]:
        root = xmltree.parse(member, data)
        for rules in root.descendants("style"):
            self._sheet.add(rules.text())
        self._visit(root, Style())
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
            style = self._style_of(tag, attributes, outer)
            self._break_at(tag)
            for child in element.children:
                if isinstance(child, Element):
                    self._visit(child, style, is_preformatted or tag == "pre")
                else:
                    self._add_text(child, style, is_preformatted or tag == "pre")
            self._break_at(tag)
            self._open.close(tag)

    def _style_of(self, tag: str, attributes: dict[str, str], outer: Style) -> Style:
        """Return the style of the element that has just been opened."""
        style = outer._replace(
            is_unproofed=not self._open.is_checked,
            is_raised=outer.is_raised or tag in ("sub", "sup"),
            is_rigid=self._open.is_rigid,
            is_italic=outer.is_italic or tag in ("i", "em"),
        )
        classes, declarations = attributes.get("class", ""), attributes.get("style", "")
        return applied(style, self._sheet.settings(tag, classes, declarations))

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
