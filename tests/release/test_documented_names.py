"""A program that follows the manual of version 0.1 must keep working. Only add to this file."""

import json
import pickle
import re
from pathlib import Path

import pytest

import spellfix
from spellfix import Checker, lm
from spellfix.learning import learn

STORED = Path(__file__).with_name("0.1")
LINES = ["the cat sat", "the cat ran", "the dog sat"]
TYPED, MEANT = "We did not recieve it.", "We did not receive it."
FIELDS = "path line column start end text kind confidence autofix suggestions".split()

FILES = "--as --exclude --force-exclude --since --verbose -v"
MODELS = "--lm --mix --mix-with"
CHECKING = f"{MODELS} --deep --deep-model --no-deep --dialect --min-confidence --word-list"
OPTIONS = {
    "check": f"{FILES} {CHECKING} --jobs -j --no-cache --format",
    "fix": f"{FILES} {CHECKING} --jobs -j --no-cache --diff",
    "edit": f"{FILES} {CHECKING} --jobs -j --no-cache",
    "lsp": f"{CHECKING} --stdio",
    "explain": "",
    "learn": f"{FILES} --forget --personal",
    "words add": "--personal",
    "words remove": "--personal",
    "words list": "--personal",
    "lm train": "-o --order --smoothing --prune --vocabulary --memory --pretokenized --delta "
    "--alpha --lambdas --held-out --discounts --arch --direct --embedding --hidden --epochs "
    "--seconds --patience --seed --learning-rate --weight-decay --dropout",
    "lm perplexity": f"{MODELS} --pretokenized --format",
    "lm predict": f"{MODELS} --pretokenized --format -n",
    "lm generate": f"{MODELS} --pretokenized --temperature --seed --greedy --length",
    "lm info": "--lm --pretokenized --format",
    "lm compare": "--order --vocabulary --pretokenized --format",
    "lm neighbours": "--lm -n",
    "lm export": "--lm -o",
}


@pytest.mark.parametrize("name", OPTIONS)
def test_each_command_keeps_its_options(run, name):
    done = run(*name.split(), "--help")
    assert done.returncode == 0
    assert set(OPTIONS[name].split()) <= set(re.findall(r"-[-\w]+", done.stdout))


def test_the_output_for_programs_keeps_its_fields(run):
    jsonl, github, sarif = (
        run("check", "-", "--format", name, stdin=TYPED.encode())
        for name in ("jsonl", "github", "sarif")
    )
    record = json.loads(jsonl.stdout)
    assert [record[name] for name in FIELDS[:7]] == ["-", 1, 12, 11, 18, "recieve", "nonword"]
    assert (record["autofix"], record["confidence"] > 0.5, jsonl.returncode) == (True, True, 1)
    assert record["suggestions"][0].keys() >= {"text", "probability"}
    assert (github.stdout[:2], json.loads(sarif.stdout)["version"]) == ("::", "2.1.0")


@pytest.mark.parametrize("is_module", [True, False], ids=["spellfix", "Checker"])
def test_check_correct_and_suggest(is_module):
    api = spellfix if is_module else Checker()
    (finding,) = api.check(TYPED, min_confidence=0.5, format="text")
    assert isinstance(finding, spellfix.Finding)
    assert [getattr(finding, name) for name in FIELDS[1:7]] == [1, 12, 11, 18, "recieve", "nonword"]
    assert (finding.path, finding.autofix, finding.confidence > 0.5) == (None, True, True)
    assert api.correct(TYPED, min_confidence=None, safe=True, format="markdown") == MEANT
    best = api.suggest("recieve", left="we did not", right="it")[0]
    assert isinstance(best, spellfix.Suggestion)
    assert (best.text, best.probability > 0.5) == ("receive", True)


def test_the_kinds_and_the_formats():
    kinds = "nonword realword apostrophe split join doubled case dialect"
    assert set(kinds.split()) <= set(spellfix.Kind)
    for name in "text", "markdown", "mdx", "rst", "html", "latex", "commit":
        assert [finding.text for finding in spellfix.check(TYPED, format=name)] == ["recieve"]
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": TYPED}]})
    sources = {
        "notebook": notebook,
        "python": f"# {TYPED}",
        "c": f"// {TYPED}",
        "go": f"// {TYPED}",
    }
    for name, source in sources.items():
        assert [finding.text for finding in spellfix.check(source, format=name)] == ["recieve"]


def test_a_checker_takes_every_argument_and_can_be_pickled():
    checker = Checker(
        words=["Zorblatt"],
        dialect="gb",
        min_confidence=0.4,
        lm=None,
        deep=False,
        download=False,
        field=None,
        model=Path(spellfix.__file__).with_name("data"),
    )
    copy = pickle.loads(pickle.dumps(checker))
    assert copy.correct("We asked zorblatt for help.") == "We asked Zorblatt for help."
    assert [finding.text for finding in copy.stream("The color is red.")] == ["color"]
    assert list(copy.check_many(iter([TYPED, MEANT]))) == [checker.check(TYPED), []]
    assert list(copy.correct_many([TYPED], safe=True)) == [MEANT]
    with pytest.raises(TypeError):
        list(copy.check_many([None]))


def test_explanations_keep_their_columns():
    (explanation,) = (each for each in Checker().explain(TYPED) if each.text == "recieve")
    best = explanation.candidates[0]
    assert (type(explanation), type(best)) == (spellfix.Explanation, spellfix.Reason)
    assert (explanation.start, explanation.end, best.text) == (11, 18, "receive")
    assert isinstance(best.origin, str)
    assert best.channel <= 0 < best.language
    assert min(best.probability, explanation.confidence) > 0.5


def test_the_errors(tmp_path):
    with pytest.raises(spellfix.ModelError) as missing:
        Checker(model=tmp_path)
    with pytest.raises(spellfix.FormatError) as unknown:
        spellfix.check(TYPED, format="no-such-format")
    assert all(isinstance(each.value, spellfix.SpellfixError) for each in (missing, unknown))


def test_a_field_is_learned_saved_and_used(tmp_path):
    field = learn((path.read_text("utf-8"), "markdown") for path in STORED.glob("text.txt"))
    field.save(tmp_path / "docs.field")
    for given in field, str(tmp_path / "docs.field"):
        assert Checker(field=given).check("Open the flimbrel.", min_confidence=0) == []


def test_the_toolkit(tmp_path):
    model = lm.train(LINES, order=2, smoothing=lm.Laplace(delta=0.5))
    assert round(lm.probability(model, "cat", "the"), 3) == 0.357
    assert lm.predict(model, "the")[0][0] == "cat"
    assert lm.generate(model, "the dog", temperature=0) == "the dog sat"
    counted = lm.Counted(LINES, order=3)
    assert round(lm.evaluate(counted.model("mle", order=2), "the dog sat").perplexity, 3) == 1.316
    assert lm.coverage(model, "the dog ran") == [(4, 4), (3, 4)]
    for name in "mle", "laplace", "backoff", "interpolated", "katz", "kneser-ney":
        assert lm.predict(counted.model(name, prune=[0, 1]), "the")[0][0] == "cat"
    lm.save(model, tmp_path / "a.lm")
    lm.export(model, tmp_path / "a.arpa.gz")
    for name in "a.lm", "a.arpa.gz":
        assert round(lm.probability(lm.load(tmp_path / name), "cat", "the"), 3) == 0.357
    mixture: lm.LanguageModel = lm.Mixture(lm.load(), model, 0.1)
    assert Checker(lm=mixture).correct(TYPED) == MEANT


def test_a_network_is_trained_and_saved(tmp_path):
    pytest.importorskip("torch", reason="needs the neural extra")
    from spellfix.lm.neural import Schedule, Shape
    from spellfix.lm.neural.training import train

    model = train(LINES * 5, Shape("lstm", hidden=8), Schedule(seconds=600, epochs=1))
    lm.save(model, str(tmp_path / "news.safetensors"))
    assert lm.predict(lm.load(tmp_path / "news.safetensors"), "the") == lm.predict(model, "the")
