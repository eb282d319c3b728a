import spellfix
from spellfix import Checker, Kind

US = "The traveler realized that the gray color of the center was her favorite."
GB = "The traveller realized that the grey colour of the centre was her favourite."


def test_each_dialect_respells_the_other_and_both_pass_by_default():
    assert Checker(dialect="us").correct(GB.replace("ized", "ised"), safe=True) == US
    assert Checker(dialect="gb").correct(US, safe=True) == GB
    findings = spellfix.check(f"{US} {GB}", min_confidence=0)
    assert Kind.DIALECT not in [finding.kind for finding in findings]


CA = "The traveller realized that the grey colour of the tire was her favourite."
AU = "The traveller realised that the grey colour of the tire was her favourite."


def test_canadian_and_australian_each_take_spellings_from_both_sides():
    us = "The traveler realized that the gray color of the tire was her favorite."
    assert Checker(dialect="ca").correct(us, safe=True) == CA
    assert Checker(dialect="ca").correct(AU.replace("tire", "tyre"), safe=True) == CA
    assert Checker(dialect="au").correct(us, safe=True) == AU
    assert Checker(dialect="gb").correct(CA, safe=True) == CA


def test_names_and_words_that_both_dialects_have_are_left():
    text = "They check the program at Pearl Harbor, and the prized meter there."
    findings = Checker(dialect="gb").check(text, min_confidence=0)
    assert Kind.DIALECT not in [finding.kind for finding in findings]


def test_check_suggest_and_explain_agree_on_a_dialect():
    checker, text = Checker(dialect="us"), "We like the colour of it."
    (finding,) = checker.check(text)
    (explanation,) = [each for each in checker.explain(text) if each.text == "colour"]
    assert finding.suggestions[0].text == explanation.candidates[0].text == "color"
    assert checker.suggest("colour", "We like the", "of it.") == list(finding.suggestions)
