"""The one loop over a document's blocks. It may share them out among processes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

from spellfix.candidates.batch import TokenBatch
from spellfix.rank.stats import DocumentStats
from spellfix.text.blocks import BLOCK_SIZE, blocks
from spellfix.text.lazy import Text

_KEPT_TOKENIZED = 7_000_000  # characters, at some 20 bytes each. A longer text is tokenized twice.

T = TypeVar("T")
U = TypeVar("U")
Progress = Callable[[float], object]  # is told the share of the work that each step did
Tokenize = Callable[[Sequence[str], int], TokenBatch]  # takes some prose, and its offset
Read = Callable[[TokenBatch, DocumentStats], T]
_Block = tuple[int, str]


class Spread(Protocol):
    """A function like `map`, which may use several processes.

    A block is tokenized only once if both passes over it go to the same process.
    """

    def __call__(self, function: Callable[[T], U], items: Iterable[T], /) -> Iterable[U]: ...


def scan(
    tokenize: Tokenize,
    proses: Sequence[Text],
    read: Read[T],
    progress: Progress | None = None,
    spread: Spread = map,
) -> Iterator[T]:
    """Have `read` take some short documents as one block, or a long one block by block.

    A long document is gone through twice: first for its statistics, and then for its errors.
    """
    (prose, *others), progress = proses, progress or (lambda share: None)
    if others or len(prose) <= BLOCK_SIZE:
        batch = tokenize([prose[:] for prose in proses], 0)
        yield read(batch, DocumentStats.of(batch))
        progress(1)
        return
    kept, fits = _Kept(), len(prose) <= _KEPT_TOKENIZED
    counted = spread(partial(_count, tokenize, kept if fits else None), blocks(prose, grow=True))
    step = partial(_read, tokenize, kept, read, DocumentStats.merge(counted).trimmed())
    for size, result in spread(step, blocks(prose, grow=True)):
        yield result
        progress(size / len(prose))


class _Kept(dict[int, TokenBatch]):
    """The blocks that a scan's first pass tokenized, by offset. Each process keeps its own."""

    def __init__(self) -> None:
        self._scan = os.urandom(8)

    def __reduce__(self) -> tuple[Any, ...]:
        return _kept_by_worker, (self._scan,)


@lru_cache(1)
def _kept_by_worker(scan: bytes) -> _Kept:
    return _Kept()


def _count(tokenize: Tokenize, kept: _Kept | None, block: _Block) -> DocumentStats:
    offset, text = block
    batch = tokenize([text], offset)
    if kept is not None:
        kept[offset] = batch
    return DocumentStats.of(batch)


def _read(
    tokenize: Tokenize, kept: _Kept, read: Read[T], stats: DocumentStats, block: _Block
) -> tuple[int, T]:
    offset, text = block
    batch = kept.pop(offset) if offset in kept else tokenize([text], offset)
    return len(text), read(batch, stats)
