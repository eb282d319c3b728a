"""HTML: text, and the attributes that people read."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from html.entities import codepoint2name
from html.parser import HTMLParser
from itertools import pairwise

from spellfix.formats import templates
from spellfix.formats.elements import INLINE, OpenElements
from spellfix.formats.listings import comments_in
from spellfix.formats.markup import (
    ENTITY,
    Inline,
    as_code,
    as_entity,
    as_nothing,
    escaper,
    in_order,
    is_label,
)
from spellfix.text.mapped import (
    PLACEHOLDER,
    Escape,
    MappedText,
    Piece,
    moved,
    paragraph_break,
    placeholder,
    rigid,
)

_READ = frozenset(["alt", "title", "placeholder", "aria-label"])
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]++)\s*+(?:=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_ENTITY = re.compile(ENTITY)
_LISTING = re.compile(
    r"<pre\b(?:[^<>]*+>\s*+<code\b)?[^<>]*?\blang(?:uage)?-(?P<language>[\w+#]++)[^<>]*+>"
    r"(?P<code>(?:[^<]++|<(?!/?pre\b))*+)</pre>"
)
_HIGHLIGHTED = Inline((r"<[^<>]*+>", as_nothing), (ENTITY, as_entity), first="[<&]")
_MATHJAX = Inline(
    (r"\\\((?:[^\\]|\\[^()])*+\\\)|\\\[(?:[^\\]|\\[^\[\]])*+\\\]|\$\$[^$]{1,2000}+\$\$", as_code),
    first=r"[\\$]",
)


def prose(source: str) -> Iterator[Piece]:
    """Read a page. Template tags go first, since a quote or a ">" in one misleads the parser."""
    body = templates.body_start(source)
    yield from templates.front_matter(source, body)
    page = templates.without_tags(MappedText(source, [Piece(body, len(source))]))
    text = _MATHJAX.within(source, page.through(Reader(escape_for(source)).pieces(page.text)))
    listings = [*_listings(source)]
    yield from in_order([text, *listings]) if listings else text


def _listings(source: str) -> Iterator[Iterable[Piece]]:
    """Yield the comments of each code block that names its language, less any highlighting."""
    for block in _LISTING.finditer(source):
        code = MappedText(source, moved(_HIGHLIGHTED(block["code"]), block.start("code")))
        yield code.through(comments_in(block["language"], code.text))


def escape_for(source: str) -> Escape:
    def entity(character: str) -> str:
        return f"&{codepoint2name.get(ord(character), f'#{ord(character)}')};"

    return escaper(source, entity, always="&<>")


class Reader:
    """Reads a page, or one after another of the fragments of HTML in a Markdown page."""

    def __init__(self, escape: Escape) -> None:
        self.open = OpenElements()
        self._escape = escape

    def pieces(
        self, source: str, end_of: Callable[[int], int] = lambda _: sys.maxsize
    ) -> Iterator[Piece]:
        """Read some HTML. `end_of` says where the element that starts at an offset ends."""
        for start, end, kind, tag in _Events(source):
            if kind == "text" and self.open.is_checked:
                text = _text(source, start, end, self._escape)
                is_rigid = self.open.is_rigid or is_label(source[start:end], self.open.target)
                yield from rigid(text) if is_rigid else text
            elif kind == "end":
                yield from self._boundary(source, tag, start)
                self.open.close(tag)
            elif tag:
                yield from self._start_tag(source, tag, start, end, end_of(start))
                if kind == "empty" or tag in _VOID:
                    self.open.close(tag)

    def _start_tag(self, source: str, tag: str, start: int, end: int, last: int) -> Iterator[Piece]:
        attributes = list(_ATTRIBUTE.finditer(source, start + 1 + len(tag), end))
        values = {match[1].lower(): match[2] or match[3] or match[4] or "" for match in attributes}
        was_checked = self.open.is_checked
        self.open.add(tag, values, last)
        if self.open.is_checked:
            yield from (
                self._boundary(source, tag, start) if was_checked else [paragraph_break(start)]
            )
            is_summary = values.get("name", values.get("property", "")).endswith("description")
            for match in attributes:
                if (name := match[1].lower()) in _READ and not self.open.is_rigid:
                    yield from self._attribute(source, match)
                elif name in _READ or (name == "content" and is_summary):
                    yield from rigid(self._attribute(source, match))
        elif was_checked:
            yield _stand_in(tag, start, end)

    def _boundary(self, source: str, tag: str, at: int) -> Iterator[Piece]:
        """Yield any break that a tag makes in its sentence. Two links that touch are two words."""
        is_apart = tag not in INLINE or (tag == "a" and source.endswith("</a>", 0, at))
        if is_apart and self.open.is_checked:
            yield Piece(at, at, "\n", None) if tag == "br" else paragraph_break(at)

    def _attribute(self, source: str, match: re.Match[str]) -> Iterator[Piece]:
        def in_single_quotes(text: str) -> str:
            return self._escape(text).replace("'", "&#39;")

        if match[2] or match[3]:
            start, end = match.span(2 if match[2] else 3)
            yield paragraph_break(start)
            yield from _text(source, start, end, self._escape if match[2] else in_single_quotes)
            yield paragraph_break(end)


def _stand_in(tag: str, start: int, end: int) -> Piece:
    """Return a placeholder for an element. A footnote's number is kept apart from its word."""
    if tag in INLINE or tag in ("code", "kbd", "math", "samp", "tt", "var"):
        return placeholder(start, end)
    return Piece(start, end, f" {PLACEHOLDER} ", None)


def _text(source: str, start: int, end: int, escape: Escape) -> Iterator[Piece]:
    """Yield some text with its entities decoded. One that is not known reads as code."""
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
        self._source = source
        self._at = 0  # where the event that is being handled starts
        self._found: list[tuple[int, str, str]] = []

    def __iter__(self) -> Iterator[tuple[int, int, str, str]]:
        """Yield each event's span, kind and tag. An event lasts until the next one starts."""
        # After the last ">", no tag can close; the parser would search anew from each "<" there.
        fed = self._source.rfind(">") + 1
        self.feed(self._source[:fed])  # All at once, since the parser may hold back a second part.
        rest = fed - len(self.rawdata)
        self._found.append((rest, "other" if self.rawdata.startswith("<") else "text", ""))
        self._found.append((len(self._source), "", ""))
        for (start, kind, tag), (end, _, _) in pairwise(self._found):
            yield start, end, kind, tag

    def updatepos(self, i: int, j: int) -> int:
        """Note an offset, where the parser would count the lines and columns up to it."""
        self._at = j
        return j

    def _note(self, kind: str, tag: str = "") -> None:
        self._found.append((self._at, kind, tag))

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
        """Take "<![" for a comment, as browsers do. Some versions of the parser refuse it."""
        return self.parse_bogus_comment(i, report)
