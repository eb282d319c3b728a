"""Quantise a model, so that each probability takes one byte."""

from dataclasses import replace

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.lm.estimate import Estimate

# The natural logarithms that a byte can stand for: closest near 0, where most of the mass is.
CODEBOOK = (-20 * np.linspace(0, 1, 256) ** 2).astype(np.float32)


def encode(probs: Floats) -> Ints:
    """The nearest entry of the codebook."""
    return np.rint(_place(probs)).astype(np.uint8)


def quantise(estimates: list[Estimate]) -> list[Estimate]:
    """Round probabilities to the codebook, and refit the backoff weights so that all sums to one.

        backoff(h) = (1 - Σ P(w | h)) / (1 - Σ P(w | shorter h)),  over the words listed after h

    Where rounding to the nearest would halve the unlisted words' mass, it rounds down.
    """
    rounded = estimates[:1]  # Unigrams are few, and are stored exactly.
    for estimate in estimates[1:]:
        nearest = np.exp(CODEBOOK[encode(estimate.prob)])
        below = np.exp(CODEBOOK[np.ceil(_place(estimate.prob)).astype(np.uint8)])
        overdrawn = _unlisted(estimate, nearest) < _unlisted(estimate, estimate.prob) / 2
        prob = np.where(overdrawn[estimate.history], below, nearest)
        backoff = _unlisted(estimate, prob) / _unlisted(estimate, rounded[-1].prob[estimate.suffix])
        rounded.append(replace(estimate, prob=prob, backoff=backoff))
    return rounded


def _place(probs: Floats) -> Floats:
    place: Floats = 255 * np.sqrt(np.clip(np.log(probs) / CODEBOOK[-1], 0, 1))
    return place


def _unlisted(estimate: Estimate, probs: Floats) -> Floats:
    listed = np.bincount(estimate.history, probs, minlength=len(estimate.backoff))
    return np.maximum(1 - listed, 1e-9)
