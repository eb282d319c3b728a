"""A stack of gated convolutions (Dauphin and others, 2017), which reads a token in its context.

Each block sees a token and one neighbour on each side, at the block's own distance, or dilation. So
to read a few tokens, the last block is needed only at those, the one before it at three times as
many, and so on. Nothing else is computed.

Weights and inputs are small whole numbers, whose products add up exactly in any order. So a token
gets the same score whatever else is in its batch, and however the machine multiplies matrices.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.networks.inputs import TRAITS, Inputs
from spellfix.store import Arrays, part

STEPS = np.float32(64)  # A layer's inputs are rounded to this many steps in a unit.
_BATCH_VALUES = 1 << 17  # Few enough states at a time for them to stay in the cache.


class Embedding:
    """A vector for each word, stored as bytes and a scale."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights, self._scale = arrays["weights"], arrays["scale"]

    def __call__(self, words: Ints) -> Floats:
        vectors: Floats = self._weights.take(words, axis=0) * self._scale.take(words)[:, None]
        return vectors


class Linear:
    """A dense layer. Its inputs must be whole numbers of `STEPS`."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights = arrays["weights"].astype(np.float32).T  # [input, output]
        self._scale, self._bias = arrays["scale"] / STEPS, arrays.get("bias")

    def __call__(self, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights
        outputs *= self._scale
        if self._bias is not None:
            outputs += self._bias
        return outputs


class _Block(NamedTuple):
    """One convolution, with its gate and the layer that brings it back to the states' width."""

    offsets: Ints  # of the tokens that it sees
    expand: Linear
    contract: Linear


class Encoder:
    """Gives a vector for each token that is asked for. The weights are unpacked on first use."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.embedding = Embedding(part(arrays, "words"))

    def read(self, inputs: Inputs, at: Ints) -> Iterator[tuple[slice, Floats]]:
        """Yield the states of the tokens `at`, which must be in order, a slice at a time."""
        size = _BATCH_VALUES // len(self._arrays["input.scale"])
        for start in range(0, len(at), size):
            yield slice(start, start + size), self._states(inputs, at[start : start + size])

    def _states(self, inputs: Inputs, tokens: Ints) -> Floats:
        # Work back from the last block, to find the tokens that each one needs.
        plan = []
        for block in reversed(self._blocks):
            tokens, rows = _neighbours(inputs, tokens, block.offsets)
            plan.append((block, rows))
        states = self._embedded(inputs.words[tokens], inputs.traits[tokens])
        for block, rows in reversed(plan):
            seen = np.zeros((len(states) + 1, states.shape[1]), np.float32)
            _normalised(states, seen[:-1])
            expanded = block.expand(seen.take(rows, axis=0).reshape(len(rows), -1))
            gate, value = np.split(expanded, 2, axis=1)
            hidden = np.maximum(gate, 0)
            hidden *= value
            hidden *= STEPS
            states = states.take(rows[:, rows.shape[1] // 2], axis=0)
            states += block.contract(np.rint(hidden, out=hidden))
        return _normalised(states, states)

    def _embedded(self, words: Ints, traits: Ints) -> Floats:
        kinds, kind_of = np.unique(words * TRAITS + traits, return_inverse=True)
        vectors, one_hot = self.embedding(kinds // TRAITS), np.eye(TRAITS, dtype=np.float32)
        both = np.hstack([_normalised(vectors, vectors), STEPS * one_hot[kinds % TRAITS]])
        states: Floats = self._input(both).take(kind_of, axis=0)
        return states

    @cached_property
    def _input(self) -> Linear:
        return Linear(part(self._arrays, "input"))

    @cached_property
    def _blocks(self) -> list[_Block]:
        return [
            _Block(
                np.array([-dilation, 0, dilation] if dilation else [0]),
                Linear(part(self._arrays, f"expand{n}")),
                Linear(part(self._arrays, f"contract{n}")),
            )
            for n, dilation in enumerate(self._arrays["dilations"].tolist())
        ]


def _neighbours(inputs: Inputs, tokens: Ints, offsets: Ints) -> tuple[Ints, Ints]:
    """Return the tokens at these offsets, and `rows[token, offset]`: -1 past a paragraph's end."""
    around = tokens[:, None] + offsets
    is_seen = inputs.paragraph.take(around, mode="clip") == inputs.paragraph[tokens, None]
    around -= (low := around[0, 0])
    is_needed = np.zeros(around[-1, -1] + 1, bool)
    is_needed[around[is_seen]] = True
    return low + np.flatnonzero(is_needed), np.where(is_seen, np.cumsum(is_needed)[around] - 1, -1)


def _normalised(rows: Floats, out: Floats) -> Floats:
    """Return each row with a root mean square of one unit, in whole `STEPS`."""
    size = np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1] + 1e-6)
    rounded: Floats = np.rint(np.multiply(rows, (STEPS / size)[:, None], out=out), out=out)
    return rounded
