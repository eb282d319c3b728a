"""Turn counts into a backoff model, by handing a smoothing its n-grams a block at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from spellfix.arrays import Bools, Floats, Ints
from spellfix.lm.counts import Counts
from spellfix.lm.smoothing import LARGEST_TALLIED, Block, Smoothing
from spellfix.lm.space import Column, Space

Keep = Sequence[Bools | None]  # [order] the rows that are not pruned; None for all


@dataclass(frozen=True)
class Estimate:
    """One order of a backoff model. Rows refer to the order below, as in `Counts`."""

    history: Ints
    word: Ints
    suffix: Ints
    prob: Floats
    backoff: Floats  # [row of the order below] the weight of that history's unlisted words


def estimate(
    orders: Sequence[Counts], smoothing: Smoothing, keep: Keep, space: Space
) -> Iterator[Estimate]:
    """Yield each order's estimate, from the unigrams up. Pruned n-grams are left out of them."""
    size = len(orders[0].count)
    used = [counts.count for counts in orders]
    if smoothing.counts_continuations:
        used = adjusted_counts(orders, keep, space)
    lower, new_row = np.array([1 / size]), None
    for n, (counts, kept, count) in enumerate(zip(orders, keep, used, strict=True), 1):
        tally, opening = _tally(count, space), counts.opening if n > 1 else range(0)
        columns = [Column(space, dtype) for dtype in (np.int32, np.int32, np.int32, np.float64)]
        backoff = space.full(len(lower), 1, np.float64)
        for span in space.spans(len(count), groups=counts.history):
            is_first = np.diff(counts.history[span], prepend=-1) != 0
            group = np.cumsum(is_first, dtype=np.int32) - 1
            total = np.bincount(group, count[span])
            is_longest = np.full(len(group), n == len(orders))
            first, last = (max(0, row - span.start) for row in (opening.start, opening.stop))
            is_longest[first:last] = True
            rows = slice(None) if kept is None else np.flatnonzero(kept[span])
            history, suffix = counts.history[span][rows], counts.suffix[span][rows]
            group = group[rows]
            if new_row is not None:
                history, suffix = space.take(new_row, history), space.take(new_row, suffix)
            ngrams = group, count[span][rows], total[group], space.take(lower, suffix)
            block = Block(n, len(orders), size, tally, len(total), *ngrams, is_longest[rows])
            prob, weight = smoothing.estimate(block)
            space.put(backoff, history, weight[group])
            parts = history, counts.word[span][rows], suffix, prob
            for column, part in zip(columns, parts, strict=True):
                column.append(part)
        history, word, suffix, lower = (column.array() for column in columns)
        yield Estimate(history, word, suffix, lower, backoff)
        new_row = None if kept is None else _new_rows(kept, space)


def adjusted_counts(orders: Sequence[Counts], keep: Keep, space: Space) -> list[Ints]:
    """Return raw counts for the top order and, below it, how many words precede each n-gram.

    A pruned n-gram hands its whole count down to its suffix, which now stands in for it
    (Siivola, Hirsimäki and Virpioja, 2007). One that nothing comes before keeps its raw count.
    """
    adjusted = [orders[-1].count]
    for n in range(len(orders) - 1, 0, -1):
        raw, kept = orders[n - 1].count, keep[n]
        continuations = space.full(len(raw), 0, np.int32)
        for span in space.spans(len(adjusted[0])):
            votes = np.where(True if kept is None else kept[span], 1, adjusted[0][span])
            space.add(continuations, orders[n].suffix[span], votes)
        for span in space.spans(len(raw)):
            continuations[span] = np.where(continuations[span], continuations[span], raw[span])
        adjusted.insert(0, continuations)
    return adjusted


def _tally(count: Ints, space: Space) -> Ints:
    """Return how many n-grams have each small count. The last entry takes all larger counts."""
    tally = np.zeros(LARGEST_TALLIED + 2, np.int64)
    for span in space.spans(len(count)):
        tally += np.bincount(np.minimum(count[span], len(tally) - 1), minlength=len(tally))
    return tally


def _new_rows(kept: Bools, space: Space) -> Ints:
    """Return the row that each kept n-gram has once the others are pruned."""
    rows, before = Column(space, np.int32), 0
    for span in space.spans(len(kept)):
        rows.append(before + np.cumsum(kept[span], dtype=np.int32) - 1)
        before += int(kept[span].sum())
    return rows.array()
