"""Long text, kept as its bytes. One emoji would make Python store four for every character."""

import codecs
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Protocol, TypeVar

_PART = 1 << 14  # bytes
_WINDOW, _MARGIN = 1 << 18, 16  # characters

S = TypeVar("S", bound=tuple[Any, ...])


class Text(Protocol):
    """A string, or a long text that is never held as one. `text[:]` makes a string of either."""

    def __len__(self) -> int: ...

    def __hash__(self) -> int: ...

    def __getitem__(self, span: slice, /) -> str: ...


class LazyText:
    """A text that decodes only what a slice needs."""

    def __init__(self, data: bytes, codec: str, start: int = 0) -> None:
        """Raise any `UnicodeDecodeError` with an offset that counts from `start`."""
        self._data, self._codec = data, codec
        self._bytes, self._characters = [start], [0]  # [part] where it starts; then the end
        decoder = codecs.getincrementaldecoder(codec)()
        for at in range(start, len(data), _PART):
            end = min(at + _PART, len(data))
            try:
                size = len(decoder.decode(data[at:end], final=end == len(data)))
            except UnicodeDecodeError as error:
                error.start += self._bytes[-1] - start
                raise
            self._bytes.append(end - len(decoder.getstate()[0]))
            self._characters.append(self._characters[-1] + size)

    def __len__(self) -> int:
        return self._characters[-1]

    def __getitem__(self, span: slice) -> str:
        start, end, _ = span.indices(len(self))
        first, last = bisect_right(self._characters, start) - 1, bisect_left(self._characters, end)
        parts = memoryview(self._data)[self._bytes[first] : self._bytes[last]]
        before = self._characters[first]
        return str(parts, self._codec)[start - before : end - before]


def windows(text: Text, spans: Iterable[S]) -> Iterator[tuple[int, str, list[S]]]:
    """Yield runs of ordered spans, each with the offset and the text of a window that holds it.

    A window starts a little before its first span, so that a pattern can look behind that.
    """
    for _, group in groupby(spans, lambda span: span[0] // _WINDOW):
        run = list(group)
        offset = max(0, run[0][0] - _MARGIN)
        yield offset, text[offset : run[-1][1]], run
