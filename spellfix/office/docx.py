"""Word documents, as ECMA-376 defines them: WordprocessingML, in a package of related parts."""

import posixpath
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from spellfix.office import xmltree
from spellfix.office.archive import Archive
from spellfix.office.runs import SIGNED, Extract, Paragraph, Spacing, Story, Style, Text
from spellfix.office.styles import Definition, applied, implied_by, inherited, is_monospace
from spellfix.office.xmltree import Element

_USUAL_MAIN, _USUAL_SIGNATURES = "word/document.xml", "_xmlsignatures/"
_NOTES, _MARGINS = ("footnotes", "endnotes", "comments"), ("header", "footer")
_ROOTS = "w:body", "w:footnotes", "w:endnotes", "w:comments", "w:hdr", "w:ftr"
_MARKS = {"w:tab": "\t", "w:ptab": "\t", "w:br": "\n", "w:cr": "\n", "w:noBreakHyphen": "\u2011"}
_OBJECTS = frozenset("m:oMath m:oMathPara w:object w:pgNum w:sym wp:inline".split())
# Properties hold no text, and a ruby's guide to pronunciation is no part of its sentence.
_SKIPPED = frozenset("w:pPr w:rPr w:sdtPr w:sectPr w:tblPr w:tcPr w:rt".split())
_DELETIONS, _INSERTIONS = ("w:del", "w:moveFrom"), ("w:ins", "w:moveTo")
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
    main = package.get("officeDocument", [_USUAL_MAIN])[0]
    if main not in archive:
        return None
    related = _related(archive, main)
    names = {main: "body"} | {m: kind for kind in _NOTES for m in related.get(kind, [])}
    for kind in _MARGINS:
        names |= {member: f"{kind} {n}" for n, member in enumerate(related.get(kind, []), 1)}
    contents = {member: archive.read(member) for member in names}
    styles = _Styles(archive.tree(related.get("styles", [""])[0]))
    stories = []
    for member, data in contents.items():
        root = (reader := _Reader(styles)).read(member, data)
        if member == main and root.tag != "w:document":
            return None
        stories.append(Story(names[member], member, reader.paragraphs))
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
    names = (member.filename for member in archive.members)
    if "origin" in package or any(name.startswith(_USUAL_SIGNATURES) for name in names):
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
        self.settings = cache(partial(inherited, self._definitions))
        defaults = _settings(root.find("w:docDefaults").find("w:rPrDefault").find("w:rPr"))
        self.language: str = dict((*defaults, *self.settings(self.usual))).get("language", "")


class _Reader:
    """Reads the paragraphs of one part."""

    def __init__(self, styles: _Styles) -> None:
        self._styles = styles
        self.paragraphs: list[Paragraph] = []
        self._open_fields = 0  # A field lasts from one mark to another, across any paragraphs.
        self._drop_cap: Paragraph | None = None  # the start of the next paragraph

    def read(self, member: str, data: bytes) -> Element:
        """Add the part's paragraphs to `paragraphs`, and return its root, which is left empty."""
        visit = partial(self._visit, paragraph=Paragraph(), style=Style())
        return xmltree.parse(member, data, dict.fromkeys(_ROOTS, visit))

    def _visit(self, element: Element, paragraph: Paragraph, style: Style) -> None:
        tag = element.tag
        if tag == "w:t":
            self._add_text(element, paragraph, style)
        elif tag == "w:r":
            self._visit_children(element, paragraph, self._style_of_run(element, style))
        elif tag == "w:p":
            self._visit_children(element, *self._start_paragraph(element, style))
        elif tag in _MARKS:
            paragraph.add_mark(_MARKS[tag], self._in_field(style))
        elif tag == "w:fldChar":
            step = {"begin": 1, "end": -1}.get(element.get("w:fldCharType") or "", 0)
            self._open_fields = max(0, self._open_fields + step)
        elif tag in _DELETIONS or tag in _INSERTIONS:
            paragraph.add_seam()
            is_deleted = style.is_deleted or tag in _DELETIONS
            self._visit_children(element, paragraph, style._replace(is_deleted=is_deleted))
            paragraph.add_seam()
        elif tag in _OBJECTS or (tag == "w:pict" and _is_inline_picture(element)):
            paragraph.add_object(style)
            self._visit_children(element, Paragraph(), style)  # It may hold a text box.
        elif tag == "mc:AlternateContent":
            self._visit_alternatives(element, paragraph, style)
        elif tag not in _SKIPPED:
            self._visit_children(element, paragraph, _style_inside(element, style))

    def _visit_children(self, element: Element, paragraph: Paragraph, style: Style) -> None:
        for child in element.elements():
            self._visit(child, paragraph, style)

    def _visit_alternatives(self, element: Element, paragraph: Paragraph, style: Style) -> None:
        """Read a text box, and link it to its copy for older programs, so that fixes reach both."""
        first, older = len(self.paragraphs), _Reader(self._styles)
        self._visit(element.find("mc:Choice"), paragraph, style)
        older._visit(element.find("mc:Fallback"), Paragraph(), style)
        for own, copy in zip(self.paragraphs[first:], older.paragraphs, strict=False):
            if [run.text for run in own] == [run.text for run in copy]:
                own[:] = [run._replace(copy=twin) for run, twin in zip(own, copy, strict=True)]

    def _add_text(self, element: Element, paragraph: Paragraph, style: Style) -> None:
        spacing = Spacing.KEPT if element.get("xml:space") else Spacing.TRIMMED
        for child in element.children:
            if isinstance(child, Text):
                paragraph.add(child, self._in_field(style), spacing)

    def _in_field(self, style: Style) -> Style:
        return style._replace(is_field=True) if self._open_fields else style

    def _start_paragraph(self, element: Element, style: Style) -> tuple[Paragraph, Style]:
        properties = element.find("w:pPr")
        if (paragraph := self._drop_cap) is None:
            self.paragraphs.append(paragraph := Paragraph())
        is_drop_cap = properties.find("w:framePr").get("w:dropCap") in ("drop", "margin")
        self._drop_cap = paragraph if is_drop_cap else None
        named = _value(properties, "w:pStyle") or self._styles.usual
        return paragraph, applied(style, self._styles.settings(named))

    def _style_of_run(self, run: Element, style: Style) -> Style:
        if not (properties := run.find("w:rPr")).children:
            return style
        named = self._styles.settings(_value(properties, "w:rStyle"))
        return applied(style, (*named, *_settings(properties)))


def _style_inside(element: Element, style: Style) -> Style:
    if element.tag == "w:fldSimple":
        return style._replace(is_field=True)
    if element.tag == "w:txbxContent":  # A text box takes no formatting from its anchor.
        return Style(is_deleted=style.is_deleted)
    return _style_of_control(element.find("w:sdtPr"), style) if element.tag == "w:sdt" else style


def _style_of_control(properties: Element, style: Style) -> Style:
    """Return the style in a content control, which may show a prompt, a choice or bound data."""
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
