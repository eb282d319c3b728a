"""Boosted trees, evaluated in numpy for many rows and all trees at once.

Each node has a bit for every row, which is set if the row reaches it. A node's bits are its
parent's, less those of the rows that fail the test between them. So one AND takes every row one
level down every tree. The bits of each tree's leaves then spell out the number of the leaf reached.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.store import Arrays

LEAVES = 32
_BATCH = 512  # Few enough rows for their bits to stay in the cache.
_PLACE_VALUES = 1 << np.arange(LEAVES.bit_length() - 1, dtype=np.uint8)


class Split(NamedTuple):
    """A node that sends a row left if its feature is at most the threshold. A number is a leaf."""

    feature: int
    threshold: float
    left: "Tree"
    right: "Tree"


Tree = Split | float


class _Node(NamedTuple):
    """A node with its place in the forest, and the test that leads to it."""

    value: Tree
    tree: int
    depth: int = 0
    parent: int = 0
    test: tuple[int, float] = 0, np.inf  # a feature and a threshold; every row passes this one
    is_right: bool = False


class Forest:
    """Trees of up to 32 leaves, whose outputs add to a row's log odds.

    The nodes of all trees are in one list, level by level. Each has a `parent` and a `branch`,
    which is the number of a test to pass or, past the last of those, of one to fail.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> Self:
        # No row reaches the first node, which stands for the leaves that a small tree lacks.
        nodes = [_Node(0.0, 0, is_right=True), *map(_Node, trees, range(len(trees)))]
        leaves, outputs = np.zeros((2, LEAVES, len(trees)))
        for at, (value, tree, depth, *_) in enumerate(nodes):  # The list grows as it is read.
            if isinstance(value, Split):
                place = tree, depth + 1, at, value[:2]
                nodes += _Node(value.left, *place), _Node(value.right, *place, is_right=True)
            else:
                leaf = np.count_nonzero(leaves[:, tree]), tree
                leaves[leaf], outputs[leaf] = at, value
        tests, test = np.unique([node.test for node in nodes], axis=0, return_inverse=True)
        small = np.min_scalar_type(2 * len(tests) | len(nodes))
        arrays: Arrays = {
            "feature": tests[:, 0].astype(np.uint8),  # [test]
            "threshold": tests[:, 1].astype(np.float32),
            "branch": (test.ravel() + [len(tests) * node.is_right for node in nodes]).astype(small),
            "parent": np.array([node.parent for node in nodes], small),
            "levels": np.bincount([node.depth for node in nodes]).cumsum(),  # where each ends
            "leaves": leaves.astype(small),  # [leaf, tree] its node
            "outputs": outputs.T.astype(np.float32, order="C"),  # [tree, leaf]
        }
        return cls(arrays)

    def probabilities(self, rows: Floats) -> Floats:
        """Return one for each of `rows[row, feature]`. The first feature is log odds to add to."""
        log_odds, outputs = rows[:, 0].astype(float), self.arrays["outputs"]
        first_leaves = np.arange(0, outputs.size, LEAVES)[:, None]
        for some in (slice(start, start + _BATCH) for start in range(0, len(rows), _BATCH)):
            leaves = self._leaves_reached(rows[some]) + first_leaves
            log_odds[some] += outputs.take(leaves).sum(axis=0, dtype=float)
        probabilities: Floats = 1 / (1 + np.exp(-log_odds))
        return probabilities

    def _leaves_reached(self, rows: Floats) -> Ints:
        """Return `[tree, row]` the number of the leaf."""
        arrays, size = self.arrays, -(-len(rows) // 8)
        columns = np.zeros((rows.shape[1], 8 * size), np.float32)
        columns[:, : len(rows)] = rows.T
        passes = columns.take(arrays["feature"], axis=0) <= arrays["threshold"][:, None]
        passed = np.packbits(passes).reshape(-1, size)
        reached = np.concatenate([passed, ~passed]).take(arrays["branch"], axis=0)
        for level, parents in self._levels:
            reached[level] &= reached.take(parents, axis=0)
        digits = np.array([*_digits(reached.take(arrays["leaves"], axis=0))])
        bits = np.unpackbits(digits).reshape(*digits.shape[:2], -1)
        numbers: Ints = np.einsum("d,dtr->tr", _PLACE_VALUES, bits)[:, : len(rows)]
        return numbers

    @cached_property
    def _levels(self) -> list[tuple[slice, Ints]]:
        """The nodes of each level below the roots, and their parents."""
        levels = (slice(*edges) for edges in pairwise(self.arrays["levels"].tolist()))
        return [(level, self.arrays["parent"][level].astype(np.intp)) for level in levels]


def _digits(leaves: Ints) -> Iterator[Ints]:
    """Yield each binary digit of the number of the leaf that has a row's bit, the lowest first."""
    while len(leaves) > 1:
        yield np.bitwise_or.reduce(leaves[1::2])
        leaves = leaves[::2] | leaves[1::2]
