"""Markdown, as CommonMark and GitHub define it, with the extensions of the usual site tools."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from spellfix.errors import FormatError
from spellfix.formats import html, listings, sphinx, templates
from spellfix.formats.markup import (
    Inline,
    as_break,
    as_code,
    as_nothing,
    as_rigid,
    between,
    is_label,
    moved,
    paired,
)
from spellfix.text.mapped import MappedText, Piece, paragraph_break, placeholder, rigid

DEEPEST_ADMONITION = 4  # Those nested deeper are left unread, like code.
DEEPEST_IMAGE = 20  # An image's description may hold another image.
SPARE_CELLS = 10_000  # Tables may have this many more cells than the file has characters.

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

_OPTIONS = r"(?::[\w-]++:(?: .*+)?(?:\r?\n|\Z))*+"  # of a MyST directive
_REST_OF_PARAGRAPH = r".*+(?:\n.++)*+"
# What the parser takes for prose, though it is code or belongs to someone else.
_NOT_OURS = Inline(
    # A fence that the parser passed over, as it does in a block of HTML.
    (between(r"(?m:^[ \t]*+(?:```|~~~)[^`\n]*+\n)", r"\n[ \t]*+(?:```++|~~~++)"), as_rigid),
    (between(r"(?m:^:::++ ?\{?(?:code|math|mermaid|raw|literal)(?!-group))", r"\n:::"), as_rigid),
    (between(r"(?m:^:::++ ?\{?\.?(?:epigraph|(?:block|pull-)?quote))", r"\n:::"), as_rigid),
    (between(r"\\begin\{", r"\\end\{"), as_rigid),
    (rf"(?m:^[$%] {_REST_OF_PARAGRAPH})", as_rigid),  # a command and its output; pandoc's title
    (r"(?m:^:::.*+)", as_rigid),  # an admonition's title
    (r"\[[^\[\]\n]{3,100}+\](?!\[[^\]])", as_rigid),  # a label that another file may define
)
_EXTENSIONS = Inline(
    (r"\$\$[^$]{1,2000}+\$\$", as_code),  # maths that the parser missed, as across a list's item
    (r"(?m:^::: [\w.]++(?:\n(?:[\w-]++:|- ).*+)++)", as_nothing),  # mkdocstrings, with options
    (rf"(?m:^:::++ ?\{{[\w-]++\}}.*+\n(?=:[\w-]++:){_OPTIONS})", as_break),
    (r"(?m:^(?:!!!|\?\?\?\+?|:::++) ?(?:\{[^{}\n]*+\}|\w[\w-]*+)|^:::++)", as_break),  # a kind
    (r"(?<=\])\([^()\n/.]*+[/.][^()\n]*+\)", as_nothing),  # a link's target that has a space
    (r"\{[:.#][^{}\n]*+\}|\[\^[^\[\]\s]++\]|\[![\w-]++\]", as_nothing),  # attributes; other labels
    (r"(?<=\])\[[^\[\]]*+\]|\{[\w:-]++\}|(?<!\w):[a-z][\w-]*+:", as_code),  # label; role; emoji
)
_MATHJAX = re.compile(r"\\[(\[](?:[^\\`\n]|\n(?!\s*\n)|\\[^()\[\]`])++\\[)\]]")
_THREE_WORDS = re.compile(r"\b[a-z]{2,}+\s[a-z]++\s[a-z]{2}", re.IGNORECASE)
_TEX = re.compile(r"\\[A-Za-z]|[=^_{]")
# Pelican and MultiMarkdown start a page with fields that have no fence around them.
_METADATA = re.compile(
    r"(?i)(?:(?:title|slug|tags|category|authors?|date):|[\w -]{1,30}+:.*+\n[\w-]{1,30}+:)"
    r".*+(?:\n[ \t]*+\S.*+)*+"
)
_DIRECTIVE = re.compile(r"\{([\w:-]++)\}|(?:ad-|admonish ++)?([a-z]++)")
_LANGUAGE = re.compile(r"(?:\{code[\w-]*+\} *+|\{\.?)?([\w+#-]++)")
_DIRECTIVE_OPTIONS = re.compile(rf"---\r?\n(?s:.*?)\n---|{_OPTIONS}")
_MKDOCS_OPENING = re.compile(r"(?m)^([ \t>]*+)(?:!!!|\?\?\?\+?|===[+!]?(?= \"))(?= ?[\w\"])(.)")
_EMPHASIS = ("<Emphasis", "<Strong", "<Strikethrough")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*+)")
_TABLE = re.compile(r"(?m)^(?=[ \t>:|-]*+\r?$)(?=.*\|).*+(?:\n[ \t]*+\S.*+)*+")
_DELIMITER_ROW = re.compile(r"(?m)^[ \t>:|-]++\r?$")


class Event(NamedTuple):
    """Something that the parser found, with its span."""

    kind: str  # as the parser names it, with < before a start and > before an end
    detail: Any
    start: int
    end: int


def prose(source: str) -> Iterator[Piece]:
    body = templates.body_start(source)
    yield from templates.front_matter(source, body)
    pieces = templates.without_tags(source, moved(_Reader(source[body:]).page(), body))
    yield from _EXTENSIONS.within(source, _NOT_OURS.within(source, pieces))


class _Reader:
    """Turns the parser's events into pieces. The body of an admonition has a reader of its own."""

    def __init__(self, source: str, depth: int = 0) -> None:
        self._source, self._depth = source, depth
        self._events = _events(source)
        self._html = html.Reader(html.escape_for(source))
        self._rigid_until = 0
        self._block = Event("", None, 0, 0)  # the latest one to start
        self._admonition = ""  # the opening line of the MkDocs admonition whose body comes next

    def page(self) -> Iterator[Piece]:
        if metadata := _METADATA.match(self._source):
            self._rigid_until = metadata.end()
        for piece in self.pieces():
            yield from rigid([piece]) if piece.start < self._rigid_until else [piece]

    def pieces(self, until: str = "", images: int = 0) -> Iterator[Piece]:
        for event in takewhile(lambda event: event.kind != until, self._events):
            match event.kind:
                case "<Link" | "<Image":
                    yield from self._link(event, images + (event.kind == "<Image"))
                case "InlineHtml":
                    yield from self._tags(MappedText(self._source, [Piece(event.start, event.end)]))
                case "<Strikethrough":
                    self._hold(event.end)
                case kind if kind.startswith("<") and kind not in _EMPHASIS:
                    self._html.open.close_before(event.start)
                    yield paragraph_break(event.start)
                    yield from self._start(event)
                case "Text":
                    is_entity = len(event.detail) != event.end - event.start
                    text = event.detail if is_entity else None
                    yield from self._shown([Piece(event.start, event.end, text)])
                case "SoftBreak" | "HardBreak":
                    if self._introduces_code(event):
                        self._hold(self._block.end)
                    yield from self._shown([Piece(event.start, event.end, "\n")])
                case "InlineMath" if _is_mostly_words(self._source[event.start : event.end]):
                    yield from self._shown([Piece(event.start, event.end, escape=None)])
                case "Code" | "InlineMath" | "DisplayMath":
                    yield from self._shown([placeholder(event.start, event.end)])

    def _hold(self, end: int) -> None:
        """Make all text rigid from here to `end`."""
        self._rigid_until = max(self._rigid_until, end)

    def _shown(self, pieces: Iterable[Piece]) -> Iterable[Piece]:
        """These pieces, as the HTML elements around them would have them."""
        if not self._html.open.is_checked:
            return []
        return rigid(pieces) if self._html.open.is_rigid else pieces

    def _introduces_code(self, line_break: Event) -> bool:
        """A command indented under a colon is code to its writer, though not to the parser."""
        source, start = self._source, self._block.start
        if not source.endswith(":", 0, line_break.start):
            return False
        column = len(source[max(0, start - 200) : start].rpartition("\n")[2])
        indent = source[line_break.start : line_break.end].rpartition("\n")[2].expandtabs(4)
        return len(indent) >= column + (6 if self._block.kind == "<Item" else 4)

    def _start(self, block: Event) -> Iterator[Piece]:
        admonition, self._admonition, self._block = self._admonition, "", block
        if block.kind == "<Heading" and not self._source.startswith(
            ("!!!", "???", "==="), block.start
        ):
            self._hold(block.end)
        elif block.kind == "<Heading":
            self._admonition = self._source[block.start : block.end]
            self._contents(">Heading")
            yield from self._shown([Piece(block.start, block.end, escape=None)])
        elif block.kind == "<BlockQuote" and not block.detail:  # Not one of GitHub's alerts.
            self._hold(block.end)
        elif block.kind == "<HtmlBlock":
            yield from self._tags(self._contents(">HtmlBlock"))
        elif block.kind == "<CodeBlock":
            yield from self._code_block(block, admonition)

    def _code_block(self, block: Event, admonition: str) -> Iterator[Piece]:
        """To the parser, the body of a MkDocs admonition or of a MyST directive is code."""
        body, start = self._contents(">CodeBlock"), 0
        if block.detail == "Indented":
            holds_prose, is_quotation = (
                bool(admonition),
                admonition[3:].lstrip("+ ").startswith(("quote", "cite")),
            )
        else:
            directive = _DIRECTIVE.match(block.detail["Fenced"])
            braced, bare = directive.groups("") if directive else ("", "")
            holds_prose = sphinx.holds_prose(braced) or bare in sphinx.ADMONITIONS
            is_quotation = not sphinx.is_running_prose(braced or bare)
            options = _DIRECTIVE_OPTIONS.match(body.text)
            start = options.end() if options else 0
        if holds_prose and self._depth < DEEPEST_ADMONITION:
            pieces = body.through(moved(_Reader(body.text[start:], self._depth + 1).page(), start))
            yield from self._shown(rigid(pieces) if is_quotation else pieces)
        elif block.detail != "Indented" and (language := _LANGUAGE.match(block.detail["Fenced"])):
            yield from self._shown(body.through(listings.comments_in(language[1], body.text)))

    def _contents(self, until: str) -> MappedText:
        events = takewhile(lambda event: event.kind != until, self._events)
        return MappedText(self._source, (Piece(event.start, event.end) for event in events))

    def _link(self, event: Event, images: int) -> Iterator[Piece]:
        """Some links are their own target. In others the text is the label that finds it."""
        if images > DEEPEST_IMAGE:
            raise FormatError(f"images nested more than {DEEPEST_IMAGE} deep")
        text, kind = list(self.pieces(">" + event.kind[1:], images)), event.detail["link_type"]
        if kind in ("Autolink", "Email", {"WikiLink": {"has_pothole": False}}):
            yield from self._shown([placeholder(event.start, event.end)])
            return
        words = "".join(self._source[piece.start : piece.end] for piece in text)
        target = event.detail["id"] + event.detail["dest_url"][-500:]
        yield from (
            rigid(text) if kind in ("Shortcut", "Collapsed") or is_label(words, target) else text
        )
        title, end = event.detail["title"], event.end - 2
        if kind == "Inline" and title and self._source.endswith(title, 0, end):
            start, escape = end - len(title), None if self._source[end] == "'" else str
            yield from self._shown(
                [paragraph_break(start), Piece(start, end, None, escape), paragraph_break(end)]
            )

    def _tags(self, fragment: MappedText) -> Iterator[Piece]:
        """An element that is never closed ends with the block that it starts in."""

        def end_of(start: int) -> int:
            return self._end_tags.get(fragment.source_span(start, start + 1)[0], 0)

        return fragment.through(self._html.pieces(fragment.text, end_of))

    @cached_property
    def _end_tags(self) -> dict[int, int]:
        """For each start tag's offset, that of its end tag, which the parser may take for code."""
        return paired(_TAG, self._source)


def _events(source: str) -> Iterator[Event]:
    """The parser counts bytes, so it is given a twin of the source with one for each character.

    In the twin, MathJax is the parser's kind of maths. The line that opens a MkDocs admonition
    is a heading, so that all of the body is one block of indented code.
    """
    twin = re.sub(r"[^\x01-\x7f]", ",", source)
    twin = _MATHJAX.sub(lambda match: "$" + "x" * (len(match[0]) - 2) + "$", twin)
    twin = _MKDOCS_OPENING.sub(lambda match: f"{match[1]}#".ljust(len(match[0])), twin)
    _limit_cells(twin)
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


def _is_mostly_words(formula: str) -> bool:
    """Text between two prices, or in escaped brackets, only looks like maths."""
    return bool(_THREE_WORDS.search(formula)) and not _TEX.search(formula)


def _limit_cells(source: str) -> None:
    """The parser fills each short row of a table with empty cells, which takes quadratic time."""
    cells = 0
    for table in _TABLE.findall(source):
        columns = max(row.count("|") for row in _DELIMITER_ROW.findall(table))
        cells += columns * table.count("\n")
    if cells > len(source) + SPARE_CELLS:
        raise FormatError("a table has far more columns than its rows have cells")


def _named(thing: Any) -> tuple[str, Any]:
    return (thing, None) if isinstance(thing, str) else next(iter(thing.items()))
