"""Small files with one right answer each, modelled on faults reported in other checkers.

A case gives either every finding that is expected (`flags`), or the text after `fix` (`fixed`).
"""

import json
from pathlib import Path

import pytest

import spellfix
from spellfix.formats import UNKNOWN, format_of
from spellfix.text.edits import Edit, apply

CASES = [
    json.loads(line)
    for name in ("cases.jsonl", "harm.jsonl", "documents.jsonl")
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()
]


def cases_with(answer):
    cases = [case for case in CASES if answer in case]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["id"])


@cases_with("flags")
def test_just_the_expected_errors_are_found(case):
    text = case["text"]
    wanted = [Edit(f["start"], f["start"] + len(f["word"]), f["fix"]) for f in case["flags"]]
    findings = spellfix.check(text, format=format_of(case["filename"], text) or UNKNOWN)
    edits = [Edit(f.start, f.end, f.suggestions[0].text) for f in findings]
    assert (len(edits), apply(text, edits)) == (len(wanted), apply(text, wanted))


@cases_with("fixed")
def test_fix_gives_the_expected_text(case, run, write, tmp_path):
    write({case["filename"]: case["text"]})
    assert run("fix", case["filename"]).returncode in (0, 1)
    assert (tmp_path / case["filename"]).read_bytes().decode() == case["fixed"]
