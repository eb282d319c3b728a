import pytest

import spellfix


def fixes(text):
    return [(finding.text, finding.suggestions[0].text) for finding in spellfix.check(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Choose whether to [d]elete, [o]verwrite or s[k]ip the file.",
        "She wrote that “[w]hatever happens, we stay.”",
        "List the director(ies) and the dependenc(ies) that you (un)installed.",
        "It matches [Ss]uccess at the start of a line.",
        "“I thought that you were going to the hospit—”",
        '"I thought that you were going to the hospit--" he began.',
        '"But it is absolu-" She stopped.',
        "“It is somewh… never mind.”",
        "“Wh-what do you want? P-p-please, I d-don’t kn-know.”",
        "He said 'that is where we were' and left.",
    ],
)
def test_correct_text_is_not_flagged(text):
    assert fixes(text) == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("They didnt' come to the party.", ("didnt'", "didn't")),
        ("It’s new, and I think that youre’ going to like it.", ("youre’", "you’re")),
        ("He said 'I know that they didnt' and left.", ("didnt", "didn't")),
        ("“That is not what we will recieve—”", ("recieve", "receive")),
        ("“We will r-recieve it on Monday.”", ("recieve", "receive")),
        ("请准备好presentaion的文件。", ("presentaion", "presentation")),
        ("このenviromentを使います。", ("enviroment", "environment")),
        ("새 enviroment를 만듭니다.", ("enviroment", "environment")),
    ],
)
def test_an_error_beside_such_marks_is_found(text, wanted):
    assert fixes(text) == [wanted]
