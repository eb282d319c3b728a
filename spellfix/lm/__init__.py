"""Language models: how likely a word is after the words before it. They know nothing of spelling.

>>> from spellfix import lm
>>> model = lm.train("the cat sat\\nthe cat ran\\nthe dog sat", order=2, smoothing="mle")
>>> [(word, round(p, 2)) for word, p in lm.predict(model, "the")]
[('cat', 0.67), ('dog', 0.33)]
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
else:
    _MODULES = {
        "evaluation": "Evaluation coverage evaluate",
        "mixture": "Mixture",
        "ngram": "NgramModel",
        "prediction": "generate predict probability",
        "protocol": "LanguageModel",
        "smoothing": "Interpolated Katz KneserNey Laplace MaximumLikelihood StupidBackoff",
        "storage": "export load save",
        "training": "Counted train",
    }

    def __getattr__(name):
        """Import a module when it is first used, since a spelling check needs few of them."""
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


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
