"""Org, as Emacs's `org-element` reads it, a line at a time.

The tree-sitter grammar takes quadratic time on unclosed footnotes, and other parsers give no
offsets. Headings, tables and quotations are rigid.
"""

import re
from collections.abc import Iterable, Iterator

from spellfix.formats.listings import comments_in
from spellfix.formats.markup import (
    Inline,
    Line,
    Lines,
    Markup,
    as_break,
    as_code,
    as_nothing,
    between,
    is_label,
)
from spellfix.text.mapped import Piece, moved, paragraph_break, rigid

# Emphasis opens only after one of some characters, and closes only before one of some others.
_BEFORE, _AFTER = r"""(?<![^\s\-({\['"“‘*/_|])""", r"""(?![^\s\-.,;:!?'"’”)}\[\]\\*/_|])"""
_IN_BRACKETS = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"


def _emphasis(mark: str) -> str:
    """Return a pattern for text between two of a mark. It gives up at a second opening."""
    opening, closing = rf"{_BEFORE}{mark}(?=\S)", rf"(?<=\S){mark}{_AFTER}"
    return rf"{opening}((?s:.)(?:(?!(?<=\s){mark}\w|{closing})(?s:.)){{0,1000}}+){closing}"


def _inside(markup: Markup) -> Iterable[Piece]:
    return _INLINE.inside(markup)


def _as_struck(markup: Markup) -> Iterator[Piece]:
    return rigid(_inside(markup))


def _as_italic(markup: Markup) -> Iterable[Piece]:
    """Read italics. Those that start with a capital are a title or a quotation, and so rigid."""
    return rigid(_inside(markup)) if markup.text[markup.inner[0]].isupper() else _inside(markup)


def _as_link(markup: Markup) -> Iterable[Piece]:
    start, end = markup.inner
    repeats_target = is_label(markup.text[start:end], markup.text[markup.start : start])
    return rigid(_inside(markup)) if repeats_target else _inside(markup)


def _as_footnote(markup: Markup) -> list[Piece]:
    return [paragraph_break(markup.start), *_inside(markup), paragraph_break(markup.end)]


_TARGET = r"\[\[(?:[^\[\]\\]|\\(?s:.))++\]"
_INLINE: Inline = Inline(
    (_emphasis("="), as_code),
    (_emphasis("~"), as_code),
    (rf"{_TARGET}\[(?!file:)({_IN_BRACKETS})\]\]", _as_link),
    (rf"{_TARGET}(?:\[[^\[\]]*+\])?\]|\[cite[/:][^\[\]]*+\]|<<<?[^<>\n]++>>>?", as_code),
    (rf"\[fn:[\w-]*+:({_IN_BRACKETS})\]", _as_footnote),
    (r"\[fn:[\w-]++\]|\[\d*+(?:%|/\d*+)\]|\\\\(?=\n|\Z)|\\-", as_nothing),
    (r"[<\[](?:\d{4}-\d\d-\d\d|%%\()[^<>\[\]\n]*+[>\]]|<[a-z]++:[^<>]++>", as_code),  # a date
    (r"(?<![\w:])(?:file|id|doi|info|help|elisp|shell|attachment|\w{0,8}(?:cite|ref)[a-z]{0,6})"
     r":[^\s()<>\[\]]++(?<![.,;])", as_code),
    (r"\b(?:src|call)_[\w+-]{1,50}+(?:\[[^\[\]\n]*+\])?"
     r"(?:\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}|\([^()\n]*+\)(?:\[[^\[\]\n]*+\])?)", as_code),
    (between(r"\{\{\{", r"\}\}\}"), as_code),  # a macro
    (between(r"@@[\w-]{1,20}+:", "@@"), as_code),  # a snippet for one exporter
    (between(r"\\\(", r"\\\)") + "|" + between(r"\\\[", r"\\\]"), as_code),
    (r"\$\$[^$]++\$\$|\$(?![\s.,;])[^$]++(?<![\s.,])\$(?![\w$])", as_code),
    (r"\\[A-Za-z]++\*?(?:\[[^\[\]{}\n]*+\]|\{[^{}\n]*+\})*+|(?<=\S)[_^]\{[^{}]*+\}", as_code),
    (_emphasis(r"\+"), _as_struck),
    (_emphasis("/"), _as_italic),
    (_emphasis(r"\*"), _inside),
    (_emphasis("_"), _inside),
    first=r"[=~\[<\\{@$_^+/*]|\b(?=[^\W_]++[:_])",
)  # fmt: skip
_CELLS = Inline((r"\|", as_break))

_HEADLINE = re.compile(r"\*++(?:[ \t]++(?:[A-Z]{3,}+ ++)?(?:\[#\w++\] *+)?(?:COMMENT\b)?|$)")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]++(?<=:)$")
_BLOCK = re.compile(r"(?i)#\+(begin|end)_(\S++)\s*+(\S*+)")
_CODE_BLOCKS = frozenset("src example export comment html latex".split())
_PROSE_BLOCKS = frozenset(
    "abstract aside caution center definition important lemma note notes proof remark theorem tip "
    "warning".split()
)
_DRAWER = re.compile(r":[\w-]++:$")
_ENVIRONMENT = re.compile(r"\\begin\{([A-Za-z0-9*]++)\}")
_PROSE_KEYWORD = re.compile(r"(?i)#\+(?:title|subtitle|description|caption(?:\[[^\]]*+\])?):")
_RESULTS = re.compile(r"(?i)#\+results(?:\[[^\]]*+\])?:")
# A keyword, a comment, a line of fixed width, a rule, a diary's expression, or planning.
_NOT_PROSE = re.compile(r"#\+|[#:](?:\s|$)|-{5}|%%\(|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):")
_TABLE = re.compile(r"\||\+-[-+]++$")
_ITEM = re.compile(
    r"(?:[-+*]|\d++[.)]|[A-Za-z]\))(?:\s++|$)(?:\[@\w++\]\s*+)?(?:\[[ Xx-]\]\s++)?|\[fn:[\w-]++\]"
)
_ENDS_PARAGRAPH = _NOT_PROSE, _TABLE, _ITEM, _DRAWER, _ENVIRONMENT


def prose(source: str) -> Iterator[Piece]:
    """Read the sections one by one, since a heading ends whatever is open before it."""
    lines = Lines(source)
    while True:
        if section := lines.take(lambda row: not _headline(row)):
            yield from _Section(source, section).pieces()
        if not (line := next(lines, None)):
            return
        title = line.after(_headline(line))
        yield from rigid(
            _INLINE.paragraph(source, [title._replace(text=_TAGS.sub("", title.text))])
        )


def _headline(line: Line) -> int:
    """Return the size of the stars, keyword and priority that open a heading, or else 0."""
    found = not line.indent and _HEADLINE.match(line.text)
    return found.end() if found else 0


class _Section:
    """Reads the elements between two headings."""

    def __init__(self, source: str, rows: list[Line]) -> None:
        self._source = source
        self._lines = Lines(source, rows[0].start, rows[-1].end)
        self._last_end = max((row.start for row in rows if _ends_drawer(row)), default=-1)
        self._rigid_blocks = 0  # how many are open

    def pieces(self) -> Iterator[Piece]:
        for line in self._lines:
            pieces = self._element(line)
            yield from rigid(pieces) if self._rigid_blocks else pieces

    def _element(self, line: Line) -> Iterator[Piece]:
        text, lines = line.text, self._lines
        if block := _BLOCK.match(text):
            yield from self._block(block[1].lower() == "begin", block[2].lower(), block[3])
        elif text.lower().startswith("#+begin:"):  # A program writes what a dynamic block holds.
            self._skip_past("#+end:")
        elif _DRAWER.match(text):
            if line.start < self._last_end and not _ends_drawer(line):
                self._skip_past(":end:")
        elif environment := _ENVIRONMENT.match(text):
            if (closing := f"\\end{{{environment[1]}}}") not in text:
                self._skip_past(closing)
        elif keyword := _PROSE_KEYWORD.match(text):
            yield from rigid(_INLINE.paragraph(self._source, [line.after(keyword.end())]))
        elif _RESULTS.match(text):
            lines.take(
                lambda row: row.text and not (_BLOCK.match(row.text) or _DRAWER.match(row.text))
            )
        elif _TABLE.match(text):
            yield from rigid(_CELLS.within(self._source, _INLINE.paragraph(self._source, [line])))
        elif text and not _NOT_PROSE.match(text):
            yield from self._paragraph(line)

    def _block(self, begins: bool, name: str, language: str) -> Iterator[Piece]:
        if begins and name in _CODE_BLOCKS:
            start, rows = self._lines.last.end, self._skip_past(f"#+end_{name}")
            if rows and name == "src":
                yield from moved(comments_in(language, self._source[start : rows[-1].end]), start)
        elif name not in _CODE_BLOCKS | _PROSE_BLOCKS:
            self._rigid_blocks = max(0, self._rigid_blocks + (1 if begins else -1))

    def _paragraph(self, line: Line) -> Iterator[Piece]:
        if item := _ITEM.match(line.text):
            line = line.after(item.end())
            term, is_described, _ = f"{line.text} ".rpartition(" :: ")
            if is_described:
                yield from rigid(_INLINE.paragraph(self._source, [line._replace(text=term)]))
                line = line.after(len(term) + len(" ::"))
        rows = self._lines.take(
            lambda row: row.text and not any(end.match(row.text) for end in _ENDS_PARAGRAPH)
        )
        yield from _INLINE.paragraph(self._source, [line, *rows])

    def _skip_past(self, closing: str) -> list[Line]:
        """Go past the line that starts so, and return those before it."""
        rows = self._lines.take(lambda row: not row.text.lower().startswith(closing.lower()))
        next(self._lines, None)
        return rows


def _ends_drawer(line: Line) -> bool:
    return line.text.lower() == ":end:"
