"""What a pretrained masked model adds to the shipped models."""

import json

import pytest

from spellfix import Checker
from spellfix.editing.proofreader import Proofreader, Request

pytest.importorskip("torch", reason="needs the neural extra")

TYPED = b"The sailors raised the sale and steered the ship out of the harbour."


def test_a_pretrained_model_is_sure_where_the_default_is_not(run, found, pretrained):
    sure = "-", "--min-confidence", "0.8"
    done = run("check", *sure, "--deep-model", pretrained, "--format", "jsonl", stdin=TYPED)
    deep = {
        f["text"]: (f["suggestions"][0]["text"], f["autofix"])
        for f in map(json.loads, done.stdout.splitlines())
    }
    assert (done.stderr, deep) == ("", {"sale": ("sail", False)})
    assert not found(*sure, stdin=TYPED)


def test_in_an_editor_the_deep_result_is_surer_than_the_quick_one(pretrained):
    text, checker = (
        "The chef cut the stake with a knife and served it with fries.",
        Checker(deep=pretrained, min_confidence=0),
    )
    quick, *_, deep = filter(None, Proofreader().check(Request(0, text, "text", checker, 0)))
    (first,), (second,) = ([mark.note.finding for mark in r.marks] for r in (quick, deep))
    assert first.text == second.text == "stake"
    assert second.confidence > first.confidence + 0.1
