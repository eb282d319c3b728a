from random import Random

import numpy as np
import pytest

from spellfix.rank.forest import LEAVES, Forest, Split


def grown(leaves, random):
    if leaves == 1:
        return random.randint(-64, 64) / 64
    left = random.choice([1, random.randrange(1, leaves)])
    test = random.randrange(5), random.randint(-4, 4) / 2
    return Split(*test, grown(left, random), grown(leaves - left, random))


def output(tree, row):
    while isinstance(tree, Split):
        tree = tree.left if row[tree.feature] <= tree.threshold else tree.right
    return tree


@pytest.mark.parametrize("count", [0, 1, 9, 600])
def test_a_forest_adds_the_leaves_that_a_walk_down_each_tree_reaches(count):
    random = Random(count)
    trees = [grown(leaves, random) for leaves in (1, 2, 7, 16, LEAVES, LEAVES)]
    rows = np.random.default_rng(count).integers(-5, 6, (count, 5)).astype(np.float32) / 2
    log_odds = np.array([row[0] + sum(output(tree, row) for tree in trees) for row in rows], float)
    np.testing.assert_allclose(Forest.of(trees).probabilities(rows), 1 / (1 + np.exp(-log_odds)))
