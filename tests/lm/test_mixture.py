import numpy as np
import pytest

from spellfix import lm


def test_a_mixture_is_a_distribution_over_the_words_of_both(distribution):
    first, second = lm.train("the cat sat\nthe dog sat"), lm.train("the pod ran\nthe cat ran", 2)
    mixture = lm.Mixture(first, second, 0.25)
    for history in [], ["the"], ["the", "pod"], ["dog", "Zebra"]:
        ids = mixture.vocabulary.encode(history)
        assert distribution(mixture, ids).sum() == pytest.approx(1, abs=1e-5)
        assert np.exp(mixture.next_log_probs(ids)) == pytest.approx(
            distribution(mixture, ids), 1e-4
        )
    cat, pod = (
        [lm.probability(m, w, "the") for m in (mixture, first, second)] for w in ("cat", "pod")
    )
    assert (cat[0], pod[0]) == pytest.approx((0.75 * cat[1] + 0.25 * cat[2], 0.25 * pod[2]), 1e-5)
    assert [word for word, _ in lm.predict(mixture, "the", 3)] == ["cat", "dog", "pod"]
