"""What the formats share: lines, rules for inline markup, and escaping."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from html import unescape
from typing import NamedTuple, Self
from urllib.parse import unquote

from spellfix.text.mapped import Escape, MappedText, Piece, paragraph_break, placeholder

ENTITY = r"&#?\w{1,32};"
_LINE = re.compile(r"(?!\Z)([ \t]*+)([^\r\n]*+)(?:\r?\n|\r|\Z)")
_NOT_LETTER = re.compile(r"[\W\d_]++")


class Line(NamedTuple):
    """A line less the spaces around it."""

    start: int
    text: str
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, size: int) -> "Line":
        """The line less a marker of this size, such as a bullet."""
        text = self.text[size:].lstrip()
        cut = len(self.text) - len(text)
        return Line(self.start + cut, text, self.indent + len(self.text[:cut].expandtabs()))


class Lines:
    """The lines of a source, with a look at the next one. Past the end, that one is blank."""

    def __init__(self, source: str, start: int = 0, end: int = sys.maxsize) -> None:
        self._matches = _LINE.finditer(source, start, end)
        self.last = Line(0, "", 0)  # the latest line to be taken
        self._advance()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Line:
        if self._ended:
            raise StopIteration
        self.last = self.next
        self._advance()
        return self.last

    def take(self, wanted: Callable[[Line], object]) -> list[Line]:
        """The lines up to the first that is not wanted."""
        taken = []
        while not self._ended and wanted(self.next):
            taken.append(next(self))
        return taken

    def skip_indented(self, indent: int) -> None:
        self.take(lambda line: not line.text or line.indent > indent)

    def _advance(self) -> None:
        match = next(self._matches, None)
        self._ended = match is None
        self.next = Line(0, "", 0)
        if match:
            self.next = Line(match.start(2), match[2].rstrip(), len(match[1].expandtabs()))


class Markup(NamedTuple):
    """A match of an inline rule."""

    text: str  # all that was searched
    start: int
    end: int
    inner: tuple[int, int]  # the prose inside it, if it has any


def as_code(markup: Markup) -> list[Piece]:
    return [placeholder(markup.start, markup.end)]


def as_nothing(markup: Markup) -> list[Piece]:
    return []


def as_break(markup: Markup) -> list[Piece]:
    return [paragraph_break(markup.start)]


def as_prose(markup: Markup) -> list[Piece]:
    return [Piece(*markup.inner)]


def as_label(markup: Markup) -> list[Piece]:
    """Prose that other places refer to."""
    return [Piece(*markup.inner, escape=None)]


def as_rigid(markup: Markup) -> list[Piece]:
    """Text that is checked as it stands, and left for a person to change."""
    return [Piece(markup.start, markup.end, escape=None)]


def as_entity(markup: Markup) -> list[Piece]:
    """A character reference, such as `&eacute;`. One that is not known reads as code."""
    text, start, end, _ = markup
    meaning = unescape(text[start:end])
    return as_code(markup) if meaning[1:].endswith(";") else [Piece(start, end, meaning)]


def between(opening: str, closing: str, longest: int | str = "") -> str:
    """A pattern for enclosed text. It gives up at a second opening, and so takes linear time."""
    return rf"{opening}(?:(?!{opening}|{closing})(?s:.)){{0,{longest}}}+{closing}"


def paired(tag: re.Pattern[str], source: str) -> dict[int, int]:
    """Where each element ends, by its start. The pattern's groups are an end's mark and a name."""
    ends, opened = {}, defaultdict[str, list[int]](list)
    for match in tag.finditer(source):
        starts = opened[match[2].lower()]
        if not match[1]:
            starts.append(match.start())
        elif starts:
            ends[starts.pop()] = match.end()
    return ends


def is_label(text: str, target: str) -> bool:
    """Whether a link's text repeats its target, so that the two must change together."""
    letters = _NOT_LETTER.sub("", text.lower())
    return bool(letters) and letters in _NOT_LETTER.sub("", unquote(target).lower())


class Inline:
    """Markup within a paragraph: patterns, tried in order, each with what becomes of a match.

    A pattern's first group, if it has one, is the prose inside it. Repeats must be bounded, or
    stop at the next opening mark, so that unclosed markup cannot make matching quadratic.
    """

    def __init__(self, *rules: tuple[str, Callable[[Markup], Iterable[Piece]]]) -> None:
        self._actions = {f"rule{n}": action for n, (_, action) in enumerate(rules)}
        named = (f"(?P<rule{n}>{pattern})" for n, (pattern, _) in enumerate(rules))
        self._pattern = re.compile("|".join(named) + "|(?!)()")

    def __call__(self, text: str) -> Iterator[Piece]:
        done = 0
        for match in self._pattern.finditer(text):
            yield Piece(done, match.start())
            rule = match.lastgroup or ""
            inner = match.span(self._pattern.groupindex[rule] + 1)
            yield from self._actions[rule](Markup(text, *match.span(), inner))
            done = match.end()
        yield Piece(done, len(text))

    def inside(self, markup: Markup) -> Iterator[Piece]:
        """The prose inside a match, less any of this markup that is nested in it."""
        start, end = markup.inner
        return moved(self(markup.text[start:end]), start)

    def within(self, source: str, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """These pieces of a source, less this markup."""
        mapped = MappedText(source, pieces)
        return mapped.through(self(mapped.text))

    def paragraph(self, source: str, rows: Sequence[Line]) -> Iterator[Piece]:
        """Lines as one paragraph. Whatever stands between two of them reads as a line break."""
        if rows:
            yield from self.within(source, joined(rows))
            yield paragraph_break(rows[-1].end)


def joined(rows: Sequence[Line]) -> Iterator[Piece]:
    for number, row in enumerate(rows):
        if number:
            yield Piece(rows[number - 1].end, row.start, "\n")
        yield Piece(row.start, row.end)


def moved(pieces: Iterable[Piece], offset: int) -> Iterator[Piece]:
    return (
        Piece(start + offset, end + offset, text, escape) for start, end, text, escape in pieces
    )


def escaper(source: str, spell: Escape, always: str = "") -> Escape:
    """Escape the characters in `always`, and any beyond ASCII that the source never has bare."""

    @cache
    def written(character: str) -> str:
        bare = character not in always and (character.isascii() or character in source)
        return character if bare else spell(character)

    return lambda text: "".join(map(written, text))
