"""Language models: how likely a word is after the words before it. They know nothing of spelling.

>>> from spellfix import lm
>>> model = lm.train("the cat sat\\nthe cat ran\\nthe dog sat", order=2, smoothing="mle")
>>> [(word, round(p, 2)) for word, p in lm.predict(model, "the")]
[('cat', 0.67), ('dog', 0.33)]
"""

from spellfix.lm.evaluation import Evaluation, coverage, evaluate
from spellfix.lm.mixture import Mixture
from spellfix.lm.ngram import NgramModel
from spellfix.lm.prediction import generate, predict, probability
from spellfix.lm.protocol import LanguageModel
from spellfix.lm.smoothing import (
    Interpolated,
    Katz,
    KneserNey,
    Laplace,
    MaximumLikelihood,
    StupidBackoff,
)
from spellfix.lm.storage import export, load, save
from spellfix.lm.training import Counted, train

__all__ = [
    "Counted",
    "Evaluation",
    "Interpolated",
    "Katz",
    "KneserNey",
    "LanguageModel",
    "Laplace",
    "MaximumLikelihood",
    "Mixture",
    "NgramModel",
    "StupidBackoff",
    "coverage",
    "evaluate",
    "export",
    "generate",
    "load",
    "predict",
    "probability",
    "save",
    "train",
]
