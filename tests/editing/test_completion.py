import pytest

from spellfix import Checker
from spellfix.editing.completion import completion


@pytest.mark.parametrize(
    ("format", "text", "rest"),
    [
        ("text", "We need more inform", "ation"),
        ("text", "WE NEED MORE INFORM", "ATION"),
        ("python", "x = 1  # We need more inform", "ation"),
        ("text", "", ""),
        ("text", "What the fu", ""),
        ("text", "See https://example.org/inform", ""),
        ("python", "more = inform", ""),
        ("markdown", "```\nWe need more inform", ""),
    ],
)
def test_it_offers_a_word_only_in_prose_and_never_an_offensive_one(format, text, rest):
    assert completion(Checker(), format, text, len(text)) == rest
