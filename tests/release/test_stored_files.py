"""Files that version 0.1 wrote must still open whole. `write_files.py` made those in `0.1/`."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest

from spellfix import Checker, lm
from spellfix.editing.drafts import orphans
from spellfix.field import Field
from spellfix.files.reading import TextFile
from spellfix.lm.neural import Schedule, Shape

STORED = Path(__file__).with_name("0.1")
TEXT = (STORED / "text.txt").read_text("utf-8")
PERPLEXITIES = json.loads((STORED / "perplexities.json").read_text())


@pytest.mark.parametrize("name", PERPLEXITIES)
def test_a_model_scores_as_it_did(name, tmp_path):
    if name.endswith(".safetensors"):
        pytest.importorskip("torch", reason="needs the neural extra")
    lm.save(model := lm.load(STORED / name), tmp_path / "copy")
    for each in model, lm.load(tmp_path / "copy"):
        for pretokenized in "pretokenized" in name, None:
            result = lm.evaluate(each, TEXT, pretokenized=pretokenized)
            assert result.perplexity == pytest.approx(PERPLEXITIES[name], rel=1e-5)


def test_a_model_still_ranks_corrections():
    (finding,) = Checker(lm=STORED / "ngram.lm").check("recieve")
    assert (finding.suggestions[0].text, finding.autofix) == ("receive", False)


def test_training_resumes_from_a_checkpoint_and_ends_where_it_would_have(tmp_path):
    pytest.importorskip("torch", reason="needs the neural extra")
    from spellfix.lm.neural.training import train

    steps = []
    model = train(
        TEXT,
        Shape("lstm", embedding=4, hidden=4),
        Schedule(epochs=8),
        checkpoint=Path(shutil.copy(STORED / "checkpoint", tmp_path)),
        progress=lambda status: steps.append(status.step),
    )
    assert steps[0] == 6
    expected = PERPLEXITIES["lstm.safetensors"]
    assert lm.evaluate(model, TEXT).perplexity == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("is_personal", [True, False])
def test_a_field_is_found_where_it_was_stored(found, home, tmp_path, is_personal):
    check = {"stdin": b"Open the flimbrel."}
    assert found("-", "--min-confidence", "0", **check) == ["-:flimbrel"]
    project = hashlib.blake2b(os.fsencode(tmp_path.resolve()), digest_size=12).hexdigest()
    (folder := home / "data/spellfix/fields").mkdir(parents=True)
    name = "personal" if is_personal else project
    shutil.copy(STORED / "fields/personal.bin", folder / f"{name}.bin")
    assert found("-", "--min-confidence", "0", **check) == []


def test_a_field_keeps_its_terms_and_its_phrasing():
    field = Field.load(path := STORED / "fields/personal.bin")
    assert (field.terms, field.weight) == (("flimbrel",), 0.6)
    assert lm.probability(field.lm, "tank", "the lower") == pytest.approx(0.71411, rel=1e-4)
    assert Checker(field=path).suggest("flimbrell")[0].text == "flimbrel"


@pytest.mark.parametrize("is_personal", [True, False])
def test_a_word_list_keeps_every_word(run, found, home, tmp_path, is_personal):
    path = home / "config/spellfix/words.txt" if is_personal else tmp_path / "spellfix-words.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(STORED / "words.txt", path)
    listed = run("words", "list", *["--personal"] * is_personal).stdout
    assert set(listed.split()) == {"Zorblatt", "kubelet", "Zoë"}
    text = b"We told Zorblatt about the kubelets, and zorblatt came."
    assert found("-", stdin=text) == ["-:zorblatt"]


@pytest.mark.parametrize("name", ["spellfix.toml", "pyproject.toml"])
def test_every_setting_still_applies(found, write, name):
    table = "[tool.spellfix]\n" * (name == "pyproject.toml")
    text = "We told snarfleet that the color of `recieve` is red, and zorblatt came."
    write(
        {
            name: table + (STORED / "settings.toml").read_text(),
            "more-words.txt": (STORED / "words.txt").read_bytes(),
            "a.page": text + "\n\n```\nWe recieve it.\n```\n",
            "vendor/b.md": "We recieve it.",
        }
    )
    expected = ["a.page:snarfleet", "a.page:color", "a.page:zorblatt"]
    assert found("a.page", "vendor/b.md") == expected


def test_a_draft_is_offered_back(home, write, tmp_path):
    write({"letter.txt": "Dear Sam,\n"})
    path = (tmp_path / "letter.txt").resolve()
    key = hashlib.sha256(os.fsencode(path)).hexdigest()[:32]
    (folder := home / "state/spellfix/drafts").mkdir(parents=True)
    shutil.copy(STORED / "draft.json", folder / f"{key}-0123abcd.json")
    (orphan,) = orphans(TextFile.read(str(path)))
    assert (orphan.text, orphan.is_outdated) == ("Dear Zoë,\r\nHello.", False)
