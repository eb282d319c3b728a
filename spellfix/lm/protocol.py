"""All that spellfix asks of a language model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spellfix.arrays import Floats, Ints
from spellfix.lm.vocabulary import Vocabulary

# ln 0, as ARPA files write it: 10⁻⁹⁹. Being finite, it can be compared and subtracted.
IMPOSSIBLE = -227.956


class LanguageModel(Protocol):
    @property
    def vocabulary(self) -> Vocabulary:
        """Callers speak in words. The ids are the model's own, and mean nothing to anyone else."""

    @property
    def reach(self) -> int:
        """How many earlier words can bear on a word's probability."""

    @property
    def is_distribution(self) -> bool:
        """False if its numbers are only scores."""

    @property
    def sees_ahead(self) -> bool:
        """True if a word's probability is given the words after it too."""

    def log_probs(self, phrases: Ints) -> Floats:
        """ln P(word | the words before it in its row), for each of `phrases[row, position]`."""

    def next_log_probs(self, history: Ints) -> Floats:
        """ln P(word | history), for every id."""


class Gap(NamedTuple):
    """A phrase in its sentence. Any space between the parts starts the later one."""

    left: str
    phrase: str
    right: str


class GapFiller(Protocol):
    def fill(self, gaps: Sequence[Gap]) -> Floats:
        """[gap] ln P(phrase), ln P(its first piece), that of the likeliest first piece, pieces."""
