"""Word documents, as ECMA-376 defines them: WordprocessingML, in a package of related parts."""

import posixpath
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from spellfix.office import xmltree
from spellfix.office.archive import Archive
from spellfix.office.runs import SIGNED, Extract, Paragraph, Spacing, Story, Style, Text
from spellfix.office.styles import (
    Definition,
    Settings,
    applied,
    implied_by,
    inherited,
    is_monospace,
)
from spellfix.office.xmltree import Element

INDEX = "_rels/.rels"

_NOTES, _MARGINS = ("footnotes", "endnotes", "comments"), ("header", "footer")
_ROOTS = "w:body", "w:footnotes", "w:endnotes", "w:comments", "w:hdr", "w:ftr"
_MARKS = {"w:tab": "\t", "w:ptab": "\t", "w:br": "\n", "w:cr": "\n", "w:noBreakHyphen": "\u2011"}
_OBJECTS = frozenset("m:oMath m:oMathPara w:object w:pgNum w:sym wp:inline".split())
# Properties hold no text, a ruby's guide is no part of its sentence, and a fallback is a copy.
_SKIPPED = frozenset("w:pPr w:rPr w:sdtPr w:sectPr w:tblPr w:tcPr w:rt mc:Fallback".split())
_WRAPPERS: dict[str, Settings] = {
    "w:del": (("is_deleted", True),),
    "w:moveFrom": (("is_deleted", True),),
    "w:fldSimple": (("is_field", True),),
}
_SWITCHES = {
    "w:i": "is_italic",
    "w:strike": "is_struck",
    "w:dstrike": "is_struck",
    "w:vanish": "is_hidden",
    "w:noProof": "is_unproofed",
}
_OFF = "0", "false", "off"
_PROTECTED = "its editing is restricted; turn that off in Word to change it"


def extract(archive: Archive) -> Extract | None:
    """Return the text of a document, or None if the package holds something else."""
    package = _related(archive, "")
    if not (mains := package.get("officeDocument")):
        return None
    related = _related(archive, mains[0])
    if "worksheet" in related or "slideMaster" in related:
        return None
    names = {mains[0]: "body"} | {m: kind for kind in _NOTES for m in related.get(kind, [])}
    for kind in _MARGINS:
        names |= {member: f"{kind} {n}" for n, member in enumerate(related.get(kind, []), 1)}
    contents = {member: archive.read(member) for member in names}
    styles = _Styles(archive.tree(related.get("styles", [""])[0]))
    stories = [Story(names[m], m, _Reader(styles).read(m, data)) for m, data in contents.items()]
    return Extract(stories, styles.language, _why_read_only(archive, package, related))


def _related(archive: Archive, source: str) -> dict[str, list[str]]:
    """Return the members that a part refers to, by the last word of the relationship's type."""
    folder, name = posixpath.split(source)
    targets: dict[str, set[str]] = {}
    for link in archive.tree(posixpath.join(folder, "_rels", f"{name}.rels")).elements():
        if link.get("TargetMode") != "External":
            kind = (link.get("Type") or "").rpartition("/")[2]
            targets.setdefault(kind, set()).add(archive.resolve(link.get("Target") or "", source))
    # Shorter names come first, so that header2.xml precedes header10.xml.
    return {kind: sorted(found, key=lambda m: (len(m), m)) for kind, found in targets.items()}


def _why_read_only(
    archive: Archive, package: dict[str, list[str]], related: dict[str, list[str]]
) -> str | None:
    if "origin" in package or "signature" in package:
        return SIGNED
    protection = archive.tree(related.get("settings", [""])[0]).find("w:documentProtection")
    is_enforced = (protection.get("w:enforcement") or "0") not in _OFF
    return _PROTECTED if is_enforced and protection.get("w:edit") not in (None, "none") else None


class _Styles:
    """A document's styles, by their ids."""

    def __init__(self, root: Element) -> None:
        self._definitions: dict[str, Definition] = {}
        self.usual: str | None = None  # the style of a paragraph that names none
        for style in root.descendants("w:style"):
            key = style.get("w:styleId") or ""
            settings = *implied_by(_value(style, "w:name") or key), *_settings(style.find("w:rPr"))
            self._definitions[key] = Definition(_value(style, "w:basedOn"), settings)
            if style.get("w:type") == "paragraph" and (style.get("w:default") or "0") not in _OFF:
                self.usual = key
        self.settings = cache(self._settings_of)
        defaults = _settings(root.find("w:docDefaults").find("w:rPrDefault").find("w:rPr"))
        self.language: str = dict((*defaults, *self.settings(self.usual))).get("language", "")

    def _settings_of(self, key: str | None) -> Settings:
        """A style that is used but not defined still says something by its id."""
        is_defined = key in self._definitions
        return inherited(self._definitions, key) if is_defined else implied_by(key or "")


class _Reader:
    """Reads the paragraphs of one part."""

    def __init__(self, styles: _Styles) -> None:
        self._styles = styles
        self._paragraphs: list[Paragraph] = []
        self._open_fields = 0  # A field lasts from one mark to another, across any paragraphs.
        self._drop_cap: Paragraph | None = None  # the start of the next paragraph

    def read(self, member: str, data: bytes) -> list[Paragraph]:
        visit = partial(self._visit, paragraph=Paragraph(), style=Style())
        xmltree.parse(member, data, dict.fromkeys(_ROOTS, visit))
        return self._paragraphs

    def _visit(self, element: Element, paragraph: Paragraph, style: Style) -> None:
        tag = element.tag
        if tag == "w:t":
            self._add_text(element, paragraph, style)
        elif tag in _SKIPPED:
            return
        elif tag in _MARKS:
            paragraph.add_mark(_MARKS[tag], style)
        elif tag == "w:fldChar":
            step = {"begin": 1, "end": -1}.get(element.get("w:fldCharType") or "", 0)
            self._open_fields = max(0, self._open_fields + step)
        else:
            if tag == "w:r":
                style = self._style_of_run(element.find("w:rPr"), style)
            elif tag == "w:p":
                paragraph, style = self._start_paragraph(element.find("w:pPr"), style)
            elif tag == "w:sdt":
                style = _style_of_control(element.find("w:sdtPr"), style)
            elif tag == "w:txbxContent":  # A text box takes no formatting from its anchor.
                style = Style(is_deleted=style.is_deleted)
            elif tag in _WRAPPERS:
                style = applied(style, _WRAPPERS[tag])
            elif tag in _OBJECTS or (tag == "w:pict" and _is_inline_picture(element)):
                paragraph.add_object(style)
                paragraph = Paragraph()  # Of any text inside it, only whole paragraphs are read.
            for child in element.elements():
                self._visit(child, paragraph, style)

    def _add_text(self, element: Element, paragraph: Paragraph, style: Style) -> None:
        spacing = Spacing.KEPT if element.get("xml:space") else Spacing.TRIMMED
        if self._open_fields:
            style = applied(style, _WRAPPERS["w:fldSimple"])
        for child in element.children:
            if isinstance(child, Text):
                paragraph.add(child, style, spacing)

    def _start_paragraph(self, properties: Element, style: Style) -> tuple[Paragraph, Style]:
        if (paragraph := self._drop_cap) is None:
            self._paragraphs.append(paragraph := Paragraph())
        is_drop_cap = properties.find("w:framePr").get("w:dropCap") in ("drop", "margin")
        self._drop_cap = paragraph if is_drop_cap else None
        named = _value(properties, "w:pStyle") or self._styles.usual
        return paragraph, applied(style, self._styles.settings(named))

    def _style_of_run(self, properties: Element, style: Style) -> Style:
        if not properties.children:
            return style
        named = self._styles.settings(_value(properties, "w:rStyle"))
        return applied(style, (*named, *_settings(properties)))


def _style_of_control(properties: Element, style: Style) -> Style:
    """A content control may show a prompt, a choice from a list, or data that is kept elsewhere."""
    tags = {element.tag for element in properties.elements()}
    if not tags.isdisjoint(["w:showingPlcHdr", "w:dropDownList", "w:date", "w:citation"]):
        return style._replace(is_field=True)
    is_locked = _value(properties, "w:lock") in ("contentLocked", "sdtContentLocked")
    return style._replace(is_rigid=True) if is_locked or "w:dataBinding" in tags else style


def _is_inline_picture(picture: Element) -> bool:
    return not any("absolute" in (shape.get("style") or "") for shape in picture.elements())


def _settings(properties: Element) -> Iterator[tuple[str, Any]]:
    """Yield what the properties of a run set."""
    for setting in properties.elements():
        tag = setting.tag
        if tag in _SWITCHES:
            yield _SWITCHES[tag], setting.get("w:val") not in _OFF
        elif tag == "w:lang" and (language := setting.get("w:val")):
            yield "language", language
        elif tag == "w:vertAlign":
            yield "is_raised", setting.get("w:val") != "baseline"
        elif tag == "w:rFonts" and (font := setting.get("w:ascii")):
            yield "is_monospace", is_monospace(font)


def _value(element: Element, tag: str) -> str | None:
    return element.find(tag).get("w:val")
