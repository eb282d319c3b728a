"""Text that is made from pieces of a source, with a map from each character back to the source.

Markup and typography are read by saying which pieces of the source are prose. What lies between
the pieces is left out: it is never checked, and no correction touches it.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from spellfix.text.lazy import Text, windows

Escape = Callable[[str], str]

PLACEHOLDER = "X0"  # This, with any letters that touch it, is tokenized as code and not checked.
PARAGRAPH = "\n\n"
GENERATED = f"\t{PLACEHOLDER}\t"


class Embedded:
    """The escape of prose inside code or data, such as a string. Only a person may change that."""

    def __init__(self, escape: Escape = str, is_certain: bool = True) -> None:
        self.escape = escape
        # If this is false, the text may be a comment, so it is checked even when strings are not.
        self.is_certain = is_certain

    def __call__(self, text: str) -> str:
        return self.escape(text)


_CERTAINLY, _PERHAPS = Embedded(), Embedded(is_certain=False)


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
    return Piece(start, end, GENERATED, None)


def paragraph_break(at: int) -> Piece:
    return Piece(at, at, PARAGRAPH, None)


def rigid(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Mark pieces as rigid: they are checked, but only a person may change them."""
    return (Piece(start, end, text, _composed(escape, None)) for start, end, text, escape in pieces)


def embedded(pieces: Iterable[Piece], is_certain: bool = True) -> Iterator[Piece]:
    """Mark pieces as embedded in code or data. Unlike rigid ones, even `correct` leaves them."""
    inside = _CERTAINLY if is_certain else _PERHAPS
    return (Piece(start, end, text, _composed(how, inside)) for start, end, text, how in pieces)


def moved(pieces: Iterable[Piece], offset: int) -> Iterable[Piece]:
    """Return the pieces of a text as pieces of a source that has that text at an offset."""
    if not offset:
        return pieces
    return (Piece(start + offset, end + offset, text, how) for start, end, text, how in pieces)


class PackedPieces:
    """Pieces that take 16 bytes each, with their edges. In a list they would take over 150."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._starts, self._ends, self._kinds = array("I"), array("I"), array("I")
        self.edges = array("I", [0])
        kinds: dict[tuple[str | None, Escape | None], int] = {}
        for start, end, text, escape in pieces:
            if (size := end - start if text is None else len(text)) > 0:
                self._starts.append(start)
                self._ends.append(end)
                self._kinds.append(kinds.setdefault((text, escape), len(kinds)))
                self.edges.append(self.edges[-1] + size)
        self._readings = list(kinds)  # [kind] its text and its escape

    def __iter__(self) -> Iterator[Piece]:
        return map(self._piece, self._starts, self._ends, self._kinds)

    def __getitem__(self, rows: slice) -> list[Piece]:
        return [*map(self._piece, self._starts[rows], self._ends[rows], self._kinds[rows])]

    def _piece(self, start: int, end: int, kind: int) -> Piece:
        return Piece(start, end, *self._readings[kind])


class TextMap:
    """The pieces of a source that make a text, which is put together only when it is sliced."""

    def __init__(
        self, source: Text, pieces: list[Piece] | PackedPieces, edges: Sequence[int]
    ) -> None:
        self.source, self.pieces = source, pieces  # Each piece of a text gives a character or more.
        self.edges = edges  # [piece] where it starts in the text; then the text's length

    def __len__(self) -> int:
        return self.edges[-1]

    def __getitem__(self, span: slice) -> str:
        runs = windows(self.source, self.under(*span.indices(len(self))[:2]))
        return "".join(
            [text or part[a - at : b - at] for at, part, run in runs for a, b, text, _ in run]
        )

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Return the shortest span of the source that gave this non-empty span of the text."""
        pieces = self.under(start, end)
        return pieces[0].start, pieces[-1].end

    def under(self, start: int, end: int) -> list[Piece]:
        """Return the pieces under a span of the text, cut to fit it."""
        if start >= end:
            return []
        first, stop = bisect_right(self.edges, start) - 1, bisect_left(self.edges, end)
        pieces = self.pieces[first:stop]
        if (head := start - self.edges[first]) > 0:
            pieces[0] = _cut(pieces[0], head, 0)
        if (tail := self.edges[stop] - end) > 0:
            pieces[-1] = _cut(pieces[-1], 0, tail)
        return pieces


class MappedText(TextMap):
    """The text that some pieces of a source read as. They must be in order and must not overlap."""

    source: str
    pieces: list[Piece]

    def __init__(self, source: str, pieces: Iterable[Piece]) -> None:
        kept = [p for p in pieces if p.text or (p.text is None and p.start < p.end)]
        parts = [text or source[start:end] for start, end, text, _ in kept]
        super().__init__(source, kept, array("q", accumulate(map(len, parts), initial=0)))
        self.text = "".join(parts)

    def through(self, pieces: Iterable[Piece]) -> Iterable[Piece]:
        """Map pieces of the text to pieces of the source, to read one format inside another."""
        match self.pieces:
            case [(start, _, None, escape)] if escape is str:  # The text is a slice of the source.
                return moved(pieces, start)
        return self._mapped(pieces)

    def _mapped(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        done = self.pieces[0].start if self.pieces else 0
        for start, end, text, escape in pieces:
            if not (outer := self.under(start, end)):
                if text is not None:
                    yield Piece(done, done, text, _composed(escape, None))
                continue
            # Two inner pieces may share an outer one that cannot be cut, such as an entity.
            if outer[0].start < done:
                outer[0] = outer[0]._replace(start=done)
            first, done = outer[0], outer[-1].end
            if text is None:
                yield from outer if escape is str else _inside(escape, outer)
            elif is_unbroken(outer):
                yield Piece(first.start, done, text, _composed(escape, first.escape))
            else:  # What the outer format left out must stay out of every piece.
                yield Piece(first.start, max(first[:2]), text, _composed(escape, None))


def is_unbroken(pieces: Sequence[Piece]) -> bool:
    """Say whether nothing of the source is left out between some pieces."""
    return len(pieces) == 1 or all(a.end == b.start for a, b in pairwise(pieces))


def _cut(piece: Piece, head: int, tail: int) -> Piece:
    """Return a piece that reads as so many fewer characters at each end."""
    start, end, text, escape = piece
    if text is None:
        return Piece(start + head, end - tail, None, escape)
    return Piece(start, end, text[head : len(text) - tail], escape)


def _inside(inner: Escape | None, pieces: list[Piece]) -> list[Piece]:
    return [Piece(start, end, text, _composed(inner, how)) for start, end, text, how in pieces]


@lru_cache(64)
def _composed(inner: Escape | None, outer: Escape | None) -> Escape | None:
    if isinstance(inner, Embedded) or isinstance(outer, Embedded):
        first, second = inner or str, outer or str
        return Embedded(lambda text: second(first(text)), is_string(inner) or is_string(outer))
    if inner is None or outer is None:
        return None
    return outer if inner is str else inner if outer is str else lambda text: outer(inner(text))
