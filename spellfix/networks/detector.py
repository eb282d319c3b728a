"""The detector: a network cheap enough to look at every word."""

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.networks.encoder import STEPS, Embedding, Encoder
from spellfix.networks.inputs import Inputs
from spellfix.store import Arrays, part


class Detector:
    """Each word has a classifier of its own, which tells whether its context suits it."""

    def __init__(self, arrays: Arrays) -> None:
        self._encoder = Encoder(part(arrays, "encoder"))
        self._classifiers, self._bias = Embedding(part(arrays, "outputs")), arrays["outputs.bias"]

    def log_odds(self, inputs: Inputs, at: Ints) -> Floats:
        """Return the log odds that each token is wrong, at the error rate of the training data."""
        words = inputs.words[at]
        odds: Floats = self._bias[words]
        for rows, states in self._encoder.read(inputs, at):
            odds[rows] += np.einsum("ij,ij->i", states, self._classifiers(words[rows])) / STEPS
        return odds
