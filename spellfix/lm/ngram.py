"""A backoff n-gram model, as stored and queried. Interpolation was done when it was built.

P(w | h) = the listed probability of hw, or else backoff(h) · P(w | h without its first word)
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Array, Floats, Ints
from spellfix.lm.keys import SortedKeys
from spellfix.lm.vocabulary import Vocabulary
from spellfix.store import Arrays, nest, part

KNESER_NEY = "kneser-ney"  # A model that names no smoothing has this one.
STUPID_BACKOFF = "backoff"  # This smoothing alone gives scores, and not probabilities.
# The natural logarithms that a byte can stand for. They are closest near 0, where the mass is.
CODEBOOK = (-20 * np.linspace(0, 1, 256) ** 2).astype(np.float32)


class _Order(NamedTuple):
    """The n-grams of one length, from 2 up. Numbers are logarithms, or their one-byte codes."""

    keys: SortedKeys  # history's row in the order below · vocabulary size + last word
    prob: Array
    backoff: Array  # [row of the order below]


class Matches(NamedTuple):
    """The matches of one order in some phrases. Positions index the flattened phrases."""

    after_history: Ints  # the positions whose history is listed
    backoff: Floats  # [one of those]
    listed: Ints  # the positions at which a listed n-gram ends
    prob: Floats  # [one of those]


class Listing(NamedTuple):
    """Some n-grams of one order."""

    words: Ints  # [n-gram, position]
    prob: Floats
    backoff: Floats


class NgramModel:
    """An n-gram model: a trie held in sorted arrays, which can be memory-mapped from a file."""

    sees_ahead = False

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.vocabulary = Vocabulary.from_arrays(part(arrays, "vocabulary"))
        self.smoothing = bytes(arrays.get("smoothing", b"")).decode() or KNESER_NEY
        self.is_distribution = self.smoothing != STUPID_BACKOFF
        self._unigrams = arrays["1.prob"]
        self._orders: list[_Order] = []
        while stored := part(arrays, str(len(self._orders) + 2)):
            keys = SortedKeys(stored["lows"], stored["runs"])
            self._orders.append(_Order(keys, stored["prob"], stored["backoff"]))

    @classmethod
    def of_orders(cls, vocabulary: Vocabulary, orders: Iterable[Arrays], smoothing: str) -> Self:
        """Make a model from the arrays of each order, starting with the unigrams'."""
        numbered = {str(n): order for n, order in enumerate(orders, 1)}
        arrays = dict(nest(vocabulary=vocabulary.arrays, **numbered))
        if smoothing != KNESER_NEY:
            arrays["smoothing"] = np.frombuffer(smoothing.encode(), np.uint8)
        return cls(arrays)

    @property
    def reach(self) -> int:
        return len(self._orders)

    def sizes(self) -> list[tuple[int, int]]:
        """Return each order's n-grams and bytes. The vocabulary counts with the unigrams."""
        stored = [part(self.arrays, str(n)) for n in range(1, self.reach + 2)]
        stored[0] = {**stored[0], **self.vocabulary.table.arrays}
        return [(len(order["prob"]), sum(a.nbytes for a in order.values())) for order in stored]

    def log_probs(self, phrases: Ints) -> Floats:
        """Start from the unigrams. Each order adds its backoff weight, or sets its own match."""
        scores: Floats = self._unigrams.take(phrases.ravel())
        for step in self.matches(phrases):
            np.add.at(scores, step.after_history, step.backoff)
            scores[step.listed] = step.prob
        return scores.reshape(phrases.shape)

    def matches(self, phrases: Ints) -> Iterator[Matches]:
        """Walk the trie from every position at once, and yield each order's matches from 2 up.

        It stops at the first order that has no listed history.
        """
        size, words = len(self._unigrams), phrases.ravel()
        has_next = np.ones(phrases.shape, bool)
        has_next[:, -1:] = False
        after = has_next.ravel().nonzero()[0] + 1  # the positions whose history is listed
        rows = words.take(after - 1).astype(np.int64, copy=False)  # those histories
        for order in self._orders:
            if not len(after):
                return
            backoff = _unpack(order.backoff.take(rows))
            found, rows = order.keys.hits(rows * size + words.take(after))
            listed = after.take(found)
            yield Matches(after, backoff, listed, _unpack(order.prob.take(rows)))
            continues = has_next.take(listed)
            after, rows = listed[continues] + 1, rows[continues]

    def next_log_probs(self, history: Ints) -> Floats:
        """For each history from the shortest, back off all words and then set the listed ones."""
        size, scores = len(self.vocabulary), self._unigrams.copy()
        for n, order in enumerate(self._orders[: len(history)], 1):
            row = int(history[-n])
            for shorter, word in zip(self._orders, history[len(history) - n + 1 :], strict=False):
                row = int(shorter.keys.find(np.array([row * size + word]))[0]) if row >= 0 else row
            if row >= 0:
                rows = np.arange(order.keys.row_of(row * size), order.keys.row_of((row + 1) * size))
                scores += _unpack(order.backoff[[row]])
                scores[order.keys.at(rows) % size] = _unpack(order.prob[rows])
        return scores

    def ngrams(self, n: int, batch: int = 100_000) -> Iterator[Listing]:
        """Yield the listed n-grams, with the logarithms of their probabilities and weights."""
        probs = self._unigrams if n == 1 else self._orders[n - 2].prob
        for start in range(0, len(probs), batch):
            rows = np.arange(start, min(start + batch, len(probs)))
            prob = _unpack(probs[rows])
            backoff = _unpack(self._orders[n - 1].backoff[rows]) if n <= self.reach else prob * 0
            columns: list[Ints] = []
            for order in reversed(self._orders[: n - 1]):
                rows, last_words = np.divmod(order.keys.at(rows), len(self.vocabulary))
                columns.insert(0, last_words)
            yield Listing(np.stack([rows, *columns], axis=1), prob, backoff)


def _unpack(stored: Array) -> Floats:
    return CODEBOOK.take(stored) if stored.dtype == np.uint8 else stored
