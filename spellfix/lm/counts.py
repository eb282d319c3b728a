"""Count the n-grams of a stream of word ids.

An n-gram is the pair (row of its first n-1 words in the order below, last word). Rows are sorted
by that pair, so the orders form a trie, and no key outgrows 64 bits whatever the order.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spellfix.arrays import Ints, sort_with_order, starts_run
from spellfix.lm.space import Column, Space


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of one order. Unigrams are the whole vocabulary, seen or not."""

    history: Ints  # row, one order down, of the n-gram without its last word
    word: Ints
    suffix: Ints  # row, one order down, of the n-gram without its first word
    count: Ints
    opening: range  # the rows whose first word is the boundary


def count_ngrams(
    stream: Ints, size: int, boundary: int, order: int, space: Space
) -> Iterator[Counts]:
    """Yield orders 1 to `order`, over `size` words. The stream has `boundary` around each line."""
    root, uses = np.zeros(size, np.int32), np.zeros(size, np.int64)
    for span in space.spans(len(stream) - 1):
        uses += np.bincount(stream[1:][span], minlength=size)
    counts = Counts(root, np.arange(size), root, uses, range(boundary, boundary + 1))
    yield counts
    rows = stream  # [position] row of the n-gram that starts there, or -1
    for n in range(2, order + 1):
        runs = _Runs(space)
        for span in space.spans(len(rows) - 1):
            extends = rows[span] >= 0
            if n > 2:
                extends &= stream[n - 2 :][span] != boundary
            starts = np.flatnonzero(extends).astype(np.int32)
            keys = rows[span][starts].astype(np.int64) * size + stream[n - 1 :][span][starts]
            runs.add(keys, starts, suffixes=rows[1:][span])
        keys, count, suffix, rows = runs.merged()
        history, word = Column(space, np.int32), Column(space, np.int32)
        for span in space.spans(len(keys)):
            history.append(keys[span] // size)
            word.append(keys[span] % size)
        edges = keys.searchsorted(np.array([counts.opening.start, counts.opening.stop]) * size)
        yield (counts := Counts(history.array(), word.array(), suffix, count, range(*edges)))


class _Runs:
    """A merge sort. Each block of the stream gives a sorted run of its distinct n-grams."""

    def __init__(self, space: Space) -> None:
        self._space, self._edges = space, [0]
        self._columns = [Column(space, dtype) for dtype in (np.int64, np.int32, np.int32, np.int32)]

    def add(self, keys: Ints, starts: Ints, suffixes: Ints) -> None:
        keys, order = sort_with_order(keys)
        starts, is_new = starts[order], starts_run(keys)
        rows = np.full(len(suffixes), -1, np.int32)
        rows[starts] = np.cumsum(is_new, dtype=np.int32) - 1
        firsts = np.flatnonzero(is_new)
        parts = keys[firsts], np.diff(firsts, append=len(keys)), suffixes[starts[firsts]], rows
        for column, part in zip(self._columns, parts, strict=True):
            column.append(part)
        self._edges.append(self._columns[0].size)

    def merged(self) -> tuple[Ints, Ints, Ints, Ints]:
        """Return the distinct keys, their counts and suffixes, and the row at each position."""
        space, (keys, count, suffix, rows) = self._space, (c.array() for c in self._columns)
        if len(self._edges) <= 2:
            return keys, count, suffix, rows
        merged = [Column(space, array.dtype) for array in (keys, count, suffix)]
        new_row = space.full(len(keys), 0, np.int32)
        for lows, highs in pairwise(self._cuts(keys).T):
            picked = np.concatenate([np.arange(*span) for span in zip(lows, highs, strict=True)])
            in_order, order = sort_with_order(space.take(keys, picked))
            picked, is_new = picked[order], starts_run(in_order)
            firsts = np.flatnonzero(is_new)
            space.put(new_row, picked, merged[0].size + np.cumsum(is_new) - 1)
            merged[0].append(in_order[firsts])
            merged[1].append(np.add.reduceat(space.take(count, picked), firsts))
            merged[2].append(space.take(suffix, picked[firsts]))
        for span, start in zip(space.spans(len(rows)), self._edges, strict=False):
            listed = rows[span] >= 0
            rows[span][listed] = new_row[start:][rows[span][listed]]
        return merged[0].array(), merged[1].array(), merged[2].array(), rows

    def _cuts(self, keys: Ints) -> Ints:
        """Return where to cut each run, as [run, cut], so that a block lies between two cuts."""
        runs = len(self._edges) - 1
        step = max(1, self._space.block // (2 * runs))
        samples = self._space.take(keys, np.arange(0, len(keys), step))
        splitters = np.concatenate([[0], np.sort(samples)[runs::runs], [np.iinfo(np.int64).max]])
        cuts = []
        for start, end in pairwise(self._edges):
            cuts.append(start + keys[start:end].searchsorted(splitters))
            self._space.release()
        return np.array(cuts)
