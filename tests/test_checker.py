import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from sentences import CORRECT, ERRORS, sides

import spellfix
from spellfix import Checker
from spellfix.text.blocks import blocks

# Which of the errors are found does not matter here.
PARAGRAPHS = [sides(example)[0] for _, example in ERRORS]
PARAGRAPHS += ['We recieve it, and he said "we recieve it".', *CORRECT]
DOCUMENT = "\n\n".join(PARAGRAPHS)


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
def test_typography_changes_no_finding(retype):
    def findings(text):
        return [(f.line, f.confidence, f.suggestions[:1]) for f in spellfix.check(text)]

    assert findings(retype(DOCUMENT)) == findings(DOCUMENT)


def test_findings_do_not_depend_on_where_blocks_are_cut(monkeypatch):
    whole = spellfix.check(DOCUMENT, min_confidence=0)
    monkeypatch.setattr("spellfix.scanning.BLOCK_SIZE", 100)
    monkeypatch.setattr("spellfix.scanning.blocks", partial(blocks, size=100))
    assert spellfix.check(DOCUMENT, min_confidence=0) == whole


def test_findings_do_not_depend_on_the_order_of_paragraphs():
    def unplaced(paragraphs):
        findings = spellfix.check("\n\n".join(paragraphs), min_confidence=0)
        return {replace(finding, line=0, start=0, end=0) for finding in findings}

    assert unplaced(DOCUMENT.split("\n\n")[::-1]) == unplaced(DOCUMENT.split("\n\n"))


def test_lowering_the_threshold_only_adds_findings_and_ends_with_every_unknown_word():
    usual, everything = (spellfix.check(DOCUMENT, min_confidence=p) for p in (0.6, 0))
    assert usual == [finding for finding in everything if finding.confidence >= 0.6]
    assert {"Raghunathan", "accueillir"} <= {finding.text for finding in everything}


def test_safe_correction_applies_just_the_autofixes():
    findings, expected = spellfix.check(DOCUMENT), DOCUMENT
    assert {finding.autofix for finding in findings} == {True, False}
    for f in reversed([finding for finding in findings if finding.autofix]):
        expected = expected[: f.start] + f.suggestions[0].text + expected[f.end :]
    assert spellfix.correct(DOCUMENT, safe=True) == expected


def test_extra_words_pass_and_become_candidates():
    checker = Checker(words=["recieve", "flumoxifier"])
    assert checker.check("We recieve it today.") == [] != spellfix.check("We recieve it today.")
    assert "flumoxifier" in [offer.text for offer in checker.suggest("flumoxifeir")]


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
