import numpy as np

from spellfix import memo
from spellfix.arrays import lengths


def test_each_string_is_worked_out_once_until_too_many_are_held(monkeypatch):
    asked = []
    length_of = memo.memoized(lambda keys: asked.append(keys) or lengths(keys), np.int64)
    assert length_of(["a", "", "bcd"]).tolist() == [1, 0, 3]
    assert length_of(["bcd", "ef"]).tolist() == [3, 2]
    monkeypatch.setattr(memo, "_MOST_BYTES", 100)
    assert length_of(["a"]).tolist() == [1]
    assert asked == [["a", "", "bcd"], ["ef"], ["a"]]
