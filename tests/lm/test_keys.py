import numpy as np

from spellfix.lm.keys import SortedKeys
from spellfix.lm.space import Space


def test_keys_wider_than_their_storage_are_found_exactly():
    random = np.random.default_rng(0)
    queries = random.integers(9, size=900) << 32 | random.choice([0, 1, 7, 2**32 - 1], 900)
    keys = np.unique(queries[:20][queries[:20] < 7 << 32])
    stored, rows = SortedKeys.build([keys], Space()), {key: row for row, key in enumerate(keys)}
    assert stored.find(queries).tolist() == [rows.get(query, -1) for query in queries]
    np.testing.assert_array_equal(stored.at(np.arange(len(keys))), keys)


def test_keys_built_in_parts_are_all_found_however_often_they_are_asked_for():
    random = np.random.default_rng(0)
    keys = np.unique(random.integers(1 << 36, size=3000))
    stored = SortedKeys.build([keys[:0], *np.array_split(keys, 7)], Space())
    queries = random.permutation(np.concatenate([keys, keys[:99], keys + 1]))
    found, rows = stored.hits(queries)
    assert sorted(found) == np.flatnonzero(np.isin(queries, keys)).tolist()
    np.testing.assert_array_equal(keys[rows], queries[found])
