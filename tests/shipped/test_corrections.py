"""What the shipped models find, suggest and leave alone."""

import pytest
from sentences import CORRECT, ERRORS, sides

import spellfix
from spellfix import Checker
from spellfix.lexicon import Flag


@pytest.mark.parametrize(("kind", "example"), ERRORS)
def test_each_error_gets_one_finding_of_its_kind_and_is_corrected(kind, example):
    typed, intended = sides(example)
    assert [finding.kind for finding in spellfix.check(typed)] == [kind] * example.count("|")
    assert spellfix.correct(typed) == intended


@pytest.mark.parametrize("text", CORRECT)
def test_correct_text_is_left_alone(text):
    assert spellfix.check(text) == []


def test_errors_side_by_side_are_all_corrected():
    assert spellfix.correct("Ths sentnce hs mny erors.") == "This sentence has many errors."


def test_a_garbled_word_is_flagged_without_a_suggestion():
    text = "I left the qzxkvwjhgpfd on the table."
    (finding,) = spellfix.check(text)
    assert (finding.text, finding.suggestions, finding.autofix) == ("qzxkvwjhgpfd", (), False)
    assert spellfix.correct(text, min_confidence=0) == text


@pytest.mark.parametrize("typo", ["recieve", "kitchwn"])
def test_a_typo_pasted_many_times_is_found_every_time(typo):
    assert len(spellfix.check(f"We will {typo} it in the morning. " * 3000)) == 3000


def test_suggestions_follow_the_context():
    assert spellfix.suggest("peice", "a", "of cake")[0].text == "piece"
    assert spellfix.suggest("peice", "they lived in ", " and harmony")[0].text == "peace"
    assert spellfix.suggest("there", left="they left", right="coats")[0].text == "their"
    assert spellfix.suggest("Recieve")[0].text == "Receive"
    assert spellfix.suggest("freind's")[0].text == "friend's"
    assert spellfix.suggest("elephant") == spellfix.suggest("") == []


def test_extra_words_pass_and_become_suggestions():
    checker = Checker(words=["recieve", "Zorblatt", "flumoxifier"])
    assert checker.check("We recieve Zorblatt's flumoxifier today.") == []
    typed = "We asked zorblatt to start the flumoxifeir."
    assert checker.correct(typed) == "We asked Zorblatt to start the flumoxifier."
    assert spellfix.check("We recieve it today.") != []


def test_a_documents_own_name_is_suggested_for_a_typo_but_never_applied_automatically():
    story = "Zorblatt came home. We saw Zorblatt there. Then Zorblatt left, and Zorblatt was sad. "
    (finding,) = spellfix.check(story + "I met Zorbaltt today.")
    assert (finding.text, finding.suggestions[0].text) == ("Zorbaltt", "Zorblatt")
    assert not finding.autofix
    assert spellfix.check(story + "The Zorblatts met Zorblatt's friend.") == []


def test_lower_case_is_an_error_once_and_a_style_when_kept_up():
    verbs = "saw took left had made found sold kept lost hid got read wrote sent paid held".split()
    starts = "Then", "Later", "So"
    diary = [f"{start} i {verb} the letter." for start in starts for verb in verbs]
    assert [finding.text for finding in spellfix.check(" ".join(diary[:2]))] == ["i", "i"]
    assert spellfix.check(" ".join(diary)) == []


def test_an_open_compound_is_an_error_once_and_a_style_when_kept_up():
    verbs = "saw took left made found sold kept lost hid read wrote sent held".split()
    nouns = "house garden kitchen village cellar library barn office church shop".split()
    diary = "\n".join(f"She {verb} everything in the {noun}." for verb in verbs for noun in nouns)
    once = spellfix.check(diary.replace("everything", "every thing", 1))
    assert [finding.text for finding in once] == ["every thing"]
    assert spellfix.check(diary.replace("everything", "every thing")) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "The two systems were built with interopability in mind.",
        "She carried the heavy baskte up the narrow stairs.",
        "The committee will reconsdier the plan in the spring.",
        "It is also also possible to ask for a refund.",
    ],
)
def test_a_long_clean_document_excuses_no_plain_typo(resources, sentence):
    lexicon = resources.lexicon
    words = lexicon.keys(lexicon.having(Flag.LOWER)[5000:35_000])
    text = "".join(f"We use the word {word} here.\n\n" for word in words) + sentence
    assert any(finding.start >= len(text) - len(sentence) for finding in spellfix.check(text))


@pytest.mark.parametrize(
    "text",
    [
        "The method is not wrong per se, but it is slow.",
        "The stain shows the cytoarchitecture of the cortex.",
    ],
)
def test_a_phrase_that_holds_a_listed_misspelling_and_an_unseen_term_of_science_pass(text):
    assert spellfix.check(text) == []


def test_code_excuses_a_listed_misspelling_only_if_it_is_no_plain_typo():
    prose = "Pass it as an inout parameter, and you recieve the result."
    assert [f.text for f in spellfix.check(prose, format="markdown")] == ["inout", "recieve"]
    with_code = prose + "\n\n    func f(x: inout Int) { recieve(x) }\n"
    assert [f.text for f in spellfix.check(with_code, format="markdown")] == ["recieve"]


def test_a_run_together_word_in_a_list_does_not_join_two_words():
    assert spellfix.Checker(words=["taskfile"]).check("Open the task file again.") == []


def test_a_word_that_is_drawn_out_is_not_fixed_automatically():
    text = "It was soooo good to see you again."
    assert spellfix.correct(text, safe=True) == text


def test_a_name_from_code_is_not_offered_in_prose():
    (finding,) = spellfix.check("This fixes a sideefect of the last change.", min_confidence=0.1)
    assert "sideEffect" not in [offer.text for offer in finding.suggestions]
