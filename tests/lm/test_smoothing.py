from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest

from spellfix import lm


class Textbook:
    """Each formula as it is printed, on dicts, with separate start and end symbols."""

    def __init__(self, lines, order):
        self.order, self.after = order, defaultdict(Counter)
        for padded in (("<s>", *line.split(), "</s>") for line in lines):
            for at in range(1, len(padded)):
                for start in range(max(0, at - order + 1), at + 1):
                    self.after[padded[start:at]][padded[at]] += 1
        self.after, self.words = dict(self.after), [*self.after[()], "<unk>"]
        self.katz, self.tally = cache(self.katz), cache(self.tally)
        self.preceded = Counter((h[1:], w) for h, seen in self.after.items() if h for w in seen)

    def frequency(self, word, history):
        return self.after[history][word] / self.after[history].total()

    def mle(self, word, history):
        return (
            self.frequency(word, history) if history in self.after else self.mle(word, history[1:])
        )

    def laplace(self, word, history, delta):
        seen = self.after.get(history, Counter())
        return (seen[word] + delta) / (seen.total() + delta * len(self.words))

    def backoff(self, word, history):
        if history and word not in self.after.get(history, ()):
            # At the start of a line, the history is as if padded with more start symbols.
            steps = self.order - len(history) if history[0] == "<s>" else 1
            return 0.4**steps * self.backoff(word, history[1:])
        return self.frequency(word, history)

    def interpolated(self, word, history, weights):
        histories = [history[len(history) - n :] for n in range(len(history) + 1)]
        parts = [
            1 / len(self.words),
            *(self.frequency(word, h) for h in histories if h in self.after),
        ]
        return np.average(parts, weights=weights[: len(parts)])

    def katz(self, word, history):
        if history is None:
            return 1 / len(self.words)
        shorter = history[1:] if history else None
        if history not in self.after:
            return self.katz(word, shorter)
        seen, n = self.after[history], self.tally(len(history), adjusted=False)
        d = {c: 1 - 0.5 / c for c in range(1, 6)}
        if all(n[c] for c in range(1, 7)) and (a := 6 * n[6] / n[1]) < 1:
            exact = {c: ((c + 1) * n[c + 1] / n[c] / c - a) / (1 - a) for c in d}
            d = exact if all(0 < value <= 1 for value in exact.values()) else d
        total = seen.total() + all(d.get(c, 1) == 1 for c in seen.values())
        own = {w: d.get(c, 1) * c / total for w, c in seen.items()}
        rest = sum(self.katz(w, shorter) for w in self.words if w not in seen)
        return own.get(word) or (1 - sum(own.values())) * self.katz(word, shorter) / rest

    def kneser_ney(self, word, history, modified):
        lower = self.kneser_ney(word, history[1:], modified) if history else 1 / len(self.words)
        if history not in self.after:
            return lower
        seen, n = self.adjusted(history), self.tally(len(history), adjusted=True)
        d = [0, 0.5, 1, 1.5] if modified else [0, 0.5, 0.5, 0.5]
        if all(n[k] for k in range(1, 5 if modified else 3)):
            y = n[1] / (n[1] + 2 * n[2])
            exact = [k - (k + 1) * y * n[k + 1] / n[k] if modified else y for k in (1, 2, 3)]
            d = [0, *exact] if min(exact) > 0 else d
        gamma = sum(d[min(c, 3)] for c in seen.values())
        return (seen[word] - d[min(seen[word], 3)] + gamma * lower) / seen.total()

    def adjusted(self, history):
        if len(history) == self.order - 1 or history[:1] == ("<s>",):
            return self.after[history]
        return Counter({word: self.preceded[history, word] for word in self.after[history]})

    def tally(self, length, adjusted):
        groups = (
            self.adjusted(h) if adjusted else self.after[h] for h in self.after if len(h) == length
        )
        return Counter(count for group in groups for count in group.values())


def smoothings(order):
    """Each with the name of its oracle, and that one's other arguments."""
    weights = tuple(np.arange(1, order + 2) / sum(range(order + 2)))
    return [
        (lm.MaximumLikelihood(), "mle"),
        (lm.Laplace(), "laplace", 1),
        (lm.Laplace(0.05), "laplace", 0.05),
        (lm.StupidBackoff(), "backoff"),
        (lm.Interpolated(weights), "interpolated", weights),
        (lm.Katz(), "katz"),
        (lm.KneserNey(), "kneser_ney", True),
        (lm.KneserNey(modified=False), "kneser_ney", False),
    ]


@pytest.mark.parametrize("order", range(1, 6))
@pytest.mark.parametrize("size", [1, 3, 1500])
def test_each_agrees_with_the_textbook(lines, size, order):
    text = lines(size, words=40)
    counted, book = lm.Counted(text, order, pretokenized=True), Textbook(text, order)
    for smoothing, oracle, *arguments in smoothings(order):
        model = counted.model(smoothing)
        for line in [*text[:4], *lines(8, words=50)]:
            words = ("<s>", *(w if w in book.words else "<unk>" for w in line.split()), "</s>")
            for at in range(1, len(words)):
                history = words[max(0, at - order + 1) : at]
                expected = getattr(book, oracle)(words[at], history, *arguments)
                found = lm.probability(model, words[at], " ".join(words[1:at]), pretokenized=True)
                assert found == pytest.approx(expected, rel=1e-4), (smoothing, history, words[at])


@pytest.mark.parametrize("prune", [(), (1,), (0, 2, 5), (9999,)])
@pytest.mark.parametrize(("size", "most_words"), [(1, None), (2000, None), (2000, 3)])
def test_each_distribution_sums_to_one_after_any_history(
    lines, distribution, size, most_words, prune
):
    counted = lm.Counted(lines(size), 4, vocabulary_size=most_words, pretokenized=True)
    for smoothing in [lm.Interpolated(), *(smoothing for smoothing, *_ in smoothings(4))]:
        model, random = counted.model(smoothing, prune=prune), np.random.default_rng(0)
        seen = [words for listing in model.ngrams(3) for words in listing.words[:20]]
        for history in [*seen, *random.integers(len(model.vocabulary), size=(30, 3))]:
            probs = distribution(model, history)
            np.testing.assert_allclose(np.exp(model.next_log_probs(history)), probs, 1e-4, 1e-30)
            if model.is_distribution:
                assert probs.sum() == pytest.approx(1, abs=1e-5), smoothing


def test_fitted_weights_beat_all_others_on_the_held_out_text(lines):
    counted, held_out = lm.Counted(lines(300, 60), 2, pretokenized=True), lines(200, 60)

    def entropy(model):
        return lm.evaluate(model, held_out, pretokenized=True).cross_entropy

    others = np.random.default_rng(0).dirichlet([0.5] * 3, 60)
    best = min(entropy(counted.model(lm.Interpolated(tuple(weights)))) for weights in others)
    assert entropy(counted.model("interpolated", held_out=held_out)) <= best + 1e-4


def test_context_stops_at_a_paragraph_boundary(lines, distribution):
    model = lm.Counted(lines(2000), 4, pretokenized=True).model()
    histories = map(model.vocabulary.encode, (["w0", "w0", "<s>"], ["<s>"]))
    np.testing.assert_array_equal(*(distribution(model, history) for history in histories))
