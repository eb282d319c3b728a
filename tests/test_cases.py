"""Small files with one right answer each, modelled on faults reported in other checkers."""

import json
from pathlib import Path

import pytest

import spellfix
from spellfix.formats import format_of
from spellfix.text.edits import Edit, apply

LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["id"])
def test_case(case):
    text = case["text"]
    wanted = [Edit(f["start"], f["start"] + len(f["word"]), f["fix"]) for f in case["flags"]]
    findings = spellfix.check(text, format=format_of(case["filename"], text))
    edits = [Edit(f.start, f.end, f.suggestions[0].text) for f in findings]
    assert (len(edits), apply(text, edits)) == (len(wanted), apply(text, wanted))
