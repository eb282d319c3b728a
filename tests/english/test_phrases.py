import spellfix
from spellfix.english import phrases
from spellfix.text.tokens import tokenize


def test_every_listed_phrase_is_found_at_its_wrong_word_and_passes_once_mended():
    listed = [phrase for some in phrases.by_wrong_word().values() for phrase in some]
    assert len(listed) > 80
    for choices, place, intended in listed:
        words = [choice[-1] for choice in choices]
        tokens = tokenize(" ".join(words).replace(" 's", "'s"))
        keys = [tokens.forms[form] for form in tokens.form]
        assert intended in phrases.intended_at(keys, place + 1), words
        keys[place + 1] = intended
        assert not any(phrases.intended_at(keys, place + 1)), words


def test_a_wrong_word_in_a_phrase_is_reported_in_its_case_but_never_fixed_automatically():
    (finding,) = spellfix.check("They waited With Baited Breath for the news.")
    assert (finding.text, finding.suggestions[0].text, finding.autofix) == (
        "Baited",
        "Bated",
        False,
    )
    assert spellfix.suggest("baited", "They waited with", "breath.")[0].text == "bated"
    assert spellfix.check("They waited with baited breath.", min_confidence=0.999) == []


def test_a_phrase_does_not_cross_a_paragraph_break():
    found = spellfix.check("We fished with baited\n\nBreath came hard.")
    assert "bated" not in [offer.text for finding in found for offer in finding.suggestions[:1]]
