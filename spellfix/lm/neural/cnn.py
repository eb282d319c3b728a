"""Gated convolutions (Dauphin, Fan, Auli and Grangier, 2017), in residual layers.

    h ← h + (h∗W + b) ⊗ sigmoid(h∗V + c)

Padding only on the left hides the words to come.
"""

from torch import Tensor, nn

from spellfix.lm.neural import Shape
from spellfix.lm.neural.base import Base

WIDTH, DILATIONS = 2, (1, 2, 4)  # Together they see eight words.


class Network(Base):
    """A stack of gated, dilated, causal convolutions."""

    def __init__(self, shape: Shape, words: int, dropout: float) -> None:
        super().__init__(words, shape.hidden, shape.hidden, dropout)
        self.layers = nn.ModuleList(
            nn.Conv1d(shape.hidden, 2 * shape.hidden, WIDTH, dilation=step) for step in DILATIONS
        )

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        h = self.drop(self.vectors(words[:, :-1])).transpose(1, 2)
        for layer, step in zip(self.layers, DILATIONS, strict=True):
            h = h + nn.functional.glu(layer(nn.functional.pad(h, ((WIDTH - 1) * step, 0))), dim=1)
        features: Tensor = self.drop(h.transpose(1, 2))
        return features
