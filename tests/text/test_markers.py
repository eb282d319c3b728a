import json

import pytest

import spellfix

TYPOS = "recieve", "seperate", "definately"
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
        ("<!--spellfix: off-->", "<!--spellfix:on-->", [1, 3]),
        ("<!--cspell:disable-line-->", "<!-- spell::  disable-next -->", [2]),
        ("<!-- spellchecker:\tdisable -->", "<!-- SpellChecker: enable -->", [1, 3]),
        ("", "<!-- cspell:ignore-words Node.js a/b; recieve -->", [2, 3]),
        ("", "<!-- cspell:word x --> <!-- LocalWords:  y definately -->", [1, 2]),
        ("<!-- cspell:ignoreRegExp /a \\w+ BOX/gi -->", "", [1, 3]),
        ("<!-- cspell:ignoreRegExp rec[a-z]+ -->", "", [2, 3]),
        ("<!-- cspell:ignoreRegExp /(.*)*!/ -->", "<!-- cspell:ignoreRegExp /(/ -->", [1, 2, 3]),
        ("<!-- cspell:locale en-GB,fr -->", "<!-- cspell:flagWords teh -->", [1, 2, 3]),
        ("<!-- cspell:locale fr, de-CH -->", "", []),
        ("It was a spell: ignore it.", "It was a spell: disable it.", [1, 2, 3]),
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_markers_mute_what_they_name(format, first, second, lines):
    findings = spellfix.check(LINES.format(first, second), format=format)
    assert [finding.line for finding in findings if finding.text in TYPOS] == lines


def test_cspells_next_line_may_come_after_a_blank_one():
    text = "<!-- cspell:disable-next-line -->\n\nWe recieve it.\n\nIt is a seperate box.\n"
    assert [finding.text for finding in spellfix.check(text, format="markdown")] == ["seperate"]


@pytest.mark.parametrize("indent", [None, 1])
def test_only_a_notebooks_cells_hold_markers(indent):
    output = {"output_type": "stream", "text": ["# spellfix: off\n"]}
    cells = [
        {"cell_type": "code", "source": ["# cspell:ignore seperate\n"], "outputs": [output]},
        {"cell_type": "markdown", "source": ["We recieve a seperate box."]},
    ]
    text = json.dumps({"cells": cells}, indent=indent)
    assert [finding.text for finding in spellfix.check(text, format="notebook")] == ["recieve"]
