"""What the formats share: lines, rules for inline markup, and escaping."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import unescape
from itertools import chain
from operator import itemgetter
from typing import NamedTuple, Self
from urllib.parse import unquote

from spellfix.text.blocks import blocks
from spellfix.text.lazy import Text
from spellfix.text.mapped import Escape, MappedText, Piece, moved, paragraph_break, placeholder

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
        """Return the line less a marker of this size, such as a bullet."""
        text = self.text[size:].lstrip()
        cut = len(self.text) - len(text)
        return Line(self.start + cut, text, self.indent + len(self.text[:cut].expandtabs()))


_BLANK, _PAST_THE_END = Line(0, "", 0), Line(0, "", 0)


class Lines:
    """The lines of a source, with a look at the next one. Past the end, that one is blank."""

    def __init__(self, source: str, start: int = 0, end: int = sys.maxsize) -> None:
        self._lines: Iterator[Line] = (
            Line(match.start(2), match[2].rstrip(), len(match[1].expandtabs()))
            for match in _LINE.finditer(source, start, end)
        )
        self.last = _BLANK  # the latest line to be taken
        self.next = next(self._lines, _PAST_THE_END)

    @classmethod
    def of(cls, lines: Iterable[Line]) -> Self:
        """Return lines that were found in some other way, as a comment's are."""
        self = cls.__new__(cls)
        self._lines, self.last = iter(lines), _BLANK
        self.next = next(self._lines, _PAST_THE_END)
        return self

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Line:
        if self.next is _PAST_THE_END:
            raise StopIteration
        self.last, self.next = self.next, next(self._lines, _PAST_THE_END)
        return self.last

    def take(self, wanted: Callable[[Line], object]) -> list[Line]:
        """Go past the lines up to the first that is not wanted, and return them."""
        taken = []
        while self.next is not _PAST_THE_END and wanted(self.next):
            taken.append(next(self))
        return taken

    def skip_indented(self, indent: int) -> list[Line]:
        """Pass the lines that are blank or are indented further than this, and return them."""
        return self.take(lambda line: not line.text or line.indent > indent)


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


def as_space(markup: Markup) -> list[Piece]:
    return [Piece(markup.start, markup.end, " ", None)]


def as_prose(markup: Markup) -> list[Piece]:
    return [Piece(*markup.inner)]


def as_label(markup: Markup) -> list[Piece]:
    """Keep the prose inside a match, but rigid, since other places refer to it."""
    return [Piece(*markup.inner, escape=None)]


def as_rigid(markup: Markup) -> list[Piece]:
    """Keep all of a match as it stands, for only a person to change."""
    return [Piece(markup.start, markup.end, escape=None)]


def as_entity(markup: Markup) -> list[Piece]:
    """Decode a character reference, such as `&eacute;`. One that is not known reads as code."""
    text, start, end, _ = markup
    meaning = unescape(text[start:end])
    return as_code(markup) if meaning[1:].endswith(";") else [Piece(start, end, meaning)]


def between(opening: str, closing: str, longest: int | str = "") -> str:
    """Return a pattern for enclosed text. It gives up at a second opening, and so is linear."""
    return rf"{opening}(?:(?!{opening}|{closing})(?s:.)){{0,{longest}}}+{closing}"


def paired(tag: re.Pattern[str], source: Text, shortest: int = 0) -> dict[int, int]:
    """Map each element's start to its end. The pattern's groups are an end's mark and a name."""
    ends, opened = {}, defaultdict[str, list[int]](list)
    for offset, text in blocks(source):
        for match in tag.finditer(text):
            starts = opened[match[2].lower()]
            if not match[1]:
                starts.append(offset + match.start())
            elif starts and (end := offset + match.end()) - (start := starts.pop()) >= shortest:
                ends[start] = end
    return ends


def is_label(text: str, target: str) -> bool:
    """Say whether a link's text repeats its target, so that the two must change together."""
    letters = target and _NOT_LETTER.sub("", text.lower())
    return bool(letters) and letters in _NOT_LETTER.sub("", unquote(target).lower())


class Inline:
    """Markup within a paragraph: patterns, tried in order, each with what becomes of a match.

    A pattern's first group, if it has one, is the prose inside it. Repeats must be bounded, or
    stop at the next opening mark, so that unclosed markup cannot make matching quadratic.
    """

    def __init__(
        self, *rules: tuple[str, Callable[[Markup], Iterable[Piece]]], first: str = ""
    ) -> None:
        """Take the rules, and `first`, a pattern that matches wherever any of them starts.

        If that begins with a set of characters, it is found ten times as fast as the rules are.
        """
        self._actions = {f"rule{n}": action for n, (_, action) in enumerate(rules)}
        named = (f"(?P<rule{n}>{pattern})" for n, (pattern, _) in enumerate(rules))
        self._pattern = re.compile(f"{'|'.join(named)}|(?!)()")
        self._first = re.compile(first) if first else self._pattern

    def __call__(self, text: str) -> Iterator[Piece]:
        """Yield the pieces of a text, less this markup."""
        return self._pieces(text, self._search(text, 0))

    def inside(self, markup: Markup) -> Iterable[Piece]:
        """Return the prose inside a match, less any of this markup that is nested in it."""
        start, end = markup.inner
        return moved(self(markup.text[start:end]), start)

    def over(self, mapped: MappedText) -> MappedText:
        """Return a mapped text less this markup."""
        if not (match := self._search(mapped.text, 0)):
            return mapped
        return MappedText(mapped.source, mapped.through(self._pieces(mapped.text, match)))

    def within(self, source: str, pieces: Iterable[Piece]) -> Iterable[Piece]:
        """Return these pieces of a source, less this markup."""
        pieces = list(pieces)
        if not (match := self._search(text := text_of(source, pieces), 0)):
            return pieces
        return MappedText(source, pieces).through(self._pieces(text, match))

    def paragraph(self, source: str, rows: Sequence[Line]) -> Iterator[Piece]:
        """Read lines as one paragraph. Whatever stands between two reads as a line break."""
        if len(rows) == 1:
            yield from moved(self(rows[0].text), rows[0].start)
        elif rows:
            yield from self.within(source, joined(rows))
        if rows:
            yield paragraph_break(rows[-1].end)

    def _pieces(self, text: str, match: re.Match[str] | None) -> Iterator[Piece]:
        """Yield the pieces of a text, given the first match in it."""
        done = 0
        while match:
            yield Piece(done, match.start())
            rule, done = match.lastgroup or "", match.end()
            inner = match.span(self._pattern.groupindex[rule] + 1)
            yield from self._actions[rule](Markup(text, match.start(), done, inner))
            match = self._search(text, done)
        yield Piece(done, len(text))

    def _search(self, text: str, at: int) -> re.Match[str] | None:
        while mark := self._first.search(text, at):
            if match := self._pattern.match(text, mark.start()):
                return match
            at = mark.start() + 1
        return None


def joined(rows: Sequence[Line]) -> Iterator[Piece]:
    end = None
    for start, text, _ in rows:
        if end is not None:
            yield Piece(end, start, "\n")
        yield Piece(start, end := start + len(text))


def text_of(source: str, pieces: Iterable[Piece]) -> str:
    """Return what some pieces read as."""
    return "".join([source[start:end] if text is None else text for start, end, text, _ in pieces])


def in_order(parts: Iterable[Iterable[Piece]]) -> Iterator[Piece]:
    """Merge series of pieces. A piece that starts inside another, as in a template, is dropped."""
    done = 0
    for piece in sorted(chain.from_iterable(parts), key=itemgetter(0)):
        if piece.start >= done:
            yield piece
            done = piece.end


def ascii_twin(source: str, stand_in: str) -> str:
    """Return a source with a stand-in for NUL and for each character beyond ASCII.

    A parser that counts bytes in the twin then gives the offsets of characters in the source.
    """
    marked = source.replace("?", "\x01").encode("ascii", "replace")  # That writes "?" for each.
    return marked.translate(bytes.maketrans(b"?\0\x01", f"{stand_in * 2}?".encode())).decode()


def escaper(source: str, spell: Escape, always: str = "") -> Escape:
    """Escape the characters in `always`, and any beyond ASCII that the source never has bare."""
    # Only these are kept of the source, since the pieces of a long one outlive its sections.
    beyond_ascii = source.encode(errors="ignore").translate(None, bytes(range(128))).decode()
    bare = set(beyond_ascii)

    def written(character: str) -> str:
        is_bare = character not in always and (character.isascii() or character in bare)
        return character if is_bare else spell(character)

    return lambda text: "".join(map(written, text))
