"""Predict a word from both sides: one LSTM reads forwards up to it, and another backwards.

P(w[t] | all other words) = softmax(V·tanh(H·(forward[t-1], backward[t+1])))

These do not multiply to the probability of a sentence, so they give only a pseudo-perplexity.
"""

import torch
from torch import Tensor, nn

from spellfix.lm.neural import Shape
from spellfix.lm.neural.base import Base


class Network(Base):
    """Two LSTMs that read in opposite directions, joined by one hidden layer."""

    sees_ahead = True

    def __init__(self, shape: Shape, words: int, dropout: float) -> None:
        super().__init__(words, shape.embedding, shape.hidden, dropout)
        each = (shape.hidden + 1) // 2
        self.forwards = nn.LSTM(shape.embedding, each, batch_first=True)
        self.backwards = nn.LSTM(shape.embedding, each, batch_first=True)
        self.join = nn.Linear(2 * each, shape.hidden)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        vectors = self.drop(self.vectors(words))
        lines = torch.arange(len(words))[:, None]
        places = torch.arange(words.shape[1], device=words.device)
        mirror = (lengths[:, None] - 1 - places).clamp_min(0)  # It reverses each line in place.
        before = self.forwards(vectors)[0][:, :-1]
        read_back = self.backwards(vectors[lines, mirror])[0][lines, mirror]
        after = nn.functional.pad(read_back * (places < lengths[:, None])[..., None], (0, 0, 0, 1))
        return torch.tanh(self.join(self.drop(torch.cat([before, after[:, 2:]], dim=2))))
