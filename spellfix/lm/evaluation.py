"""Measure how well a model predicts a text."""

import math
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.errors import ModelError
from spellfix.lm.corpus import Text, encoded
from spellfix.lm.ngram import NgramModel
from spellfix.lm.protocol import IMPOSSIBLE, LanguageModel

_THREADS = 2  # numpy releases the GIL while it searches.


@dataclass(frozen=True)
class Evaluation:
    """A model's fit to a text. Line ends count as tokens; an unknown word scores as its class."""

    tokens: int
    unknown: int
    impossible: int  # tokens of probability zero, any one of which makes the perplexity infinite
    cross_entropy: float  # bits per token
    known_cross_entropy: float  # over the known tokens only

    @property
    def perplexity(self) -> float:
        return 2**self.cross_entropy

    @property
    def known_perplexity(self) -> float:
        return 2**self.known_cross_entropy

    @property
    def unknown_rate(self) -> float:
        return self.unknown / self.tokens


def evaluate(model: LanguageModel, text: Text, *, pretokenized: bool | None = None) -> Evaluation:
    """Measure H = -1/N · Σ log₂ P(wᵢ | the words before it). The perplexity is 2ᴴ.

    The text is cut as the model's own was, unless `pretokenized` says otherwise.
    """
    if pretokenized is None and model.vocabulary.mixes_tokenizers:
        raise ModelError(
            "only one of these models was trained on pretokenized text; say which kind this text "
            "is, with --pretokenized or --no-pretokenized"
        )
    return evaluate_streams(model, encoded(text, model.vocabulary, pretokenized))


def evaluate_streams(model: LanguageModel, streams: Iterable[Ints]) -> Evaluation:
    """Measure a text that is already `encoded`, as models with one vocabulary can share it."""
    totals, pending = np.zeros((3, 2)), list[Future[Floats]]()
    with ThreadPoolExecutor(_THREADS) as pool:
        for stream in streams:
            pending.append(pool.submit(_totals, model, stream))
            if len(pending) > _THREADS:
                totals += pending.pop(0).result()
        tokens, nats, zeros = sum((future.result() for future in pending), totals)
    if not tokens.any():
        raise ModelError("there is no text to measure on")
    bits = np.where(zeros, math.inf, nats / math.log(2))
    entropies = float(bits.sum() / tokens.sum()), float(bits[1] / tokens[1])
    return Evaluation(int(tokens.sum()), int(tokens[0]), int(zeros.sum()), *entropies)


def _totals(model: LanguageModel, stream: Ints) -> Floats:
    """Return the tokens, nats and zero probabilities (rows) of unknown and known words."""
    scores = model.log_probs(stream[None])[0, 1:]
    unknown = scores[~model.vocabulary.knows(stream[1:])]
    of_unknown, of_all = (
        np.array([len(s), -s.sum(dtype=float), (s < IMPOSSIBLE / 2).sum()])
        for s in (unknown, scores)
    )
    return np.stack([of_unknown, of_all - of_unknown], axis=1)


def coverage(
    model: NgramModel, text: Text, *, pretokenized: bool | None = None
) -> list[tuple[int, int]]:
    """Return how many of a text's n-grams the model lists, and out of how many, for each order."""
    listed, present = np.zeros((2, model.reach + 1), int)
    for stream in encoded(text, model.vocabulary, pretokenized):
        at = np.arange(len(stream))
        line_start = np.maximum.accumulate(np.where(stream == model.vocabulary.boundary, at, 0))
        room = at[1:] - line_start[:-1] + 1  # the longest n-gram that ends at each token
        present += [(room >= n).sum() for n in range(1, model.reach + 2)]
        unknown = np.cumsum(np.r_[0, ~model.vocabulary.knows(stream)])
        ends = [at[1:], *(step.listed for step in model.matches(stream[None]))]
        for n, found in enumerate(ends, 1):
            listed[n - 1] += (unknown[found + 1] == unknown[found + 1 - n]).sum()
    return list(zip(listed.tolist(), present.tolist(), strict=True))
