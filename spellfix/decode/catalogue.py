"""Make a caller's words and phrases the likeliest things for a query to mean."""

from collections.abc import Sequence

from spellfix.lm import Counted, LanguageModel, Mixture
from spellfix.text.tokens import BOUNDARY, CODE, NUMBER, tokenize
from spellfix.text.typography import plain

ORDER = 3
# The catalogue's share of the mixture grows with its size, so that a short list of words does not
# draw in every common word that is one slip away.
MOST_WEIGHT, HALF_WEIGHT_AT = 0.5, 200  # phrases


def with_catalogue(lm: LanguageModel, phrases: Sequence[str]) -> LanguageModel:
    """Mix in a model of the phrases, in which a code such as `xm4` is a word of its own."""
    text = plain("\n\n".join(" ".join(phrase.split()) for phrase in phrases), bool).text
    tokens = tokenize(text)
    keys = [tokens.forms[form] for form in tokens.form.tolist()]
    spans = zip(keys, tokens.start.tolist(), tokens.end.tolist(), strict=True)
    words = (text[start:end] if key in (CODE, NUMBER) else key for key, start, end in spans)
    lines = " ".join(words).replace(BOUNDARY, "\n").lower()
    if not lines.strip():
        return lm
    model = Counted(lines, ORDER, pretokenized=True).model()
    return Mixture(lm, model, MOST_WEIGHT * len(phrases) / (len(phrases) + HALF_WEIGHT_AT))
