"""The simple recurrent network of Mikolov and others (2010).

s[t] = sigmoid(U·w[t] + W·s[t-1])
P(w[t+1] | all before) = softmax(V·s[t])
"""

import torch
from torch import Tensor, nn

from spellfix.lm.neural import Shape
from spellfix.lm.neural.base import Base


class Network(Base):
    """One sigmoid layer, which feeds back into itself."""

    def __init__(self, shape: Shape, words: int, dropout: float) -> None:
        super().__init__(words, shape.hidden, shape.hidden, dropout)  # U's columns are the vectors.
        self.recurrence = nn.Linear(shape.hidden, shape.hidden, bias=False)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """The state is kept as 2s - 1. That is the same model, with biases, and learns faster."""
        inputs = self.drop(self.vectors(words[:, :-1]))
        states = [torch.zeros_like(inputs[:, 0])]
        for word in inputs.unbind(1):
            states.append(2 * torch.sigmoid(2 * (word + self.recurrence(states[-1]))) - 1)
        features: Tensor = self.drop(torch.stack(states[1:], dim=1))
        return features
