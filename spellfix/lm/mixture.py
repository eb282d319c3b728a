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
        self._models, self._weights = (
            (first, second),
            np.log([1 - weight, weight], dtype=np.float32),
        )
        self._own = np.full((2, len(self.vocabulary)), -1)  # [model, id] its own id
        self._own[0, : len(first.vocabulary)] = np.arange(len(first.vocabulary))
        self._own[1, self.vocabulary.from_second] = np.arange(len(second.vocabulary))

    def parts(self, phrases: Ints) -> Floats:
        """[model, row, position] each model's `log_probs`."""
        return np.array(
            [
                np.where(own < 0, IMPOSSIBLE, model.log_probs(_with_unknowns(model, own)))
                for model, own in zip(self._models, self._own[:, phrases], strict=True)
            ]
        )

    def log_probs(self, phrases: Ints) -> Floats:
        return self._mixed(*self.parts(phrases))

    def next_log_probs(self, history: Ints) -> Floats:
        return self._mixed(
            *(
                np.where(
                    own < 0,
                    IMPOSSIBLE,
                    model.next_log_probs(_with_unknowns(model, own[history]))[own],
                )
                for model, own in zip(self._models, self._own, strict=True)
            )
        )

    def _mixed(self, first: Floats, second: Floats) -> Floats:
        mixed: Floats = np.logaddexp(first + self._weights[0], second + self._weights[1])
        return mixed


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


def _with_unknowns(model: LanguageModel, ids: Ints) -> Ints:
    return np.where(ids < 0, model.vocabulary.unknown, ids)
