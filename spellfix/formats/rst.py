"""reStructuredText, with Sphinx's roles and directives.

It is read a line at a time. Docutils gives no offsets, and tree-sitter's grammar reads neither
tables nor directives' bodies, and takes quadratic time on an unmatched asterisk.
"""

import re
from collections.abc import Iterator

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
from spellfix.text.excerpt import Piece, rigid

# Directives whose argument is prose, and others whose body is. All the rest are taken for code.
_ADMONITIONS = frozenset(
    "admonition attention caution centered danger error hint important list-table note "
    "rubric seealso sidebar table tip todo topic warning".split()
)
_CONTAINERS = frozenset(
    "attribute card class classmethod cmdoption compound confval container data decorator "
    "deprecated describe dropdown envvar epigraph exception figure function glossary grid "
    "grid-item-card group-tab highlights hlist image method module object only option "
    "property pull-quote staticmethod tab tab-item tab-set tabs variable versionadded "
    "versionchanged versionremoved".split()
)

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
_INLINE = Inline(*INLINE_RULES, (r"\\(.)", as_prose))
_CELLS = Inline((r"\|(?!\w)|\s\s++|\n", as_break))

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
_ADORNMENT = re.compile(r"([^\w\s]|_)\1{2,}+$|==$|--$")
_BORDER = re.compile(r"\+[-=][-=+]*+$|=++(?: ++=++)++$")


def prose(source: str) -> Iterator[Piece]:
    return _Reader(source).pieces()


class _Reader:
    """Each method takes the lines of one block. Titles and tables are rigid: width is markup."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._lines = Lines(source)

    def pieces(self) -> Iterator[Piece]:
        for line in self._lines:
            if _BORDER.match(line.text):
                yield from self._table(line)
            elif line.text and not _ADORNMENT.match(line.text):
                yield from self._block(line)

    def _block(self, line: Line) -> Iterator[Piece]:
        is_field = line.text.startswith(":")
        if marker := _MARKERS.match(line.text):
            hanging, line = line.indent, line.after(marker.end())
            if is_field:
                yield from self._paragraph(line, hanging)
                return
        if directive := _DIRECTIVE.match(line.text):
            yield from self._directive(
                directive[1].lower(), line.after(directive.end()), line.indent
            )
        elif footnote := _FOOTNOTE.match(line.text):
            yield from self._paragraph(line.after(footnote.end()), line.indent)
        elif line.text.startswith((".. ", "__ ")) or line.text == "..":  # a comment or a target
            if line.text != ".." or self._lines.next.text:
                self._lines.skip_indented(line.indent)
        elif line.text.startswith(">>>"):
            self._lines.take(lambda row: row.text)
        elif line.text:
            yield from self._paragraph(line)

    def _paragraph(self, first: Line, hanging: int | None = None) -> Iterator[Piece]:
        """Its other lines stand under the first or, after a marker, anywhere past `hanging`."""

        def continues(row: Line) -> bool:
            aligned = row.indent == first.indent if hanging is None else row.indent > hanging
            ends = _ADORNMENT.match(row.text) or (hanging is not None and _OPTION.match(row.text))
            return bool(row.text) and aligned and not ends

        rows = [first, *self._lines.take(continues)]
        pieces = _INLINE.paragraph(self._source, rows)
        yield from rigid(pieces) if _ADORNMENT.match(self._lines.next.text) else pieces
        if rows[-1].text.endswith("::"):
            self._lines.skip_indented(rows[-1].indent)

    def _directive(self, name: str, argument: Line, indent: int) -> Iterator[Piece]:
        if name in _ADMONITIONS or name == "replace":
            yield from self._paragraph(argument, indent)
        elif name not in _CONTAINERS and ":" not in name:  # A colon marks a domain, as in py:class.
            self._lines.skip_indented(indent)
        for row in self._lines.take(lambda row: row.text and row.indent > indent):
            if (option := _OPTION.match(row.text)) and option[1] in ("alt", "caption"):
                yield from _INLINE.paragraph(self._source, [row.after(option.end())])
            elif not option and name.startswith(("version", "deprecated")):
                yield from _INLINE.paragraph(self._source, [row])

    def _table(self, border: Line) -> Iterator[Piece]:
        """A simple table may hold blank lines. It ends at one only after a border."""
        previous = border
        for row in self._lines:
            if not row.text and (border.text[0] == "+" or _BORDER.match(previous.text)):
                return
            yield from rigid(_CELLS.within(self._source, _INLINE.paragraph(self._source, [row])))
            previous = row
