"""What the shipped models find, suggest and leave alone."""

import pytest

import spellfix
from spellfix import Checker, Kind
from spellfix.lexicon import Flag

ERRORS = [
    (Kind.NONWORD, "They wanted a [peice|piece] of cake."),
    (Kind.NONWORD, "It was a difficult [sichuashun|situation] for us."),
    (Kind.NONWORD, "We took the train to [londn|London] last week."),
    (Kind.NONWORD, "[Recieve|Receive] the parcel at the door."),
    (Kind.NONWORD, "THIS IS VERY [IMPORTNAT|IMPORTANT] TO US."),
    (Kind.NONWORD, "She is a well-[knwon|known] writer."),
    (Kind.NONWORD, "That is my [freind|friend]'s car."),
    (Kind.NONWORD, "It [dosen’t|doesn’t] matter."),
    (Kind.REALWORD, "The children left [there|their] coats on the bus."),
    (Kind.REALWORD, "The children left\n[there|their]\r\ncoats on the bus."),
    (Kind.REALWORD, "We got a letter [form|from] the bank."),
    (Kind.REALWORD, "[their|they're] going to [loose|lose] it"),
    (Kind.APOSTROPHE, "The company has changed [it's|its] name twice."),
    (Kind.APOSTROPHE, "It’s late and I [dont|don’t] want to go."),
    (Kind.APOSTROPHE, "We stayed at my [sisters|sister's] house."),
    (Kind.SPLIT, "We left early [be cause|because] of the rain."),
    (Kind.SPLIT, "It is on [th eother|the other] side."),
    (Kind.JOIN, "I have [alot|a lot] of work to do."),
    (Kind.DOUBLED, "Put the keys on [the the|the] table."),
    (Kind.DOUBLED, "We will be back in time [to\nto|to] make dinner."),
    (Kind.CASE, "I will see you on [monday|Monday] morning."),
    (Kind.CASE, "Yesterday [i|I] went to the shop."),
    (Kind.CASE, "[THe|The] shop was closed."),
]
CORRECT = [
    "The colour of the harbor was gray, and my favourite neighbor realised it.",
    "She had had a cold, and he said that that road was closed.",
    "If it gets any colder, then ice will form on the pond.",
    "The report was written by Oluwaseun Adeyemi and Priya Raghunathan.",
    "Both APIs return URLs for the PDFs, and the NVMe SSDs are fast.",
    "The kubelet reconciles the subtrees idempotently, using a deserializer.",
    "Write to ans.teh@example.org or see https://example.net/ist/adress?x=nd now.",
    "It reads /usr/lib/ser/nd.conf at commit 7fba41c, at 20Mbps for 40min.",
    "Nous sommes très heureux de vous accueillir dans notre maison.",
    "Wir haben gestern einen langen Spaziergang durch den Wald gemacht.",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.",
    "Our co-founder wrote two add-ons for the semi-automatic version.",
    "They asked for more infor-\nmation about the well-\nknown build\u00ading.",
    "He's leavin' now, and they were fightin’ about it. STOP WORRYIN'!",
    "'Come in', she said. 'The ice is too thin'.",
    "'The castle was a ruin' she said.",
    "It was naïve to leave her résumé at the café.",
    "",
    " \n\n\t",
]


def sides(example):
    """The typed and the intended text of "a [typed|intended] example"."""
    pieces = [piece.split("|") for piece in example.replace("]", "[").split("[")]
    return "".join(piece[0] for piece in pieces), "".join(piece[-1] for piece in pieces)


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
