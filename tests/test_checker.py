import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import spellfix
from spellfix import Checker, Kind
from spellfix.text.blocks import blocks

MENDED = [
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


DOCUMENT = "\n\n".join([sides(example)[0] for _, example in MENDED] + CORRECT)


@pytest.mark.parametrize(("kind", "example"), MENDED)
def test_each_error_gets_one_finding_of_its_kind_and_is_mended(kind, example):
    typed, intended = sides(example)
    assert [finding.kind for finding in spellfix.check(typed)] == [kind] * example.count("|")
    assert spellfix.correct(typed) == intended


@pytest.mark.parametrize("text", CORRECT)
def test_correct_text_is_left_alone(text):
    assert spellfix.check(text) == []


def test_errors_side_by_side_are_all_mended():
    assert spellfix.correct("Ths sentnce hs mny erors.") == "This sentence has many errors."


def test_a_garbled_word_is_flagged_without_a_suggestion():
    text = "I left the qzxkvwjhgpfd on the table."
    (finding,) = spellfix.check(text)
    assert (finding.text, finding.suggestions, finding.autofix) == ("qzxkvwjhgpfd", (), False)
    assert spellfix.correct(text, min_confidence=0) == text


def test_positions_count_code_points_and_every_kind_of_line_end():
    text = "🎉 One\r\ntwo\rthree\n\nThe cafe\u0301 will reci\u00adeve it."
    (finding,) = spellfix.check(text)
    assert (finding.line, finding.column, finding.text) == (5, 16, "reci\u00adeve")
    assert text[finding.start : finding.end] == finding.text


@pytest.mark.parametrize(
    "retype",
    [
        partial(unicodedata.normalize, "NFD"),
        lambda text: text.replace("\r", "").replace("\n", "\r\n"),
        lambda text: text.replace("\r", "").replace("\n", "\r"),
        lambda text: text.replace(" the ", "\xa0the "),
        lambda text: text.replace("fi", "ﬁ").replace("ter", "t\u00ader"),
    ],
)
def test_typography_changes_no_verdict(retype):
    def verdicts(text):
        return [(f.line, f.confidence, f.suggestions[0]) for f in spellfix.check(text)]

    assert verdicts(retype(DOCUMENT)) == verdicts(DOCUMENT)


def test_findings_do_not_depend_on_where_blocks_are_cut(monkeypatch):
    whole = spellfix.check(DOCUMENT, min_confidence=0)
    monkeypatch.setattr("spellfix.pipeline.BLOCK_SIZE", 100)
    monkeypatch.setattr("spellfix.pipeline.blocks", partial(blocks, size=100))
    assert spellfix.check(DOCUMENT, min_confidence=0) == whole


def test_findings_do_not_depend_on_the_order_of_paragraphs():
    def unplaced(paragraphs):
        findings = spellfix.check("\n\n".join(paragraphs), min_confidence=0)
        return {replace(finding, line=0, start=0, end=0) for finding in findings}

    assert unplaced(DOCUMENT.split("\n\n")[::-1]) == unplaced(DOCUMENT.split("\n\n"))


@pytest.mark.parametrize("typo", ["recieve", "kitchwn"])
def test_a_typo_pasted_many_times_is_found_every_time(typo):
    assert len(spellfix.check(f"We will {typo} it in the morning. " * 3000)) == 3000


def test_lowering_the_line_only_adds_findings_and_ends_with_every_unknown_word():
    usual, everything = (spellfix.check(DOCUMENT, min_confidence=p) for p in (0.6, 0))
    assert usual == [finding for finding in everything if finding.confidence >= 0.6]
    assert {"Raghunathan", "accueillir"} <= {finding.text for finding in everything}


def test_safe_correction_applies_just_the_autofixes():
    findings, expected = spellfix.check(DOCUMENT), DOCUMENT
    assert {finding.autofix for finding in findings} == {True, False}
    for f in reversed([finding for finding in findings if finding.autofix]):
        expected = expected[: f.start] + f.suggestions[0].text + expected[f.end :]
    assert spellfix.correct(DOCUMENT, safe=True) == expected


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


def test_a_documents_own_name_is_suggested_for_a_slip_of_it_but_never_unseen():
    story = "Zorblatt came home. We saw Zorblatt there. Then Zorblatt left, and Zorblatt was sad. "
    (finding,) = spellfix.check(story + "I met Zorbaltt today.")
    assert (finding.text, finding.suggestions[0].text) == ("Zorbaltt", "Zorblatt")
    assert not finding.autofix
    assert spellfix.check(story + "The Zorblatts met Zorblatt's friend.") == []


def test_lower_case_is_a_slip_once_and_a_style_when_kept_up():
    verbs = "saw took left had made found sold kept lost hid got read wrote sent paid held".split()
    starts = "Then", "Later", "So"
    diary = [f"{start} i {verb} the letter." for start in starts for verb in verbs]
    assert [finding.text for finding in spellfix.check(" ".join(diary[:2]))] == ["i", "i"]
    assert spellfix.check(" ".join(diary)) == []


def test_an_open_compound_is_a_slip_once_and_a_style_when_kept_up():
    verbs = "saw took left made found sold kept lost hid read wrote sent held".split()
    nouns = "house garden kitchen village cellar library barn office church shop".split()
    diary = "\n".join(f"She {verb} everything in the {noun}." for verb in verbs for noun in nouns)
    once = spellfix.check(diary.replace("everything", "every thing", 1))
    assert [finding.text for finding in once] == ["every thing"]
    assert spellfix.check(diary.replace("everything", "every thing")) == []


def test_an_extra_word_may_have_capitals_added():
    assert Checker(words=["ctest"]).check("We run ctest, and CTest reports on it.") == []


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        spellfix.check("text", min_confidence=50)
    with pytest.raises(TypeError, match="not one string"):
        Checker(words="word")


def test_threads_can_share_a_checker():
    texts, checker = DOCUMENT.split("\n\n") * 3, Checker()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(checker.check, texts)) == [spellfix.check(text) for text in texts]


def test_any_string_gives_ordered_findings_that_quote_it():
    random = Random(0)
    pieces = [
        *" \n\r-'’.\0\u0301\u00ad\ud800İßﬁǅ",
        " ",
        " ",
        "teh",
        "the",
        "'s",
        "i",
        "A",
        "x" * 40,
    ]
    for _ in range(400):
        text, end = "".join(random.choices(pieces, k=random.randint(0, 12))), 0
        for finding in spellfix.check(text, min_confidence=0):
            assert end <= finding.start < finding.end
            assert text[finding.start : finding.end] == finding.text
            assert sum(suggestion.probability for suggestion in finding.suggestions) <= 1.001
            end = finding.end


def test_a_huge_word_is_just_a_word():
    findings = spellfix.check(f"I recieve {'abc' * 4000} daily.", min_confidence=0.4)
    assert findings[0].text == "recieve"
    assert all(finding.suggestions == () for finding in findings[1:])
