"""Make a caller's words and phrases the likeliest things for a query to mean."""

from collections.abc import Sequence

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.lm import Counted, LanguageModel, Mixture
from spellfix.text.tokens import BOUNDARY, CODE, NUMBER, tokenize
from spellfix.text.typography import plain

ORDER = 4
# The catalogue's share of the mixture grows with its size, so that a short list of words does not
# draw in every common word that is one slip away.
MOST_WEIGHT, HALF_WEIGHT_AT = 0.5, 200  # phrases
LEAST_GENERAL = 0.05  # A query may leave a phrase at any word.


class Catalogue:
    """A caller's phrases, as tokens in lower case. A code such as `xm4` is a word of its own."""

    def __init__(self, phrases: Sequence[str]) -> None:
        text = plain("\n\n".join(" ".join(phrase.split()) for phrase in phrases), bool).text
        tokens = tokenize(text)
        keys = [tokens.forms[form] for form in tokens.form.tolist()]
        is_code = np.isin(tokens.forms, (CODE, NUMBER))[tokens.form]
        codes = set()
        for token in np.flatnonzero(is_code).tolist():
            keys[token] = text[tokens.start[token] : tokens.end[token]]
            codes.add(keys[token])
        self.codes = sorted(code for code in codes if code.isascii() and code.isalnum())
        self._lines = " ".join(keys).replace(BOUNDARY, "\n").lower()
        self._weight = MOST_WEIGHT * len(phrases) / (len(phrases) + HALF_WEIGHT_AT)

    def mixed_with(self, lm: LanguageModel) -> LanguageModel:
        """Return a mixture of a general model and an n-gram model of these phrases."""
        if not self._lines.strip():
            return lm
        own = Counted(self._lines, ORDER, pretokenized=True).model()
        return _PhraseMixture(lm, own, self._weight)


class _PhraseMixture(Mixture):
    """A mixture that favours whichever model gave the history the greater probability.

    So once a query has started on one of the catalogue's phrases, it is expected to go on with it.
    """

    def log_probs(self, phrases: Ints) -> Floats:
        general, own = self.parts(phrases)
        evidence = (own - general) * (phrases != self.vocabulary.boundary)
        usual = self._weights[1] - self._weights[0]
        log_odds = usual + evidence.cumsum(axis=1) - evidence
        log_odds = log_odds.clip(usual, -np.log(LEAST_GENERAL))
        mixed: Floats = np.logaddexp(general, own + log_odds) - np.logaddexp(0, log_odds)
        return mixed
