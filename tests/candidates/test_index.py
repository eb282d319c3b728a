from random import Random
from string import ascii_lowercase

import numpy as np
import pytest
from rapidfuzz.distance import OSA

from spellfix.candidates.index import EditIndex
from spellfix.text.table import WordTable


def slipped(random, word, letters):
    """Return the word after up to four edits of any kind."""
    for _ in range(random.randint(0, 4)):
        at, letter = random.randint(0, len(word)), random.choice(letters)
        head, tail = word[:at], word[at:]
        edits = tail[1:], letter + tail, letter + tail[1:], tail[:2][::-1] + tail[2:]
        word = head + random.choice(edits)
    return word


def full_scan(keys, queries, limits):
    return [
        (owner, id_, distance)
        for owner, query in enumerate(queries)
        for id_, key in enumerate(keys)
        if (distance := OSA.distance(query, key)) <= limits[owner]
    ]


@pytest.mark.parametrize(
    ("letters", "longest"), [("abcde'", 9), (ascii_lowercase, 8), (ascii_lowercase, 32)]
)
def test_the_filter_loses_nothing_that_a_full_scan_finds(letters, longest):
    random = Random(0)
    keys = ["".join(random.choices(letters, k=random.randint(1, longest))) for _ in range(1000)]
    queries = [*(slipped(random, key, letters) for key in keys[:400]), "", "a" * 30, "a" * 300]
    limits = [random.randint(0, 4) for _ in queries]
    found = EditIndex.build(keys, np.arange(len(keys))).near(queries, limits)
    assert sorted(zip(*found, strict=True)) == full_scan(keys, queries, limits)


def test_a_table_can_be_indexed_where_it_lies():
    keys, queries = ["an", "and", "ant", "band"], ["nad", "bant", "x"]
    found = EditIndex.over(WordTable.build(keys)).near(queries, [1, 1, 1])
    assert sorted(zip(*found, strict=True)) == full_scan(keys, queries, [1, 1, 1])


def test_accents_are_no_edits():
    index = EditIndex.build(["café", "cafe", "naive"], np.array([7, 8, 9]))
    found = index.near(["cafe", "naïve"], [0, 0])
    assert sorted(zip(*found, strict=True)) == [(0, 7, 0), (0, 8, 0), (1, 9, 0)]


def test_an_index_of_no_keys_finds_nothing():
    owner, _, _ = EditIndex.build([""], np.array([0])).near(["a", ""], [1, 1])
    assert not len(owner)
