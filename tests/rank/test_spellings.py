import pytest

from spellfix import Checker, Kind

SPELLINGS = {
    "Github": "GitHub",
    "e-mail": "email",
    "white list": "allowlist",
    "node": "Node.js",
    "recieve": "get",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is on Github's Github-hosted site.", ["GitHub", "GitHub"]),
        ("It is on GitHub, as GITHUB.", []),
        ("See https://Github.com/a, `Github` and @Github.", []),
        ("E-mail us, or send an e-mail.", ["Email", "email"]),
        ("Add it to the white\nlist today.", ["allowlist"]),
        ("It is white\n\nlist them all.", []),
        ("We run Node.js, which some call node.", ["Node.js"]),
        ("It is on Github. <!-- spellfix: ignore -->", []),
    ],
)
def test_a_wrong_spelling_is_found_as_a_whole_word_of_prose(text, expected):
    found = Checker(spellings=SPELLINGS).check(text, format="markdown")
    assert [f.suggestions[0].text for f in found if f.kind is Kind.PREFERRED] == expected


def test_it_replaces_any_other_finding_at_its_place_and_keeps_the_order():
    found = Checker(spellings=SPELLINGS).check("A seperate team will recieve it, definately.")
    assert [f.kind for f in found] == [Kind.NONWORD, Kind.PREFERRED, Kind.NONWORD]
