import numpy as np

from spellfix.arrays import hashes
from spellfix.candidates.batch import TokenBatch
from spellfix.rank.stats import MISSPELT, NOVEL, DocumentStats

PARAGRAPHS = [f"The {word} frobnicator wasn’t seperate." for word in ("old", "new", "red")]


def test_parts_merge_into_the_summary_of_the_whole(resources):
    merged = DocumentStats.merge(
        DocumentStats.of(TokenBatch.of([part], resources.lexicon)) for part in PARAGRAPHS
    )
    whole = DocumentStats.of(TokenBatch.of(["\n\n".join(PARAGRAPHS)], resources.lexicon))
    np.testing.assert_equal(vars(merged), vars(whole))


def test_only_a_new_setting_counts_as_another_use(resources):
    stats = DocumentStats.of(TokenBatch.of(["\n\n".join(PARAGRAPHS * 5)], resources.lexicon))
    words = hashes(["frobnicator", "seperate", "blue"])
    assert stats.uses(words).tolist() == [3, 1, 0]
    assert [*stats.words[stats.marks == NOVEL]] == [words[0]]
    assert [*stats.words[stats.marks == MISSPELT]] == [words[1]]


def test_a_pair_that_could_be_one_word_is_counted(resources):
    text = "Is any thing left? Not any thing big. Or any stone, any thing at all."
    batch = TokenBatch.of([text], resources.lexicon)
    pairs = batch.pair_identity(np.flatnonzero(batch.key == "any"))
    assert DocumentStats.of(batch).uses(pairs).tolist() == [3, 3, 0, 3]


def test_the_documents_of_a_batch_are_counted_apart(resources):
    stats = DocumentStats.of(
        TokenBatch.of(["\n\n".join(PARAGRAPHS), "", PARAGRAPHS[0]], resources.lexicon)
    )
    assert stats.uses(hashes(["frobnicator"] * 3), np.arange(3)).tolist() == [3, 0, 1]
    assert stats.counts[:, 0].tolist() == [3, 0, 1]
