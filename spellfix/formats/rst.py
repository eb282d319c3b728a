"""reStructuredText, with Sphinx's roles and directives.

It is read a line at a time. Docutils gives no offsets, and tree-sitter's grammar reads neither
tables nor directives' bodies, and takes quadratic time on an unmatched asterisk.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby
from typing import NamedTuple

from spellfix.formats import listings, sphinx
from spellfix.formats.markup import (
    Inline,
    Line,
    Lines,
    as_break,
    as_code,
    as_label,
    as_nothing,
    as_prose,
)
from spellfix.text.mapped import MappedText, Piece, rigid

_ROLE = r":\w[\w.+-]{0,40}+(?::\w[\w.+-]{0,40}+)?:"
INLINE_RULES = (
    (r"``(?:[^`]|`(?!`))++``++", as_code),
    (r":(?:ref|doc|term|any|download|numref):`([^`<]++)(?<=\s)<[^`]*+`", as_prose),
    (r":(?:emphasis|strong|dfn):`([^`]++)`", as_prose),
    (rf"{_ROLE}`[^`]*+`", as_code),
    (r"`([^`<]++)(?<=\s)<[^`]*+`__", as_prose),
    (r"`([^`<]++)`__", as_prose),
    (r"`([^`<]++)(?:<[^`]*+)?`_(?!\w)", as_label),
    (r"_`([^`]++)`", as_label),
    (rf"`[^`]++`(?:{_ROLE}|_++)?|\|[^\s|][^|\n]{{0,80}}+\|_*+", as_code),
    (r" ?\[[\w#*.-]{1,40}+\]_", as_nothing),
    (r"(?<![\w*])\*\*?(?=[\w`\"'(])|(?<=[^\s*])\*\*?(?![\w*])|\\\s", as_nothing),
)
_INLINE = Inline(*INLINE_RULES, (r"\\(.)", as_prose), first=r"[`:_|\[*\\ ](?:(?<! )|(?=\[))")
_CELLS = Inline((r"\|(?!\w)|\s\s++|\n", as_break), first=r"[|\s](?:(?<=[|\n])|(?=\s))")

_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]++\| +)?([\w:.+-]+?) ?::(?: |$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\]]++\] ")
_OPTION = re.compile(r":([\w-]++):(?: |$)")
_MARKERS = re.compile(
    r"""(?:(?:[-*+•|]|\(?(?:\d++|[#A-Za-z])[.)]  # a bullet, a line block, or a number
    | :[^:`\s][^:`]*+:                           # a field's name
    | --?[A-Za-z]\S*+(?:,?\ \S++){0,4}?\ (?=\ )  # a program's option
    )(?:\s++|$))++""",
    re.VERBOSE,
)
# Any other field is metadata, such as a page's slug.
_PROSE_FIELD = re.compile(
    r":(?:param|arg|key|kwarg|[ci]?var|return|yield|raise|except|throw|note|warning)", re.IGNORECASE
)
_ADORNMENT = re.compile(r"([^\w\s]|_)\1{2,}+$|==$|--$")
_SENTENCE = re.compile(r"[A-Z][a-z']*+,?(?: [a-z]++){2}")
_OPENS_CODE = re.compile(r"\.\. |>>>")
_QUOTED_LITERAL = re.compile(r"(?!\.\. )[!-/:-@\[-`{-~]")
_BORDER = re.compile(r"\+[-=][-=+]*+$|=++(?: ++=++)++$")


def prose(source: str) -> Iterator[Piece]:
    return _Reader(source).pieces()


class _Body(NamedTuple):
    """A run of blocks at one indent, such as a list's item or a directive's content."""

    indent: int
    is_rigid: bool
    directive: str = ""


class _Reader:
    """Each method takes the lines of one block. Titles and tables are rigid: width is markup."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._lines = Lines(source)
        self._bodies = [_Body(0, False)]
        self._opener: _Body | None = None  # the block that may have a body indented under it

    def pieces(self) -> Iterator[Piece]:
        for line in self._lines:
            if _BORDER.match(line.text):
                yield from self._table(line)
            elif line.text and not _ADORNMENT.match(line.text):
                self._enter(line)
                yield from (
                    rigid(self._block(line)) if self._bodies[-1].is_rigid else self._block(line)
                )

    def _enter(self, line: Line) -> None:
        """Find the body that a block is in. One that nothing opens is a quotation, or a list."""
        opener, self._opener = self._opener, None
        while line.indent < self._bodies[-1].indent:
            self._bodies.pop()
        outer = self._bodies[-1]
        if line.indent > outer.indent:
            if not opener or line.indent <= opener.indent:
                opener = _Body(0, not (_MARKERS.match(line.text) or _DIRECTIVE.match(line.text)))
            is_rigid = outer.is_rigid or opener.is_rigid
            self._bodies.append(_Body(line.indent, is_rigid, opener.directive))

    def _block(self, line: Line) -> Iterator[Piece]:
        if marker := _MARKERS.match(line.text):
            first, line = line, line.after(marker.end())
            if first.text.startswith(":"):
                is_metadata = not _PROSE_FIELD.match(first.text)
                yield from self._paragraph(line, first.indent, is_metadata)
                self._opener = _Body(first.indent, is_metadata)
                return
            if first.text.startswith("|"):  # a line of verse, or of an address
                yield from self._paragraph(line, first.indent, is_rigid=True)
                return
            self._bodies.append(_Body(line.indent, self._bodies[-1].is_rigid))
            if first.text[1:2].strip(".) ") or not line.text:  # An option's text may hang.
                self._opener = _Body(first.indent, False)
        if directive := _DIRECTIVE.match(line.text):
            yield from self._directive(
                directive[1].lower(), line.after(directive.end()), line.indent
            )
        elif footnote := _FOOTNOTE.match(line.text):
            yield from self._paragraph(line.after(footnote.end()), line.indent)
            self._opener = _Body(line.indent, False)
        elif line.text.startswith((".. ", "__ ")) or line.text == "..":  # a comment or a target
            if line.text != ".." or self._lines.next.text:
                self._lines.skip_indented(line.indent)
        elif line.text.startswith(">>>"):
            self._lines.take(lambda row: row.text)
        elif line.text:
            is_term = self._bodies[-1].directive == "glossary"
            yield from self._paragraph(line, is_rigid=is_term or line.text.startswith("$ "))

    def _paragraph(
        self, first: Line, hanging: int | None = None, is_rigid: bool = False
    ) -> Iterator[Piece]:
        """Read a paragraph, whose lines stand under the first or anywhere past `hanging`."""

        def continues(row: Line) -> bool:
            aligned = row.indent == first.indent if hanging is None else row.indent > hanging
            ends = _ADORNMENT.match(row.text) or (hanging is not None and _OPTION.match(row.text))
            return bool(row.text) and aligned and not ends and not _OPENS_CODE.match(row.text)

        rows = [first, *self._lines.take(continues)]
        following, last = self._lines.next, rows[-1]
        pieces = _INLINE.paragraph(self._source, rows)
        yield from rigid(pieces) if is_rigid or _ADORNMENT.match(following.text) else pieces
        if last.text.endswith("::"):
            self._lines.take(lambda row: not row.text)
            if hanging is None or len(rows) > 1:
                self._skip_literal(last.indent)
            else:  # The body's indent is not yet known. It is seldom more than four.
                self._skip_literal(max(hanging, min(hanging + 4, self._lines.next.indent - 1)))
        elif following.text and following.indent > last.indent:
            # This is a term and its definition. After a colon, it is more likely a command.
            self._opener = _Body(last.indent, last.text.endswith(":"))

    def _skip_literal(self, indent: int) -> None:
        """Go past a literal block, which is indented or has one symbol before each line."""
        first = self._lines.next
        if first.indent > indent:
            self._lines.skip_indented(indent)
        elif first.indent == indent and _QUOTED_LITERAL.match(first.text):
            self._lines.take(lambda row: row.text)

    def _directive(self, name: str, argument: Line, indent: int) -> Iterator[Piece]:
        if name in sphinx.ADMONITIONS or name == "replace":
            yield from self._paragraph(argument, indent)
        elif name in sphinx.TITLED:
            yield from self._paragraph(argument, indent, is_rigid=bool(argument.text))
        elif name in sphinx.LISTINGS:
            yield from _comments(self._source, argument.text, self._lines.skip_indented(indent))
        elif sphinx.holds_code(name):
            self._lines.skip_indented(indent)
        elif not sphinx.holds_prose(name):
            yield from rigid(self._sentences(indent))
        elif name.startswith(("version", "deprecated")):
            version = argument.text.partition(" ")[0]
            yield from self._paragraph(argument.after(len(version)), indent)

        def is_option(row: Line) -> bool:
            follows = row.text and self._lines.last.text
            return bool(follows) and row.indent > indent and not _OPENS_CODE.match(row.text)

        for row in self._lines.take(is_option):
            if (option := _OPTION.match(row.text)) and option[1] in ("alt", "caption", "synopsis"):
                yield from _INLINE.paragraph(self._source, [row.after(option.end())])
        self._opener = _Body(indent, not sphinx.is_running_prose(name), name)

    def _sentences(self, indent: int) -> Iterator[Piece]:
        """Read only the whole sentences of an extension's directive, which may hold anything."""
        body = self._lines.skip_indented(indent)
        for _, group in groupby(body, lambda row: bool(row.text)):
            rows = list(group)
            if _SENTENCE.match(rows[0].text) and rows[-1].text.endswith((".", "?", "!", ":")):
                yield from _INLINE.paragraph(self._source, rows)

    def _table(self, border: Line) -> Iterator[Piece]:
        """Read a table. A simple one may hold blank lines, and ends at one only after a border."""
        previous = border
        for row in self._lines:
            if not row.text and (border.text[0] == "+" or _BORDER.match(previous.text)):
                return
            yield from rigid(_CELLS.within(self._source, _INLINE.paragraph(self._source, [row])))
            previous = row


def _comments(source: str, language: str, rows: list[Line]) -> Iterable[Piece]:
    """Yield the comments of a listing, whose options and shared indent are no part of its code."""
    rows = list(dropwhile(lambda row: row.text, rows))
    margin, pieces = min((row.indent for row in rows if row.text), default=0), list[Piece]()
    for row in rows:
        indent = Piece(row.start, row.start, " " * (row.indent - margin))
        pieces += indent, Piece(row.start, row.end), Piece(row.end, row.end, "\n")
    listing = MappedText(source, pieces)
    return listing.through(listings.comments_in(language, listing.text))
