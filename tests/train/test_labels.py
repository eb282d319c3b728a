import json
from random import Random

import pytest

pytest.importorskip("lightgbm", reason="needs the train extra")

from spellfix.train.projects import project_documents
from spellfix.train.sources import Error, Folders, Labelled, Pair


def record(typed, fix, source, found_by="person"):
    error = {"start": 3, "end": 3 + len(typed), "fix": fix, "kind": "nonword"}
    return {
        "text": f"We {typed}.",
        "errors": [error],
        "ignore": [],
        "source": source,
        "found_by": found_by,
    }


def test_no_decision_is_fitted_on_an_error_that_is_listed_only_thanks_to_itself(tmp_path):
    records = [record("zwalk", "walk", "a"), record("zwalk", "walk", "a")]
    records += [record("zsing", "sing", source) for source in "ab"]
    records += [record("zjump", "jump", source) for source in "abc"]
    records += [record("zswim", "swim", "a", found_by="tool")]
    (tmp_path / "errors.jsonl").write_text("\n".join(map(json.dumps, records)))
    (tmp_path / "confusions.txt").touch()
    found = Folders(*[tmp_path] * 5).records
    ours = {Pair("z" + word, word) for word in ("walk", "sing", "jump", "swim")}
    assert ours <= found.slips.keys()
    assert {pair.intended for pair in ours & found.misspellings.keys()} == {"sing", "jump"}
    assert {error.fix for each in found.sentences for error in each.errors} == {"walk", "jump"}


@pytest.mark.parametrize("is_held_out", [True, False])
def test_an_error_goes_back_to_the_document_that_it_is_most_like(tmp_path, is_held_out):
    documents = "Bake the bread slowly.\nLet the dough rise.", "The socket sends each packet."
    (path := tmp_path / "a+b.txt").write_text("\n\n".join(documents))
    paragraph = Labelled("The socket drops a pakcet.", (Error(19, 25, "packet", "nonword"),))
    *others, home = project_documents(path, [paragraph], is_held_out, 1, Random(0))
    ((start, end, *_),) = home.labelled.errors
    assert home.labelled.text[start:end] == "pakcet"
    assert documents[1] in (home.labelled.text if is_held_out else home.context)
    assert len(others) == is_held_out
