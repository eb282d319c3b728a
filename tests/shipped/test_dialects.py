"""How the shipped models treat US and British spellings."""

import pytest

import spellfix

US = "The traveler realized that the gray color of the center was her favorite."
GB = "The traveller realized that the grey colour of the centre was her favourite."


@pytest.mark.parametrize(("document", "word"), [(US, "neighborhood"), (GB, "neighbourhood")])
@pytest.mark.parametrize("typo", ["neighborhod", "neighbourhod"])
def test_suggestions_follow_the_document(document, word, typo):
    (finding,) = spellfix.check(f"{document}\n\nIt is a quiet {typo} to live in.")
    assert finding.suggestions[0].text == word
    assert finding.suggestions[0].probability > 0.9


def test_correct_text_in_either_dialect_is_left_alone():
    text = "They check the program at Pearl Harbor, and the prized meter there."
    assert spellfix.check(f"{US} {GB}") == spellfix.Checker(dialect="gb").check(text) == []


def test_a_term_that_the_lists_have_only_with_ize_has_both_spellings():
    british, american = (f"The parser failed during tokeni{letter}ation." for letter in "sz")
    assert spellfix.check(british) == spellfix.Checker(dialect="gb").check(british) == []
    assert spellfix.Checker(dialect="us").correct(british) == american
