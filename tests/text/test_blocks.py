from random import Random

from spellfix.text.blocks import batches, blocks


def test_blocks_are_bounded_and_make_up_the_text():
    random = Random(0)
    for _ in range(300):
        text = "".join(random.choices(["word", " ", ". ", "\r\n", "\n\n"], k=random.randint(0, 60)))
        cut = list(blocks(text, 20))
        assert "".join(block for _, block in cut) == text
        assert all(0 < len(block) <= 20 and text.startswith(block, at) for at, block in cut)


def test_a_paragraph_that_fits_is_never_cut():
    paragraph = "One. Two\r\nthree.\r\n\r\n"
    assert [block for _, block in blocks(paragraph * 3, 33)] == [paragraph] * 3


def test_growing_blocks_taper_towards_the_end():
    sizes = [len(block) for _, block in blocks("word " * 200, 50, grow=True)]
    assert sizes == sorted(sizes, reverse=True)
    assert (sizes[0], sizes[-2], sum(sizes)) == (150, 50, 1000)


def test_batches_start_short_and_grow_and_with_a_total_end_short():
    texts = ["a" * 980] * 4000
    assert [len(run) for run in batches(texts, len)][:4] == [200, 400, 600, 600]
    sizes = [len(run) for run in batches(texts, len, total=4_000_000)]
    assert (sum(sizes), max(sizes), max(sizes[-3:])) == (4000, 600, 200)
