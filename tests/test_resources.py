"""Built data that no longer fits the code, or the other files in its folder, is refused."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import spellfix
from spellfix import Checker, ModelError, store
from spellfix.rank.decision import Round
from spellfix.resources import PARTS, load_decision, load_part, save_decision, save_part

TYPO = "We recieve it every day."
ADVICE = "build it again with python -m spellfix.train"
FILES_OF_0_1 = "lexicon indexes channel neighbours language letters cloze survey study deep".split()


@pytest.fixture
def folder(tmp_path):
    """The data folder of a copy of the package, so that the command can be run on it too."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(spellfix.__file__).parent, tmp_path / "lib/spellfix", ignore=ignored)
    yield tmp_path / "lib/spellfix/data"
    shutil.rmtree(tmp_path / "lib")


@pytest.fixture
def refusals(run, folder):
    """What `Checker(model=folder)` raises, and the one line that the command prints."""

    def refusals(deep=False):
        with pytest.raises(ModelError) as refused:
            Checker(model=folder, deep=deep, download=False)
        environment = {"PYTHONPATH": str(folder.parents[1]), "HF_HUB_OFFLINE": "1"}
        done = run("check", "-", *["--deep"] * deep, stdin=TYPO.encode(), **environment)
        (line,) = done.stderr.splitlines()
        assert (done.returncode, done.stdout) == (2, "")
        return str(refused.value), line

    return refusals


def rebuild(folder, name):
    """Stand in for another build of one file: it is sound, but its bytes differ."""
    arrays = {key: np.array(array) for key, array in load_part(folder, name).items()}
    save_part(folder, name, arrays | {"build": np.ones(1)})


def test_a_sound_copy_of_the_shipped_data_is_accepted(folder):
    assert Checker(model=folder).check(TYPO) == Checker().check(TYPO) != []


def test_a_folder_that_version_0_1_built_is_refused(folder, refusals):
    for old, new in ("survey", Round.SCREEN), ("study", Round.RERANK):
        (folder / f"{new}.bin").rename(folder / f"{old}.bin")
    for path in folder.glob("*.bin"):
        if path.stem not in FILES_OF_0_1:
            path.unlink()
    for message in refusals():
        assert f"If another release built it, {ADVICE}" in message


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        (lambda names: (*names, "newer"), "newer"),
        (lambda names: (names[1], names[0], *names[2:]), "their order"),
    ],
    ids=["another name", "another order"],
)
@pytest.mark.parametrize("changed", [Round.SCREEN, Round.RERANK])
def test_a_decision_with_other_features_is_refused(folder, refusals, changed, change, difference):
    for round_ in Round.SCREEN, Round.RERANK:
        decision = load_decision(store.SHIPPED, round_)
        names = change(decision.names) if round_ is changed else decision.names
        save_decision(folder, round_, replace(decision, names=names))
    for message in refusals():
        assert f"fitted on other features ({difference}); {ADVICE}" in message


@pytest.mark.parametrize(
    ("rebuilt", "stale"),
    [(PARTS[-1], Round.SCREEN), (Round.SCREEN, Round.RERANK), (Round.RERANK, Round.DEEP)],
)
def test_a_decision_is_refused_once_an_earlier_file_is_rebuilt(folder, refusals, rebuilt, stale):
    rebuild(folder, rebuilt)
    for message in refusals(deep=stale is Round.DEEP):
        assert f"{stale}.bin was fitted on other data than is there; {ADVICE}" in message


def test_a_stale_deep_decision_does_not_stop_an_ordinary_check(folder):
    rebuild(folder, Round.RERANK)
    assert Checker(model=folder).check(TYPO) == Checker().check(TYPO)
