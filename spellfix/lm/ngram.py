"""A backoff n-gram model, as stored and queried. Interpolation was done when it was built.

P(w | h) = the listed probability of hw, or else backoff(h) · P(w | h without its first word)
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from spellfix.arrays import Array, Bools, Floats, Ints
from spellfix.lm.estimate import CODEBOOK, Estimate, encode, quantise
from spellfix.lm.keys import SortedKeys
from spellfix.lm.vocabulary import Vocabulary
from spellfix.store import Arrays, nest, part
from spellfix.text.table import WordTable


@dataclass(frozen=True)
class _Order:
    """The n-grams of one length, from 2 up. Numbers are logarithms, or their one-byte codes."""

    keys: SortedKeys  # history's row in the order below · vocabulary size + last word
    prob: Array
    backoff: Array  # [row of the order below]


class NgramModel:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.vocabulary = Vocabulary(WordTable(**part(arrays, "vocabulary")))
        self._unigrams = arrays["1.prob"]
        self._orders: list[_Order] = []
        while stored := part(arrays, str(len(self._orders) + 2)):
            keys = SortedKeys(stored["lows"], stored["runs"])
            self._orders.append(_Order(keys, stored["prob"], stored["backoff"]))

    @classmethod
    def build(cls, vocabulary: Vocabulary, estimates: list[Estimate], *, quantised: bool) -> Self:
        pack = encode if quantised else _logarithm
        orders = {"1": {"prob": _logarithm(estimates[0].prob)}}
        for n, estimate in enumerate((quantise(estimates) if quantised else estimates)[1:], 2):
            keys = estimate.history.astype(np.int64) * len(vocabulary) + estimate.word
            numbers = {"prob": pack(estimate.prob), "backoff": pack(estimate.backoff)}
            orders[str(n)] = SortedKeys.build(keys).arrays | numbers
        return cls(nest(vocabulary=vocabulary.table.arrays, **orders))

    @property
    def reach(self) -> int:
        return len(self._orders)

    def encode(self, words: Sequence[str]) -> Ints:
        return self.vocabulary.encode(words)

    def knows(self, ids: Ints) -> Bools:
        return self.vocabulary.knows(ids)

    def log_probs(self, phrases: Ints) -> Floats:
        """Climb the trie from every position at once, letting each order overwrite the last."""
        width, words = phrases.shape[1], phrases.ravel()
        scores: Floats = self._unigrams[words]
        has_next = np.tile(np.arange(width) < width - 1, len(phrases))
        ends = np.flatnonzero(has_next)  # where each listed history ends
        rows = words[ends].astype(np.int64)
        for order in self._orders[: width - 1]:
            ends += 1
            scores[ends] += _unpack(order.backoff[rows])
            rows = order.keys.find(rows * len(self.vocabulary) + words[ends])
            listed = rows >= 0
            ends, rows = ends[listed], rows[listed]
            scores[ends] = _unpack(order.prob[rows])
            goes_on = has_next[ends]
            ends, rows = ends[goes_on], rows[goes_on]
        return scores.reshape(phrases.shape)

    def next_log_probs(self, history: Ints) -> Floats:
        """From the shortest history up: back off all words, then overwrite the listed ones."""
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

    def ngrams(self, n: int) -> Iterator[tuple[tuple[str, ...], float, float]]:
        """Every listed n-gram, with the logarithms of its probability and its backoff weight."""
        probs = self._unigrams if n == 1 else _unpack(self._orders[n - 2].prob)
        backoffs = _unpack(self._orders[n - 1].backoff) if n <= self.reach else np.zeros_like(probs)
        rows = np.arange(len(probs))
        columns: list[Ints] = []
        for order in reversed(self._orders[: n - 1]):
            rows, last_words = np.divmod(order.keys.at(rows), len(self.vocabulary))
            columns.insert(0, last_words)
        words = np.array(self.vocabulary.table.words(np.arange(len(self.vocabulary))), object)
        phrases = zip(*(words[ids] for ids in (rows, *columns)), strict=True)
        return zip(phrases, map(float, probs), map(float, backoffs), strict=True)


def _logarithm(probs: Floats) -> Floats:
    logarithms: Floats = np.log(probs).astype(np.float32)
    return logarithms


def _unpack(stored: Array) -> Floats:
    return CODEBOOK.take(stored) if stored.dtype == np.uint8 else stored
