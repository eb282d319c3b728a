import numpy as np
import pytest

from spellfix import lm
from spellfix.lm.corpus import Corpus
from spellfix.lm.counts import count_ngrams
from spellfix.lm.estimate import estimate
from spellfix.lm.packing import pack_model
from spellfix.lm.pruning import by_worth
from spellfix.lm.space import Space
from spellfix.lm.vocabulary import Tokenizer


def small_model(text, budget):
    """Pruned and quantised, as the shipped one is."""
    space, smoothing = Space(), lm.KneserNey()
    corpus = Corpus.read(text, None, Tokenizer.SPACES, space)
    words = corpus.vocabulary
    counts = list(count_ngrams(corpus.stream, len(words), words.boundary, 4, space))
    estimates = estimate(counts, smoothing, by_worth(counts, budget), space)
    return pack_model(words, estimates, smoothing, space, quantised=True)


@pytest.mark.parametrize("budget", [10**6, 300, 20, 0])
def test_a_pruned_and_quantised_model_sums_to_about_one(lines, distribution, budget):
    model = small_model(lines(2000), budget)
    seen = [words for listing in model.ngrams(3) for words in listing.words[:100]]
    for history in [
        *seen,
        *np.random.default_rng(0).integers(len(model.vocabulary), size=(100, 3)),
    ]:
        assert distribution(model, history).sum() == pytest.approx(1, abs=0.03)


def test_the_shipped_model_sums_to_one(distribution):
    model = lm.load()
    for history in "<s>", "one of the", "the united states", "in order", "zebra Qzx of", "as well":
        total = distribution(model, model.vocabulary.encode(history.split())).sum()
        assert total == pytest.approx(1, abs=0.01)


def test_pruning_keeps_to_its_budget_and_lists_what_queries_give(lines):
    model, listed = small_model(lines(2000), 300), set()
    for n in 1, 2, 3, 4:
        for words, probs, _ in model.ngrams(n):
            listed.update(map(tuple, words))
            assert model.log_probs(words)[:, -1].tolist() == probs.tolist()
    longer = [words for words in listed if len(words) > 1]
    assert 280 < len(longer) <= 300
    assert all(words[1:] in listed and words[:-1] in listed for words in longer)
