"""Interpolate two models, and fit interpolation weights."""

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.lm.protocol import IMPOSSIBLE, LanguageModel
from spellfix.lm.vocabulary import Union

_ROUNDS = 100


class Mixture:
    """P(w | h) = (1 - λ) · P₁(w | h) + λ · P₂(w | h), over the words of both.

    A model gives nothing to a word that only the other has, and reads it as unknown in a history.
    """

    def __init__(self, first: LanguageModel, second: LanguageModel, weight: float) -> None:
        if not 0 < weight < 1:
            raise ValueError(f"the weight must be between 0 and 1, not {weight}")
        self.vocabulary = Union(first.vocabulary, second.vocabulary)
        self.reach = max(first.reach, second.reach)
        self.sees_ahead = first.sees_ahead or second.sees_ahead
        self.is_distribution = first.is_distribution and second.is_distribution
        self._weights = np.log([1 - weight, weight], dtype=np.float32)
        self._components = (
            _Component(first, np.arange(len(first.vocabulary)), len(self.vocabulary)),
            _Component(second, self.vocabulary.from_second, len(self.vocabulary)),
        )

    def parts(self, phrases: Ints) -> Floats:
        """Return each model's `log_probs`, as [model, row, position]."""
        return np.array([component.log_probs(phrases) for component in self._components])

    def log_probs(self, phrases: Ints) -> Floats:
        return self._mixed(*(component.log_probs(phrases) for component in self._components))

    def next_log_probs(self, history: Ints) -> Floats:
        return self._mixed(*(component.next_log_probs(history) for component in self._components))

    def _mixed(self, first: Floats, second: Floats) -> Floats:
        """This is `np.logaddexp`, written with functions that numpy vectorises."""
        first, second = first + self._weights[0], second + self._weights[1]
        mixed: Floats = np.maximum(first, second) + np.log1p(np.exp(-np.abs(first - second)))
        return mixed


class _Component:
    """One model of a mixture, which takes the mixture's word ids."""

    def __init__(self, model: LanguageModel, mixed_ids: Ints, size: int) -> None:
        """`mixed_ids` has the mixture's id for each of the model's, out of `size` in all."""
        self._model = model
        self._own_ids = np.full(size, model.vocabulary.unknown)  # [mixture's id]
        self._own_ids[mixed_ids] = np.arange(len(mixed_ids))
        self._ceiling = np.full(size, IMPOSSIBLE, np.float32)  # [mixture's id] its highest score
        self._ceiling[mixed_ids] = np.inf

    def log_probs(self, phrases: Ints) -> Floats:
        scores = self._model.log_probs(self._own_ids.take(phrases))
        return np.minimum(scores, self._ceiling.take(phrases))

    def next_log_probs(self, history: Ints) -> Floats:
        scores = self._model.next_log_probs(self._own_ids.take(history))
        return np.minimum(scores.take(self._own_ids), self._ceiling)


def fit_weights(probs: Floats, usable: Floats | None = None) -> Floats:
    """Return the weights that make held-out text likeliest, by EM, given `probs[model, word]`.

    At each word, the models that are not `usable` drop out and the others are scaled up. EM treats
    that as rejection sampling, so its expected counts include the rejected draws.
    """
    usable = np.ones_like(probs) if usable is None else usable
    weights = np.full(len(probs), 1 / len(probs))
    for _ in range(_ROUNDS):
        drawn = probs @ (1 / (weights @ probs + 1e-300)) + (1 - usable) @ (1 / (weights @ usable))
        weights = weights * drawn + 1e-3  # On a tiny text, no weight may quite vanish.
        weights /= weights.sum()
    return weights
