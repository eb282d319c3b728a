from itertools import combinations, pairwise
from random import Random

from spellfix.text.edits import Edit, apply
from spellfix.text.mapped import MappedText, Piece, paragraph_break


def random_pieces(text, random):
    """Pieces of a text, and the slow way back: the span that each of their characters came from."""
    cuts = sorted({0, len(text), *random.choices(range(len(text) + 1), k=5)})
    pieces, origins = [], []
    for start, end in pairwise(cuts):
        reading = random.choice([None, None, "", "x", "xy"])
        pieces.append(Piece(start, end, reading))
        literal = [(at, at + 1) for at in range(start, end)]
        origins += literal if reading is None else [(start, end)] * len(reading)
    return pieces, origins


def test_spans_map_back_as_if_each_character_remembered_its_source():
    random = Random(0)
    for _ in range(300):
        pieces, origins = random_pieces("abcdefghij", random)
        mapped = MappedText("abcdefghij", pieces)
        assert len(mapped.text) == len(origins)
        for start, end in combinations(range(len(origins) + 1), 2):
            assert mapped.source_span(start, end) == (origins[start][0], origins[end - 1][1])


def test_a_text_mapped_twice_reads_the_same_from_the_source():
    random = Random(0)
    for _ in range(1000):
        outer = MappedText("abcdefghij", random_pieces("abcdefghij", random)[0])
        inner, _ = random_pieces(outer.text, random)
        flat = list(outer.through(inner))
        assert MappedText("abcdefghij", flat).text == MappedText(outer.text, inner).text
        edges = [edge for piece in flat for edge in piece[:2]]
        assert edges == sorted(edges)


def test_edits_apply_across_chunks():
    text = "a" * 3_000_000
    assert apply(text, [Edit(1, 2, "bb"), Edit(2_999_999, 3_000_000, "")]) == "abb" + text[3:]


def test_a_break_before_all_the_text_stands_where_the_first_piece_starts():
    mapped = MappedText("abcdef", [Piece(3, 6)])
    assert list(mapped.through([paragraph_break(0)])) == [paragraph_break(3)]
