from pathlib import Path

import pytest

from spellfix.english.meanings import meaning

LEXICONS = Path(__file__).parents[2] / "lexicons"


@pytest.mark.parametrize(
    ("word", "says"),
    [
        ("kitchen", "preparing meals"),
        ("KITCHENS", "(plural) a room"),
        ("mice", "(plural)"),
        ("hoped", "(past) wish"),
        ("hopped", "(past) jump"),
        ("worked", "(past)"),
        ("sites", "(plural)"),
        ("happier", "(more)"),
        ("realise", "aware"),
        ("café", "restaurant"),
        ("They’re", "they are"),
        ("in", "inside"),
        ("a lot", "many"),
        ("dog's", "belonging to dog"),
        ("London", "England"),
    ],
)
def test_a_word_in_any_form_has_a_meaning(word, says):
    assert says in meaning(word)


@pytest.mark.parametrize("word", ["recieve", "", "😀", "\ud800"])
def test_what_is_no_word_has_none(word):
    assert meaning(word) == ""


def test_the_shipped_file_holds_our_own_meanings_as_they_are_now():
    for line in (LEXICONS / "meanings.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            word, _, meanings = line.partition(": ")
            assert meanings.split("; ")[-1].split(". ")[-1] in meaning(word), word
