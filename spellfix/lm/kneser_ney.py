"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998).

    P(w | h) = (a(hw) - D(a(hw))) / a(h·)  +  γ(h) · P(w | h without its first word)

a is the adjusted count, D a discount, and γ(h) the mass that discounting and pruning took.
"""

import numpy as np

from spellfix.arrays import Bools, Floats, Ints
from spellfix.lm.counts import Counts
from spellfix.lm.estimate import Estimate


def kneser_ney(orders: list[Counts], keep: list[Bools] | None = None) -> list[Estimate]:
    """Estimate the n-grams marked in `keep`, or all of them."""
    keep = keep or [np.ones(len(counts.count), bool) for counts in orders]
    estimates: list[Estimate] = []
    lower = np.array([1 / len(orders[0].count)])  # Below the unigrams, all words are alike.
    new_row = np.zeros(1, np.int32)
    for counts, kept, adjusted in zip(orders, keep, adjusted_counts(orders, keep), strict=True):
        total = np.bincount(counts.history, adjusted)[counts.history[kept]]
        history, suffix = new_row[counts.history[kept]], new_row[counts.suffix[kept]]
        own = (adjusted[kept] - discounts(adjusted)[np.minimum(adjusted[kept], 3)]) / total
        gamma = 1 - np.bincount(history, own, minlength=len(lower))
        lower = own + gamma[history] * lower[suffix]
        estimates.append(Estimate(history, counts.word[kept], suffix, lower, gamma))
        new_row = np.cumsum(kept, dtype=np.int32) - 1
    return estimates


def adjusted_counts(orders: list[Counts], keep: list[Bools]) -> list[Ints]:
    """Raw counts at the top order; below it, the number of words seen before each n-gram.

    A pruned n-gram hands its whole count down to its suffix, which must now answer for it
    (Siivola, Hirsimäki and Virpioja, 2007). So does an n-gram that nothing comes before.
    """
    adjusted = [orders[-1].count]
    for n in range(len(orders) - 1, 0, -1):
        votes = np.where(keep[n], 1, adjusted[0])
        continuations = np.bincount(orders[n].suffix, votes, minlength=len(orders[n - 1].count))
        raw = orders[n - 1].count
        adjusted.insert(0, np.where(continuations > 0, continuations, raw).astype(np.int32))
    return adjusted


def discounts(adjusted: Ints) -> Floats:
    """D(0) to D(3+), where D(k) = k - (k+1)·Y·n[k+1]/n[k] and Y = n[1]/(n[1] + 2·n[2]).

    n[k] is how many n-grams have count k. Where too little text leaves D undefined, it is k/2.
    """
    n = np.bincount(np.minimum(adjusted, 5), minlength=6)
    k = np.arange(1, 4)
    if n[1:5].all():
        discount = k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]
        if (discount > 0).all():
            return np.concatenate([[0], discount])
    return np.arange(4) / 2
