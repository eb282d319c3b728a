# spellfix: ignore-next-line
"""Ask a model what comes next. Text is cut as its own was, unless `pretokenized` is given."""

import math

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.lm.arpa import END
from spellfix.lm.corpus import encoded, tokenizer_for
from spellfix.lm.protocol import IMPOSSIBLE, LanguageModel
from spellfix.lm.vocabulary import Tokenizer


def probability(
    model: LanguageModel, word: str, context: str = "", *, pretokenized: bool | None = None
) -> float:
    """Return P(word | context), where the context starts a line. The end of a line is "</s>".

    A word of several tokens, as in Chinese, gets the product of their probabilities.
    """
    vocabulary = model.vocabulary
    last = np.array([vocabulary.boundary]) if word == END else vocabulary.encode([word])
    cuts_any_script = tokenizer_for(pretokenized, vocabulary.tokenizer) is Tokenizer.WORDS
    if cuts_any_script and not word.isascii() and word.strip():
        last = _history(model, word, pretokenized)[1:]
    history = _history(model, context, pretokenized)
    score = float(model.log_probs(np.concatenate([history, last])[None])[0, len(history) :].sum())
    return math.exp(score) if score > IMPOSSIBLE / 2 else 0.0


def predict(
    model: LanguageModel, context: str, count: int = 10, *, pretokenized: bool | None = None
) -> list[tuple[str, float]]:
    """Return the likeliest next tokens, with their probabilities."""
    scores = _next(model, _history(model, context, pretokenized))
    ids = np.argsort(-scores, kind="stable")[:count]
    ids = ids[scores[ids] > -math.inf]
    words = np.where(ids == model.vocabulary.boundary, END, model.vocabulary.words(ids)).tolist()
    return list(zip(words, np.exp(scores[ids]).tolist(), strict=True))


def generate(
    model: LanguageModel,
    prompt: str = "",
    *,
    length: int = 40,
    temperature: float = 1,
    seed: int | None = None,
    pretokenized: bool | None = None,
) -> str:
    """Continue the prompt to the end of its line. At temperature 0, the choice is greedy."""
    if not 0 <= temperature < math.inf:
        raise ValueError("the temperature must not be negative")
    random, ids = np.random.default_rng(seed), _history(model, prompt, pretokenized)
    start = len(ids)
    for _ in range(length):
        scores = _next(model, ids)
        # Adding Gumbel noise and taking the best draws from the softmax of scores / temperature.
        best = (scores + temperature * random.gumbel(size=len(scores))).argmax()
        if best == model.vocabulary.boundary or scores[best] == -math.inf:
            break
        ids = np.append(ids, best)
    tokens = model.vocabulary.words(ids[start:])
    if tokenizer_for(pretokenized, model.vocabulary.tokenizer) is Tokenizer.SPACES:
        return " ".join([prompt.rstrip(), *tokens]).lstrip()
    from spellfix.lm.scripts import continue_text

    return continue_text(prompt.rstrip(), tokens).lstrip()


def _history(model: LanguageModel, context: str, pretokenized: bool | None) -> Ints:
    line = " ".join(context.split())
    stream = next(encoded(line, model.vocabulary, pretokenized), np.zeros(0, int))
    return np.concatenate([[model.vocabulary.boundary], stream[1:-1]])


def _next(model: LanguageModel, history: Ints) -> Floats:
    """Return each next word's log probability, with -∞ for the classes of unknown words."""
    scores = model.next_log_probs(history).astype(float)
    is_possible = model.vocabulary.knows(np.arange(len(scores))) & (scores > IMPOSSIBLE / 2)
    return np.where(is_possible, scores, -math.inf)
