"""OpenDocument texts, as OASIS's ODF 1.3 defines them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from spellfix.errors import FormatError
from spellfix.office import xmltree
from spellfix.office.archive import Archive
from spellfix.office.runs import ENCRYPTED, SIGNED, Extract, Paragraph, Spacing, Story, Style, Text
from spellfix.office.styles import Definition, applied, implied_by, inherited, is_monospace
from spellfix.office.xmltree import Element

_MANIFEST, _CONTENT, _STYLES = "META-INF/manifest.xml", "content.xml", "styles.xml"
_STYLE_NAME = "text:style-name"
_SIGNATURES = re.compile(r"META-INF/[^/]*signatures[^/]*")
_MARKS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
# The text in these is part of the paragraph. That of any other "text:" element in it is a field's.
_INLINE = frozenset("text:a text:meta text:ruby text:ruby-base text:span content-control".split())
# Deleted text is kept with the tracked changes, and an index is made from the rest of the text.
_SKIPPED = frozenset("text:index-body text:ruby-text text:tracked-changes".split())
_CITATION = re.compile(r"ZOTERO_|CSL_|JR_cite|JabRef|Mendeley")  # how their marks are named


def extract(archive: Archive) -> Extract | None:
    """Return the text of a document, or None if the package holds something else."""
    if any(archive.tree(_MANIFEST).descendants("manifest:encryption-data")):
        raise FormatError(ENCRYPTED)
    if _CONTENT not in archive:
        return None
    content, shared = archive.read(_CONTENT), archive.tree(_STYLES)
    body, margins = _Reader(_CONTENT, shared), _Reader(_STYLES, shared)
    if not body.read_content(content):
        return None
    margins.read_margins(shared)
    stories = [*body.stories(), *margins.stories()]
    is_signed = any(_SIGNATURES.fullmatch(member.filename) for member in archive.members)
    return Extract(stories, body.styles.language, SIGNED if is_signed else None)


class _Styles:
    """The styles that one member can use: the shared ones, and its own automatic ones."""

    def __init__(self, shared: Element) -> None:
        self._families = defaultdict[str, dict[str, Definition]](dict)
        self.language = ""
        for style in shared.find("office:styles").elements():
            self.add(style)
        self.settings = cache(lambda family, name: inherited(self._families[family], name))
        self.language = dict(self.settings("paragraph", "Standard")).get("language", self.language)

    def add(self, style: Element) -> None:
        family, name = style.get("style:family") or "", style.get("style:name") or ""
        settings = tuple(_settings(style.find("style:text-properties")))
        if style.tag == "style:default-style" and family == "paragraph":
            self.language = dict(settings).get("language", "")
        elif style.tag == "style:style":
            parent = style.get("style:parent-style-name")
            self._families[family][name] = Definition(parent, implied_by(name) + settings)


class _Reader:
    """Reads one member. Its notes and comments stand inside paragraphs, but go to other parts."""

    def __init__(self, member: str, shared: Element) -> None:
        self._member, self.styles = member, _Styles(shared)
        self._parts: dict[str, list[Paragraph]] = defaultdict(list)
        self._open_fields = 0  # Some fields last from one mark to another.

    def read_content(self, data: bytes) -> bool:
        """Read the body, and say whether it is that of a text document."""
        self._parts |= {name: [] for name in ("body", "footnotes", "endnotes", "comments")}
        consumers: xmltree.Consumers = {
            "office:automatic-styles": self.styles.add,
            "office:text": partial(self._visit_block, part="body", style=Style()),
        }
        root = xmltree.parse(self._member, data, consumers)
        return bool(root.find("office:body").find("office:text").tag)

    def read_margins(self, root: Element) -> None:
        for style in root.find("office:automatic-styles").elements():
            self.styles.add(style)
        counts = Counter[str]()
        for page in root.find("office:master-styles").elements():
            for margin in page.elements():
                kind = margin.tag.removeprefix("style:").partition("-")[0]
                if kind in ("header", "footer") and margin.get("style:display") != "false":
                    counts[kind] += 1
                    self._visit_block(margin, f"{kind} {counts[kind]}", Style())

    def stories(self) -> list[Story]:
        return [Story(name, self._member, paragraphs) for name, paragraphs in self._parts.items()]

    def _visit_block(self, element: Element, part: str, style: Style) -> None:
        """Read the paragraphs in an element, such as a table, a list or a frame."""
        if element.tag in ("text:p", "text:h"):
            style = applied(style, self.styles.settings("paragraph", element.get(_STYLE_NAME)))
            if element.tag == "text:h":
                style = style._replace(is_rigid=True)
            self._parts[part].append(paragraph := Paragraph())
            self._visit_inline(element, part, paragraph, style)
        elif element.tag not in _SKIPPED:
            if element.tag == "text:section":
                style = _style_of_section(element, style)
            for child in element.elements():
                self._visit_block(child, part, style)

    def _visit_inline(self, parent: Element, part: str, paragraph: Paragraph, style: Style) -> None:
        for child in parent.children:
            if isinstance(child, Text):
                own = style._replace(is_field=True) if self._open_fields else style
                paragraph.add(child, own, Spacing.COLLAPSED)
            elif child.tag in _INLINE:
                inner = applied(style, self.styles.settings("text", child.get(_STYLE_NAME)))
                self._visit_inline(child, part, paragraph, inner)
            elif child.tag in _MARKS:
                paragraph.add_mark(_MARKS[child.tag], style)
            elif child.tag == "text:note":
                notes = "endnotes" if child.get("text:note-class") == "endnote" else "footnotes"
                self._visit_block(child, notes, Style())
            elif child.tag == "office:annotation":
                self._visit_block(child, "comments", Style())
            elif child.tag in ("text:change", "text:change-start", "text:change-end"):
                paragraph.add_seam()
            elif step := _field_step(child):
                self._open_fields = max(0, self._open_fields + step)
            elif not child.tag.startswith("text:"):  # It is a frame or a shape.
                if _is_in_the_line(child):
                    paragraph.add_object(style)
                self._visit_block(child, part, Style())
            elif child.tag not in _SKIPPED:
                paragraph.add_mark(" ".join(child.text().split()), style._replace(is_field=True))


def _field_step(mark: Element) -> int:
    """Return 1 for a mark that starts a field or a citation, and -1 for one that ends it."""
    kind, _, edge = mark.tag.rpartition("-")
    is_citation = kind == "text:reference-mark" and _CITATION.match(mark.get("text:name") or "")
    return {"start": 1, "end": -1}.get(edge, 0) if kind == "fieldmark" or is_citation else 0


def _is_in_the_line(shape: Element) -> bool:
    """Say whether a shape takes the place of a character. A link may be wrapped around it."""
    return any(each.get("text:anchor-type") == "as-char" for each in (shape, *shape.elements()))


def _style_of_section(section: Element, style: Style) -> Style:
    """Return the style in a section, which may be hidden, protected, copied or generated."""
    is_copy = section.find("text:section-source").tag
    return style._replace(
        is_hidden=style.is_hidden or section.get("text:display") == "none",
        is_field=bool(style.is_field or is_copy or _CITATION.match(section.get("text:name") or "")),
        is_rigid=style.is_rigid or section.get("text:protected") == "true",
    )


def _settings(properties: Element) -> Iterator[tuple[str, Any]]:
    """Yield what the text properties of a style set."""
    for name, value in properties.attributes.items():
        if name == "fo:language":  # "zxx" is the tag for no language, and is not checked either.
            yield "language", "zxx" if value == "none" else value
        elif name == "fo:font-style":
            yield "is_italic", value != "normal"
        elif name == "style:text-line-through-style":
            yield "is_struck", value != "none"
        elif name == "style:text-position":
            yield "is_raised", not value.startswith("0%")
        elif name == "text:display":
            yield "is_hidden", value == "none"
        elif name in ("style:font-name", "fo:font-family"):
            yield "is_monospace", is_monospace(value)
