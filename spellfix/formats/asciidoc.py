"""AsciiDoc, as Asciidoctor reads it, a line at a time. Its parsers for Python give no offsets.

Titles, tables, quotations and the terms of a description list are rigid.
"""

import re
from collections.abc import Iterator

from spellfix.formats.listings import comments_in
from spellfix.formats.markup import (
    ENTITY,
    Inline,
    Line,
    Lines,
    Markup,
    as_break,
    as_code,
    as_entity,
    as_label,
    as_nothing,
    as_rigid,
    as_space,
    between,
    is_label,
)
from spellfix.text.mapped import Piece, moved, paragraph_break, placeholder, rigid

_TARGET = r"[^\s\[\]]{0,500}+"
_IN_BRACKETS = r"(?:[^\[\]\\]|\\(?s:.)|\[[^\[\]]*+\])*+"
_ROLE = r"\[[\w.#%][\w.#% -]{0,100}+\]"
# In a macro's brackets, the text may be followed by named attributes, or by a size.
_TEXT_BEFORE_ATTRIBUTES = re.compile(
    r"""(?![\w-]++=)"?((?:(?!"?\^?(?:,\s*+(?:[\w-]++=|\d++(?:,|\Z))|\Z)).)*+)""", re.DOTALL
)


def _constrained(mark: str) -> str:
    """Return a pattern for text between two of a mark that stand at the edges of words."""
    return between(rf"(?<![\w{mark}]){mark}(?=\S)(?!{mark}|[.,;:)]\s)", rf"(?<=\S){mark}(?!\w)")


def _text_of(markup: Markup) -> list[Piece]:
    """Return the text in a macro's brackets, or a placeholder if it has none."""
    found = _TEXT_BEFORE_ATTRIBUTES.match(markup.text, *markup.inner)
    if not (found and found[1]):
        return [placeholder(markup.start, markup.end)]
    pieces = _INLINE.inside(markup._replace(inner=found.span(1)))
    repeats_target = is_label(found[1], markup.text[markup.start : found.start()])
    return list(rigid(pieces) if repeats_target else pieces)


def _as_image(markup: Markup) -> list[Piece]:
    return [paragraph_break(markup.start), *rigid(_text_of(markup)), paragraph_break(markup.end)]


def _as_footnote(markup: Markup) -> list[Piece]:
    return [paragraph_break(markup.start), *_INLINE.inside(markup), paragraph_break(markup.end)]


def _as_quote_mark(markup: Markup) -> list[Piece]:
    mark = markup.text[markup.start : markup.end].strip("`")
    return [Piece(markup.start, markup.end, mark, None)]


_INLINE: Inline = Inline(
    (r"\\(?=[*_`#+^~\[\]|<]|\{\w)", as_nothing),
    (r"\+\+\+(?:[^+]|\+(?!\+\+))++\+\+\+|\$\$[^$]++\$\$", as_code),
    (r"(?<![\w+])\+\+(?=\S)(?:[^+]|\+(?!\+))++\+\+|" + _constrained(r"\+"), as_code),
    (r"""(?<![\w`])["']`(?=\w)|(?<=\S)`["'](?![\w`])|(?<=\w)`'(?=\w)""", _as_quote_mark),
    (r"``(?:[^`']|'(?!'))++''(?!`)", as_rigid),  # a quotation, in the older syntax
    (rf"(?:{_ROLE})?(?:``(?:[^`]|`(?!`))++``|`\+[^+]*+\+`|`[^\s`][^`]*+`)", as_code),
    (r"<<[^\s,<>][^,<>]*+,\s*+([^<>]++)>>", _text_of),
    (r"<<[^\s<>][^<>]*+>>|\[\[\[[^\[\]]++\]\]\]", as_code),
    (r"\[\[[^\s\[\]][^\[\]]*+\]\]|\(\(\([^()]++\)\)\)", as_nothing),  # an anchor, or an index term
    (rf"\b(?:anchor|indexterm):{_TARGET}\[[^\[\]]*+\]|footnote:[\w-]++\[\]", as_nothing),
    (r"\(\(([^()]++)\)\)", as_label),
    (rf"footnote(?::[\w-]*+|ref:)\[({_IN_BRACKETS})\]", _as_footnote),
    (rf"\bimage::?[^\[\]\n]{{1,500}}+\[({_IN_BRACKETS})\]", _as_image),
    (rf"(?:\b(?:https?|ftp|irc|file|link|xref|mailto):|\{{[\w-]++\}}){_TARGET}\[({_IN_BRACKETS})\]",
     _text_of),
    (rf"(?<![\w-])[\w-]{{2,30}}+:{_TARGET}\[{_IN_BRACKETS}\]", as_code),  # any other macro
    (r"\{(?:nbsp|sp)\}", as_space),
    (r"\{\w[^\s{}]*+\}|\^[^\s^]++\^|~[^\s~]++~", as_code),
    (rf"{_ROLE}(?:##?([^#]++)##?)", as_label),  # A role may mean code, a name, or struck text.
    (rf"{_ROLE}(?:[*_]{{1,2}}+([^*_]++)[*_]{{1,2}}+)", as_label),
    (r"\*\*|##|__|(?<![\w*])[*_#](?=[^\s\d])|(?<=\S)[*_#](?!\w)| \+(?=\n|\Z)", as_nothing),
    (ENTITY, as_entity),
    first=r"""[\\+$"'`\[<({^~*#_&]| \+|footnote|(?<![\w-])[\w-]++:|(?<=-)\w++:""",
)  # fmt: skip
_CELL = r"(?<![^\s|])(?:[\d.]{1,8}+[*+])?[<^>.]{0,3}+"
_CELLS = Inline((rf"{_CELL}[ml]\|(?:[^|\\]|\\.)*+", as_break), (rf"{_CELL}[a-z]?\||\|", as_break))

_DELIMITER = re.compile(r"--$|([-.=*_+/])\1{3,}+$|[|!,:]={3,}+$|```(?!.*`)")
_UNREAD_DELIMITERS = "----", "....", "++++", "////", ",===", ":===", "```"
_RIGID_DELIMITERS = "____", "|===", "!==="
_UNREAD_STYLES = frozenset(
    "source listing literal comment pass stem latexmath asciimath plantuml ditaa graphviz "
    "mermaid".split()
)
_PROSE_STYLES = frozenset(
    "NOTE TIP IMPORTANT WARNING CAUTION abstract example normal open partintro sidebar".split()
)
_ATTRIBUTES = re.compile(r"""\[(?:\[.*\]|(?=[\w.#%{,"'\]])(?:([\w-]++)(?!=))?.*)\]$""")
_LANGUAGE = re.compile(r"(?:\[(?:source[^,]*+)?,|```++)\s*+([\w+#-]++)(?!=)")
_ATTRIBUTE_ENTRY = re.compile(r":(!?\w[^:]*+):(?:\s++|$)")
_UNREAD_LINE = re.compile(r"//(?!/)|(?:ifn?def|ifeval|endif|include)::[^\[]*+\[.*\]$")
_BLOCK_MACRO = re.compile(r"\w[\w-]*+::(?!\s)[^\[]*+\[.*\]$")
_TITLE = re.compile(r"(?:={1,6}+|#{1,6}+)\s++|\.(?=\.?[^\s.])")
_AUTHORS_OR_REVISION = re.compile(r"(?:[\w'.-]++ ?){1,4}+(?:<|;|$)|v?\d")
_UNDERLINE = re.compile(r"([-=~^+])\1++$")
_ITEM = re.compile(
    r"(?:[-•]|\*++|\.++|(?:\d++|[A-Za-z])\.|[IVXivx]++\)|<(?:\d++|\.)>)\s++(?:\[[ x*]\]\s++)?"
)
_TERM = re.compile(r"(\S.*?)(?:::{1,3}+|;;)(?:\s++|$)")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s++")


def prose(source: str) -> Iterator[Piece]:
    return _Reader(source).pieces()


class _Reader:
    """Each method takes the lines of one block."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._lines = Lines(source)
        self._open = {"": False}  # by delimiter, outermost first: whether each block is rigid
        self._style = ""  # of the next block, such as "source"
        self._language = ""  # of the next block, if it is source code

    def pieces(self) -> Iterator[Piece]:
        for line in self._lines:
            if not line.text or line.text == "+" or _UNREAD_LINE.match(line.text):
                continue
            if language := _LANGUAGE.match(line.text):
                self._language = language[1]
            if attributes := _attributes(line):
                self._style = attributes[1] or self._style
            elif not line.indent and (title := _TITLE.match(line.text)):
                yield from self._title(line, title[0])
            else:
                style, self._style = self._style, ""
                is_rigid = self._is_rigid
                pieces = self._block(line, style)
                yield from rigid(pieces) if is_rigid else pieces
                self._language = ""

    @property
    def _is_rigid(self) -> bool:
        return next(reversed(self._open.values()))

    @property
    def _is_in_table(self) -> bool:
        return next(reversed(self._open)).startswith(("|", "!"))

    def _block(self, line: Line, style: str) -> Iterator[Piece]:
        text, lines = line.text, self._lines
        if _is_delimiter(line):
            yield from self._delimiter(text, style)
        elif self._is_in_table:
            yield from _CELLS.within(self._source, self._paragraph(line))
        elif style in _UNREAD_STYLES:
            lines.take(lambda row: row.text and row.text != "+" and row.text not in self._open)
        elif not line.indent and (entry := _ATTRIBUTE_ENTRY.match(text)):
            rows = lines.take(lambda _: lines.last.text.endswith(" \\"))
            if entry[1] == "description":
                yield from rigid(_INLINE.paragraph(self._source, [line.after(entry.end()), *rows]))
        elif _BLOCK_MACRO.match(text):
            if text.startswith("image::"):
                yield from _INLINE.paragraph(self._source, [line])
        elif _is_underlined(line, lines.next):
            next(lines)
            yield from rigid(_INLINE.paragraph(self._source, [line]))
        elif item := _ITEM.match(text):
            yield from self._paragraph(line.after(item.end()))
        elif term := _term(line):
            yield from self._description(line, term)
        elif line.indent and style != "normal":  # a literal paragraph
            lines.take(lambda row: _continues(row) or (row.indent and row.text))
        else:
            label = _ADMONITION.match(text)
            pieces = self._paragraph(line.after(label.end()) if label else line)
            is_quoted = text.startswith("> ") or (style and style not in _PROSE_STYLES)
            yield from rigid(pieces) if is_quoted else pieces

    def _title(self, line: Line, marker: str) -> Iterator[Piece]:
        """Read a title. The document's own may be followed by its authors and its revision."""
        yield from rigid(_INLINE.paragraph(self._source, [line.after(len(marker))]))
        if not marker.startswith("."):
            self._style = ""
        if marker.strip() == "=":
            self._lines.take(lambda row: _AUTHORS_OR_REVISION.match(row.text))

    def _delimiter(self, text: str, style: str) -> Iterator[Piece]:
        if text in self._open:
            while self._open.popitem()[0] != text:
                pass
        elif text.startswith(_UNREAD_DELIMITERS) or style in _UNREAD_STYLES:
            closing = text[: len(text) - len(text.lstrip("`"))] or text
            start = self._lines.last.end
            self._lines.take(lambda row: row.indent or row.text != closing)
            if self._language:
                code = self._source[start : self._lines.last.end]
                yield from moved(comments_in(self._language, code), start)
            next(self._lines, None)
        else:
            is_unusual = bool(style) and style not in _PROSE_STYLES
            self._open[text] = self._is_rigid or is_unusual or text.startswith(_RIGID_DELIMITERS)

    def _description(self, line: Line, term: re.Match[str]) -> Iterator[Piece]:
        """Read a term and its description, which is no code if it is indented on a later line."""
        yield from rigid(_INLINE.paragraph(self._source, [line._replace(text=term[1])]))
        rest = line.after(term.end())
        if not rest.text:
            self._lines.take(lambda row: not row.text)
            if not (self._lines.next.indent and _continues(self._lines.next)):
                return
            rest = next(self._lines)
        yield from self._paragraph(rest)

    def _paragraph(self, first: Line) -> Iterator[Piece]:
        rows = [first, *self._lines.take(_continues)]
        return _INLINE.paragraph(self._source, [r for r in rows if not _UNREAD_LINE.match(r.text)])


def _continues(line: Line) -> bool:
    """Say whether a line belongs to the paragraph before it."""
    starts_block = _is_delimiter(line) or _attributes(line) or _ITEM.match(line.text) or _term(line)
    return line.text not in ("", "+") and not starts_block


def _is_delimiter(line: Line) -> bool:
    return not line.indent and bool(_DELIMITER.match(line.text))


def _attributes(line: Line) -> re.Match[str] | None:
    return None if line.indent else _ATTRIBUTES.match(line.text)


def _term(line: Line) -> re.Match[str] | None:
    return None if _UNREAD_LINE.match(line.text) else _TERM.match(line.text)


def _is_underlined(line: Line, following: Line) -> bool:
    """Say whether a line is a title in the older style, with an underline about as long."""
    fits = abs(len(line.text) - len(following.text)) < 2 and not (line.indent or following.indent)
    return fits and bool(_UNDERLINE.match(following.text)) and any(map(str.isalnum, line.text))
