"""A small network that reads up to a gap from both sides, and says what fills it.

After context2vec (Melamud and others, 2016): one LSTM reads the words before the gap, another
those after it, and a hidden layer joins the two. A gap may hold one token or two, so that "maybe"
can be weighed against "may be":

    P(a | left, right)   = P(one token) · P(a | one token)
    P(a b | left, right) = P(two tokens) · P(a | first of two) · P(b | one token, after left and a)

Training keeps the scores close to normalised, so no sum over the vocabulary is needed. Weights and
activations are small whole numbers, whose products add up exactly in any order. So a gap gets the
same score whatever else is in its batch, and however the machine multiplies matrices.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spellfix.arrays import Columns, Floats, Ints
from spellfix.lm.vocabulary import Vocabulary
from spellfix.store import Arrays, part
from spellfix.text.table import WordTable

REACH = 10  # tokens on each side
NOTHING = -1  # pads the far end of a context, and stands for no second token
STEPS = 127  # of a weight or an activation, on each side of zero
ENDINGS = 3, 2  # letters
_BATCH = 256  # Few enough rows for their gates to stay in the cache.


def ending(word: str, size: int) -> str:
    return f"<-{word[-size:]}>"


class Endings(Vocabulary):
    """An unknown word in lower case goes by its ending, which tells its part of speech."""

    def encode(self, words: Sequence[str]) -> Ints:
        ids = super().encode(words)
        for size in ENDINGS:
            rows = np.flatnonzero(ids == self.unknown)
            found = self.find([ending(words[row], size) for row in rows.tolist()])
            ids[rows[found >= 0]] = found[found >= 0]
        return ids


@dataclass(frozen=True)
class Sides(Columns):
    """[row, token] the context on one side of each gap, from its far end to the gap."""

    words: Ints
    shapes: Ints


class _Layer:
    def __init__(self, arrays: Arrays) -> None:
        self._weights = arrays["weights"].astype(np.float32)  # [input, output]
        self._scale, self._bias = arrays["scale"], arrays["bias"]

    def __call__(self, inputs: Floats) -> Floats:
        step = np.abs(inputs).max(axis=1, keepdims=True, initial=1e-6) / np.float32(STEPS)
        outputs: Floats = np.rint(inputs / step) @ self._weights
        outputs *= step
        outputs *= self._scale
        outputs += self._bias
        return outputs


class ClozeModel:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.vocabulary = Endings(WordTable(**part(arrays, "vocabulary")))
        self.alone = arrays["alone"]  # [word] ln P, with no context

    def fill(self, left: Sides, right: Sides, gaps: Ints, gap_of: Ints, phrases: Ints) -> Floats:
        """ln P of each of `phrases[row, 2]` in its gap. `gaps[gap, 2]` are rows of the sides."""
        before, after = self._read("left", left), self._read("right", right)[0]
        single, first, is_pair = self._expect(before[0][gaps[:, 0]], after[gaps[:, 1]])
        scores = self._match(single[gap_of], phrases[:, 0]) - np.logaddexp(0, is_pair[gap_of])

        pairs = np.flatnonzero(phrases[:, 1] != NOTHING)
        gap, (a, b) = gap_of[pairs], phrases[pairs].T
        inputs = self._layers["left.input"](self._embed(a) + self.arrays["shapes"][0])
        onward, _ = self._step("left", inputs, *(held[gaps[gap, 0]] for held in before))
        second, _, _ = self._expect(onward, after[gaps[gap, 1]])
        scores[pairs] = self._match(first[gap], a) + self._match(second, b)
        scores[pairs] -= np.logaddexp(0, -is_pair[gap])
        return scores

    def _read(self, side: str, context: Sides) -> tuple[Floats, Floats]:
        """The LSTM's output and memory on reaching each gap."""
        kinds = len(self.arrays["shapes"])
        seen = np.maximum(context.words, 0) * kinds + context.shapes
        tokens, token_of = np.unique(seen, return_inverse=True)
        vectors = self._embed(tokens // kinds) + self.arrays["shapes"][tokens % kinds]
        inputs = self._layers[f"{side}.input"](vectors)
        output, memory = np.zeros((2, len(seen), inputs.shape[1] // 4), np.float32)
        for start in range(0, len(seen), _BATCH):
            for at in range(seen.shape[1]):
                rows = start + np.flatnonzero(context.words[start : start + _BATCH, at] != NOTHING)
                state = output[rows], memory[rows]
                output[rows], memory[rows] = self._step(side, inputs[token_of[rows, at]], *state)
        return output, memory

    def _step(
        self, side: str, inputs: Floats, output: Floats, memory: Floats
    ) -> tuple[Floats, Floats]:
        """The gates' weights are stored halved, since the logistic of 2x is (1 + tanh x) / 2."""
        inputs += self._layers[f"{side}.recurrent"](output)
        admit, keep, news, show = np.split(np.tanh(inputs, out=inputs), 4, axis=1)
        memory = ((1 + keep) * memory + (1 + admit) * news) / 2
        return (1 + show) / 2 * np.tanh(memory), memory

    def _expect(self, left: Floats, right: Floats) -> tuple[Floats, Floats, Floats]:
        """What a lone token should be like, and the first of two; and the log odds of two."""
        hidden = np.maximum(self._layers["joint"](np.hstack([left, right])), 0)
        outputs, width = self._layers["heads"](hidden), self.arrays["words"].shape[1]
        return outputs[:, :width], outputs[:, width:-1], outputs[:, -1]

    def _match(self, expected: Floats, words: Ints) -> Floats:
        scores: Floats = (expected * self._embed(words)).sum(axis=1) + self.arrays["prior"][words]
        return scores

    def _embed(self, words: Ints) -> Floats:
        vectors: Floats = self.arrays["words"][words] * self.arrays["scale"][words, None]
        return vectors

    @cached_property
    def _layers(self) -> dict[str, _Layer]:
        names = [key.removesuffix(".weights") for key in self.arrays if key.endswith(".weights")]
        return {name: _Layer(part(self.arrays, name)) for name in names}
