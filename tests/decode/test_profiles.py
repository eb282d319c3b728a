import pickle
import random
import unicodedata

import pytest

import spellfix
from spellfix import Checker, Kind
from spellfix.decode import line
from spellfix.editing.proofreader import Proofreader, Request

PROFILES = "prose", "query", "scan"
BROKEN = [
    "We recieve the goods tomorrow.",
    "Excuse me, whereisthelibrary?",
    "This is i m p o r t a n t to us.",
    "",
    "The govern- ment wi11 act ,and so will we.\n\nIt is definately the ri ght thing.",
]


@pytest.fixture(params=PROFILES)
def checker(request):
    return Checker(profile=request.param)


def test_a_text_gets_the_same_findings_alone_as_among_others(checker):
    assert list(checker.check_many(BROKEN)) == [checker.check(text) for text in BROKEN]


def test_findings_do_not_depend_on_how_the_text_is_cut_into_lines(checker, monkeypatch):
    text = "\n\n".join(BROKEN)
    whole = checker.check(text)
    monkeypatch.setattr(line, "LONGEST_LINE", 20)
    assert checker.check(text) == whole


def test_any_text_gives_ordered_findings_with_sound_probabilities(checker):
    pieces = [
        *"aeinst  .,-'’(\"1l|é\n\t\0漢\ud800",
        "the",
        "X0",
        "-\n",
        "\n\n",
        "`a`",
        "http://a.b",
    ]
    generator = random.Random(0)
    texts = ["".join(generator.choices(pieces, k=generator.randrange(30))) for _ in range(300)]
    for text, found in zip(texts, checker.check_many(texts, min_confidence=0), strict=True):
        edges = [at for finding in found for at in (finding.start, finding.end)]
        assert edges == sorted(edges)
        for finding in found:
            assert finding.text == text[finding.start : finding.end] != ""
            assert 0 <= finding.confidence <= 1
            assert sum(offer.probability for offer in finding.suggestions) <= 1.001


def test_the_editor_finds_what_a_fresh_check_does(checker):
    text = "\n\n".join(BROKEN)
    *_, report = Proofreader().check(Request(0, text, "text", checker, 0))
    assert len(report.marks) == len(checker.check(text)) > 3


def test_a_checker_keeps_its_profile_in_another_process(checker):
    assert pickle.loads(pickle.dumps(checker)).check(BROKEN[-1]) == checker.check(BROKEN[-1])


def test_explain_and_suggest_know_of_a_repair(checker):
    (explanation,) = checker.explain("whereisthelibrary")
    best = explanation.candidates[0]
    assert (best.text, best.origin) == ("where is the library", "lattice")
    assert best.channel < 0 < best.channel + best.language
    assert checker.suggest("whereisthelibrary")[0].text == best.text


def test_what_the_decoder_finds_is_never_fixed_automatically(checker):
    text = "We asked them whereisthelibrary and they told us the way."
    (finding,) = checker.check(text)
    assert (finding.kind, finding.autofix) == (Kind.JOIN, False)
    assert checker.correct(text, safe=True) == text


@pytest.mark.parametrize("profile", ["query", "scan"])
class TestAWholeDecoding:
    def test_not_even_a_listed_misspelling_is_automatic(self, profile):
        (finding,) = spellfix.check(BROKEN[0], profile=profile)
        assert (finding.suggestions[0].text, finding.autofix) == ("receive", False)

    def test_code_and_addresses_are_left_alone(self, profile):
        text = "we recieve `teh  c0de` at https://example.org/teh , or **recieve** notes.txt"
        corrected = spellfix.correct(text, format="markdown", profile=profile)
        assert corrected.replace(" ,", ",") == text.replace("recieve", "receive").replace(" ,", ",")

    def test_a_dialect_is_kept_to(self, profile):
        checker = Checker(profile=profile, dialect="gb")
        assert checker.correct("my favoritte color") == "my favourite colour"

    def test_typography_changes_nothing(self, profile):
        text = "the café isn’t open but we recieve the ﬁrst guests"
        for form in "NFC", "NFD":
            typed = unicodedata.normalize(form, text)
            assert spellfix.correct(typed, profile=profile) == typed.replace("recieve", "receive")

    def test_a_long_run_is_cut_into_passages_and_still_mended(self, profile, monkeypatch):
        monkeypatch.setattr(line, "LONGEST_PASSAGE", 330)
        sentence = "we went to the library in the morning and"
        corrected = spellfix.correct(sentence.replace(" ", "") * 40, profile=profile)
        assert corrected.count(sentence) >= 40 - 2 * 3  # Each of three cuts may spoil two.


def test_a_space_is_never_taken_from_a_line_break_or_a_column():
    for gap in "\n", "\r\n", "\t", "   ":
        text = f"It was the be{gap}ginning of the end."
        assert gap in spellfix.correct(text, profile="scan")


@pytest.mark.parametrize("end", ["\n", "\r\n", " \n  ", " "])
def test_a_scanned_word_is_joined_over_the_end_of_a_line(end):
    text = f"The govern-{end}ment is well-{end}known."
    assert spellfix.correct(text, profile="scan") == "The government is well-known."


def test_a_no_break_space_may_be_stray_too():
    assert spellfix.correct("The\xa0gov\xa0ernment\xa0.", profile="scan") == "The\xa0government."


def test_case_is_no_error_in_a_query_and_is_kept():
    assert spellfix.check("flights to london on monday", profile="query") == []
    corrected = spellfix.correct("Recieve or RECIEVE in londno", profile="query")
    assert corrected == "Receive or RECEIVE in london"


def test_an_unknown_profile_is_refused():
    with pytest.raises(ValueError, match="fax"):
        Checker(profile="fax")


def test_suggest_takes_a_count():
    many = spellfix.suggest("recieve", count=12)
    assert len(many) == 12
    assert spellfix.suggest("recieve") == many[:5]
    assert spellfix.suggest("recieve", "we", "it", count=1)[0].text == many[0].text == "receive"
    with pytest.raises(ValueError, match="count"):
        spellfix.suggest("recieve", count=-1)


@pytest.mark.parametrize("profile", ["query", "scan"])
def test_code_does_not_excuse_a_listed_misspelling(profile):
    text = "We did not recieve the parcel. Run `recieve` now."
    corrected = spellfix.correct(text, format="markdown", profile=profile)
    assert corrected == "We did not receive the parcel. Run `recieve` now."


@pytest.mark.parametrize(
    ("format", "gap"),
    [("asciidoc", "\n// A note.\n"), ("asciidoc", " +\n"), ("html", "<br>"), ("latex", "\n% A\n")],
)
def test_lines_are_not_joined_across_markup(format, gap):
    text = f"The govern-{gap}ment will meet."
    assert spellfix.check(text, format=format, profile="scan")
    assert spellfix.correct(text, format=format, profile="scan") == text


@pytest.mark.parametrize(("format", "margin"), [("markdown", "> "), ("asciidoc", ""), ("html", "")])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_lines_are_joined_across_a_margin(format, margin, line_end):
    text = f"{margin}The govern-{line_end}{margin}ment will meet."
    corrected = spellfix.correct(text, format=format, profile="scan")
    assert corrected == f"{margin}The government will meet."


def test_a_scan_allows_that_none_of_its_suggestions_was_printed():
    (finding,) = spellfix.check("We recieve the goods.", profile="scan")
    assert 0.5 < sum(offer.probability for offer in finding.suggestions) < 0.97
