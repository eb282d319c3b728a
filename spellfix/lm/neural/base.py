"""What the architectures share: a vector for each word going in, and a softmax coming out."""

from importlib import import_module
from typing import ClassVar

from torch import Tensor, nn

from spellfix.lm.neural import Shape


class Base(nn.Module):
    """The embedding and output layers that every architecture has."""

    sees_ahead: ClassVar[bool] = False
    reach = 4  # words of history when ranking corrections; each costs two more predictions

    def __init__(self, words: int, embedding: int, features: int, dropout: float) -> None:
        super().__init__()
        self.vectors = nn.Embedding(words, embedding)
        self.output = nn.Linear(features, words)
        self.drop = nn.Dropout(dropout)
        nn.init.normal_(self.vectors.weight, std=0.2)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """Return the input to `output` for every word but the first, as [line, position, feature].

        `words[line, position]` is padded past each line's length.
        """
        raise NotImplementedError


def network_of(shape: Shape, words: int, dropout: float = 0) -> Base:
    module = import_module(f"{__package__}.{shape.architecture}")
    network: Base = module.Network(shape, words, dropout)
    return network
