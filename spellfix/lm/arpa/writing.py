"""Write an n-gram model as ARPA."""

from collections.abc import Iterator

import numpy as np

from spellfix.lm.arpa import END, LN_10, TOKENIZER_COMMENT
from spellfix.lm.ngram import NgramModel

_NEVER = -99  # the format's logarithm of zero


def arpa_text(model: NgramModel) -> Iterator[str]:
    """Yield the file in parts. A unigram model gets an empty list of bigrams, for KenLM."""
    unigrams, *longer = (size for size, _ in model.sizes())
    sizes = [unigrams + 1, *(longer or [0])]  # The boundary is listed as two words.
    yield TOKENIZER_COMMENT.format(model.vocabulary.tokenizer) + "\n"
    yield "\\data\\\n" + "".join(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1))
    for n, size in enumerate(sizes, 1):
        yield f"\n\\{n}-grams:\n"
        if size:
            yield from _section(model, n, has_weights=n < len(sizes))
    yield "\n\\end\\\n"


def _section(model: NgramModel, n: int, *, has_weights: bool) -> Iterator[str]:
    vocabulary = model.vocabulary
    as_first = np.array(vocabulary.words(np.arange(len(vocabulary))), object)
    as_later = np.where(np.arange(len(vocabulary)) == vocabulary.boundary, END, as_first)
    line = "%.7g\t" + " ".join(["%s"] * n) + ("\t%.7g\n" if has_weights else "\n")
    for words, *logarithms in model.ngrams(n):
        prob, backoff = (np.maximum(ln.astype(float) / LN_10, _NEVER) for ln in logarithms)
        if n == 1 and (is_boundary := words[:, 0] == vocabulary.boundary).any():
            yield line % (prob[is_boundary][0], END, 0)
            prob[is_boundary] = _NEVER
        columns = [prob, as_first[words[:, 0]], *as_later[words[:, 1:].T]]
        if has_weights:
            columns.append(backoff)
        yield "".join(map(line.__mod__, zip(*(column.tolist() for column in columns), strict=True)))
