from random import Random

import numpy as np
import pytest


@pytest.fixture
def lines():
    """Seeded lines over a few words, some far commoner than others."""

    def lines(count, words=14):
        random, zipf = Random(count), [1 / rank**1.5 for rank in range(1, words + 1)]
        vocabulary = [f"w{n}" for n in range(words)]
        return [
            " ".join(random.choices(vocabulary, zipf, k=random.randint(1, 9))) for _ in range(count)
        ]

    return lines


@pytest.fixture
def distribution():
    """Every word's probability after a history, the slow way: as the last word of a phrase."""

    def distribution(model, history):
        words = np.arange(len(model.vocabulary))
        phrases = np.column_stack([np.tile(history, (len(words), 1)), words]).astype(int)
        return np.exp(model.log_probs(phrases)[:, -1].astype(float))

    return distribution
