import tracemalloc

import spellfix


def peak(text):
    tracemalloc.start()
    spellfix.check(text)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def test_a_doubt_at_every_word_takes_modest_memory():
    assert peak("a " * 40_000) < 200e6
