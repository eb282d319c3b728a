"""Language models: how likely a word is after the words before it. They know no spelling."""

from spellfix.lm.ngram import NgramModel
from spellfix.lm.protocol import LanguageModel

__all__ = ["LanguageModel", "NgramModel"]
