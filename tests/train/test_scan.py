import shutil

import pytest

from spellfix import store
from spellfix.channel import NEVER, Channel
from spellfix.decode.spacing import LOWER, MARKS

pytest.importorskip("lightgbm", reason="needs the train extra")

from spellfix.train.scan import misread_words, scan_model

PRINTED = "The king kept (the keys), and walked back to the bank."
READ = "The lcing lcept (the lceys), and walked baclc to the banlc."


def test_misread_words_are_paired_without_their_marks():
    assert [*misread_words(READ, PRINTED)][2:4] == [("lceys", "keys"), ("baclc", "back")]


def test_a_confusion_and_the_spacing_of_marks_are_learned():
    arrays = scan_model([(READ, PRINTED)], [PRINTED] * 50)
    learned, unseen = Channel(store.part(arrays, "channel")).steps(["lcey", "qey"], ["key", "key"])
    assert learned < unseen == NEVER
    assert "lc k" in store.unpack(arrays["lookalikes"])
    spaces, bracket = arrays["spaces"], MARKS.index("(")
    assert spaces[LOWER, LOWER, bracket] > 0.9 > 0.1 > spaces[LOWER, LOWER, MARKS.index(")")]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_tesseract_reads_a_poor_image_the_same_way_each_time():
    from PIL import ImageFont

    from spellfix.train.ocr import FONTS, pages, read_back

    try:
        ImageFont.truetype(FONTS[2])
    except OSError:
        pytest.skip("the Liberation fonts are not installed")
    (page,) = pages([PRINTED] * 3)
    assert "the" in (read := read_back(page, seed=2))
    assert read_back(page, seed=2) == read
