import pytest

from spellfix import Checker
from spellfix.editing.completion import completion


@pytest.mark.parametrize(
    ("format", "text", "rest"),
    [
        ("text", "Thank you very ", "much"),
        ("text", "He is the president of the United ", ""),
        ("text", "He is the president of the United S", "tates"),
        ("text", "We need more inform", "ation"),
        ("text", "WE NEED MORE INFORM", "ATION"),
        ("python", "x = 1  # We need more inform", "ation"),
        ("text", "I saw a ", ""),
        ("text", "It is late. ", ""),
        ("text", "", ""),
        ("text", "What the fu", ""),
        ("text", "See https://example.org/inform", ""),
        ("python", "more = inform", ""),
        ("markdown", "```\nWe need more inform", ""),
    ],
)
def test_it_offers_only_what_is_likely_and_only_in_prose(format, text, rest):
    assert completion(Checker(), format, text, len(text)) == rest
