"""The denoiser: a network that says how a doubtful word should be repaired, and with what.

    P(candidate | sentence as typed) = P(its kind of repair) · P(its first word | an error)

Training keeps the scores of words close to normalised, so no sum over the vocabulary is needed.
"""

from enum import IntEnum
from functools import cached_property

import numpy as np

from spellfix.arrays import Floats, Ints, unique
from spellfix.networks.encoder import Encoder, Linear
from spellfix.networks.inputs import Inputs, NetworkVocabulary
from spellfix.store import Arrays, part

_BATCH = 8192  # words; scoring takes about 1 KB of memory for each


class Repair(IntEnum):
    """What should be done at a token."""

    KEEP = 0
    REPLACE = 1  # with one word
    SPLIT = 2  # into two tokens
    JOIN = 3  # with the next token
    DELETE = 4  # the next token, which repeats it


class Denoiser:
    """Reads eleven tokens on each side of the doubtful one."""

    def __init__(self, networks: Arrays) -> None:
        self._arrays = part(networks, "denoiser")
        self._encoder = Encoder(part(self._arrays, "encoder"))
        self.vocabulary = NetworkVocabulary.from_arrays(part(networks, "vocabulary"))
        self.log_shares = networks["log_shares"]  # [word] ln P in the training text, out of context

    def log_probs(self, inputs: Inputs, at: Ints, words: Ints) -> tuple[Floats, Floats]:
        """Return, for each token `at`, ln P of each `Repair` and of that row's word being meant."""
        tokens, token_of = unique(at)
        repairs = np.zeros((len(tokens), len(Repair)), np.float32)
        queries = np.zeros((len(tokens), len(self._arrays["query.bias"])), np.float32)
        for rows, states in self._encoder.read(inputs, tokens):
            repairs[rows], queries[rows] = (head(states) for head in self._heads)
        repairs -= np.logaddexp.reduce(repairs, axis=1, keepdims=True)
        scores = self._arrays["bias"][words]
        for rows in (slice(start, start + _BATCH) for start in range(0, len(words), _BATCH)):
            vectors = self._encoder.embedding(words[rows])
            scores[rows] += np.einsum("ij,ij->i", queries[token_of[rows]], vectors)
        return repairs[token_of], scores

    @cached_property
    def _heads(self) -> list[Linear]:
        return [Linear(part(self._arrays, name)) for name in ("repair", "query")]
