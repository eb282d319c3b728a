from random import Random

import pytest

from spellfix.text.tokens import tokenize


def forms(text):
    tokens = tokenize(text)
    return " ".join(tokens.forms[form] for form in tokens.form[1:-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It’s Jo’s, isn't it?", "It's Jo 's , isn't it ?"),
        ("“Well-known” and/or new...", '" Well - known " and / or new …'),
        ("one\ntwo\r\nthree\r\n \r\nfour\r\rfive", "one two three <s> four <s> five"),
        ("See https://a.org/b_(c)?d=e, then.", "See <code> , then ."),
        ("me@host.org ~/.cfg/x C:\\Dir\\x a/b/c my-file.txt", "<code> <code> <code> <code> <code>"),
        ("--dry-run -v call() snake_case `a b`", "<code> <code> <code> <code> <code>"),
        ("e31ba7de-dead-4ba9-face-0ded41fe77ba x86", "<code> <code>"),
        ("10km 1,000.50 $5 2nd", "<num> <num> <num> <num>"),
        ("e.g. the U.S. café", "e.g . the U.S . café"),
        ("a `b\nc a `d e` `b\nc", "a ' b c a <code> ' b c"),
        ("a\n b a\n \nb \nb", "a b a <s> b b"),
        ("yes--no", "yes — no"),
        ("done🎉 привет", "done 🎉 <code>"),
    ],
)
def test_each_token_gets_the_form_that_the_models_see(text, expected):
    assert forms(text) == expected


def test_tokens_cover_everything_but_space_in_order():
    random = Random(0)
    pieces = [*"ab1 .-/'’`\n\r\\@_é\u0301\0", "http://", "'s", "  "]
    for _ in range(2000):
        text = "".join(random.choices(pieces, k=random.randint(0, 14)))
        tokens = tokenize(text)
        assert (tokens.end[:-1] <= tokens.start[1:]).all()
        covered = "".join(text[a:b] for a, b in zip(tokens.start, tokens.end, strict=True))
        assert "".join(covered.split()) == "".join(text.split())
