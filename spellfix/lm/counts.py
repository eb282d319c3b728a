"""Count the n-grams of a stream of word ids.

An n-gram is the pair (row of its first n-1 words in the order below, last word). Rows are sorted
by that pair, so the orders form a trie, and no key outgrows 64 bits whatever the order.
"""

from dataclasses import dataclass

import numpy as np

from spellfix.arrays import Ints


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of one order. Unigrams are the whole vocabulary, seen or not."""

    history: Ints  # row, one order down, of the n-gram without its last word
    word: Ints
    suffix: Ints  # row, one order down, of the n-gram without its first word
    count: Ints


def count_ngrams(stream: Ints, vocabulary_size: int, boundary: int, order: int) -> list[Counts]:
    """Counts of orders 1 to `order`. The stream has `boundary` around each paragraph."""
    root = np.zeros(vocabulary_size, np.int32)
    unigram_counts = np.bincount(stream[1:], minlength=vocabulary_size)
    orders = [Counts(root, np.arange(vocabulary_size), root, unigram_counts)]
    rows = stream.astype(np.int32)  # [position] row of the n-gram that starts there, or -1
    for n in range(2, order + 1):
        extends = rows[:-1] >= 0
        if n > 2:
            extends &= stream[n - 2 : -1] != boundary
        counts, rows = _extend(rows, np.flatnonzero(extends), stream[n - 1 :], vocabulary_size)
        orders.append(counts)
    return orders


def _extend(rows: Ints, starts: Ints, next_words: Ints, size: int) -> tuple[Counts, Ints]:
    """The next order's counts and rows, from the n-grams at `starts` and the words after them."""
    starts = starts.astype(np.int32)
    keys = rows[starts].astype(np.int64) * size + next_words[starts]
    starts = starts[np.argsort(keys)]
    keys.sort()
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    del keys
    firsts = starts[is_new]
    longer_rows = np.full(max(0, len(rows) - 1), -1, np.int32)
    longer_rows[starts] = np.cumsum(is_new, dtype=np.int32) - 1
    count = np.diff(np.flatnonzero(is_new), append=len(is_new)).astype(np.int32)
    return Counts(rows[firsts], next_words[firsts], rows[firsts + 1], count), longer_rows
