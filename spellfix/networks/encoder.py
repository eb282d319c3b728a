"""A stack of gated convolutions (Dauphin and others, 2017), which reads a token in its context.

Each block sees a token and one neighbour on each side, at the block's own distance, or dilation. So
to read a few tokens, the last block is needed only at those, the one before it at three times as
many, and so on. Nothing else is computed. The first block's inputs have no context yet, so they are
multiplied once for each distinct word, however often it is used.

Weights and inputs are small whole numbers, whose products add up exactly in any order. So a token
gets the same score whatever else is in its batch, and however the machine multiplies matrices.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spellfix.arrays import Floats, Ints, unique
from spellfix.networks.inputs import TRAITS, Inputs
from spellfix.store import Arrays, part

STEPS = np.float32(64)  # A layer's inputs are rounded to this many steps in a unit.
_BATCH_VALUES = 1 << 20  # About so many numbers make the first block's states, for one slice.
_TRAITS = STEPS * np.eye(TRAITS, dtype=np.float32)


class Embedding:
    """A vector for each word, stored as bytes and a scale."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights, self._scale = arrays["weights"], arrays["scale"]

    def __call__(self, words: Ints) -> Floats:
        vectors: Floats = self._weights.take(words, axis=0).astype(np.float32)
        vectors *= self._scale.take(words)[:, None]
        return vectors


class Linear:
    """A dense layer. Its inputs must be whole numbers of `STEPS`."""

    def __init__(self, arrays: Arrays, gain: Floats | int = 1) -> None:
        """Each output is multiplied by its `gain`."""
        self.weights = arrays["weights"].astype(np.float32, copy=False).T  # [input, output]
        self._scale = arrays["scale"] * gain / STEPS
        self._bias = arrays["bias"] * gain if "bias" in arrays else None

    def __call__(self, inputs: Floats) -> Floats:
        return self.scaled(inputs @ self.weights)

    def scaled(self, sums: Floats) -> Floats:
        """Turn sums of whole numbers into the layer's outputs, in place."""
        sums *= self._scale
        if self._bias is not None:
            sums += self._bias
        return sums


class _Block(NamedTuple):
    """One convolution, with its gate and the layer that brings it back to the states' width."""

    offsets: Ints  # [offset, 1] of the tokens that it sees
    expand: Linear
    contract: Linear

    def __call__(self, states: Floats, rows: Ints) -> Floats:
        """Return a new state for each column of `rows[offset, token]`, which index `states`."""
        seen = np.empty((len(states) + 1, states.shape[1]), np.float32)
        _normalised(states, seen[:-1])
        seen[-1] = 0  # The row -1 stands for whatever is past a paragraph's end.
        expanded = self.expand.scaled(self._convolved(seen, rows))
        size = expanded.shape[1] // 2  # The first half is the gate.
        hidden = np.maximum(expanded[:, :size], 0)
        hidden *= expanded[:, size:]
        updated = self.contract(np.rint(hidden, out=hidden))
        updated += states.take(rows[len(rows) // 2], axis=0)
        return updated

    def _convolved(self, seen: Floats, rows: Ints) -> Floats:
        """Gather and multiply, in whichever order leaves fewer rows to multiply."""
        weights = self.expand.weights
        if rows.shape[1] < len(seen):
            inputs = seen.take(rows.T, axis=0).reshape(rows.shape[1], -1)
            sums: Floats = (weights.T @ inputs.T).T  # The gate then lies in one piece in memory.
        else:
            first, *others = seen @ weights.reshape(len(rows), seen.shape[1], -1)
            sums = first.take(rows[0], axis=0)
            for products, some in zip(others, rows[1:], strict=True):
                sums += products.take(some, axis=0)
        return sums


class Encoder:
    """Gives a vector for each token that is asked for. The weights are unpacked on first use."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._dilations: list[int] = arrays["dilations"].tolist()
        self.embedding = Embedding(part(arrays, "words"))

    def read(self, inputs: Inputs, at: Ints) -> Iterator[tuple[slice, Floats]]:
        """Yield the states of the tokens `at`, which must be in order, a slice at a time."""
        size = _BATCH_VALUES // (len(self._arrays["input.scale"]) * sum(self._dilations))
        for start in range(0, len(at), size):
            yield slice(start, start + size), self._states(inputs, at[start : start + size])

    def _states(self, inputs: Inputs, at: Ints) -> Floats:
        tokens, plan = self._plan(inputs, at)
        kinds, kind_of = unique(inputs.words[tokens] * TRAITS + inputs.traits[tokens])
        plan[0] = np.concatenate([kind_of, [-1]]).take(plan[0])
        vectors = self.embedding(kinds // TRAITS)
        both = _normalised(vectors, vectors), _TRAITS.take(kinds % TRAITS, axis=0)
        states = self._input(np.concatenate(both, axis=1))
        for block, rows in zip(self._blocks, plan, strict=True):
            states = block(states, rows)
        return _normalised(states, states)

    def _plan(self, inputs: Inputs, at: Ints) -> tuple[Ints, list[Ints]]:
        """Return the tokens that are needed, and the rows that each block reads of the one before.

        The tokens are laid out in places, with a gap between paragraphs that no block can cross.
        """
        reach, gap = sum(self._dilations), max(self._dilations)
        low = max(0, at[0] - reach)
        is_boundary = inputs.paragraph[low : at[-1] + reach + 1] < 0
        place = (1 + gap * is_boundary).cumsum() + reach
        is_token = np.zeros(place[-1] + reach + 1, bool)
        is_token[place] = ~is_boundary
        places, plan = place[at - low], list[Ints]()
        for block in reversed(self._blocks):
            around, is_needed = places + block.offsets, np.zeros(len(is_token), bool)
            is_needed[around] = True
            is_needed &= is_token
            places, row = is_needed.nonzero()[0], np.full(len(is_token), -1)
            row[places] = np.arange(len(places))
            plan.insert(0, row.take(around))
        return low + is_needed[place].nonzero()[0], plan

    @cached_property
    def _input(self) -> Linear:
        return Linear(part(self._arrays, "input"))

    @cached_property
    def _blocks(self) -> list[_Block]:
        arrays, blocks = _with_float_weights(self._arrays), []
        for n, dilation in enumerate(self._dilations):
            expand, contract = (part(arrays, f"{name}{n}") for name in ("expand", "contract"))
            offsets = np.array([-dilation, 0, dilation] if dilation else [0])[:, None]
            # The gate is used as it is, and the value in `STEPS`.
            gain = np.array([1, STEPS], np.float32).repeat(len(expand["scale"]) // 2)
            blocks.append(_Block(offsets, Linear(expand, gain), Linear(contract)))
        return blocks


def _with_float_weights(arrays: Arrays) -> Arrays:
    """Unpack the blocks' weights into one array, which is large enough to be given huge pages."""
    layers = "expand", "contract"
    packed = {k: v for k, v in arrays.items() if k.startswith(layers) and k.endswith(".weights")}
    floats = np.concatenate(list(packed.values()), axis=None, dtype=np.float32)
    parts = np.split(floats, np.cumsum([each.size for each in packed.values()])[:-1])
    pairs = zip(packed.items(), parts, strict=True)
    return {**arrays, **{name: flat.reshape(old.shape) for (name, old), flat in pairs}}


def _normalised(rows: Floats, out: Floats) -> Floats:
    """Return each row with a root mean square of one unit, in whole `STEPS`."""
    size = np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1] + 1e-6)
    rounded: Floats = np.rint(np.multiply(rows, (STEPS / size)[:, None], out=out), out=out)
    return rounded
