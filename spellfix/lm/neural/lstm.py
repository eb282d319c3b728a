"""A projection layer and a long short-term memory (Sundermeyer, Schlüter and Ney, 2012)."""

from torch import Tensor, nn

from spellfix.lm.neural import Shape
from spellfix.lm.neural.base import Base


class Network(Base):
    """An embedding, one LSTM layer and a softmax."""

    def __init__(self, shape: Shape, words: int, dropout: float) -> None:
        super().__init__(words, shape.embedding, shape.hidden, dropout)
        self.memory = nn.LSTM(shape.embedding, shape.hidden, batch_first=True)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        states, _ = self.memory(self.drop(self.vectors(words[:, :-1])))
        features: Tensor = self.drop(states)
        return features
