"""What the shipped models say once a project has been learned."""

from itertools import product

import pytest

from spellfix import Checker
from spellfix.editing.completion import completion

SENTENCES = [
    f"{who} {verb} the {thing} {when}."
    for who, verb, thing, when in product(
        ["The daemon", "Each worker", "A client"],
        ["mounts", "copies", "checks"],
        ["rootfs", "zorblimeter", "overlay shim"],
        ["at start", "before it runs", "when asked", "on demand", "for you"],
    )
]
TYPOS = ["We recieve it.", "You recieve mail.", "They recieve none.", "It is a zorblimter."]
NEW = b"It needs a rootfs, and we recieve a zorblimter."


@pytest.fixture
def learned(run, write):
    write({"project/a.md": "\n\n".join(SENTENCES + TYPOS + ["They left there coats."])})
    return run("learn", ".", cwd="project")


def test_terms_pass_their_typos_are_corrected_and_no_typo_is_learned(run, found, learned):
    assert (learned.returncode, "Learned 2 terms" in learned.stdout) == (0, True)
    assert found("-", stdin=NEW, cwd="project") == ["-:recieve", "-:zorblimter"]
    assert "zorblimter → zorblimeter" in run("check", "-", stdin=NEW, cwd="project").stdout
    typos = [finding.rpartition(":")[2] for finding in found("project")]
    assert typos == ["recieve"] * 3 + ["zorblimter", "there"]


def test_phrasing_guides_word_prediction(learned, home):
    (stored,) = (home / "data/spellfix/fields").iterdir()
    checkers, text = (Checker(), Checker(field=stored)), "It mounts the overlay "
    assert [completion(checker, "text", text, len(text)) for checker in checkers] == ["", "shim"]


def test_the_other_forms_of_a_term_pass(found, learned):
    text = b"It was zorblimetered, so stop zorblimetering."
    assert found("-", "--min-confidence", "0", stdin=text, cwd="project") == []
    assert len(found("-", "--min-confidence", "0", stdin=text)) == 2
