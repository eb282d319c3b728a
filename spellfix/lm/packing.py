"""Pack estimates into a model's arrays, exactly or with one byte for each probability."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from spellfix.arrays import Array, Floats, Ints
from spellfix.lm.estimate import Estimate
from spellfix.lm.keys import SortedKeys
from spellfix.lm.ngram import CODEBOOK, NgramModel
from spellfix.lm.protocol import IMPOSSIBLE
from spellfix.lm.smoothing import Smoothing
from spellfix.lm.space import Column, Space
from spellfix.lm.vocabulary import Vocabulary
from spellfix.store import Arrays


def pack_model(
    vocabulary: Vocabulary,
    estimates: Iterable[Estimate],
    smoothing: Smoothing,
    space: Space,
    *,
    quantised: bool = False,
) -> NgramModel:
    def packed(probs: Floats, exact: bool) -> Array:
        column = Column(space, np.float32 if exact else np.uint8)
        for span in space.spans(len(probs)):
            column.append(_logarithm(probs[span]) if exact else _nearest_code(probs[span]))
        return column.array()

    orders: list[Arrays] = []
    for estimate in _quantise(list(estimates)) if quantised else estimates:
        order = {"prob": packed(estimate.prob, exact=not (quantised and orders))}
        if orders:
            keys = (
                estimate.history[span].astype(np.int64) * len(vocabulary) + estimate.word[span]
                for span in space.spans(len(estimate.word))
            )
            order = SortedKeys.build(keys, space).arrays | order
            order["backoff"] = packed(estimate.backoff, exact=not quantised)
        orders.append(order)
    return NgramModel.of_orders(vocabulary, orders, smoothing.name)


def _logarithm(probs: Floats) -> Floats:
    logarithms: Floats = np.log(probs, out=np.full(len(probs), IMPOSSIBLE), where=probs > 0)
    return logarithms


def _quantise(estimates: list[Estimate]) -> list[Estimate]:
    """Round probabilities to the codebook, and refit the backoff weights so that all sums to one.

        backoff(h) = (1 - Σ P(w | h)) / (1 - Σ P(w | shorter h)),  over the words listed after h

    Where rounding to the nearest would halve the unlisted words' mass, it rounds down.
    """
    rounded = estimates[:1]  # Unigrams are few, and are stored exactly.
    for estimate in estimates[1:]:
        nearest = np.exp(CODEBOOK[_nearest_code(estimate.prob)])
        below = np.exp(CODEBOOK[np.ceil(_place(estimate.prob)).astype(np.uint8)])
        overdrawn = _unlisted(estimate, nearest) < _unlisted(estimate, estimate.prob) / 2
        prob = np.where(overdrawn[estimate.history], below, nearest)
        backoff = _unlisted(estimate, prob) / _unlisted(estimate, rounded[-1].prob[estimate.suffix])
        rounded.append(replace(estimate, prob=prob, backoff=backoff))
    return rounded


def _nearest_code(probs: Floats) -> Ints:
    return np.rint(_place(probs)).astype(np.uint8)


def _place(probs: Floats) -> Floats:
    """Return where each probability falls in the codebook, as a fractional index."""
    place: Floats = 255 * np.sqrt(np.clip(np.log(probs) / CODEBOOK[-1], 0, 1))
    return place


def _unlisted(estimate: Estimate, probs: Floats) -> Floats:
    """Return the mass that each history leaves for its unlisted words."""
    listed = np.bincount(estimate.history, probs, minlength=len(estimate.backoff))
    return np.maximum(1 - listed, 1e-9)
