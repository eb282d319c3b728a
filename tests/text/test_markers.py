import pytest

import spellfix

LINES = "We recieve it. {}\nIt is a seperate box. {}\nIt is definately late.\n"


@pytest.mark.parametrize(
    ("first", "second", "lines"),
    [
        ("", "", [1, 2, 3]),
        ("<!-- spellfix: ignore -->", "", [2, 3]),
        ("<!-- spellfix: ignore-next-line -->", "", [1, 3]),
        ("<!-- spellfix: off -->", "<!-- spellfix: on -->", [1, 3]),
        ("<!-- spellfix: off -->", "<!-- spellfix: ignore -->", [1]),
        ("<!-- spellfix: on -->", "", [1, 2, 3]),
        ("Write `spellfix: off` here.", "", [1, 2, 3]),
        ("Write spellfix: off somewhere.", 'Or "spellfix: off".', [1, 2, 3]),
        ("<!-- codespell:ignore -->", "", [2, 3]),
        ("<!-- codespell:ignore teh,recieve -->", "<!-- codespell:ignore teh -->", [2, 3]),
        ("<!-- codespell:ignore-begin -->", "<!-- codespell:ignore-end -->", [1, 3]),
        ("<!-- cSpell:disable-line -->", "<!-- cspell:disable-next-line -->", [2]),
        ("<!-- spell-checker: disable -->", "<!-- spell-checker: enable -->", [1, 3]),
        ("", "<!-- cspell:ignore Recieve, definately -->", [2]),
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_markers_mute_what_they_name(format, first, second, lines):
    findings = spellfix.check(LINES.format(first, second), format=format)
    assert [finding.line for finding in findings] == lines
