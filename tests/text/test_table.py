from random import Random

import numpy as np

from spellfix.text.table import WordTable


def test_a_table_agrees_with_a_dict():
    random = Random(0)
    strings = ["".join(random.choices("abé'", k=random.choice([1, 2, 5]))) for _ in range(600)]
    words = sorted(set(strings[:200]), key=WordTable.order)
    table, ids = WordTable.build(words), {word: at for at, word in enumerate(words)}
    queries = [*strings, "", "abc", "a\0", "\ud800", words[-1] + "a", "a" * 10_000]
    for _ in range(2):  # The second time, it remembers what it found.
        assert table.find(queries).tolist() == [ids.get(query, -1) for query in queries]
    assert table.words(np.arange(len(words))) == words
    assert table.words(table.starting_with("é")) == [word for word in words if word[0] == "é"]


def test_a_word_may_hold_any_character():
    words = sorted(["a\nb", "a\0", "\xff", "日本", "😀"], key=WordTable.order)
    table = WordTable.build(words)
    assert table.words(table.find(words)) == words
