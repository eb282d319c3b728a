"""Markdown, as CommonMark and GitHub define it, with the extensions of the usual site tools."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from operator import itemgetter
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
    ascii_twin,
    between,
    is_label,
    paired,
)
from spellfix.formats.prose import Span
from spellfix.text.lazy import Text
from spellfix.text.mapped import MappedText, Piece, moved, paragraph_break, placeholder, rigid
from spellfix.text.positions import without_lone_cr

DEEPEST_ADMONITION = 4  # Those nested deeper are left unread, like code.
DEEPEST_IMAGE = 20  # An image's description may hold another image.
SPARE_CELLS = 10_000  # Tables may have this many more cells than the file has characters.
SECTION_SIZE = 300_000  # characters
_LOOK_AHEAD = 20_000  # characters past a section, within which all short markup is closed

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
    (between(r"(?<!\S)(?:```|~~~)[^`\n]*+\n", r"\n[ \t]*+(?:```++|~~~++)"), as_rigid),
    (between(r"(?m:^:::++ ?\{?(?:code|math|mermaid|raw|literal)(?!-group))", r"\n:::"), as_rigid),
    (between(r"(?m:^:::++ ?\{?\.?(?:epigraph|(?:block|pull-)?quote))", r"\n:::"), as_rigid),
    (between(r"\\begin\{", r"\\end\{"), as_rigid),
    (rf"(?m:^[$%] {_REST_OF_PARAGRAPH})", as_rigid),  # a command and its output; pandoc's title
    (r"(?m:^:::.*+)", as_rigid),  # an admonition's title
    # A link's label, which another file or section may define. It may run over lines.
    (r"\[(?:[^\[\]\n]|\n(?![ \t\r]*+\n)){3,999}+\](?!\[[^\]])", as_rigid),
    first=r"[`~:\\$%\[]",
)
_CLOSINGS = f"\n\n```\n:::\n\\end{{ {templates.CLOSINGS}"  # for the pairs above, and in templates
_EXTENSIONS = Inline(
    (r"\$\$[^$]{1,2000}+\$\$", as_code),  # maths that the parser missed, as across a list's item
    (r"(?m:^::: [\w.]++(?:\n(?:[\w-]++:|- ).*+)++)", as_nothing),  # mkdocstrings, with options
    (rf"(?m:^:::++ ?\{{[\w-]++\}}.*+\n(?=:[\w-]++:){_OPTIONS})", as_break),
    (r"(?m:^(?:!!!|\?\?\?\+?|:::++) ?(?:\{[^{}\n]*+\}|\w[\w-]*+)|^:::++)", as_break),  # a kind
    (r"(?<=\])\([^()\n/.]*+[/.][^()\n]*+\)", as_nothing),  # a link's target that has a space
    (r"\{[:.#][^{}\n]*+\}|\[\^[^\[\]\s]++\]|\[![\w-]++\]", as_nothing),  # attributes; other labels
    (r"(?<=\])\[[^\[\]]*+\]|\{[\w:-]++\}|(?<!\w):[a-z][\w-]*+:", as_code),  # label; role; emoji
    first=r"[$:!?({\[]",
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
_EDGES = {"Start": "<", "End": ">"}
_EMPHASIS = "<Emphasis", "<Strong"
_CUTS = re.compile(r"\n[ \t\r]*+\n(?=\S)"), re.compile(r"\n(?=\S)")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*+)")
_TABLE = re.compile(r"(?m)^(?=[ \t>:|-]*+\r?$)(?=.*\|).*+(?:\n[ \t]*+\S.*+)*+")
_DELIMITER_ROW = re.compile(r"(?m)^[ \t>:|-]++\r?$")


class Event(NamedTuple):
    """Something that the parser found, with its span."""

    kind: str  # as the parser names it, with < before a start and > before an end
    detail: Any
    start: int
    end: int


def prose(source: str) -> list[Piece]:
    return _page(source, {}, "")[0]


def prose_in_sections(source: Text) -> Iterator[Piece]:
    """Read a long source a section at a time, since the parser needs 50 bytes for a character.

    A section grows until it has a line at which nothing is open. So whatever may be closed after
    it must count as closed, or its contents would pass for prose that is free to change.
    """
    start, size = 0, SECTION_SIZE
    long_elements = sorted(paired(_TAG, source, shortest=_LOOK_AHEAD).items())
    while start < len(source):
        window = without_lone_cr(source[start : start + size + _LOOK_AHEAD])
        is_last = start + len(window) == len(source)
        first, last = (bisect_left(long_elements, (at, 0)) for at in (start, start + size))
        ends = {low - start: high - start for low, high in long_elements[first:last]}
        pieces, enclosed = _page(window, ends, "" if is_last else _CLOSINGS)
        cut = len(window) if is_last else _last_cut(window, size, pieces, enclosed)
        if cut:
            count = len(pieces) if is_last else bisect_left(pieces, cut, key=itemgetter(0))
            yield from moved(pieces[:count], start)
        start, size = start + cut, SECTION_SIZE if cut else 2 * size


def _page(source: str, ends: dict[int, int], closings: str) -> tuple[list[Piece], list[Span]]:
    """Return the prose of a page, and the spans of its blocks of code and of HTML.

    For a section, `ends` has elements that may end after it, and `closings` is read after it.
    """
    body = templates.body_start(source)
    reader = _Reader(source[body:], ends={low - body: high - body for low, high in ends.items()})
    read = chain(moved(reader.page(), body), [Piece(len(source), len(source), closings)])
    page = templates.without_tags(MappedText(source, read))
    pieces = [*templates.front_matter(source, body), *_EXTENSIONS.over(_NOT_OURS.over(page)).pieces]
    return pieces, [(body + start, body + end) for start, end in reader.enclosed]


def _last_cut(source: str, size: int, pieces: list[Piece], enclosed: list[Span]) -> int:
    """Return the start of the last line within `size` at which nothing is open, or else 0.

    That is a line at the margin with prose that is free to change, best after a blank line.
    """
    for pattern in _CUTS:
        for line in reversed([*pattern.finditer(source, size // 2, size)]):
            at = line.end()
            block = bisect_left(enclosed, (at, 0)) - 1
            if (block < 0 or enclosed[block][1] <= at) and _starts_free_prose(source, pieces, at):
                return at
    return 0


def _starts_free_prose(source: str, pieces: list[Piece], at: int) -> bool:
    """Say whether a piece starts at an offset, and prose that may change follows on its line."""
    row = bisect_left(pieces, at, key=itemgetter(0))
    words = next((piece for piece in pieces[row : row + 4] if piece.text is None), None)
    if not words or pieces[row].start > at or _METADATA.match(source, at):
        return False
    return words.escape is str and "\n" not in source[at : words.start]


class _Reader:
    """Turns the parser's events into pieces. The body of an admonition has a reader of its own."""

    def __init__(self, source: str, depth: int = 0, ends: dict[int, int] | None = None) -> None:
        self.enclosed: list[Span] = []  # the blocks of code and of HTML so far
        self._source, self._depth, self._known_ends = source, depth, ends or {}
        self._events = _events(source)
        self._html = html.Reader(html.escape_for(source))
        self._rigid_until = 0
        self._block = Event("", None, 0, 0)  # the latest one to start
        self._admonition = ""  # the opening line of the MkDocs admonition whose body comes next

    def page(self) -> Iterator[Piece]:
        if metadata := _METADATA.match(self._source):
            self._rigid_until = metadata.end()
        for piece in self._pieces():
            is_held = piece.start < self._rigid_until and piece.escape
            yield next(rigid([piece])) if is_held else piece

    def _pieces(self, until: str = "", images: int = 0) -> Iterator[Piece]:
        """Yield the pieces of the events up to one of some kind, inside so many images."""
        for kind, detail, start, end in self._events:
            match kind:
                case "Text":
                    is_entity = len(detail) != end - start
                    yield from self._shown([Piece(start, end, detail if is_entity else None)])
                case "Break":
                    if self._introduces_code(start, end):
                        self._hold(self._block.end)
                    yield from self._shown([Piece(start, end, "\n")])
                case _ if kind[0] == ">":
                    if kind == until:
                        return
                case "InlineMath" if _is_mostly_words(self._source[start:end]):
                    yield from self._shown([Piece(start, end, escape=None)])
                case "Code" | "InlineMath" | "DisplayMath":
                    yield from self._shown([placeholder(start, end)])
                case "<Link" | "<Image":
                    event = Event(kind, detail, start, end)
                    yield from self._link(event, images + (kind == "<Image"))
                case "InlineHtml":
                    yield from self._tags(MappedText(self._source, [Piece(start, end)]))
                case "<Strikethrough":
                    self._hold(end)
                case _ if kind[0] == "<" and kind not in _EMPHASIS:
                    self._html.open.close_before(start)
                    yield paragraph_break(start)
                    yield from self._start(Event(kind, detail, start, end))

    def _hold(self, end: int) -> None:
        """Make all text rigid from here to `end`."""
        self._rigid_until = max(self._rigid_until, end)

    def _shown(self, pieces: Iterable[Piece]) -> Iterable[Piece]:
        """Return these pieces as the HTML elements around them would have them."""
        if not self._html.open.is_checked:
            return []
        return rigid(pieces) if self._html.open.is_rigid else pieces

    def _introduces_code(self, break_start: int, break_end: int) -> bool:
        """Say whether a line break leads from a colon to an indented command."""
        source, start = self._source, self._block.start
        if not source.endswith(":", 0, break_start):
            return False
        column = len(source[max(0, start - 200) : start].rpartition("\n")[2])
        indent = source[break_start:break_end].rpartition("\n")[2].expandtabs(4)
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
            self.enclosed.append((block.start, block.end))
            yield from self._tags(self._contents(">HtmlBlock"))
        elif block.kind == "<CodeBlock":
            self.enclosed.append((block.start, block.end))
            yield from self._code_block(block, admonition)

    def _code_block(self, block: Event, admonition: str) -> Iterator[Piece]:
        """Read a listing's comments, or an admonition's body, which the parser takes for code."""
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
        else:
            yield from self._shown(body.through(listings.items_in(body.text)))

    def _contents(self, until: str) -> MappedText:
        """Return the source of the events up to one of some kind. Lines that touch are joined."""
        spans = list[list[int]]()
        for kind, _, start, end in self._events:
            if kind == until:
                break
            if spans and spans[-1][1] == start:
                spans[-1][1] = end
            else:
                spans.append([start, end])
        return MappedText(self._source, [Piece(start, end) for start, end in spans])

    def _link(self, event: Event, images: int) -> Iterator[Piece]:
        """Read a link's text and title. The text is rigid if it is also the link's label."""
        if images > DEEPEST_IMAGE:
            raise FormatError(f"images nested more than {DEEPEST_IMAGE} deep")
        text, kind = list(self._pieces(">" + event.kind[1:], images)), event.detail["link_type"]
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

    def _tags(self, fragment: MappedText) -> Iterable[Piece]:
        """Read some HTML. An element that is never closed ends with the block that it starts in."""

        def end_of(start: int) -> int:
            return self._end_tags.get(fragment.source_span(start, start + 1)[0], 0)

        return fragment.through(self._html.pieces(fragment.text, end_of))

    @cached_property
    def _end_tags(self) -> dict[int, int]:
        """This maps each start tag's offset to its end, which the parser may take for code."""
        return paired(_TAG, self._source) | self._known_ends


def _events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    """Yield the kind, detail and span of each thing that the parser finds.

    The parser counts bytes, so it is given a twin of the source with one for each character. In the
    twin, MathJax is the parser's kind of maths. The line that opens a MkDocs admonition is a
    heading, so that all of the body is one block of indented code.
    """
    twin = ascii_twin(source, ",")
    twin = _MATHJAX.sub(lambda match: "$" + "x" * (len(match[0]) - 2) + "$", twin)
    if any(mark in twin for mark in ("!!!", "???", "===")):
        twin = _MKDOCS_OPENING.sub(lambda match: f"{match[1]}#".ljust(len(match[0])), twin)
    _limit_cells(twin)
    line_break = None
    for event, span in _PARSER.events_with_range(twin):
        kind, detail = _named(event)
        if kind in _EDGES:
            name, detail = _named(detail)
            kind = _EDGES[kind] + name
        if line_break:  # It takes in the next line's indent and quotation marks.
            yield "Break", None, line_break["start"], max(line_break["end"], span["start"])
        line_break = span if kind in ("SoftBreak", "HardBreak") else None
        if not line_break:
            yield kind, detail, span["start"], span["end"]


def _is_mostly_words(formula: str) -> bool:
    """Say whether this only looks like maths, as the text between two prices does."""
    return bool(_THREE_WORDS.search(formula)) and not _TEX.search(formula)


def _limit_cells(source: str) -> None:
    """Refuse tables whose short rows the parser would fill with too many empty cells."""
    cells = 0
    for table in _TABLE.findall(source) if "|" in source else ():
        columns = max(row.count("|") for row in _DELIMITER_ROW.findall(table))
        cells += columns * table.count("\n")
    if cells > len(source) + SPARE_CELLS:
        raise FormatError("a table has far more columns than its rows have cells")


def _named(thing: Any) -> tuple[str, Any]:
    return (thing, None) if isinstance(thing, str) else thing.popitem()
