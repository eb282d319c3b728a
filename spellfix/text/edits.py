"""Every change to a text is made as an edit of a span."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spellfix.text.lazy import Text

_CHUNK = 1 << 20


class Edit(NamedTuple):
    """A span of a text, and what to put in its place."""

    start: int
    end: int
    text: str


def apply(source: str, edits: Iterable[Edit]) -> str:
    """Return the source with these edits, which must be in order and must not overlap."""
    return "".join(chunks(source, edits))


def chunks(source: Text, edits: Iterable[Edit]) -> Iterator[str]:
    """Yield the edited source in small parts, so that a large text is never held twice."""
    done = 0
    for start, end, text in [*edits, Edit(len(source), len(source), "")]:
        for at in range(done, start, _CHUNK):
            yield source[at : min(at + _CHUNK, start)]
        yield text
        done = end
