"""What a model expects next."""

import math
import re

import numpy as np

from spellfix.arrays import Floats, Ints
from spellfix.lm.arpa import END
from spellfix.lm.corpus import encoded
from spellfix.lm.protocol import IMPOSSIBLE, LanguageModel

_NEEDLESS_SPACE = re.compile(r" (?=[.,;:!?…)\]%]|'s\b)|(?<=[(\[$]) | (?=-)|(?<=-) ")


def probability(
    model: LanguageModel, word: str, context: str = "", *, pretokenized: bool = False
) -> float:
    """P(word | context), where the context starts a line. The end of a line is "</s>"."""
    vocabulary = model.vocabulary
    last = [vocabulary.boundary] if word == END else vocabulary.encode([word])
    phrase = np.concatenate([_history(model, context, pretokenized), last])
    score = float(model.log_probs(phrase[None])[0, -1])
    return math.exp(score) if score > IMPOSSIBLE / 2 else 0.0


def predict(
    model: LanguageModel, context: str, count: int = 10, *, pretokenized: bool = False
) -> list[tuple[str, float]]:
    """The likeliest next tokens, with their probabilities."""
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
    pretokenized: bool = False,
) -> str:
    """The prompt and what follows it, to the end of its line. At temperature 0 it is greedy."""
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
    made = "".join(" " + word for word in model.vocabulary.words(ids[start:]))
    return (prompt.rstrip() + (made if pretokenized else _NEEDLESS_SPACE.sub("", made))).lstrip()


def _history(model: LanguageModel, context: str, pretokenized: bool) -> Ints:
    line = " ".join(context.split())
    stream = next(encoded(line, model.vocabulary, pretokenized), np.zeros(0, int))
    return np.concatenate([[model.vocabulary.boundary], stream[1:-1]])


def _next(model: LanguageModel, history: Ints) -> Floats:
    """A class of unknown words is no word to offer."""
    scores = model.next_log_probs(history).astype(float)
    is_fit = model.vocabulary.knows(np.arange(len(scores))) & (scores > IMPOSSIBLE / 2)
    return np.where(is_fit, scores, -math.inf)
