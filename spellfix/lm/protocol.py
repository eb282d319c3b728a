"""The interfaces through which spellfix uses a language model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spellfix.arrays import Floats, Ints
from spellfix.lm.vocabulary import Vocabulary

# ln 0, as ARPA files write it: 10⁻⁹⁹. Being finite, it can be compared and subtracted.
IMPOSSIBLE = -227.956


class LanguageModel(Protocol):
    """A model that gives each word a probability from its context."""

    @property
    def vocabulary(self) -> Vocabulary:
        """The mapping between words and this model's ids, which no other model shares."""

    @property
    def reach(self) -> int:
        """How many earlier words can affect a word's probability."""

    @property
    def is_distribution(self) -> bool:
        """False if its numbers are only scores."""

    @property
    def sees_ahead(self) -> bool:
        """True if a word's probability also depends on the words after it."""

    def log_probs(self, phrases: Ints) -> Floats:
        """Return ln P(word | the words before it in its row) for each [row, position]."""

    def next_log_probs(self, history: Ints) -> Floats:
        """Return ln P(word | history) for every id."""


class Gap(NamedTuple):
    """A phrase in its sentence. A space between two parts belongs to the later one."""

    left: str
    phrase: str
    right: str


class GapFiller(Protocol):
    """A masked model, which scores a phrase by the words on both sides of it."""

    def fill(self, gaps: Sequence[Gap]) -> Floats:
        """Return a row of four numbers for each gap.

        They are ln P(phrase), ln P(its first word piece), the highest ln P of any first piece, and
        the number of pieces in the phrase.
        """
