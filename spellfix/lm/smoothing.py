"""The classical smoothings, each beside its formula (see Chen and Goodman, 1998).

Below, c is a count, h a history, h' the history without its first word, and V the number of
words. Each gives the probabilities of the listed n-grams, and for each history the backoff weight:
the factor by which the order below is scaled for all other words.
"""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spellfix.arrays import Bools, Floats, Ints
from spellfix.lm.ngram import KNESER_NEY, STUPID_BACKOFF

LARGEST_TALLIED = 6
_NOTHING = 1e-12  # Less mass than this is a rounding error.


@dataclass(frozen=True)
class Block:
    """Some histories of one order, with the n-grams of each that were not pruned."""

    n: int
    order: int  # of the whole model
    size: int  # V
    tally: Ints  # [k] how many n-grams of this order have count k
    histories: int
    history: Ints  # [n-gram] from 0
    count: Ints  # [n-gram] c(hw)
    total: Floats  # [n-gram] c(h), pruned n-grams included
    lower: Floats  # [n-gram] P(w | h'); below the unigrams, 1/V
    is_longest: Bools  # [n-gram] of the top order, or reaching back to the start of its paragraph

    def left(self, probs: Floats) -> Floats:
        """Return the mass that these probabilities leave for each history's other words."""
        left = 1 - np.bincount(self.history, probs, minlength=self.histories)
        return np.where(left > _NOTHING, left, 0)

    def interpolate(self, own: Floats) -> tuple[Floats, Floats]:
        """P(w | h) = own(hw) + γ(h) · P(w | h'), where γ is all that `own` leaves."""
        gamma = self.left(own)
        return own + gamma[self.history] * self.lower, gamma


@dataclass(frozen=True)
class Smoothing:
    """The base of all smoothings, each of which turns counts into probabilities."""

    name: ClassVar[str]
    counts_continuations: ClassVar[bool] = False

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        """Return each n-gram's probability, and each history's backoff weight."""
        raise NotImplementedError


@dataclass(frozen=True)
class MaximumLikelihood(Smoothing):
    """P(w | h) = c(hw) / c(h)

    That is undefined after a history that was never seen, so there the history is shortened. Such a
    text already has probability zero.
    """

    name = "mle"

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        return block.interpolate(block.count / block.total)


@dataclass(frozen=True)
class Laplace(Smoothing):
    """P(w | h) = (c(hw) + δ) / (c(h) + δV)

    The orders below are never consulted, so they are left uniform.
    """

    name = "laplace"
    delta: float = 1

    def __post_init__(self) -> None:
        if not 0 < self.delta < math.inf:
            raise ValueError("delta must be above 0")

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        own = block.count / (block.total + self.delta * block.size)
        return block.interpolate(own * block.is_longest)


@dataclass(frozen=True)
class StupidBackoff(Smoothing):
    """S(w | h) = c(hw) / c(h) if hw was seen, or else α · S(w | h') (Brants and others, 2007)

    These are scores, not probabilities. The factor applies after unseen histories too, which have
    no row to hold it, so each order's scores are stored with it multiplied in.
    """

    name = STUPID_BACKOFF
    alpha: float = 0.4

    def __post_init__(self) -> None:
        if not 0 < self.alpha <= 1:
            raise ValueError("alpha must be above 0, and at most 1")

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        factor = np.where(block.is_longest, 1, self.alpha ** (block.order - block.n))
        return factor * block.count / block.total, np.ones(block.histories)


@dataclass(frozen=True)
class Interpolated(Smoothing):
    """P(w | h) = λ₀/V + λ₁ · c(w)/N + … + λₙ · c(hw)/c(h) (Jelinek and Mercer, 1980)

    The orders whose history was never seen drop out, and the other weights are scaled up to one.
    With no weights given, they are fitted on held-out text.
    """

    name = "interpolated"
    weights: tuple[float, ...] = ()  # λ₀ to λₙ

    def __post_init__(self) -> None:
        if self.weights and not (min(self.weights) >= 0 and abs(sum(self.weights) - 1) < 1e-3):
            raise ValueError("the weights must not be negative, and must sum to 1")

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        so_far = sum(self.weights[: block.n + 1])
        share = self.weights[block.n] / so_far if so_far else 1
        return block.interpolate(share * block.count / block.total)


@dataclass(frozen=True)
class Katz(Smoothing):
    """P(w | h) = d(c) · c(hw) / c(h) if hw was seen, or else α(h) · P(w | h') (Katz, 1987)

    α makes it sum to one. A history that discounting takes nothing from is counted once more, so
    that no word is impossible after it.
    """

    name = "katz"

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        d = good_turing(block.tally)[np.minimum(block.count, LARGEST_TALLIED)]
        is_full = block.left(d * block.count / block.total) == 0
        own = d * block.count / (block.total + is_full[block.history])
        left, room = block.left(own), block.left(block.lower * (block.count > 0))
        own /= np.where(room, 1, 1 - left)[block.history]  # With no word unseen, none is held back.
        alpha = np.divide(left, room, out=np.ones(block.histories), where=room > 0)
        return np.where(block.count > 0, own, alpha[block.history] * block.lower), alpha


def good_turing(n: Ints) -> Floats:
    """Return the factor d(c) by which each count is discounted, where n[c] n-grams have count c.

    d(c) = (c*/c - A) / (1 - A) up to k = 5, with c* = (c+1)·n[c+1]/n[c], A = (k+1)·n[k+1]/n[1].
    Where too little text leaves that undefined, each count loses a half.
    """
    c = np.arange(1, LARGEST_TALLIED)
    d = 1 - 0.5 / c
    if n[1 : LARGEST_TALLIED + 1].all() and (a := LARGEST_TALLIED * n[LARGEST_TALLIED] / n[1]) < 1:
        exact = ((c + 1) * n[c + 1] / n[c] / c - a) / (1 - a)
        d = exact if ((exact > 0) & (exact <= 1)).all() else d
    return np.concatenate([[1], d, [1]])


@dataclass(frozen=True)
class KneserNey(Smoothing):
    """P(w | h) = (a(hw) - D(a(hw))) / a(h·) + γ(h) · P(w | h') (Kneser and Ney, 1995)

    a is the adjusted count. Modified, each order has three discounts D; otherwise it has one.
    """

    name = KNESER_NEY
    counts_continuations = True
    modified: bool = True

    def estimate(self, block: Block) -> tuple[Floats, Floats]:
        discount = discounts(block.tally, self.modified)[np.minimum(block.count, 3)]
        return block.interpolate((block.count - discount) / block.total)


def discounts(n: Ints, modified: bool = True) -> Floats:
    """Return the discounts D(0) to D(3+), where n[k] n-grams have count k.

    With Y = n[1]/(n[1] + 2·n[2]), D(k) is k - (k+1)·Y·n[k+1]/n[k] or, unmodified, just Y.
    Where too little text leaves D undefined, it is k/2, or unmodified a half.
    """
    k = np.arange(1, 4)
    discount = k / 2 if modified else np.full(3, 0.5)
    if n[1 : 5 if modified else 3].all():
        y = n[1] / (n[1] + 2 * n[2])
        exact = k - (k + 1) * y * n[k + 1] / n[k] if modified else np.full(3, y)
        discount = exact if (exact > 0).all() else discount
    return np.concatenate([[0], discount])


SMOOTHINGS: dict[str, type[Smoothing]] = {
    kind.name: kind
    for kind in (MaximumLikelihood, Laplace, StupidBackoff, Interpolated, Katz, KneserNey)
}
