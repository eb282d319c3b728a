"""Text that is made from pieces of a source, with a map from each character back to the source.

Markup and typography are read by saying which pieces of the source are prose. What lies between
the pieces is left out: it is never checked, and no correction touches it.
"""

import io
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, pairwise
from operator import not_
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from spellfix.text.edits import Edit
from spellfix.text.lazy import Text

Escape = Callable[[str], str]

PLACEHOLDER = "X0"  # This, with any letters that touch it, is tokenized as code and not checked.
PARAGRAPH = "\n\n"
_GENERATED = f"\t{PLACEHOLDER}\t"
_LINE_END = re.compile("[\r\n]")
_WORD = re.compile(r"\w")
# An address is a link's target, an anchor or a label. It is often made from the prose, and repeats
# its misspellings. The name of a site or a repository is not, so that part of a URL does not count.
_SITE = r"://(?:(?:github|gitlab)\.com/[\w.-]++/)?[\w.-]++"


def _after(words: str) -> str:
    return "(?:" + "|".join(rf"(?<=\b{word})" for word in words.split()) + ")"


# Each form starts at a mark and looks back for any word, since trying every letter would be slow.
_ADDRESS = re.compile(
    rf"""(?=[:=\]\[{{.<\\\#\n])(?: {_SITE}(?P<path>[^\s"'<>()]*+)
    | (?: \]\( | \]\[ | (?m:^)\[[^\[\]\n]++\]:\ ++ | \{{\ ?\#              # Markdown
        | (?=[=:]){_after("href src id name slug permalink")}(?:=\\?["']|:\ )  # HTML, front matter
        | \.\.\ _ | :(?:ref|doc):` | <(?=[^<>`]++>`)                      # Sphinx
        | \\(?:label|[A-Za-z]{{0,8}}ref|includegraphics)\{{               # LaTeX
        | << | \[\[ | \[\# | (?=:){_after("xref link image include")}::?+  # AsciiDoc, Org
        | :CUSTOM_ID:\ ++ | \#\+(?i:name):\ ++                            # Org
        | (?<=[\w.)\]$]\ )<(?=[\w:.-]++>)                                 # Typst
      ) (?!\w{{2,9}}://)(?P<label>[^\s"'`<>()\]}}]++)
    | \n(?P<base64>[A-Za-z0-9+/]{{60,}}+))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Embedded:
    """The escape of prose inside code or data, such as a string. Only a person may change that."""

    escape: Escape = str
    is_certain: bool = True  # If not, it looks like a comment, and is read even if strings are not.

    def __call__(self, text: str) -> str:
        return self.escape(text)


def is_string(escape: Escape | None) -> bool:
    """Say whether a piece with this escape is certainly inside code or data."""
    return isinstance(escape, Embedded) and escape.is_certain


class Piece(NamedTuple):
    """A span of the source that is part of the prose."""

    start: int
    end: int
    text: str | None = None  # what it reads as, if not as it is written
    escape: Escape | None = str  # how to write new text there; None if a change could do harm


def placeholder(start: int, end: int) -> Piece:
    """Return a piece that holds the place of code or a formula in its sentence."""
    return Piece(start, end, PLACEHOLDER, None)


def generated(start: int, end: int) -> Piece:
    """Return a piece for text that a program wrote. It may repeat the prose, so it is not code."""
    return Piece(start, end, _GENERATED, None)


def paragraph_break(at: int) -> Piece:
    return Piece(at, at, PARAGRAPH, None)


def rigid(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Mark pieces as rigid: they are checked, but only a person may change them."""
    return (Piece(start, end, text, _composed(escape, None)) for start, end, text, escape in pieces)


def embedded(pieces: Iterable[Piece], is_certain: bool = True) -> Iterator[Piece]:
    """Mark pieces as embedded in code or data. Unlike rigid ones, even `correct` leaves them."""
    inside = Embedded(is_certain=is_certain)
    return (Piece(start, end, text, _composed(how, inside)) for start, end, text, how in pieces)


class MappedText:
    """Text that is mapped back to its source. Its pieces must be in order and must not overlap."""

    def __init__(self, source: str, pieces: Iterable[Piece]) -> None:
        self.source = source
        self._starts, self._ends = array("q"), array("q")  # [piece] in the source
        self._edges = array("q", [0])  # [piece] where it starts in the text; then the text's length
        self._literal = bytearray()  # [piece] whether it reads as it is written
        self._is_code = bytearray()  # [piece] whether it stands for code or markup
        self._escapes: list[Escape | None] = []
        parts = io.StringIO()
        for start, end, text, escape in pieces:
            if part := source[start:end] if text is None else text:
                self._starts.append(start)
                self._ends.append(end)
                self._edges.append(self._edges[-1] + len(part))
                self._literal.append(text is None)
                self._is_code.append(text not in (None, _GENERATED))
                self._escapes.append(escape)
                parts.write(part)
        self.text = parts.getvalue()

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Return the shortest span of the source that gave this non-empty span of the text."""
        pieces = list(self._pieces(start, end))
        return pieces[0].start, pieces[-1].end

    def through(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """Map pieces of the text to pieces of the source, to read one format inside another."""
        done = self._starts[0] if self._starts else 0
        for start, end, text, escape in pieces:
            outer = list(self._pieces(start, end))
            if text is None:
                for piece in outer:
                    # Two inner pieces may share an outer one that cannot be cut, like an entity.
                    at, done = max(piece.start, done), piece.end
                    yield Piece(at, done, piece.text, _composed(escape, piece.escape))
            elif outer:
                at, done = max(outer[0].start, done), outer[-1].end
                if _is_unbroken(outer):
                    yield Piece(at, done, text, _composed(escape, outer[0].escape))
                else:  # What the outer format left out must stay out of every piece.
                    yield Piece(at, max(at, outer[0].end), text, _composed(escape, None))
            else:
                yield Piece(done, done, text, _composed(escape, None))

    def respell(self, start: int, end: int, intended: str) -> str:
        """Return what to write over a span's source so that it reads as `intended`.

        Only the letters that differ are written anew, so markup and escapes in the span survive.
        """
        source, (left, right) = self.source, self.source_span(start, end)
        options = []
        for edit in _least_edits(self.text[start:end], intended):
            low, high, text = start + edit.start, start + edit.end, edit.text
            if low == high:  # An insertion goes with the letter beside it.
                low, high = (low - 1, high) if low > start else (low, high + 1)
                text = (
                    self.text[low : start + edit.start] + text + self.text[start + edit.end : high]
                )
            pieces = list(self._pieces(low, high))
            options.append((not _is_unbroken(pieces), pieces, text))
        _, pieces, text = min(options, key=lambda option: option[0])
        markup = "".join(source[a.end : b.start] for a, b in pairwise(pieces))
        written = (pieces[0].escape or str)(text) + markup
        return source[left : pieces[0].start] + written + source[pieces[-1].end : right]

    def is_free(self, start: int, end: int) -> bool:
        """Say whether a span can change with no effect on markup or layout."""
        pieces = list(self._pieces(start, end))
        on_one_line = not _LINE_END.search(self.text, start, end)
        may_change = all(piece.escape for piece in pieces) and not self.is_embedded(start, end)
        return on_one_line and _is_unbroken(pieces) and may_change

    def joins_lines_over_markup(self, start: int, end: int) -> bool:
        """Say whether a span has lines with more than a margin between them, such as a comment."""
        if not _LINE_END.search(self.text, start, end):
            return False
        pieces = list(self._pieces(start, end))
        gaps = (piece for piece in pieces if piece.text and piece.text.isspace())
        has_words = any(_WORD.search(self.source, gap.start, gap.end) for gap in gaps)
        return has_words or not _is_unbroken(pieces)

    def is_embedded(self, start: int, end: int) -> bool:
        """Say whether a span is inside code or data."""
        return any(isinstance(piece.escape, Embedded) for piece in self._pieces(start, end))

    def embedded_text(self) -> str:
        """Return all of the text that is inside code or data."""
        rows = zip(self._escapes, pairwise(self._edges), strict=True)
        return "".join([self.text[a:b] for escape, (a, b) in rows if is_string(escape)])

    def left_out(self) -> Iterator[tuple[int, int]]:
        """Yield the spans of the source that are not copied into the text, except addresses."""
        prose = compress(zip(self._starts, self._ends, strict=True), map(not_, self._is_code))
        done, size = 0, len(self.source)
        for start, end in chain(prose, [(size, size)]):
            for address in _ADDRESS.finditer(self.source, done, start):
                yield done, address.start(address.lastgroup or 0)
                done = address.end()
            yield done, start
            done = end

    def _pieces(self, start: int, end: int) -> Iterator[Piece]:
        """Yield the pieces under a span of the text, cut to fit it."""
        edges = self._edges
        for row in range(bisect_right(edges, start) - 1, bisect_left(edges, end) * (start < end)):
            low, high, escape = max(start, edges[row]), min(end, edges[row + 1]), self._escapes[row]
            if self._literal[row]:
                shift = self._starts[row] - edges[row]
                yield Piece(low + shift, high + shift, None, escape)
            else:
                yield Piece(self._starts[row], self._ends[row], self.text[low:high], escape)


class Verbatim:
    """The same interface for plain text, which is all prose and so needs no copy and no map."""

    def __init__(self, source: Text) -> None:
        self.text = source

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return start, end

    def respell(self, start: int, end: int, intended: str) -> str:
        return intended

    def is_free(self, start: int, end: int) -> bool:
        return not _LINE_END.search(self.text[start:end])

    def joins_lines_over_markup(self, start: int, end: int) -> bool:
        return False

    def is_embedded(self, start: int, end: int) -> bool:
        return False

    def left_out(self) -> Iterator[tuple[int, int]]:
        return iter(())


def _is_unbroken(pieces: list[Piece]) -> bool:
    return all(a.end == b.start for a, b in pairwise(pieces))


def _least_edits(typed: str, intended: str) -> Iterator[Edit]:
    """Yield the shortest edit from one to the other twice: placed last, and then placed first."""
    head, tail = Prefix.similarity(typed, intended), Postfix.similarity(typed, intended)
    room = min(len(typed), len(intended))
    for same_start, same_end in (head, min(tail, room - head)), (min(head, room - tail), tail):
        new = intended[same_start : len(intended) - same_end]
        yield Edit(same_start, len(typed) - same_end, new)


@lru_cache(64)
def _composed(inner: Escape | None, outer: Escape | None) -> Escape | None:
    if isinstance(inner, Embedded) or isinstance(outer, Embedded):
        first, second = inner or str, outer or str
        return Embedded(lambda text: second(first(text)), is_string(inner) or is_string(outer))
    if inner is None or outer is None:
        return None
    return outer if inner is str else inner if outer is str else lambda text: outer(inner(text))
