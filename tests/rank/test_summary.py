import numpy as np

from spellfix.candidates.passage import hashes
from spellfix.rank.summary import MISSPELT, NOVEL, Summary

PARAGRAPHS = [f"The {word} frobnicator wasn’t seperate." for word in ("old", "new", "red")]


def test_parts_merge_into_the_summary_of_the_whole(investigator):
    merged = Summary.merge(Summary.of(investigator.read([part])) for part in PARAGRAPHS)
    whole = Summary.of(investigator.read(["\n\n".join(PARAGRAPHS)]))
    np.testing.assert_equal(vars(merged), vars(whole))


def test_only_a_new_setting_counts_as_another_use(investigator):
    summary = Summary.of(investigator.read(["\n\n".join(PARAGRAPHS * 5)]))
    words = hashes(["frobnicator", "seperate", "blue"])
    assert summary.uses(words).tolist() == [3, 1, 0]
    assert [*summary.words[summary.oddity == NOVEL]] == [words[0]]
    assert [*summary.words[summary.oddity == MISSPELT]] == [words[1]]


def test_a_pair_that_could_be_one_word_is_counted(investigator):
    text = "Is any thing left? Not any thing big. Or any stone, any thing at all."
    passage = investigator.read([text])
    pairs = passage.pair_identity(np.flatnonzero(passage.key == "any"))
    assert Summary.of(passage).uses(pairs).tolist() == [3, 3, 0, 3]


def test_the_documents_of_a_batch_are_counted_apart(investigator):
    summary = Summary.of(investigator.read(["\n\n".join(PARAGRAPHS), "", PARAGRAPHS[0]]))
    assert summary.uses(hashes(["frobnicator"] * 3), np.arange(3)).tolist() == [3, 0, 1]
    assert summary.curly.tolist() == [3, 0, 1]
