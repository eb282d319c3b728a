import pytest

import spellfix
from spellfix.candidates.batch import TokenBatch


def fixes(text):
    return [(finding.text, finding.suggestions[0].text) for finding in spellfix.check(text)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("They didnt' come to the party.", ("didnt'", "didn't")),
        ("It’s new, and I think that youre’ going to like it.", ("youre’", "you’re")),
        ("He said 'I know that they didnt' and left.", ("didnt", "didn't")),
        ("“That is not what we will recieve—”", ("recieve", "receive")),
        ("“We will r-recieve it on Monday.”", ("recieve", "receive")),
    ],
)
def test_an_error_beside_such_marks_is_found(text, wanted):
    assert fixes(text) == [wanted]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Choose [d]elete or s[k]ip.", "Choose X0 or X0."),
        ("List the director(ies).", "List the X0."),
        ("“To the hospit—”", "“To the X0—”"),
        ("“It is somewh… never mind.”", "“It is X0… never mind.”"),
        ("“Wh-what? P-p-please, I d-don’t.”", "“what? please, I don’t.”"),
        ("He said 'where we were' and left.", "He said 'where we were' and left."),
    ],
)
def test_a_word_in_pieces_is_read_whole_or_as_a_placeholder(resources, text, read):
    assert TokenBatch.of([text], resources.lexicon).tokens.text.strip() == read


@pytest.mark.parametrize(
    "text", ["请准备好recieve的文件。", "このrecieveを使う。", "새 recieve를 만듭니다."]
)
def test_a_word_that_touches_another_script_is_checked(text):
    assert [finding.text for finding in spellfix.check(text, min_confidence=0)] == ["recieve"]
