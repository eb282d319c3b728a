"""The prose of a source, and what may be done at each span of it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from types import MappingProxyType
from typing import Self

from rapidfuzz.distance import Postfix, Prefix

from spellfix.formats.addresses import address_pattern
from spellfix.text.edits import Edit
from spellfix.text.lazy import Text, windows
from spellfix.text.mapped import (
    GENERATED,
    Embedded,
    MappedText,
    PackedPieces,
    Piece,
    TextMap,
    is_string,
    is_unbroken,
)

Span = tuple[int, int]

LONG_SOURCE = 1_000_000  # characters, from which the prose is not kept as a string

_LINE_END = re.compile("[\r\n]")
_WORD = re.compile(r"\w")


class Program(Iterable[Piece]):
    """The pieces of source code that are prose, together with the names that it defines."""

    def __init__(
        self, pieces: Iterable[Piece], names: dict[str, int], comments: Sequence[Span] | None = None
    ) -> None:
        self._pieces, self.comments = pieces, comments
        self.names = names  # where each is first defined

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._pieces)


class Prose(TextMap):
    """The prose of a source. If that is a program, its names and comments are known too."""

    names: Mapping[str, int] = MappingProxyType({})  # where each is first defined
    comments: Sequence[Span] | None = None  # if it is source code and nothing else

    def __init__(self, pieces: TextMap, text: Text) -> None:
        super().__init__(pieces.source, pieces.pieces, pieces.edges)
        self.text = text

    @classmethod
    def verbatim(cls, source: Text) -> Self:
        """Return plain text as it is, with no copy made."""
        return cls(TextMap(source, [Piece(0, len(source))], [0, len(source)]), source)

    @classmethod
    def of(cls, source: Text, pieces: Iterable[Piece]) -> Self:
        """Return the prose that some pieces make. They must be in order and must not overlap."""
        if len(source) < LONG_SOURCE:
            whole = MappedText(source[:], pieces)
            return cls(whole, whole.text)
        packed = PackedPieces(pieces)
        lazy = TextMap(source, packed, packed.edges)
        return cls(lazy, lazy[:] if len(lazy) < LONG_SOURCE else lazy)

    def respell(self, start: int, end: int, intended: str) -> str:
        """Return what to write over a span's source so that it reads as `intended`.

        Only the letters that differ are written anew, so markup and escapes in the span survive.
        """
        whole = self.under(start, end)
        if len(whole) == 1 and whole[0].text is None and whole[0].escape in (str, None):
            return intended
        source, typed, options = self.source, self.text[start:end], []
        for low, high, text in _least_edits(typed, intended):
            if low == high:  # An insertion goes with the letter beside it.
                at, (low, high) = low, (low - 1, low) if low else (0, 1)
                text = typed[low:at] + text + typed[at:high]
            options.append((self.under(start + low, start + high), text))
        pieces, text = max(options, key=lambda option: is_unbroken(option[0]))
        parts = [source[whole[0].start : pieces[0].start]]
        for piece, following in pairwise(pieces):  # Each keeps its size, and the last has the rest.
            size = len(piece.text or source[piece.start : piece.end])
            parts += (piece.escape or str)(text[:size]), source[piece.end : following.start]
            text = text[size:]
        last = pieces[-1]
        return "".join([*parts, (last.escape or str)(text), source[last.end : whole[-1].end]])

    def is_free(self, start: int, end: int) -> bool:
        """Say whether a span can change with no effect on markup or layout."""
        pieces = self.under(start, end)
        may_change = all(p.escape and not isinstance(p.escape, Embedded) for p in pieces)
        return may_change and is_unbroken(pieces) and not _LINE_END.search(self.text[start:end])

    def count_markup(self, start: int, end: int) -> int:
        """Return in how many places a span has markup. A bare margin between lines is none."""
        pieces = self.under(start, end)
        gaps = (self.source[p.start : p.end] for p in pieces if p.text and p.text.isspace())
        cuts = sum(a.end < b.start for a, b in pairwise(pieces))
        return max(cuts, sum(_WORD.search(gap) is not None for gap in gaps))

    def is_embedded(self, start: int, end: int) -> bool:
        """Say whether a span is inside code or data."""
        return any(isinstance(piece.escape, Embedded) for piece in self.under(start, end))

    def embedded_text(self) -> str:
        """Return all of the text that is inside code or data."""
        rows = zip(self.pieces, pairwise(self.edges), strict=True)
        return "".join([self.text[a:b] for piece, (a, b) in rows if is_string(piece.escape)])

    def left_out(self) -> Iterator[Span]:
        """Yield the spans of the source that are not copied into the text."""
        done, size = 0, len(self.source)
        for start, end, text, _ in chain(self.pieces, [Piece(size, size)]):
            if text is None or text == GENERATED:
                if done < start:
                    yield done, start
                done = end

    def code(self) -> Iterator[str]:
        """Yield what is left out, less any addresses, in parts of a moderate size."""
        for offset, window, spans in windows(self.source, self.left_out()):
            parts = []
            for start, end in spans:
                done = start - offset
                for address in address_pattern().finditer(window, done, end - offset):
                    parts.append(window[done : address.start(address.lastgroup or 0)])
                    done = address.end()
                parts.append(window[done : end - offset])
            yield " ".join(parts)


def _least_edits(typed: str, intended: str) -> Iterator[Edit]:
    """Yield the shortest edit from one to the other twice: placed last, and then placed first."""
    head, tail = Prefix.similarity(typed, intended), Postfix.similarity(typed, intended)
    room = min(len(typed), len(intended))
    for same_start, same_end in (head, min(tail, room - head)), (min(head, room - tail), tail):
        new = intended[same_start : len(intended) - same_end]
        yield Edit(same_start, len(typed) - same_end, new)
