from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from spellfix.lm import NgramModel
from spellfix.lm.counts import count_ngrams
from spellfix.lm.kneser_ney import kneser_ney
from spellfix.lm.pruning import prune
from spellfix.lm.vocabulary import Vocabulary

WORDS = [f"w{n}" for n in range(14)]
VOCABULARY = Vocabulary.build(WORDS)


def sentences(count):
    random, zipf = Random(count), [1 / rank**1.5 for rank in range(1, len(WORDS) + 1)]
    return [random.choices(WORDS, zipf, k=random.randint(1, 9)) for _ in range(count)]


def train(text, order, budget=None, quantised=False):
    stream = VOCABULARY.encode(["<s>", *(word for line in text for word in (*line, "<s>"))])
    counts = count_ngrams(stream, len(VOCABULARY), VOCABULARY.boundary, order)
    keep = None if budget is None else prune(counts, budget)
    return NgramModel.build(VOCABULARY, kneser_ney(counts, keep), quantised=quantised)


def distribution(model, history):
    words = np.arange(len(model.vocabulary))
    phrases = np.column_stack([np.tile(history, (len(words), 1)), words]).astype(int)
    return np.exp(model.log_probs(phrases)[:, -1].astype(float))


def textbook(text, order):
    """Chen and Goodman's recursion, on dicts, with separate start and end symbols."""
    raw = Counter(
        tuple(padded[at : at + n])
        for padded in (["<s>", *line, "</s>"] for line in text)
        for n in range(1, order + 1)
        for at in range(len(padded) - n + 1)
    )
    del raw[("<s>",)]
    preceded = Counter(gram[1:] for gram in raw)
    count = {g: c if len(g) == order or g[0] == "<s>" else preceded[g] for g, c in raw.items()}

    def discount(length):
        n = Counter(c for gram, c in count.items() if len(gram) == length)
        if all(n[k] for k in (1, 2, 3, 4)):
            found = [k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)]
            if min(found) > 0:
                return [0, *found]
        return [0, 0.5, 1, 1.5]

    discounts = {length: discount(length) for length in range(1, order + 1)}

    def prob(word, history):
        lower = prob(word, history[1:]) if history else 1 / len(VOCABULARY)
        after = {gram[-1]: c for gram, c in count.items() if gram[:-1] == history}
        if not after:
            return lower
        d, own = discounts[len(history) + 1], after.get(word, 0)
        gamma = sum(d[min(c, 3)] for c in after.values())
        return (own - d[min(own, 3)] + gamma * lower) / sum(after.values())

    return prob


@pytest.mark.parametrize(("size", "order"), list(product([1, 3, 400], [1, 2, 3, 4])))
def test_agrees_with_the_textbook(size, order):
    text = sentences(size)
    model, oracle = train(text, order), textbook(text, order)
    for line in [*text[:5], *sentences(12)]:
        words = ["<s>", *line, "</s>"]
        scores = model.log_probs(model.encode(["<s>", *line, "<s>"])[None])[0]
        for at in range(1, len(words)):
            expected = oracle(words[at], tuple(words[max(0, at - order + 1) : at]))
            assert np.exp(scores[at]) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("budget", "quantised"), list(product([None, 300, 20, 0], [False, True])))
def test_sums_to_one_after_any_history(budget, quantised):
    model = train(sentences(2000), 4, budget, quantised)
    random = np.random.default_rng(0)
    seen = [model.encode(words) for words, _, _ in model.ngrams(3)][:100]
    for history in [*seen, *random.integers(len(VOCABULARY), size=(100, 3))]:
        total = distribution(model, history).sum()
        assert total == pytest.approx(1, abs=0.03 if quantised else 1e-5)


def test_the_shipped_model_sums_to_one(investigator):
    model = investigator.ranker.lm
    for history in "<s>", "one of the", "the united states", "in order", "zebra Qzx of", "as well":
        total = distribution(model, model.encode(history.split())).sum()
        assert total == pytest.approx(1, abs=0.01)


def test_pruning_keeps_to_its_budget_and_leaves_no_orphans():
    model = train(sentences(2000), 4, budget=300)
    listed = {words for n in (1, 2, 3, 4) for words, _, _ in model.ngrams(n)}
    longer = [words for words in listed if len(words) > 1]
    assert 280 < len(longer) <= 300
    assert all(words[1:] in listed and words[:-1] in listed for words in longer)


def test_listed_ngrams_have_the_probabilities_that_queries_give():
    model = train(sentences(200), 4, quantised=True)
    for n in 1, 2, 3, 4:
        phrases, probs, _ = zip(*model.ngrams(n), strict=True)
        queried = model.log_probs(np.array([model.encode(words) for words in phrases]))
        assert queried[:, -1].tolist() == list(probs)


def test_context_stops_at_a_paragraph_boundary():
    model = train(sentences(2000), 4)
    after, alone = (distribution(model, model.encode(h)) for h in (["w0", "w0", "<s>"], ["<s>"]))
    np.testing.assert_array_equal(after, alone)


@pytest.mark.parametrize("quantised", [False, True])
def test_the_next_word_is_scored_as_any_phrase_is(quantised):
    model, random = train(sentences(2000), 4, 300, quantised), np.random.default_rng(0)
    for length in [0, 1, 2, 3, 5] * 30:
        history = random.integers(len(VOCABULARY), size=length)
        assert np.exp(model.next_log_probs(history)) == pytest.approx(
            distribution(model, history), 1e-4
        )
