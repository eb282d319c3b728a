"""The feed-forward model of Bengio, Ducharme, Vincent and Jauvin (2003).

    x = (C(w[t-n+1]), …, C(w[t-1]))
    y = b + Wx + U·tanh(d + Hx)
    P(w[t] | x) = softmax(y)

The output layer holds b, U and, with direct connections, W.
"""

import torch
from torch import Tensor, nn

from spellfix.lm.neural import Shape
from spellfix.lm.neural.base import Base


class Network(Base):
    """One hidden layer over the embeddings of a fixed number of earlier words."""

    def __init__(self, shape: Shape, words: int, dropout: float) -> None:
        inputs = (shape.order - 1) * shape.embedding
        super().__init__(words, shape.embedding, shape.hidden + shape.direct * inputs, dropout)
        self.reach, self.direct = shape.order - 1, shape.direct
        self.hidden = nn.Linear(inputs, shape.hidden)  # d and H

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        padded = nn.functional.pad(self.vectors(words[:, :-1]), (0, 0, self.reach - 1, 0))
        x = self.drop(padded.unfold(1, self.reach, 1).transpose(2, 3).flatten(2))
        hidden = torch.tanh(self.hidden(x))
        return torch.cat([hidden, x], dim=2) if self.direct else hidden
