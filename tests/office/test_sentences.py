import pytest

from spellfix.office.sentences import REACH, sentence_around


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("One. ", "It is a WORD.", " Three."),
        ("“Is it?” ", "“It is a WORD!”", " Three."),
        (" ", "Dr. Lee and J. Smith, e.g. Sam, saw approx. ten WORD at 3.5 p.m. today", " "),
        ("long " * REACH, "long " * (REACH // 5 - 1) + "WORD", ""),
    ],
)
def test_the_sentence_around_a_word_is_found(before, sentence, after):
    text = before + sentence + after
    at = text.index("WORD")
    start, end = sentence_around(text, at, at + 4, (0, len(text)))
    assert text[start:end] == sentence
