from random import Random

import numpy as np

from spellfix.candidates.joins import FEW_PAIRS, find_joined


def test_the_filter_loses_no_pair_that_makes_a_word(resources):
    random, lexicon = Random(0), resources.lexicon.with_words(["Zorblatté", "y" * 40])
    words = lexicon.keys(np.array(random.sample(range(len(lexicon.table)), FEW_PAIRS)))
    cuts = [
        (word, random.randint(0, len(word))) for word in [*words, "zorblatté", "x" * 90, "y" * 40]
    ]
    keys = [part for word, at in cuts for part in (word[:at], word[at:])]
    first = np.arange(len(keys) - 1)
    expected = lexicon.find([keys[at] + keys[at + 1] for at in first])
    assert FEW_PAIRS < (expected >= 0).sum() < len(first)
    assert find_joined(lexicon, keys, first, first + 1).tolist() == expected.tolist()
