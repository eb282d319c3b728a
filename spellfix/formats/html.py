"""HTML: text, and the attributes that people read."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import codepoint2name
from html.parser import HTMLParser

from spellfix.formats.markup import Inline, as_code, escaper
from spellfix.text.excerpt import PLACEHOLDER, Escape, Piece, paragraph_break, placeholder

# Elements that sit inside a sentence. Any other starts and ends a paragraph.
INLINE = frozenset(
    "a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong "
    "time u wbr".split()
)
HIDDEN = frozenset("code kbd math pre samp script style sub sup svg textarea tt var".split())
_READ = frozenset(["alt", "title", "placeholder", "aria-label"])

_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]++)\s*+(?:=\s*+(?:"([^"]*+)"|'([^']*+)'|[^\s>]*+))?""")
_ENTITY = re.compile(r"&#?\w{1,32};")

# Site generators fill these in, in any page.
TEMPLATE = (
    r"(?s:\{[%{][-< ]*+highlight\b(?:(?!highlight\b).)*+highlight[-> ]*+[%}]\}++)"
    r"|\{\{(?:[^{}]|\{(?!\{)|\}(?!\})){0,500}+\}\}|\{%[^%]{0,500}+%\}|\{#[^#{}]{0,500}+#\}"
)
_MATHJAX = r"\\\((?:[^\\]|\\[^()])*+\\\)|\\\[(?:[^\\]|\\[^\[\]])*+\\\]|\$\$[^$]{1,2000}+\$\$"
_EMBEDDED = Inline((TEMPLATE, as_code), (_MATHJAX, as_code))


def prose(source: str) -> Iterator[Piece]:
    return _EMBEDDED.within(source, elements(source, escape_for(source)))


def escape_for(source: str) -> Escape:
    def entity(character: str) -> str:
        return f"&{codepoint2name.get(ord(character), f'#{ord(character)}')};"

    return escaper(source, entity, always="&<>")


def elements(source: str, escape: Escape) -> Iterator[Piece]:
    """A parser's event lasts until the next one starts."""
    hiding, depth = "", 0
    for start, end, kind, tag in _Events(source):
        if hiding:
            depth += (tag == hiding) * {"start": 1, "end": -1}.get(kind, 0)
            hiding = hiding if depth else ""
        elif kind == "text":
            yield from _text(source, start, end, escape)
        elif tag in HIDDEN:
            hiding, depth = (tag, 1) if kind == "start" else ("", 0)
            yield stand_in(tag, start, end)
        elif tag:
            if tag == "br":
                yield Piece(start, start, "\n", None)
            elif tag not in INLINE or (tag == "a" and source.endswith("</a>", 0, start)):
                yield paragraph_break(start)
            if kind != "end":
                yield from _attributes(source, start + 1 + len(tag), end, escape)


def stand_in(tag: str, start: int, end: int) -> Piece:
    """For a hidden element. A footnote's number is no part of the word before it."""
    if tag in ("sub", "sup", "pre", "script", "style", "svg"):
        return Piece(start, end, f" {PLACEHOLDER} ", None)
    return placeholder(start, end)


def _attributes(source: str, start: int, end: int, escape: Escape) -> Iterator[Piece]:
    for match in _ATTRIBUTE.finditer(source, start, end):
        if match[1].lower() in _READ and (match[2] or match[3]):
            start, stop = match.span(2 if match[2] else 3)
            quoted = escape if match[2] else lambda text: escape(text).replace("'", "&#39;")
            yield paragraph_break(start)
            yield from _text(source, start, stop, quoted)
            yield paragraph_break(stop)


def _text(source: str, start: int, end: int, escape: Escape) -> Iterator[Piece]:
    for match in _ENTITY.finditer(source, start, end):
        meaning = unescape(match[0])
        yield Piece(start, match.start(), None, escape)
        yield Piece(*match.span(), PLACEHOLDER if meaning[1:].endswith(";") else meaning, escape)
        start = match.end()
    yield Piece(start, end, None, escape)


class _Events(HTMLParser):
    """The standard parser's events, with offsets in place of its lines and columns."""

    def __init__(self, source: str) -> None:
        super().__init__()
        # After the last ">", no tag can close; the parser would search anew from each "<" there.
        self._source, self._parsed = source, source.rfind(">") + 1
        self._line, self._line_start = 1, 0
        self._found: list[tuple[int, str, str]] = []

    def __iter__(self) -> Iterator[tuple[int, int, str, str]]:
        fed, start, kind, tag = 0, 0, "", ""
        while fed < self._parsed:
            size = max(1 << 20, len(self.rawdata))  # What is unfinished is parsed again.
            self.feed(self._source[fed : min(fed + size, self._parsed)])
            fed += size
            for event in self._found:
                yield start, event[0], kind, tag
                start, kind, tag = event
            self._found.clear()
        rest = self._parsed - len(self.rawdata)
        yield start, rest, kind, tag
        if not self.rawdata:
            yield rest, len(self._source), "text", ""

    def _note(self, kind: str, tag: str = "") -> None:
        line, column = self.getpos()
        for _ in range(line - self._line):
            self._line_start = self._source.index("\n", self._line_start) + 1
        self._line = line
        self._found.append((self._line_start + column, kind, tag))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._note("start", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._note("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers take "<![" for a comment. Some versions raise an error if it is not SGML."""
        return self.parse_bogus_comment(i, report)
