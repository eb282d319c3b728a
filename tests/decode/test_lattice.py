from itertools import pairwise

import numpy as np
import pytest

from spellfix.decode.lattice import MOST_AT_A_PLACE, Lattice

BOUNDARY, WORDS, PLACES = 0, 5, 12


def random_edges(random):
    """Two passages, with a path of single steps and some longer edges."""
    boundaries = [0, 6, PLACES - 1]
    edges = [(at, at + 1, BOUNDARY) for at in boundaries]
    for low, high in pairwise(boundaries):
        edges += [(at, at + 1, random.integers(1, WORDS)) for at in range(low + 1, high)]
        for _ in range(6):
            start, end = sorted(random.choice(range(low + 1, high + 1), 2, replace=False))
            edges.append((start, end, random.integers(1, WORDS)))
    return np.array(edges)


def paths(edges, place=0):
    if place == PLACES:
        yield []
    for row in np.flatnonzero(edges[:, 0] == place):
        yield from ([row, *rest] for rest in paths(edges, edges[row, 1]))


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_posteriors_are_those_of_summing_over_every_path(order, seed):
    random = np.random.default_rng(seed)
    edges, table = random_edges(random), random.normal(size=(WORDS,) * order)
    expected = np.zeros(len(edges))
    for path in paths(edges):
        history, weight = [BOUNDARY] * order, 0
        for word in edges[path, 2]:
            weight += table[(*history[1:], word)]
            history = [BOUNDARY] * order if word == BOUNDARY else [*history[1:], word]
        expected[path] += np.exp(weight)

    lattice = Lattice.of(*edges.T, np.zeros(len(edges), bool))
    for _ in range(order - 1):
        lattice = lattice.extended(BOUNDARY)
    posteriors = lattice.posteriors(table[tuple(lattice.words.T)])
    assert np.bincount(lattice.edge, posteriors) == pytest.approx(expected / expected[0])


def test_the_path_as_typed_survives_any_pruning():
    start, end, word = np.array([[0, 1, 0], [1, 2, 1], [2, 3, 2], [1, 3, 3], [3, 4, 0]]).T
    lattice = Lattice.of(start, end, word, is_typed=word != 3)
    lattice = lattice.extended(BOUNDARY).extended(BOUNDARY)
    kept = lattice.pruned(np.zeros(len(lattice)), 0.5)
    assert sorted(kept.edge) == [0, 1, 2, 4]


def test_pruning_bounds_the_arcs_at_a_place_however_many_are_likely():
    start, end, word = np.array([[0, 1, 0], *([1, 2, n] for n in range(1, 500)), [2, 3, 0]]).T
    lattice = Lattice.of(start, end, word, is_typed=word == 0)
    assert len(lattice.pruned(np.ones(len(lattice)), 0.5)) == 2 + MOST_AT_A_PLACE


def test_extending_tries_few_of_the_pairs_of_unlikely_arcs():
    words = [[at, at + 1, n] for at in (1, 2) for n in range(1, MOST_AT_A_PLACE + 1)]
    start, end, word = np.array([[0, 1, 0], *words, [3, 4, 0]]).T
    lattice = Lattice.of(start, end, word, is_typed=word == 0)
    extended = lattice.pruned(1 / (1 + word), 0).extended(BOUNDARY)
    pairs = extended.words[extended.start == 2].tolist()
    assert len(pairs) < MOST_AT_A_PLACE**2 / 8
    assert [1, MOST_AT_A_PLACE] in pairs
    assert [MOST_AT_A_PLACE, 1] in pairs
