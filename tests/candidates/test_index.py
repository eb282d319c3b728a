from random import Random

import numpy as np
from rapidfuzz.distance import OSA

from spellfix.candidates.index import EditIndex


def test_the_filter_loses_nothing_that_a_full_scan_finds():
    random = Random(0)
    words = ["".join(random.choices("abcde'", k=random.randint(1, 9))) for _ in range(1600)]
    keys, queries = words[:1500], [*words[1500:], "", "a" * 30]
    limits = [random.randint(0, 3) for _ in queries]
    found = EditIndex.build(keys, np.arange(len(keys))).near(queries, limits)
    assert sorted(zip(*found, strict=True)) == [
        (owner, id_, distance)
        for owner, query in enumerate(queries)
        for id_, key in enumerate(keys)
        if (distance := OSA.distance(query, key)) <= limits[owner]
    ]
