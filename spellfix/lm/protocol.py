"""All that spellfix asks of a language model."""

from collections.abc import Sequence
from typing import Protocol

from spellfix.arrays import Bools, Floats, Ints
from spellfix.lm.vocabulary import Vocabulary


class LanguageModel(Protocol):
    """Callers speak in words. The ids are the model's own, and mean nothing to anyone else."""

    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def reach(self) -> int:
        """How many earlier words can bear on a word's probability."""

    def encode(self, words: Sequence[str]) -> Ints:
        """An id for each token form. One outside the vocabulary gets the id of a class."""

    def knows(self, ids: Ints) -> Bools:
        """Whether each id is one word, and not a class of unknown words."""

    def log_probs(self, phrases: Ints) -> Floats:
        """ln P(word | the words before it in its row), for each of `phrases[row, position]`."""

    def next_log_probs(self, history: Ints) -> Floats:
        """ln P(word | history), for every id."""
