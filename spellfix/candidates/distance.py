"""Measure edit distances to words where they lie in a table.

rapidfuzz gives the same distances, but it needs a Python string for each word, which takes several
times as long. This is the bit-parallel algorithm of Hyyrö (2003), run on all pairs at once.

A pair's alignment table has a row for each letter of the query, and a column for each letter of
the word. A cell is one more than the cell above it, one less, or the same. So a column is held as
two numbers, `rises` and `falls`, with a bit for each row. No bit affects those below it, so the
bits beyond a query's length need no masking until the end.
"""

from collections.abc import Sequence

import numpy as np

from spellfix.arrays import Ints, lengths, ranges
from spellfix.text.table import WordTable


def edit_distances(queries: Sequence[str], owner: Ints, table: WordTable, ids: Ints) -> Ints:
    """Return the distance from `queries[owner[n]]` to word `ids[n]`, where a swap is one edit.

    The ids must be sorted. The queries must be ASCII, and those in `owner` at most 64 letters long.
    """
    (starts, sizes), query_sizes = table.spans(ids), lengths(queries)
    one = np.min_scalar_type(2 ** int(query_sizes[owner].max(initial=1)) - 1).type(1)
    # rows_with[256 * query + byte] has a bit for each of the query's letters that is that byte.
    rows_with, first_bytes = np.zeros(256 * len(queries), one.dtype), 256 * owner
    query, row = ranges(np.zeros(len(queries), int), query_sizes)
    letters = np.frombuffer("".join(queries).encode(), np.uint8)
    np.add.at(rows_with, 256 * query + letters, one << row.astype(one.dtype))

    # `same` has the cells that equal their upper left neighbour, and `matched` the last matches.
    rises, falls, same, matched = np.zeros((4, len(ids)), one.dtype)
    rises -= one
    last_rises, last_falls = rises, falls  # The loop writes through to these.
    for column, done in enumerate(np.bincount(sizes)[:-1].tolist()):
        if done:  # The shortest words come first, and have no more letters.
            rises, falls, same, matched = rises[done:], falls[done:], same[done:], matched[done:]
            starts, first_bytes = starts[done:], first_bytes[done:]
        matches = rows_with.take(first_bytes + table.letters[column:].take(starts))
        swaps = ((~same & matches) << one) & matched
        same, matched = (((matches & rises) + rises) ^ rises) | matches | falls | swaps, matches
        rose_across = ((falls | ~(same | rises)) << one) | one
        np.bitwise_or((same & rises) << one, ~(same | rose_across), out=rises)
        np.bitwise_and(rose_across, same, out=falls)

    # The last column starts at the word's length, and ends at the distance.
    inside = ((one << query_sizes.astype(one.dtype)) - one)[owner]
    up, down = np.bitwise_count(last_rises & inside), np.bitwise_count(last_falls & inside)
    distances: Ints = sizes + up - down
    return distances
