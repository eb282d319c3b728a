"""A lattice of words under an n-gram model, and the probability that each word is on the true path.

It is decoded coarse to fine: the unlikely arcs are pruned, the others gain one more word of
history, and the language model scores all of those in one call. So the model's full order is
spent only where the lower orders left a doubt.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from spellfix.arrays import Bools, Columns, Floats, Ints, best_first, ranges, sort_with_order

MOST_AT_A_PLACE = 32  # arcs
MOST_FOLLOWERS = 32  # The nth likeliest arc at a place may be followed by 1/n of this many.


@dataclass(frozen=True)
class Lattice(Columns):
    """Arcs between states. A state is a place in the text, with the words that led to it."""

    edge: Ints  # the word that the arc reads, as an index into the caller's table
    source: Ints  # State ids are in order of place.
    target: Ints
    start: Ints  # the source's place
    end: Ints  # the target's place
    words: Ints  # [arc, position] the language model's ids for the history, and then the word
    is_typed: Bools  # It is on the path that changes nothing, which is never pruned.
    breadth: Ints  # how many of the arcs that may follow it are tried, in their order

    @classmethod
    def of(cls, start: Ints, end: Ints, word: Ints, is_typed: Bools) -> Self:
        """Return a lattice with no history. Only a boundary may leave place 0, or come last."""
        edge, breadth = np.arange(len(word)), np.full(len(word), len(word))
        return cls(edge, start, end, start, end, word[:, None], is_typed, breadth)

    def pruned(self, posteriors: Floats, least: float) -> Self:
        """Keep the likely arcs, best first, and so few at a place that no text can blow it up."""
        likely = np.flatnonzero((posteriors >= least) | self.is_typed)
        order, rank = best_first(self.start[likely], posteriors[likely])
        is_typed = self.is_typed[likely[order]]
        breadth = np.where(is_typed, len(self), MOST_FOLLOWERS // (1 + rank))
        is_kept = is_typed | (rank < MOST_AT_A_PLACE)
        return replace(self[likely[order[is_kept]]], breadth=breadth[is_kept])

    def extended(self, boundary: int) -> Self:
        """Add a word of history: each arc becomes a state, and each pair of arcs in a row an arc.

        No history crosses a paragraph's boundary, so the arcs that read one become one state.
        """
        is_boundary = self.words[:, -1] == boundary
        names = self.end * (len(self) + 1) + np.where(is_boundary, 0, 1 + np.arange(len(self)))
        _, arcs, state = np.unique(names, return_index=True, return_inverse=True)
        by_source = np.argsort(self.source, kind="stable")
        low, high = self.source[by_source].searchsorted([self.target[arcs], self.target[arcs] + 1])
        source, rows = ranges(low, np.minimum(high - low, self.breadth[arcs]))
        # The opening boundary follows no arc. It keeps its own, from a new state 0.
        opening = [self.start.argmin()]
        before, after = (np.concatenate([opening, a]) for a in (arcs[source], by_source[rows]))
        oldest = np.where(is_boundary[before], boundary, self.words[before, 0])
        return type(self)(
            self.edge[after],
            np.concatenate([[0], 1 + source]),
            1 + state[after],
            self.start[after],
            self.end[after],
            np.column_stack([oldest, self.words[after]]),
            self.is_typed[after] & (self.is_typed | is_boundary)[before],
            self.breadth[after],
        )

    def posteriors(self, weights: Floats) -> Floats:
        """Return each arc's probability by the forward-backward algorithm, given its ln weight.

        Every path goes through a state that is alone at its place, if no arc passes over that.
        Such states cut the lattice into independent pieces, which are all swept at once.
        """
        place = np.full(max(self.source.max(), self.target.max()) + 1, -1)
        place[self.source], place[self.target] = self.start, self.end
        size = int(self.end.max()) + 1
        passing = np.bincount(self.start + 1, minlength=size) - np.bincount(self.end, None, size)
        states = np.bincount(place + 1, minlength=size + 1)[1:]
        is_cut = (states == 1) & (passing.cumsum() == 0)
        cuts, piece = np.flatnonzero(is_cut), is_cut.cumsum()[self.start] - 1
        step = np.cumsum(states > 0)  # [place] counting only those with a state
        ends = np.where(is_cut[place] & (place >= 0), 0.0, -np.inf)  # [state]
        depth, height = step[self.end] - step[cuts[piece]], step[cuts[piece + 1]] - step[self.start]
        # The backward sweep is a forward one over a mirrored copy, so both are made together.
        forward, backward = _sweep(
            np.concatenate([ends, ends]),
            np.concatenate([self.source, self.target + len(ends)]),
            np.concatenate([self.target, self.source + len(ends)]),
            np.concatenate([weights, weights]),
            np.concatenate([depth * ~is_cut[self.end], height * ~is_cut[self.start]]),
        ).reshape(2, -1)
        through = forward[self.source] + weights + backward[self.target]
        totals, is_last = np.full(len(cuts), -np.inf), is_cut[self.end]
        np.logaddexp.at(totals, piece[is_last], through[is_last])
        posteriors: Floats = np.exp(through - totals[piece])
        return posteriors


def _sweep(sums: Floats, source: Ints, target: Ints, weights: Floats, step: Ints) -> Floats:
    """Add to `sums` the ln weight of all paths to each state, and return it.

    The arcs of one step are taken together. Those of step 0 are left out.
    """
    steps, arcs = sort_with_order(step)
    source, target, weights = source[arcs], target[arcs], weights[arcs]
    firsts = 1 + np.flatnonzero(steps[1:] != steps[:-1])
    for low, high in pairwise([*firsts.tolist(), len(arcs)]):
        np.logaddexp.at(sums, target[low:high], sums[source[low:high]] + weights[low:high])
    return sums
