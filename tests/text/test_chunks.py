from random import Random

from spellfix.text.chunks import chunks_of


def test_the_chunks_are_those_that_split_gives():
    random = Random(0)
    pieces = ["a", "b", " ", " ", "\0", "é", "\ud800", "🎉", "seventy", "a" * 16]
    for _ in range(500):
        text = "".join(random.choices(pieces, k=random.choice([0, 3, 30, 300])))
        chunks, index = chunks_of(text)
        assert [chunks[each] for each in index] == text.split(" ")


def test_a_chunk_that_recurs_is_listed_once():
    assert chunks_of("again " * 99 + "again")[0] == ["again"]
