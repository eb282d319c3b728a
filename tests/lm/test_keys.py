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
