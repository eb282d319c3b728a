"""Every change to a text is made as an edit of a span."""

import heapq
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol, TypeVar

from spellfix.text.lazy import Text

_CHUNK = 1 << 20


class Span(Protocol):
    """Anything that has a place in a text."""

    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


S = TypeVar("S", bound=Span)


class Edit(NamedTuple):
    """A span of a text, and what to put in its place."""

    start: int
    end: int
    text: str


def apply(source: str, edits: Iterable[Edit]) -> str:
    """Return the source with these edits, which must be in order and must not overlap."""
    return "".join(edited_parts(source, edits))


def mover(edits: Sequence[Edit]) -> Callable[[int], int]:
    """Return a function that gives an offset's place after these edits.

    An offset inside an edit goes to the start of that edit.
    """
    ends = [edit.end for edit in edits]
    shifts = [0, *accumulate(len(text) - (end - start) for start, end, text in edits)]

    def moved(offset: int) -> int:
        row = bisect_right(ends, offset)
        return (min(offset, edits[row].start) if row < len(edits) else offset) + shifts[row]

    return moved


def overlaid(top: Sequence[S], others: Iterable[S]) -> list[S]:
    """Return what `overlay` gives, as a list."""
    return list(overlay(top, others))


def overlay(top: Sequence[S], others: Iterable[S]) -> Iterable[S]:
    """Merge two ordered runs of spans, leaving out each of the others that one on top overlaps."""

    def is_apart(other: S) -> bool:
        following = bisect_right(top, other.start, key=lambda span: span.end)
        return following == len(top) or top[following].start >= other.end

    return (
        heapq.merge(top, filter(is_apart, others), key=lambda span: span.start) if top else others
    )


def edited_parts(source: Text, edits: Iterable[Edit]) -> Iterator[str]:
    """Yield the edited source in small parts, so that a large text is never held twice."""
    done = 0
    for start, end, text in [*edits, Edit(len(source), len(source), "")]:
        for at in range(done, start, _CHUNK):
            yield source[at : min(at + _CHUNK, start)]
        yield text
        done = end
