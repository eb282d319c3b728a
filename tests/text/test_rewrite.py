from itertools import combinations
from random import Random

from spellfix.text.rewrite import Edit, Rewrite


def test_spans_map_back_as_if_each_character_remembered_its_source():
    random = Random(0)
    for _ in range(300):
        source, edits, origins = "", [], []
        for _ in range(5):
            start = len(source)
            source += "s" * random.randint(1, 3)
            if random.random() < 0.5:
                edits.append(Edit(start, len(source), "e" * random.randint(0, 2)))
                origins += [(start, len(source))] * len(edits[-1].text)
            else:
                origins += [(at, at + 1) for at in range(start, len(source))]
        rewrite = Rewrite(source, edits)
        assert len(rewrite.text) == len(origins)
        for start, end in combinations(range(len(origins) + 1), 2):
            assert rewrite.source_span(start, end) == (origins[start][0], origins[end - 1][1])
