"""Train n-gram models: count once, then estimate any smoothing at any order up to that."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from spellfix.arrays import Ints
from spellfix.lm.corpus import Corpus, Text, first_tokens, tokenizer_for
from spellfix.lm.counts import Counts, count_ngrams
from spellfix.lm.estimate import estimate
from spellfix.lm.mixture import fit_weights
from spellfix.lm.ngram import NgramModel
from spellfix.lm.packing import pack_model
from spellfix.lm.pruning import by_count
from spellfix.lm.smoothing import SMOOTHINGS, Interpolated, KneserNey, MaximumLikelihood, Smoothing
from spellfix.lm.space import Space

HIGHEST_ORDER = 5
HELD_OUT = 200_000  # tokens at most

T = TypeVar("T")


class Counted:
    """The n-grams of a text, counted.

    Args:
        text: A string or strings, with a sentence or paragraph on each line.
        order: The length of the longest n-grams.
        vocabulary_size: Keep only this many words, the commonest.
        pretokenized: Cut the text only at spaces, and keep its case. The model remembers this.
        memory: About how many bytes to use at most. The rest goes to files in `folder`.
        progress: Called with a description of each step that is done.
    """

    def __init__(
        self,
        text: Text,
        order: int = 3,
        *,
        vocabulary_size: int | None = None,
        pretokenized: bool = False,
        memory: int | None = None,
        folder: Path | None = None,
        progress: Callable[[str], object] = lambda step: None,
    ) -> None:
        if not 1 <= order <= HIGHEST_ORDER:
            raise ValueError(f"the order must be from 1 to {HIGHEST_ORDER}, not {order}")
        if vocabulary_size is not None and vocabulary_size < 1:
            raise ValueError("the vocabulary must have at least one word")
        self.space, self._progress = Space(memory, folder), progress
        self._corpus = Corpus.read(text, vocabulary_size, tokenizer_for(pretokenized), self.space)
        self.vocabulary = self._corpus.vocabulary
        self._orders = list(self._reporting("counted", self._count(self._corpus.stream, order)))

    def model(
        self,
        smoothing: Smoothing | str = KneserNey.name,
        *,
        order: int | None = None,
        prune: Sequence[int] = (),
        held_out: Text | None = None,
    ) -> NgramModel:
        """Estimate a model.

        Args:
            smoothing: One of the classes in `spellfix.lm.smoothing`, or its name.
            order: At most the one that was counted.
            prune: Drop the 2-grams seen at most `prune[0]` times, and so on; the last one repeats.
            held_out: Text to fit interpolation weights on. By default, the text's own end.
        """
        if order is not None and not 1 <= order <= len(self._orders):
            raise ValueError(f"the order must be from 1 to {len(self._orders)}, not {order}")
        orders, smoothing = self._orders[:order], _smoothing_named(smoothing)
        check_options(smoothing, len(orders), prune)
        if isinstance(smoothing, Interpolated) and not smoothing.weights:
            smoothing = Interpolated(self._fitted_weights(orders, held_out))
        estimates = estimate(orders, smoothing, by_count(orders, prune, self.space), self.space)
        estimates = self._reporting("estimated", estimates)
        return pack_model(self.vocabulary, estimates, smoothing, self.space)

    def _fitted_weights(self, orders: list[Counts], held_out: Text | None) -> tuple[float, ...]:
        """Return the interpolation weights that make the held-out text likeliest."""
        vocabulary, stream = self.vocabulary, self._corpus.stream
        if held_out is None:
            cut = len(stream) - min(HELD_OUT, len(stream) // 10 + 1)
            orders, test = list(self._count(stream[: max(cut, 2)], len(orders))), stream[cut - 1 :]
        else:
            test = first_tokens(held_out, vocabulary, HELD_OUT)
        mle = MaximumLikelihood()
        estimates = estimate(orders, mle, [None] * len(orders), self.space)
        model = pack_model(vocabulary, estimates, mle, self.space)
        probs, usable = np.zeros((2, len(orders) + 1, len(test)))
        probs[0], usable[:2] = 1 / len(vocabulary), 1
        probs[1] = np.exp(model.log_probs(test[:, None])[:, 0])
        for n, step in enumerate(model.matches(test[None]), 2):
            usable[n, step.after_history] = step.backoff < 0  # It is 0 if nothing ever followed.
            probs[n, step.listed] = np.exp(step.prob)
        return tuple(fit_weights(probs[:, 1:], usable[:, 1:]).tolist())

    def _count(self, stream: Ints, order: int) -> Iterator[Counts]:
        size, boundary = len(self.vocabulary), self.vocabulary.boundary
        return count_ngrams(stream, size, boundary, order, self.space)

    def _reporting(self, verb: str, steps: Iterator[T]) -> Iterator[T]:
        for n, step in enumerate(steps, 1):
            self._progress(f"{verb} {n}-grams")
            yield step


def train(text: Text, order: int = 3, smoothing: Smoothing | str = KneserNey.name) -> NgramModel:
    """Train a model on a text with a sentence or paragraph on each line. See also `Counted`."""
    return Counted(text, order).model(smoothing)


def _smoothing_named(smoothing: Smoothing | str) -> Smoothing:
    if not isinstance(smoothing, str):
        return smoothing
    if smoothing not in SMOOTHINGS:
        raise ValueError(f"unknown smoothing {smoothing!r}: use {', '.join(SMOOTHINGS)}")
    return SMOOTHINGS[smoothing]()


def check_options(smoothing: Smoothing, order: int, prune: Sequence[int]) -> None:
    if isinstance(smoothing, Interpolated) and len(smoothing.weights) not in (0, order + 1):
        raise ValueError(f"order {order} needs {order + 1} weights, starting with the uniform's")
    if list(prune) != sorted(prune) or min(prune, default=0) < 0:
        raise ValueError("the pruning limits must not fall from one order to the next")
