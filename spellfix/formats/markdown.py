"""Markdown, as CommonMark and GitHub define it, with the extensions of the usual site tools."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from spellfix.formats import html
from spellfix.formats.markup import Inline, as_break, as_code, as_nothing, moved
from spellfix.text.excerpt import Excerpt, Piece, paragraph_break, placeholder, rigid

DEEPEST_ADMONITION = 4  # Those nested deeper are left unread, like code.

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
_EXTENSIONS = Inline(
    (html.TEMPLATE, as_code),
    (r"\$\$[^$]{1,2000}+\$\$", as_code),  # maths that the parser missed, as across a list's item
    (r"(?m:^::: [\w.]++(?:\n(?:[\w-]++:|- ).*+)++)", as_nothing),  # mkdocstrings, with options
    (r"(?m:^(?:!!!|\?\?\?\+?|:::++) ?[\w{]\S*+|^:::++)", as_break),  # an admonition's kind
    (r"(?m:^:[\w-]++:(?: .*+)?$)", as_nothing),  # a MyST option
    (r"\{[:.#][^{}\n]*+\}|\[\^[^\[\]\s]++\]", as_nothing),  # attributes; a footnote's label
    (r"(?<=\])\[[^\[\]]*+\]|\{[\w:-]++\}|(?<!\w):[a-z_]++:", as_code),  # a label; a role; an emoji
)
_MATHJAX = re.compile(r"\\[(\[](?:[^\\`\n]|\n(?!\s*\n)|\\[^()\[\]`])++\\[)\]]")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\r?\n(?=[#\[{]|.*[:=])(?s:.*?)\n(?:\1|\.\.\.) *(?:\r?\n|\Z)"
)
_FRONT_PROSE = re.compile(r"(?m)^(?:title|subtitle|description|summary) *[:=] *([^\r\n]*)")
_MYST_PROSE = re.compile(r"\{(?:admonition|caution|hint|important|note|seealso|tip|warning)\}")
_MKDOCS_OPENINGS = ("!!!", "???", '=== "')
_EMPHASIS = ("<Emphasis", "<Strong", "<Strikethrough")
_TAG = re.compile(r"<(/?)([\w-]*)")


class Event(NamedTuple):
    kind: str  # as the parser names it, with < before a start and > before an end
    detail: Any
    start: int
    end: int


def prose(source: str) -> Iterator[Piece]:
    """Front matter's titles are rigid, since pages are named after them."""
    body = body_start(source)
    for match in _FRONT_PROSE.finditer(source, 0, body):
        yield from (Piece(*match.span(1), escape=None), paragraph_break(match.end()))
    yield from _EXTENSIONS.within(source, moved(_Reader(source[body:]).pieces(), body))


def body_start(source: str) -> int:
    front = _FRONT_MATTER.match(source)
    return front.end() if front else 0


class _Reader:
    def __init__(self, source: str, depth: int = 0) -> None:
        self._source, self._depth = source, depth
        self._events = _events(source)
        self._escape = html.escape_for(source)
        self._anchors = set(re.findall(r"\(#([\w-]++)", source))
        self._paragraph = 0  # where the latest one starts
        self._hiding = ""  # the inline element that is open, such as <code>

    def pieces(self, until: str = "") -> Iterator[Piece]:
        for event in takewhile(lambda event: event.kind != until, self._events):
            match event.kind:
                case "<Link" | "<Image":
                    yield from self._link(event)
                case "InlineHtml":
                    yield from self._tag(event)
                case kind if kind.startswith("<") and kind not in _EMPHASIS:
                    self._hiding = ""
                    yield paragraph_break(event.start)
                    yield from self._block(event)
                case _ if self._hiding:
                    pass
                case "Text":
                    is_entity = len(event.detail) != event.end - event.start
                    yield Piece(event.start, event.end, event.detail if is_entity else None)
                case "SoftBreak" | "HardBreak":
                    yield Piece(event.start, event.end, "\n")
                case "Code" | "InlineMath" | "DisplayMath":
                    yield placeholder(event.start, event.end)

    def _block(self, event: Event) -> Iterator[Piece]:
        if event.kind == "<Paragraph":
            self._paragraph = event.start
        elif event.kind == "<Heading":
            heading = list(self.pieces(">Heading"))
            words = "".join(self._source[piece.start : piece.end] for piece in heading).lower()
            is_linked = re.sub(r"[^\w -]", "", words).replace(" ", "-") in self._anchors
            yield from rigid(heading) if is_linked else heading
        elif event.kind == "<HtmlBlock":
            block = self._contents(">HtmlBlock")
            yield from block.through(html.elements(block.text, self._escape))
        elif event.kind == "<CodeBlock":
            block = self._contents(">CodeBlock")
            if event.detail == "Indented":
                is_admonition = self._source.startswith(_MKDOCS_OPENINGS, self._paragraph)
            else:
                is_admonition = bool(_MYST_PROSE.match(event.detail["Fenced"]))
            if is_admonition and self._depth < DEEPEST_ADMONITION:
                yield from block.through(_Reader(block.text, self._depth + 1).pieces())

    def _contents(self, until: str) -> Excerpt:
        events = takewhile(lambda event: event.kind != until, self._events)
        return Excerpt(self._source, (Piece(event.start, event.end) for event in events))

    def _link(self, event: Event) -> Iterator[Piece]:
        """Some links are their own target. In others the text is the label that finds it."""
        text, kind = list(self.pieces(">" + event.kind[1:])), event.detail["link_type"]
        if kind in ("Autolink", "Email", {"WikiLink": {"has_pothole": False}}):
            yield placeholder(event.start, event.end)
            return
        yield from rigid(text) if kind in ("Shortcut", "Collapsed") else text
        title, end = event.detail["title"], event.end - 2
        if kind == "Inline" and title and self._source.endswith(title, 0, end):
            start, escape = end - len(title), None if self._source[end] == "'" else str
            yield from (
                paragraph_break(start),
                Piece(start, end, None, escape),
                paragraph_break(end),
            )

    def _tag(self, event: Event) -> Iterator[Piece]:
        tag = self._source[event.start : event.end]
        closes, name = _TAG.findall(tag.lower())[0]
        if self._hiding:
            self._hiding = "" if closes and name == self._hiding else self._hiding
        elif name in html.HIDDEN and not closes:
            self._hiding = "" if tag.endswith("/>") else name
            yield html.stand_in(name, event.start, event.end)
        else:
            yield from moved(html.elements(tag, self._escape), event.start)


def _events(source: str) -> Iterator[Event]:
    """The parser counts bytes, so it is given a twin of the source with one for each character."""
    twin = re.sub(r"[^\x01-\x7f]", ",", source)
    twin = _MATHJAX.sub(lambda match: "$" + "x" * (len(match[0]) - 2) + "$", twin)
    line_break = None
    for event, span in _PARSER.events_with_range(twin):
        kind, detail = _named(event)
        if kind in ("Start", "End"):
            name, detail = _named(detail)
            kind = ("<" if kind == "Start" else ">") + name
        if line_break:  # It takes in the next line's indent and quotation marks.
            yield line_break._replace(end=max(line_break.end, span["start"]))
        found = Event(kind, detail, span["start"], span["end"])
        line_break = found if kind in ("SoftBreak", "HardBreak") else None
        if not line_break:
            yield found


def _named(thing: Any) -> tuple[str, Any]:
    return (thing, None) if isinstance(thing, str) else next(iter(thing.items()))
