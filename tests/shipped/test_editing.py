"""What the shipped models offer in an editor."""

import pytest

from spellfix import Checker
from spellfix.editing.completion import completion
from spellfix.editing.proofreader import Proofreader, Request


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Thank you very ", "much"),
        ("He is the president of the United ", ""),
        ("He is the president of the United S", "tates"),
        ("I saw a ", ""),
        ("It is late. ", ""),
    ],
)
def test_only_a_likely_word_is_offered_as_a_completion(text, rest):
    assert completion(Checker(), "text", text, len(text)) == rest


def test_a_new_term_changes_the_suggestions_in_a_far_block(monkeypatch):
    monkeypatch.setattr("spellfix.editing.proofreader.SCREENFUL", 400)
    checker, proofreader = Checker(), Proofreader()
    text = "We met at the zorblatt today.\n\n" + "All is well in the garden.\n\n" * 100
    for verb in "saw", "like", "left", "paid", "hid", "sold", "found", "built":
        text += f"They {verb} zorblat {verb[::-1]}.\n\n"
        *_, report = proofreader.check(Request(0, text, "text", checker, len(text)))
        findings = [mark.note.finding for mark in report.marks]
        assert findings == checker.check(text)
    assert "zorblat" in [offer.text for offer in findings[0].suggestions]
